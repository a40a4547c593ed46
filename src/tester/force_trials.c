#include "tester/force_trials.h"

#include "check/flock.h"
#include "tester/neighbour_trials.h"

#define LEEWAY 2e-3 /* for single precision, and for the small number that many add to a distance */
#define NEARLY 0.02

/* A far pair and a near one tell the power of the distance. A group, with two bystanders, tells how a mean is taken. */
enum { GROUPS = 3 };
static const struct {
    size_t others;
    Vec3 offsets[3];
} groups[GROUPS] = {{1, {{0.9375, 0, 0}}},
                    {1, {{-0.05, 0.0875, 0.05}}},
                    {3, {{0.5, 0.25, 0}, {-0.25, 0.5, 0.25}, {0.125, -0.25, 0.375}}}};

static Sample group(const Rig *rig, int which, double strength) {
    Sample sample = sample_of_a_group(rig, groups[which].offsets, groups[which].others, rig->range, strength);
    sample.is_exact = true;
    if (which == GROUPS - 1 && theory_form(&rig->theory, ASPECT_RANGE)->range(SAMPLE_RADIUS) < TANK_HALF.x)
        sample_pad(&sample, sample.count + 2);
    return sample;
}

Sample sample_of_four(const Rig *rig, double strength) {
    return group(rig, GROUPS - 1, strength);
}

static double *weight_of(TankModel *model, Term term) {
    return term == TERM_COLLISION ? &model->collision : term == TERM_CENTERING ? &model->centering : &model->matching;
}

static Sample scaled(Sample sample, double factor) {
    for (Term term = 0; term < TERM_HUNGER; term++)
        *weight_of(&sample.model, term) *= factor;
    return sample;
}

/* What the weights have added to fish 0's velocity, after one step and after two. */
typedef struct {
    bool is_known, is_lost;
    Rough change[2];
} Response;

static Response respond_from(Rig *rig, const Sample *sample, const Steps *idle) {
    Steps steps = rig_steps(rig, *sample, 0);
    Response response = {.is_known = steps.is_known && idle->is_known && !steps.is_lost && !idle->is_lost,
                         .is_lost = steps.is_lost};
    for (int i = 0; i < 2; i++) {
        Rough with = steps.after[i].velocity, without = idle->after[i].velocity;
        double loss = FLOAT_LOSS * greater(vec3_largest(with.value), vec3_largest(without.value));
        response.change[i] = (Rough){vec3_sub(with.value, without.value),
                                     vec3_add(vec3_add(with.doubt, without.doubt), vec3_splat(loss))};
    }
    return response;
}

static Response respond(Rig *rig, Sample sample) {
    Steps idle = rig_steps(rig, scaled(sample, 0), 0);
    return respond_from(rig, &sample, &idle);
}

static double size_of(Response response) {
    return vec3_length(response.change[0].value);
}

static bool is_nothing(Rough change) {
    return roughly_equal(change, (Rough){.doubt = change.doubt}, 0);
}

static bool is_times(Response a, Response b, double factor) {
    Rough times = {vec3_scale(b.change[0].value, factor), vec3_scale(b.change[0].doubt, factor)};
    return a.is_known && b.is_known && roughly_equal(a.change[0], times, NEARLY);
}

/* ---- All the forces together ---- */

/* Whether the weights change the first step of any fish. */
static bool steers_any(Rig *rig, Sample sample) {
    bool steers = false;
    for (size_t fish = 0; fish < sample.count; fish++) {
        Steps with = rig_steps(rig, sample, fish), without = rig_steps(rig, scaled(sample, 0), fish);
        steers |= !roughly_equal(with.after[0].velocity, without.after[0].velocity, 0);
    }
    return steers;
}

void trial_no_force(Rig *rig) {
    Sample sample = group(rig, 1, 1);
    rig->part = PART_ACCELERATION;
    Response response = respond(rig, sample);
    if (!response.is_known || !is_nothing(response.change[0]) ||
        vec3_largest(response.change[0].doubt) > rig->speed / 50)
        return;
    if (!is_nothing(respond(rig, sample_of_four(rig, 1)).change[0])) {
        checklist_fail(&rig->list, PART_NEIGHBOURS, CAUSE_NEIGHBOUR_COUNT,
                       "A fish with three neighbours feels a force, but one with a single neighbour feels none.");
        rig_keep_example(rig, PART_NEIGHBOURS, &sample, 0, 1);
        return;
    }
    if (steers_any(rig, sample_of_four(rig, 1)))
        return;
    if (is_nothing(response.change[1])) {
        Theory none = theory_right(NULL);
        none.slips = GAIN_OTHER;
        none.gain = rig->weights[TERM_COLLISION] = rig->weights[TERM_CENTERING] = rig->weights[TERM_VELOCITY] = 0;
        theory_tell(&none, &sample.model, &rig->list);
    } else {
        checklist_fail(&rig->list, PART_ACCELERATION, CAUSE_FORCE_KEPT,
                       "The forces seem to act a step late. Is the velocity changed before they are summed?");
    }
    rig_keep_example(rig, PART_ACCELERATION, &sample, 0, 1);
}

