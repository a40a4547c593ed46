/* Anything about a world that has a number: what it is called in a file and on the screen, and how it is written.
 * A lesson's values, readings, columns and hidden values are all quantities. apparatus.h reads and sets them. */
#pragma once

#include "formats/number.h"

typedef enum {
    QUANTITY_MASS,
    QUANTITY_SPEED,
    QUANTITY_ANGLE,
    QUANTITY_VX,
    QUANTITY_VY,
    QUANTITY_X,
    QUANTITY_Y,
    QUANTITY_HEIGHT,
    QUANTITY_MOMENTUM,
    QUANTITY_PX,
    QUANTITY_PY,
    QUANTITY_KINETIC,
    QUANTITY_POTENTIAL,
    QUANTITY_ENERGY,
    QUANTITY_RANGE,
    QUANTITY_TOP,
    QUANTITY_PEAK,
    QUANTITY_RISE,
    QUANTITY_PERIOD,
    QUANTITY_LENGTH,
    QUANTITY_SWING,
    QUANTITY_RADIUS,
    QUANTITY_TIME,
    QUANTITY_APART,
    QUANTITY_COLLISIONS,
    QUANTITY_PRESSURE,
    QUANTITY_AREA,
    QUANTITY_PRESSURE_AREA,
    QUANTITY_LOAD,
    QUANTITY_TEMPERATURE,
    QUANTITY_COUNT,
    QUANTITY_MEAN_SPEED,
    QUANTITY_BIN_MEAN,
    QUANTITY_BIN_DEVIATION,
    QUANTITY_ZONE,
    QUANTITY_RULE,
    QUANTITY_KINDS
} QuantityKind;

#define KIND_BIT(kind) (UINT64_C(1) << (kind))

typedef enum { WHEN_NOW, WHEN_START, WHEN_CHANGE } When;

/* A part of a gas. The kinds are its lighter and its heavier bodies, and the sides are the halves of its container. */
enum { GROUP_LIGHT = 1, GROUP_HEAVY = 2, GROUP_LEFT = 4, GROUP_RIGHT = 8 };

enum { NUMBERED_BODIES = 6, NUMBERED_ZONES = 32 };

typedef struct {
    uint8_t kind, when, group;
    uint8_t number; /* of a body or a zone, from 1; 0 for the total; for a rule, its index among the settings */
} Quantity;

/* What a kind of quantity can be of, and what can be done with it. */
enum {
    OF_A_BODY = 1 << 0,
    OF_ALL = 1 << 1,
    OF_A_GAS = 1 << 2,
    OF_A_GROUP = 1 << 3,
    HAS_A_START = 1 << 4, /* and so a change since then */
    IS_SET = 1 << 5,      /* a lesson can set it; at the start, if it has one */
    IS_LIVE = 1 << 6,     /* and does so without going back to the start */
    IS_WHOLE = 1 << 7,
};

unsigned quantity_traits(QuantityKind kind);

static inline bool quantity_equal(Quantity a, Quantity b) {
    return a.kind == b.kind && a.when == b.when && a.group == b.group && a.number == b.number;
}
/* Whether its parts go together. */
bool quantity_is_valid(Quantity quantity);
bool quantity_can_be_set(Quantity quantity);
/* Whether a reading of the first would show the second, or give it away at a glance. */
bool quantity_reveals(Quantity shown, Quantity hidden);

enum { QUANTITY_TEXT_BYTES = 96 };

/* One word, such as start.speed.1, count.light.left or faces.gravity. The error leaves the place to the caller. */
bool quantity_parse(const char *word, Quantity *quantity, Error *error);
/* These write at most QUANTITY_TEXT_BYTES, and return `text`: that word, "Starting speed of 1", and "u₁". */
char *quantity_name(Quantity quantity, char *text);
char *quantity_label(Quantity quantity, char *text);
char *quantity_symbol(Quantity quantity, char *text);
const char *quantity_unit(Quantity quantity, bool has_kelvin);

/* The decimals that show about four digits of a number this large. */
int quantity_decimals(Quantity quantity, double size);
/* In at most NUMBER_BYTES, and never as -0. Returns `text`. */
char *decimals_write(char *text, double value, int decimals);
