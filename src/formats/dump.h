/* The dump: CSV, one row a body, with numbers that read back to the same double. */
#pragma once

#include "sim/world.h"

#include <stdio.h>

/* Adds one row of any table. NAN leaves a cell empty. */
void csv_add_numbers(Bytes *text, const double *values, size_t count);

void dump_header(FILE *file);
void dump_row(FILE *file, double time, double world_time, const Body *body);
