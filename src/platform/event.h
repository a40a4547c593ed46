/* What a person does, in our own terms. A window makes these from its system's events, and a test makes them up. */
#pragma once

#include "base/vec.h"
#include "formats/keys.h"
#include "platform/display.h"

typedef enum {
    EVENT_POINTER_MOVE,
    EVENT_POINTER_DOWN,
    EVENT_POINTER_UP,
    EVENT_POINTER_LEAVE,
    EVENT_POINTER_CANCEL, /* a press has turned out to be none, as when a second finger joins it */
    EVENT_WHEEL,
    EVENT_PINCH,
    EVENT_FINGER_DOWN, /* each finger by itself, just before what it means as a pointer or a pinch */
    EVENT_FINGER_UP,
    EVENT_KEY_DOWN,
    EVENT_KEY_UP,
    EVENT_TEXT,
    EVENT_DROP,
    EVENT_PASTE,
    EVENT_CONTROL, /* a screen reader, or a field of the system's own, has worked a control */
    EVENT_NEWS,    /* something that the platform was asked for has been done; `text` says what */
    EVENT_FAULT,   /* or it has failed */
    EVENT_SIZE,    /* also sent when the picture has been lost, and must be painted again */
    EVENT_FOCUS_LOST,
    EVENT_QUIT,
} InputKind;

typedef enum { BUTTON_LEFT, BUTTON_MIDDLE, BUTTON_RIGHT } Button;

typedef enum { CONTROL_FOCUS, CONTROL_PRESS, CONTROL_TYPE } ControlVerb;

enum { KEY_MEANINGS = 3 };

typedef struct {
    InputKind kind;
    bool shift, control; /* as they were at this event; on a Mac, Cmd is `control` too */
    union {
        struct {
            Vec2 at; /* in the picture's pixels */
            Button button;
            bool is_finger;
        } pointer;
        struct {
            Vec2 at, moved;   /* the point between the fingers, and how far that has come */
            double doublings; /* of the gap between them */
        } pinch;
        struct {
            Vec2 at;
            int64_t id; /* no two that are down have the same */
        } finger;
        struct {
            uint32_t id; /* as the outline has it; 0 takes the focus away */
            ControlVerb verb;
            const char *text; /* all that the field now holds */
        } widget;
        double notches; /* of the wheel, away from the user */
        struct {
            /* What is written on the key, and then what else it may stand for on this layout; 0 for nothing. */
            uint32_t meanings[KEY_MEANINGS];
            int place; /* the same for a key's going down and coming up, and never 0 */
            bool repeats;
        } key;
        const char *text; /* that was typed or pasted, or the path that was dropped; it lasts for the step */
        struct {
            int width, height;
            DisplayFacts display;
        } size;
    };
} InputEvent;

static inline bool event_is_key(const InputEvent *event, uint32_t code) {
    return event && event->kind == EVENT_KEY_DOWN && event->key.meanings[0] == code;
}

static inline bool event_is_control(const InputEvent *event, uint32_t id, ControlVerb verb) {
    return event && event->kind == EVENT_CONTROL && event->widget.id == id && event->widget.verb == verb;
}
