#include "base/threads.h"

#include "base/caps.h"

#ifdef _OPENMP
#include <omp.h>

void threads_use(int count) {
    int wanted = count > 0 ? count : omp_get_num_procs();
    omp_set_num_threads(wanted < MAX_THREADS ? wanted : MAX_THREADS);
}

int threads_count(void) {
    return omp_get_max_threads();
}

int threads_index(void) {
    return omp_get_thread_num();
}

void threads_rest(void) {
    omp_pause_resource_all(omp_pause_soft);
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

void threads_rest(void) {
}

#endif
