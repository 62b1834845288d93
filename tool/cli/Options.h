// The command-line options that several commands share.
#pragma once

#include "report/Report.h"
#include "llvm/Support/CommandLine.h"

namespace assert_tidy {

namespace cl = llvm::cl;

/// Every option that --help should show is in this category.
cl::OptionCategory &ourOptions();

struct PathsOption : cl::list<std::string> {
  explicit PathsOption(cl::SubCommand &Command)
      : list(cl::Positional, cl::desc("[PATH...]"), cl::sub(Command),
             cl::cat(ourOptions())) {}
};

struct Flag : cl::opt<bool> {
  Flag(cl::SubCommand &Command, StringRef Name, StringRef Help)
      : opt(Name, cl::desc(Help), cl::sub(Command), cl::cat(ourOptions())) {}
};

struct TextOption : cl::opt<std::string> {
  TextOption(cl::SubCommand &Command, StringRef Name, StringRef Value,
             StringRef Help)
      : opt(Name, cl::desc(Help), cl::value_desc(Value), cl::sub(Command),
            cl::cat(ourOptions())) {}
};

struct FormatOption : cl::opt<Format> {
  explicit FormatOption(cl::SubCommand &Command, bool WithMarkdown = false);
};

/// Returns false, after saying why, if the command line is wrong.
bool parseCommandLine(int Argc, const char *const *Argv);

/// The commands that need a compiler, and so run in a program of their own.
inline constexpr llvm::StringLiteral FixHelp =
    "Rewrite the findings of all checks";
inline constexpr llvm::StringLiteral CompileDbHelp =
    "Translate an nvcc compile database for clang-tidy";

} // namespace assert_tidy
