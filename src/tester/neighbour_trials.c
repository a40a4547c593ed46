#include "tester/neighbour_trials.h"

#include "check/flock.h"

/* Off the origin, where a mean of positions would pass for a mean of offsets. */
#define CENTRE ((Vec3){0.02, 0.03, -0.01})
#define NOISE 1e-4 /* of a sum that is taken in another order */

Sample sample_of_a_group(const Rig *rig, const Vec3 *offsets, size_t others, double scale, double strength) {
    const double gain = SAMPLE_DT / SAMPLE_MASS, change = 0.3 * strength;
    Sample sample = rig_sample(rig);
    sample.model.collision = sample_round_number(change * rig->speed * square(scale / 2) / gain);
    sample.model.centering = sample_round_number(change * rig->speed / gain);
    sample.model.matching = sample_round_number(change / gain);
    /* None swims along x, so that distances along it hold for a program that moves its fish first. */
    sample_add(&sample, CENTRE, vec3_scale((Vec3){0, 0.2, -0.1}, rig->speed));
    for (size_t i = 0; i < others; i++)
        sample_add(&sample, vec3_add_scaled(CENTRE, offsets[i], scale),
                   vec3_scale((Vec3){0, -0.5 + 0.4 * (double)(i % 4), 0.6 - 0.3 * (double)(i % 3)}, rig->speed));
    return sample;
}

static bool are_alike(const Steps *a, const Steps *b) {
    return a->is_lost || b->is_lost ? a->is_lost == b->is_lost
                                    : roughly_equal(a->after[0].velocity, b->after[0].velocity, NOISE) &&
                                          roughly_equal(a->after[0].position, b->after[0].position, NOISE);
}

/* Puts one fish on the other side of another, at the same distance and swimming the other way. */
static bool heeds(Rig *rig, Sample sample, size_t watched, size_t other) {
    Steps usual = rig_steps(rig, sample, watched);
    Boid *fish = &sample.fish[other];
    *fish =
        (Boid){vec3_sub(vec3_scale(sample.fish[watched].position, 2), fish->position), vec3_scale(fish->velocity, -1)};
    Steps changed = rig_steps(rig, sample, watched);
    return usual.is_known && changed.is_known && !are_alike(&usual, &changed);
}

static bool heeds_the_last(Rig *rig, Sample sample) {
    return heeds(rig, sample, 0, sample.count - 1);
}

/* ---- How far it sees ---- */

static Sample pair_at(const Rig *rig, Vec3 offset, double radius) {
    double distance = vec3_length(offset);
    Vec3 way = vec3_scale(offset, 0.5 / distance);
    Sample sample = sample_of_a_group(rig, &way, 1, 2 * distance, 1);
    sample.model.radius = radius;
    return sample;
}

static bool sees_at(Rig *rig, double distance, double radius) {
    return heeds_the_last(rig, pair_at(rig, (Vec3){distance, 0, 0}, radius));
}

static void tell_form(Rig *rig, Aspect aspect, int form) {
    Theory alone = theory_right(NULL);
    alone.forms[aspect] = rig->theory.forms[aspect] = form;
    theory_tell(&alone, &rig->run.sample.model, &rig->list);
}

/* It sees at `low`, and not at `high` unless that is the farthest that can be tried. */
static void name_range(Rig *rig, double low, double high, bool has_an_end) {
    enum { HALVINGS = 7 };
    for (int i = 0; has_an_end && i < HALVINGS; i++) {
        double middle = sqrt(low * high);
        *(sees_at(rig, middle, SAMPLE_RADIUS) ? &low : &high) = middle;
    }
    rig->range = lesser(SAMPLE_RADIUS, sample_round_number(0.8 * low));
    Sample sample = pair_at(rig, (Vec3){round(500 * (lesser(low, 0.2) + SAMPLE_RADIUS)) / 1000, 0, 0}, SAMPLE_RADIUS);
    for (int form = 1; form < aspect_forms(ASPECT_RANGE); form++) {
        double range = aspect_form(ASPECT_RANGE, form)->range(SAMPLE_RADIUS);
        if (has_an_end ? within(range, 0.99 * low, 1.01 * high) : range > high) {
            tell_form(rig, ASPECT_RANGE, form);
            rig_keep_example(rig, PART_NEIGHBOURS, &sample, 0, 1);
            return;
        }
    }
    const double other = low > SAMPLE_RADIUS ? SAMPLE_RADIUS / 2 : 2 * SAMPLE_RADIUS;
    bool is_fixed = sees_at(rig, 0.99 * low, other) && !sees_at(rig, 1.01 * high, other);
    if (is_fixed)
        checklist_fail(&rig->list, PART_READING, CAUSE_HEADER_IGNORED,
                       "The program seems to ignore the header's neighbor_radius: it always sees to %.2g.", low);
    else
        checklist_fail(&rig->list, PART_NEIGHBOURS, CAUSE_NEIGHBOUR_RANGE,
                       "With a neighbor_radius of %g, the program sees fish as far as %.2g.", SAMPLE_RADIUS, low);
    rig_keep_example(rig, is_fixed ? PART_READING : PART_NEIGHBOURS, &sample, 0, 1);
}

