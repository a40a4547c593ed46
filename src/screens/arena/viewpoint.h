/* Zooming, panning, orbiting and following. None of it touches a world. */
#pragma once

#include "screens/view_model.h"

/* One for each mode. Zeroed, it is the usual view.
 * A flat view is pinned: one point of the world, or of the followed body, stays at one place in the picture. */
typedef struct {
    View view;
    double zoom_goal; /* which the view's zoom glides to */
    Vec2 pin;         /* in the arena; or, when following, in radii from the body's centre and turning with it */
    Vec2 pin_shown;   /* from the middle of the picture, in metres as they are with no zoom */
    bool following;
    uint32_t followed;
    uint64_t cast;
} Viewpoint;

/* In all of these, `area` is where the world is shown. */
Camera viewpoint_camera(const Viewpoint *viewpoint, const ViewModel *model, Rect area);
/* Moves the zoom toward its goal, and tells whether the picture changed. */
bool viewpoint_glide(Viewpoint *viewpoint, const ViewModel *model, Rect area, double seconds);

/* Zooms about a pixel. In a flat world, zooming in on a body follows it. */
void viewpoint_zoom(Viewpoint *viewpoint, const ViewModel *model, Rect area, Vec2 pixel, double doublings);
/* Pans a flat view, or orbits another, as a drag of so many pixels would. */
void viewpoint_drag(Viewpoint *viewpoint, const ViewModel *model, Rect area, Vec2 pixels);
/* Follows the body nearest to a pixel, close up, or stops following. */
void viewpoint_toggle_follow(Viewpoint *viewpoint, const ViewModel *model, Rect area, Vec2 pixel);

/* The body under a pixel, or within `slack` pixels of it: the one in front, or else the nearest. */
bool body_under(const ViewModel *model, const Camera *camera, Vec2 pixel, double slack, Body *found);
