/* Adding, finding, changing and removing faces between ticks. */
#include "sim/faces/faces.h"

#include "base/threads.h"
#include "sim/faces/faces_scratch.h"

#include <string.h>

enum { CELLS_FOR_WALLS = 128, CELLS_FOR_ROTORS = 32 }; /* each way, in the grid of fixtures */
enum { LOOKS_PER_SORT = 32, LOOKS_PER_FIXTURE_SORT = 256 };
enum { LOOKS_PER_FIXTURE = 4, LOOKS_PER_FIND = 4 }; /* what these cost, beside going through the faces in order */

void faces_make_scratch(Faces *world) {
    if (!world->scratch)
        world->scratch = memory_zeroed(sizeof *world->scratch);
}

static void put_courses(Faces *world, Leg leg, double gravity, double inset) {
    faces_make_scratch(world);
    LooseGrid *shared = &world->scratch->grid;
    loose_grid_resize(shared, world->faces.count);
    shared->absent = 0;
    shared->beyond = 0;
    shared->sag = (float)(gravity * square(leg.end - leg.start) / 2);
    shared->blur = world->may_be_resting ? shared->sag / 4 : 0;
    shared->inset = (float)inset;
    shared->fineness = leg.start > 0 ? shared->fineness : 0;
    const LooseGrid grid = *shared; /* a copy, which the stores below cannot be suspected of changing */
    const Face *faces = world->faces.items;
    OMP_FOR_IF(
        grid.count >= FACES_WORTH_THREADS, firstprivate(grid),
        for (size_t i = 0; i < grid.count; i++) { loose_grid_put(&grid, i, face_course(&faces[i], leg, gravity)); })
}

/* Leaves out of the grid the faces that are beyond a `horizon`. */
static void index_open_space(Faces *world, Leg leg, double gravity, double horizon) {
    LooseGrid *grid = &world->scratch->grid;
    grid->beyond = 1;
    for (size_t i = 0; i < grid->count; i++) {
        const Face *face = &world->faces.items[i];
        if (box_meets(face_path(face, leg.start, leg.end, face_pull(face, gravity)),
                      box_around((Vec2){0, 0}, horizon))) {
            grid->beyond = (float)greater(grid->beyond, greater(fabsf(grid->x.items[i]), fabsf(grid->y.items[i])));
        } else {
            loose_grid_put(grid, i, (Course){0});
            grid->absent++;
        }
    }
}

static void build_grid(Faces *world, Vec2 half) {
    loose_grid_build(&world->scratch->grid, half);
    world->indexed = world->scratch->grid.absent > 0 ? 0 : world->faces.count;
    world->scanned = 0;
}

/* Over the horizon, floats could not tell the faces' places apart, and a falling crowd would cross hundreds of cells a
 * tick. */
void faces_index(Faces *world, Leg leg, double gravity, double inset) {
    put_courses(world, leg, gravity, inset);
    bool is_open_crowd = world->is_open && world->faces.count > MOST_FAR_SIGHTED;
    double horizon = is_open_crowd ? 2 * world->scratch->fixture_grid.half : FACES_HORIZON;
    if (world->is_open)
        index_open_space(world, leg, gravity, horizon);
    build_grid(world, is_open_crowd ? (Vec2){horizon, horizon} : faces_half(world));
}

/* Between ticks, a search must find a face wherever it is. */
static void index_for_edits(Faces *world) {
    put_courses(world, (Leg){0}, 0, 0);
    if (world->is_open)
        index_open_space(world, (Leg){0}, 0, INFINITY);
    build_grid(world, faces_half(world));
}

static bool overlaps(const Face *face, Vec2 centre, double radius, double tolerance) {
    Vec2 offset = vec2_sub(face->position, centre);
    return vec2_dot(offset, offset) < square(face->radius + radius - tolerance);
}

