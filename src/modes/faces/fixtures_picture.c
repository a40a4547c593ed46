#include "modes/faces/fixtures_picture.h"

/* As much of a box as is in the picture, or just outside it. */
static Rect rect_of(Box2 box, const Stage *stage) {
    Vec2 low = camera_pixel(stage->camera, (Vec2){box.low.x, box.high.y}),
         high = camera_pixel(stage->camera, (Vec2){box.high.x, box.low.y});
    Rect area = rect_inset(stage->area, -20, -20);
    int left = (int)lround(clamp(low.x, area.left, rect_right(area))),
        top = (int)lround(clamp(low.y, area.top, rect_bottom(area)));
    return (Rect){left, top, (int)lround(clamp(high.x, area.left, rect_right(area))) - left,
                  (int)lround(clamp(high.y, area.top, rect_bottom(area))) - top};
}

static void draw_source(const Source *source, Colour colour, const Stage *stage) {
    Vec2 at = camera_pixel(stage->camera, source->at),
         way = vec2_unit((Vec2){source->recipe.velocity.x, -source->recipe.velocity.y});
    double radius = source->recipe.radius * stage->camera->focal + 3 * stage->line;
    draw_ring(stage->list, at, radius, 1.5 * stage->line, colour);
    draw_disc(stage->list, at, radius, colour_faded(colour, 0.15));
    draw_arrow(stage->list, at, vec2_add_scaled(at, way, radius + 14 * stage->line), 1.5 * stage->line, colour);
}

/* A drain fills like a glass, so that a row of them is a bar chart. */
static void draw_drain(const Region *drain, double most, const Stage *stage) {
    const Palette *palette = stage->palette;
    Box2 filled = drain->box;
    filled.high.y = filled.low.y + (filled.high.y - filled.low.y) * (double)drain->drained / most;
    Rect rect = rect_of(drain->box, stage);
    draw_box(stage->list, rect, colour_faded(palette->margin, 0.9));
    draw_box(stage->list, rect_of(filled, stage), colour_faded(palette->accent, 0.75));
    draw_frame(stage->list, rect, (int)ceil(0.7 * stage->line), colour_faded(palette->accent, 0.45));
    Vec2 top = {rect.left + rect.width / 2.0, rect.top + 3 * stage->line};
    double size = lesser(lesser(rect.width, rect.height) / 4.0, 6 * stage->line);
    draw_triangle(stage->list, vec2_add(top, (Vec2){-size, 0}), vec2_add(top, (Vec2){size, 0}),
                  vec2_add(top, (Vec2){0, size}), palette->dim);
}

void fixtures_draw_under(const Faces *world, const Stage *stage) {
    const Fixture *first = world->fixtures.items;
    const Palette *palette = stage->palette;
    double most = 20;
    for (size_t i = 0; i < world->fixtures.count; i++)
        most = first[i].kind == FIXTURE_DRAIN ? greater(1.25 * (double)first[i].region.drained, most) : most;
    for (size_t i = 0; i < world->fixtures.count; i++) {
        if (first[i].kind == FIXTURE_DRAIN) {
            draw_drain(&first[i].region, most, stage);
        } else if (first[i].kind == FIXTURE_SOURCE) {
            draw_source(&first[i].source, first[i].source.left > 0 ? palette->good : palette->dim, stage);
        } else if (first[i].kind == FIXTURE_ZONE) {
            Rect rect = rect_of(first[i].region.box, stage);
            draw_box(stage->list, rect, colour_faded(palette->good, 0.07));
            draw_frame(stage->list, rect, (int)ceil(0.7 * stage->line), colour_faded(palette->good, 0.5));
        }
    }
}

static void draw_peg(const Peg *peg, const Stage *stage) {
    const Palette *palette = stage->palette;
    Vec2 at = camera_pixel(stage->camera, peg->centre);
    double radius = greater(peg->radius * stage->camera->focal, 0.8);
    Colour colour = peg->kick > 0 ? palette->accent : palette->cool;
    draw_rimmed_disc(stage->list, at, radius, lesser(2 * stage->line, radius), (Vec2){0, 0},
                     colour_mix(colour, palette->background, 0.6), colour);
    if (peg->kick > 0)
        draw_disc(stage->list, at, 0.45 * radius, colour);
}

