/* Spinners and flippers in the world: setting them turning for a tick, and stalling them. */
#pragma once

#include "sim/faces/faces_predict.h"

/* Raises or drops all the flippers of a name. Returns false if there is none. */
bool faces_press(Faces *world, const char *name, bool is_pressed);

/* The fixtures must have been indexed. */
void rotors_begin_tick(Faces *world);
/* Stops one where it is now, so as not to crush a face. It tries again in half a second. */
void rotor_stall(Tick *tick, Rotor *rotor);
void rotors_end_tick(Faces *world, double reached);
