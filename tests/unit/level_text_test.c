/* Level files, good and bad. */
#include "unit/level_rig.h"

#include "game/campaign.h"

#define GOOD STILL(0, 0) LEFT_PAD "goal wake\n"

static const char every_command[] =
    "title \"Caf\u00E9 # 1\"\nchapter Tests\ncaption \u201C\"%s\"; it's %n\u201D # so\n"
    "set faces.gravity 0.5\nset lab.arrows on\n"
    "spawn 0 0 2 0.1 0.1 0\nspawn 0.5 0 1 0.1 0 0 3\nspawn 0 0.5 1 0.1 0 0\n"
    "spawn 0.5 0.5 1 0.1 0 0\nspawn -0.5 0.5 1 0.1 0 0\nspawn -0.5 -0.5 1 0.1 0 0\n"
    "wall 0.8 0 0.9 0.3\npeg 0 -0.6 0.05 1\nzone home -1 0.7 -0.7 1\n"
    "goal wake\ngoal generation 5 1\ngoal match 2 3\ngoal asleep 4\n"
    "goal zone home 5 shot\npad -0.8 0 0.09 1.25 2\nround 2.5\nshots 3\npar 4\n"
    "walls 2 0.5\npegs 1 0.06 0.5\nsolution wall 0.1 0.2 0.3 0.25; peg 0.3 -0.3; shoot 31.5\n";

TEST(every_command_of_a_level_is_read) {
    const Level *level = level_of(every_command);
    const Goal *goals = level->goals.items;
    assert_string_equal(level->title, "Caf\u00E9 # 1");
    assert_string_equal(level->caption, "\"%s\"; it's %n");
    assert_true(level->rules.physics.gravity == 0.5 && level->world.fixtures.count == 3 && level->goals.count == 7);
    assert_true(goal_wish(&goals[0]) == WISH_WAKE && goals[1].start == 3 && goals[1].least == 5 && goals[1].most == 5);
    assert_true(goals[2].twin == 3 && goals[3].twin == 2 && goal_wish(&goals[2]) == WISH_NOTHING);
    assert_true(goal_wish(&goals[4]) == WISH_SLEEP && goals[5].zone == 2 && goals[6].zone == 2);
    assert_true(level->pad.radius == 0.09 && level->pad.speed == 1.25 && level->pad.density == 2);
    assert_true(level->seconds == 2.5 && level->shots == 3 && level->par == 4 && level->pegs.kick == 0.5);
    assert_true(level->solution.count == 3 && level->solution.items[0].to.y == 0.25);
    assert_near(level->solution.items[2].degrees, 31.5, 0);
}

TEST(a_written_level_reads_back_and_plays_to_the_same_bits) {
    const char *const levels[] = {every_command, "seed 5\nset faces.rough on\ncrowd 40 0.03 1 1 -0.5 1\nheat 0.01\n"
                                                 "source 0 0.95 1 0.02 0 -1 9 20 0.3\npiston 0.8 0.1\n" LEFT_PAD
                                                 "goal generation 999 3"};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        const Level *level = level_of(levels[i]), *again = level_of(strchr(level_as_text(level), '\n'));
        assert_string_equal(level_as_text(again), level_as_text(level));
        Attempt *first = attempt_at(level), *second = attempt_at(again);
        attempt_play(first, move_shot(12.3));
        attempt_play(second, move_shot(12.3));
        assert_above(first->hits, 0);
        assert_int_equal(first->world.faces.count, second->world.faces.count);
        for (size_t j = 0; j < first->world.faces.count; j++) {
            const Face *face = &first->world.faces.items[j];
            assert_memory_equal(&faces_find(&second->world, face->id)->position, &face->position, sizeof(Vec2));
        }
    }
}

TEST(a_level_reads_the_same_however_it_was_saved_or_typed) {
    const char *clean = level_as_text(level_of(every_command));
    for (int form = 0; form < SAVED_FORMS; form++) {
        Saved saved = text_saved_as(test_text("bounce level 1\n%s", every_command), form);
        Level level;
        Error error;
        file_write_bytes("saved.level", saved.bytes, saved.size);
        if (!level_read_file("saved.level", &level, &error))
            FAIL("form %d: %s", form, error.text);
        const char *text = level_as_text(&level);
        level_free(&level);
        assert_string_equal(strstr(text, "\nset "), strstr(clean, "\nset "));
    }
    const char *typed = "# mine\nGoal  Wake 0, // it\nSPAWN 0, 0, 1, 0.1, 0, 0\nPad -0,8 0 .1 1 ; left\n"
                        "solution Shoot 0,5 ; # there";
    assert_string_equal(level_as_text(level_of(typed)), level_as_text(level_of(GOOD "solution shoot 0.5")));
}

