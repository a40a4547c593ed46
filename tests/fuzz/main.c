/* libFuzzer's way in. FUZZ_TARGET in the environment picks the parser. */
#include "fuzz/targets.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *name = getenv("FUZZ_TARGET");
    FuzzTarget *target = name ? fuzz_target_named(name) : NULL;
    if (!target)
        abort();
    target(bytes, size);
    return 0;
}
