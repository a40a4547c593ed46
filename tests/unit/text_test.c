/* The scanner, and numbers in and out. */
#include "harness/files.h"

#include "base/caps.h"
#include "base/random.h"
#include "formats/number.h"
#include "platform/files.h"

/* The lines that hold anything, each as "NUMBER:WORDS|"; or the error. */
static const char *scan(const char *bytes, size_t size) {
    Scanner scanner;
    Error error;
    const char *text = "";
    file_write_bytes("file", bytes, size);
    assert_true(file_scan(&scanner, "file", &error));
    for (char *line; (line = scanner_content(&scanner, &error));)
        text = test_text("%s%ld:%s|", text, scanner.line, line);
    scanner_close(&scanner);
    return scanner.failed ? test_text("%s", error.text) : text;
}

#define SCAN(literal) scan(literal, sizeof(literal) - 1)

TEST(lines_are_counted_across_any_line_end) {
    assert_string_equal(SCAN("a\r\n\r\nb\rc # d\n\n\te"), "1:a|3:b|4:c|6:e|");
}

TEST(bytes_that_are_not_utf8_are_harmless_in_a_comment_and_named_anywhere_else) {
    const char *const files[][3] = {
        {"bounce --headless --seconds 0 f", "bounce scene 3\nmode faces\ncaption ", "Hello"},
        {"bounce --headless --seconds 0 f", "bounce scene 3\nmode faces\nspawn 0 0 1 0.1 0 ", "0"},
        {"bounce --headless --seconds 0 --settings f", "[files]\n\nfolder = ", "here"},
        {"bounce --headless --seconds 0 --params f", "\n\n1 0.1 0 ", "0"},
        {"bounce play f --headless --survey", "bounce level 1\npad -0.5 0 0.1 1\ntitle ",
         "One\nspawn 0 0 1 0.1 0 0\ngoal wake\nround 0.5"},
    };
    const char *cyrillic = "\xCF\xF0\xE8\xE2\xE5\xF2"; /* as Windows saves it as ANSI */
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        file_write("f", test_text("%s%s # %s\n", files[i][1], files[i][2], cyrillic));
        assert_null(strstr(run("%s", files[i][0]).err, "f:"));
        file_write("f", test_text("%s%s\n", files[i][1], cyrillic));
        Ran ran = run("%s", files[i][0]);
        assert_int_equal(ran.status, 1);
        assert_contains(ran.err, "f:3: this line is not UTF-8; save the file as UTF-8");
    }
    assert_string_equal(SCAN("\xEF\xBF\xBD"), "1:\xEF\xBF\xBD|"); /* U+FFFD itself is text */
}

TEST(long_utf16_file_comes_out_whole_wherever_its_pairs_fall) {
    enum { LINES = 30000 };
    Bytes file = {0};
    bytes_append(&file, "\xFE\xFF", 2);
    for (int i = 0; i < LINES; i++)
        bytes_append(&file, "\xD8\x3D\xDE\x00\x00\n", 6);
    file_write_bytes("file", test_keep(file.items), file.count);
    Scanner *scanner = file_scanner("file");
    Error error;
    for (int i = 0; i < LINES; i++)
        assert_string_equal(scanner_line(scanner, &error), "\xF0\x9F\x98\x80");
    assert_true(!scanner_line(scanner, &error) && !scanner->failed);
}

TEST(utf16_needs_its_mark_and_must_be_whole) {
    assert_contains(SCAN("1\0 \0002\0"), "saved as UTF-8");
    assert_contains(SCAN("\xFF\xFE\x3D\xD8\x31\x00"), "file:1: cannot be read as UTF-16");
    assert_string_equal(SCAN("\xFF\xFE\x12\x22\x31\x00\x3D\xD8\x00\xDE"), "1:\xE2\x88\x92\x31\xF0\x9F\x98\x80|");
}

