/* The report of fishtank --check. */
#pragma once

#include "check/verdict.h"

void report_write(const CheckVerdict *verdict, Bytes *text);

/* Rows of a table whose columns are vectors. `second` may be NULL. */
void report_write_row(Bytes *text, const char *name, Vec3 first, const Vec3 *second);
/* Expected, got, and how far apart they may be. */
void report_write_comparison(const Miss *miss, Bytes *text);
