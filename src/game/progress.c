#include "game/progress.h"

#include "formats/number.h"
#include "game/daily.h"
#include "platform/files.h"
#include "platform/output.h"
#include "platform/paths.h"

#include <string.h>
#include <strings.h>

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

static char *path_in(const char *folder, char *path) {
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
    return !*folder || read_file(path_in(folder, path), progress, error) == PROGRESS_WHOLE;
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
    ProgressState state = read_file(path_in(folder, path), progress, error);
    if (state == PROGRESS_NEWER || (state == PROGRESS_DAMAGED && !copy_aside(folder, path, error)) ||
        !output_open(&output, path, OUTPUT_REPLACE, error))
        return false;
    fprintf(output.file, "bounce progress %d\n", PROGRESS_FORMAT);
    for (size_t i = 0; i < progress->count; i++)
        fprintf(output.file, "%s %d\n", progress->items[i].name, progress->items[i].stars);
    return output_commit(&output, error);
}
