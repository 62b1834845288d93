#include "project/RuntimeCopy.h"

namespace assert_tidy {

bool isRuntimeCopy(StringRef Text) {
  constexpr size_t Opening = 200;
  return Text.take_front(Opening).contains("Apache-2.0 WITH LLVM-exception") &&
         (Text.contains("CHECKED_V1_") || Text.contains("CHECKED_V2_") ||
          Text.contains("The runtime's parts"));
}

bool isFirstRuntime(StringRef MainHeader) {
  return MainHeader.contains("CHECKED_V1_");
}

RuntimeLevel levelOf(StringRef MainHeader) {
  // Only a copy that has been put together can lack a part.
  if (!MainHeader.contains("#define CHECKED_V2_MODE") ||
      MainHeader.contains("CHECKED_V2_FAIL_DEVICE_H"))
    return RuntimeLevel::Device;
  return MainHeader.contains("CHECKED_V2_EXCEPTIONS") ? RuntimeLevel::Cxx
                                                      : RuntimeLevel::C;
}

std::string cudaHeaderBeside(StringRef MainPath) {
  auto [Stem, Extension] = MainPath.rsplit('.');
  return (Stem + "_cuda." + Extension).str();
}

} // namespace assert_tidy
