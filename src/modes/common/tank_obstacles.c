#include "modes/common/tank_obstacles.h"

#include "modes/common/solids.h"

#define TOWARD_LIGHT ((Vec3){-0.42, 0.85, 0.32})
enum { CORNERS = 10, TOP_SLICE = OBSTACLE_SLICES - 1 };

static bool is_rock(const Obstacle *obstacle) {
    return obstacle->centre.y <= -TANK_HALF.y;
}

/* Slice 0 of a rock is its base, and slice n lies between rings n - 1 and n. This is a ring's angle above the floor. */
static double latitude_of(double ring) {
    return PI / 2 * ring / TOP_SLICE;
}

/* The slices of a float are the lengths of its line, and then the ball. */
static Vec3 point_on_line(const Obstacle *obstacle, double slice) {
    double length = obstacle->centre.y - obstacle->radius + TANK_HALF.y;
    return (Vec3){obstacle->centre.x, length * slice / TOP_SLICE - TANK_HALF.y, obstacle->centre.z};
}

Vec3 tank_slice_centre(const Obstacle *obstacle, int slice) {
    if (!is_rock(obstacle))
        return slice == TOP_SLICE ? obstacle->centre : point_on_line(obstacle, slice + 0.5);
    double height = obstacle->radius * obstacle->stretch * sin(latitude_of(greater(slice - 0.5, 0)));
    return vec3_add(obstacle->centre, (Vec3){0, height, 0});
}

static Random random_for(const Obstacle *rock, int ring, int corner) {
    return random_stream((uint64_t)(1000 * rock->radius), (uint64_t)ring * CORNERS + (uint64_t)(corner % CORNERS));
}

/* The corners are on or a little inside the egg that the fish go round, so no fish is ever inside the stone. */
static Vec3 corner_of(const Obstacle *rock, int ring, int corner) {
    Random random = random_for(rock, ring, corner);
    double roughness = 0.15 * (TOP_SLICE - ring) / TOP_SLICE; /* none at the top, where all corners are one */
    double reach = rock->radius * (1 - random_between(&random, 0, roughness));
    double around = 2 * PI * (corner + 0.5 * ring + random_between(&random, -0.25, 0.25)) / CORNERS;
    double up = latitude_of(ring + (ring > 0 && ring < TOP_SLICE ? random_between(&random, -0.3, 0.15) : 0));
    Vec3 way = {cos(up) * cos(around), sin(up) * rock->stretch, cos(up) * sin(around)};
    return vec3_add_scaled(rock->centre, way, reach);
}

/* The corners go anticlockwise as seen from outside. Moss grows on what faces up. */
static void draw_facet(Vec3 a, Vec3 b, Vec3 c, const TankPaints *paints, const Stage *stage) {
    Vec3 normal = vec3_unit(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)));
    if (vec3_dot(normal, vec3_sub(camera_eye(stage->camera), a)) <= 0)
        return;
    Projected corners[] = {tank_project(a, stage), tank_project(b, stage), tank_project(c, stage)};
    Colour colour = colour_mix(paints->stone, paints->leaf, 0.9 * (normal.y - 0.5));
    colour = colour_mix(paints->shade, colour, 0.58 + 0.55 * vec3_dot(normal, TOWARD_LIGHT));
    colour = tank_dimmed(colour, corners[0], stage);
    draw_triangle(stage->list, corners[0].at, corners[1].at, corners[2].at, colour);
    for (int i = 0; i < 3; i++) /* or what is behind would show through the seams */
        draw_line(stage->list, corners[i].at, corners[(i + 1) % 3].at, 1, colour);
}

static void draw_rock_slice(const Obstacle *rock, int slice, const TankPaints *paints, const Stage *stage) {
    for (int i = 0; i < CORNERS; i++) {
        Vec3 upper = corner_of(rock, slice, i), next_upper = corner_of(rock, slice, i + 1);
        if (slice == 0) {
            draw_facet(rock->centre, upper, next_upper, paints, stage);
            continue;
        }
        Vec3 lower = corner_of(rock, slice - 1, i), next_lower = corner_of(rock, slice - 1, i + 1);
        draw_facet(lower, upper, next_lower, paints, stage);
        if (slice < TOP_SLICE)
            draw_facet(next_lower, upper, next_upper, paints, stage);
    }
}

static void draw_float_slice(const Obstacle *ball, int slice, const TankPaints *paints, const Stage *stage) {
    const double rope = 0.003, weight = 0.011;
    if (slice == TOP_SLICE) {
        solids_draw_sphere(ball->centre, ball->radius, colour_mix(colour_hex(0xD85868), paints->deep, 0.2), stage);
        return;
    }
    Projected from = tank_project(point_on_line(ball, slice), stage);
    Projected to = tank_project(point_on_line(ball, slice + 1), stage);
    draw_line(stage->list, from.at, to.at, greater(rope * from.scale, 1),
              colour_mix(colour_hex(0xC8B088), stage->palette->text, 0.4));
    if (slice == 0) {
        Vec3 centre = vec3_add(point_on_line(ball, 0), (Vec3){0, 0.5 * weight, 0}), aside = {weight, 0, 0};
        draw_limb(stage->list, tank_project(vec3_sub(centre, aside), stage).at,
                  tank_project(vec3_add(centre, aside), stage).at, 0.6 * weight * from.scale, 0.6 * weight * from.scale,
                  colour_mix(paints->stone, paints->shade, 0.4));
    }
}

void tank_draw_slice(const Obstacle *obstacle, int slice, const TankPaints *paints, const Stage *stage) {
    if (is_rock(obstacle))
        draw_rock_slice(obstacle, slice, paints, stage);
    else
        draw_float_slice(obstacle, slice, paints, stage);
}

void tank_draw_shadow(const Obstacle *obstacle, const TankPaints *paints, const Stage *stage) {
    enum { PATCHES = 4 };
    if (camera_eye(stage->camera).y <= -TANK_HALF.y)
        return;
    /* A row of patches, from under its lowest part to where the light throws its highest. */
    double top = obstacle->centre.y + obstacle->radius * obstacle->stretch + TANK_HALF.y;
    double bottom = is_rock(obstacle) ? 0 : top - 2 * obstacle->radius;
    for (int i = 0; i < PATCHES; i++) {
        double height = bottom + (top - bottom) * i / (PATCHES - 1);
        Vec3 at = {obstacle->centre.x - height * TOWARD_LIGHT.x / TOWARD_LIGHT.y, -TANK_HALF.y, obstacle->centre.z};
        tank_draw_patch(at, 1.5 * obstacle->radius,
                        colour_faded(paints->shade, is_rock(obstacle) ? 0.9 - 0.18 * i : 0.2), stage);
    }
}