static void try_without_weights(Rig *rig, double distance) {
    Sample sample = pair_at(rig, (Vec3){distance, 0, 0}, SAMPLE_RADIUS);
    sample.model.collision = sample.model.centering = sample.model.matching = 0;
    sample.is_exact = true;
    rig->ignores_weights = heeds_the_last(rig, sample);
    if (rig->ignores_weights) {
        checklist_fail(&rig->list, PART_READING, CAUSE_HEADER_IGNORED,
                       "The program seems to ignore a weight in the header: with all of them 0, one fish still steers "
                       "another.");
        rig_keep_example(rig, PART_READING, &sample, 0, 1);
    }
}

static void try_alone(Rig *rig) {
    Sample sample = sample_of_a_group(rig, NULL, 0, SAMPLE_RADIUS, 1), idle = sample;
    idle.model = rig_sample(rig).model;
    if (rig->needs_company || (rig->least_fish > 0 && rig->theory.forms[ASPECT_RANGE] > 0))
        return;
    Steps with = rig_steps(rig, sample, 0), without = rig_steps(rig, idle, 0);
    if (!with.is_known || !without.is_known || are_alike(&with, &without))
        return;
    checklist_fail(&rig->list, PART_NEIGHBOURS, with.is_lost ? CAUSE_NOT_A_NUMBER : CAUSE_NEIGHBOUR_COUNT,
                   "A fish with no neighbours %s.",
                   with.is_lost ? "goes to nan or inf. A mean of none is 0 / 0" : "still feels a force");
    rig_keep_example(rig, PART_NEIGHBOURS, &sample, 0, 1);
}

/* One that is just inside the range flies out of it, and then there should be no more force. */
static void try_parting(Rig *rig) {
    enum { PARTED = 3 }; /* steps */
    Sample sample = pair_at(rig, (Vec3){0, 0.158, 0}, SAMPLE_RADIUS);
    sample.model.collision = sample.model.matching = 0;
    sample.model.centering /= 10;
    sample.fish[0].velocity = vec3_scale((Vec3){0, -1, 0.1}, rig->speed);
    sample.fish[1].velocity = vec3_scale((Vec3){0, 1, 0.2}, rig->speed);
    if (rig->needs_company || rig->ignores_weights || rig->list.statuses[PART_NEIGHBOURS] == STATUS_WRONG ||
        !rig_run(rig, sample))
        return;
    const TankItem *before = rig->run.frames.items[rig->first + PARTED].fish.items,
                   *after = rig->run.frames.items[rig->first + PARTED + 1].fish.items;
    Digits digits = rig->run.digits.velocity;
    if (vec3_length(vec3_sub(before[1].position, before[0].position)) > 1.02 * SAMPLE_RADIUS &&
        fabs(before[0].position.y) < TANK_HALF.y / 2 &&
        !roughly_equal(rough_as_written(vec3_scale(before[0].velocity, rig->kept), digits),
                       rough_as_written(after[0].velocity, digits), NOISE))
        rig->parting = (Example){sample, 0, PARTED + 2};
}

