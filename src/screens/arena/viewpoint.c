#include "screens/arena/viewpoint.h"

#define GLIDE_RATE 14.0      /* per second */
#define TURN_PER_PICTURE 3.5 /* radians of orbit for a drag across the shorter side */
#define FOLLOWED_ZOOM 1.0    /* for a body that the mode follows */
#define EYE_LINE_PULL 0.06   /* in halves of the picture */

bool body_under(const ViewModel *model, const Camera *camera, Vec2 pixel, double slack, Body *found) {
    double least_miss = INFINITY, least_distance = INFINITY;
    for (size_t i = 0, count = frame_count(model->frame); i < count; i++) {
        Body body = frame_body(model->frame, i, model->fraction);
        Projected at = camera_project(camera, body.shown);
        double miss = greater(vec2_length(vec2_sub(at.at, pixel)) - body.radius * at.scale, 0);
        if (at.scale > 0 && miss <= slack &&
            (miss < least_miss || (miss == least_miss && at.distance < least_distance))) {
            least_miss = miss;
            least_distance = at.distance;
            *found = body;
        }
    }
    return isfinite(least_miss);
}

static double half_side(Rect area) {
    return greater(lesser(area.width, area.height), 1) / 2;
}

/* In pixels for a metre, with no zoom. */
static double usual_focal(const ViewModel *model, Rect area) {
    return greater(camera_for(frame_framing(model->frame), (View){0}, area).focal, 1e-9);
}

static bool find_followed(const Viewpoint *viewpoint, const ViewModel *model, Body *body) {
    return viewpoint->following && viewpoint->cast == model->frame->setup.cast &&
           frame_find_body(model->frame, viewpoint->followed, model->fraction, body);
}

static Vec3 flat_target(const Viewpoint *viewpoint, const ViewModel *model) {
    Body body;
    Vec2 pinned = viewpoint->pin;
    if (find_followed(viewpoint, model, &body)) {
        Vec2 right = vec2_scale(vec2_from_angle(body.shown_angle), body.radius);
        pinned = vec2_add_scaled(vec2_add_scaled(vec2_from_vec3(body.shown), right, viewpoint->pin.x),
                                 vec2_perpendicular(right), viewpoint->pin.y);
    } else if (viewpoint->following) {
        return viewpoint->view.target;
    }
    return vec3_from_vec2(vec2_add_scaled(pinned, viewpoint->pin_shown, -exp2(-viewpoint->view.zoom)));
}

Camera viewpoint_camera(const Viewpoint *viewpoint, const ViewModel *model, Rect area) {
    const Frame *frame = model->frame;
    const Mode *mode = frame->mode;
    View view = viewpoint->view;
    long followed = mode->picture->followed ? mode->picture->followed(&model_looks(model)->of[frame->mode_index]) : -1;
    if (mode_is_flat(mode)) {
        view.target = flat_target(viewpoint, model);
    } else if (followed >= 0 && (size_t)followed < frame_count(frame)) {
        view.target = frame_body(frame, (size_t)followed, model->fraction).shown;
        view.zoom += FOLLOWED_ZOOM;
    }
    return camera_for(frame_framing(frame), view_limited(frame_framing(frame), view), area);
}

/* Pins the middle of the picture to the arena where it now is. */
static void let_go(Viewpoint *viewpoint, Vec3 middle) {
    viewpoint->following = false;
    viewpoint->pin = vec2_from_vec3(middle);
    viewpoint->pin_shown = (Vec2){0, 0};
}

bool viewpoint_glide(Viewpoint *viewpoint, const ViewModel *model, Rect area, double seconds) {
    Body body;
    if (find_followed(viewpoint, model, &body))
        viewpoint->view.target = viewpoint_camera(viewpoint, model, area).target; /* where to stay, should it go */
    else if (viewpoint->following)
        let_go(viewpoint, viewpoint->view.target);

    double gap = viewpoint->zoom_goal - viewpoint->view.zoom;
    bool arrives = fabs(gap) < 0.002 || !model_looks(model)->effects;
    viewpoint->view.zoom = viewpoint->zoom_goal - (arrives ? 0 : gap * exp(-GLIDE_RATE * seconds));
    if (viewpoint->following && viewpoint->zoom_goal == 0 && arrives)
        let_go(viewpoint, vec3_splat(0));
    return gap != 0;
}

