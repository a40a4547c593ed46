#include "lesson/apparatus.h"

#include "base/maths.h"
#include "lesson/parts.h"
#include "settings/settings.h"

#define DEGREES (180 / PI)

static Vec2 half_of(const Apparatus *apparatus) {
    return vec2_from_vec3(mode_framing(apparatus->mode, apparatus->world).half);
}

static double per_joule(const Apparatus *apparatus) {
    return apparatus->kelvin > 0 ? apparatus->kelvin : 1;
}

static const Setting *rule_of(const Apparatus *apparatus, Quantity quantity) {
    return &apparatus->mode->rules.rows[settings_entry(quantity.number)->row];
}

static bool find_body(const Apparatus *apparatus, size_t number, Body *body) {
    return number >= 1 && number <= apparatus->tracker.count &&
           mode_body_with_id(apparatus->mode, apparatus->world, apparatus->rules,
                             apparatus->tracker.bodies[number - 1].id, 1, body);
}

static bool find_hook(const Apparatus *apparatus, Quantity quantity, Hook *hook) {
    return parts_find_hook(apparatus->mode, apparatus->world, apparatus->tracker.bodies[quantity.number - 1].id, hook);
}

size_t bins_count(const Mode *mode, const void *world, double *counts) {
    size_t count = 0, cursor = 0;
    Tally tally;
    while (count < NUMBERED_ZONES && mode->instruments->next_tally &&
           mode->instruments->next_tally(world, &cursor, &tally))
        counts[count++] = tally.count;
    return count;
}

bool apparatus_has(const Apparatus *apparatus, Quantity quantity) {
    const Mode *mode = apparatus->mode;
    double counts[NUMBERED_ZONES];
    Hook hook;
    switch (quantity.kind) {
    case QUANTITY_RULE:
        return settings_entry(quantity.number)->mode == apparatus->mode_index;
    case QUANTITY_ZONE:
    case QUANTITY_BIN_MEAN:
    case QUANTITY_BIN_DEVIATION:
        return bins_count(mode, apparatus->world, counts) >= (quantity.number > 0 ? quantity.number : 2);
    case QUANTITY_APART:
        return apparatus->tracker.count >= 2;
    case QUANTITY_PRESSURE:
    case QUANTITY_AREA:
    case QUANTITY_PRESSURE_AREA:
    case QUANTITY_LOAD:
        return mode->instruments->container;
    case QUANTITY_LENGTH:
    case QUANTITY_SWING:
        return quantity.number <= apparatus->tracker.count && find_hook(apparatus, quantity, &hook);
    default:
        return quantity.number <= apparatus->tracker.count;
    }
}

/* ---- Reading ---- */

static double read_motion(const Apparatus *apparatus, Quantity quantity, const Motion *motion) {
    Vec3 velocity = motion->velocity;
    double speed = vec3_length(velocity);
    Hook hook = {0};
    if (quantity.kind == QUANTITY_SWING)
        find_hook(apparatus, quantity, &hook);
    const double values[QUANTITY_KINDS] = {
        [QUANTITY_MASS] = motion->mass,
        [QUANTITY_SPEED] = speed,
        [QUANTITY_ANGLE] = speed > 1e-12 ? DEGREES * maths_atan2(velocity.y, velocity.x) : 0,
        [QUANTITY_VX] = velocity.x,
        [QUANTITY_VY] = velocity.y,
        [QUANTITY_X] = motion->position.x,
        [QUANTITY_Y] = motion->position.y,
        [QUANTITY_HEIGHT] = motion->height,
        [QUANTITY_MOMENTUM] = motion->mass * speed,
        [QUANTITY_PX] = motion->mass * velocity.x,
        [QUANTITY_PY] = motion->mass * velocity.y,
        [QUANTITY_KINETIC] = motion->kinetic,
        [QUANTITY_POTENTIAL] = motion->potential,
        [QUANTITY_ENERGY] = motion->energy,
        [QUANTITY_SWING] = DEGREES * maths_atan2(motion->position.x - hook.at.x, hook.at.y - motion->position.y)};
    return values[quantity.kind];
}

static double read_since_start(const Apparatus *apparatus, Quantity quantity, const Motion *start, const Motion *now) {
    if (quantity.when != WHEN_CHANGE)
        return read_motion(apparatus, quantity, quantity.when == WHEN_START ? start : now);
    if (quantity.kind == QUANTITY_MOMENTUM) /* the size of the change, and not the change in its size */
        return vec3_length(vec3_add_scaled(vec3_scale(now->velocity, now->mass), start->velocity, -start->mass));
    return read_motion(apparatus, quantity, now) - read_motion(apparatus, quantity, start);
}

