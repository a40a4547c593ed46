#include "check/verdict.h"

static Causes causes_of(const Checklist *list, ProgramPart part) {
    Causes causes = 0;
    FOR_EACH_OF (const Note, note, list->notes, list->count)
        causes |= note->part == part && note->cause != CAUSE_NONE ? CAUSE_BIT(note->cause) : 0;
    return causes;
}

#define SEVERAL "More than one mistake would explain it, and the file cannot tell which. More digits would help."

/* Some mistakes in one part do just what others do in another. Returns a bit for each such part of a theory. */
static unsigned twin_parts(const Theory *theory, const TankModel *model) {
    /* A push that does not fall off with distance is, turned round, a way of centering. */
    int power = theory_form(theory, (Aspect)TERM_COLLISION)->power;
    bool pushes_as_centering = (power <= 1 && theory->scales[TERM_CENTERING] == 0) ||
                               (power == 0 && !theory_form(theory, (Aspect)TERM_CENTERING)->is_unit);
    /* Matching takes a part of v away, so leaving that out is like damping less by so much. */
    double taken = theory->scales[TERM_VELOCITY] * model->matching * model->dt / model->mass;
    bool damps_as_matching = theory->slack[SCALE_DAMPING] > 0 && fabs(theory->scales[SCALE_DAMPING] - 1 - taken) <
                                                                     fabs(taken) / 2 + 1.1 * fabs(1 - model->damping);
    unsigned twins = pushes_as_centering ? 1U << PART_COLLISION | 1U << PART_CENTERING : 0;
    for (Term term = 0; damps_as_matching && term < TERMS; term++) /* and that shifts every scale a little */
        twins |= 1U << PART_DAMPING | 1U << PART_ACCELERATION | 1U << term_parts[term];
    return twins;
}

void diagnosis_take(Diagnosis *diagnosis, const Search *search) {
    const TankModel *model = &search->givens->model;
    Checklist told = {0};
    unsigned contested = 0; /* a bit for each part in which a rival lacks one of the best's causes */
    *diagnosis = (Diagnosis){.theory = search->best.theory};
    theory_tell(&diagnosis->theory, model, &told);
    Causes sure = told.causes;
    FOR_EACH (const Candidate, rival, &search->rivals) {
        Checklist other = {0};
        theory_tell(&rival->theory, model, &other);
        sure &= other.causes;
        for (ProgramPart part = 0; part < PARTS; part++) {
            diagnosis->doubtful |= other.statuses[part] != told.statuses[part] ? 1U << part : 0;
            contested |= causes_of(&told, part) & ~causes_of(&other, part) ? 1U << part : 0;
        }
    }
    unsigned twins = twin_parts(&diagnosis->theory, model);
    diagnosis->doubtful |= twins;
    sure = twins ? 0 : sure;
    diagnosis->doubtful = told.causes ? diagnosis->doubtful : 0;
    for (ProgramPart part = 0; part < PARTS; part++) {
        if (diagnosis->doubtful >> part & 1)
            checklist_note(&diagnosis->sure, part, NOTE_TEXT,
                           "The file fits a mistake here as well as one in another part.");
        else if (contested >> part & 1)
            checklist_fail(&diagnosis->sure, part, CAUSE_UNKNOWN, SEVERAL);
        else
            checklist_add_part(&diagnosis->sure, &told, part);
    }
    if (sure & ~diagnosis->sure.causes & CAUSE_BIT(CAUSE_WEIGHTS))
        checklist_fail(&diagnosis->sure, PART_NONE, CAUSE_WEIGHTS, "Some force has the wrong weight.");
    if (diagnosis->doubtful)
        checklist_fail(&diagnosis->sure, PART_NONE, CAUSE_UNKNOWN, SEVERAL);
}

/* ---- The parts ---- */

/* A count that is one off is a warning, which does not stop the frames from following each other. */
static void judge_frames(CheckVerdict *verdict) {
    Checklist *list = &verdict->list;
    if (verdict->is_miscounted && verdict->miscounted_frame > 0)
        checklist_fail(list, PART_FRAMES, CAUSE_OUTPUT_FORM,
                       "Frame %zu has %zu fish. Every frame should have the input's %zu, in the input's order.",
                       verdict->miscounted_frame, verdict->miscounted_fish, verdict->fish);
    if (verdict->has_more_frames || verdict->frames + 1 == verdict->stated_frames)
        checklist_fail(list, PART_FRAMES, verdict->matches ? CAUSE_NONE : CAUSE_FRAME_COUNT,
                       "The first line counts %zu frames, and the file has %s.", verdict->stated_frames,
                       verdict->has_more_frames ? "more" : "one fewer");
    else if (fabs((double)verdict->stated_frames - verdict->due_frames) == 1)
        checklist_fail(list, PART_FRAMES, verdict->matches ? CAUSE_NONE : CAUSE_FRAME_COUNT,
                       "There are %zu frames, where the input's length makes %.0f.", verdict->frames,
                       verdict->due_frames);
    else if ((double)verdict->frames != verdict->due_frames)
        checklist_note(
            list, PART_FRAMES, NOTE_TEXT,
            "There are %zu frames, where the input's length makes %.0f. Has the file been cut, or the length changed?",
            verdict->frames, verdict->due_frames);
    else
        checklist_pass(list, PART_FRAMES);
}

