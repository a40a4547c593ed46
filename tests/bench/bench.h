/* The benchmark runs trials (see trial.h) in turns, so that a busy machine slows all alike, and prints Markdown. */
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "base/vec.h"
#include "support/process.h"

#include <stdio.h>

enum { RUNS = 3, CELL_BYTES = 160 };

/* Where the programs are, and a folder to write in. */
typedef struct {
    const char *trial, *bounce, *scratch;
} Folders;
extern Folders folders;

/* Whether the command line asks for this row; with no names it asks for all. */
bool bench_wants(const char *name);
bool bench_has_word(const char *word);

typedef struct {
    int threads;
    char words[CELL_BYTES];
    bool is_slow; /* so it is run only once */

    double values[RUNS];
    char remarks[RUNS][CELL_BYTES];
} Trial;

Trial trial_of(int threads, const char *format, ...) PRINTF_LIKE(2);
/* Fills in one run of a trial. A trial that fails ends the benchmark. */
void trial_run(Trial *trial, int run);
/* Fills in every run of each. */
void trials_run(Trial *trials, size_t count);

/* Text for a table, by value so that several can be given to one printf. */
typedef struct {
    char text[CELL_BYTES];
} Cell;

/* "median (least to most)" of RUNS values, and of the ratios of those that were taken side by side. */
Cell spread_of(const double *values);
Cell spread_of_ratios(const double *above, const double *below);
double median_of(const double *values);
/* Prints a table's heading, unless it was the last to be printed. */
void heading(const char *columns);

void bench_engines(void);
void bench_scaling(void);
void bench_frames(void);
void bench_programs(void);
