#include "check/walls.h"

/* A force can do anything once, so all but leaving the tank is decided by how often it is seen. */
typedef struct {
    size_t count;
    const Stride *first;
} Tally;

typedef struct {
    const Wake *wake;
    double reach; /* a step moves a fish by this times its velocity */
    double steps; /* to a frame */
    bool is_calm; /* in open water */
    double usual_steering;
    Vec3 extent;                /* the farthest that any fish goes */
    double walls[3];            /* where the fish turn */
    double room[3];             /* short of which none does */
    Tally moved;                /* it turns at a wall that is in the wrong place */
    Tally outside, wraps;       /* it leaves the tank; it comes in at the other side */
    Tally swims_on, comes_back; /* outside and heading away, it goes on, or is turned at once */
    unsigned leaks;             /* a bit for each wall that is passed */
    bool has_plain_leak;        /* one is, away from the edges */
    Tally turns, turns_off_the_wall;
    Tally flips, keeps;   /* at a turn: another component is negated, or is not */
    Tally landings;       /* it is put on a wall */
    DoubleArray rebounds; /* at those: the part of its speed that comes back */
} Survey;

/* A stride along one axis. */
typedef struct {
    double from, to, before, after; /* positions, and velocities */
    double doubt;                   /* of a position */
    double flight;
} Line;

static void count(Tally *tally, const Stride *stride, bool is_seen) {
    tally->first = tally->first || !is_seen ? tally->first : stride;
    tally->count += is_seen;
}

static Line line_of(const Survey *survey, const Stride *stride, int axis) {
    Line line = {vec3_on_axis(stride->from.position, axis),
                 vec3_on_axis(stride->to.position, axis),
                 vec3_on_axis(stride->from.velocity, axis),
                 vec3_on_axis(stride->to.velocity, axis),
                 0,
                 0};
    line.doubt = number_rounding(line.to, survey->wake->digits.position) + FLOAT_LOSS * fabs(line.to);
    line.flight = survey->reach * survey->steps * greater(fabs(line.before), fabs(line.after));
    return line;
}

/* How much the forces and the rounding have changed the speed along any axis but one; -1 for none. */
static double steering(const Survey *survey, const Stride *stride, int but) {
    Vec3 change = vec3_sub(vec3_abs(stride->to.velocity), vec3_abs(stride->from.velocity));
    change = vec3_times(change, (Vec3){but != 0, but != 1, but != 2});
    return vec3_largest(change) + number_rounding(vec3_largest(stride->to.velocity), survey->wake->digits.velocity);
}

static double usual_steering(const Survey *survey) {
    enum { SAMPLED = 1000 };
    DoubleArray changes = {0};
    for (size_t i = 0; i < survey->wake->strides.count; i += survey->wake->strides.count / SAMPLED + 1)
        array_push(&changes, steering(survey, &survey->wake->strides.items[i], -1));
    double usual = rough_median(&changes);
    array_free(&changes);
    return usual;
}

static bool is_steady(Line line, double steered) {
    return lesser(fabs(line.before), fabs(line.after)) > 4 * steered;
}

/* The axis on which a fish that was heading out has had its velocity negated, or -1. Of several, the nearest to an end.
 */
static int turning_axis(const Survey *survey, const Stride *stride) {
    int found = -1;
    double farthest = 0;
    for (int axis = 0; axis < 3; axis++) {
        if (vec3_on_axis(stride->from.velocity, axis) * vec3_on_axis(stride->to.velocity, axis) >= 0)
            continue;
        Line line = line_of(survey, stride, axis);
        double depth = greater(fabs(line.from), fabs(line.to));
        double part =
            depth / (fabs(depth - survey->walls[axis]) <= 2 * line.flight ? depth : vec3_on_axis(survey->extent, axis));
        if (line.flight < depth / 2 && line.from * line.before > 0 && is_steady(line, steering(survey, stride, -1)) &&
            part > farthest) {
            found = axis;
            farthest = part;
        }
    }
    return found;
}

static bool is_near(Line line, double wall) {
    return fabs(greater(fabs(line.from), fabs(line.to)) - wall) <= 1.5 * line.flight + line.doubt;
}

