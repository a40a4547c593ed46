/* The daily puzzle. It is made from the date alone, so everyone has the same. Days count from 1970-01-01, by UTC. */
#pragma once

#include "level/level.h"

enum { DATE_BYTES = 16 };

#define DAILY_LUCK 0.15 /* the most that it may have */

long daily_today(void);
/* Writes YYYY-MM-DD. Returns `text`. */
char *daily_date(long day, char *text);
/* Returns false unless it is a real date in that form. */
bool daily_parse_date(const char *text, long *day);

/* Makes a day's candidate of this number, from 0, and returns whether the solver passes it. The first that it passes is
 * the puzzle. After a failure there is nothing to free. */
bool daily_try(long day, int number, Level *level);
void daily_make(long day, Level *level);
