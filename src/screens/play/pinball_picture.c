#include "screens/play/pinball_picture.h"

#include "modes/faces/face_picture.h"
#include "modes/faces/fixture_picture.h"

#include <string.h>

enum { FLASH_TICKS = 14, FLOAT_TICKS = 55 };
#define LEAST_KNOCK 0.7 /* m/s; a ball that only glides along a wall is silent */

char *points_text(char *text, int64_t points) {
    if (points < 1000)
        return text_format(text, NUMBER_BYTES, "%d", (int)points);
    text_append(points_text(text, points / 1000), NUMBER_BYTES, ",%03d", (int)(points % 1000));
    return text;
}

/* ---- Following the game ---- */

/* A hit climbs the scale with the ball's generation. A full face and a full set of lamps ring as chords. */
static void sound_feat(const Feat *feat, double pan, Effects *effects) {
    static const struct {
        CueKind cue;
        int step, notes;
    } sounds[FEAT_KINDS] = {
        [FEAT_BUMPER] = {CUE_HIT, 7, 1},      [FEAT_SPINNER] = {CUE_HIT, 12, 1}, [FEAT_LAMP] = {CUE_CHIME, 10, 1},
        [FEAT_ALL_LAMPS] = {CUE_LEVEL, 8, 3}, [FEAT_HIT] = {CUE_CHIME, 0, 1},    [FEAT_FULL] = {CUE_LEVEL, 5, 4},
        [FEAT_JACKPOT] = {CUE_LEVEL, 7, 4},   [FEAT_RETURN] = {CUE_POP, 5, 1},   [FEAT_SHAKE] = {CUE_WALL, 2, 1},
        [FEAT_LOSS] = {CUE_GROWL, 3, 1}};
    int step = sounds[feat->kind].step + (feat->kind == FEAT_HIT ? feat->generation : 0);
    for (int i = 0; i < sounds[feat->kind].notes; i++)
        effects_add_cue(effects, (Cue){sounds[feat->kind].cue, synth_size_of_step(step + 2 * i), 0.8, pan});
}

static void sound_knocks(const Pinball *game, Effects *effects) {
    const Contact *loudest = NULL;
    FOR_EACH (const Contact, contact, &game->world.contacts)
        if (contact->strength > (loudest ? loudest->strength : LEAST_KNOCK))
            loudest = contact;
    if (loudest)
        effects_add_cue(effects, (Cue){CUE_WALL, synth_size_of_step(9), lesser(loudest->strength / 6, 0.7),
                                       loudest->at[0] / faces_half(&game->world).x});
}

static void follow_tails(Afterglow *glow, const Pinball *game) {
    Afterglow before = *glow;
    for (int i = 0; i < MOST_BALLS; i++) {
        const Face *face = i < game->state.ball_count ? faces_find(&game->world, game->state.balls[i].id) : NULL;
        glow->tails[i].count = 0;
        for (int old = 0; face && old < MOST_BALLS; old++)
            if (before.tails[old].id == face->id && before.tails[old].count > 0)
                glow->tails[i] = before.tails[old];
        if (!face)
            continue;
        memmove(glow->tails[i].places + 1, glow->tails[i].places, (TAIL_TICKS - 1) * sizeof(Vec2));
        glow->tails[i].places[0] = face->position;
        glow->tails[i].id = face->id;
        glow->tails[i].count = int_lesser(glow->tails[i].count + 1, TAIL_TICKS);
    }
}

void afterglow_follow(Afterglow *glow, const ViewModel *model, const Camera *camera, Effects *effects) {
    const Pinball *game = frame_pinball(model->frame);
    size_t cues = effects->cue_count;
    effects_after_tick(effects, model, camera);
    effects->cue_count = cues; /* the game has sounds of its own */
    sound_knocks(game, effects);
    FOR_EACH_OF (const Feat, feat, game->state.feats, game->state.feat_count) {
        size_t slot = glow->next_feat++ % COUNT_OF(glow->feats);
        glow->feats[slot].feat = *feat;
        glow->feats[slot].tick = game->state.ticks;
        sound_feat(feat, clamp(feat->at.x / faces_half(&game->world).x, -1, 1), effects);
    }
    follow_tails(glow, game);
}

