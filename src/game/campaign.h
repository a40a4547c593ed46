/* What lasts from one level to the next: the levels, the stars won and the daily puzzle. A worker saves the one and
 * makes the other. */
#pragma once

#include "game/catalogue.h"
#include "game/progress.h"
#include "platform/worker.h"

#define NO_DAY (-1L)

/* The worker's, while it is busy. */
typedef struct {
    enum { CAMPAIGN_IDLE, CAMPAIGN_SAVE, CAMPAIGN_DAILY } kind;
    bool good;
    const char *folder;
    Progress progress;
    Error error;
    long day;
    int candidate;
    Level level;
} CampaignJob;

/* It must not move. */
typedef struct {
    Catalogue catalogue;
    Progress progress;
    bool wants_save;
    long wanted_day, daily_day;
    Level daily;
    Worker *worker;
    CampaignJob job;
} Campaign;

/* `state` must outlast it; NULL keeps no progress. After a failure it is open all the same, with what could be read. */
bool campaign_open(Campaign *campaign, WorkerOptions worker_options, const char *shipped, const char *state,
                   Error *error);
/* Saves first. A zeroed campaign needs no closing, and may have it. */
bool campaign_close(Campaign *campaign, Error *error);

void campaign_note_win(Campaign *campaign, const char *name, int stars);
int campaign_stars(const Campaign *campaign, size_t index);
/* The index of the first level that has not been won or else, of those that have, the first with fewest stars. */
size_t campaign_next(const Campaign *campaign);

/* A day's puzzle, or NULL while it is being made. It lasts until another day's is asked for. */
const Level *campaign_daily(Campaign *campaign, long day);

/* Sees to the jobs. Returns false, once for each, if a save has failed. */
bool campaign_poll(Campaign *campaign, Error *error);
static inline bool campaign_is_busy(const Campaign *campaign) {
    return campaign->job.kind != CAMPAIGN_IDLE || campaign->wants_save || campaign->wanted_day != campaign->daily_day;
}
