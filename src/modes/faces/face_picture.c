#include "modes/faces/face_picture.h"

enum { DEPTH_TINTS = 4 };

typedef struct {
    DrawList *list;
    const FaceMood *mood;
    Vec2 right, up; /* the face's own axes on the screen, squashed */
    Vec2 squash, watched;
    int64_t generation;
    Colour ink, whites, tints[DEPTH_TINTS];
    double line;
} FacePen;

static Vec2 point_on(const FacePen *pen, Vec2 centre, double radius, double x, double y) {
    return vec2_add_scaled(vec2_add_scaled(centre, pen->right, x * radius), pen->up, y * radius);
}

/* ---- The classic look is an outline ---- */

/* Sizes on the screen, as radii in pixels, below which a part is left out. */
#define LEAST_EYE 1.0
#define LEAST_MOUTH 4.0 /* of the face; its mouth is then a pixel high */
#define LEAST_BROWS 8.0

/* Lines thin out with their circle, so that deep recursion stays lacy rather than clotting. */
static double line_for(const FacePen *pen, double radius) {
    return lesser(pen->line, 0.45 + 0.06 * radius * (pen->line / 2));
}

static void draw_outlined_features(const FacePen *pen, Vec2 centre, double radius, int64_t number) {
    if (radius / 2 < LEAST_EYE || !draw_shows(pen->list, centre, radius + pen->line))
        return;
    if (radius >= LEAST_MOUTH) {
        Vec2 mouth[] = {point_on(pen, centre, radius, -0.25, -0.5), point_on(pen, centre, radius, 0.25, -0.5),
                        point_on(pen, centre, radius, 0, -0.75)};
        for (int i = 0; i < 3; i++)
            draw_line(pen->list, mouth[i], mouth[(i + 1) % 3], line_for(pen, 0.6 * radius), pen->ink);
    }
    for (int side = 0; side < 2; side++) {
        Vec2 eye = point_on(pen, centre, radius, side - 0.5, 0);
        draw_ring(pen->list, eye, radius / 2, line_for(pen, radius / 2), pen->ink);
        if (2 * number + side <= pen->generation)
            draw_outlined_features(pen, eye, radius / 2, 2 * number + side);
    }
}

/* Anger in a shape, for eyes that cannot tell red: brows that frown, and relax as it fades. */
static void draw_outlined_brows(const FacePen *pen, Vec2 centre, double radius, double anger) {
    for (int side = -1; side <= 1; side += 2) {
        Vec2 inner = point_on(pen, centre, radius, 0.1 * side, 0.66 - 0.2 * anger),
             outer = point_on(pen, centre, radius, 0.52 * side, 0.66 + 0.08 * anger);
        draw_line(pen->list, inner, outer, 1.8 * line_for(pen, radius), colour_faded(pen->ink, 5 * anger));
    }
}

void face_draw_classic(const Body *face, const FaceMood *mood, const Stage *stage) {
    Colour colour = mood->colour;
    Projected centre = camera_project(stage->camera, face->shown);
    double radius = face->radius * centre.scale;
    FacePen pen = {.list = stage->list, .generation = face->generation, .ink = colour, .line = stage->line};
    double width = greater(line_for(&pen, radius), lesser(1, stage->line));
    if (radius / 2 < LEAST_EYE) {
        draw_ring(stage->list, centre.at, greater(radius, 0.3), width, colour);
        return;
    }
    pen.right = vec2_from_angle(-face->shown_angle); /* y is down on the screen */
    if (radius < LEAST_MOUTH) {
        draw_eyed_ring(stage->list, centre.at, radius, width, vec2_scale(pen.right, radius / 2),
                       line_for(&pen, radius / 2), colour);
        return;
    }
    draw_ring(stage->list, centre.at, radius, width, colour);
    pen.up = vec2_scale(vec2_perpendicular(pen.right), -1);
    draw_outlined_features(&pen, centre.at, radius, 1);
    if (face->anger > 0 && radius >= LEAST_BROWS)
        draw_outlined_brows(&pen, centre.at, radius, face->anger);
}

/* The lively look is a filled face, tinted by depth, whose empty eyes have pupils. The smaller it is on the screen, the
 * less of it is drawn. */

/* Radii in pixels, from which a face has more parts. */
#define LEAST_WITH_EYES 4.0
#define LEAST_WITH_BROWS 8.0

#define PUPIL 0.4 /* of its eye */
#define PUPIL_REACH 0.46
static double rim_for(const FacePen *pen, double radius) {
    return lesser(1.3 * pen->line, 0.3 + 0.07 * radius);
}

static void draw_pupil(const FacePen *pen, Vec2 eye, double radius) {
    Vec2 toward = pen->mood->watches ? vec2_sub(pen->watched, eye) : (Vec2){0, 0};
    Vec2 at = vec2_add_scaled(eye, toward, PUPIL_REACH * radius / greater(vec2_length(toward), 1.5 * radius));
    if (pen->mood->blink > 0.55) { /* shut */
        draw_line(pen->list, point_on(pen, eye, radius, -0.6, 0), point_on(pen, eye, radius, 0.6, 0),
                  0.16 * radius + 0.4, pen->ink);
        return;
    }
    Vec2 lids = vec2_scale(vec2_unit(pen->up), 1.3 * pen->mood->blink);
    draw_rimmed_disc(pen->list, at, PUPIL * radius, 0, lids, pen->ink, pen->ink);
    if (radius > 9 && pen->mood->blink == 0)
        draw_rimmed_disc(pen->list, vec2_add_scaled(at, (Vec2){-0.13, -0.14}, radius), 0.11 * radius, 0, (Vec2){0, 0},
                         pen->whites, pen->ink);
}

