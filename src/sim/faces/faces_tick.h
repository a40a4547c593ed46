/* One tick of the faces: they move exactly, from one collision to the next. */
#pragma once

#include "sim/faces/faces.h"

void faces_tick(Faces *world, const FaceRules *rules);
/* The same, where faces_tick chooses by the count. Both give the same bits: see faces_early.h. */
typedef enum { ORDER_OF_TIME, ORDER_EARLY } BounceOrder;
void faces_tick_with(Faces *world, const FaceRules *rules, BounceOrder order);
