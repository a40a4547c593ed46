#include "harness/files.h"

#include "settings/settings_file.h"

static SettingsFile file;
static Error error;

static bool load(const char *text) {
    file_write("s.ini", text);
    return settings_file_read(file_scanner("s.ini"), &file, &error);
}

static const char *value_of(const Settings *settings, const char *name) {
    const SettingEntry *entry = settings_named(name);
    char text[SETTING_TEXT_BYTES];
    return test_text("%s", setting_format(&entry->setting, settings_values(settings, entry), text));
}

TEST(fixed_settings_have_their_promised_defaults) {
    const char *const promised[][2] = {
        {"faces.spin", "on"},      {"faces.spin_rate", "1.5"},     {"faces.anger", "on"},
        {"faces.density", "on"},   {"faces.gravity", "0"},         {"balls.literal", "off"},
        {"spheres.gravity", "2"},  {"spheres.restitution", "0.9"}, {"spheres.reset_seconds", "15"},
        {"spheres.varied", "off"}, {"hud.visible", "on"}};
    Settings settings = settings_defaults();
    for (size_t i = 0; i < COUNT_OF(promised); i++)
        assert_string_equal(value_of(&settings, promised[i][0]), promised[i][1]);
}

TEST(released_settings_open_without_a_warning_and_keep_their_keys) {
    const char *path = project_file("tests/released/settings.ini");
    assert_true(settings_file_read(file_scanner(path), &file, &error));
    assert_int_equal(file.warning_count, 0);
    const Binding *bindings = file.values.preferences.keys;
    int checked = 0;
    char *rest = NULL;
    for (char *line = strtok_r(strstr(file_read(path), "\n[keys]"), "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        char name[SETTING_NAME_BYTES], keys[KEY_TEXT_BYTES];
        Binding binding;
        if (sscanf(line, "%47[a-z_] = %95[^#;]", name, keys) != 2)
            continue;
        assert_true(binding_parse(text_trim(keys), &binding, &error));
        for (int i = 0; i < KEYS_PER_ACTION && binding.keys[i].code; i++) {
            for (int mode = 0; mode < mode_count; mode++) {
                const Action *action = action_in(modes[mode], name);
                if (action && action_for_key(action_in, modes[mode], bindings, binding.keys[i]) != action)
                    FAIL("in the %s mode, %s has lost one of %s", modes[mode]->name, name, keys);
                checked += action != NULL;
            }
        }
    }
    assert_above(checked, 200);
}

TEST(new_action_gives_up_a_key_that_an_older_file_uses) {
    assert_true(load("[keys]\ndensity = Y\n"));
    assert_int_equal(file.warning_count, 0);
    assert_string_equal(value_of(&file.values, "keys.density"), "Y");
    assert_string_equal(value_of(&file.values, "keys.classic"), "none");
}

TEST(settings_read_alike_however_they_are_typed_and_saved) {
    const char *text = test_text(";%05000d\n[FACES]\n  Spin = OFF\n    gravity=\"2.5\"; heavy\nrough : yes#grip\n"
                                 "[ colors ]\nface = #80ff00 # lime\n[keys]\npause = 'Ctrl+P' ; hold\n",
                                 0);
    for (int form = 0; form < SAVED_FORMS; form++) {
        Saved saved = text_saved_as(text, form);
        file_write_bytes("s.ini", saved.bytes, saved.size);
        assert_true(settings_file_read(file_scanner("s.ini"), &file, &error));
        assert_int_equal(file.warning_count, 0);
        assert_string_equal(value_of(&file.values, "faces.spin"), "off");
        assert_string_equal(value_of(&file.values, "faces.rough"), "on");
        assert_string_equal(value_of(&file.values, "faces.gravity"), "2.5");
        assert_int_equal(file.values.looks.colours.face, 0x80FF00);
        assert_string_equal(value_of(&file.values, "keys.pause"), "Ctrl+P");
    }
}

TEST(long_path_with_odd_characters_stays_whole) {
    const char *path = test_text("/a b/%%s#1;\u00E9/%0300d.ttf", 0);
    assert_true(load(test_text("[hud]\nfont = %s  # mine\n", path)));
    assert_string_equal(file.values.preferences.font, path);
    path = test_text("a ; b%*s|;%*s= c", 170, "", 400, "");
    assert_true(load(test_text("[hud] ; %0300d\nfont = \"%s\" ; mine\n  scale = 2", 0, path)));
    assert_string_equal(file.values.preferences.font, path);
}

TEST(unknown_repeated_and_clashing_settings_are_warnings) {
    assert_true(load("[faces]\ngravty = 1\nspin = on\nspin = off\n[keys]\nspin = S\nanger = S\n"));
    assert_int_equal(file.warning_count, 3);
    assert_contains(file.warnings[0].text,
                    "s.ini:2: warning: unknown setting 'faces.gravty'; the nearest is faces.gravity");
    assert_contains(file.warnings[1].text, "s.ini:4: warning: faces.spin is repeated from line 3");
    assert_contains(file.warnings[2].text, "s.ini:7: warning: the key S is given to both spin and anger");
}

TEST(key_that_the_file_binds_is_taken_from_a_default_which_keeps_its_other_key) {
    char keys[ASSIGNMENT_BYTES];
    assert_true(load("[keys]\nanger = R\n"));
    assert_int_equal(file.warning_count, 0);
    assert_string_equal(setting_format(&settings_named("keys.rewind")->setting, &file.values.preferences, keys),
                        "Backspace");
}

TEST(bad_settings_name_line_and_cause) {
    const char *const cases[][2] = {
        {"[faces]\n\nspin = maybe", "s.ini:3: faces.spin is 'maybe'; expected on or off"},
        {"[faces]\ngravity = -1", "s.ini:2: faces.gravity is -1; expected a number from 0"},
        {"[faces]\ngravity =", "s.ini:2: "},
        {"[faces\n", "s.ini:1: "},
        {"[faces]\nspi", "s.ini:2: "},
        {"[colours]\nface = #12", "expected a colour"},
        {"[keys]\nspin = Banana", "s.ini:2: 'Banana' is not a key"},
        {"[balls]\ncount = 1000000\nspeed = 50", "s.ini:3: SPEED 50 is over the limit"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(load(cases[i][0]));
        assert_contains(error.text, cases[i][1]);
    }
}

TEST(every_step_of_every_setting_reads_back) {
    for (size_t i = 0; i < settings_count(); i++) {
        const SettingEntry *entry = settings_entry(i);
        const Setting *setting = &entry->setting;
        Settings settings = settings_defaults(), copy = settings;
        const void *values = settings_values(&settings, entry);
        char text[SETTING_TEXT_BYTES], before[ASSIGNMENT_BYTES], after[ASSIGNMENT_BYTES];
        for (int step = 0; step < 90; step++) {
            Assignment assignment;
            if (setting_step(setting, values, step < 45 ? 1 : -1, text)) {
                assert_true(assignment_make(entry, text, &assignment, &error));
                settings_put(&settings, &assignment);
            }
            assert_true(assignment_parse(setting_assignment(setting, values, before), &assignment, &error));
            assert_ptr_equal(assignment.entry, entry);
            settings_put(&copy, &assignment);
            assert_string_equal(setting_assignment(setting, settings_values(&copy, entry), after), before);
        }
    }
}

TEST(no_two_actions_share_a_default_key) {
    Settings settings = settings_defaults();
    for (size_t i = 0; i < action_count(); i++) {
        Key shared;
        assert_int_equal(action_find_clash(settings.preferences.keys, i, &shared), -1);
    }
}

TEST(actions_of_one_name_have_one_default_in_every_mode) {
    for (int mode = 0; mode < mode_count; mode++) {
        ActionTable table = modes[mode]->tools->actions;
        for (size_t i = 0; i < table.count; i++)
            assert_string_equal(table.rows[i].keys, action_numbered(action_number(table.rows[i].name))->keys);
    }
}
