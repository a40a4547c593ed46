/* fishtank --check. */
#pragma once

#include "fishtank/options.h"

/* Prints the report. It fails only if a file cannot be read, or has no such step to explain. */
bool checking_run(const Options *options, bool *follows, Error *error);
