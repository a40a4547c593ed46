#include "lesson/quantity.h"

#include "formats/scanner.h"
#include "settings/settings.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#define MOTION (OF_A_BODY | HAS_A_START | IS_SET)
#define SUM (OF_A_BODY | OF_ALL | HAS_A_START)
#define SPEEDS (KIND_BIT(QUANTITY_SPEED) | KIND_BIT(QUANTITY_VX) | KIND_BIT(QUANTITY_VY))
#define MOMENTA (KIND_BIT(QUANTITY_MOMENTUM) | KIND_BIT(QUANTITY_PX) | KIND_BIT(QUANTITY_PY))
#define HEIGHTS (KIND_BIT(QUANTITY_HEIGHT) | KIND_BIT(QUANTITY_TOP) | KIND_BIT(QUANTITY_PEAK))
#define MOVING (KIND_BIT(QUANTITY_MASS) | SPEEDS)
#define RAISED (KIND_BIT(QUANTITY_MASS) | HEIGHTS | KIND_BIT(QUANTITY_RULE))

static const struct {
    const char *name, *label, *symbol, *unit;
    unsigned traits;
    uint64_t reveals; /* the other kinds that it gives away; of the rules, only gravity */
} kinds[QUANTITY_KINDS] = {
    [QUANTITY_MASS] = {"mass", "mass", "m", "kg", .traits = OF_A_BODY | OF_ALL | IS_SET},
    [QUANTITY_SPEED] = {"speed", "speed", "v", "m/s", MOTION, SPEEDS},
    [QUANTITY_ANGLE] = {"angle", "direction", "angle", "\u00B0", .traits = MOTION},
    [QUANTITY_VX] = {"vx", "velocity across", "vx", "m/s", MOTION, SPEEDS},
    [QUANTITY_VY] = {"vy", "velocity upward", "vy", "m/s", MOTION, SPEEDS},
    [QUANTITY_X] = {"x", "place across", "x", "m", .traits = MOTION},
    [QUANTITY_Y] = {"y", "place upward", "y", "m", .traits = MOTION},
    [QUANTITY_HEIGHT] = {"height", "height", "h", "m", MOTION, HEIGHTS},
    [QUANTITY_MOMENTUM] = {"momentum", "momentum", "p", "kg m/s", SUM, MOVING | MOMENTA},
    [QUANTITY_PX] = {"px", "momentum across", "px", "kg m/s", SUM, MOVING | MOMENTA},
    [QUANTITY_PY] = {"py", "momentum upward", "py", "kg m/s", SUM, MOVING | MOMENTA},
    [QUANTITY_KINETIC] = {"kinetic", "kinetic energy", "KE", "J", SUM, MOVING | KIND_BIT(QUANTITY_ENERGY)},
    [QUANTITY_POTENTIAL] = {"potential", "potential energy", "PE", "J", SUM, RAISED | KIND_BIT(QUANTITY_ENERGY)},
    [QUANTITY_ENERGY] = {"energy", "energy", "E", "J", SUM,
                         MOVING | HEIGHTS | KIND_BIT(QUANTITY_RULE) | KIND_BIT(QUANTITY_KINETIC) |
                             KIND_BIT(QUANTITY_POTENTIAL)},
    [QUANTITY_RANGE] = {"range", "range", "R", "m", .traits = OF_A_BODY},
    [QUANTITY_TOP] = {"top", "greatest height", "top", "m", OF_A_BODY, HEIGHTS},
    [QUANTITY_PEAK] = {"peak", "last peak", "peak", "m", OF_A_BODY, HEIGHTS},
    [QUANTITY_RISE] = {"rise", "greatest rise", "rise", "m", .traits = OF_A_BODY},
    [QUANTITY_PERIOD] = {"period", "period", "T", "s", .traits = OF_A_BODY},
    [QUANTITY_LENGTH] = {"length", "string length", "L", "m", .traits = OF_A_BODY | IS_SET},
    [QUANTITY_SWING] = {"swing", "string angle", "swing", "\u00B0", .traits = MOTION},
    [QUANTITY_RADIUS] = {"radius", "radius", "r", "m", .traits = OF_A_BODY | IS_SET},
    [QUANTITY_TIME] = {"time", "stopwatch", "t", "s", .traits = OF_ALL},
    [QUANTITY_APART] = {"apart", "angle between 1 and 2", "apart", "\u00B0", .traits = OF_ALL},
    [QUANTITY_COLLISIONS] = {"collisions", "collisions", "hits", "", .traits = OF_ALL | IS_WHOLE},
    [QUANTITY_PRESSURE] = {"pressure", "pressure", "P", "N/m", OF_A_GAS, KIND_BIT(QUANTITY_LOAD)},
    [QUANTITY_AREA] = {"area", "area", "A", "m\u00B2", .traits = OF_A_GAS | IS_SET | IS_LIVE},
    [QUANTITY_PRESSURE_AREA] = {"pa", "pressure \u00D7 area", "PA", "J", .traits = OF_A_GAS},
    [QUANTITY_LOAD] = {"load", "load on the piston", "load", "N/m", OF_A_GAS | IS_SET | IS_LIVE,
                       KIND_BIT(QUANTITY_PRESSURE)},
    [QUANTITY_TEMPERATURE] = {"temperature", "temperature", "T", "J",
                              .traits = OF_A_GAS | OF_A_GROUP | IS_SET | IS_LIVE},
    [QUANTITY_COUNT] = {"count", "number", "N", "", .traits = OF_A_GAS | OF_A_GROUP | IS_WHOLE},
    [QUANTITY_MEAN_SPEED] = {"mean_speed", "mean speed", "mean v", "m/s", .traits = OF_A_GAS | OF_A_GROUP},
    [QUANTITY_BIN_MEAN] = {"bin_mean", "mean bin", "mean", "", .traits = OF_ALL},
    [QUANTITY_BIN_DEVIATION] = {"bin_deviation", "deviation, in bins", "deviation", "", .traits = OF_ALL},
    [QUANTITY_ZONE] = {"zone", "count in zone", "n", "", .traits = IS_WHOLE},
    [QUANTITY_RULE] = {"", "", "", "", .traits = IS_SET},
};

