/* The pictures of the game: a face in its part, a level's arena as an attempt has left it, and what helps to aim. */
#pragma once

#include "draw/draw_list.h"
#include "draw/text.h"
#include "game/game.h"
#include "level/attempt.h"

/* The small shapes that the game's pictures share. Units are pixels. */

#define COLOUR_GOLD colour_hex(0xFFB81C)

void draw_star(DrawList *list, Vec2 centre, double radius, Colour colour);
/* Three in a row that fills `rect`, the first `lit` of them gold. */
void draw_stars(DrawList *list, Rect rect, int lit, Colour unlit);
/* A tick, or a cross. */
void draw_verdict(DrawList *list, Vec2 centre, double size, bool is_good, Colour colour);
/* A ring with an edge, so that it shows on anything. */
void draw_cursor(DrawList *list, Vec2 centre, double line, Colour colour, Colour edge);

void draw_dotted_line(DrawList *list, Vec2 from, Vec2 to, double dot, Colour colour);

/* A face in the part that a level gives it. Each part has a shape of its own, and not only a colour. */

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

static inline Camera level_camera(const Level *level, Rect area) {
    return camera_for((Framing){.half = vec3_from_vec2(faces_half(&level->world))}, (View){0}, area);
}

typedef enum { PART_EXTRA, PART_SHOT, PART_WAKER, PART_EXACT, PART_TWIN, PART_TRAVELLER, PART_SLEEPER } Part;

Part goal_part(const Goal *goal);
/* One that stands for a part in a list, and fills `rect`. */
void part_draw_icon(Part part, Rect rect, const DrawContext *context);

/* The pictures of aiming go between the two. */
void level_draw_ground(const Attempt *attempt, const DrawContext *context);
/* The faces watch `watched` while the world stands still. */
void level_draw_cast(const Attempt *attempt, Vec2 watched, const DrawContext *context);

/* A level as it begins, through a camera of its own, with lines to match. `scratch` is used for it. */
void level_draw_small(const Level *level, Attempt *scratch, const Camera *camera, const DrawContext *context);

/* The centre and radius of the eye that the next level lies in. */
Peg level_doorway(const Attempt *attempt);

/* ---- What helps a player to aim: the path to the first contact, the trace of the last shot, and the hint ---- */

void aim_draw_trace(const Trace *trace, const Game *game, const DrawContext *context);
void aim_draw_hint(const Game *game, const DrawContext *context);
/* It is brighter while the player is aiming than before. */
void aim_draw_flight(const Game *game, bool is_held, const DrawContext *context);
/* A pointer that drags from the pad, over and over, for someone who has never played. */
void aim_draw_lesson(const Game *game, const DrawContext *context);
