#include "tester/flight_trials.h"

#include "check/walls.h"

/* Even with no dt in the move, a few steps stay in the tank. Its digits bring out all that the program prints. */
#define FIRST_SPEED 0.0312347
#define USUAL_SPEED 0.1
#define SHORT_LENGTH 0.3
#define STRONG_DAMPING 0.9
enum { COASTED_FRAMES = 5 };

static Sample lone_fish(const Rig *rig, double speed, double damping) {
    Sample sample = rig_sample(rig);
    sample.model.damping = damping;
    sample_add(&sample, (Vec3){0.02, 0.01, -0.01}, vec3_scale((Vec3){0.8, -0.5, 0.3}, speed));
    return sample;
}

static bool loses_its_fish(const Run *run) {
    return run->frames.items[2].fish.items[0].is_lost;
}

static void judge_frames(Rig *rig) {
    const Run *run = &rig->run;
    size_t due = (size_t)round(TANK_USUAL_RATE * run->sample.length), stated = run->stated_frames;
    if (rig->list.statuses[PART_FRAMES] == STATUS_WRONG)
        return;
    if (run->has_more_frames || run->frames.count + 1 == stated)
        checklist_fail(&rig->list, PART_FRAMES, CAUSE_FRAME_COUNT,
                       "The first line counts %zu frames, and the file has %s.", stated,
                       run->has_more_frames ? "more" : "one fewer");
    else if (stated + 1 == due || stated == due + 1)
        checklist_fail(&rig->list, PART_FRAMES, CAUSE_FRAME_COUNT,
                       "For a length of %g s it writes %zu frames, not %zu.%s", run->sample.length, stated, due,
                       stated < due ? " Is length / dt cut down to a whole number, and not rounded?" : "");
    else if (stated != due)
        checklist_fail(&rig->list, PART_FRAMES, CAUSE_FRAME_COUNT,
                       "For a length of %g s it writes %zu frames, not %zu. Does it use the header's length?",
                       run->sample.length, stated, due);
    checklist_pass(&rig->list, PART_FRAMES);
}

static bool has_flown(const Run *run) {
    Vec3 given = run->sample.fish[0].position;
    return run->stated_frames + 1 >= TANK_USUAL_RATE && run->frames.items[0].fish.count == run->sample.count &&
           !(vec3_length(vec3_sub(run->frames.items[0].fish.items[0].position, given)) > 2 * FIRST_SPEED);
}

/* A program for the older header takes num_neighbors for the mass, and finds no fish where it looks for them. */
static bool gets_going(Rig *rig, const Sample *lone) {
    if (!(rig_try(rig, *lone) && has_flown(&rig->run)) && rig->hangs == 0) {
        rig->omits_neighbours = true;
        Sample older = *lone;
        older.model.mass = 1; /* a reader of 11 numbers could split 0.4 into two */
        rig->omits_neighbours = rig_try(rig, older) && has_flown(&rig->run);
    }
    return rig_run(rig, *lone);
}

static bool stays(const Run *run, size_t fish) {
    const TankItem *a = &run->frames.items[1].fish.items[fish], *b = &run->frames.items[4].fish.items[fish];
    return vec3_distance_squared(a->position, b->position) == 0 && vec3_length(a->velocity) > 0;
}

/* A loop that is one short leaves out a fish. If that is the last, some more can go after it. */
static void try_loop_ends(Rig *rig, Sample pair) {
    pair.is_exact = true;
    if (!stays(&rig->run, 0) || !rig_run(rig, pair) || stays(&rig->run, 0) == stays(&rig->run, 1))
        return;
    bool is_first = stays(&rig->run, 0);
    checklist_fail(&rig->list, PART_MOVE, CAUSE_UNKNOWN, "The %s fish in the file never moves. Does a loop %s?",
                   is_first ? "first" : "last", is_first ? "start at 1" : "stop one short");
    pair.needs_no_crowd = true;
    rig_keep_example(rig, PART_MOVE, &pair, !is_first, 2);
    rig->is_erratic = is_first;
    rig->least_fish = SMALL_CROWD;
}

