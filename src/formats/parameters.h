/* parameters.txt: the density, radius, vx and vy of the next face. */
#pragma once

#include "formats/scanner.h"
#include "sim/faces/faces.h"

#define DEFAULT_RECIPE ((FaceRecipe){1.0, 0.1, {0.3, 0.2}})

/* `recipe` changes only if the whole file is good. */
bool parameters_read(Scanner *scanner, FaceRecipe *recipe, Error *error);
