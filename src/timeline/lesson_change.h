/* A lesson's commands, carried out on its document: they change the lesson, and set the world up for its steps. */
#pragma once

#include "timeline/document.h"

typedef struct {
    Document *document;
    bool is_opening; /* the command is a line of a scene */
    bool is_by_hand;
    long line;
    /* Carries out a command for the document's world or rules, without recording it. */
    bool (*apply)(void *context, const Command *command, Error *error);
    void *context;
    Error warning; /* of a value that could not be set, though the command has gone through */
} LessonChange;

bool lesson_change_apply(LessonChange *change, const Command *command, Error *error);
/* For a lesson that has just been opened for the first time: sets the world up for its first step. */
void lesson_change_begin(LessonChange *change);
/* A pupil's Restart, which also sets the step's values again. */
void lesson_change_restart(LessonChange *change);
/* For an instrument that has been switched: the step of a lesson that is being written takes it, and a pupil's not. */
void lesson_change_instruments(Document *document);
