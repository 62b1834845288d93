#include "support/Sandbox.h"
#include "project/Project.h"
#include "workspace/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include <fstream>
#include <sstream>

namespace assert_tidy {

std::vector<std::string> Result::sites(StringRef Check) const {
  llvm::Regex Pattern(
      "^(/.*/project/)?(\\./)?(.+:[0-9]+):[0-9]+: (warning|error): .*\\[" +
      Check.str());
  std::vector<std::string> Sites;
  for (StringRef Line : llvm::split(Out, '\n'))
    if (SmallVector<StringRef> Parts; Pattern.match(Line, &Parts))
      Sites.push_back(Parts[3].str());
  return Sites;
}

llvm::json::Value Result::json() const {
  Expected<llvm::json::Value> Value = llvm::json::parse(Out);
  if (Value)
    return std::move(*Value);
  ADD_FAILURE() << toString(Value.takeError()) << *this;
  return llvm::json::Array();
}

std::ostream &operator<<(std::ostream &Out, const Result &R) {
  return Out << "exit " << R.Exit << "\n--- out\n"
             << R.Out << "--- err\n"
             << R.Err;
}

std::string Sandbox::sourcePath(StringRef Path) {
  return joinPath(SOURCE_DIR, Path);
}
std::string Sandbox::buildPath(StringRef Path) {
  return joinPath(BUILD_DIR, Path);
}

Sandbox::Sandbox() {
  llvm::SmallString<128> Folder;
  EXPECT_FALSE(llvm::sys::fs::createUniqueDirectory("sandbox", Folder));
  Scratch = llvm::cantFail(realPath(Folder));
  // Under "test", which must not exempt the project.
  Root = Scratch + "/test/project";
  EXPECT_FALSE(llvm::sys::fs::create_directories(Root));
  must("git init -q -b main && git config user.name tests && git config "
       "user.email tests@localhost");
}

Sandbox::~Sandbox() { (void)llvm::sys::fs::remove_directories(Scratch); }

std::string Sandbox::shellCommand(const Twine &Script) const {
  return ("set -o pipefail; ulimit -c 0; cd '" + Root +
          "'; export SOURCE='" SOURCE_DIR "' BUILD='" BUILD_DIR "'\n"
          "export XDG_CACHE_HOME='" +
          Scratch +
          "/cache'\n"
          "export PATH=\"$BUILD/bin:" LLVM_BINARY_DIR
          ":$PATH\" PLUGIN=$BUILD/lib/AssertTidyModule.so\n"
          "tidy() { clang-tidy --load \"$PLUGIN\" --checks='-*,asserts-*' "
          "--header-filter='.*' \"$@\"; }\n" +
          Script)
      .str();
}

Result Sandbox::run(const Twine &Script) const {
  std::string Out = Scratch + "/out", Err = Scratch + "/err";
  int Exit = llvm::sys::ExecuteAndWait(
      "/bin/bash", {"bash", "-c",
                    "exec </dev/null >'" + Out + "' 2>'" + Err + "'\n" +
                        shellCommand(Script)});
  return {Exit, read(Out), read(Err)};
}

std::string Sandbox::must(const Twine &Script) const {
  Result R = run("set -e\n" + Script);
  EXPECT_EQ(R.Exit, 0) << Script.str() << '\n' << R;
  return R.Out;
}

void Sandbox::write(StringRef Path, StringRef Text) const {
  std::string Full = joinPath(Root, Path);
  EXPECT_FALSE(
      llvm::sys::fs::create_directories(llvm::sys::path::parent_path(Full)));
  std::ofstream(Full, std::ios::binary) << std::string_view(Text);
}

std::string Sandbox::read(StringRef Path) const {
  std::ifstream In(Path.starts_with("/") ? Path.str() : joinPath(Root, Path),
                   std::ios::binary);
  EXPECT_TRUE(In.is_open()) << Path.str();
  std::ostringstream Text;
  Text << In.rdbuf();
  return Text.str();
}

void Sandbox::database(ArrayRef<std::string> Commands) const {
  llvm::json::Array Entries;
  for (StringRef Command : Commands)
    Entries.push_back(llvm::json::Object{{"directory", Root},
                                         {"command", Command},
                                         {"file", Command.rsplit(' ').second}});
  std::string Text;
  llvm::raw_string_ostream(Text) << llvm::json::Value(std::move(Entries));
  write("compile_commands.json", Text);
}

} // namespace assert_tidy
