#include "sim/faces/faces_wedge.h"

#include "sim/faces/faces_touch.h"

#define MOST_RATTLES 1000.0 /* in a tick; a gap that would give more counts as no room */
#define MOST_SLACK 0.01     /* in radii; a wider gap is room, however fast the face */
#define WIDEST_ANGLE 0.05   /* its sine; a face leaves a wider corner within WEDGE_BOUNCES */

enum { ROW_BOUNCES = 8 }; /* the faces of a row that rattles have each had this many */

static bool is_across(Vec2 normal, Vec2 other) {
    return vec2_dot(normal, other) < 0 && fabs(vec2_cross(normal, other)) <= WIDEST_ANGLE;
}

/* Of the world's `touches`, the nearest that is across from `normal`, or NULL. */
static const FaceTouch *solid_across(const Faces *world, Vec2 normal) {
    const FaceTouch *nearest = NULL;
    for (size_t i = 0; i < world->touches.count; i++) {
        const FaceTouch *touch = &world->touches.items[i];
        if (is_across(normal, touch->normal) && (!nearest || touch->gap < nearest->gap))
            nearest = touch;
    }
    return nearest;
}

/* Whether the world's `touches` and `normal` push a face from all round. */
static bool is_caged(const Faces *world, Vec2 normal) {
    Vec2 left = normal, right = normal; /* the pushes that are turned furthest from it, each way */
    for (size_t i = 0; i < world->touches.count; i++) {
        Vec2 push = world->touches.items[i].normal, *furthest = vec2_cross(normal, push) > 0 ? &left : &right;
        if (vec2_dot(normal, push) < vec2_dot(normal, *furthest))
            *furthest = push;
    }
    return vec2_cross(left, right) > WIDEST_ANGLE;
}

/* Replaces `last` by the next face of a row that runs along `normal`, as that is now. Takes their gap off `slack`,
 * and adds it to the world's `row`. */
static bool step_along_row(Tick *tick, Face *last, Vec2 normal, double *slack) {
    Faces *world = tick->world;
    world->work.looks +=
        loose_grid_near(&world->grid, 0, box_around(last->position, *slack), last->radius, true, &world->near);
    world->work.looks += world->near.count;
    Face next = {.id = NO_BODY};
    double gap = 0;
    uint32_t index = 0;
    for (size_t i = 0; i < world->near.count; i++) {
        Face other = tick->faces[world->near.items[i]];
        if (other.stamp < ROW_BOUNCES || other.rest == FACE_GONE || other.id == last->id || other.id > next.id)
            continue;
        face_advance(&other, tick->now, &tick->rules);
        FaceTouch touch = touch_of_face(&other, last->position, last->radius);
        if (touch.gap <= *slack && is_across(normal, touch.normal)) {
            next = other;
            index = world->near.items[i];
            gap = greater(touch.gap, 0);
        }
    }
    if (next.id == NO_BODY)
        return false;
    *last = next;
    *slack -= gap;
    array_push(&world->row, index);
    return true;
}

/* The speed of a hop that stays within the room that a wedged face is given. */
static double hop_within_room(const Face *face, double pull) {
    return sqrt(2 * greater(pull, 0) * WEDGE_ROOM * face->radius);
}

/* It can go on along the gap, and loses its speed across it. */
static Vec2 velocity_along_gap(const Face *face, Vec2 normal, double gravity) {
    double parting = greater(hop_within_room(face, gravity * normal.y), face_clear_speed(face->velocity));
    return vec2_add_scaled(face->velocity, normal, parting - vec2_dot(face->velocity, normal));
}

/* The gap narrows to less than its width. All its bounces there would turn it round, or bring it to rest. */
static Vec2 velocity_out_of_gap(const Face *face, Vec2 normal, Vec2 other, const FaceRules *rules) {
    Vec2 out = vec2_perpendicular(vec2_unit(vec2_sub(normal, other)));
    double speed = greater(rules->wall_loss > 0 ? 0 : vec2_length(face->velocity), face_highest_hop(rules->gravity));
    return vec2_scale(out, vec2_dot(out, vec2_add(normal, other)) > 0 ? speed : -speed);
}

/* It has nowhere to go. Under gravity it must tremble, as nothing else would bear its weight. */
static Vec2 velocity_in_cage(const Face *face, Vec2 normal, double gravity) {
    Vec2 reflected = vec2_add_scaled(face->velocity, normal, -2 * vec2_dot(face->velocity, normal));
    Vec2 heading = vec2_unit(vec2_add_scaled(reflected, normal, face_least_hop(gravity) + face_clear_speed(reflected)));
    return vec2_scale(heading, hop_within_room(face, gravity));
}

static bool find_outcome(Tick *tick, const Face *face, const FaceTouch *hit, Vec2 *velocity) {
    Faces *world = tick->world;
    double closing = fabs(vec2_dot(face->velocity, hit->normal)), gravity = tick->rules.gravity;
    double slack =
               lesser(closing * TICK_SECONDS / MOST_RATTLES, MOST_SLACK * face->radius) + 4 * WEDGE_ROOM * face->radius,
           width = 0;
    Face last = *face;
    world->row.count = 0;
    do {
        width += 2 * last.radius;
        faces_find_solids_near(world, last.position, last.radius, slack, tick->right);
        const FaceTouch *across = solid_across(world, hit->normal);
        if (across) {
            bool passes = touches_let_pass(hit, across, width) || vec2_cross(hit->normal, across->normal) == 0;
            *velocity = passes ? velocity_along_gap(face, hit->normal, gravity)
                               : velocity_out_of_gap(face, hit->normal, across->normal, &tick->rules);
            return true;
        }
        if (last.id == face->id && is_caged(world, hit->normal)) {
            *velocity = velocity_in_cage(face, hit->normal, gravity);
            return true;
        }
    } while (!tick->rules.ghosts && step_along_row(tick, &last, hit->normal, &slack));
    return false;
}

bool face_bounce_if_wedged(Tick *tick, Face *face, FaceTouch hit, Bounce *bounce) {
    Vec2 velocity;
    if (!find_outcome(tick, face, &hit, &velocity))
        return false;
    *bounce = (Bounce){-vec2_dot(face->velocity, hit.normal), vec2_dot(velocity, hit.normal)};
    face->velocity = velocity;
    face->is_wedged = true;
    for (size_t i = 0; i < tick->world->row.count; i++)
        tick->faces[tick->world->row.items[i]].is_wedged = true;
    face_count_bounce(face, tick->rules.gravity);
    return true;
}
