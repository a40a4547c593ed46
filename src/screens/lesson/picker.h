/* The list from which a teacher picks a value, or a button, to add to a step. */
#pragma once

#include "screens/controls.h"

/* Zeroed, it is closed. */
typedef struct {
    bool is_open;
    CommandKind adds; /* the kind of item, or COMMAND_HIDE */
    int subject;      /* a body's number, or one of the tabs after those; 0 until one is chosen */
    When when;
    unsigned group;
} Picker;

void picker_open(Picker *picker, CommandKind adds);
/* Cuts its rows from the top of `*room`. It closes when something is picked, or it is told to. */
void picker_build(Picker *picker, const Builder *builder, Rect *room, const Apparatus *apparatus);
