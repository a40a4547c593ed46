/* Inputs that once hung the toy or ate the memory. Each must finish a tick, or be refused, in 3 s and 200 MB. */
#include "base/error.h"
#include "bench/bench.h"

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

enum { MORE_TICKS = 10, PATIENCE_SECONDS = 60 };

/* The script is `start` and then `repeated` so many times. */
static const struct {
    const char *title, *arguments, *start, *repeated;
    int times;
} inputs[] = {
    {"a weightless face among 10,000", "", "0 spawn 0 0 1e-12 0.5 1 .3\n", "0 fill 10000 0.001 0.1\n", 1},
    {"10,000 balls at one point", "balls", "0 clear\n", "0 body 0 0 0 1 0 0\n", 10000},
    {"3,000 spheres at one point", "spheres 3000", "0 clear\n", "0 body 0 0 0 0 0 0\n", 3000},
    {"50 balls at SPEED 1000000", "balls 50 1000000", "", "", 0},
    {"a live tank with dt 0.000001", "boids", "0 tank 0.01 0.2 7 0.1 1e-5 0.01 0.1 0.01 1 0.000001\n", "", 0},
};

typedef struct {
    double seconds, megabytes;
    int status;
} Cost;

static Cost run_ticks(const char *folder, const char *arguments, int ticks) {
    char command[400];
    struct rusage usage = {0};
    int status = -1;
    double began = seconds_now();
    wait4(
        process_start(text_format(command, sizeof command,
                                  "ulimit -t %d; exec ./bounce %s --headless --script %s/script --seconds %g 2>%s/said",
                                  PATIENCE_SECONDS, arguments, folder, ticks * TICK_SECONDS, folder)),
        &status, 0, &usage);
    return (Cost){seconds_now() - began, 1024e-6 * (double)usage.ru_maxrss,
                  WIFEXITED(status) ? WEXITSTATUS(status) : -1};
}

static FILE *open_in(const char *folder, const char *name, const char *mode) {
    char path[200];
    FILE *file = fopen(text_format(path, sizeof path, "%s/%s", folder, name), mode);
    if (!file)
        abort();
    return file;
}

void bench_limits(const char *scratch_folder) {
    if (!bench_wants("limits"))
        return;
    printf("\n| input | s to the first tick | s to tick %d | peak MB | outcome |\n|---|---|---|---|---|\n", MORE_TICKS);
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        FILE *file = open_in(scratch_folder, "script", "w");
        fputs(inputs[i].start, file);
        for (int line = 0; line < inputs[i].times; line++)
            fputs(inputs[i].repeated, file);
        fclose(file);
        Cost first = run_ticks(scratch_folder, inputs[i].arguments, 1),
             more = run_ticks(scratch_folder, inputs[i].arguments, MORE_TICKS);
        char said[200] = "";
        file = open_in(scratch_folder, "said", "r");
        bool has_said = fscanf(file, "%199[^\n]", said) == 1;
        fclose(file);
        printf("| %s | %.2f | %.2f | %.0f | %s%s |\n", inputs[i].title, first.seconds, more.seconds, more.megabytes,
               more.status < 0   ? "KILLED"
               : more.status > 0 ? "refused: "
               : has_said        ? "slowed"
                                 : "runs",
               more.status > 0 ? said : "");
    }
}
