/* What can be said of a mistake that has no name. These are things seen, and no guess at their cause. */
#include "check/wording.h"

static void add_loss(const Miss *lost, Notes *notes) {
    notes_add(notes, NOTE_TEXT, "Fish %zu is lost at frame %zu: one of its numbers is not finite, or is past 1e15. %s",
              lost->fish, lost->frame,
              lost->arrival.blows_up
                  ? "The model itself blows up there, so the input needs a smaller dt or weaker forces."
              : lost->arrival.is_alone
                  ? "It has no neighbours there, so it should feel none of the three forces; a mean of none is 0 / 0."
                  : "Look for a division by a distance, a length or a count that is 0.");
}

static bool is_nearly_all(size_t part, size_t whole) {
    return whole > 0 && 10 * part >= 9 * whole;
}

/* Steps must often go wrong there, and seldom anywhere else. */
static bool add_place(const Record *record, Notes *notes) {
    static const char *const places[WHERES] = {
        [WHERE_FRAME_0] = "is to frame 0, which is not the input or a step on. Is OUT of another input?",
        [WHERE_WALL] = "meets a wall. A boid past one is put on it, and only that component of v is negated.",
        [WHERE_ALONE] = "is of a boid with no neighbours, which should feel none of the three forces.",
        [WHERE_CROWDED] = "has more boids in sight than it may heed. Only the nearest num_neighbors - 1 count.",
        [WHERE_FOOD] = "has food in the tank. Hunger should be hunger * unit(food - p), toward one piece."};
    size_t steps = record->steps[WHERE_ANY], misses = record->misses[WHERE_ANY];
    for (Where where = WHERE_FRAME_0; where < WHERES; where++) {
        size_t elsewhere = steps - record->steps[where], missed_elsewhere = misses - record->misses[where];
        if (is_nearly_all(record->misses[where], misses) && 20 * record->misses[where] > record->steps[where] &&
            20 * missed_elsewhere < elsewhere) {
            notes_add(notes, NOTE_TEXT, "%s wrong step %s", missed_elsewhere > 0 ? "Nearly every" : "Every",
                      places[where]);
            return true;
        }
    }
    return false;
}

static void add_symptom(const Record *record, const TankModel *model, Notes *notes) {
    size_t misses = record->misses[WHERE_ANY];
    if (is_nearly_all(record->misplaced, misses))
        notes_add(notes, NOTE_TEXT,
                  "The velocities are right and the positions are not. It should be p = p + dt * v, with the new v.");
    else if (is_nearly_all(record->stretched, misses))
        notes_add(notes, NOTE_TEXT,
                  "The velocities have the right direction and the wrong length: the first is %.6g times as long. The "
                  "damping is %g, and the model has no top speed.",
                  vec3_length(record->first.got.velocity) /
                      greater(vec3_length(record->first.arrival.expected.velocity), 1e-300),
                  model->damping);
}

void wording_add_unknown(const CheckVerdict *verdict, Notes *notes) {
    const Record *record = verdict->is_explained ? &verdict->best : &verdict->right;
    size_t before = notes->count;
    if (verdict->has_lost_fish)
        add_loss(&verdict->first_lost, notes);
    if (verdict->is_miscounted)
        notes_add(notes, NOTE_TEXT, "Every frame should have the input's fish, in the input's order.");
    if (verdict->has_rival)
        notes_add(notes, NOTE_TEXT,
                  "More than one mistake would explain it, and the file cannot tell which. More digits would help.");
    if (notes->count > before && (verdict->is_explained || record->misses[WHERE_ANY] <= verdict->fish))
        return;
    notes_add(notes, NOTE_TEXT, "None of the usual mistakes explains %s, alone or together.",
              verdict->causes == CAUSE_BIT(CAUSE_UNKNOWN) ? "it" : "the rest");
    if (!add_place(record, notes))
        add_symptom(record, &verdict->givens.model, notes);
    if (!verdict->is_explained && 2 * record->misses[WHERE_ANY] > record->steps[WHERE_ANY])
        notes_add(notes, NOTE_TEXT,
                  "The weights below only come nearest: they do not explain it, and need not be wrong.");
}
