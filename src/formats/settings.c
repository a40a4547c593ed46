#include "formats/settings.h"

#include "formats/number.h"
#include "formats/scanner.h"

#include <string.h>
#include <strings.h>

#define AT(member) offsetof(Settings, member)
#define SWITCH(name, member, initial, help)                                                                            \
    { name, SETTING_SWITCH, AT(member), initial, 0, 1, NULL, help }
#define NUMBER(name, member, initial, low, high, help)                                                                 \
    { name, SETTING_NUMBER, AT(member), initial, low, high, NULL, help }
#define WHOLE(name, member, initial, low, high, help)                                                                  \
    { name, SETTING_WHOLE, AT(member), initial, low, high, NULL, help }
#define CHOICE(name, member, initial, choices, help)                                                                   \
    { name, SETTING_CHOICE, AT(member), initial, 0, 0, choices, help }
#define COLOUR(name, member, help)                                                                                     \
    { name, SETTING_COLOUR, AT(member), "theme", 0, 0, NULL, help }
#define TEXT(name, member, initial, help)                                                                              \
    { name, SETTING_TEXT, AT(member), initial, 0, 0, NULL, help }

static const SettingSpec specs[] = {
    SWITCH("faces.spin", faces.rules.spin, "on", "faces turn about their centres; off holds their angles"),
    NUMBER("faces.spin_rate", faces.rules.spin_rate, "1.5", -1000, 1000, "radians per second for a new face"),
    SWITCH("faces.anger", faces.rules.anger, "on", "a refused click turns the faces in its way red"),
    SWITCH("faces.density", faces.rules.density, "on", "mass is density x area; off, every mass is 1"),
    NUMBER("faces.gravity", faces.rules.gravity, "0", 0, 1000, "downward acceleration"),
    SWITCH("faces.rough", faces.rules.rough, "off", "colliding faces grip, and trade spin and speed"),
    CHOICE("faces.colour", faces.colour, "plain", "plain generation density", "what the colour of a face shows"),
    WHOLE("faces.fill", faces.fill, "0", 0, MAX_BODIES, "fills the arena with this many faces"),

    WHOLE("balls.count", balls.count, "20", 1, MAX_BODIES, "how many; a change starts again"),
    NUMBER("balls.speed", balls.rules.speed, "1", 0, MAX_BALL_SPEED, "distance moved in a tick"),
    SWITCH("balls.literal", balls.rules.literal, "off", "the three rules with no guards, sticking and all"),

    WHOLE("spheres.count", spheres.count, "50", 1, MAX_BODIES, "how many; a change starts again"),
    NUMBER("spheres.gravity", spheres.rules.gravity, "2", 0, 1000, "downward acceleration"),
    NUMBER("spheres.restitution", spheres.rules.restitution, "0.9", 0, 1,
           "speed kept in a bounce, at walls and between spheres"),
    NUMBER("spheres.drag", spheres.rules.drag, "0", 0, 100, "speed lost to the air, per second; try 0.1"),
    NUMBER("spheres.reset_seconds", spheres.rules.reset_seconds, "15", 0, MAX_SECONDS,
           "time between fresh starts; 0 never resets"),
    SWITCH("spheres.varied", spheres.rules.varied, "off", "mixed sizes and masses; a change starts again"),
    SWITCH("spheres.cube", spheres.cube, "off", "show the edges of the cube"),

    SWITCH("boids.avoid", boids.rules.avoid, "on", "fish keep away from their neighbours"),
    SWITCH("boids.match", boids.rules.match, "on", "fish match their neighbours' velocity"),
    SWITCH("boids.centre", boids.rules.centre, "on", "fish head for the middle of their neighbours"),
    NUMBER("boids.food_range", boids.rules.food_range, "0", 0, 10, "how far a fish senses food; 0 for any distance"),
    SWITCH("boids.predator", boids.rules.predator, "off", "a big fish that the school flees"),
    SWITCH("boids.obstacles", boids.rules.obstacles, "off", "rocks that the school parts around"),
    SWITCH("boids.current", boids.rules.current, "off", "two eddies that carry the fish along"),
    SWITCH("boids.fear", boids.rules.fear, "off", "fish flee the pointer"),
    SWITCH("boids.follow", boids.follow, "off", "follow one fish, and show its neighbours and forces"),

    SWITCH("lab.arrows", lab.arrows, "off", "a velocity arrow on each body"),
    SWITCH("lab.centre", lab.centre, "off", "mark the centre of mass"),
    SWITCH("lab.plots", lab.plots, "off", "plot energy and momentum"),
    SWITCH("lab.histogram", lab.histogram, "off", "speeds against the Maxwell-Boltzmann curve"),
    SWITCH("lab.hover", lab.hover, "on", "show the numbers of the body under the pointer"),

    CHOICE("look.theme", look.theme, "night", "night projector phosphor sunset",
           "the colours; projector is dark on white, with thick lines"),
    SWITCH("look.effects", look.effects, "on", "off stops all flashing and motion effects"),
    SWITCH("look.trails", look.trails, "off", "bodies leave trails"),
    NUMBER("look.trail_seconds", look.trail_seconds, "1", 0.1, 60, "how long a trail lasts"),
    WHOLE("look.trail_count", look.trail_count, "400", 1, MAX_TRAILS,
          "at most this many bodies have one, the oldest first"),
    SWITCH("look.shadows", look.shadows, "on", "soft shadows on the floor under balls and spheres"),

    SWITCH("sound.enabled", sound.enabled, "on", "off is mute"),
    NUMBER("sound.volume", sound.volume, "0.5", 0, 1, "loudness"),

    COLOUR("colours.background", colours.background, "the ground"),
    COLOUR("colours.face", colours.face, "a calm face"),
    COLOUR("colours.anger", colours.anger, "an angry face"),
    COLOUR("colours.border", colours.border, "the edge of the arena, box or tank"),
    COLOUR("colours.text", colours.text, "the writing"),

    SWITCH("hud.visible", hud.visible, "on", "off draws the world alone"),
    WHOLE("hud.scale", hud.scale, "0", 0, 8, "size of the writing; 0 suits it to the window"),
    TEXT("hud.font", hud.font, "", "a TrueType file; empty for our own font"),

    WHOLE("window.width", window.width, "1000", MIN_PICTURE_SIDE, MAX_PICTURE_SIDE, "or less, to fit the display"),
    WHOLE("window.height", window.height, "1000", MIN_PICTURE_SIDE, MAX_PICTURE_SIDE, "or less, to fit the display"),
    SWITCH("window.fullscreen", window.fullscreen, "off", "fill the display"),
    WHOLE("window.max_height", window.max_height, "2160", 100, MAX_PICTURE_SIDE,
          "a taller window is drawn smaller and stretched"),
    CHOICE("window.renderer", window.renderer, "auto", "auto gpu software",
           "how pictures reach the screen; read at start-up"),

    TEXT("files.folder", files.folder, ".", "where keys put screenshots, scenes and videos"),
    CHOICE("files.video", files.video, "gif", "gif mp4", "what the video key records"),
};