static void tell_force_limit(Rig *rig, const Sample *sample) {
    if (!(rig->list.causes & CAUSE_BIT(CAUSE_FORCE_LIMIT)))
        checklist_fail(&rig->list, PART_ACCELERATION, CAUSE_FORCE_LIMIT,
                       "Larger weights do not change the velocity in proportion. The program seems to limit the force, "
                       "or to make it a unit vector.");
    rig_keep_example(rig, PART_ACCELERATION, sample, 0, 1);
}

/* Without matching, which would overshoot at such a weight. */
static void try_strong_forces(Rig *rig, Sample sample) {
    enum { STRONG = 10 };
    sample.model.matching = 0;
    Sample strong = scaled(sample, STRONG);
    if (rig->motion.top_speed < 2 * STRONG * rig->speed)
        return;
    Response usual = respond(rig, sample), more = respond(rig, strong);
    if (more.is_known && vec3_largest(usual.change[0].doubt) < NEARLY * size_of(usual) &&
        size_of(more) < 0.7 * STRONG * size_of(usual))
        tell_force_limit(rig, &strong);
}

double trial_strength(Rig *rig) {
    enum { MOST_TRIES = 8 };
    double strength = 1;
    rig->part = PART_ACCELERATION;
    rig->most_change = rig->speed;
    Steps idle = rig_steps(rig, scaled(sample_of_four(rig, 1), 0), 0);
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        Sample sample = sample_of_four(rig, strength), half = scaled(sample, 0.5);
        Response response = respond_from(rig, &sample, &idle);
        if (!response.is_known || is_nothing(response.change[0]))
            return response.is_lost || (response.is_known && rig->ignores_weights) ? strength : 0;
        if (size_of(response) > 1.5 * rig->speed) {
            strength /= 10;
        } else if (!is_times(response, respond_from(rig, &half, &idle), 2)) {
            tell_force_limit(rig, &sample);
            strength /= 10;
        } else if (size_of(response) < rig->speed / 30 && !(rig->list.causes & CAUSE_BIT(CAUSE_FORCE_LIMIT))) {
            strength *= 10;
        } else {
            try_strong_forces(rig, sample);
            rig->most_change = size_of(response) / (rig->list.causes & CAUSE_BIT(CAUSE_FORCE_LIMIT) ? 2 : 1);
            return strength;
        }
    }
    return 0;
}

static void try_damping_first(Rig *rig, Sample sample) {
    const double damping = 0.5;
    if (!rig->damps || rig->calm_damping != 1)
        return;
    Response calm = respond(rig, sample);
    sample.model.damping = damping;
    if (!is_nothing(calm.change[0]) && is_times(respond(rig, sample), calm, 1)) {
        Theory first = theory_right(NULL);
        first.slips = GAIN_DAMPS_FIRST;
        theory_tell(&first, &sample.model, &rig->list);
        rig_keep_example(rig, PART_DAMPING, &sample, 0, 1);
    }
}

/* Slow fish and weak forces hardly change in a step, so the second adds as much as the first. */
static void try_second_step(Rig *rig, Sample sample) {
    const double most = 2.3;
    sample = scaled(sample, 0.1);
    FOR_EACH_OF (Boid, fish, sample.fish, sample.count)
        fish->velocity = vec3_scale(fish->velocity, 0.2);
    Response response = respond(rig, sample);
    if (response.is_known && vec3_largest(response.change[1].doubt) < NEARLY * size_of(response) &&
        vec3_length(response.change[1].value) > most * size_of(response)) {
        checklist_fail(&rig->list, PART_ACCELERATION, CAUSE_FORCE_KEPT,
                       "The second step adds more than the first. The program seems not to set the force back to 0.");
        rig_keep_example(rig, PART_ACCELERATION, &sample, 0, 2);
    } else if (rig->parting.sample.count > 0) {
        checklist_fail(
            &rig->list, PART_ACCELERATION, CAUSE_FORCE_KEPT,
            "A fish whose last neighbour has left still feels a force. The program seems not to set it back to 0.");
        rig_keep_example(rig, PART_ACCELERATION, &rig->parting.sample, 0, rig->parting.steps);
    }
}

