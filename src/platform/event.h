/* What a person does, in our own terms. A window makes these from its system's events, and a test makes them up. */
#pragma once

#include "base/vec.h"
#include "formats/keys.h"

typedef enum {
    EVENT_POINTER_MOVE,
    EVENT_POINTER_DOWN,
    EVENT_POINTER_UP,
    EVENT_POINTER_LEAVE,
    EVENT_WHEEL,
    EVENT_KEY_DOWN,
    EVENT_KEY_UP,
    EVENT_TEXT,
    EVENT_DROP,
    EVENT_SIZE, /* also sent when the picture has been lost, and must be painted again */
    EVENT_FOCUS_LOST,
    EVENT_QUIT,
} InputKind;

typedef enum { BUTTON_LEFT, BUTTON_MIDDLE, BUTTON_RIGHT } Button;

enum { KEY_MEANINGS = 3 };

typedef struct {
    InputKind kind;
    bool shift, control; /* as they were at this event; on a Mac, Cmd is `control` too */
    union {
        struct {
            Vec2 at; /* in the picture's pixels */
            Button button;
        } pointer;
        double notches; /* of the wheel, away from the user */
        struct {
            /* What is written on the key, and then what else it may stand for on this layout; 0 for nothing. */
            uint32_t meanings[KEY_MEANINGS];
            int place; /* the same for a key's going down and coming up, and never 0 */
            bool repeats;
        } key;
        const char *text; /* that was typed, or the path that was dropped; it lasts for the step */
        struct {
            int width, height;
        } size;
    };
} InputEvent;

static inline bool event_is_key(const InputEvent *event, uint32_t code) {
    return event && event->kind == EVENT_KEY_DOWN && event->key.meanings[0] == code;
}
