/* The table of --measures. Its last columns are the zones and drains that the whole run has had, so its rows wait in a
 * temporary file until the header is known. */
#pragma once

#include "timeline/frame.h"

#include <stdio.h>

enum { MOST_TALLY_COLUMNS = 1000 };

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
