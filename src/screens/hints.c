#include "screens/hints.h"

#include <stddef.h>

static const struct {
    Hint hint;
    const char *by_mouse, *by_finger;
} hints[HINT_COUNT] = {
    {HINT_CLICK, "Click to make a face", "Tap to make a face"},
    {HINT_THROW, "Drag to throw another face at it", NULL},
    {HINT_ANGER, "Click on a face to make it angry", "Tap a face to make it angry"},
    {HINT_ZOOM, "Scroll on a face to zoom into its eye", "Pinch a face to zoom into its eye"},
    {HINT_GAME, "Press Play for a game of faces", NULL},
    {HINT_GALLERY, "Open a scene from the Gallery", NULL},
};

Hint hint_in_turn(int turn) {
    return hints[turn].hint;
}

const char *hint_text_for(Hint hint, DisplayFacts display) {
    int turn = 0;
    while (hints[turn].hint != hint)
        turn++;
    return display.has_fingers && hints[turn].by_finger ? hints[turn].by_finger : hints[turn].by_mouse;
}

const char *hint_next(unsigned followed, DisplayFacts display) {
    for (int turn = 0; turn < HINT_COUNT; turn++)
        if (!(followed >> hints[turn].hint & 1))
            return hint_text_for(hints[turn].hint, display);
    return NULL;
}
