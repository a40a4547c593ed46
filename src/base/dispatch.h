/* Vector code, chosen at run time.
 *
 * The Makefile compiles each file named *_lanes.c twice on x86-64: plainly, and for AVX2. Such a file names its
 * functions through LANES_NAME, its header declares them with LANES_DECLARE, and callers go through LANES_CALL.
 * Both copies do the same operations in the same order, so they give the same bits. */
#pragma once

#include <stdbool.h>

/* Whether LANES_CALL picks the AVX2 copies. */
bool dispatch_avx2(void);
/* Makes LANES_CALL pick the plain copies whatever the processor has, so that tests can compare the two. */
void dispatch_force_plain(bool plain);

#ifdef LANES_AVX2
#define LANES_NAME(name) name##_avx2
#else
#define LANES_NAME(name) name##_plain
#endif

#define LANES_DECLARE(Result, name, ...)                                                                               \
    Result name##_plain(__VA_ARGS__);                                                                                  \
    Result name##_avx2(__VA_ARGS__)

#ifdef __x86_64__
#define LANES_CALL(name) (dispatch_avx2() ? name##_avx2 : name##_plain)
#else
#define LANES_CALL(name) name##_plain
#endif

/* Kernels load and store whole vectors, so their arrays need this many spare items at the end. */
enum { LANES_PADDING = 8 };
