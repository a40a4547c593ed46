#include "timeline/history.h"

#include <string.h>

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
    for (size_t row = 0; keeps_dials && row < mode->rules.count; row++)
        if (!mode->rules.rows[row].restarts)
            setting_copy(&mode->rules.rows[row], &setup->rules, &now.rules);
}

void borrowed_apply(const BorrowedLooks *borrowed, Looks *looks) {
    for (size_t i = 0, count = settings_count(); i < count; i++)
        if (borrowed_has(borrowed, i))
            setting_copy(&settings_entry(i)->setting, looks, &borrowed->values);
}

static Moment *moment_at(const History *history, size_t index) {
    return &history->moments[(history->oldest + index) % HISTORY_MOMENTS];
}

const Moment *history_moment(const History *history, size_t back) {
    return moment_at(history, history->count - back);
}

/* The last buffer given up is kept for the next snapshot, so that steady play allocates nothing. */
static void release(History *history, const Moment *moment) {
    history->bytes -= moment->snapshot.count;
    history->count--;
    array_free(&history->spare);
    history->spare = moment->snapshot;
}

void history_keep(History *history, const Mode *mode, const void *world, const Setup *setup) {
    if (!moment_can_keep(mode, world))
        return;
    if (!history->moments)
        history->moments = memory_zeroed(HISTORY_MOMENTS * sizeof(Moment));
    Moment moment = {.snapshot = history->spare};
    history->spare = (Bytes){0};
    moment_take(&moment, mode, world, setup, history->age);
    while (history->count == HISTORY_MOMENTS ||
           (history->count > 0 && history->bytes + moment.snapshot.count > HISTORY_BYTES)) {
        release(history, moment_at(history, 0));
        history->oldest = (history->oldest + 1) % HISTORY_MOMENTS;
    }
    *moment_at(history, history->count++) = moment;
    history->bytes += moment.snapshot.count;
}

/* Each tick earns an even share of the budget. */
static uint64_t earned_since(const History *history, const Moment *last) {
    return (uint64_t)(history->age - last->age) * (HISTORY_BYTES / HISTORY_TICKS);
}

/* A snapshot is taken once the last one has been paid for. A world that has been cleared since need not wait. */
static bool is_due(const History *history, size_t bodies) {
    if (history->count == 0)
        return true;
    const Moment *last = history_moment(history, 1);
    uint64_t earned = earned_since(history, last);
    return earned == 0 || earned >= last->snapshot.count || bodies * 4 < last->bodies;
}

/* Memory costs several times more the first time that it is written, enough to make a large world's frame late. So the
 * ticks between two snapshots each write their share of the next one's. */
static void prepare_spare(History *history) {
    const Moment *last = history_moment(history, 1);
    Bytes *spare = &history->spare;
    size_t size = last->snapshot.count, ready = (size_t)earned_since(history, last);
    if (spare->capacity < size) {
        array_free(spare);
        array_reserve(spare, size + size / 16);
    }
    if (spare->count < ready) {
        memset(spare->items + spare->count, 0, ready - spare->count);
        spare->count = ready;
    }
}

void history_before_tick(History *history, const Mode *mode, const void *world, const Setup *setup) {
    if (is_due(history, mode->instruments->count(world)))
        history_keep(history, mode, world, setup);
    else
        prepare_spare(history);
}

void history_rewind(History *history, long ticks, const Mode *mode, void *world, Setup *setup) {
    while (history->count > 1 && history->age - history_moment(history, 1)->age < ticks)
        release(history, history_moment(history, 1));
    if (history->count == 0)
        return;
    const Moment *moment = history_moment(history, 1);
    moment_restore(moment, mode, world, setup, true);
    history->age = moment->age;
    release(history, moment);
}

void history_free(History *history) {
    while (history->count > 0)
        release(history, history_moment(history, 1));
    array_free(&history->spare);
    free(history->moments);
    *history = (History){0};
}
