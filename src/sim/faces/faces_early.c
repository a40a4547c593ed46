#include "sim/faces/faces_early.h"

#include "base/threads.h"

#include <string.h>

/* ---- Playing the early bounces of one strip ---- */

enum { MOST_PAIRS_EACH = 2, MOST_COMPARED_EACH = 32, PAIRS_AHEAD = 12 };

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
    const Strips *strips = &tick->world->scratch->strips;
    Face a = tick->faces[first].is_early ? strips_face_before(strips, tick->faces, first) : tick->faces[first];
    Face b = tick->faces[second].is_early ? strips_face_before(strips, tick->faces, second) : tick->faces[second];
    leave_meeting(tick, strip, tick_contact_time(tick, &a, &b), first, second);
}

static void pad(StripBench *bench, size_t count) {
    bench->meetings.count = count;
    for (size_t i = count; i < count + MEETINGS_AT_ONCE && count > 0; i++)
        bench->meetings.items[i] = bench->meetings.items[0];
}

static void list_meetings(const Tick *tick, Strip *strip, StripBench *bench) {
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
    const uint32_t number = (uint32_t)(strip - tick->world->scratch->strips.all.items);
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
    const uint32_t *order = tick->world->scratch->grid.order.items;
    const Pairs *threats = &bench->pairs;
    for (size_t i = 0; i < threats->count; i++) {
        if (i + PAIRS_AHEAD < threats->count)
            face_fetch(&tick->faces[order[threats->b.items[i + PAIRS_AHEAD]]]);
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

/* See strips.h. Returns false, having changed no face, if it is too crowded. */
static bool strip_play(const Tick *tick, Strip *strip, StripBench *bench) {
    const LooseGrid *grid = &tick->world->scratch->grid;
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

/* ---- Playing all the strips, and living with what they have done ---- */

enum { FACES_PER_STRIP = 3000, FACES_PER_LATE_EVENT = 16, AHEAD = 8 };

bool early_suits(const Tick *tick) {
    return !tick->may_rest && !tick->rules.ghosts && !face_rules_lose_energy(&tick->rules) &&
           !piston_may_move(&tick->world->piston) && !tick->may_crush && !tick->sides.are_open &&
           !tick->rules.halts_at_collision && !tick->rules.halts_at_landing;
}

static int fullest_level(const LooseGrid *grid) {
    int fullest = 0;
    for (int level = 1; level < grid->level_count; level++)
        fullest = grid->levels[level].count > grid->levels[fullest].count ? level : fullest;
    return fullest;
}

/* The strips do not depend on the threads, and so neither does the work that a tick counts. */
static void lay_out(Strips *strips, const LooseGrid *grid, int index) {
    const GridLevel *level = &grid->levels[index];
    const uint32_t *starts = grid->starts.items + level->first_cell;
    const size_t side = (size_t)level->side, rows = (size_t)level->rows;
    strips->count = 0;
    for (size_t row = 0, end = 0; row < rows; row = end) {
        while (end < rows &&
               (end < row + STRIP_LEAST_ROWS || starts[end * side] < starts[row * side] + FACES_PER_STRIP))
            end++;
        if (strips->all.count == strips->count)
            array_push(&strips->all, (Strip){0});
        Strip *strip = &strips->all.items[strips->count++];
        strip->slots = (Slots){.level = index,
                               .first = starts[row * side],
                               .end = starts[end * side],
                               .has_bends = strips->count % 2 == 0};
        strip->reach = starts[(end + 1) * side + 1];
    }
    while (strips->benches.count < (size_t)threads_count())
        array_push(&strips->benches, (StripBench){0});
}

/* Every other strip, and then those between. */
static bool play_strips(const Tick *tick, Strips *strips) {
    bool good = true;
    OMP_PARALLEL(reduction(& : good) if (tick->world->faces.count >= FACES_WORTH_THREADS))
    for (size_t first = 0; first < 2; first++) {
        OMP(for schedule(dynamic))
        for (size_t i = first; i < strips->count; i += 2) {
            threads_give_way();
            good &= strip_play(tick, &strips->all.items[i], &strips->benches.items[threads_index()]);
        }
    }
    return good;
}

static void log_bounces(Faces *world) {
    const Strips *strips = &world->scratch->strips;
    LogLines *lines = &world->scratch->log.lines;
    size_t count = 0;
    FOR_EACH_OF (Strip, strip, strips->all.items, strips->count) {
        strip->first_line = count;
        count += strip->lines.count;
    }
    array_resize(&world->contacts, count);
    array_resize(lines, count);
    OMP_FOR_IF(
        world->faces.count >= FACES_WORTH_THREADS, schedule(static), for (size_t i = 0; i < strips->count; i++) {
            const Strip *strip = &strips->all.items[i];
            memory_copy(world->contacts.items + strip->first_line, strip->contacts.items,
                        strip->lines.count * sizeof(Contact));
            memory_copy(lines->items + strip->first_line, strip->lines.items, strip->lines.count * sizeof(Logged));
        })
    world->work.events += count;
}

static void finish_predicting(Tick *tick, const Strip *strip) {
    for (size_t i = 0; i < strip->events.count; i++)
        tick_enqueue(tick, &strip->events.items[i]);
    const uint32_t *faces = strip->unfinished.items;
    for (size_t i = 0; i < strip->unfinished.count && !faces_work_is_spent(tick->world); i++) {
        if (i + AHEAD < strip->unfinished.count) {
            face_fetch(&tick->faces[faces[i + AHEAD]]);
            __builtin_prefetch(&tick->world->scratch->grid.places.items[faces[i + AHEAD]]);
        }
        tick->now = tick->faces[faces[i]].time;
        tick_predict_besides(tick, faces[i]);
    }
    tick->now = 0;
}

bool early_play(Tick *tick) {
    Faces *world = tick->world;
    Strips *strips = &world->scratch->strips;
    int level = fullest_level(&world->scratch->grid);
    if (!tick_predict_all_but(tick, level, world->faces.count / FACES_PER_LATE_EVENT))
        return false;
    lay_out(strips, &world->scratch->grid, level);
    bool good = play_strips(tick, strips);
    log_bounces(world);
    for (size_t i = 0; i < strips->count && good; i++)
        finish_predicting(tick, &strips->all.items[i]);
    tick->logs = true;
    if (good && !faces_work_is_spent(world))
        return true;
    early_undo_rest(tick);
    world->contacts.count = world->scratch->log.lines.count = 0;
    tick->logs = false;
    return false;
}

/* An early bounce would have been in the queue from the start, so it would have been played before any later event. */
static bool has_happened(const Tick *tick, const Logged *line) {
    return !instant_is_before(tick->reached, line->when);
}

static void undo(Tick *tick, const Strip *strip, size_t number) {
    Faces *world = tick->world;
    for (int side = 0; side < 2; side++) {
        uint32_t index = strip->bounces.items[number].faces[side];
        tick->faces[index] = strips_face_before(&world->scratch->strips, tick->faces, index);
        tick->faces[index].was_undone = true;
        loose_grid_turn(&world->scratch->grid, (Turn){index, loose_grid_get(&world->scratch->grid, index)});
    }
    world->scratch->log.lines.items[strip->first_line + number].is_struck_out = true;
}

/* Returns the bounce if it has been undone. */
static const EarlyBounce *settle(Tick *tick, Face *face) {
    const Strip *strip = &tick->world->scratch->strips.all.items[face->early.strip];
    INVARIANT(face->is_early && face->early.bounce < strip->bounces.count);
    uint32_t number = face->early.bounce;
    if (face->time < tick->now || has_happened(tick, &strip->lines.items[number])) {
        face->is_early = false;
        return NULL;
    }
    undo(tick, strip, number);
    return &strip->bounces.items[number];
}

bool early_lets_happen(Tick *tick, const Event *event) {
    Face *a = &tick->faces[event->a], *b = is_face_index(event->b) ? &tick->faces[event->b] : a;
    const EarlyBounce *undone[2];
    undone[0] = a->is_early ? settle(tick, a) : NULL;
    undone[1] = b->is_early ? settle(tick, b) : NULL;
    for (size_t i = 0; i < COUNT_OF(undone); i++)
        for (int side = 0; undone[i] && side < 2; side++)
            tick_predict(tick, undone[i]->faces[side]);
    return face_version(a) == event->stamp_a && face_version(b) == event->stamp_b;
}

void early_undo_rest(Tick *tick) {
    const Faces *world = tick->world;
    FOR_EACH_OF (const Strip, strip, world->scratch->strips.all.items, world->scratch->strips.count) {
        const Logged *lines = world->scratch->log.lines.items + strip->first_line;
        for (size_t i = 0; i < strip->bounces.count; i++)
            if (!lines[i].is_struck_out && !has_happened(tick, &lines[i]))
                undo(tick, strip, i);
    }
}

void early_recall(const Tick *tick, size_t line, Face pair[2], double *time) {
    const Strips *strips = &tick->world->scratch->strips;
    FOR_EACH_OF (const Strip, strip, strips->all.items, strips->count) {
        if (line < strip->first_line || line >= strip->first_line + strip->bounces.count)
            continue;
        const EarlyBounce *bounce = &strip->bounces.items[line - strip->first_line];
        *time = tick->world->scratch->log.lines.items[line].when.time;
        for (int side = 0; side < 2; side++)
            pair[side] = face_before_bounce(tick->faces[bounce->faces[side]], &bounce->before[side]);
    }
}
