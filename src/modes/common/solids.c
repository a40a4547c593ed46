#include "modes/common/solids.h"

enum { MOST_SHADOWS = 2500 }; /* beyond this they merge into a haze, and a sample of them makes the same haze */

Colour solids_colour(const Body *body, const Stage *stage) {
    return colour_of_body(body->id, stage->shuffle);
}

void solids_draw_sphere(Vec3 centre, double radius, Colour colour, const Stage *stage) {
    Projected shown = camera_project(stage->camera, centre);
    if (shown.distance <= 1.1 * radius)
        return;
    double nearness = 1 / shown.distance;
    draw_sphere(stage->list, shown.at, radius * shown.scale, nearness, radius * square(nearness), colour);
}

/* A soft round patch lying on the floor, which the eye sees as an ellipse. */
static void draw_patch(Vec3 centre, double radius, Colour colour, const Stage *stage) {
    Projected at = camera_project(stage->camera, centre);
    double squash = (camera_eye(stage->camera).y - centre.y) / at.distance;
    draw_glow(stage->list, at.at, (Vec2){radius * at.scale, radius * at.scale * lesser(squash, 1)}, 0, colour);
}

static void draw_shadows(const void *world, size_t count, SolidReader *read, double half, const Stage *stage) {
    /* A shadow needs some light to fall in, and the floor itself is not drawn. */
    draw_patch((Vec3){0, -half, 0}, 2.1 * half,
               colour_faded(stage->palette->border, 0.55 * square(stage->palette->vivid)), stage);
    uint32_t every = (uint32_t)(count / MOST_SHADOWS + 1);
    for (size_t i = 0; i < count; i++) {
        Solid solid = read(world, i, stage->fraction);
        if (every > 1 && solid.id % every != 0)
            continue;
        double height = clamp((solid.centre.y + half - solid.radius) / (2 * half), 0, 1), spread = 1 + 0.9 * height;
        draw_patch((Vec3){solid.centre.x, -half, solid.centre.z}, 1.6 * solid.radius * spread,
                   colour_faded(colour_hex(0), 0.75 / square(spread)), stage);
    }
}

typedef struct {
    const void *world;
    SolidReader *read;
} Solids;

static void draw_in_order(const void *context, size_t place, const Stage *stage) {
    const Solids *solids = context;
    Solid solid = solids->read(solids->world, stage->list->order.items[place].item, stage->fraction);
    solids_draw_sphere(solid.centre, solid.radius, colour_of_body(solid.id, stage->shuffle), stage);
}

void solids_draw_all(const void *world, size_t count, SolidReader *read, double half, const Stage *stage) {
    DrawList *list = stage->list;
    if (stage->looks->shadows)
        draw_shadows(world, count, read, half, stage);
    /* Where spheres overlap, the rasteriser's test of nearness decides. The order is for smooth edges, and for speed.
     */
    list->order.count = 0;
    for (size_t i = 0; i < count; i++) {
        Solid solid = read(world, i, stage->fraction);
        draw_order_add(list, (uint32_t)i, camera_project(stage->camera, solid.centre).distance);
    }
    draw_order_sort(list);
    stage_draw_each(count, draw_in_order, &(Solids){world, read}, stage);
}

/* Bit n of `corner` chooses the high side of axis n. */
static Projected corner_of(Vec3 half, unsigned corner, const Stage *stage) {
    return camera_project(stage->camera, (Vec3){corner & 1 ? half.x : -half.x, corner & 2 ? half.y : -half.y,
                                                corner & 4 ? half.z : -half.z});
}

/* Whether the eye is outside the side of the box that a corner is on, along one axis. */
static bool side_is_near(Vec3 half, unsigned corner, unsigned axis, const Stage *stage) {
    Vec3 eye = camera_eye(stage->camera);
    double along[] = {eye.x / half.x, eye.y / half.y, eye.z / half.z};
    return (corner >> axis & 1 ? along[axis] : -along[axis]) > 1;
}

void solids_draw_edges(Vec3 half, Edges which, Colour colour, const Stage *stage) {
    for (unsigned corner = 0; corner < 8; corner++) {
        for (unsigned axis = 0; axis < 3; axis++) {
            if (corner >> axis & 1)
                continue;
            bool near =
                side_is_near(half, corner, (axis + 1) % 3, stage) || side_is_near(half, corner, (axis + 2) % 3, stage);
            Projected from = corner_of(half, corner, stage), to = corner_of(half, corner | 1U << axis, stage);
            if (which & (near ? EDGES_NEAR : EDGES_FAR))
                draw_edge(stage->list, from.at, to.at, 1 / from.distance, 1 / to.distance,
                          (near ? 1 : 0.7) * stage->line, colour_faded(colour, near ? 1 : 0.7));
        }
    }
}

void solids_draw_far_walls(Vec3 half, Colour walls, Colour floor, const Stage *stage) {
    for (unsigned side = 0; side < 6; side++) {
        unsigned axis = side / 2, first = (side & 1) << axis, across = 1U << (axis + 1) % 3,
                 along = 1U << (axis + 2) % 3;
        if (side_is_near(half, first, axis, stage))
            continue;
        Vec2 corners[] = {corner_of(half, first, stage).at, corner_of(half, first | across, stage).at,
                          corner_of(half, first | across | along, stage).at, corner_of(half, first | along, stage).at};
        bool is_floor = axis == 1 && first == 0;
        draw_polygon(stage->list, corners, 4,
                     is_floor ? floor : colour_mix(walls, colour_hex(0), axis == 2 ? 0 : 0.15));
    }
}
