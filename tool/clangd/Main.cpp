// assert-tidy-clangd: clangd's own libraries, linked with the module. Clangd
// installs no headers and loads no plugins, so the linker's --wrap puts three
// functions of ours in front of its own. ClangdTest.cpp pins each of them.
#include "clang-tidy/ClangTidyOptions.h"
#include "database/Nvcc.h"
#include "project/Settings.h"
#include "clang/Tooling/CompilationDatabase.h"

using namespace assert_tidy;
using clang::tidy::ClangTidyOptions;
using clang::tooling::CompilationDatabase;
using clang::tooling::CompileCommand;

namespace clang::clangd {
int clangdMain(int Argc, char **Argv);

class SymbolIndex {
public:
  virtual ~SymbolIndex() = default;
};

namespace remote {
/// Remote indexes would need gRPC. Clangd goes on without one it cannot reach.
std::unique_ptr<SymbolIndex> getClient(StringRef, StringRef) { return nullptr; }
} // namespace remote
} // namespace clang::clangd

namespace {

class NvccDatabase : public CompilationDatabase {
public:
  explicit NvccDatabase(std::unique_ptr<CompilationDatabase> Base)
      : Base(std::move(Base)) {}

  std::vector<CompileCommand>
  getCompileCommands(StringRef File) const override {
    return translated(Base->getCompileCommands(File));
  }
  std::vector<CompileCommand> getAllCompileCommands() const override {
    return translated(Base->getAllCompileCommands());
  }
  std::vector<std::string> getAllFiles() const override {
    return Base->getAllFiles();
  }

private:
  static std::vector<CompileCommand>
  translated(std::vector<CompileCommand> Commands) {
    for (CompileCommand &C : Commands)
      if (!C.CommandLine.empty() && isNvcc(C.CommandLine[0]))
        if (Error E =
                translateNvcc(C.CommandLine, C.Directory, /*MayRun=*/false)
                    .moveInto(C.CommandLine))
          llvm::errs() << "assert-tidy: error: " + C.Filename + ": " +
                              toString(std::move(E)) + "\n";
    return Commands;
  }

  std::unique_ptr<CompilationDatabase> Base;
};

} // namespace

// CMakeLists.txt defines each *_SYMBOL as a mangled name, and wraps it.
using TidyProvider = llvm::function_ref<void(ClangTidyOptions &, StringRef)>;
ClangTidyOptions clangdTidyOptions(TidyProvider,
                                   StringRef) asm("__real_" OPTIONS_SYMBOL);
ClangTidyOptions tidyOptions(TidyProvider,
                             StringRef) asm("__wrap_" OPTIONS_SYMBOL);
std::optional<bool> clangdIsFast(StringRef) asm("__real_" FAST_SYMBOL);
std::optional<bool> isFast(StringRef) asm("__wrap_" FAST_SYMBOL);
std::unique_ptr<CompilationDatabase> clangInferCommands(
    std::unique_ptr<CompilationDatabase>) asm("__real_" INFER_SYMBOL);
std::unique_ptr<CompilationDatabase> inferCommands(
    std::unique_ptr<CompilationDatabase>) asm("__wrap_" INFER_SYMBOL);

/// Our checks are on unless the user has named them, or turned clang-tidy off.
ClangTidyOptions tidyOptions(TidyProvider Provider, StringRef File) {
  ClangTidyOptions Options = clangdTidyOptions(Provider, File);
  if (std::string Checks = Options.Checks.value_or(""); Provider)
    Options.Checks = Checks + defaultChecks(Checks);
  return Options;
}

/// By default clangd runs only the checks that it knows to be fast.
std::optional<bool> isFast(StringRef Check) {
  return llvm::any_of(AllChecks,
                      [&](const CheckRow &Ours) { return Ours.Name == Check; })
             ? true
             : clangdIsFast(Check);
}

/// Translates first, so that a header borrows a command that clang can read.
std::unique_ptr<CompilationDatabase>
inferCommands(std::unique_ptr<CompilationDatabase> Base) {
  return clangInferCommands(std::make_unique<NvccDatabase>(std::move(Base)));
}

int main(int Argc, char **Argv) {
  // Clangd would look for the compiler's own headers beside this program.
  std::string ResourceDir = "--resource-dir=" CLANG_RESOURCE_DIR;
  std::vector<char *> Arguments(Argv, Argv + Argc);
  if (llvm::none_of(Arguments, [](StringRef A) {
        return A.ltrim('-').starts_with("resource-dir");
      }))
    Arguments.insert(Arguments.begin() + 1, ResourceDir.data());
  Arguments.push_back(nullptr);
  return clang::clangd::clangdMain(Arguments.size() - 1, Arguments.data());
}
