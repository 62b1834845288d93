#include "fix/Clang.h"
#include "clang/Basic/DiagnosticAST.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/Stack.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Process.h"
#include <csignal>

using namespace clang;

namespace assert_tidy {
namespace {

class ErrorCollector : public DiagnosticConsumer {
public:
  explicit ErrorCollector(std::vector<Complaint> &Errors) : Errors(Errors) {}

  void BeginSourceFile(const LangOptions &, const Preprocessor *) override {
    Started = true;
  }

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &D) override {
    llvm::SmallString<128> Message;
    D.FormatDiagnostic(Message);
    bool HasPlace = D.hasSourceManager() && D.getLocation().isValid();
    if (Level >= DiagnosticsEngine::Error && !HasPlace)
      DriverError = std::string(Message);
    if (Level != DiagnosticsEngine::Note) {
      // The driver objects to GCC's flags, and the parse is none the worse. The
      // check on throws reports those in device code, and a NOLINT may have
      // accepted one. In PTX, nvcc takes a register's name with one %.
      Collecting =
          Level == DiagnosticsEngine::Fatal ||
          (Level == DiagnosticsEngine::Error && (HasPlace || Started) &&
           !llvm::is_contained(
               ArrayRef<unsigned>{diag::err_cuda_device_exceptions,
                                  diag::err_asm_invalid_escape,
                                  diag::err_asm_invalid_operand_number},
               D.getID()));
      if (Collecting)
        Errors.push_back({Level == DiagnosticsEngine::Fatal ? Complaint::Fatal
                                                            : Complaint::Error,
                          std::string(Message),
                          {}});
    }
    if (!Collecting || !HasPlace)
      return;
    const SourceManager &SM = D.getSourceManager();
    add(SM, SM.getFileLoc(D.getLocation()));
    for (SourceLocation Loc = D.getLocation(); Loc.isMacroID();
         Loc = SM.getImmediateExpansionRange(Loc).getBegin())
      add(SM, SM.getSpellingLoc(Loc));
  }

  bool Started = false;
  std::string DriverError;

private:
  void add(const SourceManager &SM, SourceLocation Loc) {
    if (PresumedLoc At = SM.getPresumedLoc(Loc, /*UseLineDirectives=*/false);
        At.isValid())
      Errors.back().Places.push_back(
          {At.getFilename(), At.getLine(), At.getColumn()});
  }

  std::vector<Complaint> &Errors;
  bool Collecting = false;
};

/// Lets a function adjust the invocation that the driver made.
class Factory : public tooling::FrontendActionFactory {
public:
  explicit Factory(const ClangRun &Run) : Run(Run) {}

  bool runInvocation(std::shared_ptr<CompilerInvocation> Invocation,
                     FileManager *Files,
                     std::shared_ptr<PCHContainerOperations> Containers,
                     DiagnosticConsumer *Diagnostics) override {
    Invocation->getDiagnosticOpts().ShowCarets = false;
    // Recovery from an error can go round for ever.
    Invocation->getDiagnosticOpts().ErrorLimit = 1000;
    Invocation->getLangOpts().SpellChecking = false;
    Invocation->getDependencyOutputOpts() = {};
    Invocation->getFrontendOpts().GenReducedBMI = false;
    Invocation->getFrontendOpts().ModuleOutputPath.clear();
    Pending = Run.Prepare(*Invocation);
    return FrontendActionFactory::runInvocation(
        std::move(Invocation), Files, std::move(Containers), Diagnostics);
  }

  std::unique_ptr<FrontendAction> create() override {
    return std::move(Pending);
  }

private:
  const ClangRun &Run;
  std::unique_ptr<FrontendAction> Pending;
};

std::vector<std::string> commandLine(const ClangRun &Run) {
  const Unit &U = Run.Command;
  std::vector<std::string> Words = {U.Flags.front(), "-Wno-everything"};
  for (StringRef Flag : llvm::drop_begin(U.Flags))
    // The one warning kept says that C's static_assert must not be used.
    if (!(Flag.starts_with("-W") || Flag.starts_with("-pedantic") ||
          Flag.starts_with("-mtune=") || Flag.starts_with("-fplugin") ||
          Flag.starts_with("-fmodule-mapper") || Flag == "-fmodules-ts") ||
        Flag.starts_with("-Wp,") || Flag == "-Wdeclaration-after-statement")
      Words.push_back(Flag.str());
    else if (Flag == "-Werror=declaration-after-statement")
      Words.emplace_back("-Wdeclaration-after-statement");
  Words.insert(Words.end(),
               {"-fsyntax-only", "-resource-dir=" CLANG_RESOURCE_DIR});
  if (U.isCuda())
    Words.emplace_back(Run.HostSide ? "--cuda-host-only"
                                    : "--cuda-device-only");
  llvm::append_range(Words, Run.MoreFlags);
  Words.push_back(U.File);
  return Words;
}

} // namespace

std::string Complaint::text() const {
  return Places.empty()
             ? Message
             : (Places[0].Path + ":" + Twine(Places[0].Line) + ": " + Message)
                   .str();
}

bool runClang(const ClangRun &Run) {
  if (!Run.Command.Problem.empty()) {
    Run.Errors.push_back({Complaint::Fatal, Run.Command.Problem, {}});
    return false;
  }
  auto Files =
      llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(), Run.Disk);
  ErrorCollector Diagnostics(Run.Errors);
  Factory F(Run);
  tooling::ToolInvocation Invocation(
      commandLine(Run), &F, Files.get(),
      std::make_shared<PCHContainerOperations>());
  Invocation.setDiagnosticConsumer(&Diagnostics);
  if (!llvm::CrashRecoveryContext().RunSafely([&] { Invocation.run(); }))
    Run.Errors.push_back({Complaint::Fatal, "Clang crashed", {}});
  else if (!Diagnostics.Started)
    Run.Errors.push_back({Complaint::Fatal, Diagnostics.DriverError, {}});
  return llvm::none_of(Run.Errors, [](const Complaint &C) {
    return C.Level == Complaint::Fatal;
  });
}

void catchCrashes() {
  llvm::CrashRecoveryContext::Enable();
  // LLVM's handler would run on the very stack that has overflowed.
  struct sigaction Action;
  sigaction(SIGSEGV, nullptr, &Action);
  Action.sa_flags |= SA_ONSTACK;
  sigaction(SIGSEGV, &Action, nullptr);
  // After a fatal error, such as a full temporary folder, Exit returns to the
  // run's caller.
  llvm::install_fatal_error_handler([](void *, const char *Cause, bool) {
    if (!llvm::CrashRecoveryContext::GetCurrent())
      llvm::errs() << "assert-tidy: error: " << Cause << '\n';
    llvm::sys::Process::Exit(2, /*NoCleanup=*/true);
  });
}

std::vector<char> prepareThread() {
  noteBottomOfStack();
  std::vector<char> Stack(256 << 10);
  stack_t Spare = {Stack.data(), 0, Stack.size()};
  sigaltstack(&Spare, nullptr);
  return Stack;
}

} // namespace assert_tidy
