/* The words that go with the stage: a scene's caption beside it, and along its top, what is going on. */
#pragma once

#include "screens/arena/arena.h"
#include "screens/panels/title.h"

/* What the line tells, besides the frame. */
typedef struct {
    const Arena *arena;
    bool shows_count; /* no panel does */
    bool is_rewinding;
    bool shows_title;   /* no bar has the room for it */
    const char *advice; /* optional: in place of the hints; it may be empty */
} Status;

/* Takes its line off the top of `*room`, which is over the world. */
void status_line(const Builder *builder, Rect *room, const Status *status);
/* While the view is zoomed or turned, takes the way back off the right of `*line`. */
void status_view_controls(const Builder *builder, Rect *line, const Arena *arena);
/* Takes the caption, and the verdict on a file, off `*stage`: at its side or its top, whichever leaves the world more.
 */
void status_captions(const Builder *builder, Rect *stage);
/* The same as rows of a page. */
void status_caption_rows(const Builder *builder, Rect *room);
/* What an empty world says. */
void status_invitation(const Ui *ui, const ViewModel *model, Rect area);
/* The problems and the passing remark, over all else, at the foot of `area`. */
void status_notices(const Ui *ui, Rect area, const Notices *notices, bool with_remark);
/* The badge of a video that is being recorded, from the right of `*line`. The status line has it already. */
void status_filming(const Ui *ui, Rect *line, const ViewModel *model);
