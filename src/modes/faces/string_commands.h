/* The commands for strings, and for sticking and bursting. */
#pragma once

#include "modes/faces/faces_common.h"

/* Each of these leaves the string's number as the change's subject. */
bool strings_tie(Change *change, StringPlan plan);
bool strings_apply_tie(Change *change, const Command *command);
/* Its subject is the count of the strings, which are the world's last ties. */
bool strings_apply_chain(Change *change, const Command *command);
/* `cut` and `snip`. */
bool strings_apply_cut(Change *change, const Command *command);
/* `pull` and `slide`. */
bool strings_apply_move(Change *change, const Command *command);
bool strings_apply_stuck(Change *change, const Command *command);
bool strings_apply_burst(Change *change, const Command *command);
bool strings_apply_blast(Change *change, const Command *command);

/* The line that makes just this string or bond. */
Command tie_command(const Faces *world, const Tie *tie);

/* A `chain`, laid out. Knot 0 is its fixed point or the face that is there, and each link adds a knot. */
typedef struct {
    const Face *first, *last; /* that are at its ends already, or NULL */
    Vec2 start, step, end;
    uint32_t links, new_faces;
    double radius, last_radius;
} ChainLayout;

ChainLayout chain_layout(const Faces *world, const Command *chain);
/* The place and radius of the new face at a knot. */
static inline Face chain_face(const ChainLayout *layout, uint32_t knot) {
    return knot == layout->links
               ? (Face){.position = layout->end, .radius = layout->last_radius}
               : (Face){.position = vec2_add_scaled(layout->start, layout->step, knot), .radius = layout->radius};
}
