/* Opening a file that was named or dropped on the window, by what it holds rather than by its name. */
#pragma once

#include "app/app_fwd.h"
#include "app/options.h"
#include "timeline/timeline.h"

typedef enum { FILE_UNKNOWN, FILE_SCENE, FILE_SCRIPT, FILE_TANK_INPUT, FILE_TANK_OUTPUT } FileKind;

FileKind opening_kind(const char *path);
/* The kind of the command line's file. A mode's name before it settles that. */
FileKind opening_kind_at_start(const Options *options);
/* A bad file changes nothing. */
bool opening_open(App *app, const char *path, FileKind kind, Error *error);
/* The same for the user's hand, where a failure is only a notice. */
void opening_try(App *app, const char *path);
/* Builds a scene in a timeline of its own, which the caller frees either way. */
bool opening_rehearse(const App *app, const char *path, Timeline *timeline, Error *error);
