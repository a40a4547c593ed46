/* make bench ARGS="faces spheres" runs the rows whose names begin so; with "ours" among them, without the peers. */
#include "base/error.h"
#include "base/threads.h"
#include "bench/bench.h"

#include <stdio.h>
#include <string.h>

static char **words;

bool bench_wants(const char *name) {
    for (char **word = words; *word; word++)
        if (strncmp(name, *word, strlen(*word)) == 0)
            return true;
    return !*words && strcmp(name, "ours") != 0;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double bench_percentile(double *values, size_t count, double part) {
    qsort(values, count, sizeof *values, ascending);
    return values[(size_t)ceil(part * (double)count) - 1];
}

int main(int argc, char **argv) {
    words = argv + (argc > 0);
    char scratch[] = "/tmp/bounce-bench-XXXXXX", command[64];
    if (!mkdtemp(scratch))
        return EXIT_FAILURE;
    setenv("XDG_STATE_HOME", scratch, 1);
    threads_be_patient(); /* as a window is */
    setvbuf(stdout, NULL, _IOLBF, 0);
    int cores = threads_count();
    bench_limits(scratch); /* these two first, while this process is still small enough to measure memory from */
    bench_scaling();
    bench_fixtures();
    bench_crowds();
    bench_peers();
    pid_t display = display_start(3840, 2160);
    if (display) {
        bench_drawing();
        threads_use(cores);
        bench_frames();
    }
    display_stop(display);
    process_wait(process_start(text_format(command, sizeof command, "rm -r %s", scratch)), 60);
    return display ? EXIT_SUCCESS : EXIT_FAILURE;
}
