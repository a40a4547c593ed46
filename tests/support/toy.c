#include "support/toy.h"

#include <stdarg.h>
#include <string.h>

static void print_and_exit(const char *cause) {
    fprintf(stderr, "%s\n", cause);
    exit(EXIT_FAILURE);
}

void (*toy_fail)(const char *cause) = print_and_exit;

static _Noreturn void give_up(const char *format, ...) PRINTF_LIKE(1);
static _Noreturn void give_up(const char *format, ...) {
    Error error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.text, sizeof error.text, format, arguments);
    va_end(arguments);
    toy_fail(error.text);
    abort();
}

static Toy *open_in(WorkerOptions worker_options, const char *const *words) {
    Toy *toy = memory_zeroed(sizeof *toy);
    Error error = {{0}};
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    toy->session = &toy->windowed.session;
    toy->shell = &toy->session->screens.shell;
    toy->workbench = &toy->session->screens.workbench;
    toy->model = &toy->session->model;
    if (!options_parse((char **)words, &toy->options, &error) || !session_open(toy->session, &toy->options, &error) ||
        !windowed_start(&toy->windowed, worker_options, &error))
        give_up("the toy did not start: %s", error.text);
    toy_resize(toy, toy->shell->width, toy->shell->height);
    return toy;
}

Toy *toy_open(const char *const *words) {
    return open_in((WorkerOptions){0}, words);
}

Toy *toy_open_threaded(const char *const *words) {
    return open_in((WorkerOptions){.threaded = true}, words);
}

void toy_close(Toy *toy) {
    Error error = {{0}};
    bool good = windowed_finish(&toy->windowed, &error);
    session_close(toy->session);
    options_free(&toy->options);
    array_free(&toy->picture.pixels);
    draw_free(&toy->list);
    free(toy);
    if (!good)
        give_up("the toy did not finish well: %s", error.text);
}

void toy_step(Toy *toy, const InputEvent *events, size_t count, double seconds) {
    Program program = windowed_program(&toy->windowed);
    toy->result = program.step(program.context, &(StepInput){events, count, seconds, toy->hidden, toy->fullscreen});
}

void toy_wait(Toy *toy) {
    if (!runner_is_ready(toy->session->runner))
        session_collect(toy->session, INFINITY);
    session_catch_up(toy->session, INFINITY);
}

void toy_frame(Toy *toy, double seconds) {
    toy_step(toy, NULL, 0, seconds);
    toy_wait(toy);
}

void toy_play(Toy *toy, int frames) {
    for (int i = 0; i < frames; i++)
        toy_frame(toy, TICK_SECONDS * (1 + 1e-9));
}

Image toy_paint(Toy *toy) {
    Program program = windowed_program(&toy->windowed);
    int width = toy->shell->width, height = toy->shell->height;
    array_resize(&toy->picture.pixels, (size_t)width * (size_t)height);
    toy->picture.image = (Image){toy->picture.pixels.items, width, height, width};
    program.paint(program.context, toy->picture.image);
    return toy->picture.image;
}

void toy_send(Toy *toy, InputEvent event) {
    event.shift |= toy->shift;
    event.control |= toy->control;
    toy_step(toy, &event, 1, 0);
    toy_wait(toy);
}

void toy_resize(Toy *toy, int width, int height) {
    toy_send(toy, (InputEvent){EVENT_SIZE, .size = {width, height}});
}

void toy_drop(Toy *toy, const char *path) {
    toy_send(toy, (InputEvent){EVENT_DROP, .text = path});
}

void toy_type(Toy *toy, const char *text) {
    toy_send(toy, (InputEvent){EVENT_TEXT, .text = text});
}

InputEvent toy_key_event(const char *name, bool down) {
    Binding binding;
    Error error;
    if (!binding_parse(name, &binding, &error))
        give_up("%s", error.text);
    Key key = binding.keys[0];
    return (InputEvent){down ? EVENT_KEY_DOWN : EVENT_KEY_UP, key.shift, key.control,
                        .key = {{key.code}, (int)key.code}};
}

void toy_key(Toy *toy, const char *name, bool down) {
    toy_send(toy, toy_key_event(name, down));
}

void toy_tap(Toy *toy, const char *name) {
    toy_hold(toy, name, 0);
}

void toy_hold(Toy *toy, const char *name, int frames) {
    toy_key(toy, name, true);
    toy_play(toy, frames);
    toy_key(toy, name, false);
}

void toy_move(Toy *toy, Vec2 at) {
    toy->pointer = at;
    toy_send(toy, (InputEvent){EVENT_POINTER_MOVE, .pointer = {at}});
}

void toy_button(Toy *toy, Button button, Vec2 at, bool down) {
    if (at.x != toy->pointer.x || at.y != toy->pointer.y)
        toy_move(toy, at);
    toy_send(toy, (InputEvent){down ? EVENT_POINTER_DOWN : EVENT_POINTER_UP, .pointer = {at, button}});
}

void toy_click(Toy *toy, Vec2 at) {
    toy_drag(toy, at, at);
}

void toy_drag(Toy *toy, Vec2 from, Vec2 to) {
    toy->session->screens.last_press.control = 0; /* no time passes here, but it is not half of a double click */
    toy_button(toy, BUTTON_LEFT, from, true);
    toy_button(toy, BUTTON_LEFT, to, false);
}

void toy_wheel(Toy *toy, double notches) {
    toy_send(toy, (InputEvent){EVENT_WHEEL, .notches = notches});
}

const Places *toy_places(Toy *toy) {
    screens_draw(&toy->session->screens, toy->model, &toy->list);
    return &toy->shell->ui.places;
}

Camera toy_camera(Toy *toy) {
    toy_places(toy);
    return arena_camera(&toy->workbench->arena, toy->model);
}

Vec2 toy_pixel(Toy *toy, double x, double y, double z) {
    Camera camera = toy_camera(toy);
    return camera_project(&camera, (Vec3){x, y, z}).at;
}

const Place *toy_find(Toy *toy, const char *label) {
    const Places *places = toy_places(toy);
    size_t length = strcspn(label, "#");
    int wanted = label[length] ? label[length + 1] - '0' : 1;
    FOR_EACH (const Place, place, places)
        if (strlen(place->label) == length && strncmp(place->label, label, length) == 0 && --wanted == 0)
            return place;
    return NULL;
}

Rect toy_control(Toy *toy, const char *label) {
    enum { MOST_NOTCHES = 200 };
    for (int notches = 0; notches < MOST_NOTCHES; notches++) {
        const Place *place = toy_find(toy, label);
        if (!place)
            give_up("there is no control called \"%s\"", label);
        if (place->is_in_view)
            return place->rect;
        Rect page = place->clip;
        if (page.height == toy->shell->height)
            break;
        bool is_above = rect_middle(place->rect).y < page.top;
        toy_move(toy, (Vec2){rect_right(page) - 2, rect_middle(page).y});
        toy_wheel(toy, is_above ? 1 : -1);
    }
    give_up("\"%s\" cannot be brought into view", label);
}

void toy_press(Toy *toy, const char *label) {
    toy_click(toy, rect_middle(toy_control(toy, label)));
}

void toy_enter(Toy *toy, const char *label, const char *text) {
    toy_press(toy, label);
    toy_type(toy, text);
    toy_tap(toy, "Enter");
}

Body toy_body(const Toy *toy, uint32_t id) {
    Body body;
    if (!frame_find_body(toy->model->frame, id, toy->model->fraction, &body))
        give_up("there is no body %u", id);
    return body;
}
