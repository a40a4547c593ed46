/* What must hold inside the simulations. The sanitized builds, in which all the tests run too, define CHECK_INVARIANTS.
 * The others only compile the condition, so that it costs nothing and the library never aborts. */
#pragma once

#ifdef CHECK_INVARIANTS
#include <assert.h>
#define INVARIANT(condition) assert(condition)
#else
#define INVARIANT(condition) ((void)(0 && (condition)))
#endif
