/* Numbers as people type them, and as the formats write them. The programs stay in the "C" locale. */
#pragma once

#include "base/array.h"
#include "base/error.h"

#include <stdint.h>

/* Reads a number at the start of `text` and returns where it ends, or NULL if there is none. It takes .5, 5., +0.5,
 * 5E-1, 0.5f and a Unicode minus; with `decimal_comma`, 0,5 too. One too large for a double gives an infinity. */
const char *number_scan(const char *text, bool decimal_comma, double *value);

/* The same for what C libraries print in place of a number: nan, -nan(ind), inf, 1.#INF and their like. */
const char *number_scan_not_finite(const char *text, double *value);

/* How finely numbers are written: -0.0120 has three significant digits and four decimals. */
typedef struct {
    int significant, decimals;
} Digits;

/* Of the number that number_scan found between these two. */
Digits number_digits(const char *text, const char *end);
/* How far a value may be from what was meant, in a file whose numbers have up to these digits. It holds alike for
 * "%g", which drops zeros at the end, and for "%f". */
double number_rounding(double value, Digits digits);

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
/* Adds a space, and the second of those. */
void number_add_word(Bytes *text, double value);
/* For a person to read, with so many significant digits, though every digit before the point up to ten million. Values
 * that differ only by rounding read the same. Returns `text`, of which it writes at most NUMBER_BYTES. */
char *number_show(char *text, double value, int digits);
/* For the marks on an axis: 1, 2 or 5 times a power of ten, such that a span has at most so many of them. */
double number_tick_step(double span, int most);
