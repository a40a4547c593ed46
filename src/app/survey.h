/* What `bounce play LEVEL --headless --survey` prints, for those who make levels. */
#pragma once

#include "level/attempt.h"

#include <stdio.h>

/* How fair the level is, and then what each aim would do from where an attempt stands. */
void survey_write(FILE *file, const Attempt *attempt);
