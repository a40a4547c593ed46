/* A level's arena as an attempt has left it: the floor, the fixtures, the pad and the faces in their parts. */
#pragma once

#include "level/attempt.h"
#include "screens/play/actor.h"

/* The pictures of aiming go between the two. */
void level_draw_ground(const Attempt *attempt, const DrawContext *context);
/* The faces watch `watched` while the world stands still. */
void level_draw_cast(const Attempt *attempt, Vec2 watched, const DrawContext *context);

/* A level as it begins, through a camera of its own, with lines to match. `scratch` is used for it. */
void level_draw_small(const Level *level, Attempt *scratch, const Camera *camera, const DrawContext *context);

/* The square that a flat camera sees the arena in. */
Rect level_rect(const DrawContext *context);
/* The centre and radius of the eye that the next level lies in. */
Peg level_doorway(const Attempt *attempt);
