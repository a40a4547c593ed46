/* Where a world is seen from: flat for the faces, and in perspective, orbiting, for the rest. */
#pragma once

#include "draw/rect.h"

#define CAMERA_NEAREST 0.02 /* of the distance to the target: what is nearer counts as behind the eye */

/* The space that a world fills, and the angles that show it best. */
typedef struct {
    Vec3 half;         /* of its box; z is 0 for a flat world */
    double yaw, pitch; /* radians */
} Framing;

/* What the user has done to the view. Zeroed, it is the usual view. */
typedef struct {
    double yaw, pitch; /* added to the framing's */
    double zoom;       /* doublings */
    Vec3 target;       /* the point in the middle of the picture */
} View;

/* A view, worked out for one picture. */
typedef struct {
    bool flat;
    Vec3 target, right, up, back; /* `back` points from the target to the eye */
    double distance;              /* from the target to the eye; 1 in a flat world */
    double focal;                 /* pixels for one unit at a distance of one */
    Vec2 middle;
} Camera;

typedef struct {
    Vec2 at;
    double scale;    /* pixels for one unit there; 0 if the point is behind the eye */
    double distance; /* along the line of sight */
} Projected;

/* With no zoom, the whole box is in `area` at any angle and whatever its shape. */
Camera camera_for(Framing framing, View view, Rect area);
/* Holds the angles, the zoom and the target to what makes sense. */
View view_limited(Framing framing, View view);

static inline Projected camera_project(const Camera *camera, Vec3 point) {
    Vec3 offset = vec3_sub(point, camera->target);
    double distance = camera->distance - vec3_dot(offset, camera->back);
    double scale = distance > CAMERA_NEAREST * camera->distance ? camera->focal / distance : 0;
    Vec2 across = {vec3_dot(offset, camera->right), -vec3_dot(offset, camera->up)};
    return (Projected){vec2_add_scaled(camera->middle, across, scale), scale, distance};
}

/* Where a point of a flat world is seen. */
static inline Vec2 camera_pixel(const Camera *camera, Vec2 point) {
    return camera_project(camera, vec3_from_vec2(point)).at;
}

static inline Vec3 camera_eye(const Camera *camera) {
    return vec3_add_scaled(camera->target, camera->back, camera->distance);
}

/* The point under a pixel, in the plane through the target that faces the eye. */
Vec3 camera_unproject(const Camera *camera, Vec2 pixel);
/* The same in the plane z = 0, wherever that is not seen nearly edge on. */
Vec3 camera_unproject_to_middle(const Camera *camera, Vec2 pixel);
/* The same in the plane through `beside` that faces the eye. */
Vec3 camera_unproject_at_depth(const Camera *camera, Vec2 pixel, Vec3 beside);
