#include "project/RuntimeCopy.h"
#include "support/ByteSearch.h"

namespace assert_tidy {

bool isRuntimeCopy(StringRef Text) {
  constexpr size_t Opening = 200;
  return holds(Text.take_front(Opening), "Apache-2.0 WITH LLVM-exception") &&
         (holds(Text, "CHECKED_V2_") || holds(Text, "CHECKED_V1_") ||
          holds(Text, "The runtime's parts"));
}

bool isFirstRuntime(StringRef MainHeader) {
  return holds(MainHeader, "CHECKED_V1_");
}

RuntimeLevel levelOf(StringRef MainHeader) {
  // Only a copy that has been put together can lack a part.
  if (!holds(MainHeader, "#define CHECKED_V2_MODE") ||
      holds(MainHeader, "CHECKED_V2_FAIL_DEVICE_H"))
    return RuntimeLevel::Device;
  return holds(MainHeader, "CHECKED_V2_EXCEPTIONS") ? RuntimeLevel::Cxx
                                                    : RuntimeLevel::C;
}

std::string cudaHeaderBeside(StringRef MainPath) {
  auto [Stem, Extension] = MainPath.rsplit('.');
  return (Stem + "_cuda." + Extension).str();
}

} // namespace assert_tidy
