#include "sim/faces/faces_sides.h"

#include "sim/faces/faces_scratch.h"

enum { MOST_TRIES = 200, TRIES_WHEN_FULL = 2 }; /* of places, for one face */

static int by_id(const void *a, const void *b) {
    uint32_t first = ((const Face *)a)->id, second = ((const Face *)b)->id;
    return (first > second) - (first < second);
}

/* Where its centre may be. */
static Box2 room_for(const Faces *world, const Face *face) {
    Vec2 half = faces_half(world);
    return box_grown((Box2){{-half.x, -half.y}, {faces_right(world), half.y}}, -face->radius);
}

/* At the nearest place if that is free, and otherwise anywhere. */
static bool put_back(Faces *world, const FaceRules *rules, Face face, int tries) {
    Box2 room = room_for(world, &face);
    Random random = random_stream(face.id, STREAM_FACES);
    face.position =
        (Vec2){clamp(face.position.x, room.low.x, room.high.x), clamp(face.position.y, room.low.y, room.high.y)};
    face.velocity = (Vec2){0, 0};
    face.moved_x = face.moved_y = 0;
    for (; tries > 0; tries--) {
        if (faces_fit_under(world, rules, face.position, face.radius, FACES_TOUCHING) == BOUNCE_OK) {
            faces_add(world, face);
            return true;
        }
        face.position.x = random_between(&random, room.low.x, room.high.x);
        face.position.y = random_between(&random, room.low.y, room.high.y);
    }
    return false;
}

static void bring_in_strays(Faces *world, const FaceRules *rules) {
    const double slack = 1e-9; /* a run may leave a face this far into a side */
    faces_make_scratch(world);
    FaceArray *strays = &world->scratch->spare;
    strays->count = 0;
    for (size_t i = world->faces.count; i-- > 0;) {
        const Face *face = &world->faces.items[i];
        if (!box_has(box_grown(room_for(world, face), slack), face->position)) {
            array_push(strays, *face);
            faces_remove(world, face);
        }
    }
    if (strays->count > 1)
        qsort(strays->items, strays->count, sizeof(Face), by_id);
    size_t lost = 0;
    FOR_EACH (const Face, face, strays)
        lost += !put_back(world, rules, *face, lost < MOST_TRIES ? MOST_TRIES : TRIES_WHEN_FULL);
    world->strays.returned += strays->count - lost;
    world->strays.lost += lost;
}

void faces_follow_sides(Faces *world, const FaceRules *rules) {
    if (world->is_open == rules->open_sides)
        return;
    world->is_open = rules->open_sides;
    world->indexed = 0;
    world->fixtures_indexed = false;
    if (!world->is_open)
        bring_in_strays(world, rules);
}
