#include "game/campaign.h"

#include "game/daily.h"

bool campaign_open(Campaign *campaign, Workshop workshop, const char *shipped, const char *state, Error *error) {
    *campaign = (Campaign){.wanted_day = NO_DAY,
                           .daily_day = NO_DAY,
                           .worker = worker_open(workshop),
                           .errand = {.folder = state, .day = NO_DAY}};
    bool has_progress = !state || progress_load(state, &campaign->progress, error);
    return catalogue_read(&campaign->catalogue, shipped, error) && has_progress;
}

void campaign_note_win(Campaign *campaign, const char *name, int stars) {
    bool is_best = progress_note(&campaign->progress, name, stars);
    campaign->wants_save |= is_best && campaign->errand.folder;
}

int campaign_stars(const Campaign *campaign, size_t index) {
    return progress_stars(&campaign->progress, campaign->catalogue.items[index].name);
}

size_t campaign_next(const Campaign *campaign) {
    size_t next = 0;
    for (size_t i = 1; i < campaign->catalogue.count; i++)
        next = campaign_stars(campaign, i) < campaign_stars(campaign, next) ? i : next;
    return next;
}

const Level *campaign_daily(Campaign *campaign, long day) {
    campaign->wanted_day = day;
    return campaign->daily_day == day ? &campaign->daily : NULL;
}

static void run_errand(void *any) {
    Errand *errand = any;
    errand->good = errand->kind == ERRAND_SAVE ? progress_save(errand->folder, &errand->progress, &errand->error)
                                               : daily_try(errand->day, errand->candidate++, &errand->level);
}

static void start_errand(Campaign *campaign) {
    Errand *errand = &campaign->errand;
    errand->kind = campaign->wants_save ? ERRAND_SAVE : ERRAND_DAILY;
    if (campaign->wants_save) {
        array_copy(&errand->progress, &campaign->progress);
    } else if (errand->day != campaign->wanted_day) {
        errand->day = campaign->wanted_day;
        errand->candidate = 0;
    }
    campaign->wants_save = false;
    worker_start(campaign->worker, run_errand, errand);
}

static bool end_errand(Campaign *campaign, double seconds, Error *error) {
    Errand *errand = &campaign->errand;
    if (errand->kind == ERRAND_NONE || !worker_wait(campaign->worker, seconds))
        return true;
    bool was_save = errand->kind == ERRAND_SAVE;
    errand->kind = ERRAND_NONE;
    for (size_t i = 0; was_save && i < errand->progress.count; i++) /* what another window has won */
        progress_note(&campaign->progress, errand->progress.items[i].name, errand->progress.items[i].stars);
    if (!was_save && errand->good) {
        SWAP(Level, campaign->daily, errand->level);
        level_free(&errand->level);
        campaign->daily_day = errand->day;
        errand->day = NO_DAY;
    }
    return !was_save || errand->good || error_set(error, "%s", errand->error.text);
}

bool campaign_poll(Campaign *campaign, Error *error) {
    if (campaign->errand.kind == ERRAND_NONE && campaign_is_busy(campaign))
        start_errand(campaign);
    return end_errand(campaign, 0, error);
}

bool campaign_close(Campaign *campaign, Error *error) {
    bool good = end_errand(campaign, INFINITY, error);
    if (campaign->wants_save) {
        start_errand(campaign);
        good = end_errand(campaign, INFINITY, error);
    }
    worker_close(campaign->worker);
    catalogue_free(&campaign->catalogue);
    array_free(&campaign->progress);
    array_free(&campaign->errand.progress);
    level_free(&campaign->daily);
    *campaign = (Campaign){0};
    return good;
}
