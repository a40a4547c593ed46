/* Tank inputs and outputs. */
#include "harness/files.h"

#include "formats/tank_file.h"
#include "formats/tank_player.h"
#include "platform/files.h"

#define HEADER "0.01 0.2 16 0.1 1 2 3 4 0.99 0.05 20\n"

static Boids world;
static TankExtras extras;
static TankPlayer player;
static Error error;

static void free_all(void) {
    boids_free(&world);
    tank_player_close(&player);
}

static bool load(Saved saved) {
    free_all();
    test_finally(free_all);
    file_write_bytes("t.in", saved.bytes, saved.size);
    return tank_input_read(file_scanner("t.in"), &world, &extras, &error);
}

static bool open_player(void) {
    Scanner scanner;
    return file_scan_seekable(&scanner, "t.out", &error) && tank_player_open(&player, scanner, &error);
}

static bool open_output(Saved saved) {
    free_all();
    test_finally(free_all);
    file_write_bytes("t.out", saved.bytes, saved.size);
    return open_player();
}

static Saved plainly(const char *text) {
    return (Saved){text, strlen(text)};
}

TEST(tank_inputs_read_alike_however_they_are_typed_and_saved) {
    const char *text = HEADER "\n3\n[1,2,3] [4,5,6]\n(1, 2, 3)(4, 5, 6)\n1 2 3 4 5 6\n1\n[.1,+2.,3E0] [0,-1,0] 7\n";
    for (int form = 0; form < SAVED_FORMS; form++) {
        assert_true(load(text_saved_as(text, form)));
        assert_memory_equal(&world.model, (&(TankModel){0.01, 0.2, 16, 0.1, 1, 2, 3, 4, 0.99, 0.05}),
                            sizeof(TankModel));
        assert_true(extras.length == 20 && world.boids.count == 3 && world.food.count == 1 && !extras.warning.text[0]);
        for (size_t i = 0; i < 3; i++)
            assert_memory_equal(&world.boids.items[i], (&(Boid){{1, 2, 3}, {4, 5, 6}}), sizeof(Boid));
        assert_true(world.food.items[0].position.x == 0.1 && world.food.items[0].time == 7);
    }
}

TEST(ten_field_header_heeds_every_neighbour) {
    assert_true(load(plainly("0.01 0.2 0.1 1 2 3 4 0.99 0.05 20\n0\n0\n")));
    assert_memory_equal(&world.model, (&(TankModel){0.01, 0.2, 0, 0.1, 1, 2, 3, 4, 0.99, 0.05}), sizeof(TankModel));
}

TEST(lines_left_over_are_a_warning) {
    assert_true(load(plainly(HEADER "0\n0\n[0,0,0] [0,0,0] 1\n")));
    assert_contains(extras.warning.text, "t.in:4: warning");
}

