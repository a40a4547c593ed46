#include "screens/play/level_picture.h"

#include "modes/faces/fixtures_picture.h"
#include "screens/play/ornaments.h"

#define FARTHEST_PIXEL 30000.0
enum { MOST_WITH_EXTRAS = 400, GRID_LINES = 10 };

static Rect rect_of(Box2 box, const DrawContext *context) {
    Vec2 low = context_pixel(context, (Vec2){greater(box.low.x, -1), lesser(box.high.y, 1)}),
         high = context_pixel(context, (Vec2){lesser(box.high.x, 1), greater(box.low.y, -1)});
    int left = (int)lround(clamp(low.x, -FARTHEST_PIXEL, FARTHEST_PIXEL)),
        top = (int)lround(clamp(low.y, -FARTHEST_PIXEL, FARTHEST_PIXEL));
    return (Rect){left, top, (int)lround(clamp(high.x, left, FARTHEST_PIXEL)) - left,
                  (int)lround(clamp(high.y, top, FARTHEST_PIXEL)) - top};
}

Rect level_rect(const DrawContext *context) {
    return rect_of(box_around((Vec2){0, 0}, 1), context);
}

/* Its dots are arrowheads where things fall. */
static void draw_floor(bool has_gravity, const DrawContext *context) {
    const Palette *palette = context->stage.palette;
    DrawList *list = context->stage.list;
    Rect floor = level_rect(context);
    int line = (int)ceil(context->stage.line);
    Colour faint = colour_mix(palette->background, palette->border, 0.55);
    draw_box(list, rect_inset(floor, -line, -line), palette->border);
    draw_box(list, floor, palette->background);
    for (int i = 0; i < square(GRID_LINES - 1) && floor.width > 200; i++) {
        int column = 1 + i % (GRID_LINES - 1), row = 1 + i / (GRID_LINES - 1);
        Vec2 at = context_pixel(context, (Vec2){2.0 * column / GRID_LINES - 1, 2.0 * row / GRID_LINES - 1});
        if (!has_gravity)
            draw_disc(list, at, 0.9 * context->stage.line, faint);
        for (int side = -1; side <= 1 && has_gravity; side += 2)
            draw_line(list, at, vec2_add_scaled(at, (Vec2){side, -1}, context_pixels(context, 0.016)),
                      context->stage.line, faint);
    }
}

/* A pit, barred with stripes. */
static void draw_drain(Rect rect, const DrawContext *context) {
    const Palette *palette = context->stage.palette;
    Colour warning = colour_mix(palette->anger, palette->accent, 0.35);
    double spacing = greater(context_pixels(context, 0.07), 4);
    draw_box(context->stage.list, rect, colour_mix(palette->margin, palette->anger, 0.06));
    for (int i = 1; i * spacing < rect.width + rect.height; i++) {
        double along = i * spacing;
        draw_line(context->stage.list,
                  (Vec2){rect.left + lesser(along, rect.width), rect.top + greater(along - rect.width, 0)},
                  (Vec2){rect.left + greater(along - rect.height, 0), rect.top + lesser(along, rect.height)},
                  context->stage.line, colour_faded(warning, 0.3));
    }
    draw_frame(context->stage.list, rect, (int)ceil(0.6 * context->stage.line), colour_faded(warning, 0.55));
}

/* Its edge is dotted, so as not to be taken for a wall. */
static void draw_home(Rect rect, bool is_full, const DrawContext *context) {
    DrawList *list = context->stage.list;
    Colour colour = context->stage.palette->good;
    double size = 0.26 * lesser(lesser(rect.width, rect.height), context_pixels(context, 0.5)),
           width = 0.14 * size + 0.5;
    static const Vec2 house[] = {{-0.8, 0.85}, {-0.8, -0.15}, {0, -0.95}, {0.8, -0.15}, {0.8, 0.85}};
    draw_box(list, rect, colour_faded(colour, is_full ? 0.3 : 0.1 + 0.04 * sin(3 * context->now)));
    const Vec2 corners[] = {{rect.left, rect.top},
                            {rect_right(rect), rect.top},
                            {rect_right(rect), rect_bottom(rect)},
                            {rect.left, rect_bottom(rect)}};
    for (size_t i = 0; i < COUNT_OF(corners); i++)
        draw_dotted_line(list, corners[i], corners[(i + 1) % COUNT_OF(corners)], 1.2 * context->stage.line, colour);
    for (size_t i = 0; i < COUNT_OF(house) && !is_full; i++)
        draw_line(list, vec2_add_scaled(rect_middle(rect), house[i], size),
                  vec2_add_scaled(rect_middle(rect), house[(i + 1) % COUNT_OF(house)], size), width,
                  colour_mix(context->stage.palette->background, colour, 0.7));
}

static void draw_pad(const Pad *pad, const DrawContext *context) {
    const Palette *palette = context->stage.palette;
    Vec2 at = context_pixel(context, pad->at);
    double radius = context_pixels(context, pad->radius) + 3.5 * context->stage.line;
    draw_rimmed_disc(context->stage.list, at, radius, 1.6 * context->stage.line, (Vec2){0, 0},
                     colour_mix(palette->background, palette->accent, 0.14), palette->accent);
}

