#include "workspace/GitRepository.h"
#include "database/Process.h"
#include "support/Paths.h"
#include "workspace/Files.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace assert_tidy {

static std::string textOf(const std::string &Path) {
  return llvm::expectedToStdOptional(readFile(Path)).value_or("");
}

static std::string variable(const char *Name, const Twine &Otherwise) {
  const char *Value = std::getenv(Name);
  return Value && *Value ? Value : Otherwise.str();
}

GitRepository::GitRepository(StringRef Root)
    : Root(Root), Own(joinPath(Root, ".git")) {
  if (std::string Link = textOf(Own); !Link.empty())
    Own = absolutePath(Root, StringRef(Link).split(':').second.trim());
  Common = absolutePath(Own, StringRef(textOf(Own + "/commondir")).trim());
}

std::vector<std::string> GitRepository::excludeFiles() const {
  if (!llvm::sys::fs::exists(Own))
    return {};
  std::string Home = variable("HOME", ""),
              Folder = variable("XDG_CONFIG_HOME", Home + "/.config") + "/git",
              Users = Folder + "/ignore";
  // To start git takes as long as to check a small project.
  std::string Config =
      textOf(variable("GIT_CONFIG_SYSTEM", "/etc/gitconfig")) +
      textOf(variable("GIT_CONFIG_GLOBAL", Home + "/.gitconfig")) +
      textOf(Folder + "/config") + textOf(Common + "/config");
  if (StringRef(Config).contains_insensitive("excludesfile") ||
      StringRef(Config).contains("[include"))
    if (ProcessResult Git =
            runProcess(Root, {"git", "config", "--path", "core.excludesFile"});
        !Git.Exit)
      Users = absolutePath(Root, StringRef(Git.Output).rtrim('\n'));
  return {Users, Common + "/info/exclude"};
}

/// The format is in gitformat-index(5). A CI container often has no git, or one
/// that refuses a checkout of another owner.
void GitRepository::readIndex(StringRef Bytes, size_t HashSize) {
  using llvm::support::endian::read32be;
  constexpr size_t HeaderSize = 12, StatSize = 40;
  if (Bytes.size() < HeaderSize || !Bytes.starts_with("DIRC"))
    return;
  bool SharesPrefixes = read32be(Bytes.data() + 4) == 4;
  uint32_t Count = read32be(Bytes.data() + 8);
  std::string Name;
  for (Bytes = Bytes.substr(HeaderSize);
       Count && Bytes.size() > StatSize + HashSize + 4; --Count) {
    bool HasMoreFlags = Bytes[StatSize + HashSize] & 0x40;
    size_t At = StatSize + HashSize + (HasMoreFlags ? 4 : 2),
           Dropped = SharesPrefixes ? -1 : Name.size();
    for (bool More = SharesPrefixes; More && At < Bytes.size(); ++At) {
      Dropped = (Dropped + 1) << 7 | (Bytes[At] & 0x7f);
      More = Bytes[At] & 0x80;
    }
    StringRef Rest = Bytes.substr(At).split('\0').first;
    Name.resize(Name.size() - std::min(Dropped, Name.size()));
    Tracked.push_back(Name += Rest);
    Bytes = Bytes.substr(
        llvm::alignTo(At + Rest.size() + 1, SharesPrefixes ? 1 : 8));
  }
}

bool GitRepository::tracks(StringRef Path, bool IsFolder) {
  std::call_once(Once, [&] {
    size_t HashSize =
        StringRef(textOf(Common + "/config")).contains("objectformat = sha256")
            ? 32
            : 20;
    std::error_code EC;
    for (llvm::sys::fs::directory_iterator It(Own, EC), End; !EC && It != End;
         It.increment(EC))
      if (StringRef Name = llvm::sys::path::filename(It->path());
          Name == "index" || Name.starts_with("sharedindex."))
        if (auto Bytes = llvm::MemoryBuffer::getFile(It->path()))
          readIndex((*Bytes)->getBuffer(), HashSize);
    if (!llvm::is_sorted(Tracked))
      llvm::sort(Tracked);
  });
  std::string Wanted =
      (Path.drop_front(Root.size()).ltrim('/') + (IsFolder ? "/" : "")).str();
  auto Next = llvm::lower_bound(Tracked, Wanted);
  return Next != Tracked.end() &&
         (IsFolder ? StringRef(*Next).starts_with(Wanted) : *Next == Wanted);
}

} // namespace assert_tidy