enum { FEWEST_AT_A_WALL = 3, CLEARLY = 10 /* times the rounding */ };

/* Several fish that stop short at just the same farthest place, from different distances, have been put there. */
static const Stride *find_landings(const Survey *survey, int axis) {
    Tally landed = {0};
    bool has_other_start = false, has_other_fish = false;
    FOR_EACH (const Stride, stride, &survey->wake->strides) {
        if (fabs(vec3_on_axis(stride->to.position, axis)) != vec3_on_axis(survey->extent, axis))
            continue;
        Line line = line_of(survey, stride, axis);
        double free_flight = survey->reach * survey->steps * lesser(fabs(line.before), fabs(line.after));
        if (within(fabs(line.to - line.from), CLEARLY * line.doubt, free_flight - CLEARLY * line.doubt) &&
            fabs(fabs(line.to) - vec3_on_axis(TANK_HALF, axis)) > CLEARLY * CLEARLY * line.doubt) {
            count(&landed, stride, true);
            has_other_start |=
                fabs(fabs(line.from) - fabs(vec3_on_axis(landed.first->from.position, axis))) > CLEARLY * line.doubt;
            has_other_fish |= stride->fish != landed.first->fish;
        }
    }
    return landed.count >= FEWEST_AT_A_WALL && has_other_start && has_other_fish ? landed.first : NULL;
}

/* Where nearly all fish turn, if that is as far as they go and is not at the right wall. */
static const Stride *find_turns(const Survey *survey, int axis, double *wall, double *longest) {
    const Stride *strides = survey->wake->strides.items;
    Indices turns = {0};
    DoubleArray depths = {0};
    for (uint32_t i = 0; i < survey->wake->strides.count; i++) {
        if (turning_axis(survey, &strides[i]) != axis)
            continue;
        Line line = line_of(survey, &strides[i], axis);
        array_push(&turns, i);
        array_push(&depths, greater(fabs(line.from), fabs(line.to)));
    }
    *wall = rough_median(&depths);
    size_t near_the_right_one = 0;
    Tally near = {0};
    FOR_EACH (const uint32_t, i, &turns) {
        Line line = line_of(survey, &strides[*i], axis);
        count(&near, &strides[*i], is_near(line, *wall));
        near_the_right_one += is_near(line, vec3_on_axis(TANK_HALF, axis));
        *longest = greater(*longest, is_near(line, *wall) ? line.flight : 0);
    }
    bool is_found = near.count >= FEWEST_AT_A_WALL && 4 * near.count > 3 * turns.count &&
                    4 * near_the_right_one < turns.count && vec3_on_axis(survey->extent, axis) <= *wall + 3 * *longest;
    array_free(&turns);
    array_free(&depths);
    return is_found ? near.first : NULL;
}

static void find_wall(Survey *survey, int axis) {
    double half = vec3_on_axis(TANK_HALF, axis), wall = vec3_on_axis(survey->extent, axis), longest = 0;
    if (fabs(wall - half) <= number_rounding(half, survey->wake->digits.position) + FLOAT_LOSS)
        return;
    const Stride *shown = find_landings(survey, axis);
    shown = shown || !survey->is_calm ? shown : find_turns(survey, axis, &wall, &longest);
    if (shown) {
        survey->walls[axis] = wall;
        survey->room[axis] = lesser(wall - longest, half);
        count(&survey->moved, shown, true);
    }
}

static void survey_turn(Survey *survey, const Stride *stride) {
    int turning = turning_axis(survey, stride);
    if (turning < 0 || !is_near(line_of(survey, stride, turning), survey->walls[turning]))
        return;
    count(&survey->turns, stride, true);
    for (int axis = 0; axis < 3; axis++) {
        Line line = line_of(survey, stride, axis);
        bool is_at_its_own_wall = is_near(line, survey->walls[axis]);
        if (axis == turning) {
            count(&survey->turns_off_the_wall, stride,
                  fabs(fabs(line.to) - survey->walls[axis]) > line.doubt &&
                      fabs(fabs(line.to) - vec3_on_axis(TANK_HALF, axis)) > line.doubt);
        } else if (is_steady(line, steering(survey, stride, -1)) && !is_at_its_own_wall) {
            count(line.before * line.after < 0 ? &survey->flips : &survey->keeps, stride, true);
        }
    }
}

