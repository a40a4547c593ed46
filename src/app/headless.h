/* A run without a window, as fast as it can go. */
#pragma once

#include "app/session.h"

/* After a failure the error is empty if the cause has already been reported. */
bool headless_run(const Options *options, Error *error);
/* The same, but `drive` takes the session from its start to its finish. */
bool headless_run_with(const Options *options, bool (*drive)(Session *session), Error *error);
