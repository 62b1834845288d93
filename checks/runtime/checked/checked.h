/* SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
 *
 * The runtime's parts, each of which builds on those before it. A project's
 * copy of this file is the text of as many as the project needs.
 */
#include "core.h"

#include "cxx.h"

#include "fail_device.h"
