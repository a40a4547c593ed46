#include "sim/faces/strips.h"

enum { KEYS_PER_CONTACT = 32, MOST_KEYS = 1 << 24 }; /* so that few share one */
enum { AHEAD = 16 };

static bool comes_before(const ContactLog *log, Keyed a, Keyed b) {
    return instant_is_before(log->lines.items[a.item].when, log->lines.items[b.item].when);
}

/* A merge sort, because a lattice can give thousands of contacts one key. */
static void sort_exactly(const ContactLog *log, Keyed *items, Keyed *spare, size_t count) {
    for (size_t width = 1; width < count; width *= 2) {
        memory_copy(spare, items, count * sizeof *items);
        for (size_t first = 0; first + width < count; first += 2 * width) {
            size_t left = first, middle = first + width, right = middle;
            size_t end = middle + width < count ? middle + width : count;
            for (size_t to = first; to < end; to++) {
                bool takes_right = left == middle || (right < end && comes_before(log, spare[right], spare[left]));
                items[to] = spare[takes_right ? right++ : left++];
            }
        }
    }
}

static void find_order(ContactLog *log) {
    double keys_a_second = lesser(KEYS_PER_CONTACT * (double)log->lines.count, MOST_KEYS - 1) / TICK_SECONDS;
    size_t count = 0;
    array_reserve(&log->order, log->lines.count);
    for (uint32_t i = 0; i < log->lines.count; i++) {
        log->order.items[count] = (Keyed){(uint32_t)(log->lines.items[i].when.time * keys_a_second), i};
        count += !log->lines.items[i].is_struck_out;
    }
    log->order.count = count;
    sort_by_key(&log->order, &log->spare_order);
    Keyed *order = log->order.items;
    for (size_t first = 0, end = 1; first < count; first = end++) {
        while (end < count && order[end].key == order[first].key)
            end++;
        sort_exactly(log, order + first, log->spare_order.items, end - first);
    }
}

double contact_log_sort(ContactLog *log, Contacts *contacts) {
    find_order(log);
    double impulse = 0;
    array_resize(&log->spare, log->order.count);
    for (size_t i = 0; i < log->order.count; i++) {
        const Contact *ahead = &contacts->items[log->order.items[i + AHEAD < log->order.count ? i + AHEAD : i].item];
        __builtin_prefetch(&ahead->kind);
        __builtin_prefetch(&ahead->fixture);
        const Contact *contact = &contacts->items[log->order.items[i].item];
        log->spare.items[i] = *contact;
        if (contact->kind == CONTACT_WALL)
            impulse += log->lines.items[log->order.items[i].item].impulse;
    }
    SWAP(Contacts, *contacts, log->spare);
    return impulse;
}

void contact_log_free(ContactLog *log) {
    array_free(&log->lines);
    array_free(&log->order);
    array_free(&log->spare_order);
    array_free(&log->spare);
}

void face_set_motion(Face *face, const Motion *motion) {
    face->position = motion->position;
    face->velocity = motion->velocity;
    face->angle = motion->angle;
    face->spin = motion->spin;
    face->time = motion->time;
    face->early = motion->early;
    face->rest = FACE_FLYING;
}

void strips_take_back(const Strips *strips, Face *face, uint32_t index) {
    const EarlyBounce *bounce = &strips->all.items[face->early.strip].bounces.items[face->early.bounce];
    face_set_motion(face, &bounce->before[bounce->faces[1] == index]);
    face->generation--;
    face->stamp--;
    face->is_early = face->stamp > 0;
}

void strips_free(Strips *strips) {
    for (size_t i = 0; i < strips->all.count; i++) {
        Strip *strip = &strips->all.items[i];
        array_free(&strip->bounces);
        array_free(&strip->contacts);
        array_free(&strip->lines);
        array_free(&strip->events);
        array_free(&strip->unfinished);
    }
    for (size_t i = 0; i < strips->benches.count; i++) {
        StripBench *bench = &strips->benches.items[i];
        pairs_free(&bench->pairs);
        array_free(&bench->meetings);
        array_free(&bench->soonest);
        bends_free(&bench->bends);
        array_free(&bench->strays);
    }
    array_free(&strips->all);
    array_free(&strips->benches);
    array_free(&strips->undone);
    strips->count = 0;
}
