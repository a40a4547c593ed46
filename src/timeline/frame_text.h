/* Frames written out: as the rows of a dump, and as tables of measures. */
#pragma once

#include "timeline/frame.h"

#include <stdio.h>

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
