/* The whole world at once: emptying it, copying it, and keeping it as bytes. */
#include "sim/faces/faces.h"

/* Set in a snapshot's count of faces if fixtures and a piston follow. The history spaces its snapshots by their size,
 * so a bare arena must take no byte for them, or recordings that rewind would replay differently. */
#define FURNISHED ((size_t)1 << 31)

void faces_free(Faces *world) {
    Indices *lists[] = {&world->sources, &world->near, &world->near_fixtures, &world->doubted, &world->next_doubted,
                        &world->fallen,  &world->row};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        array_free(lists[i]);
    array_free(&world->faces);
    array_free(&world->fixtures);
    array_free(&world->homes);
    array_free(&world->contacts);
    array_free(&world->exits);
    array_free(&world->touches);
    array_free(&world->floor_shares);
    array_free(&world->spare);
    strips_free(&world->strips);
    contact_log_free(&world->log);
    event_queue_free(&world->queue);
    pairs_free(&world->pairs);
    loose_grid_free(&world->grid);
    stroke_grid_free(&world->fixture_grid);
}

static void forget_scratch(Faces *world) {
    world->indexed = 0;
    world->fixtures_indexed = false;
    world->may_be_resting = true;
}

static void unfurnish(Faces *world) {
    world->fixtures.count = world->homes.count = 0;
    world->last_fixture_id = 0;
    world->piston = (Piston){0};
}

void faces_clear(Faces *world) {
    world->faces.count = 0;
    world->core.next_id = 0;
    world->core.slowed = false;
    unfurnish(world);
    forget_scratch(world);
}

void faces_snapshot(const Faces *world, Bytes *bytes) {
    const Piston *piston = &world->piston;
    bool furnished = world->last_fixture_id > 0 || piston->inset > 0 || piston->speed > 0 || piston->stalled;
    bytes_append(bytes, &world->core, sizeof world->core);
    bytes_append_count(bytes, world->faces.count | (furnished ? FURNISHED : 0));
    bytes_append(bytes, world->faces.items, world->faces.count * sizeof(Face));
    if (!furnished)
        return;
    bytes_append_array(bytes, &world->fixtures);
    bytes_append(bytes, &world->last_fixture_id, sizeof world->last_fixture_id);
    bytes_append(bytes, piston, sizeof *piston);
}

void faces_restore(Faces *world, const char *snapshot) {
    bytes_take(&snapshot, &world->core, sizeof world->core);
    size_t count = bytes_take_count(&snapshot);
    array_resize(&world->faces, count & ~FURNISHED);
    bytes_take(&snapshot, world->faces.items, world->faces.count * sizeof(Face));
    unfurnish(world);
    forget_scratch(world);
    if (!(count & FURNISHED))
        return;
    bytes_take_array(&snapshot, &world->fixtures);
    bytes_take(&snapshot, &world->last_fixture_id, sizeof world->last_fixture_id);
    bytes_take(&snapshot, &world->piston, sizeof world->piston);
}

void faces_copy(Faces *to, const Faces *from) {
    to->core = from->core;
    array_copy(&to->faces, &from->faces);
    array_copy(&to->fixtures, &from->fixtures);
    to->last_fixture_id = from->last_fixture_id;
    to->piston = from->piston;
    array_copy(&to->homes, &from->homes);
    array_copy(&to->contacts, &from->contacts);
    array_copy(&to->exits, &from->exits);
    to->last_collision = from->last_collision;
    to->impulse = from->impulse;
    to->work = from->work;
    to->allowed = from->allowed;
    forget_scratch(to);
}