static const char *const whens[] = {[WHEN_NOW] = "", [WHEN_START] = "start", [WHEN_CHANGE] = "delta"};
static const char *const groups[] = {"light", "heavy", "left", "right"}; /* by their bits */

static const Setting *rule_of(Quantity quantity) {
    return &settings_entry(quantity.number)->setting;
}

unsigned quantity_traits(QuantityKind kind) {
    return kinds[kind].traits;
}

bool quantity_is_valid(Quantity quantity) {
    unsigned traits = kinds[quantity.kind].traits;
    if ((quantity.when != WHEN_NOW && !(traits & HAS_A_START)) || (quantity.group && !(traits & OF_A_GROUP)) ||
        (quantity.group & 3) == 3 || quantity.group >> 2 == 3)
        return false;
    if (quantity.kind == QUANTITY_RULE)
        return settings_entry(quantity.number)->kind == SETTING_RULE && !rule_of(quantity)->restarts &&
               rule_of(quantity)->type <= SETTING_WHOLE;
    if (quantity.number == 0)
        return traits & (OF_ALL | OF_A_GAS);
    return quantity.number <= (quantity.kind == QUANTITY_ZONE ? NUMBERED_ZONES
                               : traits & OF_A_BODY           ? NUMBERED_BODIES
                                                              : 0);
}

bool quantity_can_be_set(Quantity quantity) {
    unsigned traits = kinds[quantity.kind].traits;
    return traits & IS_SET && quantity.when == (traits & HAS_A_START ? WHEN_START : WHEN_NOW) && !quantity.group &&
           (quantity.number > 0 || !(traits & OF_A_BODY));
}

static bool is_rule(Quantity quantity, const char *ending) {
    return quantity.kind == QUANTITY_RULE && strstr(rule_of(quantity)->name, ending);
}

