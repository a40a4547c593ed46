/* The shapes against their areas, and against a plain pixel-by-pixel version. */
#include "harness/pixels.h"

#include "base/random.h"
#include "base/threads.h"
#include "draw/camera.h"
#include "draw/raster.h"

enum { WIDTH = 203, HEIGHT = 150 };
static const Colour white = {255, 255, 255, 255}, red = {255, 0, 0, 255}, blue = {0, 0, 255, 255};
static DrawList list;

static void free_list(void) {
    draw_free(&list);
}

static void begin(void) {
    draw_begin(&list, WIDTH, HEIGHT, colour_hex(0));
    test_finally(free_list);
}

static Image paint(void) {
    Image image = {test_keep(memory_zeroed(sizeof(uint32_t) * WIDTH * HEIGHT)), WIDTH, HEIGHT, WIDTH};
    Raster raster = {0};
    raster_paint(&raster, &list, image);
    raster_free(&raster);
    return image;
}

/* The area of the ink, and where its middle is. */
static double ink(Image image, Vec2 *middle) {
    double area = 0;
    *middle = (Vec2){0, 0};
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            double cover = image_at(image, x, y).green / 255.0;
            area += cover;
            *middle = vec2_add_scaled(*middle, (Vec2){x + 0.5, y + 0.5}, cover);
        }
    }
    *middle = vec2_scale(*middle, 1 / area);
    return area;
}

TEST(shapes_have_their_areas_and_sit_between_pixels) {
    const double areas[] = {2 * PI * 40 * 2, PI * 100, 100 * 3 + PI * 2.25, 60 * 45 / 2.0};
    for (int shape = 0; shape < 4; shape++) {
        Vec2 centre = {100.3, 70.8}, middle;
        begin();
        if (shape == 0)
            draw_ring(&list, centre, 40, 2, white);
        else if (shape == 1)
            draw_disc(&list, centre, 10, white);
        else if (shape == 2)
            draw_line(&list, vec2_add(centre, (Vec2){-30, -40}), vec2_add(centre, (Vec2){30, 40}), 3, white);
        else
            draw_triangle(&list, vec2_add(centre, (Vec2){-30, -15}), vec2_add(centre, (Vec2){30, -15}),
                          vec2_add(centre, (Vec2){0, 30}), white);
        assert_near(ink(paint(), &middle) / areas[shape], 1, 0.015);
        assert_below(vec2_length(vec2_sub(middle, centre)), 0.05);
    }
}

TEST(rings_and_lines_match_the_plain_distance_formula) {
    Random random = {3};
    for (int trial = 0; trial < 80; trial++) {
        Vec2 a = vec2_from_vec3(random_in_box(&random, vec3_splat(250))), b = {100, random_between(&random, 0, HEIGHT)};
        double width = random_between(&random, 1, 6), radius = trial % 4 ? vec2_length(vec2_sub(a, b)) : 7;
        begin();
        if (trial % 2)
            draw_line(&list, a, b, width, white);
        else
            draw_ring(&list, trial % 4 ? a : b, radius, width, white);
        Image image = paint();
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            div_t place = div(i, WIDTH);
            Vec2 pixel = {place.rem + 0.5, place.quot + 0.5}, from_a = vec2_sub(pixel, a), along = vec2_sub(b, a);
            double part = clamp(vec2_dot(from_a, along) / vec2_dot(along, along), 0, 1);
            double distance = trial % 2 ? vec2_length(vec2_add_scaled(from_a, along, -part))
                                        : fabs(vec2_length(trial % 4 ? from_a : vec2_sub(pixel, b)) - radius);
            assert_near(image_at(image, pixel.x, pixel.y).green, 255 * clamp(width / 2 + 0.5 - distance, 0, 1), 2.5);
        }
    }
}

TEST(eyed_ring_is_the_brightest_of_its_three_rings) {
    const Vec2 centre = {50.3, 31.6}, eye = {6, -8};
    begin();
    draw_eyed_ring(&list, centre, 20, 2, eye, 1, white);
    Image image = paint();
    for (int y = 0; y < 64; y++) {
        for (int x = 0; x < 100; x++) {
            Vec2 at = vec2_sub((Vec2){x + 0.5, y + 0.5}, centre);
            double eyes = lesser(fabs(vec2_length(vec2_sub(at, eye)) - 10), fabs(vec2_length(vec2_add(at, eye)) - 10));
            assert_near(image_at(image, x, y).green,
                        255 * clamp(greater(1.5 - fabs(vec2_length(at) - 20), 1 - eyes), 0, 1), 2.5);
        }
    }
}

