#include "fix/Preambles.h"
#include "fix/Parser.h"
#include "workspace/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Signals.h"

namespace assert_tidy {

static StringRef extensionOf(const Unit &U) {
  return U.isCuda() ? "cu" : U.isCxx() ? "cpp" : "c";
}

/// The flags that the standard library can tell apart.
static std::vector<std::string> signatureOf(const Unit &U) {
  std::vector<std::string> Flags = {extensionOf(U).str()};
  llvm::copy_if(U.Flags, std::back_inserter(Flags), [](StringRef Flag) {
    return !Flag.starts_with("-W") &&
           !(Flag.starts_with("-I") && Flag.size() > 2) &&
           !(Flag.starts_with("-D") && Flag.size() > 2 && Flag[2] != '_');
  });
  return Flags;
}

/// The standard headers, which mean the same wherever they are included.
static bool isWorthPrecompiling(StringRef Name, const Unit &U) {
  // It is large, and usually under an #if that only these flags make true.
  if (Name == "immintrin.h")
    return llvm::any_of(U.Flags, [](StringRef Flag) {
      return Flag.starts_with("-mavx") || Flag.starts_with("-march=");
    });
  if (Name.starts_with("cub/") || Name.starts_with("thrust/") ||
      Name.starts_with("cuda/"))
    return U.isCuda();
  if (Name.find_first_of("./") == StringRef::npos)
    return U.isCxx() && !isOneOf(Name, {"cassert", "coroutine", "execution"}) &&
           llvm::none_of(Name, llvm::isUpper);
  return isOneOf(Name,
                 {"ctype.h",    "dirent.h",     "errno.h",       "fcntl.h",
                  "float.h",    "inttypes.h",   "limits.h",      "math.h",
                  "netdb.h",    "netinet/in.h", "netinet/tcp.h", "arpa/inet.h",
                  "pthread.h",  "semaphore.h",  "signal.h",      "stdint.h",
                  "stdio.h",    "stdlib.h",     "string.h",      "sys/socket.h",
                  "sys/stat.h", "sys/time.h",   "sys/types.h",   "time.h",
                  "unistd.h"});
}

Preambles::Preambles(ArrayRef<PlannedUnit> Units) {
  for (const PlannedUnit &P : Units) {
    Group &G = *(ByUnit[P.Command] = &Groups[signatureOf(*P.Command)]);
    for (const std::string &Name : P.SystemHeaders)
      if (isWorthPrecompiling(Name, *P.Command))
        G.Headers.insert(Name);
    // Fixed code brings these in.
    G.Headers.insert({"stdio.h", "stdlib.h"});
    if (P.Command->isCxx())
      G.Headers.insert({"stdexcept", "string"});
  }
}

Preambles::~Preambles() {
  for (const auto &[Flags, G] : Groups)
    for (const Preamble &P : G.Sides)
      for (const std::string &Path : {P.Source, P.Path})
        if (!Path.empty())
          (void)llvm::sys::fs::remove(Path);
}

StringRef Preambles::pathFor(const Unit &U, bool HostSide) {
  Group *G = ByUnit.lookup(&U);
  if (!G)
    return "";
  Preamble &P = G->Sides[HostSide];
  std::call_once(P.Built, [&] {
    std::string Text;
    for (const std::string &Header : G->Headers)
      Text += ("#if __has_include(<" + Twine(Header) + ">)\n#include <" +
               Header + ">\n#endif\n")
                  .str();
    llvm::SmallString<128> Unique;
    llvm::sys::fs::createUniquePath(
        "assert-tidy-%%%%%%%%%%%%." + extensionOf(U), Unique,
        /*MakeAbsolute=*/true);
    P.Source = std::string(Unique);
    std::string Path = P.Source + ".pch";
    llvm::sys::RemoveFileOnSignal(P.Source);
    llvm::sys::RemoveFileOnSignal(Path);
    // Without a writable temporary folder, parses are only slower.
    if (!errorToBool(replaceFile(P.Source, std::nullopt, Text)) &&
        precompile(U, HostSide, P.Source, Path))
      P.Path = Path;
    else
      (void)llvm::sys::fs::remove(Path);
  });
  return P.Path;
}

} // namespace assert_tidy