bool quantity_reveals(Quantity shown, Quantity hidden) {
    if (is_rule(hidden, ".thermostat") || is_rule(hidden, ".wall_temperature"))
        if (shown.kind == QUANTITY_TEMPERATURE)
            return true;
    if (hidden.kind == QUANTITY_TEMPERATURE && is_rule(shown, ".thermostat"))
        return true;
    if (hidden.kind == QUANTITY_RULE)
        return quantity_equal(shown, hidden) ||
               (is_rule(hidden, ".gravity") && kinds[shown.kind].reveals & KIND_BIT(QUANTITY_RULE));
    bool is_of_the_same = shown.number == hidden.number || shown.number == 0;
    return is_of_the_same && (shown.kind == hidden.kind ? !hidden.group || shown.group == hidden.group
                                                        : (kinds[shown.kind].reveals & KIND_BIT(hidden.kind)) != 0);
}

/* ---- Names ---- */

static int place_in(const char *const *words, size_t count, const char *word) {
    for (size_t i = 0; i < count; i++)
        if (strcasecmp(words[i], word) == 0)
            return (int)i;
    return -1;
}

static bool take_part(Quantity *quantity, const char *part, Error *error) {
    int when = place_in(whens, COUNT_OF(whens), part), group = place_in(groups, COUNT_OF(groups), part), nearest = 0;
    for (int kind = 0; kind < QUANTITY_RULE; kind++)
        nearest = text_distance(part, kinds[kind].name) < text_distance(part, kinds[nearest].name) ? kind : nearest;
    if (when > 0)
        quantity->when = (uint8_t)when;
    else if (group >= 0)
        quantity->group |= (uint8_t)(1 << group);
    else if (!part[strspn(part, "0123456789")] && strlen(part) <= 2 && strtol(part, NULL, 10) > 0)
        quantity->number = (uint8_t)strtol(part, NULL, 10);
    else if (strcasecmp(part, kinds[nearest].name) == 0 && quantity->kind == QUANTITY_KINDS)
        quantity->kind = (uint8_t)nearest;
    else if (isdigit((unsigned char)*part))
        return error_set(error, "'%.40s' is not the number of a body or a zone; they count from 1", part);
    else
        return error_set(error, "'%.40s' is not a value; the nearest is %s", part, kinds[nearest].name);
    return true;
}

static bool explain(Quantity quantity, const char *word, Error *error) {
    if (quantity.kind == QUANTITY_KINDS)
        return error_set(error, "expected a value, such as speed.1, pressure or faces.gravity");
    if (quantity.kind == QUANTITY_RULE)
        return error_set(error, "%s is not a rule that a lesson can use", rule_of(quantity)->name);
    unsigned traits = kinds[quantity.kind].traits;
    const char *name = kinds[quantity.kind].name;
    if (traits & OF_A_BODY || quantity.kind == QUANTITY_ZONE)
        return error_set(error, "'%.40s' is not a value; expected %s%s.N, with N from 1 to %d", word,
                         traits & HAS_A_START ? "[start. or delta.]" : "", name,
                         traits & OF_A_BODY ? NUMBERED_BODIES : NUMBERED_ZONES);
    return error_set(error, "'%.40s' is not a value; expected %s%s", word, name,
                     traits & OF_A_GROUP ? "[.light or .heavy][.left or .right]" : "");
}

bool quantity_parse(const char *word, Quantity *quantity, Error *error) {
    char parts[QUANTITY_TEXT_BYTES], *rest = NULL;
    const SettingEntry *rule = settings_find(word, error);
    *quantity = (Quantity){rule ? QUANTITY_RULE : QUANTITY_KINDS, .number = rule ? (uint8_t)rule->index : 0};
    text_format(parts, sizeof parts, "%s", rule ? "" : word);
    for (int i = 0; i < mode_count && !rule; i++)
        if (strncasecmp(word, modes[i]->name, strlen(modes[i]->name)) == 0)
            return false; /* with the nearest setting in the error */
    for (char *part = strtok_r(parts, ".", &rest); part; part = strtok_r(NULL, ".", &rest))
        if (!take_part(quantity, part, error))
            return false;
    return (quantity->kind < QUANTITY_KINDS && quantity_is_valid(*quantity)) || explain(*quantity, word, error);
}