static void judge_loss(const Miss *lost, Checklist *list) {
    const double runaway = 100; /* m/s, in a tank of 1 m */
    bool blows_up = lost->arrival.blows_up || vec3_length(lost->arrival.expected.velocity) > runaway;
    bool is_alone = lost->arrival.is_alone && !blows_up;
    checklist_fail(list, is_alone ? PART_NEIGHBOURS : PART_NONE, CAUSE_NOT_A_NUMBER,
                   "Fish %zu is lost at frame %zu: one of its numbers is nan or inf, or is past 1e15. %s", lost->fish,
                   lost->frame,
                   blows_up   ? "The speeds have grown without bound, as they do when dt is too large for the forces."
                   : is_alone ? "It has no neighbours there, so it should feel no force. A mean of none is 0 / 0."
                              : "Look for a division by a distance, a length or a count that is 0.");
}

/* The one kind of place in open water that has all the misses, WHERE_OPEN if there is none, or WHERE_ANY if there are
 * only strays. */
static Where place_of_misses(const Record *record) {
    enum { FEWEST_STEPS_ELSEWHERE = 50, FEWEST_MISSES = 8 };
    size_t steps = record->steps[WHERE_OPEN], misses = record->misses[WHERE_OPEN];
    Where found = misses_are_rare(misses, steps) ? WHERE_ANY : WHERE_OPEN;
    for (Where where = WHERE_FOOD; where >= WHERE_ALONE; where--)
        if ((where == WHERE_FOOD ? found == WHERE_OPEN
                                 : 2 * record->misses[where] > record->steps[where] + FEWEST_MISSES) &&
            steps - record->steps[where] >= FEWEST_STEPS_ELSEWHERE + record->vague[WHERE_OPEN] - record->vague[where] &&
            misses_are_rare(misses - record->misses[where], steps - record->steps[where]))
            found = where;
    return found;
}

/* What the theory has about that part has been shown to be wrong. */
static void blame_place(const CheckVerdict *verdict, Where place, Checklist *list) {
    if (place >= WHERE_ALONE && !verdict->has_lost_fish)
        checklist_clear_part(list, place == WHERE_FOOD ? PART_HUNGER : PART_NEIGHBOURS);
    if (place == WHERE_FOOD)
        checklist_fail(list, PART_NONE, CAUSE_UNKNOWN,
                       "The steps that are still unexplained all have food in the tank. Hunger should be %s, toward "
                       "one piece.",
                       part_words[PART_HUNGER].rule);
    if (place == WHERE_CROWDED)
        checklist_fail(list, PART_NEIGHBOURS, CAUSE_UNKNOWN,
                       "Steps go wrong only where a fish has more in range than it may heed.");
    if (place == WHERE_ALONE && !verdict->has_lost_fish)
        checklist_fail(list, PART_NEIGHBOURS, CAUSE_UNKNOWN, "Steps go wrong only where a fish has no neighbours.");
}

/* The steps to frame 0 say so only if they are like the others, and those are sharp. */
static bool is_far_from_the_input(const CheckVerdict *verdict) {
    const Record *best = &verdict->best;
    return !verdict->motion.has_odd_move && !verdict->motion.has_odd_walls &&
           verdict->fewest_steps == verdict->most_steps && best->steps[WHERE_OPEN] > 10 * best->vague[WHERE_OPEN] &&
           4 * best->far_from_input > best->steps[WHERE_FRAME_0];
}

