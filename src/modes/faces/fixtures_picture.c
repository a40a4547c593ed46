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

static void outline_wall(const Fixture *fixture, Colour colour, const Stage *stage) {
    draw_line(stage->list, camera_pixel(stage->camera, fixture->wall.from),
              camera_pixel(stage->camera, fixture->wall.to), 2.2 * stage->line, colour);
}

static void draw_wall(const Fixture *fixture, double fullest, const Stage *stage) {
    (void)fullest;
    outline_wall(fixture, stage->palette->cool, stage);
}

static int wall_ends(const Fixture *fixture, Vec2 *handles) {
    handles[0] = fixture->wall.from;
    handles[1] = fixture->wall.to;
    return 2;
}

static void outline_peg(const Fixture *fixture, Colour colour, const Stage *stage) {
    draw_ring(stage->list, camera_pixel(stage->camera, fixture->peg.centre), fixture->peg.radius * stage->camera->focal,
              1.5 * stage->line, colour);
}

static void draw_peg(const Fixture *fixture, double fullest, const Stage *stage) {
    (void)fullest;
    const Peg *peg = &fixture->peg;
    const Palette *palette = stage->palette;
    Vec2 at = camera_pixel(stage->camera, peg->centre);
    double radius = greater(peg->radius * stage->camera->focal, 0.8);
    Colour colour = peg->kick > 0 ? palette->accent : palette->cool;
    draw_rimmed_disc(stage->list, at, radius, lesser(2 * stage->line, radius), (Vec2){0, 0},
                     colour_mix(colour, palette->background, 0.6), colour);
    if (peg->kick > 0)
        draw_disc(stage->list, at, 0.45 * radius, colour);
}

static int rim(const Fixture *fixture, Vec2 *handles) {
    Box2 box = fixture_bounds(fixture);
    handles[0] = (Vec2){box.high.x, (box.low.y + box.high.y) / 2};
    return 1;
}

static void outline_source(const Fixture *fixture, Colour colour, const Stage *stage) {
    const Source *source = &fixture->source;
    Vec2 at = camera_pixel(stage->camera, source->at),
         way = vec2_unit((Vec2){source->recipe.velocity.x, -source->recipe.velocity.y});
    double radius = source->recipe.radius * stage->camera->focal + 3 * stage->line;
    draw_ring(stage->list, at, radius, 1.5 * stage->line, colour);
    draw_disc(stage->list, at, radius, colour_faded(colour, 0.15));
    draw_arrow(stage->list, at, vec2_add_scaled(at, way, radius + 14 * stage->line), 1.5 * stage->line, colour);
}

static void draw_source(const Fixture *fixture, double fullest, const Stage *stage) {
    (void)fullest;
    outline_source(fixture, fixture->source.left > 0 ? stage->palette->good : stage->palette->dim, stage);
}

static void outline_region(const Fixture *fixture, Colour colour, const Stage *stage) {
    draw_frame(stage->list, rect_of(fixture->region.box, stage), (int)ceil(stage->line), colour);
}

static void draw_zone(const Fixture *fixture, double fullest, const Stage *stage) {
    (void)fullest;
    Rect rect = rect_of(fixture->region.box, stage);
    draw_box(stage->list, rect, colour_faded(stage->palette->good, 0.07));
    draw_frame(stage->list, rect, (int)ceil(0.7 * stage->line), colour_faded(stage->palette->good, 0.5));
}

/* A drain fills like a glass, so that a row of them is a bar chart. */
static void draw_drain(const Fixture *fixture, double fullest, const Stage *stage) {
    const Region *drain = &fixture->region;
    const Palette *palette = stage->palette;
    Box2 filled = drain->box;
    filled.high.y = filled.low.y + (filled.high.y - filled.low.y) * (double)drain->drained / fullest;
    Rect rect = rect_of(drain->box, stage);
    draw_box(stage->list, rect, colour_faded(palette->margin, 0.9));
    draw_box(stage->list, rect_of(filled, stage), colour_faded(palette->accent, 0.75));
    draw_frame(stage->list, rect, (int)ceil(0.7 * stage->line), colour_faded(palette->accent, 0.45));
    Vec2 top = {rect.left + rect.width / 2.0, rect.top + 3 * stage->line};
    double size = lesser(lesser(rect.width, rect.height) / 4.0, 6 * stage->line);
    draw_triangle(stage->list, vec2_add(top, (Vec2){-size, 0}), vec2_add(top, (Vec2){size, 0}),
                  vec2_add(top, (Vec2){0, size}), palette->dim);
}

