/* Playing the early bounces of one strip: see faces_early.h and strips.h. */
#pragma once

#include "sim/faces/faces_predict.h"

/* The strip is empty to begin with. Returns false, having changed no face, if it is too crowded. */
bool strip_play(const Tick *tick, Strip *strip, StripBench *bench);
