// assert-tidy profile
#include "cli/Commands.h"
#include "cli/Options.h"
#include "database/Process.h"
#include "report/Report.h"
#include "workspace/Workspace.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Threading.h"

namespace assert_tidy {

cl::SubCommand ProfileCommand("profile",
                              "Build a CMake project with counters, run it, "
                              "and write a profile for 'fix'");

namespace {

TextOption Workload(ProfileCommand, "run", "COMMAND",
                    "What to run in the build folder; ctest by default");
TextOption Output(ProfileCommand, "o", "FILE",
                  "Where to write the profile; assert-tidy.lcov by default");
cl::list<std::string> Definitions("D", cl::desc("An option for CMake"),
                                  cl::value_desc("NAME=VALUE"), cl::Prefix,
                                  cl::sub(ProfileCommand),
                                  cl::cat(ourOptions()));

Error step(StringRef Doing, StringRef Folder, ArrayRef<std::string> Command) {
  constexpr size_t MaxOutput = 2000;
  llvm::errs() << Doing << "...\n";
  ProcessResult Result = runProcess(Folder, Command, /*AsUser=*/true);
  if (!Result.Exit)
    return Error::success();
  for (StringRef Line :
       llvm::split(StringRef(Result.Output).rtrim().take_back(MaxOutput), '\n'))
    llvm::errs() << printable(Line) << '\n';
  return failure(quote(llvm::join(Command, " ")) + " failed, as shown above");
}

Error profile(const Workspace &Space) {
  std::string Root = Space.projectOf(Space.workingDir()).root().str(),
              Build = joinPath(scratchFolder(), "build"),
              Shown = Output.empty() ? "assert-tidy.lcov" : Output.getValue();
  if (llvm::sys::fs::exists(joinPath(Space.workingDir(), "CMakeLists.txt")) &&
      !llvm::sys::fs::exists(joinPath(Root, "CMakeLists.txt")))
    Root = Space.workingDir();
  if (!llvm::sys::fs::exists(joinPath(Root, "CMakeLists.txt")))
    return failure(
        "there is no CMakeLists.txt here or in " + Root +
        "; build with --coverage and asserts on, and run 'lcov --capture'");
  if (!llvm::sys::findProgramByName("lcov"))
    return failure(
        "'profile' needs lcov; on Debian, install the package of that name");
  // lcov reads the counters with GCC's gcov, and a project may prefer Clang.
  std::vector<std::string> Configure = {"cmake",
                                        "-S",
                                        Root,
                                        "-B",
                                        Build,
                                        "-DCMAKE_BUILD_TYPE=Debug",
                                        "-DCMAKE_C_COMPILER=gcc",
                                        "-DCMAKE_CXX_COMPILER=g++"};
  for (StringRef Language : {"C", "CXX"})
    Configure.push_back(("-DCMAKE_" + Language +
                         "_FLAGS_DEBUG=--coverage -fprofile-update=atomic")
                            .str());
  for (const std::string &Definition : Definitions)
    Configure.push_back("-D" + Definition);
  if (Error E = step("Configuring", Root, Configure))
    return E;
  if (Error E = step(
          "Building", Build,
          {"cmake", "--build", ".", "-j",
           llvm::utostr(llvm::hardware_concurrency().compute_thread_count())}))
    return E;
  if (Error E = step(
          "Running", Build,
          {"sh", "-c",
           Workload.empty() ? "ctest --no-tests=error" : Workload.getValue()}))
    return E;
  if (Error E = step("Counting", Space.workingDir(),
                     {"lcov", "--quiet", "--capture", "--directory", Build,
                      "--output-file", Shown}))
    return E;
  llvm::outs() << "Wrote the profile. Next: assert-tidy fix --profile "
               << printable(Shown) << '\n';
  return Error::success();
}

} // namespace

int runProfile() {
  Workspace Space;
  if (Error E = profile(Space))
    Space.fail(toString(std::move(E)));
  return Space.finish(Clean);
}

} // namespace assert_tidy
