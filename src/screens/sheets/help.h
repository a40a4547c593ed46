/* The help: five things to try, and then the keys in groups, from the tables of actions. */
#pragma once

#include "screens/controls.h"

void help_sheet(const Builder *builder, Rect card, Scroll *scroll, unsigned hints_followed);
