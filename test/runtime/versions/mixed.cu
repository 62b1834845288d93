// One copy's checked.h, then the other's checked_cuda.h.
#include "checked/checked.h"
#include "newer/checked_cuda.h"

__global__ void kernel(int n) { CHECKED_ASSERT(n > 0, n); }

void run(int n) {
  checked::attach();
  kernel<<<1, 1>>>(n);
  CHECKED_CUDA(cudaGetLastError());
}
