/* The programs, from outside: how soon they start, how they rest, and their worst inputs. */
#include "base/caps.h"
#include "bench/bench.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 3, MOST_KILOBYTES = 2000000 };

/* Each must finish a tick, or be refused, in 3 s and 200 MB. The script is `start` and then `repeated` so many times.
 */
static const struct {
    const char *title, *arguments, *start, *repeated;
    int times;
} inputs[] = {
    {"a face of almost no mass among 10,000", "", "0 spawn 0 0 1e-12 0.5 1 .3\n", "0 fill 10000 0.001 0.1\n", 1},
    {"10,000 balls at one point", "balls", "0 clear\n", "0 body 0 0 0 1 0 0\n", 10000},
    {"3,000 spheres at one point", "spheres 3000", "0 clear\n", "0 body 0 0 0 0 0 0\n", 3000},
    {"50 balls at SPEED 1000000", "balls 50 1000000", "", "", 0},
    {"a live tank with dt 0.000001", "boids", "0 tank 0.01 0.2 7 0.1 1e-5 0.01 0.1 0.01 1 0.000001\n", "", 0},
};

static FILE *open_script(void) {
    char path[200];
    FILE *file = fopen(text_format(path, sizeof path, "%s/script", folders.scratch), "w");
    if (!file)
        abort();
    return file;
}

static pid_t launch(const char *before, const char *arguments) {
    char command[1000];
    return process_start(text_format(command, sizeof command, "%s exec '%s/bounce' %s --script %s/script 2>/dev/null",
                                     before, folders.bounce, arguments, folders.scratch));
}

static Cell first_tick(const char *arguments) {
    char limits[100], all[200];
    struct rusage usage = {0};
    int status = -1;
    double began = seconds_now();
    text_format(limits, sizeof limits, "ulimit -t %d; ulimit -v %d;", PATIENCE_SECONDS, MOST_KILOBYTES);
    text_format(all, sizeof all, "%s --headless --seconds %g", arguments, TICK_SECONDS);
    wait4(launch(limits, all), &status, 0, &usage);
    Cell cell;
    text_format(cell.text, CELL_BYTES, "%.2f s, %.0f MB%s", seconds_now() - began, 1024e-6 * (double)usage.ru_maxrss,
                !WIFEXITED(status)        ? ", then killed"
                : WEXITSTATUS(status) > 0 ? ", then gave up"
                                          : "");
    return cell;
}

static void report_limits(void) {
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        FILE *file = open_script();
        fputs(inputs[i].start, file);
        for (int line = 0; line < inputs[i].times; line++)
            fputs(inputs[i].repeated, file);
        fclose(file);
        heading("| input | to the first tick |");
        printf("| %s | %s |\n", inputs[i].title, first_tick(inputs[i].arguments).text);
    }
}

static double start_up(void) {
    double began = seconds_now();
    if (process_wait(launch("", "--seconds 0.017"), 60) != 0)
        exit(EXIT_FAILURE);
    return 1000 * (seconds_now() - began);
}

static double seconds_used(pid_t process) {
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &used) != 0)
        exit(EXIT_FAILURE);
    return (double)used.tv_sec + 1e-9 * (double)used.tv_nsec;
}

/* In hundredths of a core, once what the keys began has had time to fade. */
static double resting(const char *keys) {
    const double settling = 1, watched = 1.5;
    char command[200];
    pid_t toy = launch("", "--size 1600x1000");
    text_format(
        command, sizeof command,
        "xdotool search --sync --all --onlyvisible --pid %d --name bounce windowfocus --sync && xdotool sleep 0.2 %s",
        toy, keys);
    if (process_wait(process_start(command), 20) != 0) {
        kill(toy, SIGTERM);
        exit(EXIT_FAILURE);
    }
    sleep_seconds(settling);
    double before = seconds_used(toy);
    sleep_seconds(watched);
    double used = seconds_used(toy) - before;
    kill(toy, SIGTERM);
    process_wait(toy, 10);
    return 100 * used / watched;
}

static double empty(void) {
    return resting("");
}

