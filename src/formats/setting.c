#include "formats/setting.h"

#include "base/array.h"
#include "base/maths.h"
#include "base/vec.h"
#include "formats/keys.h"
#include "formats/number.h"

#include <string.h>
#include <strings.h>

/* Copies word `index` of a list with spaces between; false past the last. */
static bool list_word(const char *list, int index, char *word) {
    for (; index > 0 && *list; index--)
        list += strcspn(list, " ") + (strchr(list, ' ') != NULL);
    text_format(word, SETTING_TEXT_BYTES, "%.*s", (int)strcspn(list, " "), list);
    return *word;
}

static int list_find(const char *list, const char *text) {
    char word[SETTING_TEXT_BYTES];
    for (int i = 0; list_word(list, i, word); i++)
        if (strcasecmp(word, text) == 0)
            return i;
    return -1;
}

static bool parse_colour(const Setting *setting, const char *text, int *colour, Error *error) {
    const char *digits = text + (*text == '#');
    size_t length = strspn(digits, "0123456789abcdefABCDEF");
    int value = length <= 6 ? (int)strtol(digits, NULL, 16) : 0;
    if (strcasecmp(text, "theme") == 0)
        *colour = COLOUR_OF_THEME;
    else if (length == 6 && !digits[6])
        *colour = value;
    else if (length == 3 && !digits[3] && *text == '#')
        *colour = 0x11 * ((value & 0xF00) << 8 | (value & 0xF0) << 4 | (value & 0xF));
    else
        return error_set(error, "%s is '%.40s'; expected a colour such as #ff8800, or theme", setting->name, text);
    return true;
}

bool setting_parse(const Setting *setting, void *values, const char *text, Error *error) {
    void *place = (char *)values + setting->offset;
    double number = 0;
    int found = list_find(setting->type == SETTING_CHOICE ? setting->choices : "off on false true no yes 0 1", text);
    switch (setting->type) {
    case SETTING_SWITCH:
        if (found < 0)
            return error_set(error, "%s is '%.40s'; expected on or off", setting->name, text);
        *(bool *)place = found % 2;
        return true;
    case SETTING_CHOICE:
        if (found < 0)
            return error_set(error, "%s is '%.40s'; expected one of: %s", setting->name, text, setting->choices);
        *(int *)place = found;
        return true;
    case SETTING_NUMBER:
    case SETTING_WHOLE:
        if (!(setting->choices && strcasecmp(text, setting->choices) == 0) &&
            !number_parse(text,
                          &(NumberRange){setting->name, setting->low, setting->high, setting->type == SETTING_WHOLE},
                          &number, error))
            return false;
        if (setting->type == SETTING_WHOLE)
            *(int *)place = (int)number;
        else
            *(double *)place = number + 0.0; /* turns -0 into 0 */
        return true;
    case SETTING_COLOUR:
        return parse_colour(setting, text, place, error);
    case SETTING_TEXT:
        if (strlen(text) >= SETTING_TEXT_BYTES)
            return error_set(error, "%s is over the limit of %d bytes", setting->name, SETTING_TEXT_BYTES - 1);
        text_format(place, SETTING_TEXT_BYTES, "%s", text);
        return true;
    case SETTING_KEYS:
        return binding_parse(text, place, error);
    }
    return false;
}

double setting_number(const Setting *setting, const void *values) {
    const void *place = (const char *)values + setting->offset;
    if (setting->type == SETTING_SWITCH)
        return *(const bool *)place;
    if (setting->type == SETTING_NUMBER)
        return *(const double *)place;
    return setting->type == SETTING_TEXT || setting->type == SETTING_KEYS ? 0 : *(const int *)place;
}

