#include "workspace/RuntimeFiles.h"
#include "workspace/Files.h"

namespace assert_tidy {

std::vector<NewFile> runtimeFiles(StringRef Folder, const Project &Home) {
  static constexpr std::pair<StringRef, StringRef> Headers[] = {
#include "RuntimeHeaders.inc"
  };
  std::vector<NewFile> Files;
  for (auto [Name, Text] : Headers)
    Files.push_back({joinPath(Folder, Name), Text.str()});
  std::string &Main = Files.back().Text;
  StringRef Define = "#define CHECKED_PROJECT \"", Placeholder = "library";
  Main.replace(Main.find((Define + Placeholder).str()) + Define.size(),
               Placeholder.size(), Home.name());
  return Files;
}

Error copyRuntime(StringRef Folder, const Project &Home, bool Overwrite) {
  for (const NewFile &File : runtimeFiles(Folder, Home)) {
    std::optional<std::string> Old =
        llvm::expectedToStdOptional(readFile(File.Path));
    if (Old == File.Text)
      continue;
    if (Old && !Overwrite)
      return failure(File.Path +
                     ": a file of this name is in the runtime's way; "
                     "set the option Runtime to another folder");
    if (Error E = replaceFile(
            File.Path, Old ? std::optional<StringRef>(*Old) : std::nullopt,
            File.Text))
      return failure(File.Path + ": " + toString(std::move(E)));
  }
  return Error::success();
}

} // namespace assert_tidy