static double read_body(const Apparatus *apparatus, Quantity quantity) {
    const TrackedBody *tracked = &apparatus->tracker.bodies[quantity.number - 1];
    double unless_missed = apparatus->tracker.is_whole ? 0 : NAN;
    Body body;
    Hook hook;
    if (quantity.when == WHEN_START)
        return read_motion(apparatus, quantity, &tracked->start);
    if (!find_body(apparatus, quantity.number, &body))
        return NAN;
    Motion now = motion_of(apparatus->mode, apparatus->world, apparatus->rules, &body);
    switch (quantity.kind) {
    case QUANTITY_RANGE:
        return fabs(now.position.x - tracked->start.position.x);
    case QUANTITY_TOP:
        return tracked->top + unless_missed;
    case QUANTITY_RISE:
        return tracked->top - tracked->start.height + unless_missed;
    case QUANTITY_PEAK:
        return tracked->peak;
    case QUANTITY_PERIOD:
        return tracked_period(tracked);
    case QUANTITY_LENGTH:
        return find_hook(apparatus, quantity, &hook) ? hook.length : NAN;
    case QUANTITY_RADIUS:
        return body.radius;
    default:
        return read_since_start(apparatus, quantity, &tracked->start, &now);
    }
}

static double read_apart(const Apparatus *apparatus) {
    Body first, second;
    if (!find_body(apparatus, 1, &first) || !find_body(apparatus, 2, &second))
        return NAN;
    double sizes = vec3_length(first.velocity) * vec3_length(second.velocity);
    return sizes > 1e-18 ? DEGREES * acos(clamp(vec3_dot(first.velocity, second.velocity) / sizes, -1, 1)) : NAN;
}

/* Bodies below this mass are light. If all are alike, all are. */
static double mass_between_kinds(const Apparatus *apparatus) {
    double lightest = INFINITY, heaviest = 0;
    for (size_t i = 0, count = apparatus->mode->instruments->count(apparatus->world); i < count; i++) {
        Body body = apparatus->mode->instruments->body(apparatus->world, apparatus->rules, i, 1);
        lightest = lesser(measures_mass_of(&body), lightest);
        heaviest = greater(measures_mass_of(&body), heaviest);
    }
    return 1.001 * sqrt(lightest * heaviest);
}

static double read_group(const Apparatus *apparatus, Quantity quantity) {
    const ModeInstruments *instruments = apparatus->mode->instruments;
    Vec2 half = half_of(apparatus);
    double border = quantity.group & (GROUP_LIGHT | GROUP_HEAVY) ? mass_between_kinds(apparatus) : 0;
    double middle = instruments->container ? instruments->container(apparatus->world).area / (4 * half.y) - half.x : 0;
    double count = 0, kinetic = 0, speeds = 0;
    for (size_t i = 0, all = instruments->count(apparatus->world); i < all; i++) {
        Body body = instruments->body(apparatus->world, apparatus->rules, i, 1);
        unsigned group = (measures_mass_of(&body) < border ? GROUP_LIGHT : GROUP_HEAVY) |
                         (body.position.x < middle ? GROUP_LEFT : GROUP_RIGHT);
        if ((group & quantity.group) != quantity.group)
            continue;
        count++;
        kinetic += measures_mass_of(&body) * vec3_dot(body.velocity, body.velocity) / 2;
        speeds += vec3_length(body.velocity);
    }
    if (quantity.kind == QUANTITY_COUNT || count == 0)
        return quantity.kind == QUANTITY_COUNT ? count : NAN;
    return quantity.kind == QUANTITY_MEAN_SPEED
               ? speeds / count
               : per_joule(apparatus) * kinetic / count * (mode_is_flat(apparatus->mode) ? 1 : 2.0 / 3);
}

static double read_bins(const Apparatus *apparatus, Quantity quantity) {
    double counts[NUMBERED_ZONES] = {0}, all = 0, sum = 0, squares = 0;
    for (size_t bin = 0, bins = bins_count(apparatus->mode, apparatus->world, counts); bin < bins; bin++) {
        all += counts[bin];
        sum += counts[bin] * (double)bin;
        squares += counts[bin] * square((double)bin);
    }
    if (quantity.kind == QUANTITY_ZONE || all == 0)
        return quantity.kind == QUANTITY_ZONE ? counts[quantity.number - 1] : NAN;
    return quantity.kind == QUANTITY_BIN_MEAN ? sum / all : sqrt(greater(squares / all - square(sum / all), 0));
}

