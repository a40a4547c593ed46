/* What the files of this mode share. */
#pragma once

#include "modes/mode.h"

typedef struct {
    FaceRules physics;
    int fill;
} FacesRules;

/* These count from 0 in the order of their settings' lists. */
enum { FACES_PLAIN, FACES_BY_GENERATION, FACES_BY_DENSITY };
enum { FACES_LIVELY, FACES_CLASSIC };

typedef struct {
    int colour, look;
} FacesLooks;

static inline Body faces_body(const Faces *world, const FaceRules *rules, size_t index, double fraction) {
    const Face *face = &world->faces.items[index];
    Vec2 shown = vec2_add_scaled(face->position, (Vec2){face->moved_x, face->moved_y}, fraction - 1);
    double turned = rules->spin ? face->spin * TICK_SECONDS : 0;
    return (Body){face->id,
                  vec3_from_vec2(face->position),
                  vec3_from_vec2(face->velocity),
                  face->radius,
                  face_mass(face, rules),
                  face->density,
                  face->generation,
                  face->angle,
                  face->spin,
                  faces_anger(world, face, rules),
                  vec3_from_vec2(shown),
                  face->angle + turned * (fraction - 1)};
}

static inline Command faces_spawn_command(Vec2 at, FaceRecipe recipe) {
    return (Command){COMMAND_SPAWN, .spawn = {at, recipe, 1}};
}

/* In faces_tools.c. */
const char *faces_make(const ToolUse *use, CommandSink sink);
void faces_preview_next(const ToolUse *use, const Stage *stage);
void faces_send_crowd(const ToolUse *use, int x, CommandSink sink);

/* In faces_picture.c. */
void faces_draw(const void *any, const Stage *stage);
void faces_draw_one(const Body *face, const Stage *stage);
