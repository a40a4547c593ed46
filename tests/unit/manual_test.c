/* Keeps the manual true to the program. A failure prints the table as it should be. */
#include "harness/files.h"

#include "app/ui.h"
#include "formats/command_text.h"
#include "formats/settings.h"

static void check_table(const char *page, const char *rows) {
    if (strstr(file_read(project_file(page)), test_text("---|\n%s\n", rows)))
        return;
    printf("%s", rows);
    FAIL("%s lacks the table above, followed by a blank line", page);
}

static const char *values_of(const SettingSpec *spec) {
    static const char *const names[] = {
        [SETTING_SWITCH] = "on, off", [SETTING_COLOUR] = "a colour", [SETTING_TEXT] = "a path"};
    if (spec->type == SETTING_NUMBER || spec->type == SETTING_WHOLE)
        return test_text("%.10g to %.10g", spec->low, spec->high);
    return spec->type == SETTING_CHOICE ? spec->choices : names[spec->type];
}

TEST(manual_lists_the_settings) {
    const char *rows = "";
    for (size_t i = 0; i < settings_count() - action_count; i++) {
        SettingSpec spec = settings_spec(i);
        rows = test_text("%s| `%s` | %s | %s | %s |\n", rows, spec.name, spec.initial, values_of(&spec), spec.help);
    }
    check_table("docs/settings.md", rows);
}

TEST(manual_lists_the_keys) {
    const char *rows = "";
    for (size_t first = 0; first < action_count; first = ui_run_end(first)) {
        const char *keys = "", *names = "";
        for (size_t i = first; i < ui_run_end(first); i++) {
            keys = test_text("%s%s`%s`", keys, i > first ? ", " : "", actions[i].keys);
            names = test_text("%s%s%s", names, i > first ? ", " : "", actions[i].name);
        }
        rows = test_text("%s| %s | %s | %s | %s |\n", rows, keys, actions[first].help,
                         actions[first].modes ? actions[first].modes : "all", names);
    }
    check_table("docs/playing.md", rows);
}

TEST(manual_names_every_command) {
    const char *page = file_read(project_file("docs/formats.md"));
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