size_t settings_count(void) {
    return COUNT_OF(specs) + action_count;
}

SettingSpec settings_spec(size_t index) {
    if (index < COUNT_OF(specs))
        return specs[index];
    size_t action = index - COUNT_OF(specs);
    SettingSpec spec = {.type = SETTING_KEYS,
                        .offset = AT(keys) + action * sizeof(Binding),
                        .initial = actions[action].keys,
                        .help = actions[action].help};
    text_format(spec.name, sizeof spec.name, "keys.%s", actions[action].name);
    return spec;
}

bool settings_in_section(const SettingSpec *spec, const char *section) {
    return strncmp(spec->name, section, strlen(section)) == 0 && spec->name[strlen(section)] == '.';
}

static void respell(char *out, size_t size, const char *name) {
    static const char *const spellings[][2] = {{"color", "colour"}, {"center", "centre"}, {"-", "_"}};
    for (*out = '\0'; *name && strlen(out) + 1 < size;) {
        size_t i = 0;
        while (i < COUNT_OF(spellings) && strncasecmp(name, spellings[i][0], strlen(spellings[i][0])) != 0)
            i++;
        text_append(out, size, "%.*s", i < COUNT_OF(spellings) ? SETTING_NAME_BYTES : 1,
                    i < COUNT_OF(spellings) ? spellings[i][1] : name);
        name += i < COUNT_OF(spellings) ? strlen(spellings[i][0]) : 1;
    }
}