char *setting_format(const Setting *setting, const void *values, char *text) {
    const void *place = (const char *)values + setting->offset;
    double number = setting_number(setting, values);
    if (setting->type == SETTING_SWITCH || setting->type == SETTING_CHOICE)
        list_word(setting->type == SETTING_SWITCH ? "off on" : setting->choices, (int)number, text);
    else if (setting->type == SETTING_COLOUR)
        text_format(text, SETTING_TEXT_BYTES, number == COLOUR_OF_THEME ? "theme" : "#%06x", (unsigned)(int)number);
    else if (setting->type == SETTING_TEXT)
        text_format(text, SETTING_TEXT_BYTES, "%s", (const char *)place);
    else if (setting->type == SETTING_KEYS)
        binding_format(text, place);
    else if (setting->choices && number == 0)
        text_format(text, SETTING_TEXT_BYTES, "%s", setting->choices);
    else
        number_write_exact(text, number);
    return text;
}

char *setting_assignment(const Setting *setting, const void *values, char *text) {
    char value[SETTING_TEXT_BYTES];
    const char *quote = setting->type == SETTING_TEXT || setting->type == SETTING_KEYS ? "\"" : "";
    return text_format(text, ASSIGNMENT_BYTES, "%s %s%s%s", setting->name, quote,
                       setting_format(setting, values, value), quote);
}

static double step_number(const Setting *setting, double value, int direction) {
    static const double rungs[] = {1, 1.5, 2, 3, 5, 7};
    if (setting->high <= 1)
        return (round(value * 20) + direction) / 20;
    double best = copysign(INFINITY, direction), least = setting->type == SETTING_WHOLE ? 1 : 0.1;
    for (int power = 0; power < 9; power++) {
        for (size_t i = 0; i < COUNT_OF(rungs); i++) {
            double rung = round(rungs[i] * maths_power(10, power) * (least < 1 ? 10 : 1)) / (least < 1 ? 100 : 1);
            double candidates[] = {rung, 0, -rung};
            for (size_t j = 0; j < COUNT_OF(candidates); j++)
                if (direction * candidates[j] > direction * value && direction * candidates[j] < direction * best)
                    best = candidates[j];
        }
    }
    return best;
}

bool setting_step(const Setting *setting, const void *values, int direction, char *text) {
    if (setting->type == SETTING_TEXT || setting->type == SETTING_KEYS)
        return false;
    if (setting->type == SETTING_NUMBER || setting->type == SETTING_WHOLE) {
        number_write_exact(
            text, clamp(step_number(setting, setting_number(setting, values), direction), setting->low, setting->high));
        return true;
    }
    const char *colours = "theme #ffffff #ff5050 #ffb030 #50e070 #40c0ff #c080ff #000000";
    const char *list = setting->type == SETTING_SWITCH   ? "off on"
                       : setting->type == SETTING_COLOUR ? colours
                                                         : setting->choices;
    int count = 1, now = list_find(list, setting_format(setting, values, text));
    while (list_word(list, count, text))
        count++;
    return list_word(list, (now + direction + 2 * count) % count, text);
}

void setting_copy(const Setting *setting, void *to, const void *from) {
    static const size_t sizes[] = {
        [SETTING_SWITCH] = sizeof(bool), [SETTING_NUMBER] = sizeof(double), [SETTING_WHOLE] = sizeof(int),
        [SETTING_CHOICE] = sizeof(int),  [SETTING_COLOUR] = sizeof(int),    [SETTING_TEXT] = SETTING_TEXT_BYTES,
        [SETTING_KEYS] = sizeof(Binding)};
    memcpy((char *)to + setting->offset, (const char *)from + setting->offset, sizes[setting->type]);
}

void setting_table_reset(SettingTable table, void *values) {
    Error unused;
    for (size_t i = 0; i < table.count; i++)
        setting_parse(&table.rows[i], values, table.rows[i].initial, &unused);
}

const Setting *setting_table_find(SettingTable table, const char *name) {
    for (size_t i = 0; i < table.count; i++)
        if (strcmp(table.rows[i].name, name) == 0)
            return &table.rows[i];
    return NULL;
}
