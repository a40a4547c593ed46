#include "modes/faces/fixture_picture.h"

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

/* Chords that stray from it by no more than a fifth of a pixel. */
static void draw_curve(const Arc *arc, double width, Colour colour, const Stage *stage) {
    enum { MOST_CHORDS = 400 };
    double radius = arc->radius * stage->camera->focal, sweep = arc_sweep(arc) * DEGREE;
    int chords = (int)clamp(ceil(sweep * sqrt(radius / 1.6)), 1, MOST_CHORDS);
    Vec2 turn = vec2_from_angle(sweep / chords), spoke = vec2_scale(vec2_from_angle(arc->from * DEGREE), arc->radius);
    for (int i = 0; i < chords; i++) {
        Vec2 from = camera_pixel(stage->camera, vec2_add(arc->centre, spoke));
        spoke = vec2_add_scaled(vec2_scale(spoke, turn.x), vec2_perpendicular(spoke), turn.y);
        draw_line(stage->list, from, camera_pixel(stage->camera, vec2_add(arc->centre, spoke)), width, colour);
    }
}

static void outline_arc(const Fixture *fixture, Colour colour, const Stage *stage) {
    draw_curve(&fixture->arc, 2.2 * stage->line, colour, stage);
}

static void draw_arc(const Fixture *fixture, double fullest, const Stage *stage) {
    (void)fullest;
    outline_arc(fixture, stage->palette->cool, stage);
}

static int arc_handles(const Fixture *fixture, Vec2 *handles) {
    int count = arc_sweep(&fixture->arc) < 360 ? 3 : 1;
    for (int i = 0; i < count; i++)
        handles[i] = arc_point(&fixture->arc, i / 2.0);
    return count;
}

/* Where it was at the time that is shown, in pixels. */
static Segment shown_blade(const Rotor *rotor, uint32_t index, const Stage *stage) {
    Segment blade = rotor_blade(rotor, index, (stage->fraction - 1) * TICK_SECONDS);
    return (Segment){camera_pixel(stage->camera, blade.from), camera_pixel(stage->camera, blade.to)};
}

static void draw_hub(const Rotor *rotor, double radius, Colour colour, const Stage *stage) {
    draw_rimmed_disc(stage->list, camera_pixel(stage->camera, rotor->pivot), radius, 0.45 * radius, (Vec2){0, 0},
                     stage->palette->background, colour);
}

/* An arrowhead on its rim shows which way it turns, even while it stands. */
static void outline_spinner(const Fixture *fixture, Colour colour, const Stage *stage) {
    const Rotor *rotor = &fixture->rotor;
    Vec2 at = camera_pixel(stage->camera, rotor->pivot);
    double radius = rotor->radius * stage->camera->focal, head = lesser(3.5 * stage->line, radius / 5);
    draw_ring(stage->list, at, radius, 0.7 * stage->line, colour_faded(colour, 0.3));
    if (rotor->rate != 0)
        draw_triangle(stage->list, (Vec2){at.x - copysign(head, rotor->rate), at.y - radius},
                      (Vec2){at.x + copysign(head, rotor->rate), at.y - radius - head},
                      (Vec2){at.x + copysign(head, rotor->rate), at.y - radius + head}, colour_faded(colour, 0.55));
    for (uint32_t i = 0; i < rotor->blades; i++) {
        Segment blade = shown_blade(rotor, i, stage);
        draw_line(stage->list, blade.from, blade.to, 2.6 * stage->line, colour);
    }
    draw_hub(rotor, lesser(4.5 * stage->line, radius / 3), colour, stage);
}

static void outline_flipper(const Fixture *fixture, Colour colour, const Stage *stage) {
    const Rotor *rotor = &fixture->rotor;
    Segment blade = shown_blade(rotor, 0, stage);
    double root = lesser(4.2 * stage->line, rotor->radius * stage->camera->focal / 8);
    draw_limb(stage->list, blade.from, blade.to, root, 0.42 * root, colour);
    draw_hub(rotor, 1.15 * root, colour, stage);
}

