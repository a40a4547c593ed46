/* Vector code, chosen at run time.
 *
 * The Makefile compiles each file named *_lanes.c twice on x86-64: plainly, which is for the 128-bit vectors that
 * every processor has, and for AVX2. Such a file names its functions through LANES_NAME, its header declares them with
 * LANES_DECLARE, and callers go through LANES_CALL. Both copies do the same operations in the same order, so they give
 * the same bits. */
#pragma once

#include <stdbool.h>

/* Makes LANES_CALL pick the plain copies whatever the processor has, so that tests can compare the two. */
void dispatch_force_plain(bool plain);
#ifdef BOUNCE_LIBRARY
#define dispatch_is_plain false /* it has no globals */
#else
extern bool dispatch_is_plain;
#endif

#ifdef LANES_AVX2
#define LANES_NAME(name) name##_avx2
#else
#define LANES_NAME(name) name##_plain
#endif

#define LANES_DECLARE(Result, name, ...)                                                                               \
    Result name##_plain(__VA_ARGS__);                                                                                  \
    Result name##_avx2(__VA_ARGS__)

#ifdef __x86_64__
#define LANES_CALL(name) (!dispatch_is_plain && __builtin_cpu_supports("avx2") ? name##_avx2 : name##_plain)
#else
#define LANES_CALL(name) name##_plain
#endif

/* Kernels load and store whole vectors, so their arrays need this many spare items at the end. */
enum { LANES_PADDING = 8 };
