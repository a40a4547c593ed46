/* The parts of the benchmark. Each prints a table in Markdown. */
#pragma once

#include "bench/engine.h"
#include "support/process.h"
#include "support/scenes.h"

enum { RUNS = 3 };

/* Whether the command line asks for this row; with no words it asks for all. */
bool bench_wants(const char *name);
/* The value that this part of the others lie below. It sorts them. */
double bench_percentile(double *values, size_t count, double part);

static inline double bench_median(double *values) {
    return bench_percentile(values, RUNS, 0.5);
}

/* 10,000 lit spheres of 10 to 30 pixels across at 1000 x 1000, in milliseconds a frame. */
double drawing_ours(void);

void bench_limits(const char *scratch_folder);
void bench_fixtures(void);
void bench_crowds(void);
void bench_peers(void);
void bench_drawing(void);
void bench_scaling(void);
void bench_frames(void);
