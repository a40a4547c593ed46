#include "app/app.h"
#include "modes/boids_picture.h"

#define GLIDE_RATE 14.0      /* per second */
#define TURN_PER_PICTURE 3.5 /* radians of orbit for a drag across the shorter side */
#define FOLLOWED_FISH_ZOOM 1.0
#define EYE_LINE_PULL 0.06 /* in halves of the picture */

static Viewpoint *current(App *app) {
    return &app->viewpoints[app->timeline.current];
}

static double half_side(const App *app) {
    return lesser(app->screen.width, app->screen.height) / 2;
}

static bool find_followed(const App *app, const Viewpoint *viewpoint, Body *face) {
    for (size_t i = 0; viewpoint->following && i < timeline_count(&app->timeline); i++) {
        *face = timeline_body(&app->timeline, i, screen_fraction(app));
        if (face->id == viewpoint->followed)
            return true;
    }
    return false;
}

static Vec2 pinned_point(const App *app, const Viewpoint *viewpoint) {
    Body face;
    if (!viewpoint->following)
        return viewpoint->pin;
    if (!find_followed(app, viewpoint, &face))
        return vec2_from_vec3(viewpoint->view.target);
    Vec2 right = vec2_scale(vec2_from_angle(face.shown_angle), face.radius);
    return vec2_add_scaled(vec2_add_scaled(vec2_from_vec3(face.shown), right, viewpoint->pin.x),
                           vec2_perpendicular(right), viewpoint->pin.y);
}

Camera viewpoint_camera(const App *app, int width, int height) {
    const Mode *mode = app_mode(app);
    const Viewpoint *viewpoint = &app->viewpoints[app->timeline.current];
    View view = viewpoint->view;
    if (mode->framing.half.z == 0) {
        view.target =
            vec3_from_vec2(vec2_add_scaled(pinned_point(app, viewpoint), viewpoint->pin_shown, -exp2(-view.zoom)));
    } else if (mode == &boids_mode && app_settings(app)->boids.follow &&
               timeline_count(&app->timeline) > FOLLOWED_FISH) {
        view.target = timeline_body(&app->timeline, FOLLOWED_FISH, screen_fraction(app)).shown;
        view.zoom += FOLLOWED_FISH_ZOOM;
    }
    return camera_for(mode->framing, view_limited(mode->framing, view), width, height);
}

/* Pins the middle of the picture to the arena where it now is. */
static void let_go(Viewpoint *viewpoint, Vec3 middle) {
    viewpoint->following = false;
    viewpoint->pin = vec2_from_vec3(middle);
    viewpoint->pin_shown = (Vec2){0, 0};
}

bool viewpoint_glide(App *app, double seconds) {
    Viewpoint *viewpoint = current(app);
    Body face;
    if (find_followed(app, viewpoint, &face))
        viewpoint->view.target = screen_camera(app).target; /* where to stay, should the face be popped */
    else if (viewpoint->following)
        let_go(viewpoint, viewpoint->view.target);

    double gap = viewpoint->zoom_goal - viewpoint->view.zoom;
    bool arrives = fabs(gap) < 0.002 || !app_settings(app)->look.effects;
    viewpoint->view.zoom = viewpoint->zoom_goal - (arrives ? 0 : gap * exp(-GLIDE_RATE * seconds));
    if (viewpoint->following && viewpoint->zoom_goal == 0 && arrives)
        let_go(viewpoint, vec3_splat(0));
    return gap != 0;
}

static void pin_at(App *app, Vec2 pixel, bool may_follow) {
    Viewpoint *viewpoint = current(app);
    Camera camera = screen_camera(app);
    Vec2 shown = vec2_scale((Vec2){pixel.x - camera.middle.x, camera.middle.y - pixel.y}, 1 / half_side(app));
    if (viewpoint->following && vec2_length(vec2_sub(shown, viewpoint->pin_shown)) < 0.01)
        return; /* the pointer has stayed, so it still means the same point of the face */
    Body face;
    viewpoint->pin = vec2_from_vec3(camera_unproject(&camera, pixel));
    viewpoint->pin_shown = shown;
    viewpoint->following = may_follow && hand_find_body(app, &camera, pixel, 0, &face);
    if (!viewpoint->following)
        return;
    viewpoint->followed = face.id;
    Vec2 offset = vec2_scale(vec2_sub(viewpoint->pin, vec2_from_vec3(face.shown)), 1 / face.radius),
         right = vec2_from_angle(face.shown_angle);
    viewpoint->pin = (Vec2){vec2_dot(offset, right), vec2_cross(right, offset)};
    /* All of the recursion lies on the line through the eyes, which a hand could never hit exactly. */
    if (fabs(viewpoint->pin.y) * face.radius * camera.focal < EYE_LINE_PULL * half_side(app))
        viewpoint->pin.y = 0;
}

void viewpoint_zoom(App *app, Vec2 pixel, double doublings) {
    Viewpoint *viewpoint = current(app);
    Framing framing = app_mode(app)->framing;
    if (framing.half.z == 0)
        pin_at(app, pixel, doublings > 0 || viewpoint->following);
    viewpoint->zoom_goal = view_limited(framing, (View){.zoom = viewpoint->zoom_goal + doublings}).zoom;
}

void viewpoint_drag(App *app, Vec2 pixels) {
    Viewpoint *viewpoint = current(app);
    Camera camera = screen_camera(app);
    if (camera.flat) {
        pin_at(app, vec2_sub(camera.middle, pixels), viewpoint->following);
        viewpoint->pin_shown = vec2_add_scaled(viewpoint->pin_shown, (Vec2){pixels.x, -pixels.y}, 1 / half_side(app));
        return;
    }
    viewpoint->view.yaw -= TURN_PER_PICTURE * pixels.x / (2 * half_side(app));
    viewpoint->view.pitch += TURN_PER_PICTURE * pixels.y / (2 * half_side(app));
    viewpoint->view = view_limited(app_mode(app)->framing, viewpoint->view);
}

void viewpoint_toggle_follow(App *app, Vec2 pixel) {
    const double fills = 0.7; /* of the picture */
    Viewpoint *viewpoint = current(app);
    Camera camera = screen_camera(app);
    Body face;
    if (viewpoint->following) {
        let_go(viewpoint, camera.target);
        viewpoint->zoom_goal = 0;
    } else if (hand_find_body(app, &camera, pixel, INFINITY, &face)) {
        *viewpoint =
            (Viewpoint){viewpoint->view, greater(log2(fills / face.radius), 1), .following = true, .followed = face.id};
    }
}