const Feat *afterglow_latest(const Afterglow *glow, const Pinball *game, unsigned kinds, long ticks) {
    for (size_t back = 1; back <= COUNT_OF(glow->feats) && back <= glow->next_feat; back++) {
        size_t slot = (glow->next_feat - back) % COUNT_OF(glow->feats);
        if (kinds >> glow->feats[slot].feat.kind & 1 && game->state.ticks - glow->feats[slot].tick <= ticks)
            return &glow->feats[slot].feat;
    }
    return NULL;
}

/* ---- The table ---- */

static Colour bumper_colour(const Palette *palette) {
    return colour_mix(colour_from_hsv(0.93, 0.7, palette->vivid), palette->accent, 0.1);
}

/* A small picture, which has no font, has none of these either. They would spill out of it. */
static void draw_halo_at(Vec2 at, double radius, Colour colour, const DrawContext *context) {
    if (!colour_is_light(context->stage.palette->background) && context->pen.font)
        draw_halo(context->stage.list, context_pixel(context, at), context_pixels(context, radius), 0, colour);
}

static void draw_lamp(const Fixture *zone, bool is_lit, const DrawContext *context) {
    const Stage *stage = &context->stage;
    Box2 box = zone->region.box;
    Vec2 middle = vec2_scale(vec2_add(box.low, box.high), 0.5);
    double size = 0.4 * lesser(box.high.x - box.low.x, box.high.y - box.low.y);
    if (is_lit)
        draw_halo_at(middle, 3 * size, colour_faded(stage->palette->good, 0.7), context);
    draw_star(stage->list, context_pixel(context, middle), context_pixels(context, size),
              colour_mix(stage->palette->background, stage->palette->good, is_lit ? 1 : 0.25));
}

/* It darkens toward the bottom, as a pit would. */
static void draw_pit(const Fixture *drain, const DrawContext *context) {
    enum { BANDS = 6 };
    Vec2 low = context_pixel(context, drain->region.box.low), high = context_pixel(context, drain->region.box.high);
    Rect area = context->stage.area;
    int left = (int)clamp(low.x, area.left, rect_right(area)), right = (int)clamp(high.x, area.left, rect_right(area));
    int bottom = (int)clamp(low.y, area.top, rect_bottom(area));
    for (int i = 0; i < BANDS; i++) {
        int top = (int)clamp(high.y + (low.y - high.y) * i / BANDS, area.top, bottom);
        draw_box(context->stage.list, (Rect){left, top, right - left, bottom - top},
                 colour_faded(context->stage.palette->anger, 0.06));
    }
}

static void draw_ground(const Faces *world, const Cabinet *cabinet, uint32_t lit, const DrawContext *context) {
    const Stage *stage = &context->stage;
    const Palette *palette = stage->palette;
    Stage wide = *stage;
    Vec2 half = faces_half(world);
    Colour body = colour_mix(palette->background, palette->cool, 0.3);
    int lamp = 0;
    wide.line *= 2.6;
    draw_box(stage->list, stage->area, palette->background);
    draw_halo_at((Vec2){0, half.y / 2}, 1.3 * lesser(half.x, half.y), colour_faded(bumper_colour(palette), 0.16),
                 context);
    draw_halo_at((Vec2){0, -half.y / 2}, 1.3 * lesser(half.x, half.y), colour_faded(palette->cool, 0.16), context);
    if (cabinet)
        cabinet_draw(cabinet, body, stage);
    FOR_EACH (const Fixture, fixture, &world->fixtures) {
        if (fixture->kind == FIXTURE_ZONE && lamp < MOST_LAMPS)
            draw_lamp(fixture, lit >> lamp++ & 1, context);
        else if (fixture->kind == FIXTURE_DRAIN)
            draw_pit(fixture, context);
        else if (fixture->kind == FIXTURE_SOURCE)
            fixture_draw_outline(fixture, palette->good, stage);
        else if (fixture->kind == FIXTURE_WALL || fixture->kind == FIXTURE_ARC)
            fixture_draw_outline(fixture, body, &wide);
        else if (fixture_kick(fixture).speed > 0)
            draw_halo_at(fixture->peg.centre, 1.9 * fixture->peg.radius, colour_faded(bumper_colour(palette), 0.45),
                         context);
    }
}

