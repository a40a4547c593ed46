/* Where a program's walls are and what they do, as far as its frames show that without the forces. */
#pragma once

#include "check/motion.h"

/* Call it once the move has been judged. Returns a stride that shows a mistake, or NULL if there is none. */
const Stride *walls_judge(const Wake *wake, double dt, Kinematics *motion, Checklist *list);
