/* Fixtures and the piston in scripts, scenes and recordings. */
#include "harness/table.h"

#define FURNISHED                                                                                                      \
    "0 set faces.gravity 1\n0 set faces.restitution 0.8\n0 set faces.wall_restitution 0.9\n0 wall -1 0 -0.2 -0.3\n"    \
    "0 peg 0.2 -0.4 0.1\n0 peg -0.5 -0.7 0.08 0.5\n0 zone top -1 0 1 1\n0 drain out -1 -1 -0.7 -0.8\n"                 \
    "0 source -0.8 0.8 1 0.02 0.6 0 7 100 0.3\n0 source 0 0.8 2 0.03 0 -0.2 2.3 50 0.1\n0 fill 60 0.02 0.5\n"          \
    "0.5 piston 0.4 0.13\n"

/* All but the time of the run, which starts again when a scene is opened and goes on through a rewind. */
static void assert_same_faces(Dump ours, Dump theirs) {
    assert_true(ours.count > 0);
    assert_int_equal(ours.count, theirs.count);
    for (size_t i = 0; i < ours.count; i++)
        assert_memory_equal(&ours.rows[i].id, &theirs.rows[i].id, sizeof(Row) - sizeof(double));
}

/* Saves at 2 s, and compares 2 s later. Returns the scene. */
static const char *check_goes_on_alike(const char *script) {
    remove("middle.scene");
    dump_of("--seconds 2 --save middle.scene", script);
    assert_same_faces(dump_of("middle.scene --seconds 2", ""), dump_of("--seconds 4", script));
    return file_read("middle.scene");
}

TEST(bad_fixture_commands_give_file_line_and_cause) {
    const struct {
        const char *command, *cause;
    } cases[] = {
        {"wall 0 0 1", "Y2"},
        {"wall -1 0 1 0", "cut a face"},
        {"wall 0.5 0.5 0.5 0.5", "no size"},
        {"wall 0.5 0.5 1e6 0.5", "X2"},
        {"peg 0.1 0 0.05", "cut a face"},
        {"peg 0.5 0.5 -1", "RADIUS"},
        {"peg 0.5 0.5 0.1 -1", "KICK"},
        {"peg 0.5 0.5 0.1 1 0", "TOP"},
        {"zone a,b 0 0 1 1", "NAME"},
        {"drain out 0 0 one 1", "X2"},
        {"source 0.99 0 1 0.1 0 0 1 5", "would not fit"},
        {"source 0.5 0.5 1 0.1 0 0 0 5", "RATE"},
        {"piston 2 1", "X"},
        {"piston 0 -1", "SPEED"},
        {"heat -1", "TEMPERATURE"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        file_write("bad.txt", test_text("# One face.\n0 spawn 0 0 1 0.1 0 0\n0 %s\n", cases[i].command));
        file_write("bad.scene", test_text("bounce scene 2\nmode faces\n\nspawn 0 0 1 0.1 0 0\n%s\n", cases[i].command));
        Ran script = run("bounce --headless --script bad.txt --measures out.csv"),
            scene = run("bounce bad.scene --headless --seconds 1 --measures out.csv");
        assert_true(script.status == 1 && scene.status == 1 && !file_exists("out.csv"));
        assert_contains(script.err, "bad.txt:3: ");
        assert_contains(scene.err, "bad.scene:5: ");
        assert_contains(script.err, cases[i].cause);
        assert_contains(scene.err, cases[i].cause);
    }
}

TEST(furnished_world_saved_in_mid_run_goes_on_bit_for_bit) {
    assert_contains(check_goes_on_alike(FURNISHED), "bounce scene 3\n");
    Table reopened = measures_of("middle.scene --seconds 2", ""), whole = measures_of("--seconds 4", FURNISHED);
    assert_above(table_last(whole, "drain.out"), 0);
    assert_near(table_last(whole, "area"), 2 * (2 - 3.5 * 0.13), 1e-9);
    const char *const columns[] = {"area", "zone.top", "drain.out"};
    for (size_t i = 0; i < COUNT_OF(columns); i++)
        assert_near(table_last(reopened, columns[i]), table_last(whole, columns[i]), 0);
}

TEST(warm_sides_and_a_sleeping_pile_are_saved_bit_for_bit) {
    check_goes_on_alike("0 set faces.wall_temperature 0.001\n0 fill 100 0.02 0.5");
    check_goes_on_alike(
        "0 set faces.gravity 9\n0 set faces.restitution 0.2\n0 set faces.wall_restitution 0.2\n0 fill 100");
}

TEST(top_speed_of_a_bumper_and_the_count_of_collisions_are_saved) {
    const char *script = "0 peg 0 0 0.2 1 2.5\n0 fill 40";
    assert_contains(check_goes_on_alike(script), "\npeg 0 0 0.2 1 2.5\n");
    assert_near(table_last(measures_of("middle.scene --seconds 2", ""), "collisions"),
                table_last(measures_of("--seconds 4", script), "collisions"), 0);
}

TEST(faces_that_overlap_since_contacts_were_off_are_saved_and_reopened) {
    const char *off = "0 fill 150 0.05 0.3\n0.5 set faces.contacts off\n";
    check_goes_on_alike(off);
    assert_contains(check_goes_on_alike(test_text("%s1.95 set faces.contacts on", off)), "\nghost ");
}

/* A rewind goes back at least as far as it is asked, so the world's own clock says where to compare. */
TEST(rewind_takes_back_fixtures_drains_and_the_piston) {
    const char *script = FURNISHED "2.5 erase 0.2 -0.4\n2.5 heat 0.01\n2.6 piston 1 1\n3 rewind 1";
    Dump rewound = dump_of("--seconds 5", script);
    assert_below(rewound.rows[0].world_time, 4 + 1e-9);
    const char *as_long = test_text("--seconds %.17g", rewound.rows[0].world_time);
    assert_same_faces(rewound, dump_of(as_long, FURNISHED));
    assert_near(table_last(measures_of("--seconds 5", script), "drain.out"),
                table_last(measures_of(as_long, FURNISHED), "drain.out"), 0);
}

TEST(undo_takes_back_each_kind_of_edit_and_redo_repeats_it) {
    const char *const edits[] = {"erase 0.2 -0.4",
                                 "shift -0.5 -0.7 0.001 0",
                                 "wall -1 -0.999 1 -0.9999",
                                 "drain all -1 -1 1 0",
                                 "source 0 0 1 0.01 1 0 9 9",
                                 "piston 1 1",
                                 "heat 0.01"};
    Dump untouched = dump_of("--seconds 2", FURNISHED);
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        const char *edited = test_text(FURNISHED "1 mark\n1 %s\n", edits[i]);
        assert_same_faces(dump_of("--seconds 2", test_text("%s1 undo", edited)), untouched);
        Dump redone = dump_of("--seconds 2", test_text("%s1 undo\n1 redo", edited));
        assert_same_faces(redone, dump_of("--seconds 2", edited));
        assert_true(redone.count != untouched.count ||
                    memcmp(redone.rows, untouched.rows, redone.count * sizeof(Row)) != 0);
    }
}

TEST(recording_of_a_furnished_world_replays_bit_for_bit) {
    Dump live = dump_of("--seed 9 --seconds 4 --record run.recording",
                        FURNISHED "1 mark\n1 erase 0.2 -0.4\n1.5 undo\n2 heat 0.001\n3 rewind 0.5");
    assert_contains(file_read("run.recording"), "bounce recording 3 ");
    assert_same_faces(dump_of("--script run.recording", ""), live);
}
