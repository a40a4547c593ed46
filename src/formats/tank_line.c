#include "formats/tank_line.h"

#include "base/caps.h"

#include <math.h>
#include <string.h>

static bool opens(char c) {
    return c == '[' || c == '(' || c == '{' || c == '<';
}

static bool closes(char c) {
    return c == ']' || c == ')' || c == '}' || c == '>';
}

static bool parts(char c) {
    return c == ' ' || c == ',' || c == ';' || c == '"';
}

static bool ends_a_number(const char *at) {
    return at && (!*at || parts(*at) || opens(*at) || closes(*at));
}

/* Adds the number at `at`, and returns where it ends; NULL at a fault. */
static const char *take_number(Scanner *scanner, const char *at, bool is_result, TankLine *line, Error *error) {
    double value = 0;
    const char *end = number_scan(at, false, &value);
    Digits digits = end ? number_digits(at, end) : (Digits){0};
    if (!ends_a_number(end) && is_result)
        end = number_scan_not_finite(at, &value);
    if (!ends_a_number(end)) {
        Error cause;
        char name[32];
        number_complain(at, text_format(name, sizeof name, "value %zu", line->count + 1), &cause);
        scanner_fail(scanner, error, "%s", cause.text);
    } else if (fabs(value) > MAX_MAGNITUDE && !is_result) {
        scanner_fail(scanner, error, "value %zu is %g; the limit is %g", line->count + 1, value, MAX_MAGNITUDE);
    } else if (line->count == TANK_LINE_NUMBERS) {
        scanner_fail(scanner, error, "this line has over %d numbers; expected one item a line, with decimal points",
                     TANK_LINE_NUMBERS);
    } else {
        line->group_size[line->count] = 0;
        line->digits[line->count] = digits;
        line->values[line->count++] = value;
    }
    return scanner->failed ? NULL : end;
}

static bool parse(Scanner *scanner, const char *at, bool is_result, TankLine *line, Error *error) {
    size_t group_start = 0;
    bool in_group = false;
    while (at && *at) {
        if (parts(*at)) {
            at++;
        } else if (opens(*at) || closes(*at)) {
            if (opens(*at) == in_group)
                return scanner_fail(scanner, error, "the brackets on this line do not pair up");
            for (size_t i = group_start; in_group && i < line->count; i++)
                line->group_size[i] = (uint8_t)(line->count - group_start);
            in_group = opens(*at++);
            group_start = line->count;
        } else {
            at = take_number(scanner, at, is_result, line, error);
        }
    }
    return at && (!in_group || scanner_fail(scanner, error, "the line ends inside a bracket; is the file cut short?"));
}

static bool read_line(Scanner *scanner, bool is_result, TankLine *line, Error *error) {
    for (line->count = 0; line->count == 0;) {
        const char *text = scanner_content(scanner, error);
        if (!text || !parse(scanner, text, is_result, line, error))
            return false;
    }
    return true;
}

bool tank_line_read(Scanner *scanner, TankLine *line, Error *error) {
    return read_line(scanner, false, line, error);
}

bool tank_line_read_results(Scanner *scanner, TankLine *line, Error *error) {
    return read_line(scanner, true, line, error);
}

bool tank_line_as_count(Scanner *scanner, const TankLine *line, const char *name, size_t most, size_t *count,
                        Error *error) {
    Error cause;
    if (line->count != 1)
        return scanner_fail(scanner, error, "found %zu numbers; expected one, %s", line->count, name);
    if (!number_check(line->values[0], &(NumberRange){name, 0, (double)most, true}, &cause))
        return scanner_fail(scanner, error, "%s", cause.text);
    *count = (size_t)line->values[0];
    return true;
}
