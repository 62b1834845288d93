// Defines REQUIRE(cond, values...) for the mode that the build names in MODE.
#pragma once

#if defined(MODE_unchecked)
#define REQUIRE(cond, ...) static_cast<void>(0)
#elif defined(MODE_native)
#undef NDEBUG
#include <cassert>
#define REQUIRE(cond, ...) assert(cond) // NOLINT(asserts-strippable)
#elif defined(MODE_trap)
#include "checked/checked.h"
#define REQUIRE CHECKED_TRAP
#else
#if defined(MODE_recoverable)
#define CHECKED_DEVICE_RECOVERABLE
#elif defined(MODE_small)
#define CHECKED_DEVICE_SMALL
#endif
#include "checked/checked.h"
#define REQUIRE CHECKED_ASSERT
#endif
