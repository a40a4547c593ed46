/* A document as a scene. One form serves a file, My worlds and a link. */
#pragma once

#include "timeline/frame.h"

#include <stdio.h>

enum { MAX_SAVED_START_BODIES = 200000 };

/* What the window knows of a document, and its frame does not. */
typedef struct {
    Looks looks; /* in force */
    Pacer pace;
    bool has_pace;
    double date; /* by clock_date; 0 for none */
} Viewing;

/* Its exact state, after that of its start. The frame's mode must have `describe`. */
void scene_write(FILE *file, const Frame *frame, const Viewing *viewing);
/* Adds the same world in few words: by its recipe if it has one and is not small, and without a start that is large.
 * Returns false if it has no recipe and over `most_bodies`. */
bool scene_write_briefly(Bytes *text, const Frame *frame, const Viewing *viewing, size_t most_bodies);
/* The same for a frame's lesson without the work on it: to hand out, to try, or to edit. */
void scene_write_blank_lesson(Bytes *text, const Frame *frame, const Viewing *viewing, LessonRole role);
