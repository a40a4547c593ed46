/* A face in the part that a level gives it. Each part has a shape of its own, and not only a colour. */
#pragma once

#include "draw/text.h"
#include "level/attempt.h"

/* What the game's pictures are drawn with. */
typedef struct {
    Stage stage;
    Pen pen;
    double now; /* for what moves by itself; 0 keeps it still */
} DrawContext;

static inline Vec2 context_pixel(const DrawContext *context, Vec2 point) {
    return camera_pixel(context->stage.camera, point);
}
static inline double context_pixels(const DrawContext *context, double length) {
    return length * context->stage.camera->focal;
}

typedef enum { PART_EXTRA, PART_SHOT, PART_WAKER, PART_EXACT, PART_TWIN, PART_TRAVELLER, PART_SLEEPER } Part;

typedef struct {
    Part part;
    Body body;
    int64_t start, wanted; /* generations; those from its own up to `wanted` are dotted in */
    bool is_content, is_angry, is_exact;
    double heaviness; /* its density over the shot's */
    Vec2 watched;     /* a place in the arena */
} Actor;

Part goal_part(const Goal *goal);
Colour part_colour(Part part);

/* The glow goes under all the faces, and the hat and the count go over them. */
void actor_draw_glow(const Actor *actor, const DrawContext *context);
void actor_draw(const Actor *actor, const DrawContext *context);
void actor_draw_extras(const Actor *actor, const DrawContext *context);

/* One that stands for a part in a list, and fills `rect`. */
void part_draw_icon(Part part, Rect rect, const DrawContext *context);
