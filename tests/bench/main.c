/* bench BUILD BIN WORDS...: runs the rows whose names begin with one of the words. With "ours" among them it
 * leaves out the other engines, and with "verbose" it shows each trial's command. */
#include "bench/bench.h"
#include "bench/percentile.h"

#include <stdarg.h>
#include <string.h>

Folders folders;
static char **words;

bool bench_has_word(const char *word) {
    for (char **given = words; *given; given++)
        if (strcmp(word, *given) == 0)
            return true;
    return false;
}

bool bench_wants(const char *name) {
    int names = 0;
    for (char **word = words; *word; word++) {
        if (strncmp(name, *word, strlen(*word)) == 0)
            return true;
        names += strcmp(*word, "ours") != 0 && strcmp(*word, "verbose") != 0;
    }
    return names == 0;
}

Trial trial_of(int threads, const char *format, ...) {
    Trial trial = {threads};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(trial.words, sizeof trial.words, format, arguments);
    va_end(arguments);
    return trial;
}

void trial_run(Trial *trial, int run) {
    char command[1000], line[CELL_BYTES], *rest = line;
    text_format(command, sizeof command, "OMP_NUM_THREADS=%d '%s/trial' %s", trial->threads, folders.trial,
                trial->words);
    FILE *answer = popen(command, "r");                /* NOLINT(cert-env33-c): the command is our own */
    while (answer && fgets(line, sizeof line, answer)) /* the last line, as Chipmunk prints some of its own */
        trial->values[run] = strtod(line, &rest);
    if (!answer || pclose(answer) != 0 || rest == line) {
        fprintf(stderr, "this failed: %s\n", command);
        exit(EXIT_FAILURE);
    }
    if (bench_has_word("verbose"))
        fprintf(stderr, "%s: %s", command, line);
    rest += *rest == ' ';
    text_format(trial->remarks[run], CELL_BYTES, "%.*s", (int)strcspn(rest, "\n"), rest);
}

void trials_run(Trial *trials, size_t count) {
    for (int run = 0; run < RUNS; run++) {
        for (Trial *trial = trials; trial < trials + count; trial++) {
            if (run > 0 && trial->is_slow)
                trial->values[run] = trial->values[0];
            else
                trial_run(trial, run);
        }
    }
}

static double part_way(const double *values, double part) {
    double sorted[RUNS];
    memcpy(sorted, values, sizeof sorted);
    return percentile(sorted, RUNS, part);
}

double median_of(const double *values) {
    return part_way(values, 0.5);
}

Cell spread_of(const double *values) {
    double median = median_of(values), least = part_way(values, 0.01), most = part_way(values, 1);
    int digits = median < 10 ? 2 : median < 100 ? 1 : 0;
    Cell cell;
    text_format(cell.text, CELL_BYTES, "%.*f", digits, median);
    if (least < most)
        text_append(cell.text, CELL_BYTES, " (%.*f to %.*f)", digits, least, digits, most);
    return cell;
}

Cell spread_of_ratios(const double *above, const double *below) {
    double ratios[RUNS];
    for (int run = 0; run < RUNS; run++)
        ratios[run] = above[run] / below[run];
    return spread_of(ratios);
}

void heading(const char *columns) {
    static const char *last;
    if (columns == last)
        return;
    last = columns;
    printf("\n%s\n", columns);
    for (const char *bar = columns; (bar = strchr(bar + 1, '|'));)
        fputs("|---", stdout);
    puts("|");
}

static pid_t display;
static char scratch[] = "/tmp/bounce-bench-XXXXXX";

static void tidy_up(void) {
    char command[64];
    display_stop(display);
    process_wait(process_start(text_format(command, sizeof command, "rm -r %s", scratch)), 60);
}

int main(int argc, char **argv) {
    if (argc < 3 || !mkdtemp(scratch) || atexit(tidy_up) != 0)
        return EXIT_FAILURE;
    folders = (Folders){argv[1], argv[2], scratch};
    words = argv + 3;
    setenv("XDG_STATE_HOME", scratch, 1);
    setenv("XDG_DATA_HOME", scratch, 1);
    setenv("XDG_CONFIG_HOME", scratch, 1);
    setvbuf(stdout, NULL, _IOLBF, 0);
    display = display_start(3840, 2160);
    if (!display) {
        fputs("Xvfb did not start\n", stderr);
        return EXIT_FAILURE;
    }
    double began = seconds_now();
    bench_engines();
    bench_scaling();
    bench_frames();
    bench_programs();
    printf("\nThat took %.0f s.\n", seconds_now() - began);
    return EXIT_SUCCESS;
}