/* ---- Each force alone ---- */

typedef struct {
    Sample samples[GROUPS]; /* as the program has read them */
    Response responses[GROUPS];
    bool is_known, is_lost, is_absent;
} Measured;

/* A group with every weight at 0. */
typedef struct {
    Steps steps;
    Sample sample; /* as the program has read it */
} Idle;

/* With no force, the first step shows the velocities that were read. */
static Idle run_idle(Rig *rig, int which) {
    Idle idle = {.steps = rig_steps(rig, scaled(group(rig, which, 1), 0), 0)};
    idle.sample = rig->run.sample;
    for (size_t i = 0; idle.steps.is_known && rig->reading.misread && i <= groups[which].others; i++)
        idle.sample.fish[i].velocity =
            vec3_scale(rig->run.frames.items[rig->first].fish.items[i].velocity, 1 / rig->kept);
    return idle;
}

static Sample alone(const Rig *rig, int which, Term term, double strength) {
    Sample all = group(rig, which, strength), sample = scaled(all, 0);
    *weight_of(&sample.model, term) = *weight_of(&all.model, term);
    return sample;
}

static Measured measure(Rig *rig, Term term, double strength, const Idle idle[GROUPS]) {
    Measured measured = {.is_known = true, .is_absent = true};
    for (int i = 0; i < GROUPS && measured.is_known; i++) {
        Sample sample = alone(rig, i, term, strength);
        Response response = measured.responses[i] = respond_from(rig, &sample, &idle[i].steps);
        measured.samples[i] = idle[i].sample;
        measured.samples[i].model = rig->run.sample.model;
        measured.is_known &= response.is_known;
        measured.is_lost |= response.is_lost && !idle[i].steps.is_lost;
        measured.is_absent &= is_nothing(response.change[0]);
    }
    return measured;
}

/* A wrong formula may be far weaker or stronger than the others, and its weight is then changed to suit. */
static Measured measure_clearly(Rig *rig, Term term, double strength, const Idle idle[GROUPS]) {
    enum { MOST_TRIES = 5 };
    Measured measured = measure(rig, term, strength, idle);
    for (int tries = 0; tries < MOST_TRIES && measured.is_known; tries++) {
        double size = 0;
        for (int i = 0; i < GROUPS; i++)
            size = greater(size, size_of(measured.responses[i]));
        if (within(size, rig->most_change / 5, rig->most_change) || (measured.is_absent && tries > 1))
            break;
        strength *= measured.is_absent ? 100 : sample_round_number(rig->most_change / 2 / size);
        measured = measure(rig, term, strength, idle);
    }
    return measured;
}

/* What a theory has a term add to fish 0's velocity, at this weight. Some programs move the fish by `lead` first. */
static Vec3 predict(const Theory *theory, Term term, const Sample *sample, double weight, double lead) {
    Flock flock = {0};
    Rough forces[TERMS];
    FOR_EACH_OF (const Boid, fish, sample->fish, sample->count)
        array_push(&flock.before,
                   (RoughBoid){{vec3_add_scaled(fish->position, fish->velocity, lead), vec3_splat(1e-15)},
                               {fish->velocity, vec3_splat(1e-15)}});
    flock_begin_step(&flock);
    flock_forces(&flock, &sample->model, theory, forces);
    flock_free(&flock);
    return vec3_scale(forces[term].value, weight * sample->model.dt / sample->model.mass);
}

typedef struct {
    double scale, slack;
    unsigned misses; /* a bit for each group */
} Match;

/* With NAN for the scale, it takes the best. */
static Match match(const Rig *rig, const Theory *theory, Term formula, Measured *measured, Term term, double scale) {
    Match best = {.misses = ~0U};
    for (int moves_first = 0; moves_first <= (rig->motion.lean < 0) && best.misses; moves_first++) {
        Vec3 predicted[GROUPS];
        double along = 0, length = 0, doubt = 0;
        for (int i = 0; i < GROUPS; i++) {
            Sample *sample = &measured->samples[i];
            predicted[i] = predict(theory, formula, sample, rig->kept * *weight_of(&sample->model, term),
                                   moves_first * rig->motion.factor * SAMPLE_DT);
            along += vec3_dot(predicted[i], measured->responses[i].change[0].value);
            doubt += vec3_dot(vec3_abs(predicted[i]), measured->responses[i].change[0].doubt);
            length += vec3_dot(predicted[i], predicted[i]);
        }
        best = (Match){.scale = isnan(scale) ? along / length : scale};
        best.slack = doubt / length + 2 * LEEWAY * fabs(best.scale);
        for (int i = 0; i < GROUPS; i++) {
            Rough expected = {vec3_scale(predicted[i], best.scale), vec3_scale(vec3_abs(predicted[i]), doubt / length)};
            best.misses |=
                length > 0 && roughly_equal(measured->responses[i].change[0], expected, LEEWAY) ? 0 : 1U << i;
        }
    }
    return best;
}

