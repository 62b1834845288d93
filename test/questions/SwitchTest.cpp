// Is the site on in debug builds, and would its rewrite be on in release
// builds?
#include "questions/Question.h"

namespace assert_tidy {
namespace {

const Example Examples[] = {
    {"DroppedSites", R"(
#ifdef NDEBUG
#define IF_DEBUG(statement)
#else
#define IF_DEBUG(statement) statement
#define NEED(c) assert(c) // dropped
#endif
void a(int n) {
#ifndef NDEBUG
  assert(n); // dropped: an #if leaves it out
  NEED(n);
#endif
  IF_DEBUG(assert(n)); // dropped: 'IF_DEBUG' leaves it out
}
)"},
    {"AnArmIsJudgedByWhatCompilesIt", R"(
-- a.c -DDEBUG_SYMBOLS
#ifdef DEBUG_SYMBOLS
void a(int n) { assert(n); } // safe
#endif
)"},
    {"AnAuditThatIsOffInDebugBuilds", R"(
-- .clang-tidy
CheckOptions: {asserts-strippable.ExtraMacros: AUDIT;VERIFY;HINT}
-- a.c
#ifdef LIB_AUDIT
#define AUDIT(c) assert(c)
#define HINT(c) assert(c)
#else
#define AUDIT(c) ((void)sizeof(c))
#define HINT(c) ((c) ? (void)0 : __builtin_unreachable())
#endif
#ifdef DEBUG
#define VERIFY(c) assert(c)
#else
#define VERIFY(c)
#endif
void a(int n) {
  AUDIT(n); // opt-in: 'AUDIT' is off in debug builds too
  HINT(n); // opt-in
  VERIFY(n); // safe
}
)"},
    {"AnAuditThatExpandsToNothing", R"(
-- .clang-tidy
CheckOptions: {asserts-strippable.ExtraMacros: AUDIT}
-- a.c
#ifdef LIB_AUDIT
#define AUDIT(c) assert(c)
#else
#define AUDIT(c)
#endif
void a(int n) { AUDIT(n); } // opt-in
)"},
    {"AMacroThatOneUserRedefines", R"(
-- .clang-tidy
CheckOptions: {asserts-strippable.ExtraMacros: NEED}
-- lib.h
#ifndef NEED
#define NEED(c) assert(c)
#endif
inline void f(int n) { NEED(n); } // opt-in: (b.cpp:2)
#include "end.h"
-- end.h
#undef NEED
-- a.cpp
#include "lib.h"
-- src/b.cpp
static int failures;
#define NEED(c) (failures += !(c))
#include "../lib.h"
)"},
    {"AFamilysOwnSwitch", R"(
#include <stdlib.h>
#define MOZ_RELEASE_ASSERT(c) do { if (!(c)) abort(); } while (0)
#ifdef DEBUG
#define MOZ_ASSERT(c) MOZ_RELEASE_ASSERT(c)
#else
#define MOZ_ASSERT(c) do { } while (0)
#endif
int owners;
void a(int n) {
#ifdef DEBUG
  ++owners;
#endif
  MOZ_ASSERT(n); // safe
  MOZ_ASSERT(owners); // debug-state: 'owners'
}
)"},
};

INSTANTIATE_TEST_SUITE_P(Switch, Question, testing::ValuesIn(Examples),
                         Question::nameOf);

} // namespace
} // namespace assert_tidy
