/* What the instruments read, and the files that they save. */
#include "unit/toy_rig.h"

#include "formats/number.h"
#include "screens/instruments/instruments.h"
#include "widgets/chart.h"

#define CARTS                                                                                                          \
    "mode faces\nclear\nset faces.restitution 0.5\nspawn -0.5 0 1 0.1 0.5 0\nspawn 0 0 1 0.1 0 0\nedit 0 mass 3\n"     \
    "edit 1 mass 1\n"

static const Readings *readings(void) {
    return toy->workbench->readings[0];
}

/* One of the two in the last hit. */
static const Collider *collider(uint32_t id) {
    const Collision *hit = readings_last_collision(readings(), frame());
    assert_non_null(hit);
    assert_true(hit->bodies[0].id == id || hit->bodies[1].id == id);
    return &hit->bodies[hit->bodies[0].id != id];
}

static const char *shown(double value) {
    return test_text("%s", number_show((char[NUMBER_BYTES]){0}, value, 4));
}

/* Of both, before (0) or after (1). */
static double energy_in_hit(int when) {
    double sum = 0;
    for (uint32_t id = 0; id < 2; id++) {
        const Collider *one = collider(id);
        double rim = readings_last_collision(readings(), frame())->is_rough ? one->radius * one->spin[when] : 0;
        sum += one->mass * (vec3_dot(one->velocity[when], one->velocity[when]) / 2 + rim * rim / 4);
    }
    return sum;
}

TEST(what_is_equal_in_a_hit_reads_as_equal) {
    const char *pair =
        "mode faces\nclear\nspawn -0.5 0 1 0.05 35 0\nspawn 0 0 1 0.2 0 0\nedit 0 mass 0.15\nedit 1 mass 70\n";
    begin("");
    tap("Space");
    drop_scene(pair);
    tap(".");
    assert_string_equal(shown(energy_in_hit(0)), "91.88"); /* 91.875 */
    assert_string_equal(shown(energy_in_hit(1)), "91.88");
    drop_scene(test_text("%sset faces.restitution 0", pair));
    tap(".");
    for (uint32_t id = 0; id < 2; id++)
        assert_near(collider(id)->velocity[1].x, 0.15 * 35 / 70.15, 1e-14);
    assert_string_equal(shown(nextafter(91.875, 0)), "91.88");
    assert_string_equal(number_show((char[NUMBER_BYTES]){0}, 1299.6, 2), "1300");
}

TEST(last_hit_of_rough_faces_has_their_spin_and_keeps_their_energy) {
    begin("");
    drop_scene(CARTS "set faces.restitution 1\nset faces.rough on\nedit 1 y 0.1");
    toy_play(toy, 45);
    assert_near(collider(1)->spin[0], 1.5, 0);
    assert_near(collider(1)->spin[1], body(1).spin, 0);
    assert_near(body(1).spin, 1, 1e-12); /* the rims slip at 0.3 - 0.25 m/s */
    assert_near(energy_in_hit(1), energy_in_hit(0), 1e-15);
    toy_press(toy, "Measure");
    toy_press(toy, "Save the measurements");
    toy_play(toy, 1);
    assert_contains(file_read("bounce-0001.hit.csv"), "vz_after,radius,spin_before,spin_after\n");
}

TEST(last_hit_is_exact_under_gravity_and_though_a_wall_follows_at_once) {
    begin("");
    tap("Space");
    drop_scene(
        "mode faces\nclear\nset faces.gravity 6\nspawn 0.68 0 1 0.1 3 0\nspawn 0.89 0 1 0.1 0 0\nedit 1 density 0.5");
    tap(".");
    assert_int_equal(body(1).generation, 3); /* it came back off the side, and struck the first again */
    assert_vec3(collider(1)->velocity[0], -4, collider(0)->velocity[0].y, 0, 1e-14);
    assert_near(collider(0)->velocity[0].x, 1, 1e-14);
    assert_near(collider(0)->velocity[1].y, collider(0)->velocity[0].y, 1e-14);
}

