/* Rectangles with level sides. */
#pragma once

#include "base/vec.h"

typedef struct {
    Vec2 low, high;
} Box2;

static inline Box2 box_between(Vec2 a, Vec2 b) {
    return (Box2){{lesser(a.x, b.x), lesser(a.y, b.y)}, {greater(a.x, b.x), greater(a.y, b.y)}};
}

static inline Box2 box_grown(Box2 box, double margin) {
    return (Box2){{box.low.x - margin, box.low.y - margin}, {box.high.x + margin, box.high.y + margin}};
}

static inline Box2 box_around(Vec2 centre, double radius) {
    return box_grown((Box2){centre, centre}, radius);
}

/* The box that reaches this far each way from the origin. */
static inline Box2 box_centred(Vec2 half) {
    return (Box2){vec2_scale(half, -1), half};
}

/* Whether `inner` is inside `outer` without touching it. */
static inline bool box_holds(Box2 outer, Box2 inner) {
    return lesser(lesser(inner.low.x - outer.low.x, inner.low.y - outer.low.y),
                  lesser(outer.high.x - inner.high.x, outer.high.y - inner.high.y)) > 0;
}

static inline bool box_meets(Box2 a, Box2 b) {
    return lesser(lesser(a.high.x - b.low.x, b.high.x - a.low.x), lesser(a.high.y - b.low.y, b.high.y - a.low.y)) >= 0;
}

/* The low sides belong to a box and the high sides do not, so boxes laid side by side share no point. */
static inline bool box_has(Box2 box, Vec2 point) {
    return point.x >= box.low.x && point.x < box.high.x && point.y >= box.low.y && point.y < box.high.y;
}
