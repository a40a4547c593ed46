/* The command line of fishtank. */
#pragma once

#include "base/error.h"

#include <stdio.h>

enum {
    TEST,
    TIME_LIMIT,
    CHECK,
    EXPLAIN,
    NO_FOOD,
    IGNORE_FOOD,
    FOOD_RANGE,
    DIVISOR,
    REFERENCE,
    FPS,
    SEED,
    THREADS,
    HELP,
    VERSION,
    OPTIONS
};

typedef struct {
    const char *input, *output;
    char **program; /* to test, and its arguments */
    bool flags[OPTIONS];
    bool divides_by_one_more;
    double fps, threads, food_range, time_limit;
    double frame, fish; /* to explain */
    uint64_t seed;
} Options;

/* Every error is one of usage. */
bool options_parse(char **argv, Options *options, Error *error);
void options_write_help(FILE *file);
const char *option_name(int which);