TEST(bad_tank_inputs_name_line_and_cause) {
    const char *const cases[][2] = {
        {"", "t.in:1: the file is empty"},
        {"1 2 3\n", "t.in:1: the header has 3 numbers; expected 10 or 11"},
        {"0.01 0.2 0 1 2 3 4 0.99 0.05 20\n", "t.in:1: mass is 0"},
        {"0.01 0.2 1 1 2 3 4 0.99 0 20\n", "t.in:1: dt is 0"},
        {HEADER "3\n[0,0,0] [0,0,0]\n0\n", "t.in:4: expected 3 boids, but found only 1"},
        {HEADER "0\n2\n[0,0,0] [0,0,0] 1\n", "expected 2 pieces of food, but found only 1"},
        {HEADER "2000000000\n", "t.in:2: the number of boids is 2000000000"},
        {HEADER "1\n[0,0] [0,0,0,0]\n0\n", "t.in:3: a vector has 2 numbers"},
        {HEADER "1\n[0,nan,0] [0,0,0]\n0\n", "t.in:3: value 2"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(load(plainly(cases[i][0])));
        assert_contains(error.text, cases[i][1]);
    }
}

TEST(frame_is_written_as_the_old_viewer_reads_it) {
    assert_true(load(plainly(HEADER "1\n0.123456789 -1e-5 0 100 1234567 0.5\n2\n1 2 3 0 0 0 0\n4 5 6 0 0 0 9\n")));
    world.food.items[0].entered = true;
    Bytes scratch = {0};
    FILE *file = fopen("t.out", "w");
    tank_output_header(file, 1, 0);
    tank_output_frame(file, &world, &scratch);
    fclose(file);
    array_free(&scratch);
    assert_string_equal(file_read("t.out"), "1\n1\n[0.123457,-1e-05,0] [100,1.23457e+06,0.5]\n1\n[1,2,3]\n");
}

TEST(outputs_play_in_every_dialect) {
    const char *text = "# made by hand\n2 24\n1\n[0,0,0][1,0,0]\n0\n\n2\n[0.1, 0.2, 0] [1, 2, 3] [1,0.5,0]\n"
                       "[0,0,0] [0,0,0] [6]\n1\n[0.3,0,0] [0,1,0] [2]\n";
    for (int form = 0; form < SAVED_FORMS; form++) {
        assert_true(open_output(text_saved_as(text, form)));
        assert_true(player.frames == 2 && player.rate == 24 && tank_player_show(&player, 1, INT64_MAX));
        const TankItem *fish = player.shown.fish.items, *food = player.shown.food.items;
        assert_true(fish[0].position.y == 0.2 && fish[0].velocity.z == 3 && fish[0].colour[1] == 0.5 &&
                    !fish[1].coloured);
        assert_true(food[0].position.x == 0.3 && food[0].colour[1] == 1);
        assert_true(tank_player_show(&player, 0, INT64_MAX) && player.shown.fish.count == 1);
    }
}

TEST(output_plays_up_to_a_fault_and_names_its_line) {
    assert_true(open_output(plainly("9\n1\n[0,0,0] [0,0,0]\n0\n1\n[1,0,0] [0,0,0]\n0\n1\n[2,0,0] [0,")));
    assert_false(tank_player_show(&player, 5, INT64_MAX));
    assert_contains(player.fault.text, "t.out:9: ");
    assert_contains(player.fault.text, "(frame 2)");
    assert_true(player.frames == 2 && player.shown.fish.items[0].position.x == 1);
}

TEST(long_output_is_read_only_as_far_as_it_is_asked_and_seeks_both_ways) {
    enum { FRAMES = 150000 };
    FILE *file = fopen("t.out", "w");
    fprintf(file, "%d\n", FRAMES);
    for (int i = 0; i < FRAMES; i++)
        fprintf(file, "1\n[%d,0,0] [0,0,0]\n0\n", i);
    fclose(file);
    test_finally(free_all);
    assert_true(open_player());
    assert_false(tank_player_show(&player, FRAMES - 1, 1000));
    assert_below(scanner_mark(&player.scanner).offset, 1100);
    const size_t visits[] = {FRAMES - 1, 7, 100000, 99999, 0, 100001};
    for (size_t i = 0; i < COUNT_OF(visits); i++) {
        assert_true(tank_player_show(&player, visits[i], INT64_MAX));
        assert_near(player.shown.fish.items[0].position.x, visits[i], 0);
    }
    assert_below(player.marks.capacity, 10000);
}

TEST(input_that_ends_after_the_boids_has_no_food_and_a_warning) {
    assert_true(load(plainly(HEADER "1\n[0,0,0] [0,0,0]\n")));
    assert_true(world.boids.count == 1 && world.food.count == 0);
    assert_contains(extras.warning.text, "t.in:3: warning: the file ends after the boids");
    assert_false(load(plainly(HEADER)));
}

#define FISH "[0.1,0,0] [0.03,-0.02,0]\n"

TEST(miscounted_outputs_name_the_cause) {
    const char *const cases[][2] = {
        {"2\n3\n" FISH FISH "0\n3\n" FISH FISH FISH "0\n",
         "t.out:5: frame 0 has only 2 of the 3 fish that line 2 counts"},
        {"2\n1\n" FISH "0\n2\n" FISH "0\n", "t.out:7: frame 1 has only 1 of the 2 fish that line 5 counts"},
        {"1\n1\n" FISH FISH "0\n", "t.out:4: frame 0 has more fish than the 1 that line 2 counts"},
        {"3\n2\n" FISH FISH "2\n" FISH FISH "2\n" FISH FISH,
         "t.out:5: the next frame begins here, so frame 0 lacks the number of pieces of food"},
        {"1\n1\n" FISH, "t.out:3: the file ends, and frame 0 lacks the number of pieces of food"},
        {"1\n1\n" FISH "[0,0,0]\n", "t.out:4: frame 0 has food here, but lacks the number of pieces of food"},
        {"2\n1\n" FISH "2\n[0,0,0]\n1\n" FISH "0\n", "t.out:6: frame 0 has only 1 of the 2 pieces of food"},
        {"2\n1\n" FISH "1\n[0,0,0]\n[0,0,0]\n1\n" FISH "0\n",
         "t.out:6: frame 0 has more pieces of food than it counts"},
        {"2\n1\n" FISH "0\n2\n" FISH,
         "t.out:6: the file is cut short after 1 of its 2 frames: the next has only 1 of its 2 fish"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        if (open_output(plainly(cases[i][0]))) {
            assert_false(tank_player_show(&player, player.frames - 1, INT64_MAX));
            error = player.fault;
        }
        assert_contains(error.text, cases[i][1]);
    }
}

TEST(coloured_food_is_not_taken_for_fish) {
    assert_true(open_output(plainly("1\n1\n" FISH "1\n[0.1,0,0] [0,1,0]\n")));
    assert_int_equal(player.shown.food.count, 1);
}

TEST(frames_beyond_the_count_are_a_warning) {
    assert_true(open_output(plainly("2\n1\n" FISH "0\n1\n" FISH "0\n\n# end\n")));
    assert_true(tank_player_show(&player, 1, INT64_MAX) && !player.warnings[ODDITY_FRAME_COUNT].text[0]);
    assert_true(open_output(plainly("2\n1\n" FISH "0\n1\n" FISH "0\n1\n" FISH "0\n")));
    assert_true(tank_player_show(&player, 1, INT64_MAX) && tank_player_show(&player, 0, INT64_MAX));
    assert_contains(player.warnings[ODDITY_FRAME_COUNT].text, "t.out:8: warning: the file goes on after the 2 frames");
}

TEST(lost_fish_play_on_however_they_are_spelt) {
    const char *const spellings[] = {"nan",      "-nan",   "-nan(ind)", "nan(snan)", "NaN",     "inf",      "-inf",
                                     "Infinity", "\u221E", "1e16",      "1e999",     "-1.#IND", "1.#INF00", "1.#QNAN0"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        const char *lost = test_text("2\n" FISH "(0,0,0) (0,%s,%s)\n0\n", spellings[i], spellings[i]);
        assert_true(open_output(plainly(test_text("3\n2\n" FISH FISH "0\n%s%s", lost, lost))));
        assert_true(tank_player_show(&player, 2, INT64_MAX) && player.shown.lost == 1);
        assert_true(player.shown.fish.items[1].is_lost && !player.shown.fish.items[0].is_lost);
        assert_contains(player.warnings[ODDITY_LOST_FISH].text,
                        "t.out:8: warning: frame 1 is the first with a lost fish: fish 1 has vy = ");
    }
    assert_false(open_output(plainly("1\n1\n[nano,0,0] [0,0,0]\n0\n")));
}

TEST(short_numbers_are_read_as_strtod_reads_them) {
    Random random = random_stream(1, 1);
    for (int i = 0; i < 20000; i++) {
        char text[64];
        double value = 0;
        text_format(text, sizeof text, "%.*f,", i % 18, random_between(&random, -1, 1) * pow(10, i % 11 - 3));
        assert_int_equal(*number_scan(text, false, &value), ',');
        assert_near(value, strtod(text, NULL), 0);
    }
}

static double rounding_in(const char *longest, double value) {
    return number_rounding(value, number_digits(longest, longest + strlen(longest)));
}

TEST(rounding_follows_the_digits_that_are_written) {
    assert_near(rounding_in("-1.23457e-05", 0.5), 5e-7, 1e-20);
    assert_near(rounding_in("-1.23457e-05", 0.1), 5e-7, 1e-20);
    assert_near(rounding_in("-1.23457e-05", -0.0123), 5e-8, 1e-20);
    assert_near(rounding_in("-1.23457e-05", 12), 5e-5, 1e-18);
    assert_near(rounding_in("0.1230", 0.0001), 5e-5, 1e-18);
    assert_near(rounding_in("0.1230", 0), 5e-5, 1e-18);
}
