#include "sim/faces/faces_early.h"

#include "base/threads.h"
#include "sim/faces/strip_play.h"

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
        strip->bounces.count = strip->contacts.count = strip->lines.count = 0;
        strip->events.count = strip->unfinished.count = 0;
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
            good = good && strip_play(tick, &strips->all.items[i], &strips->benches.items[threads_index()]);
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

/* The face is put back on that flight while it is asked about. */
static void finish_flight(Tick *tick, EarlyFlight flight) {
    Face *face = &tick->faces[flight.face], last = *face;
    *face = strips_flight(&tick->world->scratch->strips, tick->faces, flight.face, flight.stamp);
    tick->now = face->time;
    tick_predict_besides(tick, flight.face);
    *face = last;
}

static void finish_predicting(Tick *tick, const Strip *strip) {
    for (size_t i = 0; i < strip->events.count; i++)
        tick_enqueue(tick, &strip->events.items[i]);
    const EarlyFlight *flights = strip->unfinished.items;
    for (size_t i = 0; i < strip->unfinished.count && !faces_work_is_spent(tick->world); i++) {
        if (i + AHEAD < strip->unfinished.count) {
            face_fetch(&tick->faces[flights[i + AHEAD].face]);
            __builtin_prefetch(&tick->world->scratch->grid.places.items[flights[i + AHEAD].face]);
        }
        finish_flight(tick, flights[i]);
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

/* An early bounce would have been queued before its time, so it would have been played before any later event. */
static bool has_happened(const Tick *tick, const Logged *line) {
    return !instant_is_before(tick->reached, line->when);
}

/* Takes a face back to the flight that it is on now, and lists those that it would yet have bounced off. Returns
 * whether there are any. */
static bool settle(Tick *tick, uint32_t index, Indices *partners) {
    FacesScratch *scratch = tick->world->scratch;
    Face *face = &tick->faces[index];
    const size_t listed = partners->count;
    while (face->is_early && face->time >= tick->now) {
        const Strip *strip = &scratch->strips.all.items[face->early.strip];
        const uint32_t number = face->early.bounce, *pair = strip->bounces.items[number].faces;
        INVARIANT(number < strip->bounces.count && (pair[0] == index || pair[1] == index));
        if (has_happened(tick, &strip->lines.items[number]))
            break;
        scratch->log.lines.items[strip->first_line + number].is_struck_out = true;
        array_push(partners, pair[0] ^ pair[1] ^ index);
        strips_take_back(&scratch->strips, face, index);
    }
    face->is_early = false;
    face->was_undone |= partners->count > listed;
    return partners->count > listed;
}

/* Undoes all that is still to come of two faces, of those that they would have met, and so on. Leaves in `undone` the
 * faces that it has changed. */
static void undo_from(Tick *tick, uint32_t first, uint32_t second) {
    Indices *faces = &tick->world->scratch->strips.undone;
    faces->count = 0;
    array_push(faces, first);
    array_push(faces, second);
    size_t undone = 0;
    for (size_t i = 0; i < faces->count; i++)
        if (settle(tick, faces->items[i], faces))
            faces->items[undone++] = faces->items[i];
    faces->count = undone;
}

bool early_lets_happen(Tick *tick, const Event *event) {
    FacesScratch *scratch = tick->world->scratch;
    uint32_t other = is_face_index(event->b) ? event->b : event->a;
    undo_from(tick, event->a, other);
    FOR_EACH (const uint32_t, index, &scratch->strips.undone)
        loose_grid_turn(&scratch->grid, (Turn){*index, tick_course_of(tick, &tick->faces[*index])});
    FOR_EACH (const uint32_t, index, &scratch->strips.undone)
        tick_predict(tick, *index);
    return face_version(&tick->faces[event->a]) == event->stamp_a &&
           face_version(&tick->faces[other]) == event->stamp_b;
}

void early_undo_rest(Tick *tick) {
    const FacesScratch *scratch = tick->world->scratch;
    FOR_EACH_OF (const Strip, strip, scratch->strips.all.items, scratch->strips.count) {
        const Logged *lines = scratch->log.lines.items + strip->first_line;
        for (size_t i = 0; i < strip->bounces.count; i++)
            if (!lines[i].is_struck_out && !has_happened(tick, &lines[i]))
                undo_from(tick, strip->bounces.items[i].faces[0], strip->bounces.items[i].faces[1]);
    }
}

void early_recall(const Tick *tick, size_t line, Face pair[2], double *time) {
    const Strips *strips = &tick->world->scratch->strips;
    FOR_EACH_OF (const Strip, strip, strips->all.items, strips->count) {
        if (line < strip->first_line || line >= strip->first_line + strip->bounces.count)
            continue;
        const EarlyBounce *bounce = &strip->bounces.items[line - strip->first_line];
        *time = tick->world->scratch->log.lines.items[line].when.time;
        for (int side = 0; side < 2; side++) {
            pair[side] = tick->faces[bounce->faces[side]];
            face_set_motion(&pair[side], &bounce->before[side]);
        }
    }
}
