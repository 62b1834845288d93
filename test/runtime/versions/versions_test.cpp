// Two libraries hold different versions of the runtime. The newer one says
// " is " for " = ", so each report shows whose code made it.
#include "checked/checked.h"

#include <gmock/gmock.h>

using namespace testing;

void older(int n);
void newer(int n);

TEST(versions, each_library_runs_its_own_copy_and_one_handler_catches_both) {
  EXPECT_THAT([] { older(0); },
              ThrowsMessage<checked::internal_error>(AllOf(
                  StartsWith("internal library error"), EndsWith("(n = 0)"))));
  EXPECT_THAT([] { newer(0); },
              ThrowsMessage<checked::internal_error>(AllOf(
                  StartsWith("internal newer error"), EndsWith("(n is 0)"))));
}
