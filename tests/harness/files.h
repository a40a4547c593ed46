/* Files and programs, for tests. What these return lasts until the test ends. */
#pragma once

#include "harness/check.h"

#include "formats/scanner.h"

void file_write(const char *path, const char *text);
void file_write_bytes(const char *path, const void *bytes, size_t size);
char *file_read(const char *path);
bool file_exists(const char *path);
/* For a reader under test. It is open until the next call. */
Scanner *file_scanner(const char *path);

typedef struct {
    int status; /* as process_wait gives it */
    const char *out, *err;
} Ran;

/* Runs a shell command to its end. */
Ran run(const char *format, ...) PRINTF_LIKE(1);
/* The same for one that must succeed. Returns its standard output. */
const char *run_well(const char *format, ...) PRINTF_LIKE(1);

/* The columns of a dump. */
typedef struct {
    double time, id, x, y, z, vx, vy, vz, radius, mass, generation, angle, anger, spin, density, world_time;
} Row;
typedef struct {
    Row *rows;
    size_t count;
} Dump;

Dump dump_parse(const char *text);

/* The same text as other editors and systems save it. */
typedef struct {
    const char *bytes;
    size_t size;
} Saved;
enum { SAVED_FORMS = 13 };
Saved text_saved_as(const char *text, int form);
