/* Real time. Nothing that decides a world may read it. */
#pragma once

#include <stdint.h>

/* Seconds since some moment; it never goes back. */
double clock_seconds(void);
/* Seconds since 1970, by the calendar. */
double clock_date(void);
/* A number that differs from run to run, even for two that start together. */
uint64_t clock_entropy(void);