static void draw_rotor(const Fixture *fixture, double fullest, const Stage *stage) {
    (void)fullest;
    fixture_draw_outline(fixture, fixture->rotor.wait > 0 ? stage->palette->anger : stage->palette->accent, stage);
}

static int flipper_tip(const Fixture *fixture, Vec2 *handles) {
    const Rotor *rotor = &fixture->rotor;
    handles[0] = vec2_add_scaled(rotor->pivot, vec2_from_angle(rotor->rest * DEGREE), rotor->radius);
    return 1;
}

/* A plate on a spring, behind the place of its face. */
static void outline_plunger(const Fixture *fixture, Colour colour, const Stage *stage) {
    enum { COILS = 6 };
    const Source *plunger = &fixture->source;
    Vec2 at = camera_pixel(stage->camera, plunger->at), velocity = plunger->recipe.velocity;
    double radius = plunger->recipe.radius * stage->camera->focal;
    Vec2 back =
        vec2_scale(vec2_length(velocity) > 0 ? vec2_unit((Vec2){-velocity.x, velocity.y}) : (Vec2){0, 1}, radius);
    Vec2 side = vec2_perpendicular(back), plate = vec2_add_scaled(at, back, 1.15), from = plate;
    draw_ring(stage->list, at, radius, stage->line, colour_faded(colour, 0.45));
    draw_line(stage->list, vec2_add_scaled(plate, side, -0.9), vec2_add_scaled(plate, side, 0.9), 2 * stage->line,
              colour);
    for (int i = 1; i <= COILS; i++) {
        Vec2 to = vec2_add_scaled(vec2_add_scaled(plate, back, 1.6 * i / COILS), side, i % 2 ? 0.6 : -0.6);
        draw_line(stage->list, from, to, stage->line, colour);
        from = to;
    }
}

static void draw_plunger(const Fixture *fixture, double fullest, const Stage *stage) {
    (void)fullest;
    outline_plunger(fixture, stage->palette->accent, stage);
}

enum { MOST_HANDLES = 4 };

