#include "sim/faces/faces_touch.h"

#include "sim/faces/face_bounce.h"

FaceTouch touch_of_side(Wall wall, double right, Vec2 centre, double radius) {
    Vec2 outward = wall_outward(wall), along = vec2_perpendicular(outward);
    Vec2 middle = wall == WALL_RIGHT ? (Vec2){right, 0} : outward;
    return (FaceTouch){.shape = {{vec2_sub(middle, along), vec2_add(middle, along)}, 0},
                       .normal = vec2_scale(outward, -1),
                       .gap = vec2_dot(vec2_sub(middle, centre), outward) - radius};
}

static FaceTouch touch_of_fixture(const Fixture *fixture, Vec2 centre, double radius) {
    return (FaceTouch){fixture_shape(fixture), fixture_normal(fixture, centre),
                       fixture_distance(fixture, centre) - radius, fixture};
}

FaceTouch touch_of_face(const Face *face, Vec2 centre, double radius) {
    Vec2 offset = vec2_sub(centre, face->position);
    double distance = vec2_length(offset);
    return (FaceTouch){.shape = {{face->position, face->position}, face->radius},
                       .normal = distance > 0 ? vec2_scale(offset, 1 / distance) : offset,
                       .gap = distance - face->radius - radius};
}

static bool is_listed(const Faces *world, const Fixture *fixture) {
    for (size_t i = 0; i < world->touches.count; i++)
        if (world->touches.items[i].fixture == fixture)
            return true;
    return false;
}

void faces_find_solids_near(Faces *world, Vec2 centre, double radius, double slack, RightSide right) {
    world->touches.count = 0;
    bool is_by_a_side = greater(fabs(centre.x), fabs(centre.y)) + radius + slack >= lesser(right.x, 1);
    for (Wall wall = WALL_LEFT; wall <= WALL_CEILING && is_by_a_side; wall++) {
        FaceTouch side = touch_of_side(wall, right.x, centre, radius);
        if (side.gap <= slack && (wall != WALL_RIGHT || right.velocity == 0))
            array_push(&world->touches, side);
    }
    Indices *near = &world->near_fixtures;
    world->work.looks += stroke_grid_near(&world->fixture_grid, box_around(centre, radius + slack), near);
    world->work.looks += near->count;
    for (size_t i = 0; i < near->count; i++) {
        const Fixture *fixture = &world->fixtures.items[near->items[i]];
        if (!fixture_is_solid(fixture) || fixture_distance(fixture, centre) > radius + slack)
            continue;
        world->work.looks += world->touches.count;
        if (!is_listed(world, fixture))
            array_push(&world->touches, touch_of_fixture(fixture, centre, radius));
    }
}

bool touches_let_pass(const FaceTouch *a, const FaceTouch *b, double width) {
    return capsule_gap(a->shape, b->shape) >= width - 2 * FACES_TOUCHING;
}
