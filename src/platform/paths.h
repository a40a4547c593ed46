/* Where the toy's files are, in a checkout and once installed. Each function that takes a `path` or `text` to fill
 * writes at most MAX_PATH_BYTES, and returns it. */
#pragma once

#include "base/caps.h"
#include "base/error.h"

typedef struct {
    char shipped[MAX_PATH_BYTES];  /* the folder with the files as we made them, and the gallery */
    char editable[MAX_PATH_BYTES]; /* the user's copies; the same folder in a checkout */
    char state[MAX_PATH_BYTES];    /* what the toy keeps for itself; empty if the user has no home */
    char worlds[MAX_PATH_BYTES];   /* My worlds; likewise */
    char page[MAX_PATH_BYTES];     /* where others can find the page that the toy runs in, if anywhere */
    bool installed, is_in_page;
} Paths;

/* They are found from where the program is, not from the working directory. */
Paths paths_find(void);
/* Gives an installed toy's user a copy of one of our files, unless they have one. */
bool paths_make_editable(const Paths *paths, const char *name, Error *error);
/* The user's copy of a file if there is one, or else ours. */
char *paths_editable(const Paths *paths, const char *name, char *path);

/* Makes a new folder for files that need not outlast the run. */
bool paths_make_scratch(char *folder, Error *error);

/* The first of FOLDER/bounce-0001.EXTENSION, bounce-0002... that is past all that exist. */
char *path_next_free(const char *folder, const char *extension, char *path);
/* For files that belong together: the first number that is past all that exist with any of their extensions. */
long path_next_number(const char *folder, const char *const *extensions, size_t count);
char *path_numbered(const char *folder, long number, const char *extension, char *path);
/* The last of those that exists; false if none does. */
bool path_last_taken(const char *folder, const char *extension, char *path);

/* Puts the home folder in place of a leading ~, as a shell would. */
char *path_expand(const char *typed, char *path);
/* A path as short as it can be written for a person: from the working directory, or from ~. */
char *path_shorten(const char *path, char *text);
/* The same for a file that exists, but never from the working directory, which a person in a window does not know. */
char *path_for_anywhere(const char *path, char *text);
