/* A picture as a list of shapes, painted in order. Nothing here touches a pixel.
 * Units are pixels, from the top left corner, y down; the centre of the first pixel is (0.5, 0.5). */
#pragma once

#include "base/error.h"
#include "base/image.h"
#include "base/sort.h"
#include "draw/colour.h"
#include "draw/cover.h"
#include "draw/rect.h"
#include "draw/swarm.h"

typedef enum {
    SHAPE_RING,
    SHAPE_EYED_RING,
    SHAPE_DISC,
    SHAPE_EYED_DISC,
    SHAPE_SWARM,
    SHAPE_STROKE,
    SHAPE_POLYGON,
    SHAPE_BOX,
    SHAPE_GLOW,
    SHAPE_SPHERE,
    SHAPE_MASK,
    SHAPE_IMAGE,
} ShapeKind;

/* "Nearness" is one over the distance from the camera, which, unlike the distance, is linear across the screen. */
typedef struct {
    uint8_t kind;
    Colour colour;
    int16_t top, bottom; /* the rows that it may touch, the last one excluded */
    union {
        struct {
            float x, y, radius, half_width;
        } ring;
        struct {
            float x, y, radius, half_width, eye_x, eye_y, eye_half_width;
        } eyed;
        struct {
            float x, y, radius, rim, squash_x, squash_y;
            Colour ink;
        } disc;
        struct {
            float x, y, radius, eye_x, eye_y, eye_radius;
            Colour ink;
        } eyed_disc;
        struct {
            int left, right, first_level, end_level;
        } swarm;
        struct {
            float x, y, dx, dy, radius, taper, nearness, nearing, shading;
        } stroke; /* nearness 0 hides behind nothing */
        struct {
            float x[4], y[4];
            int corners;
        } polygon; /* convex, clockwise on the screen */
        struct {
            int left, right, top, bottom, corner;
        } box;
        struct {
            float x, y, width, height, nearness, hole;
        } glow;
        struct {
            float x, y, radius, nearness, bulge;
        } sphere; /* bulge: how much nearer its front is than its centre */
        struct {
            const uint8_t *coverage;
            int left, top, width;
        } mask;
        struct {
            const Image *source;
            int left, top, width, height;
        } image;
    };
} Shape;

typedef ARRAY(Shape) Shapes;

/* A sphere as it would be seen. */
typedef struct {
    float x, y, radius, distance;
    uint32_t id;
} Sighting;

typedef struct {
    int width, height;
    int first_row, end_row; /* shapes are cut to these; all the rows, to begin with */
    Colour background;
    Vec3 light;     /* toward it, as a unit vector: x right, y down, z out of the screen */
    bool has_depth; /* there are spheres, which hide what is behind them */
    Shapes shapes;
    Bytes words; /* see draw_say */
    Swarm swarm;
    KeyedArray order, spare_order;
    ARRAY(Sighting) sightings; /* these three are scratch, for a crowd of spheres */
    Cover cover;
    BodyColours body_colours;
    ARRAY(Shapes) shares; /* scratch: what each thread has drawn of a crowd */
} DrawList;

void draw_begin(DrawList *list, int width, int height, Colour background);
void draw_free(DrawList *list);
/* Adds a line that says what has been drawn, for someone who cannot see it. */
void draw_say(DrawList *list, const char *format, ...) PRINTF_LIKE(2);

/* Whether any of a disc is in the picture. */
static inline bool draw_shows(const DrawList *list, Vec2 centre, double radius) {
    return lesser(lesser(centre.x, list->width - centre.x), lesser(centre.y, list->height - centre.y)) + radius > 0;
}

/* All shapes but boxes and masks are anti-aliased, and may be of any size and anywhere. */
void draw_ring(DrawList *list, Vec2 centre, double radius, double width, Colour colour);
/* A small ring with two rings of half its radius side by side in it, at `eye` from its centre and opposite. One shape
 * is much quicker than three. */
void draw_eyed_ring(DrawList *list, Vec2 centre, double radius, double width, Vec2 eye, double eye_width,
                    Colour colour);
void draw_disc(DrawList *list, Vec2 centre, double radius, Colour colour);
/* A disc whose outermost `rim` is in `ink`. It is squashed along `squash`, whose length is the part of its width that
 * it loses: 0 leaves it round. */
void draw_rimmed_disc(DrawList *list, Vec2 centre, double radius, double rim, Vec2 squash, Colour fill, Colour ink);
/* A small disc with two dots of `ink`, at `eye` from its centre and opposite. One shape is much quicker than three. */
void draw_eyed_disc(DrawList *list, Vec2 centre, double radius, Vec2 eye, double eye_radius, Colour fill, Colour ink);
void draw_line(DrawList *list, Vec2 from, Vec2 to, double width, Colour colour);
void draw_arrow(DrawList *list, Vec2 from, Vec2 to, double width, Colour colour);
/* An X, whose ends are `arm` to each side of its centre. */
void draw_cross(DrawList *list, Vec2 centre, double arm, double width, Colour colour);
/* A line that spheres in front of it hide. */
void draw_edge(DrawList *list, Vec2 from, Vec2 to, double from_nearness, double to_nearness, double width,
               Colour colour);
/* A round-ended line whose radius changes along it, lit from above as if it were solid. */
void draw_limb(DrawList *list, Vec2 from, Vec2 to, double from_radius, double to_radius, Colour colour);
/* Three or four corners of a convex shape, either way round. */
void draw_polygon(DrawList *list, const Vec2 *corners, int count, Colour colour);
void draw_triangle(DrawList *list, Vec2 a, Vec2 b, Vec2 c, Colour colour);
void draw_box(DrawList *list, Rect rect, Colour colour);
void draw_round_box(DrawList *list, Rect rect, int corner, Colour colour);
/* The outline of a rectangle, inside it. */
void draw_frame(DrawList *list, Rect rect, int width, Colour colour);
/* An ellipse that fades to nothing at its rim. Spheres in front of it hide it, unless its nearness is 0. */
void draw_glow(DrawList *list, Vec2 centre, Vec2 radii, double nearness, Colour colour);
/* A round glow, which need not be painted within `hole` of its centre because something will cover that. */
void draw_halo(DrawList *list, Vec2 centre, double radius, double hole, Colour colour);
void draw_sphere(DrawList *list, Vec2 centre, double radius, double nearness, double bulge, Colour colour);
/* One byte of coverage a pixel, which must outlive the list and have LANES_PADDING spare bytes at the end. */
void draw_mask(DrawList *list, Rect rect, const uint8_t *coverage, Colour colour);
/* Stretched to fill `rect`. The image must outlive the list. */
void draw_image(DrawList *list, Rect rect, const Image *image);

/* For painting from back to front: note each item's distance, sort, then draw list->order.items[i].item in turn. */
void draw_order_add(DrawList *list, uint32_t item, double distance);
void draw_order_sort(DrawList *list);

/* A picture can have one swarm; this returns false if it has one already. Then add its dots, call swarm_finish, and
 * draw it, all at once or some levels at a time. */
bool draw_swarm_begin(DrawList *list, StampKind kind, Rect area, double nearest, double farthest);
void draw_swarm(DrawList *list, int first_level, int end_level);
