/* Command lines: options before or after the other words, as --name value or --name=value. */
#pragma once

#include "base/error.h"

#include <getopt.h>
#include <stdio.h>

enum { MAX_OPTIONS = 32 };

typedef struct {
    const char *name;  /* with its dashes */
    const char *value; /* what --help calls its value; NULL if it takes none */
    const char *help;
} OptionSpec;

typedef struct {
    char **argv;
    int count;
    struct option options[MAX_OPTIONS + 1];
    const OptionSpec *specs;
    size_t spec_count;
    bool only_words; /* after "--" */
} Arguments;

enum { ARGUMENT_WORD = -1, ARGUMENT_END = -2, ARGUMENT_BAD = -3 };

/* getopt_long keeps its place in globals, so only one command line can be read at a time. */
Arguments arguments_begin(char **argv, const OptionSpec *specs, size_t spec_count);
/* Returns the index of the next option's spec, with its value, or one of the above. "-" and negative numbers are
 * words, and -h is --help. */
int arguments_next(Arguments *arguments, const char **value, Error *error);
/* Ends the options. Returns the value of the last one, and then all the words that follow it, up to a NULL. */
char **arguments_take_rest(Arguments *arguments, const char *value);
void arguments_write_help(FILE *file, const OptionSpec *specs, size_t count);
