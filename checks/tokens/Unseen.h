// The fallback for text that no parse compiled. It only ever adds doubt.
#pragma once

#include "facts/Facts.h"
#include "project/SourceFile.h"
#include "tokens/MacroTable.h"

namespace assert_tidy {

struct FileText {
  const SourceFile *File;
  /// The lines that no parse compiled.
  LineSet Unseen;
  /// Its sites matter, for themselves or for what they change.
  bool HasSitesOfNote = true;
  /// The build compiles it, and Clang could not.
  bool IsBroken = false;
};

/// A name that some build may change or define in such text.
struct UnseenUse {
  StringRef Name, Path;
  unsigned Line;
  /// For a local, the lines of its function, and its identity among tokens.
  LineRange Scope;
  SymbolId Id;
  /// It is declared or assigned, and not merely called or handed to a call.
  bool IsAssigned;
  /// The tokens show that release builds leave the text out. Otherwise it is
  /// under an option, which a debug build may set.
  bool IsDebug;
  /// An arm of the same #if was compiled.
  bool HasAlternative;
  /// The function that it is an argument or the receiver of, if any, and as
  /// which root.
  StringRef HandedTo;
  uint8_t As;
};

std::vector<UnseenUse> findUnseenUses(ArrayRef<FileText> Files,
                                      const MacroTable &Macros);

/// The macros whose uses bear on a verdict from tokens alone: those that drop
/// their arguments, and those that hold a site. A site's own name is left out.
llvm::StringSet<> macrosAroundSites(const MacroTable &Macros,
                                    ArrayRef<const MacroSet *> Strippable);

/// Facts for each site whose condition no parse saw, be it hidden by NDEBUG or
/// not compiled at all. It completes the hidden sites of `Parsed` in place.
Facts guessSites(ArrayRef<FileText> Files, const MacroTable &Macros,
                 std::vector<Facts> &Parsed);

} // namespace assert_tidy