TEST(sphere_is_lit_per_pixel) {
    begin();
    draw_sphere(&list, (Vec2){100.5, 75.5}, 60, 1, 0.1, red);
    Image image = paint();
    assert_above(image_at(image, 100, 75).green, 150); /* the highlight */
    for (int aside = 30; aside < 58; aside++) {        /* Lambert's cosine, over the ambient light */
        double cosine = sqrt(1 - square(aside / 60.0));
        assert_near(image_at(image, 100 + aside, 75).red, 255 * (0.22 + 0.78 * cosine), 3);
        assert_near(image_at(image, 100, 75 - aside).red, 255 * (0.22 + 0.78 * cosine), 3);
    }
    assert_in_range(image_at(image, 160, 75).red, 15, 45); /* half covered */
    assert_int_equal(image_at(image, 162, 75).red, 0);
}

TEST(spheres_that_meet_hide_each_other_by_depth_in_either_order) {
    for (int order = 0; order < 2; order++) {
        begin();
        for (int i = 0; i < 2; i++)
            draw_sphere(&list, (Vec2){i == order ? 80 : 120, 75}, 50, 1, 0.1, i == order ? red : blue);
        Image image = paint();
        assert_true(image_at(image, 97, 100).red > 100 && image_at(image, 97, 100).blue == 0);
        assert_true(image_at(image, 102, 100).blue > 100 && image_at(image, 102, 100).red == 0);
    }
}

TEST(skipping_hidden_parts_of_spheres_changes_no_pixel) {
    Image images[2];
    for (int sorted = 0; sorted < 2; sorted++) {
        Random random = {6};
        begin();
        /* Each is wholly in front of those before it. A last one that is far behind, and just out of the picture, stops
         * the search for hidden parts. */
        for (uint32_t i = 0; i < 400; i++) {
            Vec3 at = random_in_box(&random, (Vec3){100, 75, 9});
            draw_sphere(&list, (Vec2){at.x + 100, at.y + 75}, 10 + at.z, 1 + i, 0.5, colour_of_body(i, 0));
        }
        if (!sorted)
            draw_sphere(&list, (Vec2){-1000, 75}, 999.2, 0.1, 0.01, red);
        images[sorted] = paint();
    }
    assert_int_equal(image_differences(images[0], images[1]), 0);
}

TEST(sphere_hides_a_far_edge_and_not_a_near_one) {
    begin();
    draw_sphere(&list, (Vec2){100, 75}, 60, 1, 0.1, red);
    draw_edge(&list, (Vec2){0, 35}, (Vec2){200, 35}, 0.5, 0.5, 3, blue);
    draw_edge(&list, (Vec2){0, 115}, (Vec2){200, 115}, 2, 2, 3, blue);
    Image image = paint();
    assert_true(image_at(image, 100, 35).blue == 0 && image_at(image, 10, 35).blue > 250 &&
                image_at(image, 100, 115).blue > 250);
}

TEST(pixels_are_the_same_on_any_threads_and_processor) {
    Random random = {4};
    begin();
    for (uint32_t i = 0; i < 600; i++) {
        double reach = i % 50 ? 220 : 1e12;
        Vec2 a = vec2_from_vec3(random_in_box(&random, vec3_splat(reach))),
             b = vec2_add_scaled(a, random_heading(&random), 30);
        Colour colour = colour_faded(colour_of_body(i, 0), 0.7);
        draw_sphere(&list, a, 0.03 * i, 1 + 0.001 * i, 0.1, colour);
        draw_ring(&list, b, reach / 10, 2, colour);
        draw_limb(&list, a, b, 4, 1, colour);
        draw_arrow(&list, b, (Vec2){50, 50}, 0.5, colour);
        draw_glow(&list, b, (Vec2){9, 5}, 1.3, colour);
    }
    Image usual = paint();
    threads_use(1);
    dispatch_force_plain(true);
    assert_int_equal(image_differences(usual, paint()), 0);
}

