/* One toy at a time, for the tests that meet it as a hand does. */
#pragma once

#include "harness/files.h"

#include "support/toy.h"

extern Toy *toy;

/* Opens it at 1280 x 720 with seed 1, watching p.txt and s.ini, which it first writes: the next face is still, with a
 * radius of 0.1. `more` is the rest of the command line. */
void begin(const char *more);
void begin_threaded(const char *more);
void begin_without_a_seed(void);
/* Also ends by itself with the test. */
void finish(void);
/* Finishes, and removes the looks and preferences that it has remembered. */
void finish_and_forget(void);
/* Finishes, and checks that the recording of all that was done leads to the same bits without a window. */
void finish_and_replay(void);

static inline size_t count(void) {
    return toy_count(toy);
}
static inline Body body(uint32_t id) {
    return toy_body(toy, id);
}
static inline const Frame *frame(void) {
    return toy_shown_frame(toy);
}
/* The age of the world as it is pictured, in ticks. Play is pictured between the last two ticks. */
static inline double age_shown(void) {
    return (double)frame()->age - 1 + toy->model->fraction;
}
static inline const char *mode_shown(void) {
    return frame()->mode->name;
}
static inline bool is_on(const char *screen) {
    return strcmp(screens_name(&toy->session->screens), screen) == 0;
}
static inline const char *remark(void) {
    return toy->shell->notices.remark.text;
}
static inline Vec2 at(double x, double y) {
    return toy_pixel(toy, x, y, 0);
}
static inline Vec2 pixel_of(Vec3 point) {
    return toy_pixel(toy, point.x, point.y, point.z);
}

/* The value that the controls show. For a rule, it checks that the world has the same. */
double setting(const char *name);
/* Every bit of the world that is shown, and its rules, as a scene. */
const char *world_text(void);
/* Writes "DENSITY RADIUS VX VY" to the parameters file, and clicks. */
void make_face(double x, double y, const char *parameters);
/* Taps each of the keys, which have spaces between. */
void tap(const char *keys);
/* Drops a file that holds a scene's header and these lines. */
void drop_scene(const char *lines);

/* Presses a control that may first have to be brought out from under More, the pace or the menu. */
void reach(const char *label);
/* The size is in points. */
void begin_on_a_phone(int width, int height, double ratio, const char *more);
/* As the page sends a finger's drag, or its tap. */
void touch(Vec2 from, Vec2 to);
/* All that is written on the screen, apart from the controls. */
const char *words(void);

void check_world(const char *expected, const char *file, int line);

#define assert_world(text) check_world(text, __FILE__, __LINE__)
#define assert_setting(name, value) assert_near(setting(name), value, 0)

/* ---- My worlds ---- */

#define WORLDS ".data/bounce/worlds"

/* Their titles, newest first, with commas between. */
const char *my_worlds(void);
/* From the gallery, by its title. */
void open_exhibit(const char *title);
/* Of the shown world. */
size_t fixtures(void);
void draw_wall(double y);
