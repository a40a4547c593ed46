#include "platform/web/input.h"

#include "platform/web/keyboard.h"
#include "platform/web/page.h"

#include <string.h>

/* Each message of a pointer, wheel or key has these first. */
enum { SHIFT, CONTROL, X, Y, MORE };

static void add(Input *input, const Message *message, InputEvent event) {
    event.shift = message->numbers[SHIFT] != 0;
    event.control = message->numbers[CONTROL] != 0;
    array_push(&input->events, event);
}

static const char *kept_text(Input *input, const Message *message) {
    array_push(&input->texts, memory_copy_text(message->bytes));
    return input->texts.items[input->texts.count - 1];
}

static Vec2 pixel_of(const Input *input, const Message *message) {
    return vec2_scale((Vec2){message->numbers[X], message->numbers[Y]}, input->ratio);
}

/* The text is the type of the browser's event. */
static InputKind pointer_kind(const Message *message) {
    return strcmp(message->bytes, "pointerdown") == 0     ? EVENT_POINTER_DOWN
           : strcmp(message->bytes, "pointerup") == 0     ? EVENT_POINTER_UP
           : strcmp(message->bytes, "pointermove") == 0   ? EVENT_POINTER_MOVE
           : strcmp(message->bytes, "pointercancel") == 0 ? EVENT_POINTER_CANCEL
                                                          : EVENT_POINTER_LEAVE;
}

static void take_mouse(void *input, const Message *message) {
    double button = message->numbers[MORE];
    if (button <= BUTTON_RIGHT)
        add(input, message,
            (InputEvent){pointer_kind(message),
                         .pointer = {pixel_of(input, message), (Button)greater(button, 0), false}});
}

static void take_finger(void *any, const Message *message) {
    Input *input = any;
    if (pointer_kind(message) != EVENT_POINTER_LEAVE)
        fingers_take(&input->fingers, pointer_kind(message), message->numbers[MORE], pixel_of(input, message),
                     &input->events);
}

static void take_wheel(void *input, const Message *message) {
    add(input, message, (InputEvent){EVENT_WHEEL, .notches = message->numbers[MORE]});
}

static void take_pinch(void *input, const Message *message) {
    add(input, message,
        (InputEvent){EVENT_PINCH, .pinch = {pixel_of(input, message), .doublings = message->numbers[MORE]}});
}

/* The text is the key's code, a space, and the key. */
static void take_key(void *input, const Message *message) {
    char code[KEY_TEXT_BYTES];
    int length = (int)strcspn(message->bytes, " ");
    InputEvent event = {strcmp(message->kind, "keydown") == 0 ? EVENT_KEY_DOWN : EVENT_KEY_UP,
                        .key = {.repeats = message->numbers[MORE] != 0}};
    keyboard_translate(message->bytes + length + 1, text_format(code, sizeof code, "%.*s", length, message->bytes),
                       &event);
    add(input, message, event);
}

static void take_control(void *any, const Message *message) {
    Input *input = any;
    ControlVerb verb = strcmp(message->kind, "focus") == 0   ? CONTROL_FOCUS
                       : strcmp(message->kind, "press") == 0 ? CONTROL_PRESS
                                                             : CONTROL_TYPE;
    const char *text = kept_text(input, message);
    array_push(&input->events, (InputEvent){EVENT_CONTROL, .widget = {(uint32_t)message->numbers[0], verb, text}});
}

static void take_text(void *any, const Message *message) {
    Input *input = any;
    InputKind kind = strcmp(message->kind, "drop") == 0    ? EVENT_DROP
                     : strcmp(message->kind, "paste") == 0 ? EVENT_PASTE
                     : strcmp(message->kind, "fault") == 0 ? EVENT_FAULT
                                                           : EVENT_FOCUS_LOST;
    const char *text = kept_text(input, message);
    array_push(&input->events, (InputEvent){kind, .text = text});
}

void input_listen(Input *input) {
    static const struct {
        const char *kind;
        void (*take)(void *input, const Message *message);
    } takers[] = {{"mouse", take_mouse},  {"finger", take_finger}, {"wheel", take_wheel},   {"pinch", take_pinch},
                  {"keydown", take_key},  {"keyup", take_key},     {"focus", take_control}, {"press", take_control},
                  {"type", take_control}, {"drop", take_text},     {"paste", take_text},    {"fault", take_text},
                  {"blur", take_text}};
    for (size_t i = 0; i < COUNT_OF(takers); i++)
        page_listen(takers[i].kind, takers[i].take, input);
}

void input_clear(Input *input) {
    input->events.count = 0;
    names_free(&input->texts);
}