static bool is_at_another_wall(const Survey *survey, const Stride *stride, int axis) {
    bool is_there = false;
    for (int other = 0; other < 3; other++)
        is_there |= other != axis && is_near(line_of(survey, stride, other), survey->walls[other]);
    return is_there;
}

static void survey_line(Survey *survey, const Stride *stride, int axis) {
    double wall = survey->walls[axis], to = vec3_on_axis(stride->to.position, axis);
    if (fabs(to) < 0.5 * wall || stride->steps == 0)
        return;
    Line line = line_of(survey, stride, axis);
    if (fabs(to) > wall + line.doubt && wall == vec3_on_axis(TANK_HALF, axis) && line.to != line.from) {
        count(&survey->outside, stride, true);
        survey->leaks |= 1U << (2 * axis + (to > 0));
        survey->has_plain_leak |= fabs(line.from) <= wall && !is_at_another_wall(survey, stride, axis);
    }
    if (!survey->is_calm)
        return;
    if (fabs(line.from) > wall + line.doubt && line.from * line.before > 0)
        count(line.before * line.after > 0 ? &survey->swims_on : &survey->comes_back, stride, true);
    count(&survey->wraps, stride,
          fabs(line.to - line.from) > 1.5 * wall + line.flight && line.from * line.before > 0 &&
              line.before * line.after > 0);
    bool is_due = fabs(line.from) + survey->reach * survey->steps * fabs(line.before) > wall + 4 * line.doubt;
    is_due = is_due && !is_at_another_wall(survey, stride, axis); /* in a corner, all of v may be negated twice */
    if (fabs(fabs(to) - wall) <= line.doubt && to * line.before > 0 && is_due &&
        fabs(line.before) > 10 * greater(steering(survey, stride, axis), survey->usual_steering)) {
        count(&survey->landings, stride, true);
        array_push(&survey->rebounds, -line.after / line.before);
    }
}

/* Where the forces turn fish round in open water, a turn at a wall says nothing. */
static bool is_wild(const Survey *survey) {
    size_t inside = 0, wild = 0;
    FOR_EACH (const Stride, stride, &survey->wake->strides) {
        if (!vec3_inside(stride->to.position, vec3_scale(vec3_min(survey->extent, TANK_HALF), 0.9)))
            continue;
        inside++;
        wild += vec3_distance_squared(stride->from.velocity, stride->to.velocity) >
                vec3_dot(stride->from.velocity, stride->from.velocity) / 4;
    }
    return 10 * wild > inside;
}

static void tell_places(const Survey *survey, Checklist *list) {
    char places[96] = "";
    for (int axis = 0; axis < 3; axis++)
        if (survey->walls[axis] != vec3_on_axis(TANK_HALF, axis))
            text_append(places, sizeof places, "%s%c = %.3g", places[0] ? ", " : "", "xyz"[axis],
                        survey -> walls[axis]);
    checklist_fail(list, PART_WALLS, CAUSE_WALL_PLACE, "The fish turn at %s.", places);
}

/* Where other bounces are right, it helps to know which are not. */
static void tell_leaks(const Survey *survey, Checklist *list) {
    if (survey->landings.count == 0)
        return;
    if (!survey->has_plain_leak) {
        checklist_note(list, PART_WALLS, NOTE_TEXT,
                       "It happens only where walls meet. Is there an else between the axes?");
    } else if (__builtin_popcount(survey->leaks) == 1) {
        int wall = __builtin_ctz(survey->leaks);
        checklist_note(list, PART_WALLS, NOTE_TEXT, "It happens only at %c = %g.", "xyz"[wall / 2],
                       (wall % 2 ? 1 : -1) * survey -> walls[wall / 2]);
    }
}

