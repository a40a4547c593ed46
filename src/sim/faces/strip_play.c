#include "sim/faces/strip_play.h"

#include <string.h>

enum { MOST_PAIRS_EACH = 2, MOST_COMPARED_EACH = 32, PAIRS_AHEAD = 12 };

/* The two are given as they are on the flights that meet. */
static void leave_event(Strip *strip, double time, const uint32_t indices[2], const Face *a, const Face *b) {
    array_push(&strip->events,
               (Event){time, rank_of_pair(a, b), indices[0], indices[1], face_version(a), face_version(b)});
}

/* For the first flights of a pair, of which the next strip has played a face. */
static void leave_pair(const Tick *tick, Strip *strip, const uint32_t indices[2]) {
    const Strips *strips = &tick->world->scratch->strips;
    Face a = strips_flight(strips, tick->faces, indices[0], 0), b = strips_flight(strips, tick->faces, indices[1], 0);
    double time = tick_contact_time(tick, &a, &b);
    if (time <= tick->end)
        leave_event(strip, time, indices, &a, &b);
}

static void pad(StripBench *bench, size_t count) {
    bench->meetings.count = count;
    for (size_t i = count; i < count + MEETINGS_AT_ONCE && count > 0; i++)
        bench->meetings.items[i] = bench->meetings.items[0];
}

