/* Aiming, shooting and placing pieces, by pointer and by keyboard. */
#pragma once

#include "screens/play/play.h"

/* Whether a place is more than `margin` outside the arena. */
bool hand_is_outside(const Play *play, Vec2 at, double margin);
/* `at` is a place in the arena, or just outside it. */
void hand_move(Play *play, Vec2 at);
/* `has_retried` is for a press that has just asked for a retry, which the frames do not show yet. */
void hand_press(Play *play, bool has_retried);
void hand_release(Play *play);
/* Ends a drag without its effect. Tells whether there was one. */
bool hand_let_go(Play *play);
/* Takes back the piece under the hand. */
void hand_remove(Play *play);

/* As the Enter key: shoots, places a peg, or begins or ends a wall. */
void hand_use(Play *play);
/* An arrow key: turns the aim or, with a piece in hand, moves that. `seconds` is 0 as it goes down. */
void hand_arrow(Play *play, const Action *arrow, double seconds);
void hand_turn(Play *play, double degrees);

/* Makes a move, with its sound; or says why it cannot be made. */
bool hand_make(Play *play, Move move);
void hand_choose(Play *play, MoveKind tool);
/* A piece, while there is one left to place; otherwise the shot. */
void hand_take_next_tool(Play *play);
/* Call when the pieces in the arena have changed by this many. */
void hand_follow_pieces(Play *play, int more);
/* Back to before the first shot, with the pieces where they are. */
void hand_retry(Play *play);