int settings_find(const char *name, Error *error) {
    char wanted[SETTING_NAME_BYTES];
    respell(wanted, sizeof wanted, name);
    for (size_t i = 0; i < settings_count(); i++) {
        SettingSpec spec = settings_spec(i);
        if (strcasecmp(wanted, spec.name) == 0)
            return (int)i;
    }
    /* A right key under the wrong section, or none, is as near as a slip of two letters. */
    const char *key = strchr(wanted, '.') ? strchr(wanted, '.') + 1 : wanted;
    SettingSpec nearest = specs[0];
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < settings_count(); i++) {
        SettingSpec spec = settings_spec(i);
        size_t whole = text_distance(wanted, spec.name), moved = text_distance(key, strchr(spec.name, '.') + 1) + 2;
        if ((whole < moved ? whole : moved) < least) {
            least = whole < moved ? whole : moved;
            nearest = spec;
        }
    }
    error_set(error, "unknown setting '%.60s'; the nearest is %s", name, nearest.name);
    return -1;
}

Settings settings_defaults(void) {
    Settings settings = {0};
    Error error;
    for (size_t i = 0; i < settings_count(); i++)
        settings_parse(&settings, i, settings_spec(i).initial, &error);
    return settings;
}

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

static bool parse_colour(const SettingSpec *spec, const char *text, int *colour, Error *error) {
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
        return error_set(error, "%s is '%.40s'; expected a colour such as #ff8800, or theme", spec->name, text);
    return true;
}

bool settings_parse(Settings *settings, size_t index, const char *text, Error *error) {
    SettingSpec spec = settings_spec(index);
    void *place = (char *)settings + spec.offset;
    double number = 0;
    int found = list_find(spec.type == SETTING_CHOICE ? spec.choices : "off on false true no yes 0 1", text);
    switch (spec.type) {
    case SETTING_SWITCH:
        if (found < 0)
            return error_set(error, "%s is '%.40s'; expected on or off", spec.name, text);
        *(bool *)place = found % 2;
        return true;
    case SETTING_CHOICE:
        if (found < 0)
            return error_set(error, "%s is '%.40s'; expected one of: %s", spec.name, text, spec.choices);
        *(int *)place = found;
        return true;
    case SETTING_NUMBER:
    case SETTING_WHOLE:
        if (!number_parse(text, &(NumberRange){spec.name, spec.low, spec.high, spec.type == SETTING_WHOLE}, &number,
                          error))
            return false;
        if (spec.type == SETTING_WHOLE)
            *(int *)place = (int)number;
        else
            *(double *)place = number + 0.0; /* turns -0 into 0 */
        return true;
    case SETTING_COLOUR:
        return parse_colour(&spec, text, place, error);
    case SETTING_TEXT:
        if (strlen(text) >= SETTING_TEXT_BYTES)
            return error_set(error, "%s is over the limit of %d bytes", spec.name, SETTING_TEXT_BYTES - 1);
        text_format(place, SETTING_TEXT_BYTES, "%s", text);
        return true;
    case SETTING_KEYS:
        return binding_parse(text, place, error);
    }
    return false;
}

int settings_assign(Settings *settings, const char *assignment, Error *error) {
    char *copy = memory_copy_text(assignment), *name = text_trim(copy), *name_end = name + strcspn(name, " =");
    char *value = name_end + strspn(name_end, " ");
    value += *value == '=' && (value == name_end || value[1]); /* in "keys.more =", the = is the value */
    bool has_value = *name_end;
    *name_end = '\0';
    int index = settings_find(name, error);
    if (index >= 0 && !has_value) {
        error_set(error, "%s needs a value", name);
        index = -1;
    }
    if (index >= 0 && !settings_parse(settings, (size_t)index, text_unquote(text_trim(value)), error))
        index = -1;
    free(copy);
    return index;
}

