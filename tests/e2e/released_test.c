/* What version 1.0.0 wrote must still open, to the very state that it had. From there it may go on differently. */
#include "harness/files.h"

#define RELEASED "\"$PROJECT/tests/released\""

TEST(released_scenes_open_to_their_states) {
    const char *const modes[] = {"faces", "balls", "spheres", "boids"};
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        assert_string_equal(run_well("bounce " RELEASED "/%s.scene --headless --seconds 0 --dump -", modes[i]),
                            run_well("grep -v '^2,' " RELEASED "/%s.csv", modes[i]));
}

TEST(released_recording_makes_the_same_bodies_in_every_mode) {
    assert_string_equal(
        run_well("bounce --headless --script " RELEASED "/run.recording --every 1 --dump - | cut -d, -f1,2,9,10"),
        run_well("cut -d, -f1,2,9,10 " RELEASED "/run.csv"));
}

TEST(released_settings_and_parameters_give_the_released_scene) {
    file_write("script", "0 caption Saved: a few faces\n0 fill 8\n0 click 0 0\n1 click 0.5 0.5\n1.5 click -0.5 -0.8\n");
    Ran ran = run("bounce --headless --params " RELEASED "/parameters.txt --settings " RELEASED
                  "/settings.ini --seed 7 --script script --seconds 2 --dump -");
    assert_string_equal(ran.err, "");
    Dump ours = dump_parse(ran.out), theirs = dump_parse(file_read(project_file("tests/released/faces.csv")));
    assert_true(ours.count >= 8 && theirs.count == 2 * ours.count);
    for (size_t i = 0; i < ours.count; i++)
        assert_vec3(((Vec3){ours.rows[i].x, ours.rows[i].y, ours.rows[i].mass}), theirs.rows[i].x, theirs.rows[i].y,
                    theirs.rows[i].mass, 1e-6);
}

TEST(released_tank_input_runs) {
    assert_contains(run_well("fishtank " RELEASED "/tank.in out && fishtank --check " RELEASED "/tank.in out"),
                    "match");
}
