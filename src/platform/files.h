/* Reading files and folders. "-" is standard input. */
#pragma once

#include "formats/scanner.h"

/* After a failure there is nothing to close. */
bool file_scan(Scanner *scanner, const char *path, Error *error);
/* The same for a reader that goes back and forth: a pipe is first copied to a temporary file. */
bool file_scan_seekable(Scanner *scanner, const char *path, Error *error);

typedef struct {
    bool exists, ordinary; /* an ordinary file is not a folder, a pipe or a device */
    int64_t size;
    double changed; /* by clock_date */
} FileFacts;

FileFacts file_facts(const char *path);
/* Or an empty folder. */
void file_remove(const char *path);

/* Adds all of a file's bytes. */
bool file_read_whole(const char *path, Bytes *bytes, Error *error);
/* Gives a file a second name, in place of whatever had it. Some file systems, and the page, have no such thing. */
bool file_link(const char *path, const char *second);

/* Waits until no other program has locked the folder. Returns a handle. */
int folder_lock(const char *path);
void folder_unlock(int lock);

/* Claims a path for as long as this process lives, or until it lets go. Returns a handle, or -1 if another has it or
 * it cannot be made. */
int file_claim(const char *path);
void file_let_go(int claim, const char *path);

typedef ARRAY(char *) Names;

/* The names in a folder that end so, in alphabetical order. */
Names folder_list(const char *folder, const char *ending);
void names_free(Names *names);
/* Makes a folder and those above it, for this user alone. */
void folder_make(const char *path);
