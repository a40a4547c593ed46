/* Writing. The machine's own fonts are never seen: each test has none, or some that it has made. */
#include "harness/files.h"
#include "harness/pixels.h"

#include "base/caps.h"
#include "draw/raster.h"
#include "draw/text.h"
#include "formats/number.h"

#include <unistd.h>

enum { WIDTH = 200, HEIGHT = 60 };
static Font *font;

static void close_font(void) {
    font_close(font);
    font = NULL;
    setenv("FONTCONFIG_FILE", project_file("tests/no-fonts.conf"), 1);
}

static Pen open_pen(const char *path, double scale, TypeStyle style) {
    Error error;
    font_close(font);
    font = font_open(path, &error);
    assert_non_null(font);
    test_finally(close_font);
    return (Pen){NULL, font, scale, style};
}

static Image written(Pen pen, const char *text) {
    Image image = {test_keep(memory_zeroed(sizeof(uint32_t) * WIDTH * HEIGHT)), WIDTH, HEIGHT, WIDTH};
    DrawList list = {0};
    Raster raster = {0};
    draw_begin(pen.list = &list, WIDTH, HEIGHT, colour_hex(0));
    text_draw(pen, 5, 5, colour_hex(0xFFFFFF), text);
    raster_paint(&raster, &list, image);
    raster_free(&raster);
    draw_free(&list);
    return image;
}

static double ink(Image image) {
    double area = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        area += (image.pixels[i] & 0xFF) / 255.0;
    return area;
}

TEST(pixel_font_covers_latin_1_and_stays_sharp) {
    Pen small = open_pen("", 1.5, TYPE_PIXELS), large = pen_styled(small, 3, TYPE_PIXELS);
    Image box = written(small, "\u4E2D");
    assert_above(ink(box), 10);
    for (int c = '!'; c <= 0xFF; c += c == '~' ? 0xA1 - '~' : 1) {
        const char *text = c < 0x80 ? test_text("%c", c) : test_text("%c%c", 0xC0 | c >> 6, 0x80 | (c & 0x3F));
        Image letter = written(small, text);
        assert_above(image_differences(letter, box), 0);
        if (c != 0xAD) /* the soft hyphen, which is not meant to show */
            assert_above(ink(letter), 0.5);
        assert_near(ink(written(large, text)), 9 * ink(letter), 1e-9);
    }
}

TEST(pixel_font_has_the_signs_of_physics_and_no_two_are_alike) {
    const char *const signs[] = {"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉",  "Δ",
                                 "²", "°", "✓", "·", "−", "×", "±", "σ", "√", "中", " "};
    Pen pen = open_pen("", 1.5, TYPE_PIXELS);
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
        for (size_t j = 0; j < i; j++)
            assert_above(image_differences(written(pen, signs[i]), written(pen, signs[j])), 0);
}

TEST(system_without_fonts_gets_ours_at_any_size) {
    Pen pen = open_pen("", 2, TYPE_PLAIN);
    double dots = ink(written(pen_styled(pen, 0.75, TYPE_PIXELS), "Hello"));
    assert_near(ink(written(pen, "Hello")), dots * square(14 / 10.5), 1);
}

/* A font whose letters are bars, one pixel wide and as tall as given, in cells of that height plus one. */
static void make_font(const char *path, const char *family, const uint32_t (*letters)[2], size_t count) {
    const char *text =
        test_text("STARTFONT 2.1\nFONT -x-%s-Medium-R-Normal--12-120-75-75-P-50-ISO10646-1\nSIZE 12 75 75\n"
                  "FONTBOUNDINGBOX 8 12 0 -2\nSTARTPROPERTIES 6\nFAMILY_NAME \"%s\"\nPIXEL_SIZE 12\n"
                  "FONT_ASCENT 10\nFONT_DESCENT 2\nCHARSET_REGISTRY \"ISO10646\"\nCHARSET_ENCODING \"1\"\n"
                  "ENDPROPERTIES\nCHARS %zu\n",
                  family, family, count);
    for (size_t i = 0; i < count; i++) {
        text = test_text("%sSTARTCHAR c%zu\nENCODING %u\nSWIDTH 500 0\nDWIDTH %u 0\nBBX 1 %u 0 0\nBITMAP\n", text, i,
                         letters[i][0], letters[i][1] + 1, letters[i][1]);
        for (uint32_t row = 0; row < letters[i][1]; row++)
            text = test_text("%s80\n", text);
        text = test_text("%sENDCHAR\n", text);
    }
    file_write(path, test_text("%sENDFONT\n", text));
}

