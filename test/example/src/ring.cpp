#include "ring/ring.h"

#include <cassert>

Ring::~Ring() { assert(readers_ == 0); }

void Ring::resize(int n) {
  assert(n > 0);
  slots_.resize(n);
}

float Ring::pop() {
  assert(sizeof(float) == 4);
  assert(used_ <= int(slots_.size()) && "overfull");
  --used_;
  return slots_[head_++ % slots_.size()];
}
