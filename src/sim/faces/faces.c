/* Adding, finding and removing faces between ticks. */
#include "sim/faces/faces.h"

#include "base/threads.h"

#define TOUCHING 1e-12 /* so that faces typed as exactly touching fit, however their decimals round */

void faces_free(Faces *world) {
    array_free(&world->faces);
    array_free(&world->contacts);
    array_free(&world->spare);
    event_queue_free(&world->queue);
    array_free(&world->near);
    pairs_free(&world->pairs);
    loose_grid_free(&world->grid);
}

void faces_clear(Faces *world) {
    world->faces.count = world->indexed = 0;
    world->core.next_id = 0;
    world->core.slowed = false;
}

void faces_index(Faces *world, double seconds, double gravity) {
    const Face *faces = world->faces.items;
    LooseGrid *grid = &world->grid;
    loose_grid_resize(grid, world->faces.count);
    OMP(parallel for if (grid->count >= FACES_WORTH_THREADS))
    for (size_t i = 0; i < grid->count; i++) {
        grid->x.items[i] = (float)faces[i].position.x;
        grid->y.items[i] = (float)faces[i].position.y;
        grid->move_x.items[i] = (float)(faces[i].velocity.x * seconds);
        grid->move_y.items[i] = (float)(faces[i].velocity.y * seconds);
        grid->radius.items[i] = (float)faces[i].radius;
    }
    loose_grid_build(grid, gravity * square(seconds) / 2);
    world->indexed = world->faces.count;
    world->scanned = 0;
}

static bool overlaps(const Face *face, Vec2 centre, double radius, double tolerance) {
    Vec2 offset = vec2_sub(face->position, centre);
    return vec2_dot(offset, offset) < square(face->radius + radius - tolerance);
}

static bool crosses_boundary(Vec2 centre, double radius, double tolerance) {
    return greater(fabs(centre.x), fabs(centre.y)) + radius > 1 + tolerance;
}

/* Leaves in `near` the faces that a disc overlaps. Faces newer than the grid are looked at one by one, until that
 * has cost about as much as building it again. */
static void find_overlapped(Faces *world, Vec2 centre, double radius, double tolerance) {
    enum { LOOKS_PER_SORT = 32 };
    world->scanned += world->faces.count - world->indexed;
    if (world->scanned > LOOKS_PER_SORT * world->faces.count)
        faces_index(world, 0, 0);
    Indices *near = &world->near;
    near->count = 0;
    if (world->indexed > 0)
        loose_grid_near(&world->grid, 0, (Box2){centre, centre}, radius, false, near);
    size_t kept = 0;
    for (size_t i = 0; i < near->count; i++)
        if (overlaps(&world->faces.items[near->items[i]], centre, radius, tolerance))
            near->items[kept++] = near->items[i];
    near->count = kept;
    for (size_t slot = world->indexed; slot < world->faces.count; slot++)
        if (overlaps(&world->faces.items[slot], centre, radius, tolerance))
            array_push(near, (uint32_t)slot);
}

Fit faces_fit(Faces *world, Vec2 centre, double radius, double tolerance) {
    find_overlapped(world, centre, radius, tolerance);
    if (world->near.count > 0)
        return FIT_OVERLAPS;
    return crosses_boundary(centre, radius, tolerance) ? FIT_OUTSIDE : FIT_YES;
}

Fit faces_preview(const Faces *world, Vec2 centre, double radius) {
    return faces_preview_without(world, NO_BODY, centre, radius);
}

Fit faces_preview_without(const Faces *world, uint32_t id, Vec2 centre, double radius) {
    for (size_t i = 0; i < world->faces.count; i++)
        if (world->faces.items[i].id != id && overlaps(&world->faces.items[i], centre, radius, TOUCHING))
            return FIT_OVERLAPS;
    return crosses_boundary(centre, radius, TOUCHING) ? FIT_OUTSIDE : FIT_YES;
}

void faces_add(Faces *world, Face face) {
    array_push(&world->faces, face);
    if (face.id >= world->core.next_id)
        world->core.next_id = face.id + 1;
}

Fit faces_spawn(Faces *world, const FaceRules *rules, Vec2 centre, FaceRecipe recipe, int64_t generation) {
    Fit fit = faces_fit(world, centre, recipe.radius, TOUCHING);
    if (fit == FIT_YES)
        faces_add(world, (Face){.position = centre,
                                .velocity = recipe.velocity,
                                .radius = recipe.radius,
                                .id = world->core.next_id,
                                .density = recipe.density,
                                .generation = generation,
                                .spin = rules->spin_rate});
    for (size_t i = 0; i < world->near.count && rules->anger; i++)
        world->faces.items[world->near.items[i]].calm_at = world->core.clock + ANGER_SECONDS * TICKS_PER_SECOND;
    return fit;
}

const Face *faces_at(const Faces *world, Vec2 point) {
    for (size_t i = 0; i < world->faces.count; i++)
        if (overlaps(&world->faces.items[i], point, 0, TOUCHING))
            return &world->faces.items[i];
    return NULL;
}

void faces_remove(Faces *world, const Face *face) {
    world->faces.items[face - world->faces.items] = world->faces.items[world->faces.count - 1];
    world->faces.count--;
    world->indexed = 0;
}

double faces_time_to_first_hit(const Faces *world, const FaceRules *rules, const Face *face) {
    Wall wall;
    double soonest = face_wall_time(face, rules->gravity, &wall);
    for (size_t i = 0; i < world->faces.count; i++)
        soonest = lesser(soonest, face_contact_time(face, &world->faces.items[i], rules->gravity, soonest));
    return soonest;
}

void faces_snapshot(const Faces *world, Bytes *bytes) {
    bytes_append(bytes, &world->core, sizeof world->core);
    bytes_append_array(bytes, &world->faces);
}

void faces_restore(Faces *world, const char *snapshot) {
    bytes_take(&snapshot, &world->core, sizeof world->core);
    bytes_take_array(&snapshot, &world->faces);
    world->indexed = 0;
}

void faces_copy(Faces *to, const Faces *from) {
    to->core = from->core;
    array_copy(&to->faces, &from->faces);
    array_copy(&to->contacts, &from->contacts);
    to->indexed = 0;
}