/* The heights of the bars, from left to right. */
static const char *bars_of(Pen pen, const char *text) {
    Image image = written(pen, text);
    const char *heights = "";
    for (int x = 0; x < WIDTH; x++) {
        int height = 0;
        for (int y = 0; y < HEIGHT; y++)
            height += image_at(image, x, y).green > 128;
        heights = height > 0 ? test_text("%s%d", heights, height) : heights;
    }
    return heights;
}

static Pen open_with_fonts(const char *own) {
    const uint32_t latin[][2] = {{'a', 1}, {'b', 2}, {'0', 8}, {'1', 3}, {'-', 9}};
    const uint32_t others[][2] = {{'a', 7}, {0x394, 4}, {0x5D0, 5}, {0x5D1, 6}};
    char here[MAX_PATH_BYTES];
    assert_non_null(getcwd(here, sizeof here));
    run_well("mkdir -p fonts");
    make_font("fonts/latin.bdf", "Inter", latin, COUNT_OF(latin));
    make_font("fonts/others.bdf", "Others", others, COUNT_OF(others));
    file_write("fonts.conf",
               test_text("<fontconfig><dir>%s/fonts</dir><cachedir>%s/cache</cachedir></fontconfig>", here, here));
    setenv("FONTCONFIG_FILE", test_text("%s/fonts.conf", here), 1);
    return open_pen(own, 2, TYPE_PLAIN);
}

TEST(each_character_comes_from_the_best_font_that_has_it) {
    assert_string_equal(bars_of(open_with_fonts(""), "a\u0394"
                                                     "b"),
                        "142");
    assert_string_equal(bars_of(open_with_fonts("fonts/others.bdf"), "a\u0394"
                                                                     "b"),
                        "742");
}

TEST(hebrew_runs_leftward_and_its_numbers_rightward) {
    Pen pen = open_with_fonts("");
    assert_string_equal(bars_of(pen, "\u05D0\u05D1"), "65");
    assert_string_equal(bars_of(pen, "a\u05D0\u05D1"
                                     "b"),
                        "1652");
    assert_string_equal(bars_of(pen, "\u05D0\u05D1"
                                     "ab"),
                        "1265");
    assert_string_equal(bars_of(pen, "\u05D0"
                                     "10\u05D1"),
                        "6385");
    assert_string_equal(bars_of(pen, "a\u05D0-\u05D1-b"), "169592");
}

TEST(figures_are_all_one_width) {
    Pen pen = open_with_fonts("");
    assert_below(text_width(pen, "b"), text_width(pen, "0"));
    assert_int_equal(text_width(pen, "a111"), text_width(pen, "a000"));
}

TEST(lines_break_at_spaces_and_never_inside_a_character) {
    Pen pen = open_pen("", 2, TYPE_PLAIN);
    char line[64];
    assert_string_equal(text_wrap(pen, "one two three", text_width(pen, "one two t"), line, sizeof line), "three");
    assert_string_equal(line, "one two");
    assert_string_equal(text_wrap(pen, "\u4E2D\u6587\u5B57", text_width(pen, "\u4E2D\u6587") + 1, line, sizeof line),
                        "\u5B57");
    assert_string_equal(text_wrap(pen, "\u4E2D\u6587", 0, line, sizeof line), "\u6587");
}

TEST(font_forgets_what_it_has_drawn_once_that_is_too_much) {
    Pen pen = open_pen("", 4, TYPE_PLAIN);
    Image before = written(pen, "same");
    int phrases = 0;
    for (; !font_tidy(font); phrases++) {
        assert_below(phrases, 100000);
        text_width(pen,
                   test_text("%*c%c%c", 500 + phrases % 1000, 'a' + phrases / 1000 % 26, 'a' + phrases / 26000, 'x'));
    }
    assert_above(phrases, 1000);
    assert_int_equal(image_differences(written(pen, "same"), before), 0);
}

TEST(numbers_in_messages_are_written_as_people_write_them) {
    Error error;
    char text[NUMBER_BYTES];
    assert_false(number_check(2, &(NumberRange){"Radius", 1e-6, 1, false}, &error));
    assert_string_equal(error.text, "Radius is 2; expected a number from 0.000001 to 1");
    assert_false(number_check(-2e-5, &(NumberRange){"Density", 1e-12, 1e12, false}, &error));
    assert_string_equal(error.text, "Density is -0.00002; expected a number from 1e-12 to 1e12");
    assert_string_equal(number_show(text, 3.14159e-7, 3), "3.14e-7");
}
