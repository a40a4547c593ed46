/* The dots of a swarm, against the shapes that they stand for. */
#include "harness/pixels.h"

#include "base/random.h"
#include "base/threads.h"
#include "draw/raster.h"

enum { WIDTH = 203, HEIGHT = 150 };
static const Rect whole = {0, 0, WIDTH, HEIGHT};
static DrawList list;

typedef struct {
    Vec2 at, heading;
    double reach, distance;
    Colour colour;
} Small;

static void free_list(void) {
    draw_free(&list);
}

static void begin(void) {
    draw_begin(&list, WIDTH, HEIGHT, colour_hex(0));
    list.light = vec3_unit((Vec3){-0.4, -0.6, 0.7});
    test_finally(free_list);
}

static Image blank(void) {
    return (Image){test_keep(memory_zeroed(sizeof(uint32_t) * WIDTH * HEIGHT)), WIDTH, HEIGHT, WIDTH};
}

static Image paint(void) {
    Image image = blank();
    Raster raster = {0};
    raster_paint(&raster, &list, image);
    raster_free(&raster);
    return image;
}

static void draw_as_shape(StampKind kind, Small body) {
    double length = body.reach / FISH_REACH;
    if (kind == STAMP_DISC)
        draw_eyed_disc(&list, body.at, body.reach, (Vec2){0, 0}, 0, body.colour, (Colour){0});
    else if (kind == STAMP_SPHERE)
        draw_sphere(&list, body.at, body.reach, 1 / body.distance, 1e-6, body.colour);
    else
        draw_limb(&list, vec2_add_scaled(body.at, body.heading, FISH_HEAD * length),
                  vec2_add_scaled(body.at, body.heading, FISH_TAIL * length), FISH_HEAD_RADIUS * length,
                  FISH_TAIL_RADIUS * length, body.colour);
}

/* Their distances are from 1 to 2. Returns how many are too large. */
static size_t add_as_dots(StampKind kind, const Small *bodies, size_t count, Rect area) {
    size_t too_large = 0;
    assert_true(draw_swarm_begin(&list, kind, area, 1, 2));
    for (size_t first = 0; first < count; first += DOT_BATCH) {
        DotBatch batch = {.count = count - first < DOT_BATCH ? count - first : DOT_BATCH};
        for (size_t i = 0; i < batch.count; i++) {
            Small body = bodies[first + i];
            batch.x[i] = (float)body.at.x;
            batch.y[i] = (float)body.at.y;
            batch.reach[i] = (float)body.reach;
            batch.distance[i] = (float)body.distance;
            batch.pose[i] = kind == STAMP_FISH ? stamp_pose((float)body.heading.x, (float)body.heading.y) : 0;
            batch.colour[i] = colour_pixel(body.colour);
        }
        SwarmShare *share = &list.swarm.shares.items[first * list.swarm.shares.count / count];
        too_large += LANES_CALL(swarm_add)(&list.swarm, share, &batch, (uint32_t[DOT_BATCH + LANES_PADDING]){0});
    }
    swarm_finish(&list.swarm);
    return too_large;
}

static Image paint_as_dots(StampKind kind, const Small *bodies, size_t count) {
    begin();
    assert_int_equal(add_as_dots(kind, bodies, count, whole), 0);
    draw_swarm(&list, 0, SWARM_LEVELS);
    return paint();
}

static Image paint_as_shapes(StampKind kind, const Small *bodies, size_t count) {
    begin();
    for (size_t i = 0; i < count; i++)
        draw_as_shape(kind, bodies[i]);
    return paint();
}

/* How much green there is, and where its middle is. */
static double ink(Image image, Vec2 *middle) {
    double area = 0;
    *middle = (Vec2){0, 0};
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            area += image_at(image, x, y).green;
            *middle = vec2_add_scaled(*middle, (Vec2){x + 0.5, y + 0.5}, image_at(image, x, y).green);
        }
    }
    *middle = vec2_scale(*middle, 1 / area);
    return area;
}

/* A place is rounded by an eighth of a pixel each way, and a fish's size and heading by more than a round one's. */
TEST(dot_has_the_ink_and_the_place_of_its_shape) {
    Random random = {7};
    for (int trial = 0; trial < 300; trial++) {
        StampKind kind = (StampKind)(trial % 3);
        Vec3 place = random_in_box(&random, vec3_splat(8));
        Small body = {{50 + place.x, 32 + place.y}, /* across the seam of two bands */
                      random_heading(&random),
                      random_between(&random, kind == STAMP_DISC ? 0.7 : 2, STAMP_MOST_REACH),
                      1.5,
                      colour_hex(0x40E080)};
        Vec2 middle, exact_middle;
        double exact = ink(paint_as_shapes(kind, &body, 1), &exact_middle);
        assert_near(ink(paint_as_dots(kind, &body, 1), &middle), exact, (kind == STAMP_FISH ? 0.25 : 0.1) * exact);
        assert_below(vec2_length(vec2_sub(middle, exact_middle)), kind == STAMP_FISH ? 0.35 : 0.22);
    }
}

