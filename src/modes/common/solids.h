/* Drawing that the three-dimensional modes share: boxes, lit spheres and their shadows. */
#pragma once

#include "modes/mode.h"

typedef struct {
    Vec3 centre;
    double radius;
    uint32_t id;
} Solid;

/* Gives one of a world's spheres, where it is to be drawn. */
typedef Solid SolidReader(const void *world, size_t index, double fraction);

Colour solids_colour(const Body *body, const Stage *stage);
/* A world's spheres from back to front, over their shadows on the floor of a cube if the settings ask for those. */
void solids_draw_all(const void *world, size_t count, SolidReader *read, double half, const Stage *stage);
void solids_draw_sphere(Vec3 centre, double radius, Colour colour, const Stage *stage);

typedef enum { EDGES_FAR = 1, EDGES_NEAR = 2, EDGES_ALL = 3 } Edges;

/* Edges of the box from -half to half. Spheres already drawn hide the parts behind them. */
void solids_draw_edges(Vec3 half, Edges which, Colour colour, const Stage *stage);

/* ---- Placing a ball or a sphere by hand, in a cube ---- */

/* Whether a solid lies inside the cube from -half to half, and overlaps none of the others. */
bool solids_fit(const void *world, size_t count, SolidReader *read, double half, Solid solid);
/* Finds a free place for a new solid on the pointer's line of sight, as near the middle of the cube as it can.
 * Returns NULL, or why there is none. */
const char *solids_find_place(const ToolUse *use, size_t count, SolidReader *read, double half, double radius,
                              Vec3 *place);
void solids_draw_one(const Body *body, const Stage *stage);

/* clang-format off */
#define SOLIDS_GESTURES \
    "Click\tadd one\nDrag one\tmove or throw it\nRight click\tremove one\nDrag\torbit\nWheel\tzoom"
#define SOLIDS_TOUCHES "Tap\tadd one\nDrag one\tmove or throw it\nDrag\tturn the box\nPinch\tzoom"
#define SOLIDS_ACTIONS(section) \
    {"shadows", "K", "shadows", ACTION_TOGGLE, "look.shadows", .label = "Shadows"}, \
    {"fewer", "-", "fewer, more", ACTION_SCALE, section ".count", -1, .label = "Fewer", .icon = ICON_MINUS}, \
    {"more", "=", "fewer, more", ACTION_SCALE, section ".count", 1, .label = "More", .icon = ICON_PLUS}, \
    {"clear", "C", "start afresh", ACTION_SEND, .x = COMMAND_NEW, .send = action_send_plain, .label = "New", .icon = ICON_NEW}, \
    {"create", "Enter", "use the tool", .kind = ACTION_CLICK}, \
    {"pop", "Delete", "remove one", .kind = ACTION_ERASE}, \
    ORBIT_ACTIONS
/* clang-format on */