static const struct {
    void (*draw)(const Fixture *fixture, double fullest, const Stage *stage); /* a drain is full at that count */
    void (*outline)(const Fixture *fixture, Colour colour, const Stage *stage);
    int (*handles)(const Fixture *fixture, Vec2 *handles); /* returns how many */
} pictures[FIXTURE_KINDS] = {
    [FIXTURE_WALL] = {draw_wall, outline_wall, wall_ends},
    [FIXTURE_PEG] = {draw_peg, outline_peg, rim},
    [FIXTURE_ZONE] = {draw_zone, outline_region, corners},
    [FIXTURE_DRAIN] = {draw_drain, outline_region, corners},
    [FIXTURE_SOURCE] = {draw_source, outline_source, rim},
    [FIXTURE_ARC] = {draw_arc, outline_arc, arc_handles},
    [FIXTURE_SPINNER] = {draw_rotor, outline_spinner, rim},
    [FIXTURE_FLIPPER] = {draw_rotor, outline_flipper, flipper_tip},
    [FIXTURE_PLUNGER] = {draw_plunger, outline_plunger, rim},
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

void piston_draw_load(const Faces *world, Colour colour, const Stage *stage) {
    enum { ARROWS = 7 };
    double x = faces_right(world), top = faces_half(world).y;
    draw_box(stage->list, rect_of((Box2){{x, -top}, {x + 0.05 * top, top}}, stage), colour);
    for (int i = 0; i < ARROWS; i++) {
        double y = top * ((2 * i + 1.0) / ARROWS - 1);
        draw_arrow(stage->list, camera_pixel(stage->camera, (Vec2){x + 0.25 * top, y}),
                   camera_pixel(stage->camera, (Vec2){x + 0.06 * top, y}), 2 * stage->line, colour);
    }
}

static void draw_piston(const Faces *world, const Stage *stage) {
    const Piston *piston = &world->piston;
    const Palette *palette = stage->palette;
    Vec2 half = faces_half(world);
    double x = faces_right(world), back = lesser(x + 0.05, half.x);
    Colour metal = piston->stalled ? palette->anger : palette->cool;
    draw_box(stage->list, rect_of((Box2){{x, -half.y}, half}, stage), colour_faded(palette->panel, 0.9));
    if (piston->load > 0) {
        piston_draw_load(world, piston->stalled ? metal : palette->accent, stage);
        return;
    }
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
    if (!world->is_open && (world->piston.inset > 0 || piston_may_move(&world->piston)))
        draw_piston(world, stage);
}

void fixture_draw_outline(const Fixture *fixture, Colour colour, const Stage *stage) {
    pictures[fixture->kind].outline(fixture, colour, stage);
}

void handle_draw(Vec2 at, const Stage *stage) {
    draw_rimmed_disc(stage->list, camera_pixel(stage->camera, at), 4 * stage->line, 1.4 * stage->line, (Vec2){0, 0},
                     stage->palette->background, stage->palette->good);
}

void fixture_draw_handles(const Fixture *fixture, const Stage *stage) {
    Vec2 handles[MOST_HANDLES];
    for (int i = 0, count = pictures[fixture->kind].handles(fixture, handles); i < count; i++)
        handle_draw(handles[i], stage);
}

/* ---- Strings and bonds ---- */

void string_draw(Segment ends, double length, bool is_hung, Colour colour, const Stage *stage) {
    enum { PIECES = 12 };
    const double hidden_slack = 0.05; /* pixels */
    Vec2 start = camera_pixel(stage->camera, ends.from), end = camera_pixel(stage->camera, ends.to);
    Vec2 chord = vec2_sub(end, start), from = start;
    double span = vec2_length(chord), slack = greater(length * stage->camera->focal - span - hidden_slack, 0);
    /* A parabola that sags by s is 8 s^2 / 3 span longer than its chord. */
    double sag = sqrt(3 * span * slack / 8 + square(slack) / 4);
    Vec2 down = span > 0 ? vec2_scale(vec2_perpendicular(chord), (chord.x < 0 ? -1 : 1) / span) : (Vec2){0, 1};
    for (int pieces = sag > 0 ? PIECES : 1, i = 1; i <= pieces; i++) {
        double part = (double)i / pieces;
        Vec2 to = vec2_add_scaled(vec2_add_scaled(start, chord, part), down, 4 * sag * part * (1 - part));
        draw_line(stage->list, from, to, 1.1 * stage->line, colour);
        from = to;
    }
    if (is_hung)
        draw_rimmed_disc(stage->list, end, 3 * stage->line, 1.3 * stage->line, (Vec2){0, 0}, stage->palette->background,
                         colour);
}

static Vec2 shown_place(const Face *face, const Stage *stage) {
    return vec2_add_scaled(face->position, (Vec2){face->moved_x, face->moved_y}, stage->fraction - 1);
}

/* A bond is a blob of glue between its two faces. */
void ties_draw(const Faces *world, const Stage *stage) {
    const Face *faces = world->faces.items;
    Colour thread = colour_mix(stage->palette->text, stage->palette->background, 0.3);
    FOR_EACH (const Tie, tie, &world->ties) {
        const Face *a = &faces[tie->ends[0]], *b = tie->ends[1] == NO_BODY ? NULL : &faces[tie->ends[1]];
        Segment ends = {shown_place(a, stage), b ? shown_place(b, stage) : tie->anchor},
                now = faces_tie_ends(world, tie);
        if (b && tie_is_bond(tie)) {
            Vec2 between =
                vec2_add_scaled(ends.from, vec2_sub(ends.to, ends.from), a->radius / (a->radius + b->radius));
            draw_disc(stage->list, camera_pixel(stage->camera, between),
                      0.55 * lesser(a->radius, b->radius) * stage->camera->focal, stage->palette->good);
            continue;
        }
        double slack = tie->length - vec2_length(vec2_sub(now.to, now.from));
        string_draw(ends, vec2_length(vec2_sub(ends.to, ends.from)) + slack, !b, thread, stage);
    }
}
