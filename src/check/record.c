#include "check/record.h"

enum { STEPS_TO_A_STRAY = 1000, FEWEST_STEPS_FOR_A_STRAY = 200, FAR_MISFIT = 10 };

bool misses_are_rare(size_t misses, size_t steps) {
    return misses <= (steps + STEPS_TO_A_STRAY - FEWEST_STEPS_FOR_A_STRAY) / STEPS_TO_A_STRAY;
}

bool record_misses_cluster(const Record *record, Where where) {
    return 4 * record->misses[where] > record->steps[where];
}

bool record_matches(const Record *record) {
    bool matches = misses_are_rare(record->misses[WHERE_ANY], record->steps[WHERE_ANY]);
    for (Where where = 0; where < WHERES; where++)
        matches &= !record_misses_cluster(record, where);
    return matches;
}

Miss miss_of(const Retrace *retrace, size_t fish) {
    const Leg *leg = retrace->leg;
    return (Miss){leg->frame,
                  fish,
                  leg->to.line,
                  retrace->arrivals.items[fish],
                  {leg->to.fish.items[fish].position, leg->to.fish.items[fish].velocity}};
}

/* A soft wall changes the velocity only along its own axis, and inward. */
static bool is_pushed_off_a_wall(const Arrival *arrival, const TankItem *got) {
    const double reach = 0.11;
    bool is_pushed = false;
    for (int axis = 0; axis < 3; axis++) {
        double error = vec3_on_axis(vec3_sub(got->velocity, arrival->expected.velocity), axis);
        double place = vec3_on_axis(got->position, axis);
        if (fabs(error) <= vec3_on_axis(arrival->tolerance.velocity, axis))
            continue;
        if (!(error * place < 0 && fabs(place) > vec3_on_axis(TANK_HALF, axis) - reach))
            return false;
        is_pushed = true;
    }
    return is_pushed;
}

void record_add(Record *record, const Retrace *retrace) {
    for (size_t i = 0; i < retrace->arrivals.count; i++) {
        const Arrival *arrival = &retrace->arrivals.items[i];
        const TankItem *got = &retrace->leg->to.fish.items[i];
        bool misses = arrival->misfit > 1, is_first = retrace->leg->frame == 0;
        bool is_at_a_wall =
            !got->is_lost && (arrival->met_a_wall || (misses && !is_first && !retrace->motion.has_bounces &&
                                                      is_pushed_off_a_wall(arrival, got)));
        bool is_open = !is_first && !is_at_a_wall && (retrace->steps > 0 || misses);
        const bool is_in[WHERES] = {true,
                                    is_first && !is_at_a_wall,
                                    is_at_a_wall && !is_first,
                                    is_open,
                                    is_open && arrival->is_alone,
                                    is_open && arrival->is_crowded,
                                    is_open && arrival->is_hungry};
        if (misses && record->misses[WHERE_ANY] == 0)
            record->first = miss_of(retrace, i);
        for (Where where = 0; where < WHERES; where++) {
            record->steps[where] += is_in[where];
            record->misses[where] += is_in[where] && misses;
            record->vague[where] += is_in[where] && !misses && arrival->is_vague;
        }
        record->far_from_input +=
            is_in[WHERE_FRAME_0] && arrival->misfit > FAR_MISFIT && !is_pushed_off_a_wall(arrival, got);
        record->last_fish = is_open && misses ? i : record->last_fish;
    }
}
