#include "app/live_settings.h"

#include "app/messages.h"
#include "platform/files.h"
#include "settings/settings_file.h"

#include <string.h>

/* Returns the file, to be freed, or NULL if it is bad. */
static SettingsFile *load(const char *path, Notices *notices, Error *error) {
    Scanner scanner;
    if (!file_scan(&scanner, path, error))
        return NULL;
    SettingsFile *file = memory_zeroed(sizeof *file);
    bool good = settings_file_read(&scanner, file, error);
    scanner_close(&scanner);
    if (!good) {
        free(file);
        return NULL;
    }
    message_problem(notices, PROBLEM_SETTINGS, file->warnings[0].text);
    for (size_t i = 1; i < file->warning_count; i++)
        fprintf(stderr, "%s\n", file->warnings[i].text);
    return file;
}

bool live_settings_open(LiveSettings *settings, const char *path, const Options *options, Notices *notices,
                        Error *error) {
    watch_start(&settings->watch, path ? path : "");
    SettingsFile *file = path ? load(path, notices, error) : NULL;
    bool good = file || !path;
    settings->from_file = file ? file->values : settings_defaults();
    settings->own = settings->from_file;
    options_override(options, &settings->own);
    settings->in_force = settings->own;
    free(file);
    return good;
}

void live_settings_close(LiveSettings *settings) {
    array_free(&settings->pending);
}

void live_settings_follow(LiveSettings *settings, const Frame *frame) {
    Settings *in_force = &settings->in_force;
    in_force->rules = frame->rules;
    in_force->looks = settings->own.looks;
    borrowed_apply(&frame->heading.looks, &in_force->looks);
    size_t kept = 0;
    for (size_t i = 0; i < settings->pending.count; i++) {
        if (settings->pending.items[i].request > frame->served) {
            settings_put(in_force, &settings->pending.items[i].assignment);
            settings->pending.items[kept++] = settings->pending.items[i];
        }
    }
    settings->pending.count = kept;
}

void live_settings_change(LiveSettings *settings, const Assignment *assignment, bool is_own, long request) {
    if (is_own)
        settings_put(&settings->own, assignment);
    settings_put(&settings->in_force, assignment);
    if (request > 0)
        array_push(&settings->pending, (PendingSetting){*assignment, request});
}

/* Only what the edit changed is applied, so a hotkey or --set outlasts it. A line that has gone changes nothing,
 * because a half-written file looks just like that. A rule that would pass a shared limit waits for the others, one of
 * which may make room for it. */
static void request_changes(LiveSettings *settings, const SettingsFile *file, Requests *requests) {
    Rules trial = settings->in_force.rules;
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < settings_count(); i++) {
            const SettingEntry *entry = settings_entry(i);
            char before[ASSIGNMENT_BYTES], after[ASSIGNMENT_BYTES];
            Assignment assignment;
            Error unused;
            setting_assignment(&entry->setting, settings_values(&settings->from_file, entry), before);
            setting_assignment(&entry->setting, settings_values(&file->values, entry), after);
            if (!file->lines[i] || strcmp(before, after) == 0 || !assignment_parse(after, &assignment, &unused))
                continue;
            if (pass == 0 && entry->kind == SETTING_RULE && !rules_change(&trial.of[entry->mode], &assignment, &unused))
                continue;
            settings_put(&settings->from_file, &assignment);
            array_push(requests, (Request){REQUEST_COMMAND, ANY_MODE, .command = command_with_text(COMMAND_SET, after),
                                           .is_from_a_file = true});
        }
    }
}

void live_settings_poll(LiveSettings *settings, Requests *requests, Notices *notices) {
    if (!watch_changed(&settings->watch))
        return;
    Error error;
    SettingsFile *file = load(settings->watch.path, notices, &error);
    bool says_anything = file && file->warning_count > 0;
    for (size_t i = 0; file && i < settings_count(); i++)
        says_anything |= file->lines[i] != 0;
    if (file && !says_anything)
        error_at(&error, settings->watch.path, 1, "holds no settings; keeping the last good ones");
    if (says_anything)
        request_changes(settings, file, requests);
    else
        message_problem(notices, PROBLEM_SETTINGS, error.text);
    notices->changed = true;
    free(file);
}