TEST(a_bad_level_gets_its_line_and_cause) {
    const char *const cases[][2] = {
        {"", "L:1: the level ends without a pad"},
        {STILL(0, 0) LEFT_PAD "goal asleep 0\n", "L:4: the level ends with nothing to do"},
        {GOOD "pad 0.5 0 0.1 1", "L:5: pad was already given on line 3"},
        {STILL(0, 0) "pad 0.1 0 0.1 1\ngoal wake", "L:3: the pad overlaps a face"},
        {STILL(0, 0) "pad 0.95 0 0.1 1\ngoal wake", "L:3: the pad overlaps the boundary"},
        {"pad 0 0 0.1\n", "L:2: pad has 3 numbers here; expected pad X Y RADIUS SPEED [DENSITY]"},
        {"pad 0 0 0.1 nan\n", "L:2: SPEED"},
        {GOOD STILL(0.1, 0), "L:5: this face overlaps a face"},
        {GOOD "goal wake 7\nround 2", "L:5: there is no face 7"},
        {GOOD "goal wake shot", "L:5: ID is 'shot'"},
        {GOOD "goal sleep 0", "L:5: unknown goal 'sleep'"},
        {GOOD "gaol wake", "L:5: unknown command 'gaol'; the nearest is goal"},
        {GOOD "spwan 0 0", "L:5: unknown command 'spwan'; the nearest is spawn"},
        {GOOD "goal generation 3", "L:5: expected goal generation GENERATION ID ..."},
        {GOOD "goal wake 0\ngoal asleep 0", "L:6: face 0 already has a goal that this one contradicts"},
        {"spawn 0 0 1 0.1 0 0 4\ngoal generation 3 0", "L:3: face 0 begins at generation 4"},
        {GOOD "goal match 0 0", "L:5: a face can have only one twin"},
        {GOOD "goal zone nowhere 0", "L:5: there is no zone named 'nowhere'"},
        {GOOD "solution shoot 10 shoot 20", "L:5: expected shoot DEGREES, and a ; before the next move"},
        {GOOD "solution fly", "L:5: unknown move 'fly'"},
        {GOOD "shots 10", "L:5: COUNT"},
        {GOOD "round 1e9", "L:5: SECONDS"},
        {"mode spheres", "L:2: a level is a world of faces"},
        {"view /etc/passwd", "L:2: view has no meaning in a level"},
        {"undo", "L:2: undo has no meaning in a level"},
        {"set files.folder /tmp", "L:2: a level may not set files.folder"},
        {"fill 1000000 0.0001", "L:2: that would pass the limit of 20000 faces in a level"},
        {"set faces.fill 1000000", "L:2: that would pass the limit of 20000 faces in a level"},
        {"face 3 0 0 1 0.1 0 0 1 0 0 0\nface 3 0.5 0 1 0.1 0 0 1 0 0 0", "two faces have the id 3"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(level_fault(cases[i][0]), cases[i][1]);
}

static const char *repeated(const char *line, int times) {
    Bytes text = {0};
    for (int i = 0; i < times; i++)
        bytes_format(&text, "%s", line);
    array_push(&text, '\0');
    return test_keep(text.items);
}

TEST(a_hostile_level_is_refused_at_its_limits) {
    assert_contains(level_fault(repeated("fill 20000\nclear\n", 300)), "L:402: this scene is too much work");
    assert_contains(level_fault(repeated("goal wake 0 0 0 0 0 0 0 0 0 0\n", 7000)), "L:6002: that is over the limit");
    assert_contains(level_fault(test_text("solution %s", repeated("shoot 1;", 65))), "L:2: that is over the limit");
    assert_contains(level_fault(repeated(repeated("#", 999), 1)), "without a pad");
    assert_contains(level_fault(repeated(test_text("%s\n", repeated("#", 999)), 9000)), "over the limit of 8388608");
}

TEST(another_kind_of_file_or_a_newer_level_is_named) {
    const char *const cases[][2] = {{"bounce scene 1\n", "L:1: is not a level"},
                                    {"\n# nothing\n", "L:2: is not a level"},
                                    {"bounce level 2\n", "L:1: this level has format version 2, from a newer bounce"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Level level;
        Error error;
        assert_false(level_parse(&(Bytes){(char *)cases[i][0], strlen(cases[i][0])}, "L", &level, &error));
        assert_contains(error.text, cases[i][1]);
    }
}

TEST(a_saved_level_that_has_lost_lines_never_has_fewer_goals) {
    const char *text = strchr(level_as_text(level_of(every_command)), '\n');
    for (const char *end = text; end < strstr(text, "\npad "); end = strchr(end + 1, '\n'))
        assert_contains(level_fault(test_text("%.*s", (int)(end - text), text)), "without a pad");
}
