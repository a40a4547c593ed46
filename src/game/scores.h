/* The best scores at pinball, for each table that has been played. docs/pinball.md has the format of their file. */
#pragma once

#include "game/ledger.h"

enum { BEST_SCORES = 5 }; /* are kept for a table */

typedef struct {
    uint64_t table; /* its key */
    int64_t points;
    int64_t date; /* of its first plunge, in seconds since 1970. No other game on the table has the same. */
} Score;

/* The highest first, and of equals the oldest. Zeroed, there are none. */
typedef ARRAY(Score) Scores;

extern const Ledger scores_ledger;

/* Adds one, in place of a lower score of the same game. Returns its place among its table's, from 1; or 0 if it is not
 * of the best. */
int scores_note(Scores *scores, Score score);
/* Fills in up to BEST_SCORES of a table's, and returns how many. */
int scores_of_table(const Scores *scores, uint64_t table, Score *best);
/* 0 if the table has none. */
int64_t scores_best(const Scores *scores, uint64_t table);
/* The date for a game that begins `now`: the first second from then on that no other on the table has. */
int64_t scores_free_date(const Scores *scores, uint64_t table, int64_t now);
