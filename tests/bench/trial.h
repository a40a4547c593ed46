/* One measurement, in a process of its own: `trial KIND NAME COUNT TICKS`, on OMP_NUM_THREADS threads.
 * It prints a number, and perhaps a remark. */
#pragma once

#include "base/error.h"
#include "base/threads.h"
#include "bench/engine.h"
#include "bench/percentile.h"
#include "support/process.h"
#include "support/scenes.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    const char *name;
    size_t count;
    int ticks;
    char **more; /* any further words, up to a NULL */
} Question;

/* The world of `our_faces`. */
typedef struct {
    Faces world;
    FaceRules rules;
} FacesRun;

/* Each prints its answer, or returns false if it does not know the name. */
bool trial_engine(Question question);
bool trial_world(Question question);
bool trial_memory(Question question);
bool trial_writing(Question question);
bool trial_fixtures(Question question);
bool trial_pinball(Question question);
bool trial_drawing(Question question);
bool trial_frames(Question question);

/* The whole toy in a real window. `words` is a command line. */
void screen_open(const char *const *words);
/* One tick, painted and shown. */
void screen_frame(void);
size_t screen_bodies(void);
void screen_close(void);
