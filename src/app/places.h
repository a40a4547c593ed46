/* Where the toy's files are, in a checkout and once installed. */
#pragma once

#include "base/caps.h"
#include "base/error.h"

typedef struct {
    char shipped[MAX_PATH_BYTES];  /* the folder with the files as we made them, and the gallery */
    char editable[MAX_PATH_BYTES]; /* the user's copies; the same folder in a checkout */
    bool installed;
} Places;

/* Both are found from where the program is, not from the working directory. */
Places places_find(void);
/* Gives an installed toy's user the editable files that they lack. It never overwrites one. */
bool places_create_editable(const Places *places, Error *error);
/* The user's copy of a file if there is one, or else ours. Writes at most MAX_PATH_BYTES, and returns `path`. */
char *places_file(const Places *places, const char *name, char *path);
/* The first of FOLDER/bounce-0001.EXTENSION, bounce-0002... that is past all that exist. */
char *places_next_free(const char *folder, const char *extension, char *path);
/* The last of those that exists; false if none does. */
bool places_last_taken(const char *folder, const char *extension, char *path);
/* A path as short as it can be written for a person: from the working directory, or from ~. */
char *places_shorten(const char *path, char *text);
