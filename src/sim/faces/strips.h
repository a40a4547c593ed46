/* The early bounces (see faces_early.h) of some rows of the grid, which are few enough to stay in the cache.
 *
 * A strip changes faces up to two rows above its own, and looks one row farther each way. So strips that are not
 * neighbours can be played at once. */
#pragma once

#include "base/sort.h"
#include "sim/faces/face.h"
#include "sim/world.h"
#include "space/event_queue.h"
#include "space/loose_grid.h"

/* The first bounces of a tick, four at a time. These give the bits of face_contact_time and face_collide, for faces
 * that fly, lose no energy, and have not moved yet. */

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

/* ---- Puts in the order of time the contacts of a tick that was not played in that order ---- */

/* What a contact does not say of itself. */
typedef struct {
    Instant when;
    double impulse; /* on the sides */
    bool is_struck_out;
} Logged;
typedef ARRAY(Logged) LogLines;

/* Zeroed, it is empty. */
typedef struct {
    LogLines lines; /* one for each contact */
    KeyedArray order, spare_order;
    Contacts spare;
} ContactLog;

/* Drops those that are struck out, and returns the sum of the impulses, whose last bits depend on the order too.
 * Contacts of one instant and rank stay in the order that they have. */
double contact_log_sort(ContactLog *log, Contacts *contacts);
void contact_log_free(ContactLog *log);

enum { STRIP_LEAST_ROWS = 8 };

typedef struct {
    Slots slots;
    uint32_t reach; /* the slot after the last that it may change */

    /* What came of playing it. */
    ARRAY(EarlyBounce) bounces;
    Contacts contacts; /* these two have one for each bounce */
    LogLines lines;
    size_t first_line;   /* that it has in the world's log */
    ARRAY(Event) events; /* for the queue */
    Indices unfinished;  /* faces that have bounced, and may yet meet something other than a face of their level */
    char apart[64];      /* keeps two threads' counts out of one cache line */
} Strip;

/* What a thread plays its strips with. Zeroed to begin with. */
typedef struct {
    Pairs pairs;
    ARRAY(Meeting) meetings;
    ARRAY(uint64_t) soonest; /* by slot of the strip: the least key of its meetings */
    Bends bends;
    Indices strays;
    char apart[64];
} StripBench;

/* Zeroed, there are none. */
typedef struct {
    ARRAY(Strip) all; /* those past `count` keep their memory */
    size_t count;
    ARRAY(StripBench) benches; /* by thread */
} Strips;

/* A face taken back to the start of the tick, from its early bounce. */
Face face_before_bounce(Face face, const Motion *motion);
/* A face that `is_early`, as it was until then. */
Face strips_face_before(const Strips *strips, const Face *faces, uint32_t index);
void strips_free(Strips *strips);
