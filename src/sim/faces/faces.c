/* Adding, finding, changing and removing faces between ticks. */
#include "sim/faces/faces.h"

#include "base/threads.h"

enum { LOOKS_PER_SORT = 32, LOOKS_PER_FIXTURE_SORT = 256 };
enum { LOOKS_PER_FIXTURE = 4, LOOKS_PER_FIND = 4 }; /* what these cost, beside going through the faces in order */

void faces_index(Faces *world, double seconds, double gravity) {
    loose_grid_resize(&world->grid, world->faces.count);
    const LooseGrid grid = world->grid; /* a copy, which the stores below cannot be suspected of changing */
    const Face *faces = world->faces.items;
    OMP_PARALLEL(for firstprivate(grid) if (grid.count >= FACES_WORTH_THREADS))
    for (size_t i = 0; i < grid.count; i++)
        loose_grid_put(&grid, i, face_course(faces[i].position, faces[i].velocity, faces[i].radius, seconds));
    loose_grid_build(&world->grid, ARENA, gravity * square(seconds) / 2);
    world->indexed = world->faces.count;
    world->scanned = 0;
}

static bool overlaps(const Face *face, Vec2 centre, double radius, double tolerance) {
    Vec2 offset = vec2_sub(face->position, centre);
    return vec2_dot(offset, offset) < square(face->radius + radius - tolerance);
}

/* Faces newer than the grid are looked at one by one, until that has cost about as much as building it again. */
void faces_find_overlapped(Faces *world, Vec2 centre, double radius, double tolerance) {
    world->scanned += world->faces.count - world->indexed;
    world->edit_looks += world->indexed == 0 ? world->faces.count : 0;
    if (world->scanned > LOOKS_PER_SORT * world->faces.count)
        faces_index(world, 0, 0);
    Indices *near = &world->near;
    near->count = 0;
    if (world->indexed > 0)
        loose_grid_near(&world->grid, 0, (Box2){centre, centre}, radius, false, near);
    size_t kept = 0;
    world->edit_looks += LOOKS_PER_FIND * near->count;
    for (size_t i = 0; i < near->count; i++)
        if (overlaps(&world->faces.items[near->items[i]], centre, radius, tolerance))
            near->items[kept++] = near->items[i];
    near->count = kept;
    for (size_t slot = world->indexed; slot < world->faces.count; slot++)
        if (overlaps(&world->faces.items[slot], centre, radius, tolerance))
            array_push(near, (uint32_t)slot);
}

static bool crosses_boundary(const Faces *world, Vec2 centre, double radius, double tolerance) {
    return greater(fabs(centre.x), fabs(centre.y)) + radius > 1 + tolerance ||
           centre.x + radius > faces_right(world) + tolerance;
}

static bool blocks(const Fixture *fixture, Vec2 centre, double radius, double tolerance) {
    return fixture_is_solid(fixture) && fixture_distance(fixture, centre) < radius - tolerance;
}

/* Whether a disc is clear of the sides and the fixtures, by looking at each. */
static Fit scan_arena(const Faces *world, Vec2 centre, double radius, double tolerance) {
    if (crosses_boundary(world, centre, radius, tolerance))
        return FIT_OUTSIDE;
    for (size_t i = 0; i < world->fixtures.count; i++)
        if (blocks(&world->fixtures.items[i], centre, radius, tolerance))
            return FIT_BLOCKED;
    return FIT_YES;
}

/* The same from the grid of fixtures, once scanning has cost about as much as building that. */
static Fit search_arena(Faces *world, Vec2 centre, double radius, double tolerance) {
    if (!world->fixtures_indexed && world->fixture_scans++ < LOOKS_PER_FIXTURE_SORT) {
        world->edit_looks += LOOKS_PER_FIXTURE * world->fixtures.count;
        return scan_arena(world, centre, radius, tolerance);
    }
    if (crosses_boundary(world, centre, radius, tolerance))
        return FIT_OUTSIDE;
    Indices *near = &world->near_fixtures;
    faces_index_fixtures(world);
    world->edit_looks += stroke_grid_near(&world->fixture_grid, box_around(centre, radius), near);
    world->edit_looks += LOOKS_PER_FIXTURE * near->count;
    for (size_t i = 0; i < near->count; i++)
        if (blocks(&world->fixtures.items[near->items[i]], centre, radius, tolerance))
            return FIT_BLOCKED;
    return FIT_YES;
}

Fit faces_fit(Faces *world, Vec2 centre, double radius, double tolerance) {
    faces_find_overlapped(world, centre, radius, tolerance);
    return world->near.count > 0 ? FIT_OVERLAPS : search_arena(world, centre, radius, tolerance);
}

Fit faces_fit_under(Faces *world, const FaceRules *rules, Vec2 centre, double radius, double tolerance) {
    return rules->ghosts ? search_arena(world, centre, radius, tolerance) : faces_fit(world, centre, radius, tolerance);
}

