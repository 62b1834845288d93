// Gets a header into each shipment that a file is in.
#pragma once

#include "shipping/FileLists.h"

namespace assert_tidy {

/// Makes a build file ship one more header.
struct ListEdit {
  std::string BuildFile, Header;
  /// Nothing if the file does not exist.
  std::optional<StringRef> Old;
  Edit Change;
  /// Of several edits that add one header to one list, any will do.
  const FileList *List;
};

/// What it takes for `Header` to go wherever `File` does, and to be found from
/// there. Nothing if no plain edit does that. `All` is around the file.
std::optional<std::vector<ListEdit>> routeFor(StringRef Header, StringRef File,
                                              ArrayRef<Listing> All,
                                              const Project &Home);

} // namespace assert_tidy
