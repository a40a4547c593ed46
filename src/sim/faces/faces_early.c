#include "sim/faces/faces_early.h"

#include "base/threads.h"

enum { FACES_PER_STRIP = 3000, AHEAD = 8 };

bool early_suits(const Tick *tick) {
    return tick_keeps_courses(tick) && !face_rules_lose_energy(&tick->rules) && tick->world->piston.speed == 0;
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
    const size_t side = (size_t)level->side;
    strips->count = 0;
    for (size_t row = 0, end = 0; row < side; row = end) {
        while (end < side &&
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
        for (size_t i = first; i < strips->count; i += 2)
            good &= strip_play(tick, &strips->all.items[i], &strips->benches.items[threads_index()]);
    }
    return good;
}

static void log_bounces(Faces *world) {
    for (Strip *strip = world->strips.all.items; strip < world->strips.all.items + world->strips.count; strip++) {
        strip->first_line = world->log.lines.count;
        array_append(&world->contacts, &strip->contacts);
        array_append(&world->log.lines, &strip->lines);
    }
    world->work.events += world->contacts.count;
}

static void finish_predicting(Tick *tick, const Strip *strip) {
    for (size_t i = 0; i < strip->events.count; i++)
        tick_enqueue(tick, &strip->events.items[i]);
    const uint32_t *faces = strip->unfinished.items;
    for (size_t i = 0; i < strip->unfinished.count && !faces_work_is_spent(tick->world); i++) {
        if (i + AHEAD < strip->unfinished.count) {
            face_fetch(&tick->faces[faces[i + AHEAD]]);
            __builtin_prefetch(&tick->world->grid.places.items[faces[i + AHEAD]]);
        }
        tick->now = tick->faces[faces[i]].time;
        tick_predict_besides(tick, faces[i]);
    }
    tick->now = 0;
}

bool early_play(Tick *tick) {
    Faces *world = tick->world;
    Strips *strips = &world->strips;
    int level = fullest_level(&world->grid);
    if (!tick_predict_all_but(tick, level))
        return false;
    lay_out(strips, &world->grid, level);
    bool good = play_strips(tick, strips);
    log_bounces(world);
    for (size_t i = 0; i < strips->count && good; i++)
        finish_predicting(tick, &strips->all.items[i]);
    tick->logs = true;
    if (good && !faces_work_is_spent(world))
        return true;
    early_undo_rest(tick);
    world->contacts.count = world->log.lines.count = 0;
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
        tick->faces[index] = strips_face_before(&world->strips, tick->faces, index);
        tick->faces[index].was_undone = true;
        loose_grid_turn(&world->grid, (Turn){index, loose_grid_get(&world->grid, index)});
    }
    world->log.lines.items[strip->first_line + number].is_struck_out = true;
}

/* Returns the bounce if it has been undone. */
static const EarlyBounce *settle(Tick *tick, Face *face) {
    const Strip *strip = &tick->world->strips.all.items[face->early.strip];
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
    for (const Strip *strip = world->strips.all.items; strip < world->strips.all.items + world->strips.count; strip++) {
        const Logged *lines = world->log.lines.items + strip->first_line;
        for (size_t i = 0; i < strip->bounces.count; i++)
            if (!lines[i].is_struck_out && !has_happened(tick, &lines[i]))
                undo(tick, strip, i);
    }
}

void early_recall(const Tick *tick, size_t line, Face pair[2], double *time) {
    const Strips *strips = &tick->world->strips;
    for (const Strip *strip = strips->all.items; strip < strips->all.items + strips->count; strip++) {
        if (line < strip->first_line || line >= strip->first_line + strip->bounces.count)
            continue;
        const EarlyBounce *bounce = &strip->bounces.items[line - strip->first_line];
        *time = tick->world->log.lines.items[line].when.time;
        for (int side = 0; side < 2; side++)
            pair[side] = face_before_bounce(tick->faces[bounce->faces[side]], &bounce->before[side]);
    }
}
