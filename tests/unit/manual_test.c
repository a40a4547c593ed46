/* Keeps the manual true to the program. A failure prints the table as it should be. */
#include "harness/files.h"

#include "formats/command.h"
#include "settings/settings_file.h"

static void check_table(const char *page, const char *rows) {
    if (strstr(file_read(project_file(page)), test_text("---|\n%s\n", rows)))
        return;
    printf("%s", rows);
    FAIL("%s lacks the table above, followed by a blank line", page);
}

static const char *values_of(const Setting *spec) {
    static const char *const names[] = {
        [SETTING_SWITCH] = "on, off", [SETTING_COLOUR] = "a colour", [SETTING_TEXT] = "a path"};
    if (spec->type == SETTING_NUMBER || spec->type == SETTING_WHOLE)
        return test_text("%.10g to %.10g", spec->low, spec->high);
    return spec->type == SETTING_CHOICE ? spec->choices : names[spec->type];
}

TEST(manual_lists_the_settings) {
    const char *rows = "";
    for (size_t i = 0; i < settings_count(); i++) {
        const Setting *spec = &settings_entry(i)->setting;
        if (spec->type != SETTING_KEYS)
            rows =
                test_text("%s| `%s` | %s | %s | %s |\n", rows, spec->name, spec->initial, values_of(spec), spec->help);
    }
    check_table("docs/settings.md", rows);
}

/* A run of actions, and the modes that have just that run. */
typedef struct {
    const char *keys, *help, *names, *modes;
} KeyRow;

typedef ARRAY(KeyRow) KeyRows;

static void add_key_rows(KeyRows *rows, ActionTable table, const char *mode) {
    for (size_t first = 0; first < table.count; first = action_run_end(table, first)) {
        KeyRow row = {"", table.rows[first].help, "", mode};
        for (size_t i = first; i < action_run_end(table, first); i++) {
            row.keys = test_text("%s%s`%s`", row.keys, i > first ? ", " : "", table.rows[i].keys);
            row.names = test_text("%s%s%s", row.names, i > first ? ", " : "", table.rows[i].name);
        }
        size_t same = 0;
        while (same < rows->count &&
               (strcmp(rows->items[same].names, row.names) != 0 || strcmp(rows->items[same].help, row.help) != 0))
            same++;
        if (same < rows->count)
            rows->items[same].modes = test_text("%s %s", rows->items[same].modes, mode);
        else
            array_push(rows, row);
    }
}

TEST(manual_lists_the_keys) {
    KeyRows rows = {0};
    const char *text = "";
    for (int i = 0; i < mode_count; i++)
        add_key_rows(&rows, modes[i]->tools->actions, modes[i]->name);
    for (size_t i = 0; i < action_group_count(); i++)
        add_key_rows(&rows, action_group(i).actions, "all");
    for (size_t i = 0; i < rows.count; i++) {
        KeyRow row = rows.items[i];
        text = test_text("%s| %s | %s | %s | %s |\n", text, row.keys, row.help, row.modes, row.names);
    }
    array_free(&rows);
    check_table("docs/playing.md", text);
}

TEST(shipped_settings_list_every_default_without_a_warning) {
    static SettingsFile file;
    Error error;
    if (!settings_file_read(file_scanner(project_file("etc/settings.ini")), &file, &error))
        FAIL("%s", error.text);
    assert_string_equal(file.warnings[0].text, "");
    int faults = 0;
    for (size_t i = 0; i < settings_count(); i++) {
        const SettingEntry *entry = settings_entry(i);
        char text[SETTING_TEXT_BYTES];
        setting_format(&entry->setting, settings_values(&file.values, entry), text);
        if (!file.lines[i] || strcmp(text, entry->setting.initial) != 0) {
            printf("%s = %s\n", entry->setting.name, entry->setting.initial);
            faults++;
        }
    }
    if (faults > 0)
        FAIL("etc/settings.ini lacks the settings above");
}

TEST(manual_names_every_command) {
    const char *page =
        run_well("cat \"$PROJECT/docs/formats.md\" \"$PROJECT/docs/game.md\" \"$PROJECT/docs/lesson-files.md\"");
    for (CommandKind kind = 0; kind < COMMAND_KINDS; kind++)
        assert_contains(page, test_text("| `%s", command_name(kind)));
}

TEST(man_pages_name_every_option) {
    const char *const programs[][2] = {{"bounce", "docs/man/bounce.6"}, {"fishtank", "docs/man/fishtank.1"}};
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        const char *page = run_well("tr -d '\\\\' <\"$PROJECT/%s\"", programs[i][1]);
        for (const char *at = run_well("%s --help", programs[i][0]); (at = strstr(at, "  --")); at += 2)
            assert_contains(page, test_text("%.*s", (int)strcspn(at + 2, " "), at + 2));
    }
}
