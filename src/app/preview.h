/* The outline under the pointer: the next face's size, its direction, and whether it fits. */
#pragma once

#include "app/app_fwd.h"
#include "modes/mode.h"

void preview_draw(const App *app, const Stage *stage);