/* Puts the first formula that fits into the rig's theory, with its scale. */
static bool find_formula(Rig *rig, Term term, Measured *measured) {
    int divisor = term == TERM_CENTERING ? DIVISOR_CENTERING : term == TERM_VELOCITY ? DIVISOR_MATCHING : 0;
    for (int variant = 0; variant < 4 * aspect_forms((Aspect)term); variant++) {
        Theory theory = rig->theory;
        theory.forms[term] = variant / 4;
        theory.forms[ASPECT_ITSELF] |= variant / 2 % 2;
        theory.forms[ASPECT_DIVISOR] |= variant % 2 * divisor;
        Match found = match(rig, &theory, term, measured, term, NAN);
        if (found.misses)
            continue;
        rig->theory = theory;
        rig->theory.scales[term] = found.scale;
        rig->theory.slack[term] = found.slack;
        rig->known_divisors |= theory.forms[term] == 0 ? divisor : 0;
        return true;
    }
    return false;
}

static void tell_strange_force(Rig *rig, Term term, Measured *measured) {
    Theory right = rig->theory;
    for (Term other = 0; other < TERM_HUNGER; other++) {
        right.forms[other] = 0;
        for (int divisor = 0; other != term && divisor <= DIVISOR_BOTH; divisor += DIVISOR_BOTH) {
            right.forms[ASPECT_DIVISOR] = divisor;
            if (match(rig, &right, other, measured, term, NAN).misses)
                continue;
            checklist_fail(&rig->list, PART_READING, CAUSE_MISREAD,
                           "The program seems to use the header's %s as the weight of %s.", term_names[term],
                           part_words[term_parts[other]].name);
            rig_keep_example(rig, PART_READING, &measured->samples[0], 0, 1);
            return;
        }
    }
    unsigned misses = ~0U;
    for (int divisor = 0; divisor <= DIVISOR_BOTH; divisor += DIVISOR_BOTH) {
        right.forms[ASPECT_DIVISOR] = divisor;
        misses &= match(rig, &right, term, measured, term, 1).misses;
    }
    checklist_fail(&rig->list, term_parts[term], CAUSE_UNKNOWN, "%s",
                   misses == 1U << (GROUPS - 1)
                       ? "The force is right with one neighbour, and wrong with three. Has the sum = for +=? Is it "
                         "divided by the number of neighbours, and not in whole numbers?"
                   : misses == 1 ? "The force is wrong for a neighbour that is far away."
                   : misses == 2 ? "The force is wrong for a neighbour that is very near."
                                 : "The force is none of the usual variants of this formula.");
}

/* Returns whether the rig's theory now has the term's formula and scale. */
static bool judge_term(Rig *rig, Term term, Measured *measured) {
    rig->theory.slack[term] = NO_IDEA;
    if (measured->is_lost)
        checklist_fail(&rig->list, term_parts[term], CAUSE_NOT_A_NUMBER,
                       "This force alone sends a fish to nan or inf. Is the fish one of its own neighbours?");
    bool is_coarse = vec3_largest(measured->responses[0].change[0].doubt) > NEARLY / 4 * rig->most_change;
    if (!measured->is_known || is_coarse || (measured->is_absent && rig->ignores_weights))
        return false;
    if (measured->is_absent) {
        rig->theory.scales[term] = rig->theory.slack[term] = 0;
        return true;
    }
    if (find_formula(rig, term, measured))
        return true;
    tell_strange_force(rig, term, measured);
    return false;
}

/* The simplest account of the scales that agrees with what a change of the mass does. Returns its cost. */
static int account_for_scales(const Rig *rig, double mass, bool ignores_mass, int known, Theory *best) {
    Theory accounts[GAINS];
    TankModel model = {.mass = mass, .damping = rig->kept, .dt = SAMPLE_DT};
    size_t count = theory_accounts(&rig->theory, &model, accounts);
    int least = INT32_MAX;
    for (size_t i = 0; i < count; i++) {
        unsigned slips = accounts[i].slips;
        bool is_possible = slips == GAIN_OTHER ? known == TERM_HUNGER : !(slips & GAIN_NO_MASS) == !ignores_mass;
        int cost = theory_cost(&accounts[i], &model);
        if (is_possible && cost < least) {
            least = cost;
            *best = accounts[i];
        }
    }
    return least;
}

