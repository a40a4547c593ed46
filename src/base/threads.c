#include "base/threads.h"

#include "base/caps.h"

#ifdef _OPENMP
#include <omp.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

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

static bool is_told_how_to_wait(void) {
    return getenv("OMP_WAIT_POLICY") != NULL;
}

void threads_restart_patient(char **argv) {
    char *program = is_told_how_to_wait() ? NULL : realpath("/proc/self/exe", NULL);
    if (!program || setenv("OMP_WAIT_POLICY", "passive", 1) != 0) {
        free(program);
        return;
    }
    setenv("GOMP_SPINCOUNT", "2000", 0); /* enough to bridge the gap between two phases of a tick */
    execv(program, argv);
    unsetenv("OMP_WAIT_POLICY");
    free(program);
}

void threads_rest(void) {
    if (!is_told_how_to_wait())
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

void threads_restart_patient(char **argv) {
    (void)argv;
}

void threads_rest(void) {
}

#endif