static void list_first_meetings(const Tick *tick, Strip *strip, StripBench *bench) {
    const uint32_t *order = tick->world->scratch->grid.order.items, *first = bench->pairs.a.items,
                   *second = bench->pairs.b.items;
    const Face *faces = tick->faces;
    array_reserve(&bench->meetings, bench->pairs.count + MEETINGS_AT_ONCE);
    Meeting *meetings = bench->meetings.items;
    size_t listed = 0, kept = 0;
    for (size_t i = 0, count = bench->pairs.count; i < count; i++) {
        if (i + PAIRS_AHEAD < count) {
            face_fetch(&faces[order[first[i + PAIRS_AHEAD]]]);
            face_fetch(&faces[order[second[i + PAIRS_AHEAD]]]);
        }
        uint32_t a = order[first[i]], b = order[second[i]];
        if (faces[a].is_early | faces[b].is_early)
            leave_pair(tick, strip, (uint32_t[]){a, b});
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
    array_reserve(&strip->events, strip->events.count + MOST_FLIGHTS);
    strip->events.count +=
        tick_events_of_pair(tick, tick->faces[bounced].time, bounced, other, strip->events.items + strip->events.count);
}

static void bounce_all(const Tick *tick, Strip *strip, StripBench *bench, size_t count) {
    const Meeting *meetings = bench->meetings.items;
    const size_t first = strip->bounces.count;
    array_resize(&strip->bounces, first + count);
    array_resize(&strip->contacts, first + count);
    array_resize(&strip->lines, first + count);
    bends_resize(&bench->bends, 2 * count);
    MeetingResults results = {strip->bounces.items + first, strip->contacts.items + first, &bench->bends, tick->end};
    LANES_CALL(meetings_bounce)(meetings, count, tick->faces, &tick->rules, &results);
    const uint32_t number = (uint32_t)(strip - tick->world->scratch->strips.all.items);
    for (size_t i = 0; i < count; i++) {
        Face *a = &tick->faces[meetings[i].faces[0]], *b = &tick->faces[meetings[i].faces[1]];
        strip->lines.items[first + i] = (Logged){{meetings[i].time, rank_of_pair(a, b)}, 0, false};
        a->is_early = b->is_early = true;
        a->early = b->early = (BounceName){number, (uint32_t)(first + i)};
        if (face_is_closing(a, b)) /* rounding has left them so */
            leave_what_follows(tick, strip, meetings[i].faces[0], meetings[i].faces[1]);
    }
}

static void list_what_follows(const Tick *tick, Strip *strip, StripBench *bench) {
    const uint32_t *order = tick->world->scratch->grid.order.items;
    const Pairs *threats = &bench->pairs;
    for (size_t i = 0; i < threats->count; i++) {
        if (i + PAIRS_AHEAD < threats->count)
            face_fetch(&tick->faces[order[threats->b.items[i + PAIRS_AHEAD]]]);
        leave_what_follows(tick, strip, bench->bends.discs.items[threats->a.items[i]], order[threats->b.items[i]]);
    }
}

static void leave_unfinished(const Tick *tick, Strip *strip, uint32_t index) {
    array_push(&strip->unfinished, (EarlyFlight){index, tick->faces[index].stamp});
}

static void list_unfinished(const Tick *tick, Strip *strip, const StripBench *bench) {
    bool only_strays = tick->is_plain && !tick->has_fixtures;
    for (size_t i = 0; i < bench->strays.count && only_strays; i++)
        leave_unfinished(tick, strip, bench->bends.discs.items[bench->strays.items[i]]);
    for (size_t bend = 0; bend < bench->bends.count && !only_strays; bend++) {
        uint32_t index = bench->bends.discs.items[bend];
        if (!tick->is_plain || tick_may_act_alone(tick, (Turn){index, tick_course_of(tick, &tick->faces[index])}))
            leave_unfinished(tick, strip, index);
    }
}

/* Plays the meetings that are the soonest for both faces. The others, and all that may follow, become events. */
static void play_round(const Tick *tick, Strip *strip, StripBench *bench) {
    const LooseGrid *grid = &tick->world->scratch->grid;
    size_t picked = pick_meetings(strip, bench);
    FOR_EACH_OF (const Meeting, left, bench->meetings.items + picked, bench->meetings.count - picked)
        leave_event(strip, left->time, left->faces, &tick->faces[left->faces[0]], &tick->faces[left->faces[1]]);
    bounce_all(tick, strip, bench, picked);
    LANES_CALL(loose_grid_bend)(grid, strip->slots.level, &bench->bends, &bench->strays);
    LANES_CALL(loose_grid_bends_threats)(grid, strip->slots.level, &bench->bends, &bench->pairs);
    list_what_follows(tick, strip, bench);
    list_unfinished(tick, strip, bench);
}

/* When an early bounce ends the flight that has this version, if one does. */
static inline double end_of_flight(const Tick *tick, uint32_t index, uint32_t version) {
    if (face_version(&tick->faces[index]) == version)
        return INFINITY;
    return strips_flight(&tick->world->scratch->strips, tick->faces, index, version / 2 + 1).time;
}

/* Whether an early bounce comes before it, or is the same bounce. Undoing that would predict it again. */
static inline bool is_forestalled(const Tick *tick, const Event *event) {
    double end = lesser(end_of_flight(tick, event->a, event->stamp_a), end_of_flight(tick, event->b, event->stamp_b));
    const Face *a = &tick->faces[event->a], *b = &tick->faces[event->b];
    return end < event->time || (end == event->time && end == a->time && faces_bounce_together(a, b));
}

/* One at the very time of the last bounce may have a lower rank, and the queue must say which comes first. */
static inline bool follows_last_bounce(const Face *face, uint32_t version, double time) {
    return face_version(face) == version && time > face->time;
}

/* Makes a meeting of an event, if this strip may play it. */
static bool take_meeting(const Tick *tick, const Strip *strip, const Event *event, Meeting *meeting) {
    const LooseGrid *grid = &tick->world->scratch->grid;
    const Face *a = &tick->faces[event->a], *b = &tick->faces[event->b];
    if (!follows_last_bounce(a, event->stamp_a, event->time) || !follows_last_bounce(b, event->stamp_b, event->time))
        return false;
    uint32_t slots[] = {loose_grid_slot_of(grid, event->a), loose_grid_slot_of(grid, event->b)};
    *meeting = (Meeting){event->time, a->id ^ b->id, {event->a, event->b}, {slots[0], slots[1]}};
    const uint32_t first = strip->slots.first, count = strip->reach - first;
    return slots[0] - first < count && slots[1] - first < count;
}

/* Drops the events that will not come about, and takes out the meetings of the next round if there is to be one. */
static void sift_events(const Tick *tick, Strip *strip, StripBench *bench, bool plays_on) {
    array_reserve(&bench->meetings, strip->events.count + MEETINGS_AT_ONCE);
    size_t kept = 0, taken = 0;
    FOR_EACH (const Event, event, &strip->events) {
        if (plays_on && take_meeting(tick, strip, event, &bench->meetings.items[taken]))
            taken++;
        else if (!is_forestalled(tick, event))
            strip->events.items[kept++] = *event;
    }
    strip->events.count = kept;
    pad(bench, taken);
}

bool strip_play(const Tick *tick, Strip *strip, StripBench *bench) {
    size_t count = strip->slots.end - strip->slots.first;
    PairBudget budget = {MOST_PAIRS_EACH * count, MOST_COMPARED_EACH * count};
    if (!LANES_CALL(loose_grid_pairs)(&tick->world->scratch->grid, strip->slots, &budget, &bench->pairs))
        return false;
    list_first_meetings(tick, strip, bench);
    for (int round = 1; bench->meetings.count > 0; round++) {
        play_round(tick, strip, bench);
        sift_events(tick, strip, bench, round < STRIP_ROUNDS);
    }
    return true;
}