static void find_first_step(Rig *rig) {
    const Run *run = &rig->run;
    const TankFrame *frames = run->frames.items;
    TankFrame own = frames[0];
    own.fish.count = 1;
    rig->first = !reading_starts_late(run->sample.fish, 1, &own, run->digits);
    const TankItem *a = frames[1].fish.items, *b = frames[2].fish.items;
    if (rig->first == 1 && vec3_distance_squared(frames[0].fish.items[0].position, a->position) == 0 &&
        vec3_distance_squared(a->position, b->position) > 0)
        rig->first = 2; /* it keeps time by a clock, which falls just short of the first step */
    b = frames[rig->first + 2].fish.items;
    a = frames[rig->first + 1].fish.items;
    double factor = vec3_length(vec3_sub(b->position, a->position)) / (SAMPLE_DT * vec3_length(a->velocity));
    rig->speed = sample_round_number(USUAL_SPEED / (factor > 2 && isfinite(factor) ? factor : 1));
}

bool trial_first_flight(Rig *rig) {
    Sample lone = lone_fish(rig, FIRST_SPEED, 1), pair = lone;
    sample_add_company(&pair);
    rig->part = PART_FRAMES;
    if (!gets_going(rig, &lone) || !rig_run(rig, pair) || !rig_run(rig, lone))
        return false;
    judge_frames(rig);
    if (loses_its_fish(&rig->run)) {
        rig->needs_company = rig_run(rig, pair) && !loses_its_fish(&rig->run);
        checklist_fail(&rig->list, rig->needs_company ? PART_NEIGHBOURS : PART_ACCELERATION, CAUSE_NOT_A_NUMBER, "%s",
                       rig->needs_company ? "A fish with no neighbours goes to nan or inf. A mean of none is 0 / 0."
                                          : "With no force at all, a fish goes to nan or inf. Is a vector of length 0 "
                                            "made a unit?");
        lone.is_exact = true;
        rig->first = rig_try(rig, lone) && !rig->run.frames.items[0].fish.items[0].is_lost;
        rig_keep_example(rig, rig->needs_company ? PART_NEIGHBOURS : PART_ACCELERATION, &lone, 0, 1);
        if (!rig->needs_company || !rig_run(rig, pair))
            return false;
    }
    if (vec3_length(rig->run.frames.items[2].fish.items[0].velocity) == 0) { /* it may lose what it should keep */
        lone.model.damping = 0;
        if (!rig_run(rig, lone))
            return false;
        rig->calm_damping = vec3_length(rig->run.frames.items[2].fish.items[0].velocity) == 0;
    }
    try_loop_ends(rig, pair);
    if (!rig_run(rig, lone))
        return false;
    find_first_step(rig);
    lone.length = SHORT_LENGTH;
    rig->length = rig_try(rig, lone) && rig->run.stated_frames < TANK_USUAL_RATE ? SHORT_LENGTH : 1;
    return true;
}

/* ---- Damping ---- */

typedef struct {
    double kept, doubt; /* the part of its velocity that a fish keeps from frame to frame; NAN if there is none */
    bool is_straight;   /* that is all that changes */
    double flight;      /* the distance that it flies in one, over dt times its speed */
} Coasting;

