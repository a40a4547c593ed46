#include "draw/camera.h"

#define EYE_DISTANCE 3.6 /* in radii of the sphere around the box */
#define FILLS 0.98
#define STEEPEST 1.5
#define DEEPEST_FLAT_ZOOM 42.0 /* beyond this a double cannot place a point within a pixel */

View view_limited(Framing framing, View view) {
    bool flat = framing.half.z == 0;
    view.pitch = clamp(view.pitch, -STEEPEST - framing.pitch, STEEPEST - framing.pitch);
    view.zoom = flat ? clamp(view.zoom, 0, DEEPEST_FLAT_ZOOM) : clamp(view.zoom, -2, 4);
    /* A flat world slides back to the middle as the zoom is undone. */
    view.target =
        vec3_confine(view.target, vec3_scale(framing.half, flat ? lesser(2 * (1 - maths_exp2(-view.zoom)), 1) : 1));
    return view;
}

static Camera turned(Camera camera, double yaw, double pitch) {
    camera.back = (Vec3){maths_sin(yaw) * maths_cos(pitch), maths_sin(pitch), maths_cos(yaw) * maths_cos(pitch)};
    camera.right = (Vec3){maths_cos(yaw), 0, -maths_sin(yaw)};
    camera.up = vec3_cross(camera.back, camera.right);
    return camera;
}

typedef struct {
    double widest, top, bottom;
} Extent;

/* Widens an extent to take in an upright edge of the box. */
static void take_in(Extent *extent, const Camera *camera, Vec3 top) {
    Vec2 high = camera_project(camera, top).at, low = camera_project(camera, (Vec3){top.x, -top.y, top.z}).at;
    extent->widest = greater(extent->widest, greater(fabs(high.x), fabs(low.x)));
    extent->top = lesser(extent->top, lesser(high.y, low.y));
    extent->bottom = greater(extent->bottom, greater(high.y, low.y));
}

static void take_in_box(Extent *extent, Vec3 half, double distance, double yaw, double pitch) {
    Camera unit = turned((Camera){.distance = distance, .focal = 1}, yaw, pitch);
    for (int corner = 0; corner < 4; corner++)
        take_in(extent, &unit, (Vec3){corner & 1 ? half.x : -half.x, half.y, corner & 2 ? half.z : -half.z});
}

/* The box fills the picture as it is first seen. As it turns it may shrink, to stay in the picture, but never swells.
 */
static Camera fitted(Camera camera, Framing framing, View view) {
    Extent box = {0};
    take_in_box(&box, framing.half, camera.distance, framing.yaw, framing.pitch);
    take_in_box(&box, framing.half, camera.distance, framing.yaw + view.yaw, framing.pitch + view.pitch);
    double focal = FILLS * lesser(camera.middle.x / box.widest, 2 * camera.middle.y / (box.bottom - box.top));
    camera.middle.y -= focal * (box.top + box.bottom) / 2;
    camera.focal = focal * maths_exp2(view.zoom);
    return camera;
}

static Camera camera_at_origin(Framing framing, View view, int width, int height) {
    Camera camera = {framing.half.z == 0, view.target, {1, 0, 0}, {0, 1, 0},
                     {0, 0, 1},           1,           0,         {width / 2.0, height / 2.0}};
    if (camera.flat) {
        camera.focal =
            maths_exp2(view.zoom) * lesser(camera.middle.x / framing.half.x, camera.middle.y / framing.half.y);
        return camera;
    }
    camera.distance = EYE_DISTANCE * vec3_length(framing.half);
    return fitted(turned(camera, framing.yaw + view.yaw, framing.pitch + view.pitch), framing, view);
}

Camera camera_for(Framing framing, View view, Rect area) {
    Camera camera = camera_at_origin(framing, view, area.width, area.height);
    camera.middle = vec2_add(camera.middle, (Vec2){area.left, area.top});
    return camera;
}

Vec3 camera_unproject_at_depth(const Camera *camera, Vec2 pixel, Vec3 beside) {
    Vec3 eye = camera_eye(camera), point = camera_unproject(camera, pixel);
    return camera->flat
               ? point
               : vec3_add_scaled(eye, vec3_sub(point, eye), camera_project(camera, beside).distance / camera->distance);
}

Vec3 camera_unproject(const Camera *camera, Vec2 pixel) {
    Vec2 across = vec2_sub(pixel, camera->middle);
    double scale = camera->focal / camera->distance;
    return vec3_add_scaled(vec3_add_scaled(camera->target, camera->right, across.x / scale), camera->up,
                           -across.y / scale);
}

Vec3 camera_unproject_to_middle(const Camera *camera, Vec2 pixel) {
    Vec3 point = camera_unproject(camera, pixel), sight = vec3_unit(vec3_sub(point, camera_eye(camera)));
    return !camera->flat && fabs(sight.z) > 0.3 ? vec3_add_scaled(point, sight, -point.z / sight.z) : point;
}
