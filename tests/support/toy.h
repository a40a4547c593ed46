/* The whole toy inside this process: the step that a window runs, driven by made-up events and made-up time.
 * It saves its worlds under XDG_DATA_HOME and its settings under XDG_STATE_HOME, so point those at a scratch folder
 * first. */
#pragma once

#include "app/windowed.h"

typedef struct {
    Options options;
    Windowed windowed;
    Session *session; /* these four point into it */
    Shell *shell;
    Workbench *workbench;
    const ViewModel *model;
    StepResult result; /* of the last step */

    /* The caller may set these; they go with every event or step. */
    bool shift, control, hidden, fullscreen;

    Vec2 pointer;
    Picture picture;
    DrawList list;
} Toy;

/* Called when a toy cannot do what it is asked, and must not return. At first it prints the cause and exits. */
extern void (*toy_fail)(const char *cause);

/* `words` is a command line, ending in NULL, that outlives the toy. Every job is done inside the step that asks. */
Toy *toy_open(const char *const *words);
/* The same with threads, as in a real window. */
Toy *toy_open_threaded(const char *const *words);
/* As when the window is closed: the outputs are finished and the worlds are saved. */
void toy_close(Toy *toy);

/* One step. It does not wait for a threaded runner. */
void toy_step(Toy *toy, const InputEvent *events, size_t count, double seconds);
/* Waits until the frame shows all the ticks and requests so far. */
void toy_wait(Toy *toy);
/* A step without events, and a wait. */
void toy_frame(Toy *toy, double seconds);
/* Frames of a tick each. */
void toy_play(Toy *toy, int frames);
/* The picture lasts until the next is painted. */
Image toy_paint(Toy *toy);

/* Each event from here on is a step that takes no time, and a wait. */

void toy_send(Toy *toy, InputEvent event);
void toy_resize(Toy *toy, int width, int height);
void toy_drop(Toy *toy, const char *path);
void toy_type(Toy *toy, const char *text);

/* Keys are named as in the settings: "G", "Space", "Ctrl+Z". */
InputEvent toy_key_event(const char *name, bool down);
void toy_key(Toy *toy, const char *name, bool down);
void toy_tap(Toy *toy, const char *name);
void toy_hold(Toy *toy, const char *name, int frames);

/* These take pixels. A button first moves the pointer there. */
void toy_move(Toy *toy, Vec2 at);
void toy_button(Toy *toy, Button button, Vec2 at, bool down);
void toy_click(Toy *toy, Vec2 at);
void toy_drag(Toy *toy, Vec2 from, Vec2 to);
void toy_wheel(Toy *toy, double notches);

/* The view of the arena as it would now be painted, and the pixel of a point of the world in it. */
Camera toy_camera(Toy *toy);
Vec2 toy_pixel(Toy *toy, double x, double y, double z);

/* The controls as they would now be painted. They last until the next call of any of these functions. */
const Places *toy_places(Toy *toy);
/* The first control with this label, or the second for "LABEL#2". NULL if there is none. */
const Place *toy_find(Toy *toy, const char *label);
/* Where a control is, after turning the wheel to bring it into view if need be. It must exist. */
Rect toy_control(Toy *toy, const char *label);
void toy_press(Toy *toy, const char *label);
/* Clicks a field, types in it and presses Enter. */
void toy_enter(Toy *toy, const char *label, const char *text);

static inline const Frame *toy_shown_frame(const Toy *toy) {
    return toy->model->frame;
}
static inline size_t toy_count(const Toy *toy) {
    return frame_count(toy->model->frame);
}
/* It must exist. */
Body toy_body(const Toy *toy, uint32_t id);
