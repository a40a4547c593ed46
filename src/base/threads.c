#include "base/threads.h"

#include "base/caps.h"

#ifdef _OPENMP
#include <omp.h>
#include <stdatomic.h>
#include <stdlib.h>

void threads_use(int count) {
    int wanted = count > 0 ? count : omp_get_max_threads();
    omp_set_num_threads(wanted < MAX_THREADS ? wanted : MAX_THREADS);
}

int threads_count(void) {
    return omp_get_max_threads();
}

static atomic_int busy_threads;
static _Thread_local bool this_is_busy;

void threads_be_busy(bool is_busy) {
    busy_threads += is_busy - this_is_busy;
    this_is_busy = is_busy;
}

int threads_free(void) {
    return busy_threads > this_is_busy ? (threads_count() + 1) / 2 : threads_count();
}

int threads_index(void) {
    return omp_get_thread_num();
}

void threads_be_patient(void) {
    setenv("OMP_WAIT_POLICY", "passive", 0);
}

void threads_gather(void) {
    OMP(parallel)
    { OMP(barrier) }
}

#else

void threads_use(int count) {
    (void)count;
}

int threads_count(void) {
    return 1;
}

void threads_be_busy(bool is_busy) {
    (void)is_busy;
}

int threads_free(void) {
    return 1;
}

int threads_index(void) {
    return 0;
}

void threads_be_patient(void) {
}

void threads_gather(void) {
}

#endif