static void draw_features(const FacePen *pen, Vec2 centre, double radius, int64_t number, int depth) {
    if (!draw_shows(pen->list, centre, radius + 1))
        return;
    draw_triangle(pen->list, point_on(pen, centre, radius, -0.25, -0.5), point_on(pen, centre, radius, 0.25, -0.5),
                  point_on(pen, centre, radius, 0, -0.75), pen->ink);
    for (int side = 0; side < 2; side++) {
        Vec2 eye = point_on(pen, centre, radius, side - 0.5, 0);
        bool is_face = 2 * number + side <= pen->generation;
        Colour fill = is_face ? pen->tints[depth % DEPTH_TINTS] : pen->whites;
        draw_rimmed_disc(pen->list, eye, radius / 2, rim_for(pen, radius / 2), pen->squash, fill, pen->ink);
        if (is_face && radius / 2 >= LEAST_WITH_EYES)
            draw_features(pen, eye, radius / 2, 2 * number + side, depth + 1);
        else if (!is_face && radius >= FACE_LEAST_WITH_PUPILS)
            draw_pupil(pen, eye, radius / 2);
    }
}

static void draw_brows(const FacePen *pen, Vec2 centre, double radius, double anger) {
    for (int side = -1; side <= 1; side += 2)
        draw_line(pen->list, point_on(pen, centre, radius, 0.1 * side, 0.66 - 0.24 * anger),
                  point_on(pen, centre, radius, 0.5 * side, 0.66 + 0.06 * anger), lesser(0.11 * radius, 1e4),
                  colour_faded(pen->ink, 5 * anger));
}

static Vec2 squashed(Vec2 vector, Vec2 squash) {
    return vec2_add_scaled(vector, vec2_unit(squash), -vec2_dot(vector, squash));
}

static FacePen pen_for(const Body *face, const FaceMood *mood, Vec2 right, const Stage *stage) {
    static const double tinted[DEPTH_TINTS] = {0.2, 0.42, 0.62, 0.3};
    const Palette *palette = stage->palette;
    Vec2 squash = {mood->squash.x, -mood->squash.y}; /* y is down on the screen */
    FacePen pen = {
        .list = stage->list,
        .mood = mood,
        .right = squashed(right, squash),
        .up = squashed(vec2_scale(vec2_perpendicular(right), -1), squash),
        .squash = squash,
        .watched = camera_pixel(stage->camera, mood->watched),
        .generation = face->generation,
        .ink = palette->ink,
        .whites = colour_mix(mood->colour, colour_is_light(palette->ink) ? mood->colour : colour_hex(0xFFFFFF), 0.9),
        .line = stage->line};
    Colour tint = colour_mix(colour_mix(palette->cool, palette->border, 0.25), colour_hex(0xFFFFFF), face->anger);
    for (int depth = 0; depth < DEPTH_TINTS; depth++)
        pen.tints[depth] = colour_mix(mood->colour, tint, tinted[depth]);
    return pen;
}

void face_draw_lively(const Body *face, const FaceMood *mood, const Stage *stage) {
    const Palette *palette = stage->palette;
    Projected centre = camera_project(stage->camera, face->shown);
    double radius = face->radius * centre.scale;
    bool on_light = colour_is_light(palette->background); /* where a pale face needs a rim, or a darker fill */
    Colour small = face_small_colour(mood->colour, palette);
    if (radius < FACE_LEAST_WITH_DOTS) {
        draw_eyed_disc(stage->list, centre.at, greater(radius, FACE_LEAST), (Vec2){0, 0}, 0, small, (Colour){0});
        return;
    }
    Vec2 right = vec2_from_angle(-face->shown_angle);
    if (radius < FACE_LEAST_WITH_PUPILS) {
        draw_eyed_disc(stage->list, centre.at, radius, vec2_scale(right, 0.45 * radius), 0.24 * radius, small,
                       colour_faded(palette->ink, 0.9));
        if (radius >= LEAST_WITH_EYES)
            draw_eyed_disc(stage->list, vec2_add_scaled(centre.at, vec2_perpendicular(right), 0.6 * radius),
                           0.14 * radius, (Vec2){0, 0}, 0, palette->ink, (Colour){0});
        return;
    }
    FacePen pen = pen_for(face, mood, right, stage);
    draw_rimmed_disc(stage->list, centre.at, radius, on_light ? rim_for(&pen, radius) : 0, pen.squash, mood->colour,
                     pen.ink);
    draw_features(&pen, centre.at, radius, 1, 0);
    if (face->anger > 0 && radius >= LEAST_WITH_BROWS)
        draw_brows(&pen, centre.at, radius, face->anger);
}
