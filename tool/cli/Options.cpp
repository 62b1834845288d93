#include "cli/Options.h"
#include "llvm/Config/llvm-config.h"
#include <csignal>

namespace assert_tidy {

cl::OptionCategory &ourOptions() {
  static cl::OptionCategory Category("assert-tidy options");
  return Category;
}

FormatOption::FormatOption(cl::SubCommand &Command, bool WithMarkdown)
    : opt("output-format", cl::desc("How to print findings"), cl::sub(Command),
          cl::cat(ourOptions()), cl::init(Format::Text),
          cl::values(
              clEnumValN(Format::Text, "text",
                         "As a compiler does (the default)"),
              clEnumValN(Format::Json, "json", "An array of objects"),
              clEnumValN(Format::Sarif, "sarif", "SARIF 2.1.0, with fixes"),
              clEnumValN(Format::GitHub, "github",
                         "GitHub Actions annotations"),
              clEnumValN(Format::GitLab, "gitlab",
                         "A GitLab code quality report"))) {
  if (WithMarkdown)
    getParser().addLiteralOption("markdown", Format::Markdown,
                                 "The description of a pull request");
}

bool parseCommandLine(int Argc, const char *const *Argv) {
  // A write past a size limit is then an error to report, like a full disk.
  sigset_t TooLarge;
  sigemptyset(&TooLarge);
  sigaddset(&TooLarge, SIGXFSZ);
  pthread_sigmask(SIG_BLOCK, &TooLarge, nullptr);
  cl::HideUnrelatedOptions(ourOptions());
  for (cl::SubCommand *Command : cl::getRegisteredSubcommands())
    cl::HideUnrelatedOptions(ourOptions(), *Command);
  cl::SetVersionPrinter([](llvm::raw_ostream &Out) {
    Out << "assert-tidy " ASSERT_TIDY_VERSION " (LLVM " LLVM_VERSION_STRING
           ")\n";
  });
  return cl::ParseCommandLineOptions(
      Argc, Argv, "Bans and rewrites the asserts that release builds drop.\n",
      &llvm::errs());
}

} // namespace assert_tidy
