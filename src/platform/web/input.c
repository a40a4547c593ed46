#include "platform/web/input.h"

#include "base/array.h"
#include "base/utf8.h"
#include "platform/web/page.h"

#include <string.h>

static bool is_one_character(const char *text) {
    return utf8_next(&text) && !*text;
}

/* Our names for keys are the browser's, but for the space and the arrows. */
static uint32_t code_of(const char *key) {
    Binding binding = {0};
    Error unused;
    binding_parse(strcmp(key, " ") == 0 ? "Space" : key + (strncmp(key, "Arrow", 5) == 0 ? 5 : 0), &binding, &unused);
    return binding.keys[0].code;
}

/* What a US keyboard has in this place. */
static uint32_t us_label(const char *code) {
    static const char *const signs[][2] = {{"Minus", "-"},    {"Equal", "="},       {"Comma", ","},
                                           {"Period", "."},   {"BracketLeft", "["}, {"BracketRight", "]"},
                                           {"Backquote", "`"}};
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        if (strcmp(code, signs[i][0]) == 0)
            return code_of(signs[i][1]);
    return strncmp(code, "Key", 3) == 0 ? code_of(code + 3) : strncmp(code, "Digit", 5) == 0 ? code_of(code + 5) : 0;
}

void keyboard_translate(const char *key, const char *code, InputEvent *event) {
    /* Another alphabet, or a row of digits that needs Shift, is found by its place. */
    bool is_foreign = is_one_character(key) ? (unsigned char)*key >= 0x80 : strcmp(key, "Dead") == 0;
    event->key.meanings[0] = code_of(key);
    event->key.meanings[1] = strcmp(key, "+") == 0 ? '=' : 0;
    event->key.meanings[2] = is_foreign || strncmp(code, "Digit", 5) == 0 ? us_label(code) : 0;
    uint32_t place = 0;
    for (const char *at = code; *at; at++)
        place = 131 * place + (unsigned char)*at;
    event->key.place = (int)(place % INT32_MAX) + 1;
}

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

/* `kind` is the pointer's going down, moving, coming up or being cancelled. */
static void fingers_take(Fingers *fingers, InputKind kind, double id, Vec2 at, InputEvents *events) {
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
    InputKind kind = pointer_kind(message);
    Vec2 at = pixel_of(input, message);
    if (kind == EVENT_POINTER_LEAVE)
        return;
    if (kind != EVENT_POINTER_MOVE)
        add(input, message,
            (InputEvent){kind == EVENT_POINTER_DOWN ? EVENT_FINGER_DOWN : EVENT_FINGER_UP,
                         .finger = {at, (int64_t)message->numbers[MORE]}});
    fingers_take(&input->fingers, kind, message->numbers[MORE], at, &input->events);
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
                     : strcmp(message->kind, "news") == 0  ? EVENT_NEWS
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
                  {"news", take_text},    {"blur", take_text}};
    for (size_t i = 0; i < COUNT_OF(takers); i++)
        page_listen(takers[i].kind, takers[i].take, input);
}

void input_clear(Input *input) {
    input->events.count = 0;
    names_free(&input->texts);
}
