#include "check/reading.h"

#include "check/rough.h"

static const char *const column_names[COLUMNS] = {"x", "y", "z", "vx", "vy", "vz"};

static double number_of(Vec3 position, Vec3 velocity, int column) {
    return vec3_on_axis(column < 3 ? position : velocity, column % 3);
}

static double given_number(const Boid *fish, int column) {
    return number_of(fish->position, fish->velocity, column);
}

static double written_number(const TankFrame *frame, size_t fish, int column) {
    return number_of(frame->fish.items[fish].position, frame->fish.items[fish].velocity, column);
}

static double doubt_of(double written, int column, TankDigits digits) {
    return rough_as_written(vec3_splat(written), column < 3 ? digits.position : digits.velocity).doubt.x;
}

/* Misread numbers change in any direction, where a step moves each fish the way that it swims. */
bool reading_starts_late(const Boid *given, size_t count, const TankFrame *first, TankDigits digits) {
    size_t stayed = 0, moved = 0, steered = 0;
    for (size_t i = 0; i < count && i < first->fish.count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            double place = written_number(first, i, axis), speed = written_number(first, i, axis + 3);
            double move = place - given_number(&given[i], axis), change = speed - given_number(&given[i], axis + 3);
            bool has_moved = fabs(move) > doubt_of(place, axis, digits);
            stayed += !has_moved && speed != 0 && fabs(change) <= doubt_of(speed, axis + 3, digits);
            moved += has_moved && (move * speed > 0 || move * (speed - change) > 0);
            steered += !has_moved && fabs(change) > doubt_of(speed, axis + 3, digits) &&
                       fabs(change) < fabs(speed) / 4; /* too slow for the digits of its position */
        }
    }
    return moved + steered > stayed || (first->lost > 0 && stayed == 0);
}

typedef struct {
    size_t judged, wrong, zero;
    size_t first;
} Column;

/* After a step, a number is wrong only if it has jumped by far more than any fish's does in the next. */
static double usual_change(const TankFrame *first, const TankFrame *second, int column) {
    DoubleArray changes = {0};
    for (size_t i = 0; i < first->fish.count; i++) {
        const TankItem *a = &first->fish.items[i], *b = &second->fish.items[i];
        if (!a->is_lost && !b->is_lost)
            array_push(&changes, vec3_length(column < 3 ? vec3_sub(b->position, a->position)
                                                        : vec3_sub(b->velocity, a->velocity)));
    }
    double usual = changes.count > 0 ? rough_median(&changes) : INFINITY;
    array_free(&changes);
    return usual;
}

static Column judge_column(const Boid *given, const TankFrame *first, const TankFrame *second, TankDigits digits,
                           int column) {
    enum { JUMP = 3 }; /* times the usual change and the rounding */
    double step = second ? usual_change(first, second, column) : 0,
           flight = second ? usual_change(first, second, 0) : 0;
    Column found = {0};
    for (size_t i = 0; i < first->fish.count; i++) {
        double meant = given_number(&given[i], column), written = written_number(first, i, column);
        double allowed = JUMP * (2 * doubt_of(written, column, digits) + step);
        if (!vec3_inside(given[i].position, vec3_sub(TANK_HALF, vec3_splat(3 * flight))) ||
            (second && first->fish.items[i].is_lost))
            continue;
        found.judged += fabs(meant) > allowed;
        if (fabs(written - meant) <= allowed + (second ? fabs(meant) / 2 : 0))
            continue;
        found.first = found.wrong++ > 0 ? found.first : i;
        found.zero += fabs(written) <= allowed;
    }
    return found;
}

static void tell_misreading(const Boid *given, const TankFrame *first, Reading reading, int column, bool is_zero,
                            Checklist *list) {
    char names[32] = "";
    for (int i = 0; i < COLUMNS; i++)
        if (reading.misread >> i & 1)
            text_append(names, sizeof names, "%s%s", names[0] ? ", " : "", column_names[i]);
    checklist_fail(list, PART_READING, CAUSE_MISREAD,
                   "The program seems to %s %s%s. Fish %zu has %s = %g in the input, and %g in frame 0.",
                   is_zero ? "read every" : "misread", names, is_zero ? " as 0" : "", reading.fish,
                   column_names[column], given_number(&given[reading.fish], column),
                   written_number(first, reading.fish, column));
}

Reading reading_judge(const Boid *given, size_t count, const TankFrame *first, const TankFrame *second,
                      TankDigits digits, Checklist *list) {
    Reading reading = {0};
    bool is_late = reading_starts_late(given, count, first, digits);
    if (first->fish.count != count) {
        checklist_fail(list, PART_READING, CAUSE_MISREAD, "Frame 0 has %zu fish, and the input has %zu.",
                       first->fish.count, count);
        return reading;
    }
    if (is_late && (!second || second->fish.count != count))
        return reading;
    bool has_judged = true, has_a_sound_velocity = false, is_zero = true;
    size_t most = 0;
    int worst = 0;
    for (int column = 0; column < COLUMNS; column++) {
        Column found = judge_column(given, first, is_late ? second : NULL, digits, column);
        has_judged &= found.judged > 0 || !is_late;
        has_a_sound_velocity |= column >= 3 && 20 * found.wrong <= count && 4 * found.judged >= count;
        if (found.wrong == 0 || (is_late && 4 * found.wrong < count))
            continue;
        reading.misread |= 1U << column;
        is_zero &= 10 * found.zero >= 9 * found.wrong && 2 * found.wrong > found.judged;
        if (found.wrong > most) {
            most = found.wrong;
            worst = column;
            reading.fish = found.first;
        }
    }
    /* A strong force can change every velocity that much in the first step. */
    if (is_late && !(reading.misread & POSITION_COLUMNS) && !is_zero && !has_a_sound_velocity)
        return (Reading){0};
    reading.is_plain = reading.misread && !is_late;
    if (reading.misread)
        tell_misreading(given, first, reading, worst, is_zero, list);
    else if (has_judged)
        checklist_pass(list, PART_READING);
    return reading;
}

void reading_tell_start(bool is_late, Checklist *list) {
    checklist_note(list, PART_NONE, NOTE_CONVENTION, "frame 0 is %s the first step", is_late ? "after" : "before");
}

void reading_tell_digits(Digits digits, Checklist *list) {
    bool is_fixed = digits.decimals <= digits.significant;
    int count = is_fixed ? digits.decimals : digits.significant;
    checklist_note(list, PART_NONE, NOTE_CONVENTION, "numbers have %d %s%s", count, is_fixed ? "decimal" : "digit",
                   count == 1 ? "" : "s");
}
