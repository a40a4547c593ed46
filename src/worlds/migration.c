#include "worlds/migration.h"

#include "game/campaign.h"
#include "level/draft_mode.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "platform/output.h"
#include "worlds/shelf.h"

#include <string.h>

#define WINDOW "window-"

static bool begins(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* A page kept the instruments with its settings. They now go with each world. */
static Bytes kept_instruments(const Paths *paths) {
    char path[MAX_PATH_BYTES];
    Bytes lines = {0};
    Scanner scanner;
    Assignment assignment;
    Error unused;
    if (!paths->is_in_page ||
        !file_scan(&scanner, text_format(path, sizeof path, "%s/settings.txt", paths->state), &unused))
        return lines;
    for (const char *line; (line = scanner_line(&scanner, &unused));)
        if (assignment_parse(line, &assignment, &unused) && assignment.entry->is_instrument)
            bytes_format(&lines, "set %s\n", line);
    scanner_close(&scanner);
    return lines;
}

typedef struct {
    const char *folder, *title; /* the second may be NULL */
    double date;
    const Bytes *instruments;
} Moving;

static bool add_world(const Moving *moving, const char *mode_name, Bytes *text, Error *error) {
    ShelfSlot slot;
    bool is_new;
    Error unused;
    const char *name = moving->title ? moving->title : modes[int_greater(mode_find(mode_name, &unused), 0)]->title;
    bool good = shelf_add(moving->folder, name, text, &slot, &is_new, error);
    text->count = 0;
    return good;
}

/* One file for each `mode` line. The world that was shown comes last, and so gets the latest date. */
static bool split_scene(Scanner *scanner, const Moving *moving, Error *error) {
    char header[64] = "", mode[64] = "";
    Bytes text = {0};
    bool good = true;
    double milliseconds = round(1000 * moving->date);
    for (const char *line; good && (line = scanner_line(scanner, error));) {
        bool is_mode = begins(line, "mode ");
        if (is_mode && *mode) {
            bytes_format(&text, "end\n");
            good = add_world(moving, mode, &text, error);
            bytes_format(&text, "%s\n", header);
        }
        if (!*header)
            text_format(header, sizeof header, "%s", line);
        bytes_format(&text, "%s\n", line);
        if (!is_mode)
            continue;
        text_format(mode, sizeof mode, "%s", line + strlen("mode "));
        command_send(command_text_sink(&text), (Command){COMMAND_DATE, .numbers = {milliseconds++ / 1000}});
        array_append(&text, moving->instruments);
    }
    good = good && !scanner->failed && (text.count == 0 || add_world(moving, mode, &text, error));
    array_free(&text);
    return good;
}

static bool move_scene(const char *path, const Moving *moving, Error *error) {
    Scanner scanner;
    if (!file_scan(&scanner, path, error))
        return false;
    bool good = split_scene(&scanner, moving, error);
    scanner_close(&scanner);
    return good;
}

/* One that is still open in an older bounce has its lock. A page's files have no dates but those in their names. */
static bool move_windows(const Paths *paths, const Bytes *instruments, Error *error) {
    Names names = folder_list(paths->state, SHELF_ENDING);
    bool good = true;
    for (size_t i = 0; i < names.count; i++) {
        char path[MAX_PATH_BYTES], lock[MAX_PATH_BYTES];
        FileFacts facts = file_facts(text_format(path, sizeof path, "%s/%s", paths->state, names.items[i]));
        int claim = begins(names.items[i], WINDOW) && facts.ordinary
                        ? file_claim(text_format(lock, sizeof lock, "%s.lock", path))
                        : -1;
        if (claim < 0)
            continue;
        double named = (double)strtoll(names.items[i] + strlen(WINDOW), NULL, 10);
        Moving moving = {paths->worlds, .date = clamp(paths->is_in_page ? named : facts.changed, 1, clock_date()),
                         .instruments = instruments};
        if (move_scene(path, &moving, error))
            file_remove(path);
        else
            good = false;
        file_let_go(claim, lock);
    }
    names_free(&names);
    return good;
}

static bool move_level(const char *path, const Moving *moving, Error *error) {
    Level level;
    Bytes text = {0};
    Scanner scanner;
    Error unused;
    if (!level_read_file(path, &level, &unused)) /* it stays where it is, and is no worse off */
        return true;
    Moving titled = *moving;
    titled.title = level.title[0] ? level.title : moving->title;
    draft_write(&text, &level);
    bool good = scanner_open_text(&scanner, text.items, text.count, path, error);
    if (good) {
        good = split_scene(&scanner, &titled, error);
        scanner_close(&scanner);
    }
    array_free(&text);
    level_free(&level);
    return good;
}

/* These are copied, as the map and the key that loads still use them; so a file notes that it has been done. They are
 * given the dates of long ago, as they have none. */
static bool copy_saved(const Paths *paths, Error *error) {
    const char *const endings[] = {SHELF_ENDING, ".level"};
    char path[MAX_PATH_BYTES];
    bool good = true;
    if (file_facts(text_format(path, sizeof path, "%s/moved-in.txt", paths->state)).exists)
        return true;
    for (size_t kind = 0; kind < COUNT_OF(endings); kind++) {
        Names names = folder_list(".", endings[kind]);
        for (size_t i = 0; i < names.count && good; i++) {
            char title[SHELF_NAME_BYTES];
            text_format(title, sizeof title, "%.*s", (int)strcspn(names.items[i], "."), names.items[i]);
            Moving moving = {paths->worlds, title, (double)(i + 1), &(Bytes){0}};
            good = (kind == 0 ? move_scene : move_level)(names.items[i], &moving, error);
        }
        names_free(&names);
    }
    Output output;
    if (!good || !output_open(&output, path, OUTPUT_REPLACE, error))
        return false;
    fputs("The saved scenes and levels have been copied to My worlds.\n", output.file);
    return output_commit(&output, error);
}

bool migration_run(const Paths *paths, Error *error) {
    if (!paths->state[0] || !paths->worlds[0])
        return true;
    Bytes instruments = kept_instruments(paths);
    bool good = move_windows(paths, &instruments, error) && (!paths->is_in_page || copy_saved(paths, error));
    array_free(&instruments);
    return good;
}
