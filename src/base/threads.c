#include "base/threads.h"

#include "base/caps.h"

#ifdef _OPENMP
#include <omp.h>
#include <stdlib.h>

void threads_use(int count) {
    int wanted = count > 0 ? count : omp_get_max_threads();
    omp_set_num_threads(wanted < MAX_THREADS ? wanted : MAX_THREADS);
}

int threads_count(void) {
    return omp_get_max_threads();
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

int threads_index(void) {
    return 0;
}

void threads_be_patient(void) {
}

void threads_gather(void) {
}

#endif