static void draw_bumper(const Peg *peg, const DrawContext *context) {
    const Stage *stage = &context->stage;
    Colour colour = bumper_colour(stage->palette);
    Vec2 at = context_pixel(context, peg->centre);
    double radius = context_pixels(context, peg->radius);
    draw_rimmed_disc(stage->list, at, radius, 0.16 * radius, (Vec2){0, 0},
                     colour_mix(colour, stage->palette->background, 0.7), colour);
    draw_rimmed_disc(stage->list, at, 0.56 * radius, 0.12 * radius, (Vec2){0, 0}, colour,
                     colour_mix(colour, stage->palette->skin, 0.6));
}

/* The blade has no thickness, so its bat is drawn behind it, on the side that does not strike. */
static void draw_flipper(const Rotor *rotor, const DrawContext *context) {
    const Stage *stage = &context->stage;
    Segment blade = rotor_blade(rotor, 0, (stage->fraction - 1) * TICK_SECONDS);
    Vec2 along = vec2_unit(vec2_sub(blade.to, blade.from));
    Vec2 behind = vec2_scale(vec2_perpendicular(along), flipper_swing(rotor) > 0 ? -1 : 1);
    double root = 0.13 * rotor->radius, tip = 0.045 * rotor->radius;
    Vec2 from = context_pixel(context, vec2_add_scaled(blade.from, behind, 0.9 * root));
    Vec2 to = context_pixel(context, vec2_add_scaled(vec2_add_scaled(blade.to, behind, 0.7 * tip), along, -tip));
    draw_limb(stage->list, from, to, context_pixels(context, root), context_pixels(context, tip),
              colour_mix(stage->palette->accent, stage->palette->skin, rotor->is_pressed ? 0.45 : 0));
    draw_disc(stage->list, from, context_pixels(context, 0.35 * root), stage->palette->background);
}

static void draw_solids(const Faces *world, const DrawContext *context) {
    const Stage *stage = &context->stage;
    FOR_EACH (const Fixture, fixture, &world->fixtures)
        if (fixture->kind == FIXTURE_WALL || fixture->kind == FIXTURE_ARC)
            fixture_draw_outline(fixture, stage->palette->cool, stage);
    FOR_EACH (const Fixture, fixture, &world->fixtures) {
        if (fixture->kind == FIXTURE_FLIPPER)
            draw_flipper(&fixture->rotor, context);
        else if (fixture->kind == FIXTURE_SPINNER)
            fixture_draw_outline(fixture, stage->palette->good, stage);
        else if (fixture_kick(fixture).speed > 0)
            draw_bumper(&fixture->peg, context);
        else if (fixture->kind == FIXTURE_PEG)
            draw_disc(stage->list, context_pixel(context, fixture->peg.centre),
                      context_pixels(context, fixture->peg.radius), stage->palette->cool);
    }
    if (world->piston.inset > 0)
        piston_draw_goal(world, faces_right(world), stage->palette->cool, stage);
}

/* ---- The faces ---- */

static void draw_ball(const Body *ball, const DrawContext *context) {
    draw_halo_at(vec2_from_vec3(ball->shown), 2.2 * ball->radius, colour_faded(context->stage.palette->skin, 0.4),
                 context);
    face_draw_lively(ball, &(FaceMood){.colour = context->stage.palette->skin}, &context->stage);
}

