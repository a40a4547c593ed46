#include "screens/hints.h"

static const char *hint_text(Hint hint) {
    static const char *const texts[HINT_COUNT] = {
        [HINT_CLICK] = "Click to make a face",
        [HINT_THROW] = "Drag to throw a face at it",
        [HINT_CARRY] = "Grab a face and move it",
        [HINT_ZOOM] = "Scroll to zoom into its eyes",
        [HINT_GALLERY] = "Open a scene from the Gallery",
    };
    return texts[hint];
}

const char *hint_text_for(Hint hint, DisplayFacts display) {
    static const char *const by_finger[HINT_COUNT] = {
        [HINT_CLICK] = "Tap to make a face", [HINT_ZOOM] = "Pinch to zoom into its eyes"};
    return display.has_fingers && by_finger[hint] ? by_finger[hint] : hint_text(hint);
}

Hint hint_next(unsigned followed) {
    Hint hint = 0;
    while (hint < HINT_COUNT && followed >> hint & 1)
        hint++;
    return hint;
}