/* From far to near, over the edges of the picture too, and at just the places and sizes that the stamps have. */
static const Small *scatter(StampKind kind, size_t count, uint64_t seed) {
    Small *bodies = test_keep(memory_zeroed(count * sizeof(Small)));
    Random random = random_stream(seed, 9);
    for (size_t i = 0; i < count; i++) {
        double reach =
            stamp_reach(kind, (int)(random_between(&random, 1, STAMP_MOST_REACH) * stamp_sizes_per_pixel(kind)));
        Vec3 place = random_in_box(&random, vec3_splat(125.0 * STAMP_PLACES));
        Vec2 corner = {100 + (floor(place.x) + 0.5) / STAMP_PLACES, 75 + (floor(place.y) + 0.5) / STAMP_PLACES};
        bodies[i] = (Small){vec2_add(corner, (Vec2){reach, reach}), i % 2 ? (Vec2){-1, 0} : (Vec2){0, 1}, reach,
                            2 - (double)i / (double)count, colour_of_body((uint32_t)i, seed)};
    }
    return bodies;
}

TEST(swarm_ten_deep_is_the_picture_of_its_shapes) {
    enum { COUNT = 9000 };
    for (int kind = STAMP_DISC; kind <= STAMP_FISH; kind++) {
        const Small *bodies = scatter((StampKind)kind, COUNT, 1);
        Image dots = paint_as_dots((StampKind)kind, bodies, COUNT),
              shapes = paint_as_shapes((StampKind)kind, bodies, COUNT);
        int worst = 0;
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                worst = int_greater(worst, abs(image_at(dots, x, y).green - image_at(shapes, x, y).green));
        assert_below(worst, 9); /* of 255, from rounding in each layer */
        threads_use(1 + kind);
        dispatch_force_plain(true);
        assert_int_equal(image_differences(dots, paint_as_dots((StampKind)kind, bodies, COUNT)), 0);
        dispatch_force_plain(false);
    }
}

TEST(dots_hide_what_is_behind_them_and_levels_go_between_shapes) {
    const Small spheres[] = {{{40, 40}, .reach = 6, .distance = 1.2, .colour = colour_hex(0xFF0000)},
                             {{90, 40}, .reach = 6, .distance = 1.8, .colour = colour_hex(0xFF0000)},
                             {{40, 90}, .reach = 6, .distance = 1.2, .colour = colour_hex(0xFF0000)},
                             {{90, 90}, .reach = 6, .distance = 1.8, .colour = colour_hex(0xFF0000)},
                             {{9, 9}, .reach = 8},
                             {{NAN, 9}, .reach = 3, .distance = 1},
                             {{9, 1e30}, .reach = 3, .distance = 1}};
    begin();
    assert_int_equal(add_as_dots(STAMP_SPHERE, spheres, COUNT_OF(spheres), whole), 1);
    assert_false(draw_swarm_begin(&list, STAMP_DISC, whole, 1, 2));
    int level = swarm_level(&list.swarm, key_of_distance(1.5F));
    draw_swarm(&list, 0, level);
    draw_box(&list, (Rect){0, 80, WIDTH, 20}, colour_hex(0x0000FF));
    draw_swarm(&list, level, SWARM_LEVELS);
    draw_edge(&list, (Vec2){0, 43}, (Vec2){WIDTH, 43}, 1 / 1.5, 1 / 1.5, 3, colour_hex(0x0000FF));
    Image image = paint();
    for (int y = 43; y < 100; y += 50)
        assert_true(image_at(image, 40, y).blue < 50 && image_at(image, 90, y).blue > 250);
}

TEST(swarm_keeps_to_its_rows_and_is_repainted_where_it_was_and_is) {
    Image kept = blank();
    Raster raster = {0};
    for (uint64_t frame = 0; frame < 30; frame++) {
        const Rect area = {20 * (int)(frame % 7), 3 * (int)frame, 60, 50};
        begin();
        add_as_dots((StampKind)(frame % 3), scatter((StampKind)(frame % 3), 700, frame), 700, area);
        draw_swarm(&list, 0, SWARM_LEVELS);
        raster_repaint(&raster, &list, kept, true);
        assert_int_equal(image_differences(kept, paint()), 0);
        uint32_t inside = 0, outside = 0;
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++)
                *(y >= area.top && y < rect_bottom(area) ? &inside : &outside) |= colour_pixel(image_at(kept, x, y));
        assert_true(inside != 0 && outside == 0);
    }
    raster_free(&raster);
}
