/* What a pupil hands in. Whatever anyone has typed stays text in both. */
#pragma once

#include "lesson/lesson.h"

/* One HTML page to print, with the answers, the tables and the plots. It needs no other file, and has no script. */
void hand_in_page(Bytes *text, const Lesson *lesson, const char *title);
/* One CSV table: a row for each trial, with units in the headings, and then one for each question. */
void hand_in_csv(Bytes *text, const Lesson *lesson);
