#include "draw/camera.h"

#define EYE_DISTANCE 3.6 /* in radii of the sphere around the box */
#define FILLS_WIDTH 0.97
#define FILLS_HEIGHT 0.84 /* which leaves room for the HUD */
#define STEEPEST 1.5
#define DEEPEST_FLAT_ZOOM 42.0 /* beyond this a double cannot place a point within a pixel */

View view_limited(Framing framing, View view) {
    bool flat = framing.half.z == 0;
    view.pitch = clamp(view.pitch, -STEEPEST - framing.pitch, STEEPEST - framing.pitch);
    view.zoom = flat ? clamp(view.zoom, 0, DEEPEST_FLAT_ZOOM) : clamp(view.zoom, -2, 4);
    /* A flat world slides back to the middle as the zoom is undone. */
    view.target = vec3_confine(view.target, vec3_scale(framing.half, flat ? lesser(2 * (1 - exp2(-view.zoom)), 1) : 1));
    return view;
}

/* Sets the focal length and the middle to fit the upright cylinder around the box, rather than the box, so that the
 * picture does not swell and shrink as the view turns. */
static Camera fitted(Camera camera, Vec3 half, double magnification) {
    enum { SAMPLES = 48 };
    Camera unit = camera;
    unit.focal = 1;
    unit.target = vec3_splat(0);
    unit.middle = (Vec2){0, 0};
    Vec3 ahead = vec3_cross(camera.right, (Vec3){0, 1, 0});
    double widest = 0, top = 0, bottom = 0;
    for (int i = 0; i < 2 * SAMPLES; i++) {
        Vec2 rim = vec2_scale(vec2_from_angle(2 * PI * i / SAMPLES), hypot(half.x, half.z));
        Vec3 point = vec3_add_scaled(vec3_add_scaled((Vec3){0, i < SAMPLES ? half.y : -half.y, 0}, camera.right, rim.x),
                                     ahead, rim.y);
        Vec2 at = camera_project(&unit, point).at;
        widest = greater(widest, fabs(at.x));
        top = lesser(top, at.y);
        bottom = greater(bottom, at.y);
    }
    double focal = lesser(FILLS_WIDTH * camera.middle.x / widest, FILLS_HEIGHT * 2 * camera.middle.y / (bottom - top));
    camera.focal = focal * magnification;
    camera.middle.y -= focal * (top + bottom) / 2;
    return camera;
}

Camera camera_for(Framing framing, View view, int width, int height) {
    Camera camera = {framing.half.z == 0, view.target, {1, 0, 0}, {0, 1, 0},
                     {0, 0, 1},           1,           0,         {width / 2.0, height / 2.0}};
    if (camera.flat) {
        camera.focal = exp2(view.zoom) * lesser(camera.middle.x, camera.middle.y) / framing.half.x;
        return camera;
    }
    double yaw = framing.yaw + view.yaw, pitch = framing.pitch + view.pitch;
    camera.back = (Vec3){sin(yaw) * cos(pitch), sin(pitch), cos(yaw) * cos(pitch)};
    camera.right = (Vec3){cos(yaw), 0, -sin(yaw)};
    camera.up = vec3_cross(camera.back, camera.right);
    camera.distance = EYE_DISTANCE * vec3_length(framing.half);
    return fitted(camera, framing.half, exp2(view.zoom));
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