/* With the forces known, the steps to frame 0 and at the walls can be held to the rounding as well. */
static void judge_edges(CheckVerdict *verdict, Where place) {
    const Record *best = &verdict->best;
    Checklist *list = &verdict->list;
    bool is_exact = !verdict->motion.has_odd_move, can_blame = place == WHERE_ANY && !verdict->matches;
    if (best->steps[WHERE_FRAME_0] > 0 && best->misses[WHERE_FRAME_0] == 0) {
        if (is_exact && verdict->starts_late)
            checklist_clear_part(list, PART_READING);
        checklist_pass(list, PART_READING);
    } else if (can_blame && is_far_from_the_input(verdict) && list->statuses[PART_READING] != STATUS_WRONG) {
        checklist_fail(list, PART_READING, CAUSE_UNKNOWN,
                       "Frame 0 is neither the input nor a step on from it. Is the output of another input?");
    }
    if (is_exact && best->steps[WHERE_OPEN] > 0)
        checklist_pass(list, PART_MOVE);
    if (list->statuses[PART_WALLS] == STATUS_WRONG || !is_exact)
        return;
    if (can_blame && record_misses_cluster(best, WHERE_WALL))
        checklist_fail(list, PART_WALLS, CAUSE_UNKNOWN, "%s",
                       verdict->motion.has_bounces
                           ? "Steps go wrong where they meet a wall."
                           : "Steps go wrong at or near a wall, and no fish is seen to bounce.");
    else if (best->steps[WHERE_WALL] > 0 && !record_misses_cluster(best, WHERE_WALL))
        checklist_pass(list, PART_WALLS);
}

/* A part is right only if it has been seen at work. */
static void pass_forces(CheckVerdict *verdict) {
    const Diagnosis *diagnosis = &verdict->diagnosis;
    const TankModel *model = &verdict->givens.model;
    ScaleFit fit = equations_solve(&verdict->equations);
    unsigned seen = fit.spread[SCALE_DAMPING] < fabs(1 - model->damping) / 2 ? 1U << PART_DAMPING : 0;
    for (Term term = 0; term < TERMS; term++) {
        double scale = diagnosis->theory.scales[term];
        if (fit.spread[term] > UNSEEN_SLACK / 2 * (scale == 0 ? 1 : fabs(scale)))
            continue;
        verdict->weights[term] = scale + fit.changes[term];
        if (scale != 0 && term != TERM_HUNGER)
            seen |= 1U << term_parts[term] | 1U << PART_ACCELERATION | 1U << PART_NEIGHBOURS | 1U << PART_ORDER;
    }
    for (ProgramPart part = 0; part <= PART_NONE; part++) {
        checklist_add_part(&verdict->list, &diagnosis->sure, part);
        if (seen >> part & 1 && !(diagnosis->doubtful >> part & 1))
            checklist_pass(&verdict->list, part);
    }
    if (seen >> PART_NEIGHBOURS & 1 && model->num_neighbors > 0 && verdict->best.steps[WHERE_CROWDED] == 0 &&
        verdict->list.statuses[PART_NEIGHBOURS] == STATUS_OK)
        checklist_note(&verdict->list, PART_NEIGHBOURS, NOTE_TEXT,
                       "No fish ever has more in range than it may heed, so the limit is untested.");
}

static void explain_unclear(Checklist *list, bool are_forces_known) {
    for (ProgramPart part = 0; part < PART_HUNGER; part++) {
        if (list->statuses[part] != STATUS_UNCLEAR || checklist_mentions(list, part))
            continue;
        bool needs_forces = part >= PART_DAMPING && part != PART_WALLS;
        checklist_note(list, part, NOTE_TEXT, "%s",
                       part == PART_WALLS                  ? "No bounce in this run can be judged."
                       : needs_forces && !are_forces_known ? "It cannot be told from the other forces."
                                                           : "It has too little effect in this run to be judged.");
    }
}

/* ---- The conventions ---- */

void verdict_tell_appetite(const CheckVerdict *verdict, Checklist *list) {
    const Givens *givens = &verdict->givens;
    Appetite appetite = (Appetite)verdict->diagnosis.theory.forms[ASPECT_APPETITE];
    if (!verdict->has_food)
        checklist_note(list, PART_NONE, NOTE_CONVENTION, "no frame has food");
    else if (appetite == APPETITE_NONE || givens->model.hunger == 0 ||
             verdict->diagnosis.theory.scales[TERM_HUNGER] == 0)
        checklist_note(list, PART_NONE, NOTE_CONVENTION, "food is ignored");
    else if (appetite == APPETITE_ANY)
        checklist_note(list, PART_NONE, NOTE_CONVENTION, "hunger is toward any one piece in range, or none%s",
                       verdict->most_steps > 1
                           ? "; over several steps, a mistake that is smaller than hunger cannot be seen"
                           : "");
    else if (appetite == APPETITE_IN_SIGHT || givens->food_range > 0)
        checklist_note(list, PART_NONE, NOTE_CONVENTION, "hunger is toward the nearest piece within %g",
                       appetite == APPETITE_IN_SIGHT ? givens->model.radius : givens->food_range);
    else
        checklist_note(list, PART_NONE, NOTE_CONVENTION, "hunger is toward the nearest piece");
}

