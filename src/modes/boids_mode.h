/* What the program needs of the live tank beyond the table of a mode. */
#pragma once

#include "modes/mode.h"

/* The command that gives a tank this model. */
Command boids_describe_model(const TankModel *model);
/* The commands that add these boids and this food. */
void boids_describe_contents(const Boids *world, CommandSink sink);
