/* The first bounces of a tick, four at a time. These give the bits of face_contact_time and face_collide, for faces
 * that fly, lose no energy, and have not moved yet. */
#pragma once

#include "sim/faces/face.h"
#include "sim/world.h"
#include "space/loose_grid_courses.h"

/* Two faces that may be on course to touch. */
typedef struct {
    double time;
    uint64_t key; /* by time, roughly; no face has two meetings with one key */
    uint32_t faces[2], slots[2];
} Meeting;

enum { MEETINGS_AT_ONCE = 4 }; /* an array of them must be followed by so many more, whose results are dropped */

/* Sets their times. As in face_contact_time, one that is past `horizon` may be INFINITY. */
LANES_DECLARE(void, meetings_find_times, Meeting *meetings, size_t count, const Face *faces, double horizon);

/* What a bounce changes of a face, besides counting itself. */
typedef struct {
    Vec2 position, velocity;
    double angle, spin;
} Motion;

typedef struct {
    uint32_t faces[2];
    Motion before[2];
} EarlyBounce;

/* Where to put what comes of each meeting. */
typedef struct {
    EarlyBounce *bounces;
    Contact *contacts;
    const Bends *bends; /* two for each, over a move of `seconds` */
    double seconds;
} MeetingResults;

/* No face may be in two of them. */
LANES_DECLARE(void, meetings_bounce, const Meeting *meetings, size_t count, Face *faces, const FaceRules *rules,
              const MeetingResults *results);