bool settings_check(const Settings *settings, Error *error) {
    double count = settings->balls.count, radius = balls_radius_for((size_t)settings->balls.count);
    if (count * balls_sub_steps(settings->balls.rules.speed, radius) <= MAX_BALL_MOVES)
        return true;
    return error_set(error,
                     "SPEED %g is over the limit for a COUNT of %.0f balls; expected 0 to %g, as COUNT x sub-steps may "
                     "be %d at most",
                     settings->balls.rules.speed, count, floor(floor(MAX_BALL_MOVES / count) * radius * 50) / 100,
                     MAX_BALL_MOVES);
}

double settings_number(const Settings *settings, size_t index) {
    SettingSpec spec = settings_spec(index);
    const void *place = (const char *)settings + spec.offset;
    if (spec.type == SETTING_SWITCH)
        return *(const bool *)place;
    if (spec.type == SETTING_NUMBER)
        return *(const double *)place;
    return spec.type == SETTING_TEXT || spec.type == SETTING_KEYS ? 0 : *(const int *)place;
}

char *settings_format(const Settings *settings, size_t index, char *text) {
    SettingSpec spec = settings_spec(index);
    const void *place = (const char *)settings + spec.offset;
    double number = settings_number(settings, index);
    if (spec.type == SETTING_SWITCH || spec.type == SETTING_CHOICE)
        list_word(spec.type == SETTING_SWITCH ? "off on" : spec.choices, (int)number, text);
    else if (spec.type == SETTING_COLOUR)
        text_format(text, SETTING_TEXT_BYTES, number == COLOUR_OF_THEME ? "theme" : "#%06x", (unsigned)(int)number);
    else if (spec.type == SETTING_TEXT)
        text_format(text, SETTING_TEXT_BYTES, "%s", (const char *)place);
    else if (spec.type == SETTING_KEYS)
        binding_format(text, place);
    else
        number_write_exact(text, number);
    return text;
}

char *settings_assignment(const Settings *settings, size_t index, char *text) {
    char value[SETTING_TEXT_BYTES];
    SettingSpec spec = settings_spec(index);
    const char *quote = spec.type == SETTING_TEXT || spec.type == SETTING_KEYS ? "\"" : "";
    return text_format(text, ASSIGNMENT_BYTES, "%s %s%s%s", spec.name, quote, settings_format(settings, index, value),
                       quote);
}

static double step_number(const SettingSpec *spec, double value, int direction) {
    static const double rungs[] = {1, 1.5, 2, 3, 5, 7};
    if (spec->high <= 1)
        return (round(value * 20) + direction) / 20;
    double best = copysign(INFINITY, direction), least = spec->type == SETTING_WHOLE ? 1 : 0.1;
    for (int power = 0; power < 9; power++) {
        for (size_t i = 0; i < COUNT_OF(rungs); i++) {
            double rung = round(rungs[i] * pow(10, power) * (least < 1 ? 10 : 1)) / (least < 1 ? 100 : 1);
            double candidates[] = {rung, 0, -rung};
            for (size_t j = 0; j < COUNT_OF(candidates); j++)
                if (direction * candidates[j] > direction * value && direction * candidates[j] < direction * best)
                    best = candidates[j];
        }
    }
    return best;
}

bool settings_step(const Settings *settings, size_t index, int direction, char *text) {
    SettingSpec spec = settings_spec(index);
    if (spec.type == SETTING_TEXT || spec.type == SETTING_KEYS)
        return false;
    if (spec.type == SETTING_NUMBER || spec.type == SETTING_WHOLE) {
        number_write_exact(text,
                           clamp(step_number(&spec, settings_number(settings, index), direction), spec.low, spec.high));
        return true;
    }
    const char *colours = "theme #ffffff #ff5050 #ffb030 #50e070 #40c0ff #c080ff #000000";
    const char *list = spec.type == SETTING_SWITCH ? "off on" : spec.type == SETTING_COLOUR ? colours : spec.choices;
    int count = 1, now = list_find(list, settings_format(settings, index, text));
    while (list_word(list, count, text))
        count++;
    return list_word(list, (now + direction + 2 * count) % count, text);
}
