#include "app/habits.h"

#include "formats/number.h"
#include "platform/files.h"
#include "platform/output.h"

#include <string.h>

#define RETRY_SECONDS 5.0
#define OVER "over " /* begins a line with what the settings file had when the next line was set */

/* Nobody should come back to a window that has no controls, or that takes over the display. */
static bool lasts(const SettingEntry *entry) {
    return entry->kind != SETTING_RULE && !entry->is_instrument && strcmp(entry->setting.name, "hud.visible") != 0 &&
           strcmp(entry->setting.name, "window.fullscreen") != 0;
}

static bool scan(Scanner *scanner, const Habits *habits, const char *name, char *path) {
    Error unused;
    text_format(path, MAX_PATH_BYTES, "%s/%s", habits->folder, name);
    return habits->folder[0] && file_facts(path).ordinary && file_scan(scanner, path, &unused);
}

static bool parse_line(const char *line, Assignment *assignment, bool *is_over) {
    Error unused;
    *is_over = strncmp(line, OVER, strlen(OVER)) == 0;
    return assignment_parse(*is_over ? line + strlen(OVER) : line, assignment, &unused) && lasts(assignment->entry);
}

static unsigned read_hints(const Habits *habits) {
    char path[MAX_PATH_BYTES];
    Scanner scanner;
    Error unused;
    double bits = 0;
    if (!scan(&scanner, habits, "hints.txt", path))
        return 0;
    const char *line = scanner_content(&scanner, &unused);
    bool good = line && number_parse(line, &(NumberRange){"hints", 0, UINT32_MAX, true}, &bits, &unused);
    scanner_close(&scanner);
    return good ? (unsigned)bits : 0;
}

void habits_open(Habits *habits, const char *folder, LiveSettings *settings) {
    char path[MAX_PATH_BYTES], value[SETTING_TEXT_BYTES];
    Scanner scanner;
    Assignment assignment;
    Error unused;
    bool is_over;
    text_format(habits->folder, sizeof habits->folder, "%s", folder);
    habits->saved_hints = read_hints(habits);
    if (!scan(&scanner, habits, "settings.txt", path))
        return;
    for (const char *line; (line = scanner_line(&scanner, &unused));) {
        if (!parse_line(line, &assignment, &is_over))
            continue;
        const SettingEntry *entry = assignment.entry;
        setting_format(&entry->setting, settings_values(&settings->from_file, entry), value);
        if (is_over) {
            habits->has_changed[entry->index] = strcmp(value, assignment.value) != 0;
        } else if (!habits->has_changed[entry->index]) {
            habits->is_kept[entry->index] = true;
            live_settings_change(settings, &assignment, true, 0);
        }
    }
    scanner_close(&scanner);
}

void habits_note(Habits *habits, const SettingEntry *entry, bool is_kept) {
    if (!lasts(entry) || (!is_kept && !habits->is_kept[entry->index]))
        return;
    habits->is_kept[entry->index] = is_kept;
    habits->has_changed[entry->index] = true;
}

/* The lines that another window may have written stay. */
static bool write_settings(Habits *habits, const LiveSettings *settings, Error *error) {
    char path[MAX_PATH_BYTES], text[ASSIGNMENT_BYTES];
    Scanner scanner;
    Output output;
    Assignment assignment;
    Error unused;
    bool is_over, has_file = scan(&scanner, habits, "settings.txt", path);
    bool good = output_open(&output, path, OUTPUT_REPLACE, error);
    for (const char *line; good && has_file && (line = scanner_line(&scanner, &unused));)
        if (parse_line(line, &assignment, &is_over) && !habits->has_changed[assignment.entry->index])
            fprintf(output.file, "%s\n", line);
    if (has_file)
        scanner_close(&scanner);
    for (size_t i = 0; i < settings_count() && good; i++) {
        const SettingEntry *entry = settings_entry(i);
        if (!habits->has_changed[i] || !habits->is_kept[i])
            continue;
        if (settings->watch.path[0])
            fprintf(output.file, OVER "%s\n",
                    setting_assignment(&entry->setting, settings_values(&settings->from_file, entry), text));
        fprintf(output.file, "%s\n", setting_assignment(&entry->setting, settings_values(&settings->own, entry), text));
    }
    good = good && output_commit(&output, error);
    if (good)
        memset(habits->has_changed, 0, sizeof habits->has_changed);
    return good;
}

static bool write_hints(Habits *habits, unsigned hints, Error *error) {
    char path[MAX_PATH_BYTES];
    Output output;
    if (!output_open(&output, text_format(path, sizeof path, "%s/hints.txt", habits->folder), OUTPUT_REPLACE, error))
        return false;
    fprintf(output.file, "%u # a bit for each hint that has been followed\n", hints | read_hints(habits));
    bool good = output_commit(&output, error);
    habits->saved_hints = good ? hints : habits->saved_hints;
    return good;
}

bool habits_save(Habits *habits, const LiveSettings *settings, unsigned hints, double now, Error *error) {
    bool has_settings = memchr(habits->has_changed, true, sizeof habits->has_changed),
         had_failed = habits->retry_at > 0;
    if (!habits->folder[0] || now < habits->retry_at || (!has_settings && hints == habits->saved_hints))
        return true;
    folder_make(habits->folder);
    bool good = (!has_settings || write_settings(habits, settings, error)) &&
                (hints == habits->saved_hints || write_hints(habits, hints, error));
    habits->retry_at = good ? 0 : now + RETRY_SECONDS;
    return good || had_failed;
}
