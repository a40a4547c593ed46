/* The little of OpenMP that we use. Without it, everything runs on one thread and gives the same bits. */
#pragma once

#ifdef _OPENMP
#define OMP_PRAGMA(words) _Pragma(#words)
#define OMP(...) OMP_PRAGMA(omp __VA_ARGS__)
#else
#define OMP(...)
#endif

/* 0 asks for the cores available. */
void threads_use(int count);
int threads_count(void);
/* Which thread is asking, from 0 up to threads_count() - 1. */
int threads_index(void);
/* Call before waiting. OpenMP's workers would otherwise spin for milliseconds, hoping for more work. */
void threads_rest(void);