/* Dots join twins and, where there is a choice of homes, a face and its own. */
static void draw_ties(const Attempt *attempt, const DrawContext *context) {
    const Level *level = attempt->level;
    const Goal *goals = level->goals.items;
    size_t first_zone = NO_ZONE;
    bool has_choice = false;
    for (size_t i = 0; i < level->goals.count; i++) {
        has_choice |= goals[i].zone != NO_ZONE && first_zone != NO_ZONE && goals[i].zone != first_zone;
        first_zone = first_zone == NO_ZONE ? goals[i].zone : first_zone;
    }
    for (const Goal *goal = goals; goal < goals + level->goals.count && level->goals.count <= MOST_WITH_EXTRAS;
         goal++) {
        const Face *face = faces_find(&attempt->world, goal->face);
        const Face *twin = face && goal->twin > goal->face ? faces_find(&attempt->world, goal->twin) : NULL;
        if (twin)
            draw_dotted_line(context->stage.list, context_pixel(context, face->position),
                             context_pixel(context, twin->position), 1.3 * context->stage.line,
                             colour_faded(part_colour(PART_TWIN), 0.55));
        if (!has_choice || goal->zone == NO_ZONE || (!face && goal->face != THE_SHOT))
            continue;
        Box2 home = level->world.fixtures.items[goal->zone].region.box;
        draw_dotted_line(context->stage.list, context_pixel(context, face ? face->position : level->pad.at),
                         rect_middle(rect_of(home, context)), 1.1 * context->stage.line,
                         colour_faded(context->stage.palette->good, 0.4));
    }
}

void level_draw_ground(const Attempt *attempt, const DrawContext *context) {
    const Level *level = attempt->level;
    const Fixture *fixtures = attempt->world.fixtures.items;
    draw_floor(level->rules.physics.gravity > 0, context);
    for (size_t i = 0; i < attempt->world.fixtures.count; i++) {
        if (fixtures[i].kind == FIXTURE_DRAIN)
            draw_drain(rect_of(fixtures[i].region.box, context), context);
        else if (fixtures[i].kind == FIXTURE_SOURCE)
            fixture_draw_outline(&fixtures[i], context->stage.palette->dim, &context->stage);
    }
    for (size_t i = 0; i < level->goals.count; i++)
        if (level->goals.items[i].zone != NO_ZONE)
            draw_home(rect_of(fixtures[level->goals.items[i].zone].region.box, context),
                      attempt->standings.items[i].is_home, context);
    if (level_has_a_pad(level))
        draw_pad(&level->pad, context);
    draw_ties(attempt, context);
}

static Body upright(Body body, const Level *level) {
    body.shown_angle = level->rules.physics.rough ? body.shown_angle : 0;
    return body;
}

static Actor actor_of(const Attempt *attempt, size_t index, Vec2 watched, double fraction) {
    const Level *level = attempt->level;
    Body body = upright(faces_body(&attempt->world, &level->rules, index, fraction), level);
    Actor actor = {PART_EXTRA,
                   body,
                   body.generation,
                   body.generation,
                   .heaviness = level->rules.physics.density ? body.density / level->pad.density : 1,
                   .watched = watched};
    long at = level_goal_of(level, body.id == attempt->shot ? THE_SHOT : body.id);
    if (vec3_length(body.velocity) > 0 && (attempt->ticks_left > 0 || attempt->verdict != VERDICT_OPEN))
        actor.watched = vec2_from_vec3(vec3_add_scaled(body.shown, vec3_unit(body.velocity), 2));
    if (at < 0)
        return actor;
    const Goal *goal = &level->goals.items[at];
    const Standing *standing = &attempt->standings.items[at];
    actor.part = goal_part(goal);
    if (goal->face == THE_SHOT || actor.part == PART_EXTRA)
        return actor;
    actor.body.generation = standing->generation; /* hits after the verdict do not count */
    actor.start = goal->start;
    actor.wanted = goal_wanted(level, attempt->standings.items, (size_t)at);
    actor.is_exact = goal_wish(goal) == WISH_EXACT;
    actor.is_angry = standing->generation > goal->most;
    actor.wanted = actor.is_angry ? goal->most : actor.wanted;
    actor.is_content = !actor.is_angry && actor.wanted == standing->generation && goal->zone == NO_ZONE &&
                       (goal->twin == NO_BODY ||
                        attempt->standings.items[level_goal_of(level, goal->twin)].generation == actor.wanted);
    return actor;
}