static Coasting coast(Rig *rig, double damping) {
    Coasting found = {.kept = NAN, .is_straight = true};
    if (!rig_run(rig, lone_fish(rig, rig->speed, damping)))
        return found;
    Wake wake = rig_wake(rig, COASTED_FRAMES, 1);
    FOR_EACH (const Stride, stride, &wake.strides) {
        Rough from = rough_as_written(stride->from.velocity, wake.digits.velocity),
              to = rough_as_written(stride->to.velocity, wake.digits.velocity);
        double speed = vec3_length(from.value);
        double flight = vec3_length(vec3_sub(stride->to.position, stride->from.position));
        if (isnan(found.kept) && speed > 0 && (flight > 0 || vec3_length(to.value) != speed)) {
            found.kept = vec3_length(to.value) / speed;
            found.doubt = 2 * vec3_length(vec3_add(from.doubt, to.doubt)) / speed + 4 * FLOAT_LOSS;
            found.flight = flight / (SAMPLE_DT * speed);
        }
        from.value = vec3_scale(from.value, found.kept);
        found.is_straight &= isnan(found.kept) || flight == 0 || roughly_equal(from, to, found.doubt);
    }
    array_free(&wake.strides);
    return found;
}

static bool keeps(Coasting coasting, double part) {
    return fabs(coasting.kept - part) <= coasting.doubt;
}

static void judge_damping(Rig *rig, Coasting calm, Coasting damped) {
    double steps = round(calm.flight), kept = maths_power(STRONG_DAMPING, (int)lesser(steps, TANK_USUAL_RATE));
    double flight = (1 - kept) * STRONG_DAMPING / (1 - STRONG_DAMPING); /* the sum of the damping's powers */
    if (steps > 1 && keeps(damped, kept) && fabs(damped.flight / flight - 1) < 0.01) {
        checklist_note(&rig->list, PART_NONE, NOTE_CONVENTION, "%.0f steps to a frame, whatever dt is", steps);
        rig->is_erratic = true;
    } else if (keeps(damped, calm.kept) && !keeps(calm, 1)) {
        checklist_fail(&rig->list, PART_READING, CAUSE_HEADER_IGNORED,
                       "The program seems to ignore the header's damping: it always uses %.4g.", calm.kept);
    } else if (!keeps(damped, STRONG_DAMPING)) {
        Theory theory = theory_right(NULL);
        Sample sample = lone_fish(rig, rig->speed, STRONG_DAMPING);
        theory.own = 1U << SCALE_DAMPING;
        theory.scales[SCALE_DAMPING] = (keeps(damped, 1) ? 1 : damped.kept) / STRONG_DAMPING;
        theory.slack[SCALE_DAMPING] = damped.doubt;
        theory_tell(&theory, &sample.model, &rig->list);
    }
    checklist_pass(&rig->list, PART_DAMPING);
}

void trial_damping(Rig *rig) {
    const double fine = 0.02;
    rig->part = PART_DAMPING;
    Coasting calm = coast(rig, rig->calm_damping), damped = coast(rig, STRONG_DAMPING);
    Sample sample = lone_fish(rig, rig->speed, STRONG_DAMPING);
    if (!calm.is_straight && !rig->needs_company && rig->least_fish == 0) {
        checklist_fail(
            &rig->list, PART_ACCELERATION, CAUSE_UNKNOWN,
            "A lone fish in the middle of the tank does not fly straight, though every weight is 0. Is there "
            "a force that the model does not have, or a random one?");
        rig_keep_example(rig, PART_ACCELERATION, &sample, 0, 2);
        rig->is_erratic = true;
    }
    if (!calm.is_straight || !damped.is_straight || !(damped.doubt < fine) || isnan(damped.kept))
        return;
    judge_damping(rig, calm, damped);
    rig_keep_example(rig, rig->list.statuses[PART_DAMPING] == STATUS_WRONG ? PART_DAMPING : PART_NONE, &sample, 0, 1);
    if (rig->list.causes & CAUSE_BIT(CAUSE_HEADER_IGNORED))
        rig_keep_example(rig, PART_READING, &sample, 0, 1);
    rig->kept = calm.kept;
    rig->damps = !keeps(damped, calm.kept);
    if (!keeps(calm, 1) && keeps(coast(rig, 0), 1)) { /* it takes the damping for the part that is lost */
        rig->calm_damping = 0;
        rig->kept = 1;
    }
}

/* ---- A limit on speed ---- */

