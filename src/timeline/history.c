#include "timeline/history.h"

#include <string.h>

static size_t recent_count(const History *history) {
    return history->count - history->early.count;
}

static Moment *moment_at(const History *history, size_t index) {
    return index < history->early.count
               ? &history->early.items[index]
               : &history->recent[(history->oldest + index - history->early.count) % HISTORY_MOMENTS];
}

const Moment *history_moment(const History *history, size_t back) {
    return moment_at(history, history->count - back);
}

/* The last buffer given up is kept for the next snapshot, so that steady play allocates nothing. */
static void release(History *history, Moment *moment) {
    history->count--;
    SWAP(Bytes, history->spare, moment->snapshot);
    moment_free(moment);
}

static bool early_is_full(const History *history) {
    size_t bytes = 0;
    FOR_EACH (const Moment, moment, &history->early)
        bytes += moment->snapshot.count;
    return history->early.count > EARLY_MOMENTS || (history->early.count > 1 && bytes > EARLY_BYTES);
}

/* Every second one goes, and never the first. */
static void thin_early(History *history) {
    for (size_t i = 0; i < history->early.count; i++) {
        if (i % 2 == 1)
            release(history, &history->early.items[i]);
        else
            history->early.items[i / 2] = history->early.items[i];
    }
    history->early.count = (history->early.count + 1) / 2;
    history->thinnings++;
}

static void retire_oldest(History *history) {
    Moment oldest = *moment_at(history, history->early.count);
    const Moment *before = history->early.count > 0 ? &history->early.items[history->early.count - 1] : NULL;
    history->oldest = (history->oldest + 1) % HISTORY_MOMENTS;
    history->bytes -= oldest.snapshot.count;
    if (before && (double)(oldest.age - before->age) < ldexp(TICKS_PER_SECOND / 2.0, history->thinnings)) {
        release(history, &oldest);
        return;
    }
    array_push(&history->early, oldest);
    while (early_is_full(history))
        thin_early(history);
}

Bytes history_take_spare(History *history) {
    Bytes spare = history->spare;
    history->spare = (Bytes){0};
    return spare;
}

void history_add(History *history, Moment moment) {
    if (!history->recent)
        history->recent = memory_zeroed(HISTORY_MOMENTS * sizeof(Moment));
    while (recent_count(history) == HISTORY_MOMENTS ||
           (recent_count(history) > 0 && history->bytes + moment.snapshot.count > HISTORY_BYTES))
        retire_oldest(history);
    moment.serial = ++history->serial;
    *moment_at(history, history->count++) = moment;
    history->bytes += moment.snapshot.count;
}

/* Memory costs several times more the first time that it is written, enough to make a large world's frame late. So the
 * ticks between two snapshots each write their share of the next one's. */
static void prepare_spare(Bytes *spare, size_t size, size_t ready) {
    if (spare->capacity < size) {
        array_free(spare);
        array_reserve(spare, size + size / 16);
    }
    if (spare->count < ready) {
        memset(spare->items + spare->count, 0, ready - spare->count);
        spare->count = ready;
    }
}

/* Each tick earns an even share of the budget, and a snapshot is taken once the last one has been paid for. A world
 * that has been cleared since need not wait. */
bool history_is_due(History *history, size_t bodies) {
    if (history->count == 0)
        return true;
    const Moment *last = history_moment(history, 1);
    uint64_t earned = (uint64_t)(history->age - last->age) * (HISTORY_BYTES / HISTORY_TICKS);
    if (earned == 0 || earned >= last->snapshot.count || bodies * 4 < last->bodies)
        return true;
    prepare_spare(&history->spare, last->snapshot.count, (size_t)earned);
    return false;
}

void history_cut(History *history, uint64_t serial) {
    while (history->count > 0 && history_moment(history, 1)->serial > serial) {
        Moment *newest = moment_at(history, history->count - 1);
        if (recent_count(history) > 0)
            history->bytes -= newest->snapshot.count;
        else
            history->early.count--;
        release(history, newest);
    }
    history->thinnings = history->early.count > 1 ? history->thinnings : 0;
}

void history_free(History *history) {
    history_cut(history, 0);
    array_free(&history->spare);
    array_free(&history->early);
    free(history->recent);
    *history = (History){.age = history->age, .serial = history->serial};
}
