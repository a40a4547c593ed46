/* Numbers as people type them, and as the formats write them. The programs stay in the "C" locale. */
#pragma once

#include "base/error.h"

#include <stdint.h>

/* Reads a number at the start of `text` and returns where it ends, or NULL if there is none. It takes .5, 5., +0.5,
 * 5E-1, 0.5f and a Unicode minus; with `decimal_comma`, 0,5 too. One too large for a double gives an infinity. */
const char *number_scan(const char *text, bool decimal_comma, double *value);

/* What a number may be, and what messages call it. */
typedef struct {
    const char *name;
    double low, high;
    bool whole;
} NumberRange;

/* The errors of these give the cause, and leave the place to the caller. */
bool number_check(double value, const NumberRange *range, Error *error);
/* A word that is one number and nothing else. A decimal comma is taken unless it could mark thousands. */
bool number_parse(const char *word, const NumberRange *range, double *value, Error *error);
/* Says why `text`, where a number should begin, is not one. Returns false. */
bool number_complain(const char *text, const char *name, Error *error);
/* A seed: any whole number that fits 64 bits. */
bool number_parse_seed(const char *word, uint64_t *seed, Error *error);

enum { NUMBER_BYTES = 32 };

/* Each writes at most NUMBER_BYTES, terminator included, and returns where the terminator is. */
char *number_write_g(char *out, double value);     /* the bytes of "%g", several times faster */
char *number_write_exact(char *out, double value); /* few digits, that read back as the same double */
