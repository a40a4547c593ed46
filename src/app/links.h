/* Sharing by link: a file's text goes to the clipboard, and what is pasted becomes a file, to be opened like any other.
 */
#pragma once

#include "platform/packing.h"
#include "screens/notices.h"
#include "screens/view_model.h"

/* Zeroed to begin with. */
typedef struct {
    Packing outgoing, incoming;
    Bytes link;                  /* the last that was made */
    char folder[MAX_PATH_BYTES]; /* of the pasted files; empty until there is one */
    int files;
} Links;

/* Copies a link that holds this text. links_poll finishes it, and says so. */
void links_copy(Links *links, const Bytes *text, Notices *notices);
/* The same for the scene that is shown. */
void links_copy_scene(Links *links, const ViewModel *model, Notices *notices);
/* Takes a link, a bare code, or the very text of one of our files. */
void links_paste(Links *links, const char *pasted, Notices *notices);
/* Requests what has been pasted opened. Returns a link to `page` that is ready for the clipboard, or NULL. It lasts
 * until the next call. */
const char *links_poll(Links *links, const char *page, Requests *requests, Notices *notices);
void links_close(Links *links);