/* Faces newer than the grid are looked at one by one, until that has cost about as much as building it again. */
void faces_find_overlapped(Faces *world, Vec2 centre, double radius, double tolerance) {
    faces_make_scratch(world);
    world->scanned += world->faces.count - world->indexed;
    world->edit_looks += world->indexed == 0 ? world->faces.count : 0;
    if (world->scanned > LOOKS_PER_SORT * world->faces.count)
        index_for_edits(world);
    Indices *near = &world->scratch->near;
    near->count = 0;
    if (world->indexed > 0)
        loose_grid_near(&world->scratch->grid, 0, (Box2){centre, centre}, radius, false, near);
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
    Vec2 half = faces_half(world);
    if (world->is_open)
        return false;
    return fabs(centre.x) + radius > half.x + tolerance || fabs(centre.y) + radius > half.y + tolerance ||
           centre.x + radius > faces_right(world) + tolerance;
}

static bool blocks(const Fixture *fixture, Vec2 centre, double radius, double tolerance) {
    return fixture_is_solid(fixture) && fixture_distance(fixture, centre) < radius - tolerance;
}

/* Whether a disc is clear of the sides and the fixtures, by looking at each. */
static BounceStatus scan_arena(const Faces *world, Vec2 centre, double radius, double tolerance) {
    if (crosses_boundary(world, centre, radius, tolerance))
        return BOUNCE_OUTSIDE;
    for (size_t i = 0; i < world->fixtures.count; i++)
        if (blocks(&world->fixtures.items[i], centre, radius, tolerance))
            return BOUNCE_BLOCKED;
    return BOUNCE_OK;
}

/* The same from the grid of fixtures, once scanning has cost about as much as building that. */
static BounceStatus search_arena(Faces *world, Vec2 centre, double radius, double tolerance) {
    if (!world->fixtures_indexed && world->fixture_scans++ < LOOKS_PER_FIXTURE_SORT) {
        world->edit_looks += LOOKS_PER_FIXTURE * world->fixtures.count;
        return scan_arena(world, centre, radius, tolerance);
    }
    if (crosses_boundary(world, centre, radius, tolerance))
        return BOUNCE_OUTSIDE;
    faces_index_fixtures(world);
    Indices *near = &world->scratch->near_fixtures;
    world->edit_looks += stroke_grid_near(&world->scratch->fixture_grid, box_around(centre, radius), near);
    world->edit_looks += LOOKS_PER_FIXTURE * near->count;
    for (size_t i = 0; i < near->count; i++)
        if (blocks(&world->fixtures.items[near->items[i]], centre, radius, tolerance))
            return BOUNCE_BLOCKED;
    return BOUNCE_OK;
}

BounceStatus faces_fit(Faces *world, Vec2 centre, double radius, double tolerance) {
    faces_find_overlapped(world, centre, radius, tolerance);
    return world->scratch->near.count > 0 ? BOUNCE_OVERLAPS : search_arena(world, centre, radius, tolerance);
}

BounceStatus faces_fit_under(Faces *world, const FaceRules *rules, Vec2 centre, double radius, double tolerance) {
    return rules->ghosts ? search_arena(world, centre, radius, tolerance) : faces_fit(world, centre, radius, tolerance);
}

static BounceStatus scan_all_but(const Faces *world, const Face *ignored, bool ghosts, Vec2 centre, double radius) {
    /* Neighbours are together in memory. In a crowd a disc overlaps many, and a sample from all over soon finds one. */
    const size_t strides[] = {127, 1};
    for (size_t pass = 0; pass < COUNT_OF(strides) && !ghosts; pass++)
        for (size_t i = 0; i < world->faces.count; i += strides[pass])
            if (&world->faces.items[i] != ignored && overlaps(&world->faces.items[i], centre, radius, FACES_TOUCHING))
                return BOUNCE_OVERLAPS;
    return scan_arena(world, centre, radius, FACES_TOUCHING);
}

BounceStatus faces_preview(const Faces *world, Vec2 centre, double radius) {
    return scan_all_but(world, NULL, false, centre, radius);
}