static char *add_groups(Quantity quantity, const char *before, char *text) {
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        if (quantity.group >> i & 1)
            text_append(text, QUANTITY_TEXT_BYTES, "%s%s", before, groups[i]);
    return text;
}

char *quantity_name(Quantity quantity, char *text) {
    if (quantity.kind == QUANTITY_RULE)
        return text_format(text, QUANTITY_TEXT_BYTES, "%s", rule_of(quantity)->name);
    text_format(text, QUANTITY_TEXT_BYTES, quantity.number ? "%s%s%s.%d" : "%s%s%s", whens[quantity.when],
                quantity.when ? "." : "", kinds[quantity.kind].name, quantity.number);
    return add_groups(quantity, ".", text);
}

char *quantity_label(Quantity quantity, char *text) {
    static const char *const leads[] = {[WHEN_NOW] = "", [WHEN_START] = "starting ", [WHEN_CHANGE] = "change in "};
    bool is_of_a_body = kinds[quantity.kind].traits & OF_A_BODY;
    if (quantity.kind == QUANTITY_RULE)
        return text_format(text, QUANTITY_TEXT_BYTES, "%s", rule_of(quantity)->label);
    text_format(text, QUANTITY_TEXT_BYTES, "%s%s%s", leads[quantity.when],
                is_of_a_body && quantity.number == 0 ? "total " : "", kinds[quantity.kind].label);
    if (quantity.number > 0)
        text_append(text, QUANTITY_TEXT_BYTES, "%s %d", is_of_a_body ? " of" : "", quantity.number);
    text[0] = (char)toupper(text[0]);
    return add_groups(quantity, ", ", text);
}

char *quantity_symbol(Quantity quantity, char *text) {
    bool is_u = quantity.when == WHEN_START && SPEEDS & KIND_BIT(quantity.kind); /* as textbooks have it */
    if (quantity.kind == QUANTITY_RULE || quantity.kind == QUANTITY_ZONE)
        return quantity_label(quantity, text);
    text_format(text, QUANTITY_TEXT_BYTES, "%s%s",
                quantity.when == WHEN_CHANGE ? "\u0394"
                : is_u                       ? "u"
                                             : "",
                kinds[quantity.kind].symbol + is_u);
    if (quantity.number > 0) /* as a subscript, from U+2080 on */
        text_append(text, QUANTITY_TEXT_BYTES, "\xE2\x82%c", 0x80 + quantity.number);
    if (quantity.when == WHEN_START && !is_u)
        text_append(text, QUANTITY_TEXT_BYTES, " start");
    return add_groups(quantity, " ", text);
}

const char *quantity_unit(Quantity quantity, bool has_kelvin) {
    if (quantity.kind == QUANTITY_RULE)
        return rule_of(quantity)->unit ? rule_of(quantity)->unit : "";
    return quantity.kind == QUANTITY_TEMPERATURE && has_kelvin ? "K" : kinds[quantity.kind].unit;
}

/* ---- Digits ---- */

int quantity_decimals(Quantity quantity, double size) {
    const double rounding = 1e-7; /* anything smaller is what is left of a 0 */
    if (kinds[quantity.kind].traits & IS_WHOLE ||
        (quantity.kind == QUANTITY_RULE && rule_of(quantity)->type != SETTING_NUMBER))
        return 0;
    if (strcmp(kinds[quantity.kind].unit, "\u00B0") == 0)
        return 1;
    int power = size > rounding && size < INFINITY ? (int)floor(log10(size) + 1e-4) : 0;
    return power < 0 ? 2 - power : int_greater(3 - power, 0);
}

char *decimals_write(char *text, double value, int decimals) {
    if (fabs(value) >= 1e9)
        return text_format(text, NUMBER_BYTES, "%.3e", value);
    /* 0.3125 is on the edge between two readings, and its last bits must not decide which. */
    text_format(text, NUMBER_BYTES, "%.*f", decimals, value * (1 + 1e-10));
    return text[strspn(text, "-0.")] ? text : text_format(text, NUMBER_BYTES, "%.*f", decimals, 0.0);
}
