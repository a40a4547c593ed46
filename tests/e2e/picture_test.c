/* What --shot shows, by its pixels. */
#include "harness/files.h"
#include "harness/pixels.h"

static Image shoot(const char *script, const char *options) {
    file_write("script", script);
    run_well("bounce --headless --script script --size 800x600 --set hud.visible=off --set faces.look=classic --shot "
             "shot.png %s",
             options);
    return image_load("shot.png");
}

static Colour ink_at(Image image, double x, double y) {
    return image_brightest_near(image, 400 + 300 * x, 300 - 300 * y);
}

static bool is_lit(Image image, double x, double y) {
    return ink_at(image, x, y).green > 110;
}

TEST(face_has_a_head_two_eyes_and_a_mouth) {
    Image image = shoot("0 spawn 0.1 0.1 1 0.8 0 0", "");
    const Vec2 inked[] = {{0, 1}, {0.6, -0.8}, {-0.5, 0.5}, {0.5, -0.5},
                          {0, 0}, {0, -0.5},   {0, -0.75},  {0.125, -0.625}};
    const Vec2 bare[] = {{0, 0.7}, {-0.5, 0}, {0.5, 0}, {0, -0.58}, {0, -0.88}};
    for (size_t i = 0; i < COUNT_OF(inked); i++)
        assert_true(is_lit(image, 0.1 + 0.8 * inked[i].x, 0.1 + 0.8 * inked[i].y));
    for (size_t i = 0; i < COUNT_OF(bare); i++)
        assert_below(ink_at(image, 0.1 + 0.8 * bare[i].x, 0.1 + 0.8 * bare[i].y).green, 30);
    assert_below(image_at(image, 50, 300).blue, image_at(image, 110, 20).blue); /* the margin is dimmed */
    assert_above(image_at(image, 100, 20).blue, 100);                           /* the border */
}

TEST(generation_g_shows_g_faces_in_order) {
    for (int generation = 1; generation <= 15; generation++) {
        Image image = shoot(test_text("0 spawn 0 0 1 0.96 0 0 %d", generation), "");
        for (int number = 2; number <= 31; number++) {
            int level = ilogb(number);
            double radius = ldexp(0.96, -level), x = (2 * (number - (1 << level)) + 1) * radius - 0.96;
            if (level < 4 || number % 2 == 0) /* by the top of its mouth */
                assert_int_equal(image_at(image, 400 + 300 * x, 300 + 300 * 0.5 * radius).green > 50,
                                 number <= generation);
        }
    }
}

TEST(recursion_stops_below_a_pixel) {
    assert_int_equal(
        image_differences(shoot("0 spawn 0 0 1 0.5 0 0 1000000", ""), shoot("0 spawn 0 0 1 0.5 0 0 1e15", "")), 0);
}

TEST(face_turns_anticlockwise) {
    Image image = shoot("0 set faces.spin_rate 1.5707963\n0 spawn 0 0 1 0.8 0 0", "--seconds 1");
    assert_true(is_lit(image, 0.6, 0) && !is_lit(image, 0, -0.6));
}

TEST(anger_is_red_with_brows_and_fades_to_white) {
    const char *script = "0 set faces.spin off\n0 spawn 0 0 1 0.8 0 0\n0 click 0 0";
    Image angry = shoot(script, ""), fading = shoot(script, "--seconds 2.5"), calm = shoot(script, "--seconds 5");
    assert_true(ink_at(angry, 0.48, 0.64).red > 200 && ink_at(angry, 0.48, 0.64).green < 5);
    assert_near(ink_at(fading, 0.48, 0.64).green, ink_at(calm, 0.48, 0.64).green / 2.0, 5);
    assert_true(ink_at(angry, 0.25, 0.48).red > 200 && ink_at(calm, 0.25, 0.48).red < 30);
}

TEST(projector_theme_is_dark_on_white) {
    Image image = shoot("0 spawn 0 0 1 0.5 0 0", "--set look.theme=projector");
    assert_true(image_at(image, 400, 200).green == 255 && image_at(image, 400, 150).green < 40);
}

static int coloured_pixels(Image image) {
    int count = 0;
    for (int y = 0; y < image.height; y++)
        for (int x = 0; x < image.width; x++)
            count += image_at(image, x, y).red + image_at(image, x, y).green + image_at(image, x, y).blue > 120;
    return count;
}

TEST(nearer_sphere_is_larger) {
    const char *script = "0 mode spheres\n0 set look.shadows off\n0 clear\n0 body 0 0 %g 0 0 0";
    int far = coloured_pixels(shoot(test_text(script, -0.8), "")),
        near = coloured_pixels(shoot(test_text(script, 0.8), ""));
    assert_above(far, 300);
    assert_above(near, 1.3 * far);
}

TEST(crowds_look_the_same_on_any_threads) {
    const char *const crowds[] = {"0 fill 21000", "0 set balls.count 3000\n0 mode balls",
                                  "0 mode boids\n0 fill 3000\n0 set boids.obstacles on"};
    for (size_t i = 0; i < COUNT_OF(crowds); i++)
        assert_int_equal(image_differences(shoot(crowds[i], "--seconds 0.1 --threads 1"),
                                           shoot(crowds[i], "--seconds 0.1 --threads 3")),
                         0);
}

TEST(each_overlay_and_extra_shows) {
    const char *const cases[][2] = {{"0 fill 9", "lab.arrows=on"},
                                    {"0 fill 9", "lab.centre=on"},
                                    {"0 fill 9", "lab.plots=on"},
                                    {"0 fill 9", "lab.histogram=on"},
                                    {"0 fill 9", "look.trails=on"},
                                    {"0 fill 9", "hud.visible=on"},
                                    {"0 fill 9", "faces.colour=generation"},
                                    {"0 fill 9", "faces.look=lively"},
                                    {"0 mode spheres", "spheres.cube=on"},
                                    {"0 mode balls", "look.shadows=off"},
                                    {"0 mode boids", "boids.follow=on"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_above(image_differences(shoot(cases[i][0], "--seconds 1"),
                                       shoot(cases[i][0], test_text("--seconds 1 --set %s", cases[i][1]))),
                     50);
}

TEST(viewer_marks_a_fish_outside_the_tank) {
    for (int outside = 0; outside < 2; outside++) {
        file_write("f.out", test_text("1\n1\n[0,%g,0] [1,0,0] [0,0,1]\n0\n", outside ? 0.3 : 0.2));
        Image image = shoot("", "view f.out");
        int red = 0;
        for (int i = 0; i < 800 * 600; i++)
            red += colour_hex(image.pixels[i]).red > 180 && colour_hex(image.pixels[i]).green < 40;
        assert_int_equal(red > 0, outside);
    }
}

TEST(missing_font_falls_back_to_the_usual_one) {
    Ran ran = run("bounce --headless --set hud.font=gone.ttf --size 400x300 --shot shot.png");
    assert_int_equal(ran.status, 0);
    assert_contains(ran.err, "gone.ttf: is missing or is not a font (");
    assert_contains(ran.err, "); using the usual one");
    assert_above(coloured_pixels(image_load("shot.png")), 3000);
}
