#include "modes/common/tank_paints.h"

#include "sim/boids/boids.h"

/* The same hue, as bright as it goes. */
static Colour brightest(Colour colour) {
    double gain = 255 / greater(greater(colour.red, colour.green), greater(colour.blue, 1));
    return (Colour){(uint8_t)(colour.red * gain), (uint8_t)(colour.green * gain), (uint8_t)(colour.blue * gain), 255};
}

TankPaints tank_paints(const Palette *palette) {
    Colour water = palette->water, black = colour_hex(0);
    if (palette->vivid < 1) /* a pale theme, where light shows only if the water is made darker first */
        return (TankPaints){.deep = colour_mix(water, colour_hex(0x2890D0), 0.5),
                            .shallow = water,
                            .light = colour_hex(0xFFFFFF),
                            .shade = colour_hex(0x40485A),
                            .sand = colour_hex(0xEAD7A4),
                            .stone = colour_hex(0xA89C8C),
                            .leaf = colour_hex(0x0A6A34)};
    Colour glow = colour_mix(brightest(water), palette->accent, 0.14);
    return (TankPaints){.deep = colour_mix(water, black, 0.15),
                        .shallow = colour_mix(water, glow, 0.5),
                        .light = colour_mix(glow, palette->text, 0.7),
                        .shade = colour_mix(water, black, 0.65),
                        .sand = colour_mix(colour_hex(0xE8C084), water, 0.27),
                        .stone = colour_hex(0xB8A898),
                        .leaf = colour_hex(0x3CC060)};
}

Colour tank_dimmed(Colour colour, Projected at, const Stage *stage) {
    Vec3 back = stage->camera->back;
    double depth = vec3_dot(TANK_HALF, (Vec3){fabs(back.x), fabs(back.y), fabs(back.z)});
    double middle = vec3_dot(camera_eye(stage->camera), back);
    double haze = 0.2 + 0.3 * clamp((at.distance - middle) / depth, -1, 1);
    return colour_mix(colour, stage->palette->water, haze * square(stage->palette->vivid));
}

Projected tank_project(Vec3 point, const Stage *stage) {
    return camera_project(stage->camera, vec3_confine(point, TANK_HALF));
}

void tank_draw_quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d, Colour colour, const Stage *stage) {
    Vec2 corners[] = {tank_project(a, stage).at, tank_project(b, stage).at, tank_project(c, stage).at,
                      tank_project(d, stage).at};
    draw_polygon(stage->list, corners, 4, colour);
}

void tank_draw_patch(Vec3 centre, double radius, Colour colour, const Stage *stage) {
    radius = lesser(radius, lesser(TANK_HALF.x - fabs(centre.x), TANK_HALF.z - fabs(centre.z)));
    Projected at = camera_project(stage->camera, centre);
    double squash = lesser(fabs(camera_eye(stage->camera).y - centre.y) / at.distance, 1);
    draw_glow(stage->list, at.at, (Vec2){radius * at.scale, radius * at.scale * squash}, 0, colour);
}
