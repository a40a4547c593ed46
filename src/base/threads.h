/* The little of OpenMP that we use. Without it, everything runs on one thread and gives the same bits. */
#pragma once

#ifdef _OPENMP
#define OMP_PRAGMA(words) _Pragma(#words)
#define OMP(...) OMP_PRAGMA(omp __VA_ARGS__)
#else
#define OMP(...)
#endif

/* For the calling thread's loops. 0 leaves it to OMP_NUM_THREADS, or else to the cores available. */
void threads_use(int count);
int threads_count(void);
/* Which thread is asking, from 0 up to threads_count() - 1. */
int threads_index(void);

/* OpenMP's idle threads spin for milliseconds, which starves a window's display server. Call this first, and then
 * threads_gather on the window's thread and on each worker's: LLVM's OpenMP is told to sleep instead, and GCC's, which
 * has read its environment before main, spins only briefly once it has more threads than there are cores. */
void threads_be_patient(void);
void threads_gather(void);
