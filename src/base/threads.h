/* The little of OpenMP that we use. Without it, everything runs on one thread and gives the same bits. */
#pragma once

#include <stdbool.h>

/* How many threads to use on a machine that others are using too.
 *
 * The threads of a loop wait for the slowest. If one of them has lost its core to another program they all wait, and
 * are many times slower than one thread alone. So the team shrinks when it is often put off its cores, and now and
 * then tries a larger size again. */

/* What a process has had since it was last asked. */
typedef struct {
    double seconds, cpu_seconds;
    long preemptions; /* times that a thread was put off its core */
} CpuUse;

/* Zeroed and given `most`, it begins with one thread. */
typedef struct {
    int most, size;
    int crowded_spells; /* in a row */
    double calm;        /* seconds since the last change or crowded spell */
    double patience;    /* the calm that is needed before it grows; 0 until it has had to shrink */
} ThreadTeam;

/* The CPU time for each thread that a spell should have: several of the system's turns. */
#define TEAM_SPELL_SECONDS 0.012

int team_size(const ThreadTeam *team);
/* Takes note of one spell of work, and may change the size. */
void team_review(ThreadTeam *team, CpuUse spell);

#ifdef _OPENMP
#define OMP_PRAGMA(words) _Pragma(#words)
#define OMP(...) OMP_PRAGMA(omp __VA_ARGS__)
#else
#define OMP(...)
#endif

/* Begins a parallel region on the cores that are free. One that lasts most of a frame should be LONG and take them all
 * instead, as they will be free before it ends. */
#define OMP_PARALLEL(...) OMP(parallel __VA_ARGS__ num_threads(threads_free()))
#define OMP_PARALLEL_LONG(...) OMP(parallel __VA_ARGS__ num_threads(threads_granted()))

/* A loop, written last, that is shared out only if it `is_worth_it`. OpenMP's own `if` still begins a region, whose
 * system call costs more than the tick of a few faces. */
#define OMP_FOR_IF(is_worth_it, clauses, ...)                                                                          \
    if (is_worth_it) {                                                                                                 \
        OMP_PARALLEL(for clauses) __VA_ARGS__                                                                          \
    } else {                                                                                                           \
        __VA_ARGS__                                                                                                    \
    }

/* A page has one thread, so there a long tick stands still at these calls while the window has a turn. The functions
 * above them in the stack must call one another directly, or be named in etc/build/web.mk. They are also made slower,
 * so call this between a loop's rounds, and not inside. */
#ifdef __EMSCRIPTEN__
void threads_give_way(void);
#else
static inline void threads_give_way(void) {
}
#endif

#ifdef _OPENMP

/* For the calling thread's loops. 0 leaves it to OMP_NUM_THREADS, or else to the cores available. */
void threads_use(int count);
/* The same for a program that has no window. But if neither gives a number, it uses fewer threads for as long as other
 * programs want the cores: see ThreadTeam. */
void threads_use_or_share(int count);
/* The most that a loop can have, and how many the next should have. */
int threads_count(void);
int threads_granted(void);
/* The picture is painted while the next tick is computed. Two such jobs are both quicker on half of the cores each than
 * if each wants them all, and waits for a thread that has none. So a thread says when it is busy with a job, and
 * threads_free is half of threads_count for as long as another is. */
void threads_be_busy(bool is_busy);
int threads_free(void);
/* Which thread is asking, from 0 up to threads_count() - 1. */
int threads_index(void);

/* OpenMP's idle threads spin for milliseconds, which starves a window's display server. Call this first, and then
 * threads_gather on the window's thread and on each worker's: LLVM's OpenMP is told to sleep instead, and GCC's, which
 * has read its environment before main, spins only briefly once it has more threads than there are cores. */
void threads_be_patient(void);
void threads_gather(void);

#else

static inline void threads_use(int count) {
    (void)count;
}

static inline void threads_use_or_share(int count) {
    (void)count;
}

static inline int threads_count(void) {
    return 1;
}

static inline int threads_granted(void) {
    return 1;
}

static inline void threads_be_busy(bool is_busy) {
    (void)is_busy;
}

static inline int threads_free(void) {
    return 1;
}

static inline int threads_index(void) {
    return 0;
}

static inline void threads_be_patient(void) {
}

static inline void threads_gather(void) {
}

#endif
