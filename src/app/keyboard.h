/* From SDL's keys to ours, on any layout.
 *
 * A binding means the key with that character on it. Where the layout has no such key (digits on AZERTY, all
 * letters in Cyrillic), it means the key in the place that the character has on a US keyboard. */
#pragma once

#include "formats/keys.h"

#include <SDL.h>

/* The key by what is written on it. Caps Lock makes no difference. */
Key keyboard_by_label(SDL_Keysym pressed);
/* The key by its place; with a code of 0 if the layout has that character somewhere else. */
Key keyboard_by_place(SDL_Keysym pressed);
/* What to call a binding so that this user can find it. */
Key keyboard_legend(Key key);
