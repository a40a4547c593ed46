/* CSV whose columns have names, such as --measures writes. A table lasts until the test ends. */
#pragma once

#include "harness/files.h"

typedef struct {
    const char *header; /* without its line end */
    double *cells;
    size_t rows, columns;
} Table;

Table table_parse(const char *text);
/* These fail if there is no such cell. */
double table_cell(Table table, size_t row, const char *column);
double table_last(Table table, const char *column);
/* From that row to the last. */
double table_mean(Table table, size_t first_row, const char *column);

/* Run bounce headless, with further arguments, and a script that may be empty. They fail if it warns. */
Table measures_of(const char *arguments, const char *script);
Dump dump_of(const char *arguments, const char *script);