double apparatus_read(const Apparatus *apparatus, Quantity quantity) {
    const Tracker *tracker = &apparatus->tracker;
    if (!apparatus_has(apparatus, quantity))
        return NAN;
    Container mean = tracker_container(tracker);
    PistonFacts piston = parts_piston(apparatus->mode, apparatus->world);
    switch (quantity.kind) {
    case QUANTITY_RULE:
        return setting_number(rule_of(apparatus, quantity), apparatus->rules);
    case QUANTITY_TIME:
        return tracker->is_begun ? world_seconds(apparatus->world) - tracker->began : NAN;
    case QUANTITY_APART:
        return read_apart(apparatus);
    case QUANTITY_COLLISIONS:
        return (double)(apparatus->collisions - tracker->first_collisions);
    case QUANTITY_PRESSURE:
        return mean.push;
    case QUANTITY_AREA: /* a free piston trembles */
        return piston.load > 0 ? mean.area : apparatus->mode->instruments->container(apparatus->world).area;
    case QUANTITY_PRESSURE_AREA:
        return mean.push * mean.area;
    case QUANTITY_LOAD:
        return piston.load;
    case QUANTITY_TEMPERATURE:
    case QUANTITY_COUNT:
    case QUANTITY_MEAN_SPEED:
        return read_group(apparatus, quantity);
    case QUANTITY_BIN_MEAN:
    case QUANTITY_BIN_DEVIATION:
    case QUANTITY_ZONE:
        return read_bins(apparatus, quantity);
    default:
        break;
    }
    if (quantity.number > 0)
        return read_body(apparatus, quantity);
    Motion now = motion_of(apparatus->mode, apparatus->world, apparatus->rules, NULL);
    return tracker->is_begun || quantity.when == WHEN_NOW ? read_since_start(apparatus, quantity, &tracker->all, &now)
                                                          : NAN;
}

/* ---- Setting ---- */

static Quantity thermostat(void) {
    return (Quantity){QUANTITY_RULE, .number = (uint8_t)settings_named("faces.thermostat")->index};
}

double apparatus_setting(const Apparatus *apparatus, Quantity quantity) {
    if (quantity.kind == QUANTITY_TEMPERATURE)
        return per_joule(apparatus) * apparatus_read(apparatus, thermostat());
    return quantity.kind == QUANTITY_AREA ? parts_piston(apparatus->mode, apparatus->world).goal
                                          : apparatus_read(apparatus, quantity);
}

static void set_rule(Quantity quantity, double value, CommandSink sink) {
    const Setting *rule = &settings_entry(quantity.number)->setting;
    char text[SETTING_NAME_BYTES + NUMBER_BYTES], number[NUMBER_BYTES];
    number_write_exact(number, rule->type == SETTING_WHOLE ? round(value) : value);
    command_send(sink, command_with_text(COMMAND_SET, text_format(text, sizeof text, "%s %s", rule->name,
                                                                  rule->type != SETTING_SWITCH ? number
                                                                  : value != 0                 ? "on"
                                                                                               : "off")));
}

static Command piston_command(const Apparatus *apparatus, double area, double speed) {
    Vec2 half = half_of(apparatus);
    return (Command){COMMAND_PISTON, .piston = {lesser(area / (2 * half.y) - half.x, half.x), speed}};
}

static void set_pendulum(const Apparatus *apparatus, Quantity quantity, double value, const Body *body,
                         CommandSink sink) {
    Hook hook;
    if (!find_hook(apparatus, quantity, &hook))
        return;
    double length = quantity.kind == QUANTITY_LENGTH ? value : hook.length;
    Vec2 way = quantity.kind == QUANTITY_LENGTH ? vec2_unit(vec2_sub(vec2_from_vec3(body->position), hook.at))
                                                : (Vec2){maths_sin(value / DEGREES), -maths_cos(value / DEGREES)};
    Command edit = {COMMAND_EDIT, .edit = {.id = body->id}};
    edit_set(&edit.edit, EDIT_X, hook.at.x + length * way.x);
    edit_set(&edit.edit, EDIT_Y, hook.at.y + length * way.y);
    command_send(sink, edit);
    command_send(sink, (Command){COMMAND_HANG, .string = {body->id, NO_BODY, hook.at, length, hook.string}});
}

