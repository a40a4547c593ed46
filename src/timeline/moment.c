#include "timeline/moment.h"

bool moment_can_keep(const Mode *mode, const void *world) {
    return mode->world->snapshot && mode->instruments->count(world) <= MAX_KEPT_BODIES;
}

void moment_take(Moment *moment, const Mode *mode, const void *world, const Setup *setup, long age) {
    Bytes snapshot = moment->snapshot;
    snapshot.count = 0;
    mode->world->snapshot(world, &snapshot);
    if (snapshot.capacity > snapshot.count + snapshot.count / 8 + 256) { /* the budgets count what is used */
        Bytes exact = {0};
        array_append(&exact, &snapshot);
        array_free(&snapshot);
        snapshot = exact;
    }
    *moment = (Moment){age, mode->instruments->count(world), snapshot, *setup};
}

void moment_restore(const Moment *moment, const Mode *mode, void *world, Setup *setup, bool keeps_dials) {
    Setup now = *setup;
    mode->world->restore(world, moment->snapshot.items);
    *setup = moment->setup;
    for (size_t row = 0; keeps_dials && row < mode->rules.count; row++) {
        if (!mode->rules.rows[row].restarts && !(now.set_by_scene >> row & 1)) {
            setting_copy(&mode->rules.rows[row], &setup->rules, &now.rules);
            setup->set_by_scene &= ~(1U << row);
        }
    }
}

void borrowed_apply(const BorrowedLooks *borrowed, Looks *looks) {
    for (size_t i = 0, count = settings_count(); i < count; i++)
        if (borrowed_has(borrowed, i))
            setting_copy(&settings_entry(i)->setting, looks, &borrowed->values);
}
