/* Files of commands. A script has a time before each; a recording is a script with a header; a scene or a level has a
 * header and no times. */
#pragma once

#include "formats/command.h"
#include "formats/scanner.h"

enum { SCENE_FORMAT = 3, RECORDING_FORMAT = 3, LEVEL_FORMAT = 1 }; /* what we write; every earlier one is read too */

typedef enum { SCRIPT_PLAIN, SCRIPT_RECORDING, SCRIPT_SCENE, SCRIPT_LEVEL } ScriptKind;

typedef struct {
    long tick, line;
    Command command;
} ScriptLine;

/* Zeroed, it is an empty script. */
typedef struct {
    ScriptKind kind;
    char *name;
    long last_line;
    Error notice; /* empty, unless it holds the ticks of another version */
    ARRAY(ScriptLine) lines;
} Script;

/* Reads the whole file, or its first `most` commands if that is not 0. After a failure there is nothing to free. */
bool script_read(Scanner *scanner, size_t most, Script *script, Error *error);
void script_free(Script *script);

/* These add to `text`. A file that `has_ticks` names our version, as another may play them differently. */
void script_write_header(Bytes *text, ScriptKind kind, bool has_ticks);
void script_write_timed(Bytes *text, long tick, const Command *command);