static void set_body(const Apparatus *apparatus, Quantity quantity, double value, CommandSink sink) {
    static const EditField fields[] = {
        [QUANTITY_MASS] = EDIT_MASS, [QUANTITY_SPEED] = EDIT_SPEED, [QUANTITY_ANGLE] = EDIT_ANGLE,
        [QUANTITY_VX] = EDIT_VX,     [QUANTITY_VY] = EDIT_VY,       [QUANTITY_X] = EDIT_X,
        [QUANTITY_Y] = EDIT_Y,       [QUANTITY_HEIGHT] = EDIT_Y,    [QUANTITY_RADIUS] = EDIT_RADIUS};
    Body body;
    if (!find_body(apparatus, quantity.number, &body))
        return;
    if (quantity.kind == QUANTITY_LENGTH || quantity.kind == QUANTITY_SWING) {
        set_pendulum(apparatus, quantity, value, &body, sink);
        return;
    }
    Command command = {COMMAND_EDIT, .edit = {.id = body.id}};
    edit_set(&command.edit, fields[quantity.kind],
             quantity.kind == QUANTITY_HEIGHT ? value + body.radius - half_of(apparatus).y : value);
    command_send(sink, command);
}

void apparatus_set(const Apparatus *apparatus, Quantity quantity, double value, CommandSink sink) {
    const double seconds_across = 5; /* for the piston */
    if (quantity.kind == QUANTITY_RULE) {
        set_rule(quantity, value, sink);
    } else if (quantity.kind == QUANTITY_TEMPERATURE) {
        set_rule(thermostat(), value / per_joule(apparatus), sink);
        if (value > 0)
            command_send(sink, (Command){COMMAND_HEAT, .temperature = value / per_joule(apparatus)});
    } else if (quantity.kind == QUANTITY_AREA) {
        command_send(sink, piston_command(apparatus, value, 2 * half_of(apparatus).x / seconds_across));
    } else if (quantity.kind == QUANTITY_LOAD) {
        command_send(sink, (Command){COMMAND_PISTON_LOAD, .numbers = {value}});
    } else {
        set_body(apparatus, quantity, value, sink);
    }
}

NumberRange apparatus_limits(const Apparatus *apparatus, Quantity quantity) {
    const double least = 1e-6, most = 1e6;
    Vec2 half = half_of(apparatus);
    const Setting *rule = &settings_entry(quantity.number)->setting;
    switch (quantity.kind) {
    case QUANTITY_RULE:
        return (NumberRange){rule->label, rule->low, rule->high, rule->type != SETTING_NUMBER};
    case QUANTITY_MASS:
    case QUANTITY_LOAD:
    case QUANTITY_TEMPERATURE:
        return (NumberRange){"the value", least, most, false};
    case QUANTITY_SPEED:
        return edit_ranges[EDIT_SPEED];
    case QUANTITY_RADIUS:
        return edit_ranges[EDIT_RADIUS];
    case QUANTITY_HEIGHT:
    case QUANTITY_LENGTH:
        return (NumberRange){"the value", quantity.kind == QUANTITY_LENGTH ? 0.01 : 0, 2 * greater(half.x, half.y),
                             false};
    case QUANTITY_AREA:
        return (NumberRange){"the area", 2 * half.y * half.x * (1 + PISTON_LEFTMOST), 4 * half.x * half.y, false};
    case QUANTITY_ANGLE:
    case QUANTITY_SWING:
        return (NumberRange){"the angle", -360, 360, false};
    default:
        return (NumberRange){"the value", -MAX_SPEED, MAX_SPEED, false};
    }
}

static double two_digits(double value) {
    return strtod(number_show((char[NUMBER_BYTES]){0}, value, 2), NULL);
}

