#include "facts/Locations.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace assert_tidy {

Locations::Locations(ASTContext &AST, const UnitView &View, Facts &Out)
    : AST(AST), SM(AST.getSourceManager()), View(View), Out(Out) {
  // Index 0 stands for no file.
  Out.Files.emplace_back();
}

const KnownFile *Locations::fileOf(FileID ID) {
  auto [Cached, IsNew] = ByID.try_emplace(ID);
  OptionalFileEntryRef Entry =
      IsNew ? SM.getFileEntryRefForID(ID) : std::nullopt;
  if (!Entry)
    return Cached->second;
  const KnownFile *&Known = ByEntry[&Entry->getFileEntry()];
  if (!Known) {
    Known = &Files.emplace_back(KnownFile{
        View.Describe(*Entry), static_cast<unsigned>(Out.Files.size())});
    Out.Files.push_back({Known->Path, Known->Text && Known->Text->IsConsumer});
  }
  return Cached->second = Known;
}

Place Locations::placeOf(SourceLocation Loc) {
  if (Loc.isInvalid())
    return {};
  auto [ID, Offset] = SM.getDecomposedLoc(SM.getFileLoc(Loc));
  return {fileOf(ID), Offset};
}

unsigned Locations::lineOf(SourceLocation Loc) const {
  return Loc.isValid() ? SM.getSpellingLineNumber(SM.getFileLoc(Loc)) : 0;
}

bool Locations::isSystem(SourceLocation Loc) {
  if (!SM.isInSystemHeader(Loc))
    return false;
  const SourceFile *Text = placeOf(Loc).text();
  return !Text || !Text->IsLibrary;
}

bool Locations::isOnOwnLine(SourceLocation Loc) {
  const KnownFile *File = placeOf(Loc).File;
  return File && !File->OwnLines.empty() &&
         contains(File->OwnLines, lineOf(Loc));
}

bool Locations::isOwnDeclaration(SourceLocation Loc) {
  // What a condition declares goes wherever the condition does.
  Expansions Macros = around(Loc);
  return isOnOwnLine(Loc) || (!Macros.Varying.empty() && Macros.Sites.empty());
}

SourceLocation Locations::nameOf(FileID Expansion) const {
  return SM.getSLocEntry(Expansion).getExpansion().getExpansionLocStart();
}

StringRef Locations::macroOf(FileID Expansion) const {
  const char *Begin = SM.getCharacterData(nameOf(Expansion)), *End = Begin;
  while (isAsciiIdentifierContinue(*End))
    ++End;
  return {Begin, static_cast<size_t>(End - Begin)};
}

std::pair<Place, const Call *> Locations::siteOf(FileID Expansion) {
  Place At = placeOf(SM.getSpellingLoc(nameOf(Expansion)));
  return {At, At.text() ? At.text()->callAt(At.Offset) : nullptr};
}

Locations::Expansions Locations::around(SourceLocation Loc) {
  if (!Loc.isMacroID())
    return {};
  FileID ID = SM.getFileID(Loc);
  if (auto Found = Around.find(ID); Found != Around.end())
    return Found->second;
  Expansions Result = around(nameOf(ID));
  if (SM.isMacroArgExpansion(Loc)) {
    Expansions Inner = around(SM.getImmediateSpellingLoc(Loc));
    for (auto List : {&Expansions::Varying, &Expansions::Sites})
      for (FileID Macro : Inner.*List)
        if (!llvm::is_contained(Result.*List, Macro))
          (Result.*List).push_back(Macro);
  } else if (siteOf(ID).second) {
    Result.Sites.push_back(ID);
  } else if (View.Varies(macroOf(ID))) {
    // Tests call a library from within their asserts, and are built with them
    // on.
    if (const SourceFile *User = placeOf(nameOf(ID)).text();
        !(User && User->IsConsumer && macroOf(ID) == "assert"))
      Result.Varying.push_back(ID);
  }
  return Around[ID] = Result;
}

SourceLocation Locations::asArgumentOf(FileID Expansion,
                                       SourceLocation Loc) const {
  while (Loc.isMacroID() && SM.isMacroArgExpansion(Loc)) {
    FileID Taker = SM.getFileID(nameOf(SM.getFileID(Loc)));
    // After `#define ENSURE assert`, it is assert that takes the arguments.
    bool IsItsParameter =
        Taker == Expansion || (!SM.getSLocEntry(Expansion)
                                    .getExpansion()
                                    .isFunctionMacroExpansion() &&
                               SM.getFileID(nameOf(Taker)) == Expansion);
    Loc = SM.getImmediateSpellingLoc(Loc);
    if (IsItsParameter)
      return Loc;
  }
  return {};
}

StringRef Locations::varyingMacroAround(FileID Site, SourceLocation Loc) {
  // A macro's argument is expanded before the macro gets it.
  for (; Loc.isMacroID() && SM.isMacroArgExpansion(Loc);
       Loc = SM.getImmediateSpellingLoc(Loc))
    if (Expansions Taker = around(nameOf(SM.getFileID(Loc)));
        !Taker.Varying.empty() && !llvm::is_contained(Taker.Sites, Site))
      return macroOf(Taker.Varying.front());
  Expansions Outer = around(nameOf(Site));
  return Outer.Varying.empty() ? "" : macroOf(Outer.Varying.front());
}

} // namespace assert_tidy
