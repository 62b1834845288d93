// A library file under review, with all that is known of it before any AST.
#pragma once

#include "project/Project.h"
#include "scan/Call.h"

namespace assert_tidy {

struct SourceFile {
  const Source *File;
  const Project *Home;
  const Settings *Config;
  /// The sites that no comment or baseline suppresses.
  std::vector<Call> Calls;
  /// The folder of the runtime, which may not be there yet.
  std::string RuntimeDir;
  bool FindThrows = false, FindLaunches = false;
};

/// The first call at or after `Offset`, or null.
inline const Call *nextCall(const SourceFile &S, unsigned Offset) {
  auto Next = llvm::partition_point(
      S.Calls, [&](const Call &C) { return C.At.Offset < Offset; });
  return Next == S.Calls.end() ? nullptr : &*Next;
}

inline const Call *callAt(const SourceFile &S, unsigned Offset) {
  const Call *Next = nextCall(S, Offset);
  return Next && Next->At.Offset == Offset ? Next : nullptr;
}

} // namespace assert_tidy