void pinball_draw_ball_icon(Rect rect, const DrawContext *context) {
    DrawContext own = *context;
    Camera camera = camera_for((Framing){.half = {1, 1, 0}}, (View){0}, rect);
    own.stage.camera = &camera;
    face_draw_lively(&(Body){.radius = 0.85, .generation = 1}, &(FaceMood){.colour = context->stage.palette->skin},
                     &own.stage);
}

/* It warms from blue to red as it fills, and has a pip for each hit that fills it. */
static void draw_target(Body target, Vec2 watched, const DrawContext *context) {
    enum { PIPS = FULL_GENERATION - 1 };
    const Stage *stage = &context->stage;
    int hits = (int)lesser((double)target.generation - 1, PIPS - 1);
    FaceMood mood = {colour_from_hsv(0.52 - 0.47 * hits / (PIPS - 1), 0.6, 1), .watches = true, .watched = watched};
    Vec2 at = vec2_from_vec3(target.shown);
    if (stage->life && stage->life->squashes[target.id % SQUASHES].id == target.id)
        mood.squash = stage->life->squashes[target.id % SQUASHES].along;
    double beat = hits == PIPS - 1 ? 0.35 * (1 + sin(9 * context->now)) : 0;
    draw_halo_at(at, (1.6 + 0.5 * beat) * target.radius, colour_faded(mood.colour, 0.4 + beat), context);
    for (int i = 0; i < PIPS && context->pen.font; i++) {
        Vec2 pip = vec2_add_scaled(at, vec2_from_angle(-PI / 2 + 0.3 * (i - (PIPS - 1) / 2.0)), 1.24 * target.radius);
        draw_disc(stage->list, context_pixel(context, pip), context_pixels(context, 0.1 * target.radius),
                  i < hits ? face_small_colour(mood.colour, stage->palette) : stage->palette->control);
    }
    face_draw_lively(&target, &mood, stage);
}

static void draw_tails(const Afterglow *glow, double radius, const DrawContext *context) {
    const Palette *palette = context->stage.palette;
    for (int ball = 0; ball < MOST_BALLS; ball++) {
        const Vec2 *places = glow->tails[ball].places;
        for (int i = glow->tails[ball].count - 1; i > 0; i--) {
            double left = 1 - (i - 1 + context->stage.fraction) / TAIL_TICKS;
            Vec2 to = i > 1 ? places[i - 1]
                            : vec2_add_scaled(places[1], vec2_sub(places[0], places[1]), context->stage.fraction);
            draw_line(context->stage.list, context_pixel(context, places[i]), context_pixel(context, to),
                      context_pixels(context, 1.5 * radius * left),
                      colour_mix(palette->background, palette->cool, 0.5 * left));
        }
    }
}

/* The plunger sinks as it is pulled, with the ball that waits on it. */
static void draw_plunger(const Faces *world, int waiting_generation, double pull, const DrawContext *context) {
    Fixture plunger = *faces_plunger(world);
    Source *source = &plunger.source;
    source->at = vec2_add_scaled(source->at, vec2_unit(source->recipe.velocity), -1.5 * pull * source->recipe.radius);
    fixture_draw_outline(&plunger,
                         colour_mix(context->stage.palette->accent, context->stage.palette->anger, 0.7 * pull),
                         &context->stage);
    if (waiting_generation > 0)
        draw_ball(&(Body){.radius = source->recipe.radius,
                          .generation = waiting_generation,
                          .shown = vec3_from_vec2(source->at)},
                  context);
}

/* ---- What a feat leaves ---- */

static void draw_flash(const Feat *feat, double age, const DrawContext *context) {
    const Stage *stage = &context->stage;
    bool is_great = GREAT_FEATS >> feat->kind & 1;
    Colour colour = feat->kind == FEAT_LOSS     ? stage->palette->anger
                    : feat->kind == FEAT_BUMPER ? stage->palette->skin
                                                : stage->palette->accent;
    Vec2 at = context_pixel(context, feat->at);
    double part = age / (is_great ? 3 * FLASH_TICKS : FLASH_TICKS), radius = context_pixels(context, feat->radius);
    if (part >= 1 || feat->kind == FEAT_SPINNER)
        return;
    if (feat->kind == FEAT_BUMPER)
        draw_disc(stage->list, at, radius, colour_faded(colour, 0.9 * (1 - part)));
    draw_ring(stage->list, at, radius * (1 + (is_great ? 5 : 0.8) * sqrt(part)), 3 * stage->line * (1 - part),
              colour_faded(colour, 1 - part));
}

