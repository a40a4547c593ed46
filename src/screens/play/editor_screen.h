/* The editor, where a scene is given a pad and goals. */
#pragma once

#include "screens/play/play_state.h"

void editor_screen(const Builder *builder, Rect body, Play *play);
/* Takes a pointer event that no control has. `at` is its place in the arena. */
void editor_screen_point(Play *play, const InputEvent *event, Vec2 at);
/* Uses the tool where the hand is. */
void editor_screen_click(Play *play);
