// build: g++ -std=c++20 -Wshadow -Wconversion
// violations: 14
#include <cassert>
#include <cstdlib>

enum class Mode { read, write };
enum Colour { red, green };
struct Shape { unsigned rank : 3; long double scale; int dims[2]; };
struct Flag {
  bool on;
  explicit operator bool() const { return on; }
  bool operator!() const { return false; }
};

class Table {
  int size_ = 4;
  int cells_ = (assert(size_ > 0), size_ * size_);

public:
  explicit Table(int rows) { assert(rows > 0 && "no \"empty\" " "tables\x21"); }
  int at(int i) const { assert(i >= 0 && i < size_); return cells_ + i; }
  int operator[](unsigned char i) const {
    assert(i < 4);  // one row
    return i;
  }
};
void open(Mode m, Colour c, char32_t tag) { assert(m == Mode::read && c == red && tag != U'x'); }
void reshape(const Shape &s, const Shape *like) {
  assert(s.rank < 3 && s.scale > 0);
  assert(like == nullptr || like->dims[0] == s.dims[0]);
}
void set(Flag f) { assert(f); }
template <class T> void hold(T t) { assert(t); }
int pick(int kind, int n) {
  switch (kind) {
  case 0: assert(n != 1); return n;
  case 1:
    if (n) assert(n != 2); else return 0;
    do assert(n != 3); while (false);
    [[fallthrough]];
  default: assert("too many" && n < 9);
  }
  assert(n
#ifdef WIDE
         < 1000
#else
         != 5
#endif
  );
  assert([n] { assert(n != 6); return n != 7; }());
  return n;
}
template <class... T> int count(T... v) { assert(sizeof...(v) > 0); return sizeof...(v); }

int main(int argc, char **argv) {
  const int n = argc > 1 ? std::atoi(argv[1]) : 0;
  Table t(n != 1);
  t.at(n == 2 ? 4 : 0);
  t[n == 3 ? 9 : 0];
  open(n == 4 ? Mode::write : Mode::read, red, U'a');
  Shape s{n == 5 ? 4u : 1u, 1, {1, 1}}, like{1, 1, {n == 6 ? 2 : 1, 1}};
  reshape(s, &like);
  reshape(s, nullptr);
  set(Flag{n != 7});
  hold(Flag{n != 8});
  pick(n == 9 ? 0 : 1, n == 9 ? 1 : n == 10 ? 2 : n == 11 ? 3 : n == 12 ? 5 : n == 13 ? 6 : n == 14 ? 7 : 4);
  return count(1) - 1;
}