/* One that has come home sits in the middle of it. */
static Actor actor_at_home(const Attempt *attempt, size_t index) {
    const Level *level = attempt->level;
    const Goal *goal = &level->goals.items[index];
    const Face *face = faces_find(&level->world, goal->face);
    Box2 box = level->world.fixtures.items[goal->zone].region.box;
    int64_t generation = attempt->standings.items[index].generation;
    Vec2 at = attempt->standings.items[index].position;
    double radius =
        lesser(face ? face->radius : level->pad.radius, 0.45 * lesser(box.high.x - box.low.x, box.high.y - box.low.y));
    box = box_grown(box, -radius);
    at = (Vec2){clamp(at.x, box.low.x, box.high.x), clamp(at.y, box.low.y, box.high.y)};
    return (Actor){goal_part(goal),    {.radius = radius, .generation = generation, .shown = vec3_from_vec2(at)},
                   generation,         generation,
                   .is_content = true, .watched = at};
}

/* While the world stands still, an arrow shows what is about to move. */
static void draw_motion(const Actor *actor, const DrawContext *context) {
    Vec2 at = vec2_from_vec3(actor->body.shown), velocity = vec2_from_vec3(actor->body.velocity);
    Vec2 edge = vec2_add_scaled(at, vec2_unit(velocity), 1.12 * actor->body.radius);
    if (vec2_length(velocity) > 0.02)
        draw_arrow(
            context->stage.list, context_pixel(context, edge),
            context_pixel(context, vec2_add_scaled(edge, velocity, lesser(ARROW_SECONDS, 0.5 / vec2_length(velocity)))),
            1.8 * context->stage.line, colour_mix(part_colour(actor->part), context->stage.palette->text, 0.3));
}

static void draw_shot_on_pad(const Attempt *attempt, Vec2 watched, const DrawContext *context) {
    const Pad *pad = &attempt->level->pad;
    Actor shot = {goal_part(&attempt->level->goals.items[attempt->level->goals.count - 1]),
                  {NO_BODY, .radius = pad->radius, .generation = 1, .shown = vec3_from_vec2(pad->at)},
                  .watched = watched};
    if (level_has_a_pad(attempt->level))
        actor_draw(&shot, context);
}

void level_draw_cast(const Attempt *attempt, Vec2 watched, const DrawContext *context) {
    const Faces *world = &attempt->world;
    const Face *shot = faces_find(world, attempt->shot);
    bool is_still = attempt->verdict == VERDICT_OPEN && attempt->ticks_left == 0;
    Vec2 seen = shot ? shot->position : level_has_a_pad(attempt->level) ? attempt->level->pad.at : watched;
    void (*const layers[])(const Actor *, const DrawContext *) = {is_still ? draw_motion : NULL, actor_draw_glow,
                                                                  actor_draw, actor_draw_extras};
    for (size_t i = 0; i < attempt->standings.count; i++) {
        if (attempt->standings.items[i].is_home) {
            Actor home = actor_at_home(attempt, i);
            actor_draw_glow(&home, context);
            actor_draw(&home, context);
        }
    }
    fixtures_draw_over(world, &context->stage);
    for (size_t i = attempt->level->world.fixtures.count; i < world->fixtures.count; i++)
        fixture_draw_outline(&world->fixtures.items[i], context->stage.palette->accent, &context->stage);
    for (size_t layer = 0; layer < COUNT_OF(layers); layer++) {
        bool is_drawn = layers[layer] && (layers[layer] == actor_draw || world->faces.count <= MOST_WITH_EXTRAS);
        for (size_t i = 0; i < world->faces.count && is_drawn; i++) {
            Actor actor = actor_of(attempt, i, seen, context->stage.fraction);
            layers[layer](&actor, context);
        }
    }
    if (is_still)
        draw_shot_on_pad(attempt, watched, context);
}

void level_draw_small(const Level *level, Attempt *scratch, const Camera *camera, const DrawContext *context) {
    DrawContext small = *context;
    small.stage.camera = camera;
    small.stage.life = NULL;
    small.stage.fraction = 1;
    small.stage.line = clamp(context->stage.palette->line * camera->focal / 250, 0.45, context->stage.line);
    attempt_begin(scratch, level);
    level_draw_ground(scratch, &small);
    level_draw_cast(scratch, (Vec2){0, 0}, &small);
}

Peg level_doorway(const Attempt *attempt) {
    Actor best = {.body = {.radius = 0}};
    double best_score = 0;
    for (size_t i = 0; i < attempt->world.faces.count + attempt->standings.count; i++) {
        size_t home = i - attempt->world.faces.count;
        if (i >= attempt->world.faces.count && !attempt->standings.items[home].is_home)
            continue;
        Actor actor =
            i < attempt->world.faces.count ? actor_of(attempt, i, (Vec2){0, 0}, 1) : actor_at_home(attempt, home);
        double score = actor.body.radius + (actor.is_content && actor.part != PART_SLEEPER);
        score += 1e-12 * (actor.body.id % 1000000); /* so that the order of the faces, which changes, does not count */
        best = score > best_score ? actor : best;
        best_score = greater(score, best_score);
    }
    if (best_score == 0) /* all have gone down a drain */
        return (Peg){attempt->level->pad.at, .radius = attempt->level->pad.radius};
    double radius = best.body.radius / 2;
    return (Peg){vec2_add_scaled(vec2_from_vec3(best.body.shown), vec2_from_angle(best.body.shown_angle), radius),
                 .radius = radius};
}
