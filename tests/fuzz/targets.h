/* One target for each parser. Each takes any bytes, and aborts if a promise is broken.
 * A target's name is also its folder in tests/fuzz/inputs. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef void FuzzTarget(const uint8_t *bytes, size_t size);

/* NULL if there is none of that name. */
FuzzTarget *fuzz_target_named(const char *name);
