/* What a player does, as values and as text: "wall -0.2 0 0.3 0.1; shoot 31.5". */
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "base/vec.h"

enum { MAX_MOVES = 64 };

typedef enum { MOVE_SHOOT, MOVE_WALL, MOVE_PEG } MoveKind;

typedef struct {
    MoveKind kind;
    double degrees; /* of a shot, anticlockwise from +x */
    Vec2 from, to;  /* a wall's ends; a peg is at `from` */
} Move;

typedef struct {
    Move items[MAX_MOVES];
    int count;
} Moves;

static inline Move move_shot(double degrees) {
    return (Move){MOVE_SHOOT, .degrees = degrees};
}

int moves_count_of(const Moves *moves, MoveKind kind);

/* The error gives the cause, and leaves the place to the caller. */
bool moves_parse(const char *text, Moves *moves, Error *error);
/* Adds text that reads back to the very same moves. */
void moves_write(Bytes *text, const Moves *moves);
