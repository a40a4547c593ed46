/* Playing the early bounces of one strip. */
#include "sim/faces/faces_early.h"

#include <string.h>

enum { MOST_PAIRS_EACH = 4, MOST_COMPARED_EACH = 32, AHEAD = 12 };

/* Leaves a meeting to the queue, unless an early bounce comes before it. */
static void leave_meeting(const Tick *tick, Strip *strip, double time, uint32_t first, uint32_t second) {
    const Face *a = &tick->faces[first], *b = &tick->faces[second];
    array_reserve(&strip->events, strip->events.count + 1);
    strip->events.items[strip->events.count] = (Event){time, rank_of_pair(a, b), first, second, 0, 0};
    strip->events.count +=
        (time <= tick->end) & (!a->is_early | (time <= a->time)) & (!b->is_early | (time <= b->time));
}

/* For a pair of which the next strip has played a face. */
static void leave_pair(const Tick *tick, Strip *strip, uint32_t first, uint32_t second) {
    const Strips *strips = &tick->world->strips;
    Face a = tick->faces[first].is_early ? strips_face_before(strips, tick->faces, first) : tick->faces[first];
    Face b = tick->faces[second].is_early ? strips_face_before(strips, tick->faces, second) : tick->faces[second];
    leave_meeting(tick, strip, face_contact_time(&a, &b, tick->rules.gravity, tick->end), first, second);
}

static void pad(StripBench *bench, size_t count) {
    bench->meetings.count = count;
    for (size_t i = count; i < count + MEETINGS_AT_ONCE && count > 0; i++)
        bench->meetings.items[i] = bench->meetings.items[0];
}

static void list_meetings(const Tick *tick, Strip *strip, StripBench *bench) {
    const uint32_t *order = tick->world->grid.order.items, *first = bench->pairs.a.items,
                   *second = bench->pairs.b.items;
    const Face *faces = tick->faces;
    array_reserve(&bench->meetings, bench->pairs.count + MEETINGS_AT_ONCE);
    Meeting *meetings = bench->meetings.items;
    size_t listed = 0, kept = 0;
    for (size_t i = 0, count = bench->pairs.count; i < count; i++) {
        if (i + AHEAD < count) {
            face_fetch(&faces[order[first[i + AHEAD]]]);
            face_fetch(&faces[order[second[i + AHEAD]]]);
        }
        uint32_t a = order[first[i]], b = order[second[i]];
        if (faces[a].is_early | faces[b].is_early)
            leave_pair(tick, strip, a, b);
        else
            meetings[listed++] = (Meeting){0, faces[a].id ^ faces[b].id, {a, b}, {first[i], second[i]}};
    }
    pad(bench, listed);
    const double end = tick->end;
    LANES_CALL(meetings_find_times)(meetings, listed, faces, end);
    for (size_t i = 0; i < listed; i++) {
        meetings[kept] = meetings[i];
        kept += meetings[i].time <= end;
    }
    pad(bench, kept);
}

/* Moves to the front the meetings that are the soonest for both faces, in their order. Returns how many those are. */
static size_t pick_meetings(const Strip *strip, StripBench *bench) {
    Meeting *meetings = bench->meetings.items;
    const size_t count = bench->meetings.count, first = strip->slots.first;
    array_resize(&bench->soonest, strip->reach - first);
    uint64_t *soonest = memset(bench->soonest.items, 0xFF, bench->soonest.count * sizeof(uint64_t));
    for (size_t i = 0; i < count; i++) {
        uint64_t key = meetings[i].key |= (uint64_t)(int32_t)(meetings[i].time * (INT32_MAX / TICK_SECONDS / 2)) << 32;
        uint64_t *a = &soonest[meetings[i].slots[0] - first], *b = &soonest[meetings[i].slots[1] - first];
        *a = key < *a ? key : *a;
        *b = key < *b ? key : *b;
    }
    size_t picked = 0;
    for (size_t i = 0; i < count; i++) {
        Meeting meeting = meetings[i];
        uint64_t *a = &soonest[meeting.slots[0] - first], *b = &soonest[meeting.slots[1] - first];
        bool is_soonest = (*a == meeting.key) & (*b == meeting.key);
        *a |= -(uint64_t)is_soonest; /* in case the pair is listed again */
        meetings[i] = meetings[picked];
        meetings[picked] = meeting;
        picked += is_soonest;
    }
    return picked;
}

