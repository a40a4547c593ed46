/* The strip above the arena: problems, the caption, and one line of what is going on. */
#pragma once

#include "screens/arena/arena.h"
#include "screens/panels/title.h"

/* What the strip tells, besides the frame. */
typedef struct {
    const Notices *notices;
    const Arena *arena;
    unsigned hints_followed;
    bool is_rewinding;
    bool shows_count; /* no panel does */
    Offer *offer;
    bool hides_caption; /* to leave the world some room */
    bool shows_title;   /* the top bar has no room for it */
    const char *advice; /* optional: in place of the hints and the count */
} Status;

/* Takes the strip off the top of `*room`. */
void status_strip(const Builder *builder, Rect *room, const Status *status);
/* Only the problems and the remark, as cards over a picture that has no controls. */
void status_cards(const Ui *ui, Rect area, const Notices *notices, bool with_remark);
/* What an empty world says. */
void status_invitation(const Ui *ui, const ViewModel *model, Rect area);
