// The forms of a check in device code that only `fix` can choose, with the
// whole program or nvcc at hand.
#pragma once

#include "fix/Conversion.h"

namespace assert_tidy {

enum class DeviceForm { Recoverable, Trap };

/// Returns false if the fix is not one of the runtime's that can take this
/// form.
bool useDeviceForm(Finding &F, DeviceForm Wanted);

/// Makes each check recoverable whose kernels can lose a thread, and notes the
/// others.
void makeRecoverable(Conversion &C);

} // namespace assert_tidy
