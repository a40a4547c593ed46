#include "base/dispatch.h"

static bool forced_plain;

void dispatch_force_plain(bool plain) {
    forced_plain = plain;
}

bool dispatch_avx2(void) {
#ifdef __x86_64__
    return !forced_plain && __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}
