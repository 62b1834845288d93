#include "cli/Usage.h"
#include "scan/WordSearch.h"
#include "support/ByteSearch.h"
#include "llvm/ADT/SetVector.h"

namespace assert_tidy {

Usage usageOf(const ProjectFiles &Files, ArrayRef<StringRef> Checks,
              const std::set<std::string> &ExtraMacros) {
  llvm::StringSet<> Raising =
      Files.macros().reaching([](StringRef Word) { return Word == "throw"; });
  Raising.insert("throw");
  llvm::StringSet<> Words = Raising;
  for (StringRef Name : Checks)
    Words.insert(Name);
  llvm::StringSet<> Wrappers;
  for (StringRef Entry : ExtraMacros)
    Words.insert(Wrappers.insert(Entry.split('=').first).first->getKey());
  WordSearch Search(std::move(Words));
  Usage Counts;
  std::mutex Lock;
  reread(Files.targets(), [&](LoadedFile &File, StringRef Text) {
    // The search leaves out directives, and the outline has them.
    bool Throws = false,
         HasSites =
             File.Sites || llvm::any_of(Wrappers.keys(), [&](StringRef Name) {
               return holds(File.text(), Name);
             });
    llvm::SmallSetVector<StringRef, 4> Used;
    Search.forEachUse(Text, [&](StringRef Use) {
      StringRef Rest = Text.substr(Use.end() - Text.begin()).ltrim();
      bool IsCall = Rest.consume_front("(");
      // `throw()` promises the opposite.
      Throws |= Raising.contains(Use) &&
                !(Use == "throw" && IsCall && Rest.ltrim().starts_with(")"));
      if (IsCall && llvm::is_contained(Checks, Use))
        Used.insert(Use);
      HasSites |= Wrappers.contains(Use);
      return !Throws || Used.size() < Checks.size() ||
             (!HasSites && !Wrappers.empty());
    });
    std::lock_guard Guard(Lock);
    Counts.Throwing += Throws;
    if (HasSites)
      Counts.WithSites.push_back(&File);
    for (StringRef Name : Used)
      ++Counts.OfCheck[Name];
  });
  return Counts;
}

} // namespace assert_tidy
