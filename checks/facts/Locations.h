// Where a token comes from: which file, which macros, and so which builds.
#pragma once

#include "facts/Gather.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"
#include <deque>

namespace clang {
class SourceManager;
} // namespace clang

namespace assert_tidy {

struct KnownFile : FileView {
  /// In `Facts::Files`.
  unsigned Index;
};

/// Where something is written: a macro's argument, or else the macro's name.
struct Place {
  const KnownFile *File = nullptr;
  unsigned Offset = 0;

  const SourceFile *text() const { return File ? File->Text : nullptr; }
  /// The file, if it is library code in which the check is on.
  const SourceFile *checkedBy(CheckId Check) const {
    return text() && text()->IsLibrary && text()->Rules->runs(Check) ? text()
                                                                     : nullptr;
  }
};

class Locations {
public:
  Locations(clang::ASTContext &AST, const UnitView &View, Facts &Out);

  Place placeOf(clang::SourceLocation Loc);
  unsigned lineOf(clang::SourceLocation Loc) const;
  /// A library's own header is not a system header, however it is included.
  bool isSystem(clang::SourceLocation Loc);
  /// Whether an #if keeps the token out of the unit's other form.
  bool isOnOwnLine(clang::SourceLocation Loc);
  /// Whether the other form lacks the declaration that is named at `Loc`.
  bool isOwnDeclaration(clang::SourceLocation Loc);

  /// The macro expansions that a token came through, the outermost first.
  struct Expansions {
    SmallVector<clang::FileID, 2> Varying, Sites;
  };
  Expansions around(clang::SourceLocation Loc);
  StringRef macroOf(clang::FileID Expansion) const;
  clang::SourceLocation nameOf(clang::FileID Expansion) const;
  /// Where the macro's name is written, and the site there, if any.
  std::pair<Place, const Call *> siteOf(clang::FileID Expansion);
  /// The token as the macro was handed it; invalid if it is the macro's own.
  clang::SourceLocation asArgumentOf(clang::FileID Expansion,
                                     clang::SourceLocation Loc) const;
  /// A varying macro through which the expansion of `Site` came to `Loc`, or
  /// "".
  StringRef varyingMacroAround(clang::FileID Site, clang::SourceLocation Loc);

  clang::ASTContext &AST;
  const clang::SourceManager &SM;
  const UnitView &View;
  /// Once known: the unit declares a function that the project exports by name.
  std::optional<bool> MarksExports;

private:
  const KnownFile *fileOf(clang::FileID ID);

  Facts &Out;
  std::deque<KnownFile> Files;
  llvm::DenseMap<clang::FileID, const KnownFile *> ByID;
  llvm::DenseMap<const clang::FileEntry *, const KnownFile *> ByEntry;
  llvm::DenseMap<clang::FileID, Expansions> Around;
};

} // namespace assert_tidy
