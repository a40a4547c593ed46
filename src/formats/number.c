#include "formats/number.h"

#include "base/array.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"

/* The powers of ten that a double holds exactly. */
static const double tens[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                              1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static const char *scan_sign(const char *text, bool *negative) {
    static const char *const dashes[] = {"\u2212", "\u2010", "\u2011", "\u2012", "\u2013", "\uFF0D"};
    *negative = *text == '-';
    if ((unsigned char)*text < 0x80)
        return text + (*text == '-' || *text == '+');
    for (size_t i = 0; i < COUNT_OF(dashes) && !*negative; i++)
        *negative = strncmp(text, dashes[i], 3) == 0;
    return *negative ? text + 3 : text;
}

/* Turns a decimal comma and a Unicode minus in the exponent into what strtod reads, each in as many bytes. */
static void respell(char *number, bool decimal_comma) {
    char *at = number + strspn(number, DIGITS);
    if (decimal_comma && *at == ',' && is_digit(at[1]))
        *at = '.';
    at += *at == '.' ? 1 + strspn(at + 1, DIGITS) : 0;
    bool negative;
    if ((*at == 'e' || *at == 'E') && scan_sign(at + 1, &negative) == at + sizeof "-00" && is_digit(at[sizeof "-00"]))
        memory_copy(at + 1, "-00", strlen("-00"));
}

const char *number_scan(const char *text, bool decimal_comma, double *value) {
    bool negative;
    const char *start = scan_sign(text, &negative);
    bool has_digits = is_digit(*start) || ((*start == '.' || (decimal_comma && *start == ',')) && is_digit(start[1]));
    if (!has_digits || (start[0] == '0' && (start[1] == 'x' || start[1] == 'X')))
        return NULL; /* strtod would take inf, nan and hexadecimal too */
    char *stop = NULL;
    *value = strtod(start, &stop);
    const char *end = stop;
    if ((decimal_comma && *end == ',') || *end == 'e' || *end == 'E') {
        char *copy = memory_copy_text(start);
        respell(copy, decimal_comma);
        *value = strtod(copy, &stop);
        end = start + (stop - copy);
        free(copy);
    }
    *value = negative ? -*value : *value;
    return end + (*end == 'f' || *end == 'F');
}

bool number_check(double value, const NumberRange *range, Error *error) {
    if (value >= range->low && value <= range->high && (!range->whole || value == floor(value)))
        return true;
    return error_set(error, "%s is %.15g; expected a %snumber from %.10g to %.10g", range->name, value,
                     range->whole ? "whole " : "", range->low, range->high);
}

bool number_complain(const char *text, const char *name, Error *error) {
    bool negative;
    const char *word = scan_sign(text, &negative);
    int length = *text ? 1 + (int)strcspn(text + 1, " ,;])") : 0;
    length = length > 40 ? 40 : length;
    if (length == 0)
        return error_set(error, "%s is missing; expected a number", name);
    if (strncasecmp(word, "nan", 3) == 0 || strncasecmp(word, "inf", 3) == 0)
        return error_set(error, "%s is '%.*s', which is not finite; expected an ordinary number", name, length, text);
    return error_set(error, "%s is '%.*s', which is not a number", name, length, text);
}

static bool could_mark_thousands(const char *word) {
    bool negative;
    const char *digits = scan_sign(word, &negative), *comma = strchr(digits, ',');
    return comma && comma > digits && comma - digits <= 3 && *digits != '0' && strspn(comma + 1, DIGITS) == 3;
}

bool number_parse(const char *word, const NumberRange *range, double *value, Error *error) {
    const char *end = number_scan(word, !could_mark_thousands(word), value);
    if (end && !*end)
        return number_check(*value, range, error);
    return error_set(error, "%s is '%.40s'%s; expected a %snumber from %.10g to %.10g", range->name, word,
                     end && could_mark_thousands(word) ? ", whose comma could mean two things" : "",
                     range->whole ? "whole " : "", range->low, range->high);
}

bool number_parse_seed(const char *word, uint64_t *seed, Error *error) {
    char *end = NULL;
    errno = 0;
    *seed = strtoull(word, &end, 10);
    if (!is_digit(*word) || *end || errno)
        return error_set(error, "the seed is '%.40s'; expected a whole number from 0 to %llu", word,
                         (unsigned long long)UINT64_MAX);
    return true;
}

/* Finds the six digits of a magnitude in [1e-15, 1e6), and the power of ten of the first. Returns false where one
 * multiplication cannot tell which way they round. */
static bool six_digits(double magnitude, uint32_t *digits, int *power) {
    uint64_t bits;
    memcpy(&bits, &magnitude, sizeof bits);
    /* 1233 / 4096 is log10(2); this is the right power or one too low. The offset keeps the division a floor. */
    *power = (((int)(bits >> 52) - 1023) * 1233 + 4096 * 100) / 4096 - 100;
    *power += magnitude * tens[5 - *power] >= 1e6;
    double scaled = magnitude * tens[5 - *power];
    *digits = (uint32_t)(scaled + 0.5);
    return fabs(scaled - *digits) < 0.499999 && *digits >= 100000 && *digits <= 999999;
}

char *number_write_g(char *out, double value) {
    uint32_t number;
    int power;
    double magnitude = fabs(value);
    if (!(magnitude >= 1e-15 && magnitude < 999999) || !six_digits(magnitude, &number, &power))
        return out + snprintf(out, NUMBER_BYTES, "%g", value);

    char digits[12] = {0};
    for (int i = 5; i >= 0; i--, number /= 10)
        digits[i] = (char)('0' + number % 10);
    *out = '-';
    out += value < 0;
    bool scientific = power < -4;
    if (power < 0 && !scientific) {
        memcpy(out, "0.000", sizeof "0.000");
        out += 1 - power;
        memcpy(out, digits, 6);
        out += 6;
    } else {
        int whole = scientific ? 1 : power + 1;
        memcpy(out, digits, 6);
        out[whole] = '.';
        memcpy(out + whole + 1, digits + whole, 6);
        out += 7;
    }
    while (out[-1] == '0')
        out--;
    out -= out[-1] == '.';
    if (scientific) {
        const char exponent[] = {'e', '-', (char)('0' + -power / 10), (char)('0' + -power % 10)};
        memcpy(out, exponent, sizeof exponent);
        out += sizeof exponent;
    }
    *out = '\0';
    return out;
}

char *number_write_exact(char *out, double value) {
    if (value == 0)
        return stpcpy(out, signbit(value) ? "-0" : "0");
    if (fabs(value) < 1e6 && value == floor(value))
        return number_write_g(out, value);
    double read = 0;
    int length = snprintf(out, NUMBER_BYTES, "%.15g", value);
    if (!number_scan(out, false, &read) || read != value)
        length = snprintf(out, NUMBER_BYTES, "%.17g", value);
    return out + length;
}
