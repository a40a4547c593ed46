/* Tying faces with strings, sticking them together and parting them again, between ticks. Faces are given by id. */
#pragma once

#include "sim/faces/faces.h"

/* A string as it is asked for. */
typedef struct {
    uint32_t face, other; /* the second is NO_BODY for a string to `anchor` */
    Vec2 anchor;
    double length;   /* 0 for just taut */
    uint32_t number; /* 0 for the next, unless there is a string between these ends already */
} StringPlan;

/* It takes the place of a string that has its number or its ends. One that is given a number may be too short, and then
 * draws its face in; otherwise that is BOUNCE_OUTSIDE. `*number` may be NULL. */
BounceStatus faces_tie(Faces *world, StringPlan plan, uint32_t *number);
StringPlan faces_plan_of(const Faces *world, const Tie *tie);
/* Returns false if no string has that number. */
bool faces_cut(Faces *world, uint32_t number);

/* These give NULL if there is none, and are good until the ties next change. */
const Tie *faces_find_string(const Faces *world, uint32_t number);
/* The nearest within `slack` of a point. It sets `*distance` if there is one. */
const Tie *faces_string_at(const Faces *world, Vec2 point, double slack, double *distance);

/* Those of one face; or, for NO_BODY, all. */
size_t faces_count_strings(const Faces *world, uint32_t id);

static inline Segment faces_tie_ends(const Faces *world, const Tie *tie) {
    const Face *faces = world->faces.items;
    return (Segment){faces[tie->ends[0]].position,
                     tie->ends[1] == NO_BODY ? tie->anchor : faces[tie->ends[1]].position};
}

/* The indices of the faces that hang together with one, by bonds alone or by any tie, in the order of their ties. It
 * comes first itself. The list is to be freed. */
Indices faces_group_of(const Faces *world, uint32_t index, bool by_bonds_alone);

/* As faces_find, but quick for one that is asked again and again. */
const Face *faces_look_up(Faces *world, uint32_t id);

/* They stay together for as long as the rules say that faces stick. BOUNCE_OUTSIDE if they do not touch. */
BounceStatus faces_stick(Faces *world, uint32_t first, uint32_t second);
/* After a tick. */
void faces_drop_torn_bonds(Faces *world);
/* Parts two faces along their line of centres, keeping their momentum and adding to their energy. */
BounceStatus faces_burst(Faces *world, const FaceRules *rules, uint32_t first, uint32_t second, double energy);
/* The same for the whole clump that a face is in. All come unstuck, and each flies out from their centre of mass at a
 * speed in proportion to its distance, so that none runs into another. BOUNCE_INVALID for a face that is stuck to none.
 */
BounceStatus faces_blast(Faces *world, const FaceRules *rules, uint32_t id, double energy);
