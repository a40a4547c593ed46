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
/* OpenMP's idle workers spin for milliseconds, which starves a window's display server. Only the environment at
 * start-up can tell them not to, so this starts the program again with that set. It returns if the environment already
 * says how to wait, or if it cannot. */
void threads_restart_patient(char **argv);
/* Call before waiting. Where the above could not help, it ends the workers, at the cost of starting them again. */
void threads_rest(void);
