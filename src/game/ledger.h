/* A ledger is a small file in the toy's state folder, with a line for each thing that the player has achieved. It is
 * replaced whole, after taking in what another window has written, so nothing in it is ever lost. */
#pragma once

#include "formats/scanner.h"

/* `entries` is the array that the lines are read into, of whatever type. */
typedef struct {
    const char *name; /* it is NAME.txt, and begins "bounce NAME FORMAT" */
    int format;
    bool (*read_line)(char *line, void *entries, Error *error); /* merges it with those that are there */
    void (*write_lines)(FILE *file, const void *entries);
} Ledger;

typedef enum { LEDGER_WHOLE, LEDGER_DAMAGED, LEDGER_NEWER } LedgerState;

/* Adds all that can be read. Unless that is the whole of it, the error tells of the first fault. */
LedgerState ledger_read(const Ledger *ledger, Scanner *scanner, void *entries, Error *error);

/* Of its file in a folder, in at most MAX_PATH_BYTES. Returns `path`. */
char *ledger_path(const Ledger *ledger, const char *folder, char *path);
/* These two use that file, and there being none yet is no fault. */
bool ledger_load(const Ledger *ledger, const char *folder, void *entries, Error *error);
/* First adds what another window has saved. It copies a damaged file aside, and will not replace a newer one. */
bool ledger_save(const Ledger *ledger, const char *folder, void *entries, Error *error);
