/* The editor, where a scene is given a pad and goals. */
#pragma once

#include "screens/screen.h"

/* Its state is a Play. */
extern const Screen editor_screen;
