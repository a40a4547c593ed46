#include "draw/icons.h"

#define GRID 24.0 /* each icon is drawn on a square of this side, with y down */
#define STROKE 1.9
enum { MOST_PARTS = 7, MOST_NUMBERS = 20 };

typedef struct {
    enum { PART_NONE, PART_LINE, PART_ARC, PART_DISC, PART_FILL } kind;
    int count;
    float numbers[MOST_NUMBERS];
} IconPart;

/* clang-format off */
#define PART(kind, ...) {kind, sizeof((float[]){__VA_ARGS__}) / sizeof(float), {__VA_ARGS__}}
#define LINE(...) PART(PART_LINE, __VA_ARGS__)                        /* through these points */
#define ARC(x, y, radius, from, to) PART(PART_ARC, x, y, radius, from, to) /* in degrees, clockwise from the right */
#define RING(x, y, radius) ARC(x, y, radius, 0, 360)
#define DISC(x, y, radius) PART(PART_DISC, x, y, radius)
#define FILL(...) PART(PART_FILL, __VA_ARGS__)                        /* three or four corners */
#define BOX(left, top, right, bottom) LINE(left, top, right, top, right, bottom, left, bottom, left, top)

static const IconPart icons[ICON_COUNT][MOST_PARTS] = {
    [ICON_PLAY] = {FILL(7, 4, 20, 12, 7, 20)},
    [ICON_PAUSE] = {FILL(6, 5, 10, 5, 10, 19, 6, 19), FILL(14, 5, 18, 5, 18, 19, 14, 19)},
    [ICON_STEP_BACK] = {LINE(16, 7, 11, 12, 16, 17), LINE(7, 7, 7, 17)},
    [ICON_STEP_ON] = {LINE(8, 7, 13, 12, 8, 17), LINE(17, 7, 17, 17)},
    [ICON_RESTART] = {ARC(12, 12, 8, -150, 160), LINE(4, 3.5F, 4, 9, 9.5F, 9)},
    [ICON_UNDO] = {LINE(9, 4, 4, 9, 9, 14), LINE(4, 9, 14, 9), ARC(14, 14.5F, 5.5F, -90, 90), LINE(14, 20, 10, 20)},
    [ICON_REDO] = {LINE(15, 4, 20, 9, 15, 14), LINE(20, 9, 10, 9), ARC(10, 14.5F, 5.5F, 90, 270), LINE(10, 20, 14, 20)},
    [ICON_PREVIOUS] = {LINE(15, 6, 9, 12, 15, 18)},
    [ICON_NEXT] = {LINE(9, 6, 15, 12, 9, 18)},
    [ICON_MINUS] = {LINE(5, 12, 19, 12)},
    [ICON_PLUS] = {LINE(5, 12, 19, 12), LINE(12, 5, 12, 19)},
    [ICON_CLOSE] = {LINE(6, 6, 18, 18), LINE(6, 18, 18, 6)},
    [ICON_TICK] = {LINE(4, 13, 9.5F, 18, 20, 6)},
    [ICON_MORE] = {DISC(5, 12, 2), DISC(12, 12, 2), DISC(19, 12, 2)},
    [ICON_MENU] = {LINE(4, 6, 20, 6), LINE(4, 12, 20, 12), LINE(4, 18, 20, 18)},
    [ICON_PANELS] = {BOX(3, 5, 21, 19), LINE(9, 5, 9, 19)},

    [ICON_BALLS] = {LINE(12, 2, 21, 7, 21, 17, 12, 22, 3, 17, 3, 7, 12, 2), DISC(9, 10, 2), DISC(15, 11, 2), DISC(11.5F, 16, 2)},
    [ICON_SPHERE] = {RING(12, 12, 9.5F), ARC(12, 12, 5.5F, 190, 265)},
    [ICON_FISH] = {ARC(14, 16, 9, 206, 334), ARC(14, 8, 9, 26, 154), LINE(6, 12, 2, 8, 2, 16, 6, 12), DISC(17, 11.3F, 1.3F)},
    [ICON_FILM] = {BOX(3, 5, 21, 19), FILL(10, 8.5F, 16, 12, 10, 15.5F)},
    [ICON_STAR] = {LINE(12, 2.5F, 15, 9, 22, 9.7F, 16.7F, 14.5F, 18.2F, 21.3F, 12, 17.8F),
                   LINE(12, 2.5F, 9, 9, 2, 9.7F, 7.3F, 14.5F, 5.8F, 21.3F, 12, 17.8F)},
    [ICON_GALLERY] = {BOX(3, 3, 10, 10), BOX(14, 3, 21, 10), BOX(3, 14, 10, 21), BOX(14, 14, 21, 21)},
    [ICON_MEASURE] = {LINE(3, 3, 3, 21, 21, 21), LINE(7, 16, 11, 10, 15, 13, 21, 5)},
    [ICON_SHARE] = {LINE(12, 15, 12, 3), LINE(8, 7, 12, 3, 16, 7), LINE(4, 12, 4, 21, 20, 21, 20, 12)},
    [ICON_SETTINGS] = {LINE(3, 7, 21, 7), DISC(9, 7, 3.3F), LINE(3, 17, 21, 17), DISC(15, 17, 3.3F)},
    [ICON_HELP] = {RING(12, 12, 10), ARC(12, 9.5F, 3, 190, 420), LINE(13.5F, 12.1F, 12, 13, 12, 14), DISC(12, 17.3F, 1.2F)},
    [ICON_WORLD] = {RING(12, 12, 9.5F), LINE(2.5F, 12, 21.5F, 12), ARC(3, 12, 13.1F, -46, 46), ARC(21, 12, 13.1F, 134, 226)},
    [ICON_FLAG] = {LINE(6, 22, 6, 3), FILL(6, 3, 20, 8.5F, 6, 14)},

    [ICON_FACE] = {RING(12, 12, 10.3F), RING(7.7F, 10.5F, 3.4F), RING(16.3F, 10.5F, 3.4F), DISC(8.4F, 10.8F, 1.3F),
                   DISC(17, 10.8F, 1.3F), FILL(9.2F, 16, 14.8F, 16, 12, 19.3F)},
    [ICON_MOVE] = {LINE(5, 3, 20, 11, 13, 13, 10, 20.5F, 5, 3)},
    [ICON_ERASE] = {LINE(14, 3.5F, 21, 10.5F, 11.5F, 20, 6.5F, 20, 2, 15.5F, 14, 3.5F), LINE(7.5F, 10, 14.5F, 17), LINE(11.5F, 20, 21, 20)},
    [ICON_WALL] = {ARC(3.5F, 12, 7.5F, 270, 345), ARC(18, 8.1F, 7.5F, 70, 165), DISC(3.5F, 4.5F, 2.4F), DISC(21, 15, 2.4F)},
    [ICON_PEG] = {DISC(5.5F, 7, 3), DISC(18.5F, 7, 3), DISC(12, 17.5F, 3)},
    [ICON_BUMPER] = {RING(12, 12, 9), DISC(12, 12, 4.3F)},
    [ICON_ZONE] = {LINE(3, 8, 3, 3, 8, 3), LINE(16, 3, 21, 3, 21, 8), LINE(21, 16, 21, 21, 16, 21), LINE(8, 21, 3, 21, 3, 16),
                   DISC(9, 10, 2), DISC(15, 14, 2)},
    [ICON_SOURCE] = {RING(7, 7, 4.5F), DISC(15, 11, 1.8F), DISC(18.3F, 15.5F, 1.8F), DISC(20, 21, 1.8F)},
    [ICON_DRAIN] = {LINE(3, 11, 3, 21, 21, 21, 21, 11), LINE(12, 3, 12, 15), LINE(8, 11, 12, 15, 16, 11)},
    [ICON_PISTON] = {LINE(20, 4, 3, 4, 3, 20, 20, 20), FILL(10.5F, 6, 14, 6, 14, 18, 10.5F, 18), LINE(14, 12, 22, 12)},
    [ICON_GAS] = {BOX(3, 3, 21, 21), DISC(8, 8.5F, 1.7F), DISC(15.5F, 7.5F, 1.7F), DISC(9, 16, 1.7F), DISC(16, 14, 1.7F)},
    [ICON_COOL] = {LINE(12, 2, 12, 22), LINE(3.5F, 7, 20.5F, 17), LINE(3.5F, 17, 20.5F, 7), LINE(9, 3.5F, 12, 6.5F, 15, 3.5F),
                   LINE(9, 20.5F, 12, 17.5F, 15, 20.5F)},
    [ICON_HEAT] = {ARC(12, 14.5F, 7, -25, 205), LINE(5.7F, 11.5F, 8, 7.5F, 10, 10.5F, 13, 2.5F, 18.3F, 11.5F)},
    [ICON_NO_FACES] = {RING(12, 12, 9.5F), LINE(5.3F, 18.7F, 18.7F, 5.3F)},
    [ICON_CROWD] = {RING(6.5F, 7, 3.3F), RING(17.5F, 5.5F, 3.3F), RING(7.5F, 18, 3.3F), RING(18, 16, 3.3F)},
    [ICON_NEW] = {LINE(14, 2.5F, 5, 2.5F, 5, 21.5F, 19, 21.5F, 19, 7.5F, 14, 2.5F, 14, 7.5F, 19, 7.5F)},
    [ICON_FOOD] = {DISC(7, 5, 2), DISC(16, 7, 2), DISC(10, 12, 2), DISC(18, 15, 2), DISC(6, 18, 2), DISC(13, 20, 2)},
    [ICON_SHAKE] = {BOX(8, 6, 16, 18), LINE(4, 6, 2, 10, 4, 14, 2, 18), LINE(20, 6, 22, 10, 20, 14, 22, 18)},
    [ICON_SLOWER] = {LINE(11, 6, 5, 12, 11, 18), LINE(19, 6, 13, 12, 19, 18)},
    [ICON_FASTER] = {LINE(13, 6, 19, 12, 13, 18), LINE(5, 6, 11, 12, 5, 18)},
    [ICON_ARC] = {ARC(12, 9, 10, -5, 185), DISC(12, 14, 3)},
    [ICON_STRING] = {LINE(3, 3, 13, 3), LINE(8, 3, 14, 14), RING(16, 17.5F, 4)},
    [ICON_SPINNER] = {LINE(12, 12, 12, 2), LINE(12, 12, 20.7F, 17), LINE(12, 12, 3.3F, 17), DISC(12, 12, 2.8F),
                      ARC(12, 12, 9, -68, -5), ARC(12, 12, 9, 52, 115), ARC(12, 12, 9, 172, 235)},
    [ICON_FLIPPER] = {DISC(5.5F, 12, 3.8F), FILL(7, 8.5F, 21.5F, 18.5F, 20.5F, 20.5F, 4, 15.5F), DISC(17, 6.5F, 3)},
    [ICON_PLUNGER] = {DISC(12, 5, 3.3F), LINE(7, 11, 17, 11), LINE(12, 11, 8, 13.5F, 16, 16, 8, 18.5F, 12, 21), LINE(7, 21.5F, 17, 21.5F)},
    [ICON_BURST] = {RING(4.8F, 12, 3.6F), RING(19.2F, 12, 3.6F), LINE(12, 3, 12, 8), LINE(12, 16, 12, 21), DISC(12, 12, 1.5F)},
};
/* clang-format on */

