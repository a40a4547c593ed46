/* The levels that come with the game: the files NN-name.level of one folder, in order. */
#pragma once

#include "level/level.h"

typedef struct {
    char name[LEVEL_NAME_BYTES]; /* without its number, so that progress outlasts a change of order */
    Level level;
} CatalogueEntry;

/* Level 1 is the first item. */
typedef ARRAY(CatalogueEntry) Catalogue;

/* Reads them into an empty catalogue. At a fault it keeps those before, so that no level takes another's number. */
bool catalogue_read(Catalogue *catalogue, const char *shipped, Error *error);
void catalogue_free(Catalogue *catalogue);

/* The index after the last level of the chapter that this one is in. */
size_t catalogue_chapter_end(const Catalogue *catalogue, size_t index);

/* After a failure there is nothing to free. */
bool level_read_file(const char *path, Level *level, Error *error);
