// The translation of nvcc's commands. Each line of the input is an argument.
#include "Fuzz.h"
#include "database/Nvcc.h"
#include "llvm/ADT/StringExtras.h"

void assert_tidy::fuzz(const std::string &Input) {
  std::vector<std::string> Command = {"nvcc"};
  for (StringRef Word : llvm::split(Input, '\n'))
    Command.push_back(Word.str());
  auto Result = llvm::expectedToStdOptional(translateNvcc(
      Command, "/cuda", [&](StringRef Name) -> Expected<std::string> {
        return Name.empty() ? Expected<std::string>(failure("no such file"))
                            : Input;
      }));
  require(!Result || StringRef(Result->front()).starts_with("clang"),
          "the result is a command for clang");
}
