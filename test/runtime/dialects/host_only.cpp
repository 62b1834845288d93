// checked_cuda.h in a file that the CUDA compiler never sees.
#include "checked/checked_cuda.h"

cudaError_t step(cudaStream_t stream) {
  checked::attach();
  const checked::label scope("in a step", stream);
  CHECKED_CUDA(cudaMemsetAsync(nullptr, 0, 0, stream));
  checked::synchronize(stream);
  return CHECKED_CUDA_ASSERT(cudaDeviceSynchronize()), cudaSuccess;
}
