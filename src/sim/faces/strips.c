#include "sim/faces/strips.h"

Face face_before_bounce(Face face, const Motion *motion) {
    face.position = motion->position;
    face.velocity = motion->velocity;
    face.angle = motion->angle;
    face.spin = motion->spin;
    face.time = 0;
    face.stamp = 0;
    face.rest = FACE_FLYING;
    face.is_early = false;
    face.generation--;
    return face;
}

Face strips_face_before(const Strips *strips, const Face *faces, uint32_t index) {
    const EarlyBounce *bounce = &strips->all.items[faces[index].early.strip].bounces.items[faces[index].early.bounce];
    return face_before_bounce(faces[index], &bounce->before[bounce->faces[1] == index]);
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
    strips->count = 0;
}