static const Stride *tell_bounce(Survey *survey, Checklist *list) {
    const double weak = 0.8; /* a steady force may account for anything above this */
    double rebound = rough_median(&survey->rebounds);
    if (survey->wraps.count > 1 && survey->turns.count == 0) {
        checklist_fail(list, PART_WALLS, CAUSE_WALL_BOUNCE,
                       "A fish that reaches a wall comes in again at the other side of the tank.");
        return survey->wraps.first;
    }
    if (survey->outside.count > 0 && survey->turns.count == 0 && survey->steps == 1 &&
        survey->swims_on.count > 3 * survey->comes_back.count + 2 &&
        4 * survey->swims_on.count > survey->outside.count) {
        checklist_fail(
            list, PART_WALLS, CAUSE_WALL_BOUNCE,
            "Fish swim out through the walls without a bounce. A force that steers them back is not enough.");
        return survey->outside.first;
    }
    if (survey->rebounds.count > 2 && rebound < weak) {
        checklist_fail(list, PART_WALLS, CAUSE_WALL_BOUNCE, "A fish is put on the wall, but its velocity is not %s.",
                       rebound > 0 ? "given back in full" : "negated");
        checklist_note(list, PART_WALLS, NOTE_SEEMS, "v.x = %.1f * v.x", fabs(rebound) < 0.05 ? 0 : -rebound);
        return survey->landings.first;
    }
    if (survey->outside.count > 0) {
        checklist_fail(list, PART_WALLS, CAUSE_WALL_NOT_PUT_BACK,
                       "A fish that passes a wall is left outside the tank, and not put back on the wall.");
        tell_leaks(survey, list);
        return survey->outside.first;
    }
    /* With several steps to a frame, only a bounce in the last of them leaves a fish on the wall. */
    size_t turns = survey->turns.count, off = survey->turns_off_the_wall.count;
    if (survey->steps == 1 ? off > 1 && 4 * off > 3 * turns : off == turns && (double)off > 15 * survey->steps) {
        checklist_fail(list, PART_WALLS, CAUSE_WALL_NOT_PUT_BACK, "A fish turns near a wall, but is not put on it.");
        return survey->turns_off_the_wall.first;
    }
    return NULL;
}

const Stride *walls_judge(const Wake *wake, double dt, Kinematics *motion, Checklist *list) {
    const Vec3 half = TANK_HALF;
    Survey survey = {.wake = wake,
                     .reach = dt * fabs(motion->factor),
                     .steps = motion->steps,
                     .extent = wake_extent(wake),
                     .walls = {half.x, half.y, half.z},
                     .room = {half.x, half.y, half.z}};
    FOR_EACH (const Stride, stride, &wake->strides)
        survey.steps = greater(survey.steps, stride->steps);
    survey.usual_steering = usual_steering(&survey);
    survey.is_calm = !is_wild(&survey);
    for (int axis = 0; axis < 3; axis++)
        find_wall(&survey, axis);
    FOR_EACH (const Stride, stride, &wake->strides) {
        if (survey.is_calm)
            survey_turn(&survey, stride);
        for (int axis = 0; axis < 3; axis++)
            survey_line(&survey, stride, axis);
    }

    const Stride *shown = survey.moved.first;
    if (shown)
        tell_places(&survey, list);
    const Stride *bounced = tell_bounce(&survey, list);
    shown = shown ? shown : bounced;
    if (survey.flips.count > 1 && survey.flips.count > 3 * survey.keeps.count) {
        checklist_fail(list, PART_WALLS, CAUSE_WALL_FLIPS_ALL,
                       "The program seems to negate the whole velocity at a wall.");
        checklist_note(list, PART_WALLS, NOTE_SEEMS, "if (|p.x| > 0.5) v = -v");
        shown = shown ? shown : survey.flips.first;
    }
    if (survey.landings.count > 0 && survey.keeps.count > 0)
        checklist_pass(list, PART_WALLS);
    motion->has_odd_walls = shown;
    motion->has_escapes = survey.outside.count > 0;
    motion->has_bounces = survey.turns.count + survey.landings.count > 0 || survey.moved.count > 0 ||
                          fabs(survey.extent.z - half.z) <= FLOAT_LOSS;
    motion->room = vec3_from_array(survey.room);
    array_free(&survey.rebounds);
    return shown;
}
