/* What follows a verdict: stars and the zoom into the next level, or the reason and another try. */
#pragma once

#include "screens/play/level_picture.h"
#include "screens/play/play.h"

/* Notices a verdict, and if it `goes_on`, does so in time. Tells whether anything is moving. */
bool ending_pass(Play *play, bool with_motion, bool goes_on, double seconds);
/* Goes on at once, for a player who will not wait. */
void ending_skip(Play *play);

/* The view of the arena, which closes in on an eye after a win. */
Camera ending_camera(const Play *play);
/* The next level, in that eye. */
void ending_draw_doorway(Play *play, const DrawContext *context);
/* The card with the verdict, and its buttons. */
void ending_build_card(const Builder *builder, Play *play);
