#include "fix/Description.h"
#include "report/Report.h"

namespace assert_tidy {

/// In an indented block, no character of a name or a path is markup.
static void printList(StringRef Title, ArrayRef<std::string> Entries,
                      llvm::raw_ostream &Out) {
  constexpr size_t MaxOpen = 20;
  if (Entries.empty())
    return;
  bool IsFolded = Entries.size() > MaxOpen;
  Out << "\n### " << Title << "\n\n";
  if (IsFolded)
    Out << "<details><summary>All " << Entries.size() << "</summary>\n\n";
  for (StringRef Entry : Entries)
    Out << "    " << Entry << '\n';
  Out << (IsFolded ? "\n</details>\n" : "");
}

void printDescription(const Outcome &Result, llvm::raw_ostream &Out) {
  Out << "## Keep the library's checks in release builds\n\n"
      << "Release builds drop asserts. This fixes " << Result.Fixed << " of "
      << counted(Result.Found, "finding") << " of assert-tidy, in "
      << counted(Result.Files, "file") << ".\n";
  if (Result.Fixed)
    Out << "\n| Fix | Count |\n|---|--:|\n";
  for (auto [Remedy, Count] : Result.Remedies)
    Out << "| `" << Remedy << "` | " << Count << " |\n";
  if (!Result.Cost.empty())
    Out << '\n' << Result.Cost << '\n';
  for (const auto &[Title, Entries] : Result.Notices)
    printList(Title, Entries, Out);
  printList("Death tests that may need changing", Result.DeathTests, Out);
  printList("Left as they were, by their lines before this change", Result.Left,
            Out);
}

} // namespace assert_tidy