TEST(pausing_at_a_hit_shows_before_and_after_at_any_pace) {
    begin("");
    drop_scene(CARTS "set lab.collision on\nset lab.pause on");
    tap("F8 F8 F8");
    toy_play(toy, 100);
    assert_true(toy->shell->pacer.paused);
    assert_contains(remark(), "Paused at a hit");
    assert_false(readings_at(readings(), frame(), frame()->age - 1)->collision.happened);
    assert_vec3(collider(0)->velocity[0], 0.5, 0, 0, 0);
    assert_vec3(collider(1)->velocity[0], 0, 0, 0, 0);
    assert_vec3(collider(0)->velocity[1], 0.3125, 0, 0, 1e-15);
    assert_vec3(collider(1)->velocity[1], 0.5625, 0, 0, 1e-15);
    tap(", ,");
    assert_null(readings_last_collision(readings(), frame()));
}

TEST(last_hit_of_two_spheres_is_exact_too) {
    begin("spheres");
    drop_scene("mode spheres\nset spheres.gravity 0\nset spheres.restitution 1\nclear\nbody -0.5 0 0 0.5 0 0\nbody 0.3 "
               "0 0 0 0 0");
    toy_play(toy, 80);
    assert_vec3(collider(0)->velocity[0], 0.5, 0, 0, 0);
    assert_vec3(collider(1)->velocity[0], 0, 0, 0, 0);
    assert_vec3(collider(1)->velocity[1], 0.5, 0, 0, 1e-15);
}

TEST(stepping_back_trims_the_charts_and_keeps_the_rest) {
    begin("");
    drop_scene(CARTS "set lab.plots on");
    long began = frame()->age;
    toy_play(toy, 60);
    tap(", , , .");
    tap("Space");
    toy_play(toy, 2);
    for (long age = began; age <= frame()->age; age++)
        assert_near(readings_at(readings(), frame(), age)->measures.momentum.x, 1.5, 1e-14);
}

TEST(charted_pressure_of_an_ideal_gas_is_n_kt_over_a) {
    begin("");
    drop_scene("mode faces\nclear\nset faces.contacts off\nfill 2000 0.002 2");
    toy_play(toy, 400);
    const Sample *last = readings_at(readings(), frame(), frame()->age);
    PressureReading reading = readings_pressure(readings(), frame(), last);
    assert_near(reading.pressure * reading.area / (2000 * last->measures.temperature), 1, 0.02);
}

TEST(pressure_just_after_heat_has_nothing_in_it_from_before) {
    begin("");
    drop_scene("mode faces\nclear\nset faces.contacts off\nfill 4000 0.002 2");
    toy_play(toy, 200);
    tap("Ctrl+L Ctrl+L");
    toy_play(toy, 5);
    assert_false(
        pressure_is_known(readings_pressure(readings(), frame(), readings_at(readings(), frame(), frame()->age))));
    toy_play(toy, 35);
    const Sample *last = readings_at(readings(), frame(), frame()->age);
    PressureReading reading = readings_pressure(readings(), frame(), last);
    assert_true(pressure_is_known(reading));
    assert_near(reading.pressure * 4 / (4000 * last->measures.temperature), 1, 0.03);
    tap("Shift+F12");
    toy_play(toy, 1);
    assert_string_equal(run_well("tail -n 100 bounce-0001.charts.csv | cut -d, -f10 | grep -c '^0*$'"), "1\n");
    assert_string_equal(run_well("cut -d, -f10 bounce-0001.charts.csv | grep -c '^$'"), "1\n");
}

TEST(pointing_at_a_heap_of_dots_reads_the_newest) {
    const Vec2 dots[] = {{2, 250}, {2, 260}, {2.01, 276}, {3, 170}};
    const Series series = {.style = SERIES_POINTS, .points = dots, .count = COUNT_OF(dots)};
    assert_near(series_point_at(&series, 2.2, 0.05)->y, 250, 0);
    assert_near(series_point_at(&series, 2.8, 0.05)->y, 170, 0);
}

