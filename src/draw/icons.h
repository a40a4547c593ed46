/* The little pictures on buttons. */
#pragma once

#include "draw/draw_list.h"

/* clang-format off */
typedef enum {
    ICON_NONE,
    /* Time. */
    ICON_PLAY, ICON_PAUSE, ICON_STEP_BACK, ICON_STEP_ON, ICON_RESTART, ICON_UNDO, ICON_REDO,
    /* Anywhere. */
    ICON_PREVIOUS, ICON_NEXT, ICON_MINUS, ICON_PLUS, ICON_CLOSE, ICON_TICK, ICON_MORE, ICON_MENU, ICON_PANELS,
    /* The bars. */
    ICON_BALLS, ICON_SPHERE, ICON_FISH, ICON_FILM, ICON_STAR, ICON_GALLERY, ICON_MEASURE, ICON_SHARE, ICON_SETTINGS,
    ICON_HELP, ICON_WORLD, ICON_FLAG,
    /* Tools. */
    ICON_FACE, ICON_MOVE, ICON_ERASE, ICON_WALL, ICON_PEG, ICON_BUMPER, ICON_ZONE, ICON_SOURCE, ICON_DRAIN, ICON_PISTON,
    ICON_COOL, ICON_HEAT, ICON_NO_FACES, ICON_CROWD, ICON_NEW, ICON_FOOD, ICON_SHAKE, ICON_SLOWER, ICON_FASTER,
    ICON_ARC, ICON_STRING, ICON_SPINNER, ICON_FLIPPER, ICON_PLUNGER, ICON_BURST, ICON_GAS,
    ICON_COUNT
} Icon;
/* clang-format on */

/* `side` is of the square that it is drawn in. */
void draw_icon(DrawList *list, Vec2 middle, double side, Icon icon, Colour colour);
