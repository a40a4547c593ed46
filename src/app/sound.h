/* The audio device. It is opened at the first sound, and rests whenever there is none. Having none is no error. */
#pragma once

#include "app/app_fwd.h"
#include "app/synth.h"

#include <stdint.h>

/* Zeroed to begin with. It must not move once it is open. */
typedef struct {
    Synth synth;
    uint32_t device;
    bool tried;
    double last_heard; /* by the app's `now` */
} Sound;

/* Plays the cues that the effects have gathered. */
void sound_update(Sound *sound, App *app);
void sound_close(Sound *sound);
