/* A level, while it is played. */
#pragma once

#include "screens/play/play_state.h"

/* `has_panels` is false for the arena alone. */
void level_screen(const Builder *builder, Rect body, bool has_panels, Play *play);
/* Takes a pointer event that no control has. `at` is its place in the arena. */
void level_screen_point(Play *play, const InputEvent *event, Vec2 at);
/* Lets real time pass. Tells whether anything is moving. */
bool level_screen_pass(Play *play, const ViewModel *model, double seconds);