static void pin_at(Viewpoint *viewpoint, const ViewModel *model, Rect area, Vec2 pixel, bool may_follow) {
    Camera camera = viewpoint_camera(viewpoint, model, area);
    Vec2 place = vec2_scale((Vec2){pixel.x - camera.middle.x, camera.middle.y - pixel.y}, 1 / usual_focal(model, area));
    if (viewpoint->following &&
        vec2_length(vec2_sub(place, viewpoint->pin_shown)) < 0.01 * frame_yardstick(model->frame))
        return; /* the pointer has stayed, so it still means the same point of the body */
    Body body;
    viewpoint->pin = vec2_from_vec3(camera_unproject(&camera, pixel));
    viewpoint->pin_shown = place;
    viewpoint->following = may_follow && body_under(model, &camera, pixel, 0, &body);
    if (!viewpoint->following)
        return;
    viewpoint->followed = body.id;
    viewpoint->cast = model->frame->setup.cast;
    Vec2 offset = vec2_scale(vec2_sub(viewpoint->pin, vec2_from_vec3(body.shown)), 1 / body.radius),
         right = vec2_from_angle(body.shown_angle);
    viewpoint->pin = (Vec2){vec2_dot(offset, right), vec2_cross(right, offset)};
    /* All of a face's recursion lies on the line through its eyes, which a hand could never hit exactly. */
    if (fabs(viewpoint->pin.y) * body.radius * camera.focal < EYE_LINE_PULL * half_side(area))
        viewpoint->pin.y = 0;
}

void viewpoint_zoom(Viewpoint *viewpoint, const ViewModel *model, Rect area, Vec2 pixel, double doublings) {
    const double deep_world_share = 0.35; /* which has far less to zoom into */
    const Mode *mode = model->frame->mode;
    if (mode_is_flat(mode))
        pin_at(viewpoint, model, area, pixel, doublings > 0 || viewpoint->following);
    doublings *= mode_is_flat(mode) ? 1 : deep_world_share;
    viewpoint->zoom_goal = view_limited(mode->framing, (View){.zoom = viewpoint->zoom_goal + doublings}).zoom;
}

void viewpoint_drag(Viewpoint *viewpoint, const ViewModel *model, Rect area, Vec2 pixels) {
    if (mode_is_flat(model->frame->mode)) {
        pin_at(viewpoint, model, area, vec2_sub(rect_middle(area), pixels), viewpoint->following);
        viewpoint->pin_shown =
            vec2_add_scaled(viewpoint->pin_shown, (Vec2){pixels.x, -pixels.y}, 1 / usual_focal(model, area));
        return;
    }
    viewpoint->view.yaw -= TURN_PER_PICTURE * pixels.x / (2 * half_side(area));
    viewpoint->view.pitch += TURN_PER_PICTURE * pixels.y / (2 * half_side(area));
    viewpoint->view = view_limited(model->frame->mode->framing, viewpoint->view);
}

void viewpoint_toggle_follow(Viewpoint *viewpoint, const ViewModel *model, Rect area, Vec2 pixel) {
    const double fills = 0.7; /* of the picture */
    Camera camera = viewpoint_camera(viewpoint, model, area);
    Body body = {0};
    if (viewpoint->following) {
        let_go(viewpoint, camera.target);
        viewpoint->zoom_goal = 0;
    } else if (body_under(model, &camera, pixel, INFINITY, &body)) {
        *viewpoint = (Viewpoint){viewpoint->view, greater(log2(fills * frame_yardstick(model->frame) / body.radius), 1),
                                 .following = true, .followed = body.id, .cast = model->frame->setup.cast};
    }
}
