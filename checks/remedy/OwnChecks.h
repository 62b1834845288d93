// The checks that a file defines for itself, where it can include no new file.
#pragma once

#include "project/SourceFile.h"
#include "remedy/Includes.h"
#include "tokens/MacroTable.h"

namespace assert_tidy {

class OwnChecks {
public:
  OwnChecks(const SourceFile &In, StringRef Prefix, const MacroTable &Macros);

  /// Takes the condition alone.
  std::string macroFor(Row Line) const;
  /// The definitions that the macro needs, less those that the file has.
  Prelude definitionsFor(Row Line) const;

private:
  Prelude Missing;
};

} // namespace assert_tidy
