#pragma once

#include <vector>

class Ring {
public:
  ~Ring();
  void resize(int n);
  float pop();

private:
  std::vector<float> slots_;
  int head_ = 0, used_ = 0, readers_ = 0;
};
