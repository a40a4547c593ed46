/* Commands as text: the table of their names and numbers, which scripts, recordings and scenes share. */
#pragma once

#include "base/command.h"
#include "base/error.h"

#include <stdio.h>

const char *command_name(CommandKind kind);
/* Parses "NAME NUMBERS..." or "NAME TEXT", with or without a comment. It changes `line`, and the command's text
 * points into it. The error gives the cause and leaves the place to the caller. */
bool command_parse(char *line, Command *command, Error *error);
/* Checks the numbers of a command that was not parsed, so that what is recorded can always be read back. */
bool command_check(const Command *command, Error *error);
/* Writes one line that reads back to the very same command. */
void command_write(FILE *file, const Command *command);
