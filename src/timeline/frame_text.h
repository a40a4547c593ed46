/* Frames written out: as a scene, as the rows of a dump, and as a table of measures. */
#pragma once

#include "timeline/frame.h"

#include <stdio.h>

enum { MAX_AUTOSAVED_BODIES = 200000 };

/* One scene that holds each of these worlds, and ends on the last. Their modes must have `describe`. With `looks`, each
 * mode's own looks go with it. Without, it is for continuing from, and a world of more than the above starts afresh. */
void frames_write_scene(FILE *file, const Frame *const *frames, size_t count, const Looks *looks);
/* In id order. */
void frame_write_dump(FILE *file, const Frame *frame);
/* The bodies with their momenta and energies, and the totals of a frame that is measured, as CSV. */
void frame_write_table(FILE *file, const Frame *frame);

typedef struct {
    char name[MAX_NAME_BYTES + 16];
    double count;
} TallyColumn;

/* Zeroed to begin with. */
typedef struct {
    FILE *rows;
    ARRAY(TallyColumn) columns;
    double push, seconds; /* since the row before */
    double clock;         /* of the last frame's world */
} MeasuresTable;

/* Call for every frame that is shown, in order. */
void measures_table_follow(MeasuresTable *table, const Frame *frame);
/* The errors give the cause, and leave the place to the caller. */
bool measures_table_add(MeasuresTable *table, const Frame *frame, Error *error);
bool measures_table_write(MeasuresTable *table, FILE *file, Error *error);
void measures_table_free(MeasuresTable *table);
