#include "check/verdict.h"

enum { FEWEST_STEPS_FOR_A_STRAY = 200 };

static size_t strays_allowed(size_t steps) {
    return (steps + STEPS_TO_A_STRAY - FEWEST_STEPS_FOR_A_STRAY) / STEPS_TO_A_STRAY;
}

bool record_misses_are_rare(const Record *record) {
    return record->misses[WHERE_ANY] <= strays_allowed(record->steps[WHERE_ANY]);
}

bool record_misses_cluster(const Record *record) {
    bool cluster = false;
    for (Where where = 0; where < WHERES; where++)
        cluster |= 4 * record->misses[where] > record->steps[where];
    return cluster;
}

Miss miss_of(const Retrace *retrace, size_t fish) {
    const Leg *leg = retrace->leg;
    return (Miss){leg->frame,
                  fish,
                  leg->to.line,
                  retrace->arrivals.items[fish],
                  {leg->to.fish.items[fish].position, leg->to.fish.items[fish].velocity}};
}

static void note_symptom(Record *record, const Arrival *arrival, Vec3 velocity) {
    Vec3 expected = arrival->expected.velocity, tolerance = arrival->tolerance.velocity;
    Vec3 turned = vec3_sub(velocity, vec3_scale(vec3_unit(expected), vec3_length(velocity)));
    if (rough_misfit(vec3_sub(velocity, expected), tolerance) <= 1)
        record->misplaced++;
    else
        record->stretched += vec3_length(turned) <= vec3_length(tolerance);
}

size_t record_add(Record *record, const Retrace *retrace) {
    size_t before = record->misses[WHERE_ANY];
    for (size_t i = 0; i < retrace->arrivals.count; i++) {
        const Arrival *arrival = &retrace->arrivals.items[i];
        const TankItem *got = &retrace->leg->to.fish.items[i];
        const bool is_in[WHERES] = {true,
                                    retrace->leg->frame == 0,
                                    arrival->met_a_wall,
                                    arrival->is_alone,
                                    arrival->is_crowded,
                                    arrival->is_hungry};
        bool misses = arrival->misfit > 1;
        if (misses && record->misses[WHERE_ANY] == 0)
            record->first = miss_of(retrace, i);
        for (Where where = 0; where < WHERES; where++) {
            record->steps[where] += is_in[where];
            record->misses[where] += is_in[where] && misses;
        }
        record->vague += arrival->is_vague && !misses;
        if (misses && !got->is_lost)
            note_symptom(record, arrival, got->velocity);
    }
    return record->misses[WHERE_ANY] - before;
}
