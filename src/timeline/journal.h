/* A list of commands that only grows at its end. Lists share what they have in common, so every moment of a world can
 * hold its own for the price of a count. NULL is the empty list.
 *
 * Any thread may read one that is held. Only the runner's holds, drops and adds. */
#pragma once

#include "formats/command.h"

typedef struct Journal {
    struct Journal *before;
    size_t count; /* with this one */
    int references;
    Command command;
} Journal;

void journal_add(Journal **journal, const Command *command);
Journal *journal_hold(Journal *journal);
void journal_drop(Journal *journal);
/* The oldest first. */
void journal_send(const Journal *journal, CommandSink sink);
