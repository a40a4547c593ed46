/* A run without a window, as fast as it can go. */
#pragma once

#include "app/session.h"
#include "level/attempt.h"

#include <stdio.h>

/* After a failure the error is empty if the cause has already been reported. */
bool headless_run(const Options *options, Error *error);
