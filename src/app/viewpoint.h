/* Zooming, panning, orbiting and following. None of it touches a world. */
#pragma once

#include "app/app_fwd.h"
#include "draw/camera.h"

#include <stdint.h>

/* One for each mode. Zeroed, it is the usual view.
 * A flat view is pinned: one point of the world, or of the followed face, stays at one place in the picture. */
typedef struct {
    View view;
    double zoom_goal; /* which the view's zoom glides to */
    Vec2 pin;         /* in the arena; or, when following, in radii from the face's centre and turning with it */
    Vec2 pin_shown;   /* from the middle of the picture, in halves of its shorter side */
    bool following;
    uint32_t followed;
} Viewpoint;

Camera viewpoint_camera(const App *app, int width, int height);
/* Moves the zoom toward its goal, and tells whether the picture changed. */
bool viewpoint_glide(App *app, double seconds);

/* Zooms about a pixel. Zooming in on a face follows it. */
void viewpoint_zoom(App *app, Vec2 pixel, double doublings);
/* Pans a flat view, or orbits another, as a drag of so many pixels would. */
void viewpoint_drag(App *app, Vec2 pixels);
/* Follows the face nearest to a pixel, close up, or stops following. */
void viewpoint_toggle_follow(App *app, Vec2 pixel);