Vec2 apparatus_usual_range(const Apparatus *apparatus, Quantity quantity) {
    NumberRange limits = apparatus_limits(apparatus, quantity);
    const Setting *rule = &settings_entry(quantity.number)->setting;
    Vec2 half = half_of(apparatus);
    double now = apparatus_read(apparatus, quantity), size = fabs(now) > 1e-9 ? fabs(now) : 0.5;
    Vec2 range = {size / 4, 4 * size};
    if (quantity.kind == QUANTITY_RULE)
        range = (Vec2){rule->from, greater(rule->to > 0 ? rule->to : range.y, now)};
    else if (quantity.kind == QUANTITY_ANGLE || quantity.kind == QUANTITY_SWING)
        range = (Vec2){fabs(now) > 90 ? -180 : -90, fabs(now) > 90 ? 180 : 90};
    else if (quantity.kind == QUANTITY_VX || quantity.kind == QUANTITY_VY)
        range.x = -range.y;
    else if (quantity.kind == QUANTITY_X || quantity.kind == QUANTITY_Y)
        range = vec2_scale((Vec2){-0.8, 0.8}, quantity.kind == QUANTITY_X ? half.x : half.y);
    else if (quantity.kind == QUANTITY_HEIGHT || quantity.kind == QUANTITY_LENGTH)
        range.y = greater(size, quantity.kind == QUANTITY_HEIGHT ? 1.6 * half.y : 0);
    else if (quantity.kind == QUANTITY_LOAD && now == 0)
        range = vec2_scale((Vec2){1, 4}, apparatus->tracker.all.kinetic / (4 * half.x * half.y));
    return (Vec2){clamp(two_digits(range.x), limits.low, limits.high),
                  clamp(two_digits(range.y), limits.low, limits.high)};
}

/* ---- Buttons ---- */

const DeedSpec deed_specs[DEED_KINDS] = {
    [DEED_GAS] = {"gas",
                  COMMAND_GAS,
                  {{"How many", 1, 5000, true},
                   {"Mass", 1e-6, 1e6, false},
                   {"Temperature", 0, 1e6, false},
                   {"SIDE", 0, 2, true}}},
    [DEED_HEAT] = {"heat", COMMAND_HEAT, {{"Temperature", 0, 1e6, false}}},
    [DEED_PISTON] = {"piston", COMMAND_PISTON, {{"Area", 1e-6, 1e6, false}, {"Speed", 1e-6, MAX_SPEED, false}}},
    [DEED_LIFT] = {"lift", COMMAND_HOIST, {{"Wall", 1, 1e6, true}}},
    [DEED_BURST] = {"burst",
                    COMMAND_BURST,
                    {{"Face", 1, NUMBERED_BODIES, true},
                     {"Other face", 1, NUMBERED_BODIES, true},
                     {"Energy", 0, 1e9, false}}},
    [DEED_CUT] = {"cut", COMMAND_SNIP, {{"String", 1, 1e6, true}}},
};

/* Its particles are so small that it is all but ideal. */
static Command gas_command(const Apparatus *apparatus, const double *numbers) {
    const double radius_in_half_sides = 0.003;
    Vec2 half = half_of(apparatus);
    double middle = apparatus->mode->instruments->container(apparatus->world).area / (4 * half.y) - half.x;
    return (Command){COMMAND_GAS, .gas = {.count = (size_t)numbers[0],
                                          .radius = radius_in_half_sides * lesser(half.x, half.y),
                                          .mass = numbers[1],
                                          .temperature = numbers[2] / per_joule(apparatus),
                                          .left = numbers[3] == 2 ? middle : -half.x,
                                          .right = numbers[3] == 1 ? middle : half.x}};
}

bool apparatus_command_for(const Apparatus *apparatus, DeedKind deed, const double *numbers, Command *command,
                           Error *error) {
    Body first, second;
    *command = (Command){deed_specs[deed].command, .numbers = {numbers[0]}};
    if (!mode_command(apparatus->mode, command->kind))
        return error_set(error, "only a world of faces can have a button for %s", deed_specs[deed].name);
    if (deed == DEED_GAS)
        *command = gas_command(apparatus, numbers);
    else if (deed == DEED_HEAT)
        command->temperature = numbers[0] / per_joule(apparatus);
    else if (deed == DEED_PISTON)
        *command = piston_command(apparatus, numbers[0], numbers[1]);
    else if (deed == DEED_CUT)
        command->id = (uint32_t)numbers[0];
    if (deed != DEED_BURST)
        return true;
    if (!find_body(apparatus, (size_t)numbers[0], &first) || !find_body(apparatus, (size_t)numbers[1], &second))
        return error_set(error, "there are not faces %.0f and %.0f to burst apart", numbers[0], numbers[1]);
    *command = (Command){COMMAND_BURST, .pair = {first.id, second.id, numbers[2]}};
    return true;
}