TEST(binary_files_directories_and_long_lines_are_named) {
    assert_contains(SCAN("\x89PNG\r\n\x1A\n\0\0\0\rIHDR"), "binary");
    assert_contains(scan(test_text("1\n%*d", MAX_LINE_BYTES + 1, 1), MAX_LINE_BYTES + 3),
                    "file:2: this line is over the limit");
    Scanner scanner;
    Error error;
    assert_false(file_scan(&scanner, ".", &error));
    assert_contains(error.text, "directory");
}

TEST(numbers_are_read_as_people_type_them) {
    const struct {
        const char *text;
        double value;
    } cases[] = {{".5", 0.5},         {"5.", 5},          {"+0.5", 0.5}, {"5E-1", 0.5},   {"0.5f", 0.5},
                 {"\u22120.5", -0.5}, {"5e\u22121", 0.5}, {"0,5", 0.5},  {"0,125", 0.125}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double value;
        Error error;
        assert_true(number_parse(cases[i].text, &(NumberRange){"x", -9, 9, false}, &value, &error));
        assert_near(value, cases[i].value, 0);
    }
}

TEST(doubtful_numbers_are_refused) {
    const char *const cases[] = {"", ".", "1,000", "nan", "inf", "1e999", "0x10", "1.2.3", "1e", "--1", "5px"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double value;
        Error error;
        assert_false(number_parse(cases[i], &(NumberRange){"x", -1e9, 1e9, false}, &value, &error));
        assert_contains(error.text, "x is ");
    }
}

static double awkward_double(Random *random, int i) {
    double sign = i % 2 ? 1 : -1, scale = pow(10, round(random_between(random, -24, 4)));
    double digits = round(random_between(random, 0, 1.2e6));
    if (i % 3 == 0) /* on the edge between two roundings */
        return sign * (digits + 0.5) * scale;
    return sign * (i % 3 == 1 ? digits - fmod(digits, 1e5) - i % 5 * 0.2 : random_between(random, 0, 1e6)) * scale;
}

TEST(fast_g_writes_the_bytes_of_printf) {
    Random random = {1};
    for (int i = 0; i < 400000; i++) {
        char ours[NUMBER_BYTES], expected[NUMBER_BYTES];
        double value = awkward_double(&random, i);
        number_write_g(ours, value);
        assert_string_equal(ours, text_format(expected, sizeof expected, "%g", value));
    }
}

TEST(exact_numbers_read_back_to_the_same_double) {
    Random random = {2};
    for (int i = 0; i < 60000; i++) {
        char text[NUMBER_BYTES];
        double value = awkward_double(&random, i), read = NAN;
        number_write_exact(text, value);
        assert_non_null(number_scan(text, false, &read));
        assert_true(read == value && strtod(text, NULL) == value);
    }
}

TEST(messages_pass_on_no_control_characters) {
    Error error;
    error_at(&error, "a%s\x1B[2J", 3, "%s", "bad\n");
    assert_string_equal(error.text, "a%s?[2J:3: bad?");
}

TEST(cutting_a_message_splits_no_character) {
    char text[5];
    assert_string_equal(text_format(text, sizeof text, "%s", "ab\u20AC"), "ab");
    assert_string_equal(text_format(text, sizeof text, "%s", "a\u20ACb"), "a\u20AC");
    Error error;
    error_set(&error, "'%.3s' is odd", "\u0436\u0436");
    assert_string_equal(error.text, "'\u0436' is odd");
    char name[1000] = "a";
    for (int i = 0; i < 320; i++)
        text_append(name, sizeof name, "\u20AC");
    error_at(&error, test_text("%sb", name), 1, "bad");
    assert_int_equal(strncmp(error.text, "...\u20AC", 6), 0);
}

TEST(joiners_stay_in_words_and_leave_numbers) {
    assert_string_equal(SCAN("\U0001F469\u200D\U0001F52C \u0645\u06CC\u200C\u0631"),
                        "1:\U0001F469\u200D\U0001F52C \u0645\u06CC\u200C\u0631|");
    assert_string_equal(SCAN("1\u200D0 \u2212\u200D5"), "1:10 \u22125|");
}
