#include "app/kept_settings.h"

#include "platform/files.h"
#include "platform/output.h"

#include <string.h>

/* Nobody should come back to a page that has no controls, or that takes over the display. */
static bool lasts(const SettingEntry *entry) {
    return entry->kind != SETTING_RULE && strcmp(entry->setting.name, "hud.visible") != 0 &&
           strcmp(entry->setting.name, "window.fullscreen") != 0;
}

void kept_settings_open(KeptSettings *kept, const char *folder, LiveSettings *settings) {
    Scanner scanner;
    Assignment assignment;
    Error unused;
    if (!file_scan(&scanner, text_format(kept->path, sizeof kept->path, "%s/settings.txt", folder), &unused))
        return;
    for (const char *line; (line = scanner_line(&scanner, &unused));) {
        if (assignment_parse(line, &assignment, &unused) && lasts(assignment.entry)) {
            kept->is_kept[assignment.entry->index] = true;
            live_settings_change(settings, &assignment, 0);
        }
    }
    scanner_close(&scanner);
}

void kept_settings_note(KeptSettings *kept, const char *text) {
    Assignment assignment;
    Error unused;
    if (kept->path[0] && assignment_parse(text, &assignment, &unused) && lasts(assignment.entry))
        kept->has_changed = kept->is_kept[assignment.entry->index] = true;
}

bool kept_settings_save(KeptSettings *kept, const Settings *own, Error *error) {
    Output output;
    if (!kept->has_changed)
        return true;
    kept->has_changed = false;
    if (!output_open(&output, kept->path, OUTPUT_REPLACE, error))
        return false;
    for (size_t i = 0; i < settings_count(); i++) {
        const SettingEntry *entry = settings_entry(i);
        char text[ASSIGNMENT_BYTES];
        if (kept->is_kept[i])
            fprintf(output.file, "%s\n", setting_assignment(&entry->setting, settings_values(own, entry), text));
    }
    return output_commit(&output, error);
}