static void draw_arc(DrawList *list, Vec2 centre, double radius, const float *degrees, double width, Colour colour) {
    enum { CHORDS = 14 };
    double from = degrees[0] * PI / 180, step = (degrees[1] - degrees[0]) * PI / 180 / CHORDS;
    if (degrees[1] - degrees[0] >= 360) {
        draw_ring(list, centre, radius, width, colour);
        return;
    }
    for (int i = 0; i < CHORDS; i++)
        draw_line(list, vec2_add_scaled(centre, vec2_from_angle(from + i * step), radius),
                  vec2_add_scaled(centre, vec2_from_angle(from + (i + 1) * step), radius), width, colour);
}

void draw_icon(DrawList *list, Vec2 middle, double side, Icon icon, Colour colour) {
    double unit = side / GRID, width = STROKE * unit;
    for (const IconPart *part = icons[icon]; part < icons[icon] + MOST_PARTS && part->kind; part++) {
        Vec2 points[MOST_NUMBERS / 2];
        for (size_t i = 0; i < COUNT_OF(points); i++)
            points[i] = vec2_add_scaled(
                middle, (Vec2){part->numbers[2 * i] - GRID / 2, part->numbers[2 * i + 1] - GRID / 2}, unit);
        for (int i = 1; part->kind == PART_LINE && i < part->count / 2; i++)
            draw_line(list, points[i - 1], points[i], width, colour);
        if (part->kind == PART_ARC)
            draw_arc(list, points[0], part->numbers[2] * unit, part->numbers + 3, width, colour);
        else if (part->kind == PART_DISC)
            draw_disc(list, points[0], part->numbers[2] * unit, colour);
        else if (part->kind == PART_FILL)
            draw_polygon(list, points, part->count / 2, colour);
    }
}
