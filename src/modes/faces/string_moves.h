/* Moving faces that are on strings, between ticks. A move is worked out first, so that a hand can be shown it. */
#pragma once

#include "modes/faces/faces_common.h"

/* Free it with string_move_free. */
typedef struct {
    ARRAY(Vec2) places; /* by index, for all of the world's faces */
    Indices moved;      /* the indices of those that are not where they were */
    Vec2 slid;          /* how far the fixed points of their strings go with them */
} StringMove;

/* Takes a face as near to a point as its strings let it. It draws others along, and pushes those on strings aside.
 * A pendulum is swung there, and stays taut unless the point is well inside its circle. */
StringMove string_move_by_pulling(const Faces *world, const FaceRules *rules, const Face *face, Vec2 to);
/* Takes a string, and all that hangs together with it, as it is. */
StringMove string_move_by_sliding(const Faces *world, const Tie *string, Vec2 by);
void string_move_free(StringMove *move);

static inline bool string_move_takes(const StringMove *move, const Faces *world, uint32_t index) {
    return move->places.items[index].x != world->faces.items[index].position.x ||
           move->places.items[index].y != world->faces.items[index].position.y;
}
/* Where the move leaves the ends of a string. */
Segment string_move_ends(const StringMove *move, const Faces *world, const Tie *string);
bool string_move_fits(const StringMove *move, const Faces *world, const FaceRules *rules);
