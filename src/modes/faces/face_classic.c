/* A face in outline. */
#include "modes/faces/face_picture.h"

/* Sizes on the screen, as radii in pixels, below which a part is left out. */
#define LEAST_EYE 1.0
#define LEAST_MOUTH 4.0 /* of the face; its mouth is then a pixel high */
#define LEAST_BROWS 8.0

typedef struct {
    DrawList *list;
    Vec2 right, up; /* the face's own axes on the screen, as unit vectors */
    int64_t generation;
    Colour colour;
    double line;
} FacePen;

static Vec2 point_on(const FacePen *pen, Vec2 centre, double radius, double x, double y) {
    return vec2_add_scaled(vec2_add_scaled(centre, pen->right, x * radius), pen->up, y * radius);
}

/* Lines thin out with their circle, so that deep recursion stays lacy rather than clotting. */
static double line_for(const FacePen *pen, double radius) {
    return lesser(pen->line, 0.45 + 0.06 * radius * (pen->line / 2));
}

static void draw_features(const FacePen *pen, Vec2 centre, double radius, int64_t number) {
    if (radius / 2 < LEAST_EYE || !draw_shows(pen->list, centre, radius + pen->line))
        return;
    if (radius >= LEAST_MOUTH) {
        Vec2 mouth[] = {point_on(pen, centre, radius, -0.25, -0.5), point_on(pen, centre, radius, 0.25, -0.5),
                        point_on(pen, centre, radius, 0, -0.75)};
        for (int i = 0; i < 3; i++)
            draw_line(pen->list, mouth[i], mouth[(i + 1) % 3], line_for(pen, 0.6 * radius), pen->colour);
    }
    for (int side = 0; side < 2; side++) {
        Vec2 eye = point_on(pen, centre, radius, side - 0.5, 0);
        draw_ring(pen->list, eye, radius / 2, line_for(pen, radius / 2), pen->colour);
        if (2 * number + side <= pen->generation)
            draw_features(pen, eye, radius / 2, 2 * number + side);
    }
}

/* Anger in a shape, for eyes that cannot tell red: brows that frown, and relax as it fades. */
static void draw_brows(const FacePen *pen, Vec2 centre, double radius, double anger) {
    for (int side = -1; side <= 1; side += 2) {
        Vec2 inner = point_on(pen, centre, radius, 0.1 * side, 0.66 - 0.2 * anger),
             outer = point_on(pen, centre, radius, 0.52 * side, 0.66 + 0.08 * anger);
        draw_line(pen->list, inner, outer, 1.8 * line_for(pen, radius), colour_faded(pen->colour, 5 * anger));
    }
}

void face_draw_classic(const Body *face, const FaceMood *mood, const Stage *stage) {
    Colour colour = mood->colour;
    Projected centre = camera_project(stage->camera, face->shown);
    double radius = face->radius * centre.scale;
    FacePen pen = {.list = stage->list, .generation = face->generation, .colour = colour, .line = stage->line};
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
    draw_features(&pen, centre.at, radius, 1);
    if (face->anger > 0 && radius >= LEAST_BROWS)
        draw_brows(&pen, centre.at, radius, face->anger);
}
