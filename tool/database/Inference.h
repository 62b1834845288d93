// Commands for the files that no database has.
#pragma once

#include "database/Database.h"
#include "workspace/ProjectFiles.h"

namespace assert_tidy {

/// Each file gets the command of its nearest neighbour among `Known`, or with
/// none a guess from the project's layout. A file that neither suits is left
/// out.
std::vector<Unit> inferUnits(ArrayRef<const LoadedFile *> Wanted,
                             ArrayRef<Unit> Known, const ProjectFiles &Files);

} // namespace assert_tidy
