#include "formats/number.h"

#include "base/array.h"
#include "base/maths.h"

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

/* Most numbers in most files are a few digits with a point. Both halves of that fraction are exact in a double, so one
 * division rounds it as strtod would, in a fraction of the time. Returns NULL for any other number. */
static const char *scan_short(const char *at, double *value) {
    enum { MOST_DIGITS = 15 };
    const char *start = at, *point = NULL;
    uint64_t whole = 0;
    for (; at - start <= MOST_DIGITS && (is_digit(*at) || (*at == '.' && !point)); at++) {
        if (*at == '.')
            point = at;
        else
            whole = 10 * whole + (uint64_t)(*at - '0');
    }
    if (at - start > MOST_DIGITS || *at == 'e' || *at == 'E')
        return NULL;
    *value = (double)whole / tens[point ? at - point - 1 : 0];
    return at;
}

const char *number_scan(const char *text, bool decimal_comma, double *value) {
    bool negative;
    const char *start = scan_sign(text, &negative);
    bool has_digits = is_digit(*start) || ((*start == '.' || (decimal_comma && *start == ',')) && is_digit(start[1]));
    if (!has_digits || (start[0] == '0' && (start[1] == 'x' || start[1] == 'X')))
        return NULL; /* strtod would take inf, nan and hexadecimal too */
    char *stop = NULL;
    const char *end = scan_short(start, value);
    if (!end) {
        *value = strtod(start, &stop);
        end = stop;
    }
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

const char *number_scan_not_finite(const char *text, double *value) {
    static const struct {
        const char *word;
        double value;
    } spellings[] = {{"nan", NAN},         {"infinity", INFINITY}, {"inf", INFINITY}, {"\u221E", INFINITY},
                     {"1.#INF", INFINITY}, {"1.#IND", NAN},        {"1.#QNAN", NAN},  {"1.#SNAN", NAN}};
    bool negative;
    const char *at = scan_sign(text, &negative);
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (strncasecmp(at, spellings[i].word, strlen(spellings[i].word)) != 0)
            continue;
        *value = negative ? -spellings[i].value : spellings[i].value;
        at += strlen(spellings[i].word);
        const char *close = *at == '(' && at[1] >= 'A' ? at + strcspn(at, " ,)") : at; /* as in -nan(ind) */
        return close > at && *close == ')' ? close + 1 : at + strspn(at, "0");
    }
    return NULL;
}

Digits number_digits(const char *text, const char *end) {
    Digits digits = {0};
    bool is_past_point = false;
    for (; text < end && *text != 'e' && *text != 'E'; text++) {
        digits.significant += is_digit(*text) && (*text != '0' || digits.significant > 0);
        digits.decimals += is_digit(*text) && is_past_point;
        is_past_point |= *text == '.';
    }
    if (text < end) {
        bool negative;
        long power = strtol(scan_sign(text + 1, &negative), NULL, 10);
        digits.decimals += (int)(power < 999 ? power : 999) * (negative ? 1 : -1);
    }
    return digits;
}

double number_rounding(double value, Digits digits) {
    const int last = (int)COUNT_OF(tens) - 1;
    int decimals = digits.significant;
    double magnitude = fabs(value);
    for (int i = 0; i < last && magnitude >= tens[i]; i++)
        decimals--;
    for (int i = 1; i < last && magnitude * tens[i] < 1 - 1e-15; i++)
        decimals++;
    decimals = decimals < digits.decimals ? decimals : digits.decimals;
    return decimals >= 0 ? 0.5 / tens[decimals < last ? decimals : last]
                         : 0.5 * tens[-decimals < last ? -decimals : last];
}

/* As a person would write it: 0.000001 and not 1e-06. `text` has NUMBER_BYTES. */
static char *write_plainly(char *text, double value, int digits) {
    char *exponent = strchr(text_format(text, NUMBER_BYTES, "%.*g", digits, value), 'e');
    if (!exponent)
        return text;
    int power = (int)strtol(exponent + 1, NULL, 10), decimals = (int)(exponent - text) - (value < 0) - 2;
    if (power < 0 && power >= -6 && decimals <= 0)
        return text_format(text, NUMBER_BYTES, "%.*f", -power, value);
    text_format(exponent, (size_t)(NUMBER_BYTES - (exponent - text)), "e%d", power);
    return text;
}

static bool refuse(const NumberRange *range, const char *given, Error *error) {
    char low[NUMBER_BYTES], high[NUMBER_BYTES];
    return error_set(error, "%s is %s; expected a %snumber from %s to %s", range->name, given,
                     range->whole ? "whole " : "", write_plainly(low, range->low, 10),
                     write_plainly(high, range->high, 10));
}

bool number_check(double value, const NumberRange *range, Error *error) {
    if (value >= range->low && value <= range->high && (!range->whole || value == floor(value)))
        return true;
    char given[NUMBER_BYTES];
    return refuse(range, write_plainly(given, value, 15), error);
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
    char given[128];
    return refuse(range,
                  text_format(given, sizeof given, "'%.40s'%s", word,
                              end && could_mark_thousands(word) ? ", whose comma could mean two things" : ""),
                  error);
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

void number_add_word(Bytes *text, double value) {
    char word[1 + NUMBER_BYTES] = " ";
    bytes_append(text, word, (size_t)(number_write_exact(word + 1, value) - word));
}

char *number_show(char *text, double value, int digits) {
    /* 91.875 is on the edge between two readings, and its last bits must not decide which. */
    value = strtod(text_format(text, NUMBER_BYTES, "%.11g", value), NULL);
    bool is_whole = fabs(value) < 1e7 && (value == floor(value) || fabs(value) >= maths_power(10, digits - 1));
    return write_plainly(text, (is_whole ? round(value) : value) + 0.0, is_whole ? 7 : digits);
}

double number_tick_step(double span, int most) {
    double power = maths_power(10, (int)floor(maths_log(span / most) / maths_log(10))), rough = span / most / power;
    return power * (rough <= 1 ? 1 : rough <= 2 ? 2 : rough <= 5 ? 5 : 10);
}
