#include "fix/Preambles.h"
#include "common/Files.h"
#include "fix/Parser.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Signals.h"

namespace assert_tidy {

/// The flags that the standard library can tell apart.
static std::vector<std::string> signatureOf(const Unit &U) {
  std::vector<std::string> Flags;
  llvm::copy_if(U.Flags, std::back_inserter(Flags), [](StringRef Flag) {
    return !Flag.starts_with("-W") &&
           !(Flag.starts_with("-I") && Flag.size() > 2) &&
           !(Flag.starts_with("-D") && Flag.size() > 2 && Flag[2] != '_');
  });
  return Flags;
}

Preambles::Preambles(ArrayRef<PlannedUnit> Units) {
  for (const PlannedUnit &P : Units) {
    // Clang puts CUDA's own headers before any other, a precompiled one too.
    if (!P.Command->isCxx() || P.Command->isCuda())
      continue;
    Group &G = *(ByUnit[P.Command] = &Groups[signatureOf(*P.Command)]);
    G.Headers.insert(P.StandardHeaders.begin(), P.StandardHeaders.end());
    G.Headers.erase("<cassert>");
  }
}

Preambles::~Preambles() {
  for (const auto &[Flags, G] : Groups)
    for (const std::string &Path : {G.Source, G.Path})
      if (!Path.empty())
        (void)llvm::sys::fs::remove(Path);
}

StringRef Preambles::pathFor(const Unit &U) {
  Group *G = ByUnit.lookup(&U);
  if (!G || G->Headers.empty())
    return "";
  std::call_once(G->Built, [&] {
    // Fixed code brings these in.
    std::string Text = "#include <stdexcept>\n#include <string>\n";
    for (const std::string &Header : G->Headers)
      Text += "#if __has_include(" + Header + ")\n#include " + Header +
              "\n#endif\n";
    llvm::SmallString<128> Unique;
    llvm::sys::fs::createUniquePath("assert-tidy-%%%%%%%%%%%%.cpp", Unique,
                                    /*MakeAbsolute=*/true);
    G->Source = std::string(Unique);
    std::string Path = G->Source + ".pch";
    llvm::sys::RemoveFileOnSignal(G->Source);
    llvm::sys::RemoveFileOnSignal(Path);
    // Without a writable temporary folder, parses are only slower.
    if (!errorToBool(replaceFile(G->Source, std::nullopt, Text)) &&
        precompile(U, G->Source, Path))
      G->Path = Path;
  });
  return G->Path;
}

} // namespace assert_tidy
