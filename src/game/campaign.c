#include "game/campaign.h"

#include "game/daily.h"

bool campaign_open(Campaign *campaign, WorkerOptions worker_options, const char *shipped, const char *state,
                   Error *error) {
    *campaign = (Campaign){.wanted_day = NO_DAY,
                           .daily_day = NO_DAY,
                           .worker = worker_open(worker_options),
                           .job = {.folder = state, .day = NO_DAY}};
    bool has_progress = !state || progress_load(state, &campaign->progress, error);
    return catalogue_read(&campaign->catalogue, shipped, error) && has_progress;
}

void campaign_note_win(Campaign *campaign, const char *name, int stars) {
    bool is_best = progress_note(&campaign->progress, name, stars);
    campaign->wants_save |= is_best && campaign->job.folder;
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

static void run_job(void *any) {
    CampaignJob *job = any;
    job->good = job->kind == CAMPAIGN_SAVE ? progress_save(job->folder, &job->progress, &job->error)
                                           : daily_try(job->day, job->candidate++, &job->level);
}

static void start_job(Campaign *campaign) {
    CampaignJob *job = &campaign->job;
    job->kind = campaign->wants_save ? CAMPAIGN_SAVE : CAMPAIGN_DAILY;
    if (campaign->wants_save) {
        array_copy(&job->progress, &campaign->progress);
    } else if (job->day != campaign->wanted_day) {
        job->day = campaign->wanted_day;
        job->candidate = 0;
    }
    campaign->wants_save = false;
    worker_start(campaign->worker, run_job, job);
}

static bool end_job(Campaign *campaign, double seconds, Error *error) {
    CampaignJob *job = &campaign->job;
    if (job->kind == CAMPAIGN_IDLE || !worker_wait(campaign->worker, seconds))
        return true;
    bool was_save = job->kind == CAMPAIGN_SAVE;
    job->kind = CAMPAIGN_IDLE;
    for (size_t i = 0; was_save && i < job->progress.count; i++) /* what another window has won */
        progress_note(&campaign->progress, job->progress.items[i].name, job->progress.items[i].stars);
    if (!was_save && job->good) {
        SWAP(Level, campaign->daily, job->level);
        level_free(&job->level);
        campaign->daily_day = job->day;
        job->day = NO_DAY;
    }
    return !was_save || job->good || error_set(error, "%s", job->error.text);
}

bool campaign_poll(Campaign *campaign, Error *error) {
    if (campaign->job.kind == CAMPAIGN_IDLE && campaign_is_busy(campaign))
        start_job(campaign);
    return end_job(campaign, 0, error);
}

bool campaign_close(Campaign *campaign, Error *error) {
    bool good = end_job(campaign, INFINITY, error);
    if (campaign->wants_save) {
        start_job(campaign);
        good = end_job(campaign, INFINITY, error);
    }
    worker_close(campaign->worker);
    catalogue_free(&campaign->catalogue);
    array_free(&campaign->progress);
    array_free(&campaign->job.progress);
    level_free(&campaign->daily);
    *campaign = (Campaign){0};
    return good;
}
