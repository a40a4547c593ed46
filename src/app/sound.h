/* Plays the effects' cues. */
#pragma once

#include "platform/audio.h"
#include "screens/arena/effects.h"

/* Zeroed to begin with. It must not move. */
typedef struct {
    Audio audio;
    Synth synth; /* the device's, unless that is locked */
    double last_heard;
} Sound;

/* Takes the cues. */
void sound_update(Sound *sound, Effects *effects, const Preferences *preferences, double now);
void sound_close(Sound *sound);
