#include "formats/parameters.h"

#include "formats/number.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

enum { DENSITY, RADIUS, VX, VY, WANTED, ROOM = 16 };

static const NumberRange ranges[WANTED] = {
    {"the density", MIN_DENSITY, MAX_DENSITY, false},
    {"the radius", MIN_RADIUS, 1, false},
    {"vx", -MAX_SPEED, MAX_SPEED, false},
    {"vy", -MAX_SPEED, MAX_SPEED, false},
};

/* The file as it reads with one meaning of the comma. */
typedef struct {
    bool decimal_comma;
    size_t count;
    double values[ROOM];
    long lines[ROOM];
    Error fault;
} Reading;

static void read_line(Reading *reading, const char *line, const Scanner *scanner) {
    const char *separators = reading->decimal_comma ? " ;\"|()[]" : " ,;\"|()[]";
    for (const char *at = line; !reading->fault.text[0] && *(at += strspn(at, separators));) {
        double value = 0;
        const char *end = number_scan(at, reading->decimal_comma, &value);
        /* "0,5, 0,1" has both kinds of comma, and so has "0,5","0,1" from a spreadsheet. */
        if (end && reading->decimal_comma && end[0] == ',' && (end[1] == ' ' || !end[1]))
            end++;
        else if (end && reading->decimal_comma && end[0] == '"' && end[1] == ',')
            end += 2;
        else if (!end || (*end && !strchr(separators, *end))) {
            number_complain(at, reading->count < WANTED ? ranges[reading->count].name : "the text after vy",
                            &reading->fault);
            error_locate(&reading->fault, scanner->name, scanner->line);
            return;
        }
        if (at > line && at[-1] == '(' && *end == ')') {
            error_at(&reading->fault, scanner->name, scanner->line,
                     "(%g) could be a spreadsheet's way to write -%g; expected it without the brackets", value, value);
            return;
        }
        reading->values[reading->count % ROOM] = value;
        reading->lines[reading->count++ % ROOM] = scanner->line;
        at = end;
    }
}

/* Which of the four a word of a title names, or WANTED. */
static int column_named(const char *word, size_t length) {
    static const char *const names[][3] = {
        {"density", "sigma", "\u03C3"}, {"radius", "r"}, {"vx", "v_x"}, {"vy", "v_y"}};
    for (int column = 0; column < WANTED; column++)
        for (size_t i = 0; i < COUNT_OF(names[0]) && names[column][i]; i++)
            if (strlen(names[column][i]) == length && strncasecmp(word, names[column][i], length) == 0)
                return column;
    return WANTED;
}

/* A title is words, above the numbers. */
static bool is_title(const char *line) {
    double value;
    line += strspn(line, " ,;\"|([");
    bool is_word = isalpha((unsigned char)*line) || (unsigned char)*line >= 0x80;
    bool is_not_finite =
        (strncasecmp(line, "nan", 3) == 0 || strncasecmp(line, "inf", 3) == 0) && strpbrk(line, "0123456789");
    if (!is_word || is_not_finite || number_scan(line, false, &value))
        return false;
    /* "abc 0.1 0.3 0.2" and "radius = 0.1" are not titles, but mistakes that should be named. */
    int numbers = 0;
    for (const char *at = line; *(at += strcspn(at, " ,;=:"));)
        numbers += number_scan(at += strspn(at, " ,;=:"), false, &value) != NULL;
    return numbers < 3 && column_named(line, strcspn(line, " =:")) + (numbers == 0) * WANTED >= WANTED;
}

/* A title that names all four in another order must not be passed over in silence. */
static bool check_title(Scanner *scanner, const char *line, Error *error) {
    int named = 0;
    bool in_order = true;
    for (const char *at = line; *(at += strspn(at, " ,;\"|"));) {
        size_t length = strcspn(at, " ,;\"|");
        int column = column_named(at, length);
        in_order &= column == WANTED || column == named;
        named += column < WANTED;
        at += length;
    }
    return named != WANTED || in_order ||
           scanner_fail(scanner, error, "the title names the columns in another order; expected density radius vx vy");
}

static bool check_count(Scanner *scanner, const Reading *reading, Error *error) {
    long line = reading->count > 0 ? reading->lines[(reading->count - 1) % ROOM] : 1;
    if (reading->count == 3)
        return error_at(error, scanner->name, line,
                        "found 3 numbers, expected 4: density radius vx vy. If these are r vx vy, put a density such "
                        "as 1.0 before them");
    return reading->count == WANTED ||
           error_at(error, scanner->name, line, "found %zu number%s, expected 4: density radius vx vy", reading->count,
                    reading->count == 1 ? "" : "s");
}

static bool check_values(Scanner *scanner, const Reading *reading, Error *error) {
    const double *values = reading->values;
    if (values[RADIUS] > 1)
        return error_at(
            error, scanner->name, reading->lines[RADIUS],
            "a radius of %g can never fit: the arena runs from -1 to 1, and is not measured in pixels. Try 0.1",
            values[RADIUS]);
    for (int i = 0; i < WANTED; i++) {
        if (i <= RADIUS && values[i] <= 0)
            return error_at(error, scanner->name, reading->lines[i], "%s is %g; it must be positive (greater than 0)",
                            ranges[i].name, values[i]);
        if (!number_check(values[i], &ranges[i], error))
            return error_locate(error, scanner->name, reading->lines[i]);
    }
    return true;
}

/* A comma between two digits is a decimal comma if the line parts its numbers in some other way and has no
 * decimal point; `1,0 0,1` is then two numbers, never four. */
static bool suggests_decimal_commas(const char *line) {
    bool inner_comma = false;
    for (const char *comma = line; (comma = strchr(comma, ',')); comma++)
        inner_comma |= comma > line && isdigit((unsigned char)comma[-1]) && isdigit((unsigned char)comma[1]);
    return inner_comma && !strchr(line, '.');
}

bool parameters_read(Scanner *scanner, FaceRecipe *recipe, Error *error) {
    Reading plain = {.decimal_comma = false}, continental = {.decimal_comma = true};
    bool continental_likely = false;
    scanner->size_limit = MAX_SMALL_FILE_BYTES;
    for (char *line; (line = scanner_content(scanner, error));) {
        if (plain.count == 0 && !plain.fault.text[0] && is_title(line)) {
            if (!check_title(scanner, line, error))
                return false;
            continue;
        }
        /* As in settings.ini, " ; words" is a comment. */
        for (char *mark = line; (mark = strstr(mark, " ;")); mark++)
            if (isalpha((unsigned char)mark[2 + strspn(mark + 2, " ")]))
                *mark = mark[1] = '\0';
        continental_likely |= suggests_decimal_commas(line);
        read_line(&plain, line, scanner);
        read_line(&continental, line, scanner);
    }
    if (scanner->failed)
        return false;
    bool continental_works = !continental.fault.text[0] && (continental_likely || continental.count == WANTED);
    const Reading *reading = continental_works ? &continental : &plain;
    if (reading->fault.text[0]) {
        *error = reading->fault;
        return false;
    }
    if (!check_count(scanner, reading, error) || !check_values(scanner, reading, error))
        return false;
    *recipe =
        (FaceRecipe){reading->values[DENSITY], reading->values[RADIUS], {reading->values[VX], reading->values[VY]}};
    return true;
}
