#include "remedy/Frameworks.h"

namespace assert_tidy {

static constexpr Framework Frameworks[] = {
    {"PyTorch",
     {"torch/", "ATen/", "c10/"},
     {"TORCH_CHECK", "TORCH_INTERNAL_ASSERT", "", "", "CUDA_KERNEL_ASSERT"},
     Framework::MayHaveMessage,
     true},
    {"Abseil",
     {"absl/log/absl_check.h"},
     {"ABSL_CHECK", "ABSL_CHECK", "ABSL_CHECK"},
     Framework::NoMessage,
     false},
    {"Abseil",
     {"absl/log/check.h"},
     {"CHECK", "CHECK", "CHECK"},
     Framework::NoMessage,
     false},
    {"glog",
     {"glog/logging.h"},
     {"CHECK", "CHECK", "CHECK"},
     Framework::NoMessage,
     false},
    {"Kokkos", {"Kokkos_"}, {}, Framework::NoMessage, false, "Kokkos::abort"},
    {"CCCL",
     {"cuda/", "cub/", "thrust/"},
     {"_CCCL_VERIFY", "_CCCL_VERIFY", "_CCCL_VERIFY", "", "_CCCL_VERIFY"},
     Framework::NeedsMessage,
     false},
};

HouseMacro Framework::house(Row Line) const {
  StringRef Macro = Macros[static_cast<int>(Line)];
  bool TakesMessage = Messages == NeedsMessage ||
                      (Messages == MayHaveMessage && Line != Row::Device);
  return {Macro.str(), TakesMessage ? Macro.str() : "", "",
          Messages == NeedsMessage, !Throws};
}

const Framework *frameworkAmong(ArrayRef<StringRef> Headers, StringRef Text) {
  for (const Framework &Each : Frameworks)
    for (StringRef Header : Headers)
      // PyTorch's stable headers have other checks, and CCCL's are private to
      // code that uses its other macros.
      if (llvm::any_of(Each.Headers,
                       [&](StringRef Start) {
                         return !Start.empty() && Header.starts_with(Start);
                       }) &&
          !Header.contains("/stable/") && !Header.contains("/headeronly/") &&
          (Each.Name != "CCCL" || Text.contains("_CCCL_")))
        return &Each;
  return nullptr;
}

} // namespace assert_tidy
