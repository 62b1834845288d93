// What each macro does on the host. The build defines NDEBUG.
#define CHECKED_PROJECT "grid"
#include "checked/checked.h"

#include "c_checks.h"

#include <gmock/gmock.h>

#include <csignal>
#include <cstdint>
#include <string>

using namespace testing;

void without_exceptions(int which);

namespace {

/// The text of the `Error` that `action` throws, less the file and line.
template <class Error = std::invalid_argument, class Action>
std::string text_of(Action action) {
  try {
    action();
  } catch (const Error &error) {
    const std::string text = error.what(), function = "operator(): ";
    return text.substr(text.find(function) + function.size());
  }
  return "nothing was thrown";
}

#define TEXT_OF(...) text_of([&] { __VA_ARGS__; })

#define EXPECT_ABORT(statement, line_end)                                      \
  EXPECT_EXIT(statement, KilledBySignal(SIGABRT),                              \
              AllOf(EndsWith(line_end "\n"), MatchesRegex("[^\n]*\n")))

constexpr int resize_line = __LINE__ + 1;
void resize(int n) { CHECKED_ARG(n > 0, "no rows", n); }
void rebalance(int depth) { CHECKED_INTERNAL(depth < 9); }

TEST(arg, names_the_place_the_condition_and_the_value) {
  resize(1);
  EXPECT_THAT([] { resize(-1); },
              ThrowsMessage<std::invalid_argument>(
                  Eq("macros_test.cpp:" + std::to_string(resize_line) +
                     ": resize: expected n > 0: no rows (n = -1)")));
}

TEST(internal, asks_for_a_report_to_the_project) {
  rebalance(1);
  EXPECT_THAT(
      [] { rebalance(9); },
      ThrowsMessage<checked::internal_error>(AllOf(
          StartsWith("internal grid error, please report: macros_test.cpp"),
          EndsWith("rebalance: expected depth < 9"))));
}

TEST(unreachable, takes_a_message_and_values_or_nothing) {
  const int tag = 7;
  const auto text = [](auto action) {
    return text_of<checked::internal_error>(action);
  };
  EXPECT_EQ(text([] { CHECKED_UNREACHABLE(); }), "reached unreachable code");
  EXPECT_EQ(text([] { CHECKED_UNREACHABLE("why"); }),
            "reached unreachable code: why");
  EXPECT_EQ(text([] { CHECKED_UNREACHABLE(tag); }),
            "reached unreachable code (tag = 7)");
}

TEST(throwing, builds_the_type_from_the_arguments) {
  const int row = 3;
  EXPECT_THAT(
      [] { CHECKED_THROW(std::out_of_range, "row " + std::to_string(row)); },
      ThrowsMessage<std::out_of_range>(StrEq("row 3")));
  EXPECT_THROW(CHECKED_THROW(std::bad_alloc), std::bad_alloc);
}

TEST(asserting, prints_one_line_and_aborts) {
  const int n = 0;
  CHECKED_ASSERT(n == 0, "fine", n);
  EXPECT_ABORT(CHECKED_ASSERT(n, "two\nlines", n),
               "expected n: two lines (n = 0)");
}

TEST(text, the_condition_is_shown_as_written) {
#define IS_SAME(a, b) std::is_same<a, b>::value
  const int s = 1, d = 2;
  // clang-format off
  EXPECT_EQ(TEXT_OF(CHECKED_ARG(s %d == 0, "%n {}")), "expected s %d == 0: %n {}");
  // clang-format on
  EXPECT_EQ(text_of([] { CHECKED_ARG(IS_SAME(int, char)); }),
            "expected IS_SAME(int, char)");
}

TEST(text, macros_may_hold_bare_commas_and_other_checks) {
#define POSITIVE(n) (CHECKED_ARG((n) > 0), n)
  EXPECT_EQ(text_of([] { CHECKED_ARG(IS_SAME(int, char), "why", INT8_MAX); }),
            "expected IS_SAME(int, char): why (INT8_MAX = 127)");
  EXPECT_EQ(text_of([] { CHECKED_ARG(POSITIVE(1) > 1, "why"); }),
            "expected POSITIVE(1) > 1: why");
  EXPECT_EQ(text_of([] { CHECKED_ARG(POSITIVE(0) > 1); }), "expected (0) > 0");
}

TEST(text, names_may_hold_commas_and_quotes) {
  const char *const name = "x";
  EXPECT_EQ(TEXT_OF(CHECKED_ARG(false, "a, \"b\" (", std::min(1, 2), ',', 1'000,
                                name)),
            "expected false: a, \"b\" ( (std::min(1, 2) = 1, ',' = 44, 1'000 = "
            "1000, name = \"x\")");
  EXPECT_EQ(TEXT_OF(CHECKED_ARG(false, name)), "expected false (name = \"x\")");
}

TEST(text, a_long_string_leaves_room_for_the_next_value) {
  const std::string huge(100000, 'x');
  const int last = 5;
  EXPECT_THAT(TEXT_OF(CHECKED_ARG(false, huge.c_str(), last)),
              EndsWith("xxx...\", last = 5)"));
}

struct limits {
  static const int most = 8; // It has no definition.
};

TEST(values, integers_of_every_kind) {
  enum class phase : char { busy = 2 };
  struct __attribute__((packed)) {
    char tag;
    int length;
    int low : 3;
  } wire = {'a', 12, -2};
  const volatile bool flag = true;
  const std::int64_t least = INT64_MIN;
  const std::uint64_t most = UINT64_MAX;
  EXPECT_EQ(TEXT_OF(CHECKED_ARG(false, phase::busy, wire.length, wire.low,
                                limits::most, flag, least, most)),
            "expected false (phase::busy = 2, wire.length = 12, wire.low = -2, "
            "limits::most = 8, "
            "flag = true, least = -9223372036854775808, most = "
            "18446744073709551615)");
}

TEST(values, wide_integers_are_exact_when_they_fit) {
  __extension__ const __int128 small = -5,
                               big = small * (1LL << 35) * (1LL << 35);
  EXPECT_EQ(TEXT_OF(CHECKED_ARG(false, small, big)),
            "expected false (small = -5, big = -5.9029581035870565e+21)");
}

TEST(values, reals_and_pointers) {
  const float f = 0.1F;
  const long double l = -2.5;
  const char *const none = nullptr;
  const auto *const p = reinterpret_cast<const int *>(0xbeef0);
  EXPECT_EQ(TEXT_OF(CHECKED_ARG(false, f, l, none, p, nullptr)),
            "expected false (f = 0.100000001, l = -2.5, none = null, p = "
            "0xbeef0, nullptr = 0x0)");
}

TEST(evaluation, the_condition_runs_once_and_a_value_only_on_failure) {
  int runs = 0;
  CHECKED_ARG(++runs == 1, runs += 10);
  EXPECT_EQ(runs, 1);
  EXPECT_THAT(TEXT_OF(CHECKED_ARG(++runs == 1, runs += 10)), EndsWith("= 12)"));
  EXPECT_EQ(runs, 12);
}

TEST(evaluation, the_condition_is_contextually_converted) {
  struct handle {
    bool open;
    explicit operator bool() const { return open; }
    void operator!() const = delete;
  };
  CHECKED_ARG(handle{true});
  CHECKED_ARG(0.25);
  EXPECT_EQ(TEXT_OF(CHECKED_ARG(handle{false})), "expected handle{false}");
}

TEST(no_exceptions, the_throwing_macros_print_and_abort) {
  without_exceptions(0);
  EXPECT_ABORT(without_exceptions(1), "expected which != 1 (which = 1)");
  EXPECT_ABORT(without_exceptions(2), "expected which != 2");
  EXPECT_ABORT(without_exceptions(3), "reached unreachable code: three");
  EXPECT_ABORT(without_exceptions(4),
               "threw std::range_error, \"four is \" + std::to_string(which)");
}

TEST(c, true_conditions_pass) {
  for (const auto check :
       {c_arg, c_internal, c_unreachable, c_throw, c_integers, c_others})
    check(1);
  EXPECT_EQ(c_count_runs(1), 1);
}

TEST(c, every_macro_prints_and_aborts) {
  EXPECT_ABORT(c_arg(0),
               "c_checks.c:5: c_arg: expected n % 2 == 1: 100%s odd (n = 0)");
  EXPECT_DEATH(
      c_internal(0),
      "^internal library error, please report: .*c_internal: expected n\n$");
  EXPECT_ABORT(c_unreachable(0), "reached unreachable code");
  EXPECT_ABORT(c_throw(0), R"(threw never_declared, "no \"n\"", undeclared)");
  EXPECT_ABORT(c_count_runs(0), "(runs += 10 = 11)");
}

TEST(c, values_of_every_kind) {
  EXPECT_ABORT(
      c_integers(0),
      "(bits.low = -2, bits.wide = 549755813888, most = 18446744073709551615, "
      "hue = 4, flag = 1)");
  EXPECT_ABORT(
      c_others(0),
      "all eight (f = 0.5, d = -0.10000000000000001, l = 2, name = \"abc\", "
      "none = null, handle = 0xbeef0, n = 0, n + 1 = 1)");
}

} // namespace
