/* The whole world at once: emptying it, copying it, and keeping it as bytes. */
#include "sim/faces/faces.h"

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

void faces_clear(Faces *world) {
    world->faces.count = 0;
    world->core.next_id = 0;
    world->core.slowed = false;
    world->fixtures.count = world->homes.count = 0;
    world->last_fixture_id = 0;
    world->piston = (Piston){0};
    forget_scratch(world);
}

void faces_snapshot(const Faces *world, Bytes *bytes) {
    bytes_append(bytes, &world->core, sizeof world->core);
    bytes_append_array(bytes, &world->faces);
    bytes_append_array(bytes, &world->fixtures);
    bytes_append(bytes, &world->last_fixture_id, sizeof world->last_fixture_id);
    bytes_append(bytes, &world->piston, sizeof world->piston);
}

void faces_restore(Faces *world, const char *snapshot) {
    bytes_take(&snapshot, &world->core, sizeof world->core);
    bytes_take_array(&snapshot, &world->faces);
    bytes_take_array(&snapshot, &world->fixtures);
    bytes_take(&snapshot, &world->last_fixture_id, sizeof world->last_fixture_id);
    bytes_take(&snapshot, &world->piston, sizeof world->piston);
    forget_scratch(world);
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
