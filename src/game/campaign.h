/* What lasts from one game to the next: the levels, the stars won, the best scores at pinball and the daily puzzle. A
 * worker does the saving, and makes the puzzle. */
#pragma once

#include "game/scores.h"
#include "level/level.h"
#include "platform/worker.h"

/* ---- The levels that come with the game: the files NN-name.level of one folder, in order ---- */

typedef struct {
    char name[LEVEL_NAME_BYTES]; /* without its number, so that progress outlasts a change of order */
    Level level;
} CatalogueEntry;

/* Level 1 is the first item. */
typedef ARRAY(CatalogueEntry) Catalogue;

/* Reads them into an empty catalogue. At a fault it keeps those before, so that no level takes another's number. */
bool catalogue_read(Catalogue *catalogue, const char *shipped, Error *error);
void catalogue_free(Catalogue *catalogue);

/* The index after the last level of the chapter that this one is in. */
size_t catalogue_chapter_end(const Catalogue *catalogue, size_t index);

/* After a failure there is nothing to free. */
bool level_read_file(const char *path, Level *level, Error *error);

/* The most stars that a player has had for each level, and the file that keeps them. docs/game.md has its format. */

typedef struct {
    char name[LEVEL_NAME_BYTES];
    int stars;
} Result;

/* Zeroed, nothing has been won. */
typedef ARRAY(Result) Progress;

/* 0 for a level that has not been won. */
int progress_stars(const Progress *progress, const char *name);
/* Keeps the better of this and what it had, and tells whether that is this. */
bool progress_note(Progress *progress, const char *name, int stars);

/* The name that a day's puzzle is kept under, in at most LEVEL_NAME_BYTES. Returns `name`. */
char *progress_daily_name(long day, char *name);
/* The days in a row whose puzzles have been won, up to today or, while today's is open, yesterday. */
int progress_streak(const Progress *progress, long today);

extern const Ledger progress_ledger;

/* The worker's, while it is busy. */
typedef struct {
    enum { CAMPAIGN_IDLE, CAMPAIGN_STARS, CAMPAIGN_SCORES, CAMPAIGN_DAILY } kind;
    bool good;
    const char *folder;
    Progress progress;
    Scores scores;
    Error error;
    long day;
    int candidate;
    Level level;
} CampaignJob;

/* It must not move. */
typedef struct {
    Catalogue catalogue;
    Progress progress;
    Scores scores;
    bool wants_stars_saved, wants_scores_saved;
    long wanted_day, daily_day;
    Level daily;
    Worker *worker;
    CampaignJob job;
} Campaign;

/* `state` must outlast it; NULL keeps no progress. After a failure it is open all the same, with what could be read. */
bool campaign_open(Campaign *campaign, WorkerOptions worker_options, const char *shipped, const char *state,
                   Error *error);
/* Adds the stars and the scores that the state folder has now. */
bool campaign_load(Campaign *campaign, Error *error);
/* Saves first. A zeroed campaign needs no closing, and may have it. */
bool campaign_close(Campaign *campaign, Error *error);

void campaign_note_win(Campaign *campaign, const char *name, int stars);
/* As scores_note. */
int campaign_note_score(Campaign *campaign, Score score);
int campaign_stars(const Campaign *campaign, size_t index);
/* The index of the first level that has not been won or else, of those that have, the first with fewest stars. */
size_t campaign_next(const Campaign *campaign);

/* A day's puzzle, or NULL while it is being made. It lasts until another day's is asked for. */
const Level *campaign_daily(Campaign *campaign, long day);

/* Sees to the jobs. Returns false, once for each, if a save has failed. */
bool campaign_poll(Campaign *campaign, Error *error);
static inline bool campaign_is_busy(const Campaign *campaign) {
    return campaign->job.kind != CAMPAIGN_IDLE || campaign->wants_stars_saved || campaign->wants_scores_saved ||
           campaign->wanted_day != campaign->daily_day;
}
