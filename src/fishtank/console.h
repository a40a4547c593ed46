/* What running and checking both tell on standard error. */
#pragma once

#include "formats/tank_input.h"

/* ViewModel on a terminal only, and only once a run has lasted long enough to wonder about. */
typedef struct {
    bool wanted, shown;
    double next_at;
} Progress;

Progress progress_begin(bool wanted);
void progress_show(Progress *progress, long frame, long frames);
void progress_end(const Progress *progress);

/* It prints nothing for an empty one. */
void warning_print(const Error *warning);
/* Reads a tank input into an empty world, and prints its warning. */
bool input_load(const char *path, Boids *world, TankExtras *extras, Error *error);
