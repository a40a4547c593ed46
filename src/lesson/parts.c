#include "lesson/parts.h"

#include "modes/faces/faces_common.h"
#include "sim/faces/faces_ties.h"

static const Faces *as_faces(const Mode *mode, const void *world) {
    static const Faces none = {0};
    return mode_command(mode, COMMAND_HANG) ? world : &none;
}

bool parts_find_hook(const Mode *mode, const void *world, uint32_t id, Hook *hook) {
    const Faces *faces = as_faces(mode, world);
    FOR_EACH (const Tie, tie, &faces->ties) {
        if (tie->ends[1] == NO_BODY && faces->faces.items[tie->ends[0]].id == id) {
            *hook = (Hook){tie->anchor, tie->length, tie->number};
            return true;
        }
    }
    return false;
}

PistonFacts parts_piston(const Mode *mode, const void *world) {
    const Faces *faces = as_faces(mode, world);
    const Piston *piston = &faces->piston;
    Vec2 half = faces_half(faces);
    bool is_driven = piston->load == 0 && piston->speed > 0;
    return (PistonFacts){piston->load, 2 * half.y * (2 * half.x - (is_driven ? piston->goal : piston->inset)),
                         is_driven};
}

size_t parts_list_walls(const Mode *mode, const void *world, uint32_t *numbers, size_t most) {
    size_t count = 0;
    FOR_EACH (const Fixture, fixture, &as_faces(mode, world)->fixtures) {
        if (fixture->kind == FIXTURE_WALL && count < most) {
            numbers[count] = (uint32_t)count + 1;
            count++;
        }
    }
    return count;
}

size_t parts_list_strings(const Mode *mode, const void *world, uint32_t *numbers, size_t most) {
    size_t count = 0;
    FOR_EACH (const Tie, tie, &as_faces(mode, world)->ties)
        if (!tie_is_bond(tie) && count < most)
            numbers[count++] = tie->number;
    return count;
}

StopsAt parts_stop(const Mode *mode, const void *rules) {
    const BounceRules *physics = mode_command(mode, COMMAND_HANG) ? &((const FacesRules *)rules)->physics : NULL;
    if (physics && physics->halt == BOUNCE_HALT_LANDING)
        return physics->wall_restitution == 0 ? STOPS_FOR_GOOD : STOPS_AT_LANDING;
    return physics && physics->halt == BOUNCE_HALT_COLLISION ? STOPS_AT_HIT : STOPS_NOWHERE;
}