static int corners(const Fixture *fixture, Vec2 *handles) {
    Box2 box = fixture_bounds(fixture);
    handles[0] = box.low;
    handles[1] = box.high;
    handles[2] = (Vec2){box.low.x, box.high.y};
    handles[3] = (Vec2){box.high.x, box.low.y};
    return 4;
}

enum { MOST_HANDLES = 4 };

static const struct {
    void (*draw)(const Fixture *fixture, double fullest, const Stage *stage); /* a drain is full at that count */
    void (*outline)(const Fixture *fixture, Colour colour, const Stage *stage);
    int (*handles)(const Fixture *fixture, Vec2 *handles); /* returns how many */
} pictures[FIXTURE_KINDS] = {
    [FIXTURE_WALL] = {draw_wall, outline_wall, wall_ends}, [FIXTURE_PEG] = {draw_peg, outline_peg, rim},
    [FIXTURE_ZONE] = {draw_zone, outline_region, corners}, [FIXTURE_DRAIN] = {draw_drain, outline_region, corners},
    [FIXTURE_SOURCE] = {draw_source, outline_source, rim},
};

void piston_draw_goal(const Faces *world, double goal, Colour colour, const Stage *stage) {
    enum { DASHES = 25 };
    double x = faces_right(world), top = faces_half(world).y;
    for (int i = 0; i < DASHES; i++)
        draw_line(stage->list, camera_pixel(stage->camera, (Vec2){goal, top * ((2 * i + 0.5) / DASHES - 1)}),
                  camera_pixel(stage->camera, (Vec2){goal, top * ((2 * i + 1.5) / DASHES - 1)}), stage->line, colour);
    if (fabs(goal - x) > 0.03)
        draw_arrow(stage->list, camera_pixel(stage->camera, (Vec2){x, 0}), camera_pixel(stage->camera, (Vec2){goal, 0}),
                   1.5 * stage->line, colour);
}

static void draw_piston(const Faces *world, const Stage *stage) {
    const Piston *piston = &world->piston;
    const Palette *palette = stage->palette;
    Vec2 half = faces_half(world);
    double x = faces_right(world), back = lesser(x + 0.05, half.x);
    Colour metal = piston->stalled ? palette->anger : palette->cool;
    draw_box(stage->list, rect_of((Box2){{x, -half.y}, half}, stage), colour_faded(palette->panel, 0.9));
    draw_box(stage->list, rect_of((Box2){{back, -0.035}, {half.x, 0.035}}, stage),
             colour_mix(metal, palette->panel, 0.5));
    draw_box(stage->list, rect_of((Box2){{x, -half.y}, {back, half.y}}, stage), metal);
    if (piston->speed > 0)
        piston_draw_goal(world, half.x - piston->goal, colour_faded(palette->cool, 0.6), stage);
}

static void draw_all(const Faces *world, bool are_solid, const Stage *stage) {
    const Fixture *fixtures = world->fixtures.items;
    double fullest = 20;
    for (size_t i = 0; i < world->fixtures.count; i++)
        if (fixtures[i].kind == FIXTURE_DRAIN)
            fullest = greater(1.25 * (double)fixtures[i].region.drained, fullest);
    for (size_t i = 0; i < world->fixtures.count; i++)
        if (fixture_is_solid(&fixtures[i]) == are_solid)
            pictures[fixtures[i].kind].draw(&fixtures[i], fullest, stage);
}

void fixtures_draw_under(const Faces *world, const Stage *stage) {
    draw_all(world, false, stage);
}

void fixtures_draw_over(const Faces *world, const Stage *stage) {
    draw_all(world, true, stage);
    if (world->piston.inset > 0 || world->piston.speed > 0)
        draw_piston(world, stage);
}

void fixture_draw_outline(const Fixture *fixture, Colour colour, const Stage *stage) {
    pictures[fixture->kind].outline(fixture, colour, stage);
}

void fixture_draw_handles(const Fixture *fixture, const Stage *stage) {
    Vec2 handles[MOST_HANDLES];
    for (int i = 0, count = pictures[fixture->kind].handles(fixture, handles); i < count; i++)
        draw_rimmed_disc(stage->list, camera_pixel(stage->camera, handles[i]), 4 * stage->line, 1.4 * stage->line,
                         (Vec2){0, 0}, stage->palette->background, stage->palette->good);
}