TEST(speeds_of_two_gases_are_true_and_apart) {
    begin("");
    tap("Space");
    drop_scene("mode faces\nclear\nset lab.histogram on\nfill 400 0.014 0.1 100 -1 0\nfill 400 0.014 1 1 0 1");
    const double speeds[SPEED_KINDS] = {1, 0, 0.1};
    for (int k = 0; k < SPEED_KINDS; k += 2) {
        const SpeedKind *kind = &readings()->speeds.kinds[k];
        assert_near(kind->count, 400, 0);
        assert_near(kind->bins[(int)(speeds[k] / kind->reach * SPEED_BINS)], 1, 1e-12);
    }
    assert_near(readings()->speeds.kinds[2].mass / readings()->speeds.kinds[0].mass, 100, 1e-9);
}

TEST(speeds_reach_the_fastest_body) {
    begin("");
    tap("Space");
    drop_scene("mode faces\nclear\nset lab.histogram on\nfill 100 0.01 0.1\nedit 0 vx 5 vy 0");
    const SpeedKind *kind = &readings()->speeds.kinds[0];
    assert_above(kind->reach, 5);
    assert_near(kind->bins[(int)(5 / kind->reach * SPEED_BINS)], 0.01, 1e-12);
}

TEST(button_saves_the_table_and_the_charts) {
    begin("");
    drop_scene(CARTS "set lab.table on\nset lab.histogram on\nzone right 0 -1 1 1");
    toy_play(toy, 60);
    toy_press(toy, "Save the measurements");
    toy_play(toy, 1);
    const char *table = file_read("bounce-0001.table.csv"), *charts = file_read("bounce-0001.charts.csv");
    double mass, x, vx, px;
    assert_contains(table, "id,mass,x,y,z,vx,vy,vz,px,py,pz,kinetic,potential\n0,");
    const char *total = strstr(table, "\ntotal,");
    assert_non_null(total);
    double *const cells[] = {&mass, &x, NULL, NULL, &vx, NULL, NULL, &px};
    char *rest = strchr(total, ',');
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        double value = strtod(rest + 1, &rest);
        if (cells[i])
            *cells[i] = value;
    }
    assert_near(mass, 4, 1e-14);
    assert_near(vx, 0.375, 1e-14);
    assert_near(px, 1.5, 1e-14);
    assert_contains(file_read("bounce-0001.hit.csv"), "vz_after\n0,3");
    assert_contains(charts, ",vz,zone.right\n");
    assert_in_range(strtol(run_well("wc -l <bounce-0001.charts.csv"), NULL, 10), 61, 63);
    assert_contains(file_read("bounce-0001.speeds.csv"), "mass,from_speed,to_speed,share,maxwell\n");
}

TEST(files_of_one_save_share_a_number) {
    begin("");
    drop_scene(CARTS "set lab.table on");
    toy_play(toy, 2);
    toy_press(toy, "Save the measurements"); /* before there has been a hit */
    toy_play(toy, 60);
    toy_press(toy, "Save the measurements");
    toy_play(toy, 1);
    assert_string_equal(run_well("echo bounce-*.csv"),
                        "bounce-0001.charts.csv bounce-0001.table.csv bounce-0002.charts.csv bounce-0002.hit.csv "
                        "bounce-0002.table.csv\n");
}

TEST(radius_keeps_whichever_of_mass_and_density_was_typed_last) {
    begin("");
    make_face(0, 0, "1 0.1 0 0");
    toy_press(toy, "Move");
    toy_click(toy, at(0, 0));
    toy_enter(toy, "mass", "1");
    toy_enter(toy, "radius", "0.2");
    assert_near(body(0).mass, 1, 1e-15);
    toy_enter(toy, "density", "3");
    toy_enter(toy, "radius", "0.1");
    assert_near(body(0).density, 3, 0);
}

TEST(error_goes_with_the_next_good_edit) {
    const char *const mistakes[] = {"0.95", "left"};
    begin("");
    make_face(0, 0, "1 0.1 0 0");
    toy_press(toy, "Move");
    toy_click(toy, at(0, 0));
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        toy_enter(toy, "x", mistakes[i]);
        toy_play(toy, 5);
        assert_above(toy->shell->notices.remark_seconds, 0);
        toy_enter(toy, "x", "0.5");
        assert_true(toy->shell->notices.remark_seconds <= 0);
    }
}

