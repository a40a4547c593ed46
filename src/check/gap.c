#include "check/gap.h"

enum { GAP_POINTS = 300 };
#define GAP_PARTED 0.001 /* two fish this far apart are no longer the same but for rounding */

size_t gap_other_frame(size_t frame, const TankPlayer *own, const TankPlayer *other) {
    return (size_t)lesser(round((double)frame / own->rate * other->rate), MAX_FRAMES);
}

static void measure(Gap *gap) {
    const TankItems *a = &gap->runs[0].shown.fish, *b = &gap->runs[1].shown.fish;
    double sum = 0, pairs = 0;
    for (size_t i = 0; i < a->count && i < b->count; i++) {
        bool is_lost = a->items[i].is_lost || b->items[i].is_lost;
        double distance = is_lost ? 0 : vec3_length(vec3_sub(a->items[i].position, b->items[i].position));
        if (!gap->has_parted && (distance > GAP_PARTED || a->items[i].is_lost != b->items[i].is_lost)) {
            gap->has_parted = true;
            gap->parted_frame = gap->frame;
            gap->parted_fish = i;
        }
        gap->widest = greater(gap->widest, distance);
        sum += square(distance);
        pairs += !is_lost;
    }
    Vec2 point = {(double)gap->frame / gap->runs[0].rate, sqrt(sum / greater(pairs, 1))};
    if (gap->frame % (gap->runs[0].stated_frames / GAP_POINTS + 1) == 0)
        array_push(&gap->curve, point);
    else if (point.y > gap->curve.items[gap->curve.count - 1].y)
        gap->curve.items[gap->curve.count - 1] = point;
}

bool gap_work(Gap *gap, Budget *budget) {
    for (;;) {
        size_t other = gap_other_frame(gap->frame, &gap->runs[0], &gap->runs[1]);
        if (gap->frame >= gap->runs[0].frames || other >= gap->runs[1].frames)
            return true;
        if (*budget <= 0)
            return false;
        if (tank_player_approach(&gap->runs[0], gap->frame, budget) &&
            tank_player_approach(&gap->runs[1], other, budget)) {
            measure(gap);
            gap->frame++;
        }
    }
}

void gap_free(Gap *gap) {
    tank_player_close(&gap->runs[0]);
    tank_player_close(&gap->runs[1]);
    array_free(&gap->curve);
}
