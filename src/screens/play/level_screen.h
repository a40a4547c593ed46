/* A level, while it is played. */
#pragma once

#include "screens/play/play.h"
#include "screens/screen.h"

/* Its state is a Play. */
extern const Screen level_screen;
