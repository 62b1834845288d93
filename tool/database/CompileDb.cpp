// assert-tidy compile-db
#include "cli/Options.h"
#include "database/Database.h"
#include "fix/Commands.h"
#include "workspace/Workspace.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"

namespace assert_tidy {

cl::SubCommand CompileDbCommand("compile-db", CompileDbHelp);

namespace {

TextOption BuildPath(CompileDbCommand, "p", "BUILD",
                     "The compile database or its folder");
TextOption OutputDir(
    CompileDbCommand, "o", "FOLDER",
    "Where to write compile_commands.json; standard output by default");

Error translate(Workspace &Space) {
  Expected<std::string> Input =
      findDatabase(BuildPath, Space.projectOf(Space.workingDir()).root());
  if (!Input)
    return Input.takeError();
  if (Input->empty())
    return failure("no compile database was found; -p names one");
  Expected<std::vector<Unit>> Units = loadDatabase(*Input);
  if (!Units)
    return Units.takeError();

  llvm::json::Array Commands;
  for (Unit &U : *Units) {
    U.Flags.insert(U.Flags.end(), {"-c", U.File});
    if (!U.Problem.empty() || !llvm::all_of(U.Flags, [](StringRef Flag) {
          return llvm::json::isUTF8(Flag);
        }))
      Space.fail(U.File + ": " +
                 (U.Problem.empty() ? "its command is not UTF-8" : U.Problem));
    else
      Commands.push_back(llvm::json::Object{
          {"directory", U.Folder}, {"file", U.File}, {"arguments", U.Flags}});
  }
  std::string Output =
      OutputDir.empty() ? "-" : joinPath(OutputDir, "compile_commands.json");
  if (llvm::sys::fs::equivalent(*Input, Output))
    return failure(Output + " is the database being read; name another folder");
  if (std::error_code EC = llvm::sys::fs::create_directories(
          OutputDir.empty() ? "." : OutputDir.getValue()))
    return failure(OutputDir + ": " + EC.message());
  return llvm::writeToOutput(Output, [&](llvm::raw_ostream &Out) {
    llvm::json::OStream(Out, 2).value(std::move(Commands));
    Out << '\n';
    return Error::success();
  });
}

} // namespace

int runCompileDb() {
  Workspace Space;
  if (Error E = translate(Space))
    Space.fail(toString(std::move(E)));
  return Space.finish(Clean);
}

} // namespace assert_tidy
