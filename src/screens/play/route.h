/* Going from one part of the game to another. */
#pragma once

#include "screens/play/play_state.h"

/* To where the player had got to: the level that is under way, the first level for a newcomer, or else the map. */
void route_in(Play *play);
void route_out(Play *play);
void route_to_map(Play *play);
/* Whether the level of this index is the one that was last played, and is not yet won. */
bool route_is_under_way(const Play *play, size_t index);
/* That one goes on from where it was. It fails for a number that no level has. */
bool route_to_level(Play *play, long number, Error *error);
void route_to_daily(Play *play, long day);
/* Plays a copy. */
void route_to_file(Play *play, const Level *level);
/* With the faces that a frame shows or, with NULL, as it was left. */
void route_to_editor(Play *play, const Frame *frame);
/* Plays the draft just as a file of it would be played. */
void route_to_trial(Play *play);

/* The level that a win leads on to, or NULL. */
const Level *route_next_level(const Play *play);
/* The name that the stars of this level are kept under, in at most LEVEL_NAME_BYTES; empty for none. */
char *route_level_name(const Play *play, char *name);

/* Sees to saving progress and making the daily puzzle. Tells whether any of that is going on. */
bool route_pass(Play *play);