static Fit scan_all_but(const Faces *world, const Face *ignored, bool ghosts, Vec2 centre, double radius) {
    /* Neighbours are together in memory. In a crowd a disc overlaps many, and a sample from all over soon finds one. */
    const size_t strides[] = {127, 1};
    for (size_t pass = 0; pass < COUNT_OF(strides) && !ghosts; pass++)
        for (size_t i = 0; i < world->faces.count; i += strides[pass])
            if (&world->faces.items[i] != ignored && overlaps(&world->faces.items[i], centre, radius, FACES_TOUCHING))
                return FIT_OVERLAPS;
    return scan_arena(world, centre, radius, FACES_TOUCHING);
}

Fit faces_preview(const Faces *world, Vec2 centre, double radius) {
    return scan_all_but(world, NULL, false, centre, radius);
}

Fit faces_preview_under(const Faces *world, const FaceRules *rules, Vec2 centre, double radius) {
    return scan_all_but(world, NULL, rules->ghosts, centre, radius);
}

void faces_add(Faces *world, Face face) {
    array_push(&world->faces, face);
    world->may_be_resting |= face.rest != FACE_FLYING;
    if (face.id >= world->core.next_id)
        world->core.next_id = face.id + 1;
}

Fit faces_spawn(Faces *world, const FaceRules *rules, Vec2 centre, FaceRecipe recipe, int64_t generation) {
    Fit fit = faces_fit_under(world, rules, centre, recipe.radius, FACES_TOUCHING);
    if (fit == FIT_YES)
        faces_add(world, (Face){.position = centre,
                                .velocity = recipe.velocity,
                                .radius = recipe.radius,
                                .id = world->core.next_id,
                                .density = recipe.density,
                                .generation = generation,
                                .spin = rules->spin_rate});
    for (size_t i = 0; fit == FIT_OVERLAPS && rules->anger && i < world->near.count; i++)
        world->faces.items[world->near.items[i]].calm_at = world->core.clock + ANGER_SECONDS * TICKS_PER_SECOND;
    return fit;
}

const Face *faces_at(const Faces *world, Vec2 point) {
    const Face *newest = NULL;
    for (size_t i = 0; i < world->faces.count; i++) {
        const Face *face = &world->faces.items[i];
        if (overlaps(face, point, 0, FACES_TOUCHING) && (!newest || face->id > newest->id))
            newest = face;
    }
    return newest;
}

const Face *faces_find(const Faces *world, uint32_t id) {
    for (size_t i = 0; i < world->faces.count; i++)
        if (world->faces.items[i].id == id)
            return &world->faces.items[i];
    return NULL;
}

void faces_remove(Faces *world, const Face *face) {
    world->faces.items[face - world->faces.items] = world->faces.items[world->faces.count - 1];
    world->faces.count--;
    world->indexed = 0;
}

static bool is_sensible(const Face *face) {
    return isfinite(vec2_length(face->position) + vec2_length(face->velocity)) && face->radius >= MIN_RADIUS &&
           face->density >= MIN_DENSITY && face->density <= MAX_DENSITY;
}

Fit faces_preview_edit(const Faces *world, const FaceRules *rules, Face face) {
    const Face *old = faces_find(world, face.id);
    if (!old || !is_sensible(&face))
        return FIT_INVALID;
    /* Rounding may have left it a hair inside a neighbour, which is no reason to refuse it a new velocity. */
    bool stays = face.position.x == old->position.x && face.position.y == old->position.y && face.radius <= old->radius;
    return stays ? FIT_YES : scan_all_but(world, old, rules->ghosts, face.position, face.radius);
}

void faces_count_sweeps(Faces *world, size_t sweeps) {
    world->edit_looks += sweeps * (world->faces.count + LOOKS_PER_FIXTURE * world->fixtures.count);
}

Fit faces_edit(Faces *world, const FaceRules *rules, Face face) {
    faces_count_sweeps(world, 1);
    Fit fit = faces_preview_edit(world, rules, face);
    if (fit == FIT_YES) {
        face.time = 0;
        face.rest = FACE_FLYING;
        face.stamp = 0;
        face.moved_x = face.moved_y = 0;
        world->faces.items[faces_find(world, face.id) - world->faces.items] = face;
        world->indexed = 0;
    }
    return fit;
}

double faces_time_to_first_hit(const Faces *world, const FaceRules *rules, const Face *face) {
    Wall wall;
    double soonest = face_wall_time(face, rules->gravity, (RightSide){faces_right(world), 0}, &wall);
    for (size_t i = 0; i < world->fixtures.count; i++)
        if (fixture_is_solid(&world->fixtures.items[i]) || world->fixtures.items[i].kind == FIXTURE_DRAIN)
            soonest = lesser(fixture_contact_time(&world->fixtures.items[i], face, rules->gravity, soonest), soonest);
    for (size_t i = 0; i < world->faces.count && !rules->ghosts; i++) {
        Face other = world->faces.items[i];
        if (rules->gravity == 0)
            other.rest = FACE_FLYING;
        soonest = lesser(face_contact_time(face, &other, rules->gravity, soonest), soonest);
    }
    return soonest;
}
