/* What the files of this mode share. */
#pragma once

#include "modes/mode.h"
#include "sim/faces/faces.h"
#include "sim/faces/faces_gas.h"

typedef ARRAY(Fixture) Fixtures;

static inline FaceRules faces_physics(const void *rules) {
    return face_rules_from(&((const FacesRules *)rules)->physics);
}

/* A world, ready to be changed through bounce.h under these rules. */
static inline BounceWorld *faces_under(void *world, const void *rules) {
    bounce_set_rules(world, &((const FacesRules *)rules)->physics);
    return world;
}

static inline Body faces_body(const Faces *world, const FacesRules *rules, size_t index, double fraction) {
    FaceRules physics = faces_physics(rules);
    const Face *face = &world->faces.items[index];
    Vec2 shown = vec2_add_scaled(face->position, (Vec2){face->moved_x, face->moved_y}, fraction - 1);
    double turned = physics.spin ? face->spin * TICK_SECONDS : 0;
    return (Body){face->id,
                  vec3_from_vec2(face->position),
                  vec3_from_vec2(face->velocity),
                  face->radius,
                  face_mass(face, &physics),
                  face->density,
                  face->generation,
                  face->angle,
                  face->spin,
                  faces_anger(world, face, &physics),
                  vec3_from_vec2(shown),
                  face->angle + turned * (fraction - 1),
                  face->has_own_mass};
}

#define LOOKS_PER_EVENT 10.0

/* Of the last tick, in events. */
static inline double faces_work_of_tick(const Faces *world) {
    FaceWork work = world->core.slowed ? world->allowed : world->work;
    return (double)work.events + (double)(work.queued + work.looks + world->faces.count) / LOOKS_PER_EVENT;
}

/* What a hand's numbers are rounded to. Without a grid, it is a power of ten well under a pixel: more digits would only
 * make files and links longer. */
static inline double faces_grain_of(const ToolUse *use) {
    double parts = 1;
    while (parts < 2 * use->camera->focal)
        parts *= 10;
    return use->snap > 0 ? use->snap : 1 / parts;
}

static inline Vec2 faces_place_of(const ToolUse *use, Vec2 pixel) {
    return vec2_snapped(vec2_from_vec3(camera_unproject(use->camera, pixel)), faces_grain_of(use));
}

static inline Command faces_spawn_command(Vec2 at, FaceRecipe recipe) {
    return (Command){COMMAND_SPAWN, .spawn = {at, recipe, 1}};
}