static void draw_points(const Feat *feat, double age, const DrawContext *context) {
    const Stage *stage = &context->stage;
    bool is_great = GREAT_FEATS >> feat->kind & 1;
    double part = age / FLOAT_TICKS, size = is_great ? 2.4 : feat->kind == FEAT_HIT ? 1.7 : 1.25;
    char text[NUMBER_BYTES];
    if (part >= 1 || feat->points == 0)
        return;
    Pen pen = pen_styled(context->pen, size, TYPE_PIXELS);
    int width = text_width(pen, points_text(text, feat->points)), edge = int_greater(pen_units(pen, 0.6), 1);
    Vec2 at = context_pixel(context, vec2_add(feat->at, (Vec2){0, feat->radius}));
    double rise = stage->looks->effects ? 2 * pen_line(context->pen) * sqrt(part) : 0;
    Rect rect =
        rect_kept_within((Rect){(int)clamp(at.x - width / 2.0, 0, MAX_PICTURE_SIDE),
                                (int)clamp(at.y - pen_line(pen) - rise, 0, MAX_PICTURE_SIDE), width, pen_line(pen)},
                         stage->area);
    double opacity = 3 * (1 - part);
    text_draw(pen, rect.left + edge, rect.top + edge, colour_faded(stage->palette->background, opacity), text);
    text_draw(pen, rect.left, rect.top,
              colour_faded(is_great || feat->kind == FEAT_HIT ? stage->palette->accent : stage->palette->text, opacity),
              text);
}

static void draw_feats(const Afterglow *glow, long now, const DrawContext *context) {
    for (size_t i = 0; i < COUNT_OF(glow->feats); i++) {
        size_t slot = (glow->next_feat + i) % COUNT_OF(glow->feats);
        double age = (double)(now - glow->feats[slot].tick) + context->stage.fraction;
        if (glow->feats[slot].tick == 0)
            continue;
        if (context->stage.looks->effects)
            draw_flash(&glow->feats[slot].feat, age, context);
        draw_points(&glow->feats[slot].feat, age, context);
    }
}

void pinball_draw(const Pinball *game, const Cabinet *cabinet, const Afterglow *glow, double pull,
                  const DrawContext *context) {
    const Faces *world = &game->world;
    const Source *plunger = &faces_plunger(world)->source;
    const Face *watched = game->state.ball_count > 0 ? faces_find(world, game->state.balls[0].id) : NULL;
    draw_ground(world, cabinet, game->state.lit, context);
    if (context->stage.looks->effects)
        draw_tails(glow, plunger->recipe.radius, context);
    ties_draw(world, &context->stage);
    draw_solids(world, context);
    draw_plunger(world, pinball_is_waiting(game) ? game->state.next_generation : 0, pull, context);
    for (size_t i = 0; i < world->faces.count; i++) {
        Body face = faces_body(world, &game->table.rules, i, context->stage.fraction);
        if (pinball_ball(game, face.id))
            draw_ball(&face, context);
        else
            draw_target(face, watched ? watched->position : plunger->at, context);
    }
    draw_feats(glow, game->state.ticks, context);
}

void table_draw_small(const PinballTable *table, const DrawContext *context) {
    DrawContext small = *context;
    Pinball view = {table->world, *table, {.turns_left = PINBALL_TURNS, .next_generation = 1}}; /* it only borrows */
    small.stage.fraction = 1;
    small.stage.line =
        clamp(context->stage.palette->line * context->stage.area.height / 400, 0.45, context->stage.line);
    small.pen.font = NULL;
    small.now = 0;
    pinball_draw(&view, NULL, &(Afterglow){0}, 0, &small);
}
