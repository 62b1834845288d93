// The baseline's reader and writer, with the input as a baseline and as code.
#include "Fuzz.h"
#include "project/Baseline.h"

void assert_tidy::fuzz(const std::string &Input) {
  static const MacroSet Macros;
  if (auto Read = llvm::expectedToStdOptional(Baseline::parse(Input))) {
    auto Again = llvm::expectedToStdOptional(Baseline::parse(Read->print()));
    require(Again && Again->print() == Read->print(),
            "what is read can be written and read again");
  }

  auto Sites = llvm::expectedToStdOptional(scan(Input, Macros));
  StringRef Path = StringRef(Input).take_front(12);
  if (!Sites || Path.empty())
    return;
  Baseline Written;
  for (const Site &S : *Sites)
    Written.add(Path, Baseline::keyOf(Input, S));
  auto Read = llvm::expectedToStdOptional(Baseline::parse(Written.print()));
  require(Read.has_value(), "what is written can be read");
  Read->extract(Path, Input, *Sites);
  require(Sites->empty(), "a baseline accepts the sites that it was made from");
}