static double paused(void) {
    return resting("key space");
}

static void report_window(const char *title, const char *script, double (*measure)(void)) {
    FILE *file = open_script();
    fputs(script, file);
    fclose(file);
    double values[RUNS];
    for (int run = 0; run < RUNS; run++)
        values[run] = measure();
    heading("| a window | measured |");
    printf("| %s | %s |\n", title, spread_of(values).text);
}

static double run_time(const char *program, const char *threads) {
    char command[1000];
    double began = seconds_now();
    text_format(command, sizeof command, "unset OMP_NUM_THREADS; exec '%s'/%s %s", folders.bounce, program, threads);
    if (process_wait(process_start(command), 600) != 0)
        exit(EXIT_FAILURE);
    return seconds_now() - began;
}

/* Whole runs with the default threads, over the same with one thread and with all, beside processes that only spin. */
static void report_sharing(const char *program) {
    const int loads[] = {0, 1, 6, 16};
    char all[32];
    text_format(all, sizeof all, "--threads %ld", sysconf(_SC_NPROCESSORS_ONLN));
    for (size_t load = 0; load < COUNT_OF(loads); load++) {
        pid_t others[16];
        double usual[RUNS], single[RUNS], full[RUNS];
        for (int i = 0; i < loads[load]; i++)
            others[i] = process_start("while :; do :; done");
        for (int run = 0; run < RUNS; run++) {
            usual[run] = run_time(program, "");
            single[run] = run_time(program, "--threads 1");
            full[run] = run_time(program, all);
        }
        for (int i = 0; i < loads[load]; i++) {
            kill(others[i], SIGTERM);
            process_wait(others[i], 10);
        }
        heading("| run | busy processes | default over one thread | all threads over one |");
        printf("| `%s` | %d | %s | %s |\n", program, loads[load], spread_of_ratios(usual, single).text,
               spread_of_ratios(full, single).text);
    }
}

static void report_runs(void) {
    static const struct {
        const char *title, *script;
        int seconds;
    } runs[] = {
        {"gravity 2, both restitutions 0.5, `fill 10000 0.006 0.1`",
         "0 set faces.gravity 2\n0 set faces.restitution 0.5\n0 set faces.wall_restitution 0.5\n0 fill 10000 0.006 "
         "0.1\n",
         6},
        {"`crowd 1000`, `piston -0.9 0.2`", "0 crowd 1000\n0 piston -0.9 0.2\n", 8},
        {"20,000 spheres, gravity 0.5", "0 mode spheres\n0 set spheres.gravity 0.5\n0 set spheres.count 20000\n", 5},
        {"the default tank, `fill 30000`", "0 mode boids\n0 fill 30000\n", 3},
        {"`fill 100000`", "0 fill 100000\n", 5},
    };
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        FILE *file = open_script();
        fputs(runs[i].script, file);
        fclose(file);
        char program[300];
        text_format(program, sizeof program, "bounce --headless --script %s/script --seconds %d", folders.scratch,
                    runs[i].seconds);
        double one[RUNS], two[RUNS];
        for (int run = 0; run < RUNS; run++) {
            one[run] = run_time(program, "--threads 1");
            two[run] = run_time(program, "--threads 2");
        }
        heading("| a run without a window | seconds simulated | taken on two threads | gain over one |");
        printf("| %s | %d | %s | %s |\n", runs[i].title, runs[i].seconds, spread_of(two).text,
               spread_of_ratios(one, two).text);
    }
}

void bench_programs(void) {
    if (bench_wants("runs"))
        report_runs();
    if (bench_wants("sharing")) {
        report_sharing("bounce boids etc/school.in --headless --seconds 5");
        report_sharing("fishtank etc/school.in /dev/null");
    }
    if (bench_wants("start-up"))
        report_window("ms to launch, show a frame and exit", "", start_up);
    if (bench_wants("resting")) {
        report_window("% of a core, empty", "", empty);
        report_window("% of a core, paused with 1,000 faces", "0 fill 1000\n", paused);
    }
    if (bench_wants("limits"))
        report_limits();
}
