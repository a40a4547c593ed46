/* The pointer, and what it does in each mode. The keyboard can move it too. Positions are in pixels. */
#pragma once

#include "app/app_fwd.h"
#include "base/command.h"
#include "draw/camera.h"
#include "sim/faces/faces.h"

typedef enum { BUTTON_LEFT, BUTTON_MIDDLE, BUTTON_RIGHT } Button;
typedef enum { DRAG_NONE, DRAG_AIM, DRAG_VIEW, DRAG_SCRUB } Drag;

typedef struct {
    bool present; /* it is over the picture */
    Vec2 at;
    double moved_at; /* by the app's `now` */
    bool still_after_click;
    Drag drag;
    double dragged; /* pixels since the press */
    Vec2 aim_from;  /* in the arena */

    /* Changes to the next face, which last until the parameters file changes. */
    double radius; /* 0 for none */
    bool has_velocity;
    Vec2 velocity;
} Hand;

/* Where the pointer is, or the middle of the picture if it is away. */
Vec2 hand_pixel(const App *app);
/* The next face: the file's, with the changes above and any aim being taken. */
FaceRecipe hand_recipe(const App *app);
void hand_forget_changes(Hand *hand);
Command hand_spawn_command(Vec2 centre, FaceRecipe recipe);
/* The body under a pixel, or within `slack` pixels of it: the one in front, or else the nearest. */
bool hand_find_body(const App *app, const Camera *camera, Vec2 pixel, double slack, Body *found);

void hand_move(App *app, Vec2 pixel);
void hand_leave(App *app);
void hand_press(App *app, Button button, bool shift, bool control);
void hand_release(App *app);
void hand_wheel(App *app, double notches, bool shift);

/* What a click does: a face, or a pinch of food. */
void hand_place(App *app);
void hand_pop(App *app);
void hand_resize(App *app, double notches);
void hand_aim(App *app, Vec2 change);
/* Tells the fish where the pointer is, if they fear it and it has moved. */
void hand_frighten(App *app);
