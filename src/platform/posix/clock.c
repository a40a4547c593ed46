#include "platform/clock.h"

#include "base/random.h"

#include <time.h>
#include <unistd.h>

static double read_clock(clockid_t which) {
    struct timespec now;
    clock_gettime(which, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double clock_seconds(void) {
    return read_clock(CLOCK_MONOTONIC);
}

double clock_date(void) {
    return read_clock(CLOCK_REALTIME);
}

uint64_t clock_entropy(void) {
    Random random = random_stream((uint64_t)(1e6 * clock_date()), (uint64_t)getpid());
    return random_bits(&random);
}
