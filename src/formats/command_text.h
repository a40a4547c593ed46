/* Commands as text: the table of their names and fields, which scripts, recordings and scenes share. */
#pragma once

#include "formats/command.h"
#include "formats/number.h"

const char *command_name(CommandKind kind);

/* By EditField: what each is called, and what it may be. */
extern const NumberRange edit_ranges[EDIT_FIELDS];

/* Parses "NAME NUMBERS..." or "NAME TEXT", with or without a comment. It changes `line`. The error gives the cause and
 * leaves the place to the caller; after one there is nothing to free. */
bool command_parse(char *line, Command *command, Error *error);
/* Checks the numbers of a command that was not parsed, so that what is recorded can always be read back. */
bool command_check(const Command *command, Error *error);
/* Adds one line that reads back to the very same command. */
void command_write(Bytes *text, const Command *command);
