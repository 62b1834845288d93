// A scratch repository in which tests run the real programs.
#pragma once

#include "support/Basics.h"
#include "llvm/Support/JSON.h"
#include "gmock/gmock.h"

namespace assert_tidy {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

struct Result {
  int Exit;
  std::string Out, Err;

  /// "path:line" of each finding of the check, in order, without the sandbox.
  std::vector<std::string> sites(StringRef Check = "asserts-") const;
  llvm::json::Value json() const;
};

std::ostream &operator<<(std::ostream &Out, const Result &R);

MATCHER_P(exits, Code, "") { return arg.Exit == Code; }
/// Exits with 2, and names the cause on standard error.
MATCHER_P(failsWith, Cause, "") {
  return arg.Exit == 2 && StringRef(arg.Err).contains(Cause);
}

class Sandbox : public testing::Test {
public:
  static std::string sourcePath(StringRef Path);
  static std::string buildPath(StringRef Path);

protected:
  Sandbox();
  ~Sandbox() override;

  /// Runs bash in the repository. Our programs and LLVM's are first on its
  /// PATH, and it has $SOURCE, $BUILD, and `tidy`: clang-tidy with the plugin.
  Result run(const Twine &Script) const;
  /// The output of a script that must succeed.
  std::string must(const Twine &Script) const;
  bool has(StringRef Program) const {
    return run("command -v " + Program).Exit == 0;
  }
  /// There is a CUDA Toolkit, and this LLVM's clang is new enough to read it.
  bool hasCuda() const {
    return run("toolkit=$(dirname $(realpath $(command -v nvcc)))/.. && clang "
               "-xcuda --cuda-path=$toolkit "
               "--cuda-host-only -E /dev/null >/dev/null")
               .Exit == 0;
  }

  void write(StringRef Path, StringRef Text) const;
  /// A relative path is in the repository.
  std::string read(StringRef Path) const;
  /// Writes compile_commands.json. Each command ends with its file.
  void database(ArrayRef<std::string> Commands) const;

  /// The command line that `run` starts.
  std::string shellCommand(const Twine &Script) const;

  std::string Scratch, Root;
};

} // namespace assert_tidy
