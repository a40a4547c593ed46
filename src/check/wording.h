/* A verdict in plain words, as notes that a terminal and a window each lay out in their own way. */
#pragma once

#include "check/verdict.h"

typedef enum {
    NOTE_CAUSE, /* its name; the notes up to the next of these, or of the last two kinds, are about it */
    NOTE_TEXT,
    NOTE_SEEMS, /* the formula that the program seems to use */
    NOTE_RIGHT, /* the right one */
    NOTE_WEIGHTS,
    NOTE_CONVENTION,
} NoteKind;

typedef struct {
    NoteKind kind;
    char text[240];
} Note;

typedef ARRAY(Note) Notes;

/* One sentence: whether it matches, or where it first does not. Returns `text`. */
char *wording_headline(const CheckVerdict *verdict, char *text, size_t size);
/* What there is to say of how many steps are wrong, stray or too close to call. */
void wording_add_extent(const CheckVerdict *verdict, Notes *notes);
void wording_add_causes(const CheckVerdict *verdict, Notes *notes);
/* A fitted weight, in at most NUMBER_BYTES. Returns `text`. */
char *wording_weight(const CheckVerdict *verdict, Term term, char *text);
/* The fitted weights, and then the conventions. */
void wording_add_habits(const CheckVerdict *verdict, Notes *notes);