/* A program whose steps do not depend on the mass has left it out, or has a number typed in, most likely the course's.
 */
static Theory judge_scales(Rig *rig, Sample sample, int known) {
    Sample heavy = sample;
    heavy.model.mass *= 2;
    Response usual = respond(rig, sample);
    bool ignores_mass = !is_nothing(usual.change[0]) && is_times(respond(rig, heavy), usual, 1);
    Theory account = rig->theory, typed = account;
    int cost = account_for_scales(rig, SAMPLE_MASS, ignores_mass, known, &account);
    double mass = ignores_mass && account.slips == GAIN_OTHER && account.gain > 0 ? SAMPLE_MASS / account.gain : 0;
    if (ignores_mass && account_for_scales(rig, SAMPLE_MASS / COURSE_MASS, true, 0, &typed) < cost) {
        mass = COURSE_MASS;
        account = typed;
    }
    bool has_plain_scale = false;
    for (Term term = 0; term < TERM_HUNGER; term++)
        has_plain_scale |= rig->theory.slack[term] < NO_IDEA && !(account.own >> term & 1);
    if (has_plain_scale)
        checklist_pass(&rig->list, PART_ACCELERATION);
    if (ignores_mass && !has_plain_scale) {
        checklist_fail(
            &rig->list, PART_NONE, CAUSE_UNKNOWN,
            "The header's mass changes nothing. It is left out of the acceleration, or typed into the program.");
        account.slips &= ~(unsigned)GAIN_NO_MASS;
    } else if (mass > 0) {
        checklist_fail(&rig->list, PART_READING, CAUSE_HEADER_IGNORED,
                       "The program seems to ignore the header's mass: it always uses %.3g.", mass);
        rig_keep_example(rig, PART_READING, &sample, 0, 1);
        account.slips &= ~(unsigned)(GAIN_NO_MASS | GAIN_OTHER);
    }
    if (account.slips)
        rig_keep_example(rig, account.slips == GAIN_DAMPS_FIRST ? PART_DAMPING : PART_ACCELERATION, &sample, 0, 1);
    Theory news = account;
    news.forms[ASPECT_PICK] = news.forms[ASPECT_RANGE] = 0;
    theory_tell(&news, &sample.model, &rig->list);
    return account;
}

void trial_forces(Rig *rig, double strength) {
    Idle idle[GROUPS];
    Measured *measured = memory_zeroed(TERM_HUNGER * sizeof *measured);
    bool is_known[TERM_HUNGER];
    int known = 0;
    for (int i = 0; i < GROUPS; i++)
        idle[i] = run_idle(rig, i);
    for (Term term = 0; term < TERM_HUNGER; term++) {
        rig->part = term_parts[term];
        measured[term] = measure_clearly(rig, term, strength, idle);
        known += is_known[term] = judge_term(rig, term, &measured[term]);
        rig->weights[term] = is_known[term] ? rig->theory.scales[term] : NAN;
    }
    Sample pair = group(rig, 0, strength);
    rig->part = PART_ACCELERATION;
    rig->theory.slack[TERM_HUNGER] = NO_IDEA;
    Theory account = judge_scales(rig, pair, known);
    Theory right = theory_right(&account);
    right.forms[ASPECT_PICK] = account.forms[ASPECT_PICK];
    right.forms[ASPECT_RANGE] = account.forms[ASPECT_RANGE];
    for (Term term = 0; term < TERM_HUNGER; term++) {
        unsigned misses =
            measured[term].is_known ? match(rig, &right, term, &measured[term], term, account.gain).misses : 0;
        int shown = misses ? __builtin_ctz(misses) : 0;
        Sample example = alone(rig, shown, term, strength);
        example.model = measured[term].samples[shown].model;
        rig_keep_example(rig, term_parts[term], &example, 0, 1);
        if (account.forms[ASPECT_ITSELF] && term == TERM_VELOCITY)
            rig_keep_example(rig, PART_NEIGHBOURS, &example, 0, 1);
        if (is_known[term])
            checklist_pass(&rig->list, term_parts[term]);
    }
    try_second_step(rig, sample_of_four(rig, strength));
    try_damping_first(rig, pair);
    free(measured);
}
