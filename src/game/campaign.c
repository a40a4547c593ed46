#include "game/campaign.h"

#include "formats/number.h"
#include "game/daily.h"
#include "platform/files.h"
#include "timeline/scene.h"

#include <string.h>

#define NO_DAY (-1L)

bool level_read_file(const char *path, Level *level, Error *error) {
    Scanner scanner;
    if (!file_scan(&scanner, path, error))
        return false;
    bool good = level_read(&scanner, level, error);
    scanner_close(&scanner);
    return good;
}

bool catalogue_read(Catalogue *catalogue, const char *shipped, Error *error) {
    char folder[MAX_PATH_BYTES], path[MAX_PATH_BYTES];
    Names names = folder_list(text_format(folder, sizeof folder, "%s/levels", shipped), ".level");
    bool good = names.count > 0 || error_at(error, folder, 0, "has no levels in it");
    for (size_t i = 0; i < names.count && good; i++) {
        const char *name = names.items[i] + strspn(names.items[i], "0123456789-");
        CatalogueEntry entry;
        text_format(entry.name, sizeof entry.name, "%.*s", (int)strcspn(name, " ."), name);
        good = level_read_file(text_format(path, sizeof path, "%s/%s", folder, names.items[i]), &entry.level, error);
        if (good)
            array_push(catalogue, entry);
    }
    names_free(&names);
    return good;
}

void catalogue_free(Catalogue *catalogue) {
    for (size_t i = 0; i < catalogue->count; i++)
        level_free(&catalogue->items[i].level);
    array_free(catalogue);
}

size_t catalogue_chapter_end(const Catalogue *catalogue, size_t index) {
    size_t end = index + 1;
    while (end < catalogue->count &&
           strcmp(catalogue->items[end].level.chapter, catalogue->items[index].level.chapter) == 0)
        end++;
    return end;
}

enum { MOST_RESULTS = 20000 }; /* over fifty years of daily puzzles */

static Result *find(const Progress *progress, const char *name) {
    for (size_t i = 0; i < progress->count; i++)
        if (strcmp(progress->items[i].name, name) == 0)
            return &progress->items[i];
    return NULL;
}

int progress_stars(const Progress *progress, const char *name) {
    const Result *result = find(progress, name);
    return result ? result->stars : 0;
}

bool progress_note(Progress *progress, const char *name, int stars) {
    Result *result = find(progress, name);
    if (result && result->stars >= stars)
        return false;
    if (!result) {
        array_push(progress, (Result){0});
        result = &progress->items[progress->count - 1];
        text_format(result->name, sizeof result->name, "%s", name);
    }
    result->stars = stars;
    return true;
}

char *progress_daily_name(long day, char *name) {
    char date[DATE_BYTES];
    return text_format(name, LEVEL_NAME_BYTES, "daily-%s", daily_date(day, date));
}

int progress_streak(const Progress *progress, long today) {
    char name[LEVEL_NAME_BYTES];
    long last = today - !progress_stars(progress, progress_daily_name(today, name)), day = last;
    while (progress_stars(progress, progress_daily_name(day, name)))
        day--;
    return (int)(last - day);
}

static bool read_result(char *line, void *any, Error *error) {
    Progress *progress = any;
    const char *name = text_take_word(&line);
    double stars = 0;
    if (!*line || strlen(name) >= LEVEL_NAME_BYTES)
        return error_set(error, "expected a level's name and its stars");
    if (progress->count >= MOST_RESULTS)
        return error_set(error, "the file is over the limit of %d levels", MOST_RESULTS);
    if (!number_parse(line, &(NumberRange){"the stars", 1, 3, true}, &stars, error))
        return false;
    progress_note(progress, name, (int)stars);
    return true;
}

static void write_results(FILE *file, const void *any) {
    const Progress *progress = any;
    FOR_EACH (const Result, result, progress)
        fprintf(file, "%s %d\n", result->name, result->stars);
}

const Ledger progress_ledger = {"progress", 1, read_result, write_results};

bool campaign_load(Campaign *campaign, Error *error) {
    const char *state = campaign->job.folder;
    bool has_scores = !state || ledger_load(&scores_ledger, state, &campaign->scores, error);
    return (!state || ledger_load(&progress_ledger, state, &campaign->progress, error)) && has_scores;
}

bool campaign_open(Campaign *campaign, WorkerOptions worker_options, const char *shipped, const char *state,
                   Error *error) {
    *campaign = (Campaign){.wanted_day = NO_DAY,
                           .daily_day = NO_DAY,
                           .worker = worker_open(worker_options),
                           .job = {.folder = state, .day = NO_DAY}};
    bool has_progress = campaign_load(campaign, error);
    return catalogue_read(&campaign->catalogue, shipped, error) && has_progress;
}

void campaign_note_win(Campaign *campaign, const char *name, int stars) {
    bool is_best = progress_note(&campaign->progress, name, stars);
    campaign->wants_stars_saved |= is_best && campaign->job.folder;
}

int campaign_note_score(Campaign *campaign, Score score) {
    int place = scores_note(&campaign->scores, score);
    campaign->wants_scores_saved |= place > 0 && campaign->job.folder;
    return place;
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
    if (job->kind == CAMPAIGN_STARS)
        job->good = ledger_save(&progress_ledger, job->folder, &job->progress, &job->error);
    else if (job->kind == CAMPAIGN_SCORES)
        job->good = ledger_save(&scores_ledger, job->folder, &job->scores, &job->error);
    else
        job->good = daily_try(job->day, job->candidate++, &job->level);
}

static void start_job(Campaign *campaign) {
    CampaignJob *job = &campaign->job;
    if (campaign->wants_stars_saved) {
        job->kind = CAMPAIGN_STARS;
        array_copy(&job->progress, &campaign->progress);
        campaign->wants_stars_saved = false;
    } else if (campaign->wants_scores_saved) {
        job->kind = CAMPAIGN_SCORES;
        array_copy(&job->scores, &campaign->scores);
        campaign->wants_scores_saved = false;
    } else {
        job->kind = CAMPAIGN_DAILY;
        job->candidate = job->day == campaign->wanted_day ? job->candidate : 0;
        job->day = campaign->wanted_day;
    }
    worker_start(campaign->worker, run_job, job);
}

/* A save brings back what another window has won. */
static void take_saved(Campaign *campaign) {
    CampaignJob *job = &campaign->job;
    FOR_EACH (const Result, result, &job->progress)
        progress_note(&campaign->progress, result->name, result->stars);
    FOR_EACH (const Score, score, &job->scores)
        scores_note(&campaign->scores, *score);
    job->progress.count = job->scores.count = 0;
}

static bool end_job(Campaign *campaign, double seconds, Error *error) {
    CampaignJob *job = &campaign->job;
    if (job->kind == CAMPAIGN_IDLE || !worker_wait(campaign->worker, seconds))
        return true;
    bool was_save = job->kind != CAMPAIGN_DAILY;
    job->kind = CAMPAIGN_IDLE;
    take_saved(campaign);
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
    while (campaign->wants_stars_saved || campaign->wants_scores_saved) {
        start_job(campaign);
        good &= end_job(campaign, INFINITY, error);
    }
    worker_close(campaign->worker);
    catalogue_free(&campaign->catalogue);
    array_free(&campaign->progress);
    array_free(&campaign->job.progress);
    array_free(&campaign->scores);
    array_free(&campaign->job.scores);
    level_free(&campaign->daily);
    *campaign = (Campaign){0};
    return good;
}