static void tell_pace(const CheckVerdict *verdict, Checklist *list) {
    if (verdict->fewest_steps == verdict->most_steps)
        checklist_note(list, PART_NONE, NOTE_CONVENTION, "%ld step%s to a frame", verdict->most_steps,
                       verdict->most_steps == 1 ? "" : "s");
    else if (verdict->fewest_steps < verdict->most_steps)
        checklist_note(list, PART_NONE, NOTE_CONVENTION, "%ld to %ld steps to a frame", verdict->fewest_steps,
                       verdict->most_steps);
    if (fabs(verdict->steps_taken - verdict->steps_due) > 1 + 0.02 * verdict->steps_due)
        checklist_note(list, PART_NONE, NOTE_CONVENTION, "so it plays at %.3g times the speed of real time",
                       verdict->steps_taken / verdict->steps_due);
}

static void tell_conventions(CheckVerdict *verdict, Where place) {
    Checklist *list = &verdict->list;
    const Theory *theory = &verdict->diagnosis.theory;
    int known = 0;
    for (Term term = TERM_CENTERING; term <= TERM_VELOCITY; term++)
        if (list->statuses[term_parts[term]] == STATUS_OK)
            known |= term == TERM_CENTERING ? DIVISOR_CENTERING : DIVISOR_MATCHING;
    theory_tell_divisor(theory, known, list);
    if (!verdict->is_miscounted)
        reading_tell_start(verdict->starts_late, list);
    if (place != WHERE_OPEN && place != WHERE_FOOD)
        verdict_tell_appetite(verdict, list);
    if (place != WHERE_OPEN)
        tell_pace(verdict, list);
    if (verdict->fish > 0)
        reading_tell_digits(verdict->givens.digits.position, list);
}

bool verdict_is_of_another_input(const CheckVerdict *verdict) {
    return !verdict->matches && ((verdict->is_miscounted && verdict->miscounted_frame == 0) ||
                                 (verdict->reading.misread & POSITION_COLUMNS) == POSITION_COLUMNS);
}

/* The header may then be another too, so nothing else can be held against the program. */
static void blame_reading_alone(Checklist *list) {
    for (ProgramPart part = PART_READING + 1; part < PARTS; part++) {
        checklist_clear_part(list, part);
        checklist_note(list, part, NOTE_TEXT, "It cannot be judged until frame 0 has the input's fish.");
    }
}

void verdict_conclude(CheckVerdict *verdict) {
    Checklist *list = &verdict->list;
    verdict->matches = record_matches(&verdict->right) && !verdict->is_miscounted && !verdict->has_lost_fish &&
                       !(verdict->motion.has_escapes && verdict->right.misses[WHERE_ANY] > 0) &&
                       !(verdict->reading.is_plain && verdict->right.misses[WHERE_FRAME_0] > 0);
    if (verdict->matches) { /* the model itself explains it, whatever the frames seemed to show */
        *list = (Checklist){0};
        verdict->diagnosis = (Diagnosis){.theory = theory_right(&verdict->diagnosis.theory)};
        verdict->motion.has_odd_move = false;
        verdict->best = verdict->right;
    }
    Where place = verdict->matches ? WHERE_ANY : place_of_misses(&verdict->best);
    for (Term term = 0; term < TERMS; term++)
        verdict->weights[term] = NAN;
    if (verdict_is_of_another_input(verdict) && list->statuses[PART_READING] == STATUS_WRONG) {
        blame_reading_alone(list);
        return;
    }
    judge_frames(verdict);
    if (verdict->has_lost_fish)
        judge_loss(&verdict->first_lost, list);
    if (place == WHERE_OPEN && verdict->best.misses[WHERE_OPEN] > verdict->lost) {
        checklist_fail(list, PART_NONE, CAUSE_UNKNOWN,
                       "None of the usual variants explains how the velocities change, and an output alone cannot tell "
                       "which force is at fault. fishtank --test can, by running the program on each alone.");
    } else {
        judge_edges(verdict, place);
        pass_forces(verdict);
        blame_place(verdict, place, list);
    }
    if (!verdict->matches && !list->causes)
        checklist_fail(list, PART_NONE, CAUSE_UNKNOWN, "None of the usual mistakes explains the wrong steps.");
    explain_unclear(list, place != WHERE_OPEN);
    tell_conventions(verdict, place);
}
