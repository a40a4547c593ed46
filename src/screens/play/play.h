/* The Play tab: the map, the levels and the editor. While it is open it has all of the window under the top bar.
 * route.h opens its parts. */
#pragma once

#include "screens/play/route.h"

/* Tells whether the progress is safe. */
bool play_close(Play *play, Error *error);

/* What the screen is built from while it is open: the same, with a frame of the game's own world. */
ViewModel play_shown(Play *play, const ViewModel *model);
void play_build(const Builder *builder, Rect body, bool has_panels, Play *play);
/* Takes a pointer event that no control has. */
void play_point(Play *play, const InputEvent *event);
/* Lets real time pass; `model` is the toy's own. Tells whether the picture is changing. */
bool play_pass(Play *play, const ViewModel *model, double seconds);

/* Does what an action means in the game. Returns false for one that means the same as in the toy. */
bool play_do(const Builder *builder, Play *play, const Action *action, bool by_key);
void play_keep_doing(Play *play, const Action *action, double seconds);

/* Adds the text of the level that is shown, if that is known to be winnable. Otherwise it says why not. */
bool play_write_level(const Play *play, Bytes *text);
