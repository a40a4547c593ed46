#include "platform/web/fingers.h"

static void add_pointer(InputEvents *events, InputKind kind, Vec2 at) {
    array_push(events, (InputEvent){kind, .pointer = {at, BUTTON_LEFT, true}});
}

static void come_down(Fingers *fingers, double id, Vec2 at, InputEvents *events) {
    fingers->down[fingers->count].id = id;
    fingers->down[fingers->count++].at = at;
    fingers->has_pinched = fingers->count > 1;
    if (fingers->has_pinched) {
        add_pointer(events, EVENT_POINTER_CANCEL, at);
        add_pointer(events, EVENT_POINTER_LEAVE, at);
    } else {
        add_pointer(events, EVENT_POINTER_MOVE, at);
        add_pointer(events, EVENT_POINTER_DOWN, at);
    }
}

static void pinch(Vec2 from, Vec2 to, Vec2 other, InputEvents *events) {
    double before = greater(vec2_length(vec2_sub(from, other)), 1),
           after = greater(vec2_length(vec2_sub(to, other)), 1);
    array_push(events, (InputEvent){EVENT_PINCH, .pinch = {vec2_scale(vec2_add(to, other), 0.5),
                                                           vec2_scale(vec2_sub(to, from), 0.5), log2(after / before)}});
}

void fingers_take(Fingers *fingers, InputKind kind, double id, Vec2 at, InputEvents *events) {
    int which = 0;
    while (which < fingers->count && fingers->down[which].id != id)
        which++;
    if (which == fingers->count) {
        if (kind == EVENT_POINTER_DOWN && fingers->count < 2)
            come_down(fingers, id, at, events);
        return;
    }
    if (!fingers->has_pinched)
        add_pointer(events, kind, at);
    else if (kind == EVENT_POINTER_MOVE && fingers->count == 2)
        pinch(fingers->down[which].at, at, fingers->down[1 - which].at, events);
    fingers->down[which].at = at;
    if (kind == EVENT_POINTER_UP || kind == EVENT_POINTER_CANCEL) {
        fingers->down[which] = fingers->down[--fingers->count];
        add_pointer(events, EVENT_POINTER_LEAVE, at);
    }
}
