#include <cassert>

__global__ void gather(const float *in, int n, const int *rows, float *out) {
  int row = rows[threadIdx.x];
  assert(row < n && "bad row");
  out[threadIdx.x] = in[row];
}
