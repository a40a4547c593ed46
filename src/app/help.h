/* The help screen, made from the table of hotkeys. */
#pragma once

#include "app/ui.h"

void help_draw(const App *app, const Ui *outer);
