#include "timeline/history.h"

enum { BYTES_PER_BODY = 128 }; /* about what the largest needs */

static Moment *moment_at(const History *history, size_t index) {
    return &history->moments[(history->oldest + index) % HISTORY_MOMENTS];
}

/* The last buffer given up is kept for the next snapshot, so that steady play allocates nothing. */
static void release(History *history, Moment *moment) {
    history->bytes -= moment->snapshot.count;
    history->count--;
    array_free(&history->spare);
    history->spare = moment->snapshot;
}

void history_keep(History *history, const Mode *mode, const void *world) {
    if (!mode->snapshot || mode->count(world) > HISTORY_BYTES / BYTES_PER_BODY)
        return;
    if (!history->moments)
        history->moments = memory_zeroed(HISTORY_MOMENTS * sizeof(Moment));
    Bytes snapshot = history->spare;
    history->spare = (Bytes){0};
    snapshot.count = 0;
    mode->snapshot(world, &snapshot);
    if (snapshot.capacity > snapshot.count + snapshot.count / 8 + 256) { /* the budget counts what is used */
        Bytes exact = {0};
        bytes_append(&exact, snapshot.items, snapshot.count);
        array_free(&snapshot);
        snapshot = exact;
    }
    while (history->count == HISTORY_MOMENTS ||
           (history->count > 0 && history->bytes + snapshot.count > HISTORY_BYTES)) {
        release(history, moment_at(history, 0));
        history->oldest = (history->oldest + 1) % HISTORY_MOMENTS;
    }
    *moment_at(history, history->count++) = (Moment){history->age, mode->count(world), snapshot};
    history->bytes += snapshot.count;
}

long history_last_gap(const History *history) {
    return history->count > 0 ? history->age - moment_at(history, history->count - 1)->age : -1;
}

void history_before_tick(History *history, const Mode *mode, const void *world) {
    long gap = history_last_gap(history);
    size_t earned = (size_t)gap * (HISTORY_BYTES / HISTORY_TICKS);
    /* Each tick earns an even share of the budget, and a snapshot is taken once the last one has been paid for.
     * A world that has been cleared since need not wait for that. */
    bool has_shrunk = gap >= 0 && mode->count(world) * 4 < moment_at(history, history->count - 1)->bodies;
    if (gap <= 0 || has_shrunk || earned >= moment_at(history, history->count - 1)->snapshot.count)
        history_keep(history, mode, world);
    history->age++;
}

void history_rewind(History *history, long ticks, const Mode *mode, void *world) {
    while (history->count > 1 && history_last_gap(history) < ticks)
        release(history, moment_at(history, history->count - 1));
    if (history->count == 0)
        return;
    Moment *moment = moment_at(history, history->count - 1);
    mode->restore(world, moment->snapshot.items);
    history->age = moment->age;
    release(history, moment);
}

void history_free(History *history) {
    while (history->count > 0)
        release(history, moment_at(history, history->count - 1));
    array_free(&history->spare);
    free(history->moments);
    *history = (History){0};
}