static void draw_one_of_each(Random *random, uint32_t i) {
    static const uint8_t glyph[4 * 3 + LANES_PADDING] = {255, 0, 90, 30, 0, 255, 255, 9, 70, 0, 0, 255};
    Vec2 a = vec2_add(vec2_from_vec3(random_in_box(random, vec3_splat(110))), (Vec2){100, 75});
    Vec2 way = random_heading(random), b = vec2_add_scaled(a, way, random_between(random, 0, 60));
    double size = exp(random_between(random, -1, 3.5));
    Colour colour = colour_of_body(i, 0), faint = colour_faded(colour, 0.6);
    Rect rect = {(int)a.x, (int)a.y, (int)size + 1, 9};
    switch (i % 12) {
    case 0:
        draw_ring(&list, a, size, 2, faint);
        break;
    case 1:
        draw_eyed_ring(&list, a, 3, 1, vec2_scale(way, 1.5), 0.6, colour);
        break;
    case 2:
        draw_rimmed_disc(&list, a, size, 1, vec2_scale(way, 0.1), colour, white);
        break;
    case 3:
        draw_eyed_disc(&list, a, 4, way, 1, colour, blue);
        break;
    case 4:
        draw_eyed_disc(&list, a, size / 20 + 0.7, (Vec2){0, 0}, 0, colour, (Colour){0});
        break;
    case 5:
        draw_limb(&list, a, b, size / 4, 1, faint);
        break;
    case 6:
        draw_arrow(&list, a, b, 2, colour);
        break;
    case 7:
        draw_round_box(&list, rect, 3, faint);
        break;
    case 8:
        draw_glow(&list, a, (Vec2){2 * size, size}, 1.3, colour);
        break;
    case 9:
        draw_mask(&list, (Rect){rect.left, rect.top, 4, 3}, glyph, colour);
        break;
    case 10:
        draw_sphere(&list, a, size, 1 + 0.001 * i, 0.01, colour);
        break;
    default:
        draw_line(&list, a, b, 1, colour);
    }
}

TEST(repainting_what_changed_gives_the_whole_picture) {
    Image kept = {test_keep(memory_zeroed(sizeof(uint32_t) * WIDTH * HEIGHT)), WIDTH, HEIGHT, WIDTH};
    Raster raster = {0};
    Random choices = {6};
    uint64_t places[2400] = {0}, painted = 0;
    enum { FRAMES = 300 };
    begin();
    for (int frame = 0; frame < FRAMES; frame++) {
        uint32_t count = frame < FRAMES - 20 ? 48 : COUNT_OF(places);
        places[random_bits(&choices) % count] += frame % 10 > 0;
        draw_begin(&list, WIDTH, HEIGHT, colour_hex(frame < 100 ? 0 : 0x203040));
        for (uint32_t i = 0; i < count; i++)
            draw_one_of_each(&(Random){random_stream(i, places[i]).state}, i);
        Areas areas = raster_repaint(&raster, &list, kept, true);
        assert_int_equal(image_differences(kept, paint()), 0);
        assert_true(frame % 10 > 0 || frame == 0 || frame == 100 || count > 48 || areas.count == 0);
        for (size_t i = 0; i < areas.count; i++)
            painted +=
                (uint64_t)(areas.items[i].right - areas.items[i].left) * (areas.items[i].bottom - areas.items[i].top);
    }
    raster_free(&raster);
    assert_below(painted, 0.4 * FRAMES * WIDTH * HEIGHT);
}

TEST(spheres_that_the_cover_calls_hidden_change_no_pixel) {
    enum { COUNT = 6000 };
    static Vec3 spheres[COUNT]; /* x, y and radius, from front to back */
    static bool shows[COUNT];
    Random random = {8};
    size_t hidden = 0;
    begin();
    cover_begin(&list.cover, WIDTH, HEIGHT);
    for (int i = 0; i < COUNT; i++) {
        spheres[i] =
            vec3_add(random_in_box(&random, (Vec3){110, 80, i % 20 ? 2 : 0}), (Vec3){100, 75, i % 20 ? 3 : 0.003 * i});
        shows[i] = cover_add(&list.cover, vec2_from_vec3(spheres[i]), spheres[i].z);
        hidden += !shows[i];
    }
    Image pictures[2];
    for (int all = 0; all < 2; all++) {
        begin();
        for (int i = COUNT; i-- > 0;)
            if (all || shows[i])
                draw_sphere(&list, vec2_from_vec3(spheres[i]), spheres[i].z, 2 - 1e-4 * i, 1e-6, colour_of_body(i, 0));
        pictures[all] = paint();
    }
    assert_above(hidden, COUNT / 8.0);
    assert_int_equal(image_differences(pictures[0], pictures[1]), 0);
}

TEST(box_is_wholly_in_view_at_any_angle_and_shape) {
    Random random = {5};
    for (int trial = 0; trial < 500; trial++) {
        Framing framing = {trial % 2 ? vec3_splat(1) : (Vec3){0.5, 0.25, 0.125}, 0.3, 0.3};
        Vec3 turn = random_in_box(&random, vec3_splat(3));
        int width = (int)(500 * exp(turn.z));
        Camera camera = camera_for(framing, view_limited(framing, (View){turn.x, turn.y}), (Rect){0, 0, width, 500});
        for (int corner = 0; corner < 8; corner++) {
            Vec3 half = framing.half;
            Vec3 point = {corner & 1 ? half.x : -half.x, corner & 2 ? half.y : -half.y, corner & 4 ? half.z : -half.z};
            assert_true(rect_holds((Rect){0, 0, width, 500}, camera_project(&camera, point).at));
        }
    }
}
