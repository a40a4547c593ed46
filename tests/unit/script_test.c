#include "harness/files.h"

#include "timeline/scene.h"

TEST(scripts_read_alike_however_they_are_saved) {
    const char *text =
        "0 click 0.2 -0.4\n0 spawn -0.5 0  1 0.1 0.3 0 7\n2.5 set faces.spin off\n3 mode spheres\n3 clear\n";
    for (int form = 0; form < SAVED_FORMS; form++) {
        Saved saved = text_saved_as(text, form);
        Script script;
        Error error;
        file_write_bytes("s", saved.bytes, saved.size);
        assert_true(script_read(file_scanner("s"), 0, &script, &error));
        const ScriptLine *lines = script.lines.items;
        assert_int_equal(script.lines.count, 5);
        assert_true(lines[0].command.kind == COMMAND_CLICK && lines[0].command.at.y == -0.4);
        assert_true(lines[1].command.kind == COMMAND_SPAWN && lines[1].command.spawn.generation == 7);
        assert_true(lines[2].tick == 150 && lines[2].command.kind == COMMAND_SET);
        assert_string_equal(lines[3].command.text, "spheres");
        script_free(&script);
    }
}

TEST(bad_scripts_name_line_and_cause) {
    const char *const cases[][2] = {
        {"0 clik 0 0", "s:1: unknown command 'clik'; the nearest is click"},
        {"2 clear\n1 clear", "s:2: the time 1 is before"},
        {"click 0 0", "s:1: the time is 'click'"},
        {"0 spawn 0 0 1 0.1", "expected spawn X Y DENSITY RADIUS VX VY [GENERATION]"},
        {"0 spawn 0 0 1 0.1 0 0 0.5", "GENERATION is 0.5"},
        {"0 set faces.spin sideways", "expected on or off"},
        {"0 click nan 0", "X is 'nan'"},
        {"bounce scene 4\n", "format version 4, from a newer bounce"},
        {"bounce recording 9 3.0.0\n", "from a newer bounce"},
        {"bounce scene 1\nmode faces\nstate 0 0 0 0\n", "cut short"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Script script;
        Error error;
        file_write("s", cases[i][0]);
        assert_false(script_read(file_scanner("s"), 0, &script, &error) && script_check_names(&script, &error));
        script_free(&script);
        assert_contains(error.text, cases[i][1]);
    }
}

TEST(scenes_of_every_format_are_read) {
    for (int format = 1; format <= SCENE_FORMAT; format++) {
        Script script;
        Error error;
        file_write("s", test_text("bounce scene %d\nmode faces\nclear\n", format));
        assert_true(script_read(file_scanner("s"), 0, &script, &error));
        assert_true(script.kind == SCRIPT_SCENE && script.lines.count == 2);
        script_free(&script);
    }
}

TEST(recorded_times_read_back_to_their_ticks) {
    Bytes text = {0};
    for (long tick = 0; tick < 600000000; tick += 1 + tick / 50)
        script_write_timed(&text, tick, &(Command){COMMAND_POP, .at = {(double)tick, 1.0 / 3}});
    file_write_bytes("s", text.items, text.count);
    array_free(&text);
    Script script;
    Error error;
    assert_true(script_read(file_scanner("s"), 0, &script, &error));
    assert_above(script.lines.count, 500);
    FOR_EACH (const ScriptLine, line, &script.lines)
        assert_true(line->tick == (long)line->command.at.x && line->command.at.y == 1.0 / 3);
    script_free(&script);
}
