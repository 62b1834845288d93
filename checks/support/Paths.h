// Paths as text. Nothing here reads the disk.
#pragma once

#include "support/Basics.h"

namespace assert_tidy {

std::string joinPath(StringRef Folder, const Twine &Name);
/// Whether `Path` is `Folder` or lies below it. Both start from one place.
bool isWithin(StringRef Path, StringRef Folder);
/// The path that leads from `Folder` to `Path`, with ".." where it must.
std::string relativePath(StringRef Path, StringRef Folder);
/// `Name` as seen from `Folder`, without "." or "..".
std::string absolutePath(StringRef Folder, StringRef Name);
/// "db.cc:12", as a reason cites a place.
std::string fileAndLine(StringRef Path, unsigned Line);

} // namespace assert_tidy