TEST(ruler_is_dragged_by_an_end_or_whole_and_makes_no_face) {
    begin("--set lab.ruler=on");
    const Ruler *ruler = &toy->workbench->arena.pointer.ruler;
    toy_drag(toy, at(0.5, -0.6), at(-0.2, -0.2));
    assert_near(vec2_length(vec2_sub(ruler->ends[1], ruler->ends[0])), 0.5, 1e-9);
    toy_drag(toy, at(-0.35, -0.4), at(0.9, -0.4));
    assert_near(vec2_length(vec2_sub(ruler->ends[1], ruler->ends[0])), 0.5, 1e-9);
    assert_near(ruler->ends[1].x, 1, 1e-9);
    assert_int_equal(count(), 0);
}

TEST(scene_that_waits_opens_paused_on_its_instruments) {
    begin("");
    drop_scene(CARTS "set lab.wait on\nset lab.table on");
    toy_play(toy, 30);
    assert_near(body(0).position.x, -0.5, 0);
    toy_paint(toy);
    assert_int_equal(toy->workbench->panels.dock, DOCK_MEASURE);
}

TEST(every_instrument_draws_in_every_mode_with_bodies_or_none) {
    static const char *const subjects[] = {"pressure", "zones", "speed"};
    begin("--set lab.table=on --set lab.collision=on --set lab.momenta=on --set lab.pressure_area=on --set "
          "lab.histogram=on "
          "--set lab.grid=on --size=1280x2000 --set hud.scale=2");
    for (int mode = 0; mode < 4; mode++) {
        tap(test_text("%d", mode + 1));
        for (size_t i = 0; i < COUNT_OF(subjects); i++) {
            session_set(toy->session, test_text("lab.chart %s", subjects[i]));
            toy_play(toy, 3);
            toy_paint(toy);
            assert_int_equal(__builtin_popcount(instruments_in_use(toy->model)), mode == 0 ? 6 : 5);
        }
    }
}

TEST(escape_closes_the_chooser_and_lets_a_face_go_before_it_quits) {
    begin("");
    make_face(0, 0, "1 0.1 0 0");
    tap("Space");
    toy_click(toy, at(0, 0));
    assert_true(toy->workbench->arena.pointer.choice.is_made);
    toy_press(toy, "Measure");
    toy_press(toy, "Instruments");
    assert_non_null(toy_find(toy, "Pause at collisions"));
    tap("Esc");
    assert_null(toy_find(toy, "Pause at collisions"));
    tap("Esc");
    assert_false(toy->workbench->arena.pointer.choice.is_made || toy->result.done);
    tap("Esc");
    assert_true(toy->result.done);
}

TEST(trail_outlasts_a_step_back_and_is_cut_where_play_goes_on) {
    begin("--set look.trails=on --set look.trail_seconds=10");
    make_face(-0.8, 0, "1 0.05 0.5 0");
    toy_play(toy, 90);
    for (int i = 0; i < 30; i++)
        tap(",");
    const Trails *trails = &toy->workbench->arena.trails;
    assert_near(trails->trails.items[0].points.items[0].at.x, -0.8, 0.01);
    tap("Space");
    toy_play(toy, 2);
    const Trail *trail = &trails->trails.items[0];
    assert_near(trail->points.items[0].at.x, -0.8, 0.01);
    for (size_t i = 0; i < trail->points.count; i++)
        assert_below(trail->points.items[i].at.x, body(0).position.x + 1e-9);
}

TEST(scene_from_the_gallery_starts_at_the_usual_pace_with_the_first_tool) {
    begin("");
    tap("F8 F8 Space 8");
    toy_press(toy, "Gallery");
    toy_press(toy, "Billiard break");
    assert_true(!toy->shell->pacer.paused && toy->shell->pacer.doublings == 0);
    assert_string_equal(pointer_tool(&toy->workbench->arena.pointer, frame())->action, "tool_add");
}
