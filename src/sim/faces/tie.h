/* What holds a face to another, or to a point. */
#pragma once

#include "sim/faces/face.h"

/* A string from a face to another or to a fixed point, or the bond between two faces that are stuck together. */
typedef struct {
    Vec2 anchor;      /* where there is no second face */
    double length;    /* of a string */
    uint32_t ends[2]; /* indices of faces, which are kept true as those move; the second may be NO_BODY */
    uint32_t number;  /* of a string, from 1; 0 for a bond */
} Tie;

typedef ARRAY(Tie) Ties;

/* A bond holds its faces within the first of these parts further apart than touching. A crush in a clump can stretch
 * it all the same, and past the second it tears. */
#define BOND_SLACK 0.006
#define BOND_TEARS 0.05

static inline bool tie_is_bond(const Tie *tie) {
    return tie->number == 0;
}

static inline bool tie_joins(const Tie *tie, uint32_t a, uint32_t b) {
    return (tie->ends[0] == a && tie->ends[1] == b) || (tie->ends[0] == b && tie->ends[1] == a);
}

static inline double tie_length(const Tie *tie, const Face *faces) {
    return tie_is_bond(tie) ? (faces[tie->ends[0]].radius + faces[tie->ends[1]].radius) * (1 + BOND_SLACK)
                            : tie->length;
}
