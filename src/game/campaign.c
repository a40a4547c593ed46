#include "game/campaign.h"

#include "formats/number.h"
#include "game/daily.h"
#include "platform/files.h"
#include "platform/output.h"
#include "platform/paths.h"
#include "timeline/scene.h"

#include <string.h>
#include <strings.h>

enum { PROGRESS_FORMAT = 1 };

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

static ProgressState read_header(char *line, Error *error) {
    double format = 0;
    if (strcasecmp(text_take_word(&line), "bounce") != 0 || strcasecmp(text_take_word(&line), "progress") != 0 ||
        !number_parse(line, &(NumberRange){"the format version", 1, 1e9, true}, &format, error)) {
        error_set(error, "expected 'bounce progress %d'", PROGRESS_FORMAT);
        return PROGRESS_DAMAGED;
    }
    if (format <= PROGRESS_FORMAT)
        return PROGRESS_WHOLE;
    error_set(error, "this is from a newer bounce; it is left as it is, and no progress is saved");
    return PROGRESS_NEWER;
}

static bool read_result(char *line, Progress *progress, Error *error) {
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

ProgressState progress_read(Scanner *scanner, Progress *progress, Error *error) {
    ProgressState state = PROGRESS_WHOLE;
    Error cause;
    bool is_first = true;
    scanner->size_limit = MAX_SMALL_FILE_BYTES;
    for (char *line; state != PROGRESS_NEWER && (line = scanner_content(scanner, &cause)); is_first = false) {
        ProgressState of_line = is_first                              ? read_header(line, &cause)
                                : read_result(line, progress, &cause) ? PROGRESS_WHOLE
                                                                      : PROGRESS_DAMAGED;
        if (state == PROGRESS_WHOLE && (state = of_line) != PROGRESS_WHOLE)
            error_at(error, scanner->name, scanner->line, "%s", cause.text);
    }
    if (state != PROGRESS_WHOLE || !scanner->failed)
        return state;
    *error = cause;
    return PROGRESS_DAMAGED;
}

char *progress_path(const char *folder, char *path) {
    return text_format(path, MAX_PATH_BYTES, "%s/progress.txt", folder);
}

static ProgressState read_file(const char *path, Progress *progress, Error *error) {
    FileFacts facts = file_facts(path);
    Scanner scanner;
    if (!facts.exists)
        return PROGRESS_WHOLE;
    if (!(facts.ordinary || error_at(error, path, 0, "is not a file")) || !file_scan(&scanner, path, error))
        return PROGRESS_NEWER; /* what cannot be read must not be replaced either */
    ProgressState state = progress_read(&scanner, progress, error);
    scanner_close(&scanner);
    return state;
}

bool progress_load(const char *folder, Progress *progress, Error *error) {
    char path[MAX_PATH_BYTES];
    return !*folder || read_file(progress_path(folder, path), progress, error) == PROGRESS_WHOLE;
}

static bool copy_aside(const char *folder, const char *path, Error *error) {
    char aside[MAX_PATH_BYTES], block[BUFSIZ];
    Scanner scanner;
    Output output;
    if (!file_scan(&scanner, path, error))
        return false;
    bool good = output_open(&output, path_next_free(folder, "damaged-progress.txt", aside), OUTPUT_NEW_ONLY, error);
    fseek(scanner.file, 0, SEEK_SET);
    for (size_t size; good && (size = fread(block, 1, sizeof block, scanner.file)) > 0;)
        fwrite(block, 1, size, output.file);
    scanner_close(&scanner);
    return good && output_commit(&output, error);
}

bool progress_save(const char *folder, Progress *progress, Error *error) {
    char path[MAX_PATH_BYTES];
    Output output;
    if (!*folder)
        return error_set(error, "there is no home folder to save progress in");
    folder_make(folder);
    ProgressState state = read_file(progress_path(folder, path), progress, error);
    if (state == PROGRESS_NEWER || (state == PROGRESS_DAMAGED && !copy_aside(folder, path, error)) ||
        !output_open(&output, path, OUTPUT_REPLACE, error))
        return false;
    fprintf(output.file, "bounce progress %d\n", PROGRESS_FORMAT);
    for (size_t i = 0; i < progress->count; i++)
        fprintf(output.file, "%s %d\n", progress->items[i].name, progress->items[i].stars);
    return output_commit(&output, error);
}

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
