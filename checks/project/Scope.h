// Tells library code from the rest, by the path below the project root alone.
#pragma once

#include "project/Settings.h"

namespace assert_tidy {

enum class FileKind {
  Other,
  C,
  Cxx,
  Cuda,
  /// A .h file, which any of the languages may include.
  Header,
  /// A header that only C++ or CUDA includes.
  CxxHeader,
  /// Text such as a .inc file, which may be included in the middle of anything.
  Fragment,
};

FileKind kindOf(StringRef Path);
inline bool isIncluded(FileKind Kind) { return Kind >= FileKind::Header; }

/// By its name. Besides the kinds above, that is Objective-C++, HIP, and
/// templates such as config.h.in, which are checked but never compiled.
bool isSurelySource(StringRef Path);

/// Eigen's headers have no extension, and .m is MATLAB's too.
bool isKnownOnlyByText(StringRef Path);

/// By its name or its keywords.
bool holdsDeviceCode(StringRef Path, StringRef Text);

/// Whether it may launch a kernel, or wait for one, by a call.
bool mayCallCuda(StringRef Text);

enum class Role { Library, Test, Example, Benchmark, Docs, Build, Vendored };

/// As csvtest does, but latest too.
bool maySoundLikeConsumer(StringRef Name);

/// What a folder is for, by its name. `AtTop` if it is directly in the root.
Role roleOfFolder(StringRef Name, bool AtTop);

/// Whether one of the words in a name or a path marks it as not for users.
bool soundsInternal(StringRef Name);

struct ScopeVerdict {
  bool InScope;
  std::string Why;
  /// It is a test, an example or the like, and so stands for a library's user.
  bool IsConsumer = false;
  /// Nothing but its own name speaks, so its text may say otherwise.
  bool IsOpen = false;
};

/// Whether a file below the folder can be library code. Both paths here are
/// relative to the project root.
bool mayHoldLibrary(StringRef Folder, const Settings &Config);

/// `FolderPasses` saves time if another file of the folder was found `IsOpen`.
ScopeVerdict judge(StringRef Path, const Settings &Config,
                   bool FolderPasses = false);

} // namespace assert_tidy
