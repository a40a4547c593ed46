#include "modes/common/solids_tools.h"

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
