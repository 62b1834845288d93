// Reads the errors and warnings that GCC, Clang and nvcc print.
#pragma once

#include "fix/Clang.h"

namespace assert_tidy {

std::vector<Complaint> readComplaints(StringRef Output);

/// Each "file:12", "file:12:3" or "file(12)" in a line of any program's output.
std::vector<Complaint::Location> placesIn(StringRef Line);

} // namespace assert_tidy
