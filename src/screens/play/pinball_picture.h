/* The picture of a game of pinball: the table with its lights, and what flashes, floats and sounds as points are won.
 */
#pragma once

#include "screens/arena/effects.h"
#include "screens/play/cabinet.h"
#include "screens/play/level_picture.h"

enum { TAIL_TICKS = 10 };

#define GREAT_FEATS (1U << FEAT_FULL | 1U << FEAT_JACKPOT | 1U << FEAT_ALL_LAMPS)

/* What lingers of the last few ticks. It watches the game, and never changes it. Zeroed to begin with. */
typedef struct {
    struct {
        Feat feat;
        long tick; /* 0 for none */
    } feats[32];   /* a ring; the oldest gives way */
    size_t next_feat;
    struct {
        uint32_t id;
        int count;
        Vec2 places[TAIL_TICKS]; /* the newest first */
    } tails[MOST_BALLS];
} Afterglow;

/* Call for every frame that follows a tick. It adds the sounds and sparks to `effects`. */
void afterglow_follow(Afterglow *glow, const ViewModel *model, const Camera *camera, Effects *effects);
/* The newest feat of one of the kinds that have a bit in `kinds`, if it is no more than so many ticks old; or NULL. */
const Feat *afterglow_latest(const Afterglow *glow, const Pinball *game, unsigned kinds, long ticks);

static inline Camera table_camera(const PinballTable *table, Rect area) {
    return camera_for((Framing){.half = vec3_from_vec2(faces_half(&table->world))}, (View){0}, area);
}

/* `cabinet` may be NULL. `pull` is how far the plunger is drawn back, from 0 to 1. */
void pinball_draw(const Pinball *game, const Cabinet *cabinet, const Afterglow *glow, double pull,
                  const DrawContext *context);
/* A table as a game on it begins, with lines to match its size. */
void table_draw_small(const PinballTable *table, const DrawContext *context);
/* One that fills `rect`, for a count of them. */
void pinball_draw_ball_icon(Rect rect, const DrawContext *context);

/* With commas between the thousands, in at most NUMBER_BYTES. Returns `text`. */
char *points_text(char *text, int64_t points);