BounceStatus faces_preview_under(const Faces *world, const FaceRules *rules, Vec2 centre, double radius) {
    return scan_all_but(world, NULL, rules->ghosts, centre, radius);
}

/* Each test is false for a NaN. A run may leave a face faster than any that can be typed. */
static bool is_sensible(const Face *face) {
    return isfinite(vec2_length(face->position) + vec2_length(face->velocity) + face->angle + face->spin) &&
           face->radius >= MIN_RADIUS && face->radius <= MAX_FIXTURE_REACH && face->density >= MIN_DENSITY &&
           face->density <= MAX_DENSITY && face->generation >= 1;
}

void faces_add(Faces *world, Face face) {
    INVARIANT(face.radius > 0 && face.density > 0 && face.time == 0);
    array_push(&world->faces, face);
    world->may_be_resting |= face.rest != FACE_FLYING;
    if (face.id >= world->core.next_id)
        world->core.next_id = face.id + 1;
}

BounceStatus faces_spawn(Faces *world, const FaceRules *rules, Vec2 centre, FaceRecipe recipe, int64_t generation) {
    Face face = {.position = centre,
                 .velocity = recipe.velocity,
                 .radius = recipe.radius,
                 .id = world->core.next_id,
                 .density = recipe.density,
                 .generation = generation,
                 .spin = rules->spin_rate};
    if (!is_sensible(&face))
        return BOUNCE_INVALID;
    if (world->faces.count >= MAX_BODIES || face.id == NO_BODY)
        return BOUNCE_FULL;
    BounceStatus fit = faces_fit_under(world, rules, centre, recipe.radius, FACES_TOUCHING);
    if (fit == BOUNCE_OK)
        faces_add(world, face);
    for (size_t i = 0; fit == BOUNCE_OVERLAPS && rules->anger && i < world->scratch->near.count; i++)
        world->faces.items[world->scratch->near.items[i]].calm_at =
            world->core.clock + ANGER_SECONDS * TICKS_PER_SECOND;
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

/* Drops the ties of the face at one index, and follows another face that is about to move there. */
static void retie(Faces *world, uint32_t removed, uint32_t moved) {
    size_t kept = 0;
    FOR_EACH (Tie, tie, &world->ties) {
        if (tie->ends[0] == removed || tie->ends[1] == removed)
            continue;
        for (int end = 0; end < 2; end++)
            tie->ends[end] = tie->ends[end] == moved ? removed : tie->ends[end];
        world->ties.items[kept++] = *tie;
    }
    world->ties.count = kept;
}

void faces_unstick(Faces *world, const Face *face) {
    const Face *faces = world->faces.items;
    size_t kept = 0;
    FOR_EACH (const Tie, tie, &world->ties)
        if (!tie_is_bond(tie) || (face && face != &faces[tie->ends[0]] && face != &faces[tie->ends[1]]))
            world->ties.items[kept++] = *tie;
    world->ties.count = kept;
}

void faces_remove_all(Faces *world) {
    world->faces.count = world->ties.count = world->indexed = 0;
}

void faces_remove(Faces *world, const Face *face) {
    INVARIANT(face >= world->faces.items && face < world->faces.items + world->faces.count);
    retie(world, (uint32_t)(face - world->faces.items), (uint32_t)world->faces.count - 1);
    world->faces.items[face - world->faces.items] = world->faces.items[world->faces.count - 1];
    world->faces.count--;
    world->indexed = 0;
}

BounceStatus faces_preview_edit(const Faces *world, const FaceRules *rules, Face face) {
    const Face *old = faces_find(world, face.id);
    if (!old || !is_sensible(&face))
        return BOUNCE_INVALID;
    /* Rounding may have left it a hair inside a neighbour, which is no reason to refuse it a new velocity. */
    bool stays = face.position.x == old->position.x && face.position.y == old->position.y && face.radius <= old->radius;
    return stays ? BOUNCE_OK : scan_all_but(world, old, rules->ghosts, face.position, face.radius);
}

void faces_count_sweeps(Faces *world, size_t sweeps) {
    world->edit_looks += sweeps * (world->faces.count + LOOKS_PER_FIXTURE * world->fixtures.count + world->ties.count);
}

BounceStatus faces_edit(Faces *world, const FaceRules *rules, Face face) {
    faces_count_sweeps(world, 1);
    BounceStatus fit = faces_preview_edit(world, rules, face);
    if (fit == BOUNCE_OK) {
        face.time = 0;
        face.rest = FACE_FLYING;
        face.stamp = 0;
        face.moved_x = face.moved_y = 0;
        Face *old = &world->faces.items[faces_find(world, face.id) - world->faces.items];
        if (face.position.x != old->position.x || face.position.y != old->position.y || face.radius != old->radius)
            faces_unstick(world, old);
        *old = face;
        world->indexed = 0;
    }
    return fit;
}

#define LONGEST_FORESIGHT 60.0 /* seconds, where no floor will end a fall */

double faces_time_to_first_hit(const Faces *world, const FaceRules *rules, const Face *face) {
    Wall wall;
    double soonest = face_wall_time(face, rules->gravity, faces_sides(world), &wall);
    if (world->is_open)
        soonest = LONGEST_FORESIGHT;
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

/* ---- The whole world at once: emptying it, copying it, and keeping it as bytes ---- */

static void free_scratch(FacesScratch *scratch) {
    Indices *lists[] = {&scratch->sources, &scratch->near,         &scratch->near_fixtures,
                        &scratch->doubted, &scratch->next_doubted, &scratch->fallen,
                        &scratch->row,     &scratch->rotors,       &scratch->new_indices};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        array_free(lists[i]);
    array_free(&scratch->began_x);
    array_free(&scratch->began_y);
    array_free(&scratch->touches);
    array_free(&scratch->floor_shares);
    array_free(&scratch->sleepers);
    array_free(&scratch->places);
    array_free(&scratch->spare);
    array_free(&scratch->last_asked);
    array_free(&scratch->by_id);
    array_free(&scratch->spare_by_id);
    tension_free(&scratch->tension);
    strips_free(&scratch->strips);
    contact_log_free(&scratch->log);
    event_queue_free(&scratch->queue);
    pairs_free(&scratch->pairs);
    loose_grid_free(&scratch->grid);
    stroke_grid_free(&scratch->fixture_grid);
    free(scratch);
}

static void forget_scratch(Faces *world) {
    world->indexed = 0;
    world->fixtures_indexed = false;
    world->may_be_resting = true;
}

void faces_free(Faces *world) {
    array_free(&world->faces);
    array_free(&world->fixtures);
    array_free(&world->ties);
    array_free(&world->homes);
    array_free(&world->contacts);
    array_free(&world->exits);
    if (world->scratch)
        free_scratch(world->scratch);
    world->scratch = NULL;
    forget_scratch(world);
}

void faces_clear(Faces *world) {
    world->faces.count = 0;
    world->core.next_id = 0;
    world->core.slowed = world->core.halted = false;
    world->fixtures.count = world->ties.count = world->homes.count = 0;
    world->last_fixture_id = world->last_string_number = 0;
    world->piston = (Piston){0};
    forget_scratch(world);
}

bool faces_resize(Faces *world, Vec2 half) {
    const double slack = 1e-9; /* a run may leave a face this far into a side */
    Box2 room = box_grown(box_centred(half), slack);
    faces_count_sweeps(world, 1);
    FOR_EACH (const Face, face, &world->faces)
        if (!world->is_open && !box_holds(room, box_around(face->position, face->radius)))
            return false;
    FOR_EACH (const Fixture, fixture, &world->fixtures)
        if (fixture_makes_faces(fixture) &&
            !box_holds(box_grown(box_centred(half), FACES_TOUCHING), fixture_bounds(fixture)))
            return false;
    world->half = half;
    world->piston = (Piston){0};
    forget_scratch(world);
    return true;
}

void faces_snapshot(const Faces *world, Bytes *bytes) {
    bytes_append(bytes, &world->core, sizeof world->core);
    bytes_append(bytes, &world->half, sizeof world->half);
    bytes_append_array(bytes, &world->faces);
    bytes_append_array(bytes, &world->fixtures);
    bytes_append(bytes, &world->last_fixture_id, sizeof world->last_fixture_id);
    bytes_append_array(bytes, &world->ties);
    bytes_append(bytes, &world->last_string_number, sizeof world->last_string_number);
    bytes_append(bytes, &world->piston, sizeof world->piston);
    bytes_append(bytes, &world->is_open, sizeof world->is_open);
}

void faces_restore(Faces *world, const char *snapshot) {
    bytes_take(&snapshot, &world->core, sizeof world->core);
    bytes_take(&snapshot, &world->half, sizeof world->half);
    bytes_take_array(&snapshot, &world->faces);
    bytes_take_array(&snapshot, &world->fixtures);
    bytes_take(&snapshot, &world->last_fixture_id, sizeof world->last_fixture_id);
    bytes_take_array(&snapshot, &world->ties);
    bytes_take(&snapshot, &world->last_string_number, sizeof world->last_string_number);
    bytes_take(&snapshot, &world->piston, sizeof world->piston);
    bytes_take(&snapshot, &world->is_open, sizeof world->is_open);
    forget_scratch(world);
}

void faces_copy(Faces *to, const Faces *from) {
    to->core = from->core;
    to->half = from->half;
    to->rules = from->rules;
    array_copy(&to->faces, &from->faces);
    array_copy(&to->fixtures, &from->fixtures);
    to->last_fixture_id = from->last_fixture_id;
    array_copy(&to->ties, &from->ties);
    to->last_string_number = from->last_string_number;
    to->piston = from->piston;
    to->is_open = from->is_open;
    array_copy(&to->homes, &from->homes);
    array_copy(&to->contacts, &from->contacts);
    array_copy(&to->exits, &from->exits);
    to->last_collision = from->last_collision;
    to->impulse = from->impulse;
    to->work = from->work;
    to->allowed = from->allowed;
    to->ticks = from->ticks; /* so that both reorder their faces together */
    forget_scratch(to);
}

static int compare_ids(const void *id, const void *fixture) {
    uint32_t wanted = *(const uint32_t *)id, found = ((const Fixture *)fixture)->id;
    return (wanted > found) - (wanted < found);
}

static Fixture *find(const Faces *world, uint32_t id) {
    size_t count = world->fixtures.count;
    return count > 0 ? bsearch(&id, world->fixtures.items, count, sizeof(Fixture), compare_ids) : NULL;
}

const Fixture *faces_find_fixture(const Faces *world, uint32_t id) {
    return find(world, id);
}

const Fixture *faces_fixture_at(const Faces *world, Vec2 point, double slack) {
    const Fixture *nearest = NULL;
    double least = INFINITY;
    for (size_t i = 0; i < world->fixtures.count; i++) {
        const Fixture *fixture = &world->fixtures.items[i];
        double distance = greater(fixture_grip_distance(fixture, point), 0);
        int rank = fixture_is_region(fixture) ? 2 : fixture_is_rotor(fixture);
        double score = distance + rank * (slack + 2 * FACES_TOUCHING);
        if (distance <= slack + FACES_TOUCHING && score <= least) {
            nearest = fixture;
            least = score;
        }
    }
    return nearest;
}

const Fixture *faces_plunger(const Faces *world) {
    FOR_EACH (const Fixture, fixture, &world->fixtures)
        if (fixture->kind == FIXTURE_PLUNGER)
            return fixture;
    return NULL;
}

bool faces_has_flipper(const Faces *world, const char *name) {
    FOR_EACH (const Fixture, fixture, &world->fixtures)
        if (fixture->kind == FIXTURE_FLIPPER && strcmp(fixture->rotor.name, name) == 0)
            return true;
    return false;
}

size_t faces_count_in(const Faces *world, const Region *zone) {
    size_t count = 0;
    for (size_t i = 0; i < world->faces.count; i++)
        count += box_has(zone->box, world->faces.items[i].position);
    return count;
}

static bool cuts(const Fixture *fixture, const Face *face) {
    return fixture_distance(fixture, face->position) < face->radius - FACES_TOUCHING;
}

/* All the reasons to refuse a fixture but the faces. */
static BounceStatus judge(const Faces *world, const Fixture *fixture) {
    if (!fixture_is_valid(fixture))
        return BOUNCE_INVALID;
    if (fixture_makes_faces(fixture) &&
        !box_holds(box_grown(box_centred(faces_half(world)), FACES_TOUCHING), fixture_bounds(fixture)))
        return BOUNCE_OUTSIDE;
    return world->fixtures.count < MAX_FIXTURES || find(world, fixture->id) ? BOUNCE_OK : BOUNCE_FULL;
}

BounceStatus faces_preview_fixture(const Faces *world, Fixture fixture) {
    fixture = fixture_completed(fixture);
    BounceStatus fit = judge(world, &fixture);
    for (size_t i = 0; i < world->faces.count && fit == BOUNCE_OK && fixture_is_solid(&fixture); i++)
        if (cuts(&fixture, &world->faces.items[i]))
            fit = BOUNCE_OVERLAPS;
    return fit;
}

/* As the preview, but asks only the faces in a circle around it. */
static BounceStatus fit_fixture(Faces *world, const Fixture *fixture) {
    BounceStatus fit = judge(world, fixture);
    if (fit != BOUNCE_OK || !fixture_is_solid(fixture))
        return fit;
    Box2 bounds = fixture_bounds(fixture);
    Vec2 half = vec2_scale(vec2_sub(bounds.high, bounds.low), 0.5);
    faces_find_overlapped(world, vec2_add(bounds.low, half), vec2_length(half), 0);
    for (size_t i = 0; i < world->scratch->near.count; i++)
        if (cuts(fixture, &world->faces.items[world->scratch->near.items[i]]))
            return BOUNCE_OVERLAPS;
    return BOUNCE_OK;
}

static void note_change(Faces *world) {
    world->fixtures_indexed = false;
    world->fixture_scans = 0;
}

BounceStatus faces_add_fixture(Faces *world, Fixture fixture) {
    fixture = fixture_completed(fixture);
    fixture.id = world->last_fixture_id + 1;
    BounceStatus fit = fit_fixture(world, &fixture);
    if (fit == BOUNCE_OK) {
        array_push(&world->fixtures, fixture);
        world->last_fixture_id = fixture.id;
        note_change(world);
    }
    return fit;
}

BounceStatus faces_replace_fixture(Faces *world, Fixture fixture) {
    fixture = fixture_completed(fixture);
    Fixture *old = find(world, fixture.id);
    BounceStatus fit = old ? fit_fixture(world, &fixture) : BOUNCE_INVALID;
    if (fit == BOUNCE_OK) {
        *old = fixture;
        note_change(world);
    }
    return fit;
}

bool faces_erase_fixture(Faces *world, uint32_t id) {
    Fixture *fixture = find(world, id);
    if (!fixture)
        return false;
    const Fixture *last = &world->fixtures.items[--world->fixtures.count];
    memmove(fixture, fixture + 1, (size_t)(last - fixture) * sizeof *fixture);
    note_change(world);
    return true;
}

void faces_add_home(Faces *world, FaceHome home) {
    INVARIANT(world->homes.count == 0 || world->homes.items[world->homes.count - 1].face < home.face);
    array_push(&world->homes, home);
    note_change(world);
}

static int compare_faces(const void *id, const void *home) {
    uint32_t wanted = *(const uint32_t *)id, found = ((const FaceHome *)home)->face;
    return (wanted > found) - (wanted < found);
}

bool faces_zone_is_home(const Faces *world, const Fixture *zone, const Face *face) {
    size_t count = world->homes.count;
    const FaceHome *home =
        count > 0 ? bsearch(&face->id, world->homes.items, count, sizeof *home, compare_faces) : NULL;
    return home && home->zone == zone->id;
}

/* Chords, with a pen as wide as the arc bulges from them. */
static void add_arc_strokes(StrokeGrid *grid, const Arc *arc, uint32_t index) {
    const double longest = 20; /* degrees */
    int chords = (int)ceil(arc_sweep(arc) / longest);
    double bulge = arc->radius * (square(arc_sweep(arc) / chords * DEGREE) / 8 + 1e-14);
    for (int i = 0; i < chords; i++)
        array_push(
            &grid->strokes,
            (Stroke){arc_point(arc, (double)i / chords), arc_point(arc, (i + 1.0) / chords), {bulge, bulge}, index});
}

static Stroke stroke_of(const Fixture *fixture, uint32_t index) {
    if (fixture_is_solid(fixture) && !fixture_is_rotor(fixture)) {
        Capsule shape = fixture_shape(fixture, (Vec2){0, 0});
        return (Stroke){shape.spine.from, shape.spine.to, {shape.radius, shape.radius}, index};
    }
    Box2 bounds = fixture_bounds(fixture);
    Vec2 half = vec2_scale(vec2_sub(bounds.high, bounds.low), 0.5), centre = vec2_add(bounds.low, half);
    return (Stroke){centre, centre, half, index};
}

/* With open sides, a face can meet the parts of fixtures that reach out of the arena. */
static Vec2 half_with_fixtures(const Faces *world) {
    Vec2 half = faces_half(world);
    for (size_t i = 0; i < world->fixtures.count && world->is_open; i++) {
        Box2 bounds = fixture_bounds(&world->fixtures.items[i]);
        half = (Vec2){greater(half.x, greater(-bounds.low.x, bounds.high.x)),
                      greater(half.y, greater(-bounds.low.y, bounds.high.y))};
    }
    return half;
}

void faces_index_fixtures(Faces *world) {
    if (world->fixtures_indexed)
        return;
    faces_make_scratch(world);
    world->scratch->fixture_grid.strokes.count = world->scratch->sources.count = world->scratch->solid_count = 0;
    world->scratch->rotors.count = 0;
    for (uint32_t i = 0; i < world->fixtures.count; i++) {
        const Fixture *fixture = &world->fixtures.items[i];
        INVARIANT(fixture->id <= world->last_fixture_id && (i == 0 || fixture[-1].id < fixture->id));
        world->scratch->solid_count += fixture_is_solid(fixture);
        if (fixture_is_rotor(fixture))
            array_push(&world->scratch->rotors, i);
        if (fixture->kind == FIXTURE_SOURCE)
            array_push(&world->scratch->sources, i);
        else if (fixture->kind == FIXTURE_ARC)
            add_arc_strokes(&world->scratch->fixture_grid, &fixture->arc, i);
        else if (fixture->kind != FIXTURE_PLUNGER && (fixture->kind != FIXTURE_ZONE || world->homes.count > 0))
            array_push(&world->scratch->fixture_grid.strokes, stroke_of(fixture, i));
    }
    stroke_grid_build(&world->scratch->fixture_grid, half_with_fixtures(world),
                      world->scratch->rotors.count > 0 ? CELLS_FOR_ROTORS : CELLS_FOR_WALLS);
    array_resize(&world->scratch->last_asked, world->fixtures.count);
    memset(world->scratch->last_asked.items, 0, world->fixtures.count * sizeof(uint64_t));
    world->fixtures_indexed = true;
}
