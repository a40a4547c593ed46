/* --measures: its columns, and what they hold. */
#include "harness/table.h"

#define HEADER "time,world_time,count,kinetic,potential,px,py,pz,temperature,pressure,area,collisions"

TEST(measures_of_one_face_are_those_worked_by_hand) {
    Table table = measures_of("--seconds 8 --every 4", "0 spawn 0 0 1 0.2 -0.4 0.3\n0 edit 0 mass 2");
    assert_string_equal(table.header, HEADER);
    assert_int_equal(table.rows, 3);
    const double first[] = {0, 0, 1, 0.25, 0, -0.8, 0.6, 0, 0.25, 0, 4, 0};
    for (size_t i = 0; i < COUNT_OF(first); i++)
        assert_near(table.cells[i], first[i], 1e-12);
    /* It meets the left side at 2 s and the top at 2.67 s, and gives each 2 m v. The sides are 8 m long. */
    assert_near(table_cell(table, 1, "pressure"), (1.6 + 1.2) / 8 / 4, 1e-9);
    assert_near(table_cell(table, 1, "px"), 0.8, 1e-12);
    assert_near(table_cell(table, 1, "py"), -0.6, 1e-12);
    assert_near(table_cell(table, 1, "collisions"), 0, 0);
}

TEST(measures_have_a_column_for_each_zone_and_drain_that_the_run_had) {
    Table table = measures_of("--seconds 3 --every 1", "0 spawn -0.5 0 1 0.05 0.4 0\n0 zone early -1 -1 0 1\n"
                                                       "1.5 zone late 0 -0.5 0.9 0.5\n1.5 erase -1 0.9\n"
                                                       "2.2 drain out 0.5 -1 1 1");
    assert_string_equal(table.header, HEADER ",zone.early,zone.late,drain.out");
    const double counts[][3] = {{1, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    assert_int_equal(table.rows, COUNT_OF(counts));
    for (size_t row = 0; row < table.rows; row++)
        assert_memory_equal(&table.cells[(row + 1) * table.columns - 3], counts[row], sizeof counts[row]);
    assert_near(table_last(table, "count"), 0, 0);
}

TEST(measures_that_a_mode_lacks_are_0) {
    const char *const modes[] = {"balls", "spheres", "boids"};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        Table table = measures_of(test_text("%s --seconds 1", modes[i]), "");
        assert_string_equal(table.header, HEADER);
        assert_near(table_last(table, "pressure"), 0, 0);
        assert_near(table_last(table, "area"), 0, 0);
        assert_int_equal(table_last(table, "potential") != 0, strcmp(modes[i], "spheres") == 0);
        assert_above(table_last(table, "kinetic"), 0);
        assert_near(table_last(table, "temperature") * table_last(table, "count") / table_last(table, "kinetic"),
                    2.0 / 3, 1e-12);
    }
}

TEST(potential_is_m_g_h_and_0_at_rest_on_the_floor) {
    Table face = measures_of("--seconds 5 --every 5", "0 set faces.gravity 2\n0 set faces.wall_restitution 0.3\n"
                                                      "0 spawn 0 0.2 1 0.2 0 0\n0 edit 0 mass 3");
    assert_near(table_cell(face, 0, "potential"), 3 * 2 * 1, 1e-12);
    assert_near(table_last(face, "potential"), 0, 1e-9);
    Table sphere =
        measures_of("spheres --seconds 5 --every 5", "0 set spheres.restitution 0.3\n0 clear\n0 body 0 0.15 0 0 0 0");
    assert_near(table_cell(sphere, 0, "potential"), 1 * 2 * 1, 1e-12);
    assert_near(table_last(sphere, "potential"), 0, 1e-3);
}