void trial_speed_limit(Rig *rig) {
    const double fast = 4;
    rig->part = PART_ACCELERATION;
    Sample sample = lone_fish(rig, fast, rig->calm_damping);
    Steps once = rig_steps(rig, sample, 0), twice = rig_steps(rig, lone_fish(rig, 2 * fast, rig->calm_damping), 0);
    Vec3 velocity = vec3_abs(twice.after[0].velocity.value);
    if (!once.is_known || !twice.is_known || vec3_length(velocity) == 0 ||
        vec3_length(velocity) > 1.5 * vec3_length(once.after[0].velocity.value))
        return;
    Kinematics *motion = &rig->motion;
    motion->limits_each_axis = velocity.x == velocity.y || velocity.y == velocity.z;
    motion->top_speed = motion_speed(motion, velocity);
    rig->speed = lesser(rig->speed, sample_round_number(motion->top_speed / 4));
    rig_keep_example(rig, PART_ACCELERATION, &sample, 0, 1);
    Steps slow = rig_steps(rig, lone_fish(rig, rig->speed, rig->calm_damping), 0);
    if (motion_speed(motion, slow.after[0].velocity.value) < 2 * rig->speed) {
        motion_tell_limit(motion, &rig->list);
        return;
    }
    checklist_fail(&rig->list, PART_ACCELERATION, CAUSE_SPEED_LIMIT,
                   "The program seems to bring every fish to a speed of about %.3g, whether it was fast or slow.",
                   motion->top_speed);
    rig->is_erratic = true;
}

/* ---- Reading ---- */

static void try_dt(Rig *rig) {
    Sample sample = lone_fish(rig, rig->speed, STRONG_DAMPING);
    Steps usual = rig_steps(rig, sample, 0);
    sample.model.dt /= 2;
    Steps halved = rig_steps(rig, sample, 0);
    /* Without damping two short steps are one long one, and a move without dt has been found already. */
    bool would_differ = rig->damps && rig->speed > FIRST_SPEED / 3;
    if (usual.is_known && halved.is_known && would_differ &&
        roughly_equal(usual.after[1].position, halved.after[1].position, 0) &&
        roughly_equal(usual.after[1].velocity, halved.after[1].velocity, 0) &&
        !roughly_equal(usual.after[0].position, usual.after[1].position, 0)) {
        checklist_fail(&rig->list, PART_READING, CAUSE_HEADER_IGNORED,
                       "The program seems to ignore the header's dt: half of it gives just the same frames.");
        rig_keep_example(rig, PART_READING, &sample, 0, 1);
    }
}

void trial_reading(Rig *rig) {
    enum { FISH = 3 };
    const Boid fish[FISH] = {{{-0.31, 0.12, -0.04}, {0.5, -0.3, 0.4}},
                             {{0.08, -0.13, 0.06}, {-0.4, 0.6, -0.2}},
                             {{0.33, 0.11, -0.05}, {-0.3, -0.5, -0.6}}};
    Sample sample = rig_sample(rig);
    rig->part = PART_READING;
    sample.has_exponent = true;
    for (int i = 0; i < FISH; i++)
        sample_add(&sample, fish[i].position, vec3_scale(fish[i].velocity, rig->speed / 2));
    if (!rig_run(rig, sample))
        return;
    TankFrame first = rig->run.frames.items[0], second = rig->run.frames.items[rig->first + 1];
    first.fish.count = second.fish.count = FISH;
    if (!rig->is_erratic || rig->first > 0)
        rig->reading = reading_judge(rig->run.sample.fish, FISH, &first, &second, rig->run.digits, &rig->list);
    if (rig->reading.misread)
        rig_keep_example(rig, PART_READING, &sample, rig->reading.fish, rig->first == 0);
    try_dt(rig);
}

/* ---- The move and the walls ---- */

