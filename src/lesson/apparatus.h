/* A world as a lesson's apparatus: quantities are read off it and set on it, and its buttons do things to it. */
#pragma once

#include "lesson/tracker.h"

typedef struct {
    const Mode *mode;
    int mode_index;
    const void *world, *rules;
    int64_t collisions;
    double kelvin; /* to a joule of kT; 0 leaves temperatures in joules */
    Tracker tracker;
} Apparatus;

/* Whether the world has what the quantity is of. */
bool apparatus_has(const Apparatus *apparatus, Quantity quantity);
/* NAN for one that it has not, or that has not been measured yet. */
double apparatus_read(const Apparatus *apparatus, Quantity quantity);

/* For a quantity that can be set: what it was last set to, which a reading may only be on its way to. */
double apparatus_setting(const Apparatus *apparatus, Quantity quantity);
/* Sends the commands that set it. Unless it IS_LIVE, the world must be at its start. */
void apparatus_set(const Apparatus *apparatus, Quantity quantity, double value, CommandSink sink);
/* What it may be set to, and a part of that which suits a slider. */
NumberRange apparatus_limits(const Apparatus *apparatus, Quantity quantity);
Vec2 apparatus_usual_range(const Apparatus *apparatus, Quantity quantity);

/* The zones as the bins of a histogram, numbered from 0. Returns how many there are, up to NUMBERED_ZONES. */
size_t bins_count(const Mode *mode, const void *world, double *counts);

/* ---- What a button can do. Restart takes it back. ---- */

typedef enum { DEED_GAS, DEED_HEAT, DEED_PISTON, DEED_LIFT, DEED_BURST, DEED_CUT, DEED_KINDS } DeedKind;

enum { DEED_NUMBERS = 4 };

typedef struct {
    const char *name;
    CommandKind command;
    NumberRange numbers[DEED_NUMBERS]; /* up to the first without a name */
} DeedSpec;

extern const DeedSpec deed_specs[DEED_KINDS];

static inline bool deed_is_done_once(DeedKind deed) {
    return deed >= DEED_LIFT;
}

/* Fails if the world lacks what it is done to. */
bool apparatus_command_for(const Apparatus *apparatus, DeedKind deed, const double *numbers, Command *command,
                           Error *error);
