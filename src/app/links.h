/* Sharing by link: a file's text goes to the clipboard, and what is pasted becomes a file, to be opened like any other.
 */
#pragma once

#include "platform/packing.h"
#include "platform/paths.h"
#include "screens/notices.h"
#include "timeline/runner.h"
#include "timeline/scene_writer.h"

/* The code that opens again what one of the runner's requests has opened. */
typedef struct {
    long request;
    char *code;
} LinkSource;

/* Zeroed but for its paths to begin with. */
typedef struct {
    const Paths *paths;
    Packing outgoing, incoming;
    const char *named;           /* the code that is to be copied, if it needs no packing */
    Bytes link;                  /* the last that was made */
    Error news;                  /* what to say once that has been copied */
    char folder[MAX_PATH_BYTES]; /* of the pasted files; empty until there is one */
    int files;
    char *pasted; /* for the last of those, which a page opens again when it is reloaded */
    int guess;    /* at where its code ends: see link_read */
    ARRAY(LinkSource) sources;
} Links;

/* Copies a link that holds this text. links_poll finishes it. */
void links_copy(Links *links, const Bytes *text, Notices *notices);
/* The same for a document. */
void links_copy_scene(Links *links, const Frame *frame, const Viewing *viewing, Notices *notices);
/* Of the shipped scene that a document was opened from. Returns false if it was not. */
bool links_copy_name(Links *links, const Frame *frame);
/* Takes a link, a bare code, or the very text of one of our files. */
void links_paste(Links *links, const char *pasted, Requests *requests, Notices *notices);
/* Requests what has been pasted opened. Returns a link to `page` that is ready for the clipboard, or NULL. It lasts
 * until the next call. With a `frame_title` it is the HTML of a frame that shows the link. */
const char *links_poll(Links *links, const char *page, const char *frame_title, Requests *requests, Notices *notices);
/* Call as the runner is asked to open any file. */
void links_note_opening(Links *links, const char *path, long request);
/* The code that a document was opened by, if it is a shipped scene or was pasted; or NULL. */
const char *links_source(const Links *links, const Frame *frame);
void links_close(Links *links);
