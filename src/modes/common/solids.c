#include "modes/common/solids.h"

#include <string.h>

#define NEAREST 1.1           /* in its own radii: a sphere nearer to the eye is not drawn */
enum { MANY = 4000 };         /* so many hide most of each other */
enum { MOST_SHADOWS = 2500 }; /* beyond this they merge into a haze, and a sample of them makes the same haze */

Colour solids_colour(const Body *body, const Stage *stage) {
    return colour_of_body(body->id, stage->shuffle);
}

void solids_draw_sphere(Vec3 centre, double radius, Colour colour, const Stage *stage) {
    Projected shown = camera_project(stage->camera, centre);
    if (shown.distance <= NEAREST * radius)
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

typedef struct {
    const void *world;
    SolidReader *read;
    double half;
    uint64_t shadowed; /* the part of the ids that have a shadow, of 2^32 */
} Solids;

static inline void draw_shadow(const Solids *solids, const Solid *solid, const Stage *stage) {
    if ((uint32_t)(solid->id * 2654435769U) >= solids->shadowed)
        return;
    double half = solids->half;
    double height = clamp((solid->centre.y + half - solid->radius) / (2 * half), 0, 1), spread = 1 + 0.9 * height;
    draw_patch((Vec3){solid->centre.x, -half, solid->centre.z}, 1.6 * solid->radius * spread,
               colour_faded(colour_hex(0), 0.75 / square(spread)), stage);
}

/* Notes where a sphere would be seen, and lists it unless it is at the eye. */
static void sight(const Solid *solid, uint32_t index, KeyedArray *order, const Stage *stage) {
    Projected seen = camera_project(stage->camera, solid->centre);
    stage->list->sightings.items[index] = (Sighting){
        (float)seen.at.x, (float)seen.at.y, (float)(solid->radius * seen.scale), (float)seen.distance, solid->id};
    if (seen.distance > NEAREST * solid->radius)
        array_push(order, (Keyed){key_of_distance((float)seen.distance), index});
}

static void sight_all(const Solids *solids, size_t count, const Stage *stage) {
    for (uint32_t i = 0; i < count; i++) {
        Solid solid = solids->read(solids->world, i, stage->fraction);
        draw_shadow(solids, &solid, stage);
        sight(&solid, i, &stage->list->order, stage);
    }
}

/* The same, but the small ones become dots. */
static void add_dots(const void *any, size_t first, size_t end, SwarmShare *share, const Stage *stage) {
    const Solids solids = *(const Solids *)any;
    const BodyColours colours = stage->list->body_colours;
    DotBatch batch = {0};
    for (; first < end; first += DOT_BATCH) {
        batch.count = end - first < DOT_BATCH ? end - first : DOT_BATCH;
        for (size_t i = 0; i < batch.count; i++) {
            Solid solid = solids.read(solids.world, first + i, stage->fraction);
            batch.x[i] = (float)solid.centre.x;
            batch.y[i] = (float)solid.centre.y;
            batch.z[i] = (float)solid.centre.z;
            batch.reach[i] = (float)solid.radius;
            batch.colour[i] = body_colours_get(&colours, solid.id);
            draw_shadow(&solids, &solid, stage);
        }
        LANES_CALL(swarm_project)(stage->camera, &batch);
        memcpy(batch.distance, batch.z, sizeof batch.z);
        uint32_t large[DOT_BATCH + LANES_PADDING];
        for (size_t i = 0, count = LANES_CALL(swarm_add)(&stage->list->swarm, share, &batch, large); i < count; i++) {
            Solid solid = solids.read(solids.world, first + large[i], stage->fraction);
            sight(&solid, (uint32_t)first + large[i], &share->too_large, stage);
        }
    }
}

/* Drops from the order those that the ones in front hide. */
static void drop_hidden(DrawList *list) {
    enum { AHEAD = 8 };
    Keyed *order = list->order.items;
    size_t first_kept = list->order.count;
    cover_begin(&list->cover, list->width, list->height);
    for (size_t i = list->order.count; i-- > 0;) {
        const Sighting *seen = &list->sightings.items[order[i].item];
        __builtin_prefetch(&list->sightings.items[order[i > AHEAD ? i - AHEAD : 0].item]);
        if (cover_add(&list->cover, (Vec2){seen->x, seen->y}, seen->radius))
            order[--first_kept] = order[i];
    }
    list->order.count -= first_kept;
    memmove(order, order + first_kept, list->order.count * sizeof *order);
}

static void draw_sighted(const void *context, size_t index, const Stage *stage) {
    (void)context;
    const Sighting *seen = &stage->list->sightings.items[index];
    double nearness = 1 / seen->distance;
    draw_sphere(stage->list, (Vec2){seen->x, seen->y}, seen->radius, nearness,
                seen->radius * nearness / stage->camera->focal, colour_of_body(seen->id, stage->shuffle));
}

static bool begin_swarm(double half, const Stage *stage) {
    Vec3 back = stage->camera->back;
    double middle = vec3_dot(camera_eye(stage->camera), back),
           depth = half * (fabs(back.x) + fabs(back.y) + fabs(back.z));
    double farthest = greater(middle + depth, depth);
    return draw_swarm_begin(stage->list, STAMP_SPHERE, stage->area, greater(middle - depth, farthest / 8), farthest);
}

void solids_draw_all(const void *world, size_t count, SolidReader *read, double half, const Stage *stage) {
    DrawList *list = stage->list;
    Solids solids = {world, read, half, stage->looks->shadows ? (UINT64_C(1) << 32) / (count / MOST_SHADOWS + 1) : 0};
    if (stage->looks->shadows) /* they need some light to fall in, and the floor itself is not drawn */
        draw_patch((Vec3){0, -half, 0}, 2.1 * half,
                   colour_faded(stage->palette->border, 0.55 * square(stage->palette->vivid)), stage);
    array_resize(&list->sightings, count);
    list->order.count = 0;
    bool has_swarm = count >= MANY && begin_swarm(half, stage);
    if (has_swarm) {
        body_colours_need(&list->body_colours, count, stage->shuffle);
        stage_add_swarm(count, add_dots, &solids, stage);
    } else {
        sight_all(&solids, count, stage);
    }
    /* Where spheres overlap, the rasteriser's test of nearness decides. The order is for smooth edges, and for speed.
     */
    draw_order_sort(list);
    if (list->order.count >= MANY)
        drop_hidden(list);
    stage_draw_in_order(draw_sighted, has_swarm, NULL, stage);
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

bool solids_fit(const void *world, size_t count, SolidReader *read, double half, Solid solid) {
    const double resting = 0.97; /* solids that lie on each other overlap a little */
    if (!vec3_inside(solid.centre, vec3_splat(half - resting * solid.radius)))
        return false;
    for (size_t i = 0; i < count; i++) {
        Solid other = read(world, i, 1);
        if (other.id != solid.id &&
            vec3_distance_squared(other.centre, solid.centre) < square(resting * (other.radius + solid.radius)))
            return false;
    }
    return true;
}

const char *solids_find_place(const ToolUse *use, size_t count, SolidReader *read, double half, double radius,
                              Vec3 *place) {
    enum { TRIES = 15 };
    Vec3 eye = camera_eye(use->camera), sight = vec3_sub(camera_unproject(use->camera, use->pixel), eye);
    const double starts[] = {eye.x, eye.y, eye.z}, steps[] = {sight.x, sight.y, sight.z};
    double enter = 0, leave = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double low = (-half - starts[axis]) / steps[axis], high = (half - starts[axis]) / steps[axis];
        enter = greater(lesser(low, high), enter);
        leave = lesser(greater(low, high), leave);
    }
    if (!(enter < leave))
        return "That is outside their space; point nearer the middle";
    for (int i = 0; i < TRIES; i++) {
        int from_middle = i % 2 ? (i + 1) / 2 : -i / 2;
        Vec3 on_line = vec3_add_scaled(eye, sight, (enter + leave) / 2 + (leave - enter) * from_middle / TRIES);
        *place = vec3_confine(on_line, vec3_splat(half - radius));
        if (solids_fit(use->world, count, read, half, (Solid){*place, radius, NO_BODY}))
            return NULL;
    }
    return "There is no room there";
}

void solids_draw_one(const Body *body, const Stage *stage) {
    solids_draw_sphere(body->shown, body->radius, solids_colour(body, stage), stage);
}