static void try_shapes(Rig *rig) {
    Sample corner = pair_at(rig, (Vec3){0.13, 0.13, 0}, SAMPLE_RADIUS),
           deep = pair_at(rig, (Vec3){0.127, 0, 0.105}, SAMPLE_RADIUS);
    if (heeds_the_last(rig, corner)) {
        tell_form(rig, ASPECT_RANGE, RANGE_CUBE);
        rig_keep_example(rig, PART_NEIGHBOURS, &corner, 0, 1);
    } else if (heeds_the_last(rig, deep)) {
        checklist_fail(&rig->list, PART_NEIGHBOURS, CAUSE_NEIGHBOUR_RANGE,
                       "The program seems to leave z out of the distance.");
        rig_keep_example(rig, PART_NEIGHBOURS, &deep, 0, 1);
    }
}

/* For a program that sees no fish in a pair. Returns whether it does with more fish after them. */
static bool misses_the_last(Rig *rig, double near) {
    Sample pair = pair_at(rig, (Vec3){near, 0, 0}, SAMPLE_RADIUS), crowd = pair;
    sample_pad(&crowd, SMALL_CROWD);
    if (rig->least_fish > 0 || !heeds(rig, crowd, 0, 1))
        return false;
    checklist_fail(&rig->list, PART_NEIGHBOURS, CAUSE_NEIGHBOUR_COUNT,
                   "The last fish in the file is never seen. Does the loop over the others stop one short?");
    pair.needs_no_crowd = true;
    rig_keep_example(rig, PART_NEIGHBOURS, &pair, 0, 1);
    rig->least_fish = SMALL_CROWD;
    return true;
}

bool trial_range(Rig *rig) {
    const double near = 0.012, farthest = 0.45, inside = 0.157, outside = 0.163;
    rig->part = PART_NEIGHBOURS;
    if (!sees_at(rig, inside, SAMPLE_RADIUS) && !sees_at(rig, near, SAMPLE_RADIUS) && !misses_the_last(rig, near))
        return false;
    if (!sees_at(rig, inside, SAMPLE_RADIUS))
        name_range(rig, near, inside, true);
    else if (sees_at(rig, outside, SAMPLE_RADIUS))
        name_range(rig, outside, farthest, !sees_at(rig, farthest, SAMPLE_RADIUS));
    else
        try_shapes(rig);
    try_without_weights(rig, rig->range / 2);
    try_alone(rig);
    if (sees_at(rig, inside, SAMPLE_RADIUS) && !sees_at(rig, outside, SAMPLE_RADIUS))
        try_parting(rig);
    return true;
}

/* ---- How many it heeds ---- */

/* A bit for each of the sample's fish that a theory has fish 0 heed. */
static unsigned heeded_by(const Theory *theory, const Sample *sample) {
    Flock flock = {0};
    Rough forces[TERMS];
    unsigned heeded = 0;
    FOR_EACH_OF (const Boid, fish, sample->fish, sample->count)
        array_push(&flock.before, (RoughBoid){{.value = fish->position}, {.value = fish->velocity}});
    flock_begin_step(&flock);
    flock_forces(&flock, &sample->model, theory, forces);
    for (size_t i = 0; i < flock.neighbours; i++)
        heeded |= 1U << flock.nearby.items[i].id;
    flock_free(&flock);
    return heeded;
}

static char *list_fish(unsigned fish, char *text, size_t size) {
    text_format(text, size, "%s", fish ? "fish" : "none");
    for (unsigned i = 0, listed = 0; fish >> i; i++)
        if (fish >> i & 1)
            text_append(text, size, "%s %u", listed++ > 0 ? "," : "", i);
    return text;
}

/* A number that is typed into the program would be larger than the crowd of the first trial. */
static bool has_fixed_limit(Rig *rig, double strength) {
    enum { CROWD = 24 };
    Vec3 offsets[CROWD];
    for (int i = 0; i < CROWD; i++)
        offsets[i] = vec3_scale(vec3_from_vec2(vec2_from_angle(2.4 * i)), 0.3 + 0.02 * i);
    Sample sample = sample_of_a_group(rig, offsets, CROWD, rig->range, strength);
    sample.model.num_neighbors = 4;
    return rig->run.digits.velocity.significant > 4 && !heeds_the_last(rig, sample);
}

