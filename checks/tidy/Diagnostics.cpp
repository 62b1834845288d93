#include "tidy/Diagnostics.h"
#include "clang-tidy/ClangTidyDiagnosticConsumer.h"
#include "remedy/Includes.h"
#include "scan/Suppressions.h"

using namespace clang;

namespace assert_tidy {
namespace {

class Presenter {
public:
  Presenter(tidy::ClangTidyContext &Tidy, const Source &File,
            SourceLocation Start)
      : Tidy(Tidy), File(File), Start(Start) {}

  /// Clang-tidy drops fixes that overlap, so the first brings every include.
  void forBatch(ArrayRef<Finding> Findings) {
    Prelude Pending;
    for (const Finding &F : Findings)
      if (F.isSafe())
        Pending.add(F.Preferred->Above);
    bool HasAdded = !Pending.empty();
    // A note's fix is applied only on request, and then after the others.
    auto Missing = [&](const Fix &X) {
      return X.Above.empty() || std::exchange(HasAdded, true) ? Prelude()
                                                              : X.Above;
    };
    for (const Finding &F : Findings) {
      warn(F, F.isSafe() ? editsOf(*F.Preferred, std::exchange(Pending, {}))
                         : std::vector<Edit>());
      explain(F);
      if (F.Preferred && !F.isSafe())
        note(F, F.Preferred->Title,
             editsOf(*F.Preferred, Missing(*F.Preferred)));
      for (const Fix &Other : F.Alternatives)
        note(F, "or " + Other.Title, editsOf(Other, {}));
    }
  }

  /// Clangd titles an action by its note, and applies one at a time.
  void forEditor(ArrayRef<Finding> Findings) {
    for (const Finding &F : Findings) {
      warn(F, {});
      explain(F);
      if (F.Preferred)
        note(F, F.Preferred->Title, editsOf(*F.Preferred, F.Preferred->Above));
      for (const Fix &Other : F.Alternatives)
        note(F, Other.Title, editsOf(Other, Other.Above));
      note(F, "suppress it with a NOLINT comment",
           {addSuppression(File.Text, F.Offset, F.Check, "")});
    }
  }

private:
  std::vector<Edit> editsOf(const Fix &X, const Prelude &Above) {
    auto [Entry, IsNew] = PreludeEdits.try_emplace(Above);
    if (IsNew)
      Entry->second = addPrelude(File, Above);
    std::vector<Edit> Edits = Entry->second;
    Edits.insert(Edits.begin(), X.Edits.begin(), X.Edits.end());
    return Edits;
  }

  CharSourceRange rangeOf(unsigned Offset, unsigned Length) const {
    return CharSourceRange::getCharRange(
        Start.getLocWithOffset(Offset),
        Start.getLocWithOffset(Offset + Length));
  }

  void emit(const Finding &F, StringRef Text, DiagnosticIDs::Level Level,
            ArrayRef<Edit> Edits) {
    DiagnosticBuilder D =
        Tidy.diag(F.Check, Start.getLocWithOffset(F.Offset), "%0", Level);
    D << Text << rangeOf(F.Offset, F.Length);
    for (const Edit &E : Edits)
      D << FixItHint::CreateReplacement(rangeOf(E.Offset, E.Length), E.Text);
  }

  void warn(const Finding &F, ArrayRef<Edit> Edits) {
    emit(F, F.Message, DiagnosticIDs::Warning, Edits);
  }
  void note(const Finding &F, StringRef Text, ArrayRef<Edit> Edits) {
    emit(F, Text, DiagnosticIDs::Note, Edits);
  }

  void explain(const Finding &F) {
    if (F.Against)
      note(F,
           (F.Preferred ? "no automatic fix: " : "no fix: ") + F.Against.Text,
           {});
  }

  tidy::ClangTidyContext &Tidy;
  const Source &File;
  SourceLocation Start;
  std::map<Prelude, std::vector<Edit>> PreludeEdits;
};

/// The finding that brings the includes must not be one that is filtered out.
void applyLineFilter(ArrayRef<tidy::FileFilter> Filters, const Source &File,
                     std::vector<Finding> &Findings) {
  const tidy::FileFilter *Filter =
      llvm::find_if(Filters, [&](const tidy::FileFilter &F) {
        return StringRef(File.Path).ends_with(F.Name);
      });
  if (Filter == Filters.end() || Filter->LineRanges.empty())
    return;
  LineCounter Lines(File.Text);
  llvm::erase_if(Findings, [&](const Finding &F) {
    unsigned Line = Lines.seek(F.Offset);
    return llvm::none_of(Filter->LineRanges, [&](const auto &R) {
      return R.first <= Line && Line <= R.second;
    });
  });
}

} // namespace

void diagnose(tidy::ClangTidyContext &Tidy, const Source &File,
              SourceLocation Start, std::vector<Finding> Findings) {
  applyLineFilter(Tidy.getGlobalOptions().LineFilter, File, Findings);
  withdrawOrphans({{File.Path, &Findings}}, std::mem_fn(&Finding::isSafe));
  // An editor applies one fix at a time.
  if (Tidy.areDiagsSelfContained())
    for (Finding &F : Findings)
      if (!F.Needs.empty())
        F.withdraw(reason::NeedsAnother,
                   "it must be fixed along with another assert; run "
                   "'assert-tidy fix'");
  Presenter Present(Tidy, File, Start);
  if (Tidy.areDiagsSelfContained())
    Present.forEditor(Findings);
  else
    Present.forBatch(Findings);
}

} // namespace assert_tidy
