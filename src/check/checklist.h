/* What is right and what is wrong in a student's program, part by part. Testing the program and checking its output
 * both fill one in, and a terminal and a window each lay it out in their own way. */
#pragma once

#include "base/error.h"

/* In the order in which they are best mended. */
typedef enum {
    PART_READING,
    PART_FRAMES,
    PART_MOVE,
    PART_DAMPING,
    PART_ACCELERATION,
    PART_WALLS,
    PART_NEIGHBOURS,
    PART_COLLISION,
    PART_CENTERING,
    PART_MATCHING,
    PART_ORDER,
    PART_HUNGER, /* programs may ignore the food, so it is listed only when it is wrong */
    PARTS,
    PART_NONE = PARTS /* for a note about the whole */
} ProgramPart;

typedef struct {
    const char *name;
    const char *rule; /* what a right program does */
} PartWords;

extern const PartWords part_words[PARTS];

typedef enum { STATUS_UNCLEAR, STATUS_OK, STATUS_WRONG } Status;

extern const char *const status_names[];

#define CAUSE_LIST(ROW)                                                                                                \
    ROW(MISREAD, "misread")                                                                                            \
    ROW(HEADER_IGNORED, "header-ignored")                                                                              \
    ROW(FRAME_COUNT, "frame-count")                                                                                    \
    ROW(OUTPUT_FORM, "output-form")                                                                                    \
    ROW(CRASH, "crash")                                                                                                \
    ROW(HANG, "hang")                                                                                                  \
    ROW(NOT_A_NUMBER, "not-a-number")                                                                                  \
    ROW(MOVE_FACTOR, "move-factor")                                                                                    \
    ROW(MOVE_OLD_VELOCITY, "move-old-velocity")                                                                        \
    ROW(DAMPING_FACTOR, "damping-factor")                                                                              \
    ROW(DAMPING_FIRST, "damping-first")                                                                                \
    ROW(NO_MASS, "no-mass")                                                                                            \
    ROW(SPEED_LIMIT, "speed-limit")                                                                                    \
    ROW(FORCE_LIMIT, "force-limit")                                                                                    \
    ROW(FORCE_KEPT, "force-kept")                                                                                      \
    ROW(WALL_PLACE, "wall-place")                                                                                      \
    ROW(WALL_NOT_PUT_BACK, "wall-not-put-back")                                                                        \
    ROW(WALL_BOUNCE, "wall-bounce")                                                                                    \
    ROW(WALL_FLIPS_ALL, "wall-flips-all")                                                                              \
    ROW(NEIGHBOUR_RANGE, "neighbour-range")                                                                            \
    ROW(NEIGHBOUR_COUNT, "neighbour-count")                                                                            \
    ROW(NEIGHBOUR_NOT_NEAREST, "neighbour-not-nearest")                                                                \
    ROW(COLLISION_POWER, "collision-power")                                                                            \
    ROW(COLLISION_FORMULA, "collision-formula")                                                                        \
    ROW(CENTERING_LENGTH, "centering-length")                                                                          \
    ROW(CENTERING_FORMULA, "centering-formula")                                                                        \
    ROW(MATCHING_SUM, "matching-sum")                                                                                  \
    ROW(MATCHING_FORMULA, "matching-formula")                                                                          \
    ROW(WEIGHTS, "weights")                                                                                            \
    ROW(IN_PLACE, "in-place")                                                                                          \
    ROW(UNKNOWN, "unknown")

#define CAUSE_CONSTANT(constant, name) CAUSE_##constant,
typedef enum { CAUSE_NONE, CAUSE_LIST(CAUSE_CONSTANT) CAUSES } Cause;

typedef uint64_t Causes; /* a bit for each */
#define CAUSE_BIT(cause) ((Causes)1 << (cause))

extern const char *const cause_names[CAUSES];

typedef enum {
    NOTE_PART, /* its name and status; the notes up to the next of these, or of the last two kinds, are about it */
    NOTE_CAUSE,
    NOTE_TEXT,
    NOTE_SEEMS, /* the formula that the program seems to use */
    NOTE_RIGHT, /* the right one */
    NOTE_WHOLE, /* text that is about no one part */
    NOTE_CONVENTION,
} NoteKind;

typedef struct {
    NoteKind kind;
    ProgramPart part;
    Cause cause; /* that it tells of, if any */
    char text[280];
} Note;

typedef ARRAY(Note) Notes;

enum { MOST_NOTES = 80 };

/* Zeroed, every part is unclear. */
typedef struct {
    Status statuses[PARTS];
    Causes causes;
    Note notes[MOST_NOTES];
    size_t count;
} Checklist;

/* A part that is wrong stays so. */
void checklist_pass(Checklist *list, ProgramPart part);
void checklist_fail(Checklist *list, ProgramPart part, Cause cause, const char *format, ...) PRINTF_LIKE(4);
void checklist_note(Checklist *list, ProgramPart part, NoteKind kind, const char *format, ...) PRINTF_LIKE(4);
/* Adds what another list has about a part, but for its conventions. */
void checklist_add_part(Checklist *list, const Checklist *other, ProgramPart part);
void checklist_clear_part(Checklist *list, ProgramPart part);

bool checklist_mentions(const Checklist *list, ProgramPart part);
/* The first that has this status, or PART_NONE. */
ProgramPart checklist_first(const Checklist *list, Status status);
/* Adds the lines that are shown, in their order. Each cause is named once. */
void checklist_lay_out(const Checklist *list, Notes *lines);
