#include "tokens/Enclosing.h"

namespace assert_tidy {

static bool isInside(const Source &File, unsigned I, const MacroTable &Macros,
                     llvm::function_ref<bool(StringRef)> Test) {
  for (I = File[I].Parent; I; I = File[I].Parent)
    for (unsigned J = File[I].OpensCode ? File.headOf(I).Begin : I; J < I;
         J = File.skip(J))
      if (File.isWord(J) && Macros.reaches(File.spelling(J), Test))
        return true;
  return false;
}

bool isInsideOneOf(const Source &File, unsigned I, const MacroTable &Macros,
                   std::initializer_list<StringRef> Words) {
  return isInside(File, I, Macros,
                  [&](StringRef Word) { return isOneOf(Word, Words); });
}

bool mayRunOnDevice(const Source &File, unsigned I, const MacroTable &Macros) {
  // A dependency's definitions are not in the table.
  return isInside(File, I, Macros, [](StringRef Word) {
    return isOneOf(Word, {"__device__", "__global__", "EIGEN_DEVICE_FUNC",
                          "C10_DEVICE", "BOOST_GPU_ENABLED"}) ||
           Word.ends_with("_HOST_DEVICE") ||
           (Word.starts_with("KOKKOS_") &&
            (Word.ends_with("_FUNCTION") || Word.ends_with("_LAMBDA")));
  });
}

} // namespace assert_tidy
