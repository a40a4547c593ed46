#include "harness/files.h"

#include "formats/settings_file.h"

static SettingsFile file;
static Error error;

static bool load(const char *text) {
    file_write("s.ini", text);
    return settings_file_load("s.ini", &file, &error);
}

TEST(fixed_settings_have_their_promised_defaults) {
    const char *const promised[][2] = {
        {"faces.spin", "on"},      {"faces.spin_rate", "1.5"},     {"faces.anger", "on"},
        {"faces.density", "on"},   {"faces.gravity", "0"},         {"balls.literal", "off"},
        {"spheres.gravity", "2"},  {"spheres.restitution", "0.9"}, {"spheres.reset_seconds", "15"},
        {"spheres.varied", "off"}, {"hud.visible", "on"}};
    Settings settings = settings_defaults();
    for (size_t i = 0; i < COUNT_OF(promised); i++) {
        char text[SETTING_TEXT_BYTES];
        assert_string_equal(settings_format(&settings, settings_find(promised[i][0], &error), text), promised[i][1]);
    }
}

TEST(shipped_settings_list_every_default_without_a_warning) {
    assert_true(settings_file_load(project_file("etc/settings.ini"), &file, &error));
    assert_int_equal(file.warning_count, 0);
    for (size_t i = 0; i < settings_count(); i++) {
        char text[SETTING_TEXT_BYTES];
        if (!file.lines[i])
            FAIL("etc/settings.ini lacks %s", settings_spec(i).name);
        assert_string_equal(settings_format(&file.values, i, text), settings_spec(i).initial);
    }
}

TEST(settings_read_alike_however_they_are_typed_and_saved) {
    const char *text = test_text(";%05000d\n[FACES]\n  Spin = OFF\n    gravity=\"2.5\"; heavy\nrough : yes#grip\n"
                                 "[ colors ]\nface = #80ff00 # lime\n[keys]\npause = 'Ctrl+P' ; hold\n",
                                 0);
    for (int form = 0; form < SAVED_FORMS; form++) {
        Saved saved = text_saved_as(text, form);
        file_write_bytes("s.ini", saved.bytes, saved.size);
        assert_true(settings_file_load("s.ini", &file, &error));
        assert_int_equal(file.warning_count, 0);
        FaceRules rules = file.values.faces.rules;
        assert_true(!rules.spin && rules.rough && rules.gravity == 2.5);
        assert_int_equal(file.values.colours.face, 0x80FF00);
        char keys[SETTING_TEXT_BYTES];
        assert_string_equal(settings_format(&file.values, settings_find("keys.pause", &error), keys), "Ctrl+P");
    }
}

TEST(long_path_with_odd_characters_stays_whole) {
    const char *path = test_text("/a b/%%s#1;\u00E9/%0300d.ttf", 0);
    assert_true(load(test_text("[hud]\nfont = %s  # mine\n", path)));
    assert_string_equal(file.values.hud.font, path);
    path = test_text("a ; b%*s|;%*s= c", 170, "", 400, "");
    assert_true(load(test_text("[hud] ; %0300d\nfont = \"%s\" ; mine\n  scale = 2", 0, path)));
    assert_string_equal(file.values.hud.font, path);
}

TEST(unknown_repeated_and_clashing_settings_are_warnings) {
    assert_true(load("[faces]\ngravty = 1\nspin = on\nspin = off\n[keys]\nanger = S\n"));
    assert_int_equal(file.warning_count, 3);
    assert_contains(file.warnings[0].text,
                    "s.ini:2: warning: unknown setting 'faces.gravty'; the nearest is faces.gravity");
    assert_contains(file.warnings[1].text, "s.ini:4: warning: faces.spin is repeated from line 3");
    assert_contains(file.warnings[2].text, "s.ini:6: warning: the key S is given to both spin and anger");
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
        Settings settings = settings_defaults(), copy = settings;
        char text[SETTING_TEXT_BYTES], before[ASSIGNMENT_BYTES], after[ASSIGNMENT_BYTES];
        for (int step = 0; step < 90; step++) {
            if (settings_step(&settings, i, step < 45 ? 1 : -1, text))
                assert_true(settings_parse(&settings, i, text, &error));
            assert_int_equal(settings_assign(&copy, settings_assignment(&settings, i, before), &error), i);
            assert_string_equal(settings_assignment(&copy, i, after), before);
        }
    }
}

TEST(no_two_actions_share_a_default_key) {
    Settings settings = settings_defaults();
    for (size_t i = 0; i < action_count; i++) {
        Key shared;
        assert_int_equal(binding_find_clash(settings.keys, i, &shared), -1);
    }
}
