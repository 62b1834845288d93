#include "fix/Preambles.h"
#include "database/Process.h"
#include "clang/Basic/Version.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/FileSystem.h"

namespace assert_tidy {

static constexpr llvm::StringLiteral SourceStem = "/assert-tidy-preamble.";

static StringRef extensionOf(const Unit &U) {
  return U.isCuda() ? "cu" : U.isCxx() ? "cpp" : "c";
}

/// Whether the standard library can tell the flag's presence.
static bool matters(StringRef Flag) {
  return !Flag.starts_with("-W") && !Flag.starts_with("-frandom-seed") &&
         !Flag.starts_with("-fmodule-file") && !Flag.contains("-prefix-map=") &&
         !(Flag.starts_with("-I") && Flag.size() > 2) &&
         !((Flag.starts_with("-D") || Flag.starts_with("-U")) &&
           Flag.size() > 2 && Flag[2] != '_' && !Flag.ends_with("NDEBUG"));
}

static uint64_t signatureOf(const Unit &U, bool HostSide) {
  uint64_t Hash = hashOf(extensionOf(U), HostSide);
  for (size_t I = 0; I < U.Flags.size(); ++I)
    if (isOneOf(U.Flags[I], {"-I", "-iquote", "-include", "-x"}))
      ++I;
    else if (matters(U.Flags[I]))
      Hash = hashOf(Hash, U.Flags[I]);
  return Hash;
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

void Preambles::add(const Unit &U, bool HostSide, const Outline &Includes,
                    bool WillBeParsed) {
  Group &G = Groups[signatureOf(U, HostSide)];
  for (const std::string &Name : Includes.SystemIncludes)
    if (isWorthPrecompiling(Name, U))
      G.Headers.insert(Name);
  G.Inputs.insert(Includes.SystemInputs);
  G.Parses += WillBeParsed;
}

void Preambles::build(Group &G, uint64_t Signature, const Unit &U,
                      bool HostSide) {
  uint64_t Key = hashOf(Signature, clang::getClangFullVersion(),
                        std::vector(G.Headers.begin(), G.Headers.end()));
  for (uint64_t Inputs : G.Inputs)
    Key = hashOf(Key, Inputs);
  std::string Path = Stored.isOn()
                         ? Stored.pathOf("pch", Key)
                         : joinPath(scratchFolder(), Twine(Key) + ".pch");
  if (llvm::sys::fs::exists(Path)) {
    G.Path = Path;
    return;
  }
  constexpr unsigned MinParses = 3;
  if (G.Parses < MinParses || (G.Headers.empty() && !U.isCuda()) ||
      (!Stored.isOn() && scratchFolder().empty()))
    return;
  Unit Headers = U;
  Headers.File = (SourceStem + extensionOf(U)).str();
  std::vector<Complaint> Errors;
  auto Prepare = [&](clang::CompilerInvocation &CI) {
    CI.getFrontendOpts().OutputFile = Path;
    CI.getFrontendOpts().ProgramAction = clang::frontend::GeneratePCH;
    CI.getFrontendOpts().SkipFunctionBodies = true;
    // The project's own -include files and macros are each unit's to add.
    clang::PreprocessorOptions &Options = CI.getPreprocessorOpts();
    llvm::erase_if(Options.Includes, [](StringRef Name) {
      return !Name.starts_with("__clang_cuda");
    });
    llvm::erase_if(Options.Macros, [](const auto &Macro) {
      return !matters("-D" + Macro.first);
    });
    llvm::append_range(Options.Includes, G.Headers);
    return std::make_unique<clang::GeneratePCHAction>();
  };
  // Without room for it, parses are only slower.
  if (runClang({Headers, HostSide,
                withPreambleSource(Files.view(U.Folder, false)), Prepare,
                Errors}) &&
      Errors.empty() && llvm::sys::fs::exists(Path))
    G.Path = Path;
  else
    (void)llvm::sys::fs::remove(Path);
}

StringRef Preambles::pathFor(const Unit &U, bool HostSide) {
  auto Found = Groups.find(signatureOf(U, HostSide));
  if (Found == Groups.end())
    return "";
  std::call_once(Found->second.Built,
                 [&] { build(Found->second, Found->first, U, HostSide); });
  return Found->second.Path;
}

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
withPreambleSource(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk) {
  auto Memory = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  for (StringRef Extension : {"c", "cpp", "cu"})
    Memory->addFile(SourceStem + Extension, 0,
                    llvm::MemoryBuffer::getMemBuffer(""));
  llvm::ErrorOr<std::string> Folder = Disk->getCurrentWorkingDirectory();
  auto Overlay =
      llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(Memory);
  if (Folder)
    (void)Overlay->setCurrentWorkingDirectory(*Folder);
  Overlay->pushOverlay(std::move(Disk));
  return Overlay;
}

} // namespace assert_tidy
