/* A pinball table: a world of faces that has a plunger, with its rules, as a game on it begins. */
#pragma once

#include "modes/faces/faces_common.h"

enum { MAX_TABLE_FACES = 200, MAX_TABLE_FIXTURES = 2000, TABLE_TITLE_BYTES = 64, TABLE_CAPTION_BYTES = 400 };

typedef struct {
    Faces world;
    FacesRules rules;
    uint64_t key; /* for its best scores. Tables that play alike have the same, whatever they are called. */
    char title[TABLE_TITLE_BYTES], caption[TABLE_CAPTION_BYTES];
} PinballTable;

/* Into a zeroed table: a copy of a world, without any face that lies on its plunger. It fails for one that cannot be
 * played, and there is then nothing to free. */
bool table_make(PinballTable *table, const Faces *world, const FacesRules *rules, Error *error);
/* Into one that is zeroed, or was copied into before. */
void table_copy(PinballTable *to, const PinballTable *from);
void table_free(PinballTable *table);

/* Its caption and its world. */
void table_describe(const PinballTable *table, CommandSink sink);
/* Adds a scene that opens as a game on it, or else in the workbench. */
void table_write(Bytes *text, const PinballTable *table, bool as_a_game);

/* Whether a face is where the plunger would put a ball. */
static inline bool face_is_on_plunger(const Face *face, const Source *plunger) {
    return vec2_length(vec2_sub(face->position, plunger->at)) < face->radius + plunger->recipe.radius;
}