/* Of a face that has bounced early, and another. */
static void leave_what_follows(const Tick *tick, Strip *strip, uint32_t bounced, uint32_t other) {
    array_reserve(&strip->events, strip->events.count + 2);
    strip->events.count +=
        tick_events_of_pair(tick, tick->faces[bounced].time, bounced, other, strip->events.items + strip->events.count);
}

static void bounce_all(const Tick *tick, Strip *strip, StripBench *bench, size_t count) {
    const Meeting *meetings = bench->meetings.items;
    array_resize(&strip->bounces, count);
    array_resize(&strip->contacts, count);
    array_resize(&strip->lines, count);
    bends_resize(&bench->bends, 2 * count);
    MeetingResults results = {strip->bounces.items, strip->contacts.items, &bench->bends, tick->end};
    LANES_CALL(meetings_bounce)(meetings, count, tick->faces, &tick->rules, &results);
    const uint32_t number = (uint32_t)(strip - tick->world->strips.all.items);
    for (uint32_t i = 0; i < count; i++) {
        Face *a = &tick->faces[meetings[i].faces[0]], *b = &tick->faces[meetings[i].faces[1]];
        strip->lines.items[i] = (Logged){{meetings[i].time, rank_of_pair(a, b)}, 0, false};
        a->is_early = b->is_early = true;
        a->early.strip = b->early.strip = number;
        a->early.bounce = b->early.bounce = i;
        if (face_is_closing(a, b)) /* rounding has left them so */
            leave_what_follows(tick, strip, meetings[i].faces[0], meetings[i].faces[1]);
    }
}

static inline uint32_t face_of_bend(const StripBench *bench, size_t bend) {
    return bench->meetings.items[bend / 2].faces[bend % 2];
}

static void list_what_follows(const Tick *tick, Strip *strip, StripBench *bench) {
    const uint32_t *order = tick->world->grid.order.items;
    const Pairs *threats = &bench->pairs;
    for (size_t i = 0; i < threats->count; i++) {
        if (i + AHEAD < threats->count)
            face_fetch(&tick->faces[order[threats->b.items[i + AHEAD]]]);
        leave_what_follows(tick, strip, face_of_bend(bench, threats->a.items[i]), order[threats->b.items[i]]);
    }
}

static void list_unfinished(const Tick *tick, Strip *strip, const StripBench *bench) {
    bool only_strays = tick->is_plain && !tick->has_fixtures;
    for (size_t i = 0; i < bench->strays.count && only_strays; i++)
        array_push(&strip->unfinished, face_of_bend(bench, bench->strays.items[i]));
    for (size_t bend = 0; bend < bench->bends.count && !only_strays; bend++) {
        uint32_t index = face_of_bend(bench, bend);
        if (!tick->is_plain || tick_may_act_alone(tick, (Turn){index, tick_course_of(tick, &tick->faces[index])}))
            array_push(&strip->unfinished, index);
    }
}

bool strip_play(const Tick *tick, Strip *strip, StripBench *bench) {
    const LooseGrid *grid = &tick->world->grid;
    size_t count = strip->slots.end - strip->slots.first;
    PairBudget budget = {MOST_PAIRS_EACH * count, MOST_COMPARED_EACH * count};
    strip->bounces.count = strip->contacts.count = strip->lines.count = 0;
    strip->events.count = strip->unfinished.count = 0;
    if (!LANES_CALL(loose_grid_pairs)(grid, strip->slots, &budget, &bench->pairs))
        return false;
    list_meetings(tick, strip, bench);
    size_t picked = pick_meetings(strip, bench);
    bounce_all(tick, strip, bench, picked);
    for (const Meeting *left = bench->meetings.items + picked; left < bench->meetings.items + bench->meetings.count;
         left++)
        leave_meeting(tick, strip, left->time, left->faces[0], left->faces[1]);
    LANES_CALL(loose_grid_bend)(grid, strip->slots.level, &bench->bends, &bench->strays);
    LANES_CALL(loose_grid_bends_threats)(grid, strip->slots.level, &bench->bends, &bench->pairs);
    list_what_follows(tick, strip, bench);
    list_unfinished(tick, strip, bench);
    return true;
}