void piston_draw_goal(double x, double goal, Colour colour, const Stage *stage) {
    enum { DASHES = 25 };
    for (int i = 0; i < DASHES; i++)
        draw_line(stage->list, camera_pixel(stage->camera, (Vec2){goal, -1 + (2 * i + 0.5) / DASHES}),
                  camera_pixel(stage->camera, (Vec2){goal, -1 + (2 * i + 1.5) / DASHES}), stage->line, colour);
    if (fabs(goal - x) > 0.03)
        draw_arrow(stage->list, camera_pixel(stage->camera, (Vec2){x, 0}), camera_pixel(stage->camera, (Vec2){goal, 0}),
                   1.5 * stage->line, colour);
}

static void draw_piston(const Faces *world, const Stage *stage) {
    const Piston *piston = &world->piston;
    const Palette *palette = stage->palette;
    double x = faces_right(world), back = lesser(x + 0.05, 1);
    Colour metal = piston->stalled ? palette->anger : palette->cool;
    draw_box(stage->list, rect_of((Box2){{x, -1}, {1, 1}}, stage), colour_faded(palette->panel, 0.9));
    draw_box(stage->list, rect_of((Box2){{back, -0.035}, {1, 0.035}}, stage), colour_mix(metal, palette->panel, 0.5));
    draw_box(stage->list, rect_of((Box2){{x, -1}, {back, 1}}, stage), metal);
    if (piston->speed > 0)
        piston_draw_goal(x, 1 - piston->goal, colour_faded(palette->cool, 0.6), stage);
}

void fixtures_draw_over(const Faces *world, const Stage *stage) {
    for (size_t i = 0; i < world->fixtures.count; i++) {
        const Fixture *fixture = &world->fixtures.items[i];
        if (fixture->kind == FIXTURE_WALL)
            draw_line(stage->list, camera_pixel(stage->camera, fixture->wall.from),
                      camera_pixel(stage->camera, fixture->wall.to), 2.2 * stage->line, stage->palette->cool);
        else if (fixture->kind == FIXTURE_PEG)
            draw_peg(&fixture->peg, stage);
    }
    if (world->piston.inset > 0 || world->piston.speed > 0)
        draw_piston(world, stage);
}

void fixture_draw_outline(const Fixture *fixture, Colour colour, const Stage *stage) {
    if (fixture->kind == FIXTURE_WALL)
        draw_line(stage->list, camera_pixel(stage->camera, fixture->wall.from),
                  camera_pixel(stage->camera, fixture->wall.to), 2.2 * stage->line, colour);
    else if (fixture->kind == FIXTURE_PEG)
        draw_ring(stage->list, camera_pixel(stage->camera, fixture->peg.centre),
                  fixture->peg.radius * stage->camera->focal, 1.5 * stage->line, colour);
    else if (fixture->kind == FIXTURE_SOURCE)
        draw_source(&fixture->source, colour, stage);
    else
        draw_frame(stage->list, rect_of(fixture->region.box, stage), (int)ceil(stage->line), colour);
}

void fixture_draw_handles(const Fixture *fixture, const Stage *stage) {
    Box2 box = fixture_bounds(fixture);
    Vec2 handles[4] = {box.low, box.high, {box.low.x, box.high.y}, {box.high.x, box.low.y}};
    int count = fixture_is_region(fixture) ? 4 : fixture->kind == FIXTURE_WALL ? 2 : 1;
    handles[0] = count == 4   ? box.low
                 : count == 2 ? fixture->wall.from
                              : (Vec2){box.high.x, (box.low.y + box.high.y) / 2};
    handles[1] = count == 2 ? fixture->wall.to : box.high;
    for (int i = 0; i < count; i++)
        draw_rimmed_disc(stage->list, camera_pixel(stage->camera, handles[i]), 4 * stage->line, 1.4 * stage->line,
                         (Vec2){0, 0}, stage->palette->background, stage->palette->good);
}