void trial_limit(Rig *rig, double strength) {
    /* The nearest are 3, 6 and 5, and then 7. */
    const Vec3 offsets[] = {{0.7, 0.4, 0},   {-0.2, 0.6, 0.2},   {0.3, 0, 0},      {-0.5, -0.5, 0.2},
                            {0, -0.4, -0.2}, {-0.2, 0.2, -0.25}, {0.4, -0.3, 0.25}};
    Sample sample = sample_of_a_group(rig, offsets, COUNT_OF(offsets), rig->range, strength);
    sample.model.num_neighbors = rig->omits_neighbours ? 0 : 4;
    rig->part = PART_NEIGHBOURS;
    Steps usual = rig_steps(rig, sample, 0);
    unsigned heeded = 0, all = (1U << sample.count) - 2;
    if (!usual.is_known || usual.is_lost || vec3_largest(usual.after[0].velocity.doubt) > rig->speed / 1000)
        return;
    for (size_t other = 1; other < sample.count; other++)
        heeded |= heeds(rig, sample, 0, other) ? 1U << other : 0;
    Theory theory = theory_right(NULL);
    unsigned right = heeded_by(&theory, &sample);
    int *form = &theory.forms[ASPECT_PICK];
    while (*form < aspect_forms(ASPECT_PICK) && heeded_by(&theory, &sample) != heeded)
        ++*form;
    checklist_pass(&rig->list, PART_NEIGHBOURS);
    if (heeded == right)
        return;
    if (heeded == all && has_fixed_limit(rig, strength)) {
        checklist_fail(
            &rig->list, PART_READING, CAUSE_HEADER_IGNORED,
            "The program seems to ignore the header's num_neighbors, and to have a larger limit of its own.");
        rig_keep_example(rig, PART_READING, &sample, 0, 1);
        return;
    }
    char lists[2][64];
    if (*form < aspect_forms(ASPECT_PICK))
        tell_form(rig, ASPECT_PICK, *form);
    else
        checklist_fail(&rig->list, PART_NEIGHBOURS, CAUSE_UNKNOWN, "%s",
                       __builtin_popcount(heeded) == 1
                           ? "Only one neighbour has any effect. Has a sum = where it needs +=?"
                           : "The program heeds the wrong fish in a crowd.");
    if (rig->examples[PART_NEIGHBOURS].sample.count == 0 && rig->shown[PART_NEIGHBOURS].count == 0)
        checklist_note(&rig->list, PART_NEIGHBOURS, NOTE_TEXT,
                       "In the input below, fish 0 heeds %s. It should heed %s.",
                       list_fish(heeded, lists[0], sizeof *lists), list_fish(right, lists[1], sizeof *lists));
    rig_keep_example(rig, PART_NEIGHBOURS, &sample, 0, 1);
}

/* ---- When it looks ---- */

/* If every force comes from the state before the step, the order of the fish in the file changes nothing. */
void trial_order(Rig *rig, double strength) {
    Sample sample = sample_of_a_group(rig, &(Vec3){0.2, 0.2, 0.1}, 1, rig->range, strength), reversed = sample;
    SWAP(Boid, reversed.fish[0], reversed.fish[1]);
    rig->part = PART_ORDER;
    Steps second = rig_steps(rig, sample, 1), first = rig_steps(rig, reversed, 0);
    if (!first.is_known || !second.is_known || first.is_lost ||
        vec3_largest(first.after[0].velocity.doubt) > rig->speed / 1000)
        return;
    if (!are_alike(&first, &second) && !heeds(rig, sample, 1, 0)) {
        checklist_fail(
            &rig->list, PART_NEIGHBOURS, CAUSE_NEIGHBOUR_COUNT,
            "Fish 0 sees fish 1, but fish 1 does not see fish 0. Does the loop over the others start too late?");
        rig_keep_example(rig, PART_NEIGHBOURS, &sample, 1, 1);
        return;
    }
    if (!are_alike(&first, &second)) {
        checklist_fail(&rig->list, PART_ORDER, CAUSE_IN_PLACE,
                       "A fish's step depends on its place in the file. The program seems to change each fish before "
                       "the next one's forces are summed, or to carry a sum over from one fish to the next.");
        checklist_note(&rig->list, PART_ORDER, NOTE_SEEMS, "for each fish { F; v; p }");
        rig_keep_example(rig, PART_ORDER, &sample, 1, 1);
    }
    checklist_pass(&rig->list, PART_ORDER);
}
