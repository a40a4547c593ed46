#include "modes/common/tank_picture.h"

#include "modes/common/solids.h"
#include "modes/common/tank_floor.h"
#include "modes/common/tank_plants.h"
#include "modes/common/tank_water.h"
#include "sim/boids/boids.h"

/* Lengths on the screen, in pixels, from which a fish has more parts. */
#define WITH_TAIL 11.0
#define WITH_FINS 22.0

double tank_fish_length(double size, size_t count) {
    return clamp(4.5 * size, 0.015, 0.08) * cbrt(lesser(120 / (double)(count + 1), 1));
}

Colour tank_fish_colour(const Body *body, const Stage *stage) {
    static const Colour scales[FISH_COLOURS] = {
        {255, 150, 50, 255}, {255, 196, 70, 255}, {255, 120, 70, 255}, {255, 172, 60, 255}, {250, 225, 160, 255}};
    Colour colour = scales[body->id % COUNT_OF(scales)];
    return stage->palette->vivid < 1 ? colour_mix(colour, colour_hex(0xA02800), 0.45) : colour;
}

double tank_fish_beat(uint32_t id, double seconds) {
    return seconds * (2 + 0.13 * (id % 7)) + 0.381 * id;
}

Colour tank_food_colour(void) {
    return colour_hex(0x8CE85A);
}

void tank_draw_behind(double seconds, const Stage *stage) {
    TankPaints paints = tank_paints(stage->palette);
    double eye_height = camera_eye(stage->camera).y;
    tank_draw_depths(&paints, stage);
    if (eye_height < TANK_HALF.y)
        tank_draw_surface(&paints, seconds, stage);
    if (eye_height > -TANK_HALF.y)
        tank_draw_floor(&paints, seconds, stage);
    solids_draw_edges(TANK_HALF, EDGES_FAR, colour_faded(paints.light, 0.2), stage);
    tank_draw_plants(PLANTS_BEHIND, &paints, seconds, stage);
    tank_draw_shafts(&paints, seconds, stage);
    tank_draw_bubbles(&paints, seconds, stage);
}

void tank_draw_front(double seconds, const Stage *stage) {
    TankPaints paints = tank_paints(stage->palette);
    double eye_height = camera_eye(stage->camera).y;
    tank_draw_plants(PLANTS_IN_FRONT, &paints, seconds, stage);
    if (eye_height >= TANK_HALF.y)
        tank_draw_surface(&paints, seconds, stage);
    if (eye_height <= -TANK_HALF.y)
        tank_draw_underside(&paints, stage);
    solids_draw_edges(TANK_HALF, EDGES_NEAR, colour_mix(stage->palette->border, stage->palette->text, 0.3), stage);
}

typedef struct {
    const Camera *camera;
    Vec3 centre, ahead, up, sway; /* the last three are as long as the fish */
} FishFrame;

static Vec2 point_on(const FishFrame *frame, double ahead, double up, double sway) {
    Vec3 point = vec3_add_scaled(vec3_add_scaled(frame->centre, frame->ahead, ahead), frame->up, up);
    return camera_project(frame->camera, vec3_add_scaled(point, frame->sway, sway)).at;
}

void tank_draw_fish(const Fish *fish, const Stage *stage) {
    DrawList *list = stage->list;
    Projected centre = camera_project(stage->camera, fish->position);
    double pixels = fish->length * centre.scale, speed = vec3_length(fish->velocity);
    if (centre.distance < 4 * fish->length || !draw_shows(list, centre.at, pixels))
        return;
    Colour colour = tank_dimmed(fish->colour, centre, stage);
    Vec3 ahead = speed > 0 ? vec3_scale(fish->velocity, 1 / speed) : (Vec3){1, 0, 0};
    if (pixels < WITH_TAIL) {
        Vec2 along = {vec3_dot(ahead, stage->camera->right) * pixels, -vec3_dot(ahead, stage->camera->up) * pixels};
        draw_limb(list, vec2_add_scaled(centre.at, along, FISH_HEAD), vec2_add_scaled(centre.at, along, FISH_TAIL),
                  FISH_HEAD_RADIUS * pixels, FISH_TAIL_RADIUS * pixels, colour);
        return;
    }
    Vec3 side = fabs(ahead.y) < 0.999 ? vec3_unit(vec3_cross(ahead, (Vec3){0, 1, 0})) : (Vec3){0, 0, 1},
         up = vec3_cross(side, ahead);
    /* A real tail beats sideways, which from the side cannot be seen, so ours also nods. */
    Vec3 sway = vec3_scale(vec3_add_scaled(side, up, 0.45), fish->length * sin(2 * PI * fish->beat));
    FishFrame frame = {stage->camera, fish->position, vec3_scale(ahead, fish->length), vec3_scale(up, fish->length),
                       sway};
    Vec2 shoulder = point_on(&frame, 0.18, 0, 0), waist = point_on(&frame, -0.27, 0, 0.05);
    Colour fins = colour_mix(colour, colour_hex(0x701000), 0.25);

    draw_triangle(list, point_on(&frame, -0.2, 0, 0.04), point_on(&frame, -0.52, 0.17, 0.17),
                  point_on(&frame, -0.52, -0.17, 0.17), fins);
    if (pixels >= WITH_FINS) {
        draw_triangle(list, point_on(&frame, 0.22, 0.12, 0), point_on(&frame, 0, 0.25, 0.02),
                      point_on(&frame, -0.12, 0.05, 0.02), fins);
        draw_limb(list, shoulder, point_on(&frame, 0.4, -0.01, 0), 0.145 * pixels, 0.05 * pixels, colour);
    }
    draw_limb(list, shoulder, waist, 0.15 * pixels, 0.035 * pixels, colour);
    double facing = vec3_dot(side, stage->camera->back);
    if (pixels >= WITH_FINS && vec3_dot(ahead, stage->camera->back) > -0.75) {
        frame.sway = vec3_scale(side, copysign(fish->length, facing));
        draw_disc(list, point_on(&frame, 0.31, 0.03, 0.06), 0.032 * pixels, colour_hex(0x101018));
    }
}

void tank_draw_food(Vec3 position, Colour colour, const Stage *stage) {
    const double radius = 0.0035;
    Projected at = camera_project(stage->camera, position);
    double pixels = greater(radius * at.scale, 1);
    if (at.scale <= 0)
        return;
    if (pixels > 2) /* a rim, or it would be lost among the leaves */
        draw_disc(stage->list, at.at, 1.35 * pixels, colour_faded(colour_hex(0x102008), 0.7));
    draw_disc(stage->list, at.at, pixels, tank_dimmed(colour, at, stage));
}