void trial_move(Rig *rig, Sample sample) {
    rig->part = PART_MOVE;
    sample.model.damping = rig->calm_damping == 1 ? STRONG_DAMPING : rig->calm_damping;
    if (!rig_run(rig, sample))
        return;
    Wake wake = rig_wake(rig, COASTED_FRAMES, sample.count);
    motion_judge_move(&wake, &sample.model, &rig->motion, &rig->list);
    array_free(&wake.strides);
    Sample lone = lone_fish(rig, rig->speed, sample.model.damping);
    bool needs_forces = rig->motion.factor == 1 && !(rig->motion.lean < 1 && rig->damps);
    rig_keep_example(rig, PART_MOVE, needs_forces ? &sample : &lone, 0, 1);
}

/* With no force, a wall that changes a fish's speed at all is wrong. */
static const Stride *find_change_of_speed(const Rig *rig, const Wake *wake) {
    FOR_EACH (const Stride, stride, &wake->strides) {
        Rough from = rough_as_written(vec3_scale(vec3_abs(stride->from.velocity), rig->kept), wake->digits.velocity);
        if (!roughly_equal(from, rough_as_written(vec3_abs(stride->to.velocity), wake->digits.velocity), 1e-3))
            return stride;
    }
    return NULL;
}

/* Two fish fly at each wall from the middle, a little askew, and far enough to find one that is twice as far.
 * Two more fly into corners. */
static Sample fish_for_the_walls(const Rig *rig) {
    const double way = 1.2, longest = 20;
    double reach = fabs(rig->motion.factor) * rig->motion.steps;
    double speed = sample_round_number(lesser(3 * USUAL_SPEED / reach, rig->motion.top_speed / 2));
    Sample sample = rig_sample(rig);
    sample.length = lesser(ceil(way / (speed * reach)), longest);
    for (int i = 0; i < 12; i++) {
        double heading[3], side = i % 2 ? -1 : 1;
        int axis = i / 2 % 3;
        heading[axis] = side * (i < 6 ? 1 : 0.9);
        heading[(axis + 1) % 3] = 0.05 * side;
        heading[(axis + 2) % 3] = -0.04;
        sample_add(&sample, vec3_scale((Vec3){1.3, -0.7, 0.3}, 0.0037 * (i - 5.5)),
                   vec3_scale(vec3_from_array(heading), speed));
    }
    for (int side = -1; side <= 1; side += 2)
        sample_add(&sample, vec3_scale(TANK_HALF, 0.1 * side), vec3_scale(TANK_HALF, 1.7 * side * speed));
    return sample;
}

void trial_walls(Rig *rig) {
    Sample sample = fish_for_the_walls(rig), lone = rig_sample(rig);
    rig->part = PART_WALLS;
    if (!rig_run(rig, sample))
        return;
    Wake wake = rig_wake(rig, SIZE_MAX / 2, sample.count);
    const Stride *shown = walls_judge(&wake, SAMPLE_DT, &rig->motion, &rig->list), *slowed = NULL;
    if (!rig->is_erratic && !rig->ignores_weights && rig->list.statuses[PART_DAMPING] != STATUS_UNCLEAR)
        slowed = find_change_of_speed(rig, &wake);
    if (slowed && !(rig->list.causes & CAUSE_BIT(CAUSE_WALL_BOUNCE))) {
        bool has_turned =
            vec3_largest(vec3_sub(slowed->to.velocity, slowed->from.velocity)) > vec3_largest(slowed->from.velocity);
        checklist_fail(&rig->list, PART_WALLS, CAUSE_WALL_BOUNCE, "%s",
                       has_turned ? "A fish does not keep its speed in a bounce."
                                  : "The walls are soft: a fish near one is steered by a force.");
        shown = shown ? shown : slowed;
    }
    if (shown) {
        sample_add(&lone, shown->from.position, shown->from.velocity);
        rig_keep_example(rig, PART_WALLS, &lone, 0, 1);
    }
    array_free(&wake.strides);
}
