/* What the arena looks like as it is played. */
#include "unit/toy_rig.h"

#include "harness/pixels.h"

/* A copy of the arena's part of the picture. */
static Image arena_picture(void) {
    Image whole = toy_paint(toy);
    Rect area = toy->workbench->arena.area;
    size_t row = sizeof(uint32_t) * area.width;
    Image part = {test_keep(memory_zeroed(row * area.height)), area.width, area.height, area.width};
    for (int y = 0; y < area.height; y++)
        memcpy(part.pixels + y * part.stride, whole.pixels + (area.top + y) * whole.stride + area.left, row);
    return part;
}

static Colour colour_at(double x, double y) {
    Vec2 pixel = at(x, y);
    return image_at(toy_paint(toy), pixel.x, pixel.y);
}

static void begin_with_a_still_face(const char *more) {
    begin(more);
    tap("Space");
    drop_scene("mode faces\nset faces.spin off\nspawn 0 0 1 0.5 0 0");
}

TEST(face_is_filled_white_until_it_is_angered_or_classic) {
    begin_with_a_still_face("");
    Colour calm = colour_at(0, 0.42);
    assert_true(calm.red > 200 && calm.green > 200 && calm.blue > 200);
    toy_click(toy, at(0, -0.3));
    toy_send(toy, (InputEvent){.kind = EVENT_POINTER_LEAVE});
    Colour angry = colour_at(0, 0.42);
    assert_true(angry.red > 200 && angry.green < 100 && angry.blue < 100);
    tap("Space");
    toy_play(toy, 10 * TICKS_PER_SECOND);
    assert_int_equal(colour_pixel(colour_at(0, 0.42)), colour_pixel(calm));
    tap("Y");
    assert_int_equal(colour_pixel(colour_at(0, 0.42)), colour_pixel(toy->shell->ui.palette.background));
}

TEST(pupils_watch_the_pointer_unless_effects_are_off) {
    for (int effects = 0; effects < 2; effects++) {
        begin_with_a_still_face(effects ? "" : "--set=look.effects=off");
        tap("6");
        toy_move(toy, at(-0.8, 0));
        Image left = arena_picture();
        toy_move(toy, at(0.8, 0));
        assert_int_equal(image_differences(left, arena_picture()) > 0, effects);
    }
}

TEST(hit_squashes_a_face_in_the_picture_only) {
    const char *worlds[2];
    for (int effects = 0; effects < 2; effects++) {
        begin(effects ? "" : "--set=look.effects=off");
        make_face(0.5, 0, "1 0.3 2 0");
        toy_play(toy, 9); /* it meets the wall in the sixth tick */
        assert_below(body(0).velocity.x, 0);
        Image hit = arena_picture();
        Effects *shown = &toy->shell->effects;
        memset(shown->hits, 0, sizeof shown->hits);
        assert_int_equal(image_differences(hit, arena_picture()) > 0, effects);
        toy_play(toy, 20);
        worlds[effects] = world_text();
    }
    assert_string_equal(worlds[0], worlds[1]);
}

TEST(pointing_at_a_face_shows_nothing_of_the_next_and_covers_nothing) {
    begin_with_a_still_face("--set=look.effects=off");
    toy_move(toy, at(0.1, 0.1));
    Image before = arena_picture();
    file_write("p.txt", "1 0.2 1 1");
    toy_play(toy, 15);
    assert_int_equal(image_differences(before, arena_picture()), 0);
    toy_move(toy, at(-0.2, -0.1));
    assert_int_equal(image_differences(before, arena_picture()), 0);
    toy_move(toy, at(0.7, 0.7));
    assert_above(image_differences(before, arena_picture()), 100);
}

static int marks_along(double from_x, double to_x) {
    Vec2 from = at(from_x, 0), to = at(to_x, 0);
    Image image = toy_paint(toy);
    Colour ground = toy->shell->ui.palette.background;
    int marks = 0;
    for (int x = (int)from.x; x < to.x; x++)
        marks += colour_pixel(image_at(image, x, from.y)) != colour_pixel(ground);
    return marks;
}

TEST(throw_shows_its_path_as_far_as_the_first_contact) {
    begin("--set=faces.look=classic");
    tap("Space");
    drop_scene("mode faces\nspawn 0.4 0 1 0.1 0 0");
    assert_int_equal(marks_along(-0.4, 0.05), 0);
    toy_button(toy, BUTTON_LEFT, at(-0.8, 0), true);
    toy_move(toy, at(-0.6, 0));
    assert_above(marks_along(-0.4, 0.05), 20);
    assert_int_equal(marks_along(0.55, 0.95), 0);
}

static double distance_to_trail(const Trail *trail, Vec3 point) {
    double least = INFINITY;
    for (size_t i = trail->first; i + 1 < trail->points.count; i++) {
        Vec3 start = trail->points.items[i].at, span = vec3_sub(trail->points.items[i + 1].at, start);
        double part = clamp(vec3_dot(vec3_sub(point, start), span) / greater(vec3_dot(span, span), 1e-300), 0, 1);
        least = lesser(least, vec3_length(vec3_sub(point, vec3_add_scaled(start, span, part))));
    }
    return least;
}

TEST(long_trail_under_gravity_keeps_to_the_path) {
    enum { TICKS = 30 * TICKS_PER_SECOND };
    static Vec3 path[TICKS];
    begin("--set=look.trail_seconds=30");
    tap("W G");
    make_face(0, 0.5, "1 0.1 0.7 0.2");
    for (int i = 0; i < TICKS; i++) {
        toy_play(toy, 1);
        path[i] = body(0).position;
    }
    double pixel = 1 / toy_camera(toy).focal;
    for (int i = 0; i < TICKS; i++)
        assert_below(distance_to_trail(&toy->workbench->arena.trails.trails.items[0], path[i]), pixel);
}

TEST(caption_keeps_its_joiners) {
    begin("");
    drop_scene("mode faces\ncaption \U0001F469\u200D\U0001F52C at work");
    assert_string_equal(frame()->setup.caption, "\U0001F469\u200D\U0001F52C at work");
}
