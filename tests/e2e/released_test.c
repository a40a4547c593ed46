/* What version 1.0.0 wrote must still open, and what it computed must still come out, bit for bit. */
#include "harness/files.h"

#define RELEASED "\"$PROJECT/tests/released\""

TEST(released_scenes_open_to_their_states_and_go_on_alike) {
    const char *const modes[] = {"faces", "balls", "spheres", "boids"};
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        run_well("bounce " RELEASED "/%s.scene --headless --seconds 2 --every 2 --dump - | cmp - " RELEASED "/%s.csv",
                 modes[i], modes[i]);
}

TEST(released_recording_replays_every_mode) {
    run_well("bounce --headless --script " RELEASED "/run.recording --every 1 --dump - | cmp - " RELEASED "/run.csv");
}

TEST(released_settings_and_parameters_give_the_released_scene) {
    file_write("script", "0 caption Saved: a few faces\n0 fill 8\n0 click 0 0\n1 click 0.5 0.5\n1.5 click -0.5 -0.8\n");
    Ran ran = run("bounce --headless --params " RELEASED "/parameters.txt --settings " RELEASED
                  "/settings.ini --seed 7 --script script --seconds 2 --dump -");
    assert_string_equal(ran.err, "");
    Dump ours = dump_parse(ran.out), theirs = dump_parse(file_read(project_file("tests/released/faces.csv")));
    assert_true(ours.count >= 8 && theirs.count == 2 * ours.count);
    for (size_t i = 0; i < ours.count; i++)
        assert_memory_equal(&ours.rows[i].id, &theirs.rows[i].id, sizeof(Row) - sizeof(double));
}

/* In 1.0.0 the radius of these crowds came from the C library's cube root, whose last bit is not ours. */
TEST(crowds_sized_by_a_cube_root_stay_within_rounding_of_the_release) {
    const struct {
        const char *mode;
        int count;
        double seconds;
    } runs[] = {{"balls", 5000, 0.5}, {"spheres", 2500, 0.25}};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        file_write("script", test_text("0 mode %s\n0 set %s.count %d", runs[i].mode, runs[i].mode, runs[i].count));
        Dump ours = dump_parse(run_well(
            "bounce --headless --script script --seconds %g --dump - | awk 'NR %% 100 == 1'", runs[i].seconds));
        Dump theirs = dump_parse(file_read(project_file(test_text("tests/released/many_%s.csv", runs[i].mode))));
        assert_true(ours.count == (size_t)runs[i].count / 100 && theirs.count == ours.count);
        for (const Row *row = ours.rows, *old = theirs.rows; row < ours.rows + ours.count; row++, old++) {
            assert_vec3(((Vec3){row->x, row->y, row->z}), old->x, old->y, old->z, 1e-11);
            assert_vec3(((Vec3){row->vx, row->vy, row->vz}), old->vx, old->vy, old->vz, 1e-11);
            assert_near(row->radius, old->radius, 1e-15 * old->radius);
        }
    }
}

/* Each sum is what `cksum` gave for the dump of 1.0.0, or of 1.2.0 for the balls and spheres above. All but the first
 * and last are past the size at which threads begin. */
TEST(fixed_runs_keep_their_hashes_on_one_thread_and_three) {
    const struct {
        const char *script;
        double seconds;
        const char *sum;
    } runs[] = {
        {"0 set faces.gravity 1\n0 set faces.rough on\n0 fill 300", 5, "2888837511 50109\n"},
        {"0 fill 24000", 0.6, "3471281220 4232283\n"},
        {"0 mode balls\n0 set balls.count 5000", 0.5, "2124177649 812967\n"},
        {"0 mode spheres\n0 set spheres.count 2500", 1, "3171638138 409577\n"},
        {"0 mode boids\n0 clear\n0 tank 0.01 0.1 7 1 2e-4 0.22 2 0.06 0.9997 0.02\n0 fill 3000\n0 food 0 0 0", 0.5,
         "459083187 469602\n"},
        {"0 mode boids\n0 clear\n0 tank 0.01 0.03 0 0.1 1e-8 0.01 0.1 0.01 1 0.02\n0 fill 4500\n0 food 0 0 0", 0.5,
         "1476017505 716029\n"},
        {"0 fill 3000\n1 rewind 0.5", 1.2, "519686655 520552\n"},
    };
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        file_write("script", runs[i].script);
        for (int threads = 1; threads <= 3; threads += 2)
            assert_string_equal(run_well("bounce --headless --script script --seconds %g --threads %d --dump - | cksum",
                                         runs[i].seconds, threads),
                                runs[i].sum);
    }
    assert_string_equal(run_well("fishtank " RELEASED "/tank.in - | cksum"), "1761592608 73699\n");
}
