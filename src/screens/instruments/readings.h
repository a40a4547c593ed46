/* What the instruments remember of the frames that have gone by. */
#pragma once

#include "screens/arena/pointer.h"
#include "screens/instruments/speeds.h"

enum { KEPT_TICKS = 50 * TICKS_PER_SECOND, SAMPLED_TALLIES = 16, PRESSURE_TICKS = 2 * TICKS_PER_SECOND };

typedef struct {
    bool is_taken;
    long age;
    double seconds;
    Measures measures;
    double count, collisions, area;
    double pushed; /* all the impulse on a unit of the sides, since some earlier sample */
    double tallies[SAMPLED_TALLIES];
    uint32_t id; /* of the watched body, or NO_BODY */
    Vec3 position, velocity;
    Collision collision; /* the last so far */
    long steady_from;    /* the age at which an edit last made the pressure jump */
    struct {
        double energy;
        long steady_from;
    } ticked; /* as the tick left it, before any edit at this age */
} Sample;

/* Those of one branch of a document's time. */
typedef struct {
    uint64_t branch;
    Sample now;                 /* of the last frame, which may have gone back, and then must not write over the past */
    Sample samples[KEPT_TICKS]; /* by the world's age, modulo their number, so that going back trims the charts */
    Speeds speeds;
} Readings;

enum { REMEMBERED_READINGS = 12 };

/* The branches that were last shown, the latest first; or NULL. Undo returns to an earlier one, and finds it whole. */
typedef Readings *ReadingsShelf[REMEMBERED_READINGS];

/* Call for every frame, in order. The watched body is the chosen one, or else the oldest. */
void readings_follow(ReadingsShelf shelf, const ViewModel *model, const Choice *choice);
/* These give NULL if there is none in the past of this frame. */
const Sample *readings_at(const Readings *readings, const Frame *frame, long age);
const Collision *readings_last_collision(const Readings *readings, const Frame *frame);
/* The means over the PRESSURE_TICKS up to a sample, or over as many as there have been since the pressure jumped. */
typedef struct {
    double pressure, area;
    long ticks;
} PressureReading;
PressureReading readings_pressure(const Readings *readings, const Frame *frame, const Sample *sample);
/* One that is shorter is mostly chance, and is not shown. */
static inline bool pressure_is_known(PressureReading reading) {
    return reading.ticks >= PRESSURE_TICKS / 4;
}
/* Every sample, as CSV. */
void readings_write(const Readings *readings, const Frame *frame, Bytes *text);

void collision_write(const Collision *collision, Bytes *text);
