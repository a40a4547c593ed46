#include "sim/faces/faces_fixtures.h"

#include <assert.h>
#include <string.h>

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
        double distance = greater(fixture_distance(fixture, point), 0);
        double score = fixture_is_region(fixture) ? distance + slack + FACES_TOUCHING : distance;
        if (distance <= slack + FACES_TOUCHING && score <= least) {
            nearest = fixture;
            least = score;
        }
    }
    return nearest;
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
static Fit judge(const Faces *world, const Fixture *fixture) {
    if (!fixture_is_valid(fixture))
        return FIT_INVALID;
    if (fixture->kind == FIXTURE_SOURCE &&
        !box_holds(box_around((Vec2){0, 0}, 1 + FACES_TOUCHING), fixture_bounds(fixture)))
        return FIT_OUTSIDE;
    return world->fixtures.count < MAX_FIXTURES || find(world, fixture->id) ? FIT_YES : FIT_FULL;
}

Fit faces_preview_fixture(const Faces *world, Fixture fixture) {
    Fit fit = judge(world, &fixture);
    for (size_t i = 0; i < world->faces.count && fit == FIT_YES && fixture_is_solid(&fixture); i++)
        if (cuts(&fixture, &world->faces.items[i]))
            fit = FIT_OVERLAPS;
    return fit;
}

/* As the preview, but asks only the faces in a circle around it. */
static Fit fit_fixture(Faces *world, const Fixture *fixture) {
    Fit fit = judge(world, fixture);
    if (fit != FIT_YES || !fixture_is_solid(fixture))
        return fit;
    Box2 bounds = fixture_bounds(fixture);
    Vec2 half = vec2_scale(vec2_sub(bounds.high, bounds.low), 0.5);
    faces_find_overlapped(world, vec2_add(bounds.low, half), vec2_length(half), 0);
    for (size_t i = 0; i < world->near.count; i++)
        if (cuts(fixture, &world->faces.items[world->near.items[i]]))
            return FIT_OVERLAPS;
    return FIT_YES;
}

static void note_change(Faces *world) {
    world->fixtures_indexed = false;
    world->fixture_scans = 0;
}

static Fixture tidied(Fixture fixture) {
    if (fixture_is_region(&fixture))
        fixture.region.box = fixture_bounds(&fixture);
    return fixture;
}

Fit faces_add_fixture(Faces *world, Fixture fixture) {
    fixture.id = world->last_fixture_id + 1;
    Fit fit = fit_fixture(world, &fixture);
    if (fit == FIT_YES) {
        array_push(&world->fixtures, tidied(fixture));
        world->last_fixture_id = fixture.id;
        note_change(world);
    }
    return fit;
}

Fit faces_replace_fixture(Faces *world, Fixture fixture) {
    Fixture *old = find(world, fixture.id);
    Fit fit = old ? fit_fixture(world, &fixture) : FIT_INVALID;
    if (fit == FIT_YES) {
        *old = tidied(fixture);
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
    assert(world->homes.count == 0 || world->homes.items[world->homes.count - 1].face < home.face);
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

static Stroke stroke_of(const Fixture *fixture, uint32_t index) {
    if (fixture->kind == FIXTURE_WALL)
        return (Stroke){fixture->wall.from, fixture->wall.to, {0, 0}, index};
    Box2 bounds = fixture_bounds(fixture);
    Vec2 half = vec2_scale(vec2_sub(bounds.high, bounds.low), 0.5), centre = vec2_add(bounds.low, half);
    return (Stroke){centre, centre, half, index};
}

void faces_index_fixtures(Faces *world) {
    if (world->fixtures_indexed)
        return;
    world->fixture_grid.strokes.count = world->sources.count = world->solid_count = 0;
    for (uint32_t i = 0; i < world->fixtures.count; i++) {
        const Fixture *fixture = &world->fixtures.items[i];
        world->solid_count += fixture_is_solid(fixture);
        if (fixture->kind == FIXTURE_SOURCE)
            array_push(&world->sources, i);
        else if (fixture->kind != FIXTURE_ZONE || world->homes.count > 0)
            array_push(&world->fixture_grid.strokes, stroke_of(fixture, i));
    }
    stroke_grid_build(&world->fixture_grid);
    world->fixtures_indexed = true;
}
