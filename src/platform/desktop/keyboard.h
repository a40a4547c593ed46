/* From SDL's keys to ours, on any layout.
 *
 * A binding means the key with that character on it. Where the layout has no such key (digits on AZERTY, all
 * letters in Cyrillic), it means the key in the place that the character has on a US keyboard. */
#pragma once

#include "platform/event.h"

#include <SDL.h>

/* On a Mac, Cmd does what Ctrl does elsewhere. */
bool keyboard_has_control(Uint16 modifiers, bool mac);
/* Returns false for a key that belongs to the system, such as one pressed with Alt. */
bool keyboard_translate(const SDL_KeyboardEvent *from, bool mac, InputEvent *event);
/* As window_key_name. */
char *keyboard_name(char *text, Key key, bool mac);
