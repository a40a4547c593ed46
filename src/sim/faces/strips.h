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

/* Bounces, four at a time. These give the bits of face_contact_time and face_collide, for faces that fly and lose no
 * energy. */

/* Two faces that may be on course to touch. */
typedef struct {
    double time;
    uint64_t key; /* by time, roughly; no face has two meetings with one key */
    uint32_t faces[2], slots[2];
} Meeting;

enum { MEETINGS_AT_ONCE = 4 }; /* an array of them must be followed by so many more, whose results are dropped */

/* Sets their times, for faces that have not moved yet. As in face_contact_time, one that is past `horizon` may be
 * INFINITY. */
LANES_DECLARE(void, meetings_find_times, Meeting *meetings, size_t count, const Face *faces, double horizon);

/* What a bounce changes of a face, besides counting itself. */
typedef struct {
    Vec2 position, velocity;
    double angle, spin, time;
    BounceName early;
} Motion;

void face_set_motion(Face *face, const Motion *motion);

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
/* A face bounces at most once in a round, and two strips may play it. */
enum { STRIP_ROUNDS = 3, MOST_FLIGHTS = 2 * STRIP_ROUNDS + 1 };

/* The one that follows a face's early bounce number `stamp`. */
typedef struct {
    uint32_t face, stamp;
} EarlyFlight;

typedef struct {
    Slots slots;
    uint32_t reach; /* the slot after the last that it may change */

    /* What came of playing it. */
    ARRAY(EarlyBounce) bounces;
    Contacts contacts; /* these two have one for each bounce */
    LogLines lines;
    size_t first_line;             /* that it has in the world's log */
    ARRAY(Event) events;           /* for the queue */
    ARRAY(EarlyFlight) unfinished; /* these may yet meet something other than a face of their level */
    char apart[64];                /* keeps two threads' counts out of one cache line */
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
    Indices undone;            /* see faces_early.c */
} Strips;

/* Whether the last early bounce of two faces is the same one. */
static inline bool faces_bounce_together(const Face *a, const Face *b) {
    return a->is_early && b->is_early && a->early.strip == b->early.strip && a->early.bounce == b->early.bounce;
}

/* Takes a face that `is_early`, or a copy of it, back to before its last bounce. */
void strips_take_back(const Strips *strips, Face *face, uint32_t index);

/* A face as it was after so many of its early bounces. */
static inline Face strips_flight(const Strips *strips, const Face *faces, uint32_t index, unsigned stamp) {
    Face face = faces[index];
    while (face.stamp > stamp)
        strips_take_back(strips, &face, index);
    return face;
}

void strips_free(Strips *strips);
