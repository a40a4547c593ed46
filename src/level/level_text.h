/* A level as commands: those of a scene of faces, and its own. docs/game.md has the format, and timeline/scene.h reads
 * it. */
#pragma once

#include "level/attempt.h"

/* What one line asks of one face. */
typedef struct {
    long line;
    int64_t generation;
    Task task;
    uint32_t face, twin; /* the face is NO_BODY for all that have no other goal */
    char zone[MAX_NAME_BYTES + 1];
} GoalLine;

typedef ARRAY(GoalLine) GoalLines;

/* `text` is what follows the word `goal`. */
bool goal_lines_add(GoalLines *lines, const char *text, long line, Error *error);
/* A failure sets `*line`. */
bool goal_lines_apply(const GoalLines *lines, Level *level, long *line, Error *error);
/* Takes any other of a level's own commands. */
bool level_take_term(Level *level, const Command *command, Error *error);
/* The goals, the pad and all else that makes a world a level. */
void level_describe_terms(const Level *level, CommandSink sink);

/* Gathers a level's own commands while its scene is being opened. Goals name faces and zones that may come later, so
 * they are kept until the end. */
typedef struct {
    Level level;
    GoalLines goals;
    long lines[COMMAND_KINDS]; /* where each was given; 0 for nowhere */
} LevelBuilder;

void level_builder_begin(LevelBuilder *builder);
void level_builder_free(LevelBuilder *builder);
bool level_builder_takes(CommandKind kind);
/* The errors of these two give the cause, and leave the place to the caller. */
bool level_builder_add(LevelBuilder *builder, const Command *command, long line, Error *error);
/* Gives the level a copy of the scene's world, and checks the whole. A failure may set `*line`. */
bool level_builder_finish(LevelBuilder *builder, const Faces *world, const FacesRules *rules, long *line, Error *error);

/* Whether a level may have so many faces. */
bool level_check_count(size_t faces, Error *error);
/* What is in the way of a disc that does not fit. */
const char *level_obstacle(BounceStatus status);

/* Adds text that reads back to a level that plays to the same bits. */
void level_write(Bytes *text, const Level *level);
