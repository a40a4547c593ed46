/* All that a mode needs to draw its world, besides the world. */
#pragma once

#include "draw/camera.h"
#include "draw/draw_list.h"
#include "modes/looks.h"
#include "sim/world.h"

#define ARROW_SECONDS 0.4 /* a velocity's arrow is as long as the flight in this time, in any mode */
enum { SQUASHES = 512 };

/* How far a hit has flattened a body, in the picture only. */
typedef struct {
    uint32_t id;
    Vec2 along; /* its length is the part of its width that the body has lost */
} Squash;

/* What makes bodies seem alive. */
typedef struct {
    bool has_pointer;
    Vec3 pointer;
    uint32_t chosen;           /* the id of the body that is being looked at, or NO_BODY */
    Squash squashes[SQUASHES]; /* by id, modulo their number */
} Liveliness;

typedef struct {
    DrawList *list;
    const Camera *camera;
    Rect area; /* of the picture; what is drawn outside it may be covered up */
    const Palette *palette;
    const Looks *looks;
    const void *own_looks, *rules; /* the mode's own structs */
    const Liveliness *life;        /* NULL for none */
    double fraction;               /* how far through the last tick to show it; 1 is the state itself */
    double line;                   /* the width of an ordinary line, in pixels */
    uint64_t shuffle;              /* for the colours of bodies */
} Stage;

typedef void ItemDrawer(const void *context, size_t index, const Stage *stage);
/* Draws items 0 to count - 1 in order. Threads share a crowd, so `draw` must only add shapes. */
void stage_draw_each(size_t count, ItemDrawer *draw, const void *context, const Stage *stage);

/* Draws some items, each as a dot of the list's swarm, as shapes, or later by noting it as too large. */
typedef void SwarmDrawer(const void *context, size_t first, size_t end, SwarmShare *share, const Stage *stage);
/* Follows draw_swarm_begin, and finishes the swarm. Those that were too large are added to the list's order. */
void stage_add_swarm(size_t count, SwarmDrawer *draw, const void *context, const Stage *stage);
/* Draws the items of the list's order, and if `with_swarm`, the swarm's levels between them. */
void stage_draw_in_order(ItemDrawer *draw, bool with_swarm, const void *context, const Stage *stage);

/* The outline of something that is not there yet. One that does not fit is barred as well as coloured. */
void stage_draw_outline(Vec3 centre, double radius, bool fits, const Stage *stage);
Colour stage_outline_colour(bool fits, const Stage *stage);
