#include "app/sound.h"

#define RESTS_AFTER_SECONDS 1.0

static void render(void *synth, float *samples, size_t frames) {
    synth_render(synth, samples, frames);
}

void sound_update(Sound *sound, Effects *effects, const Preferences *preferences, double now) {
    size_t cues = preferences->sound.enabled ? effects->cue_count : 0;
    effects->cue_count = 0;
    if (!sound->audio.source)
        sound->audio = (Audio){render, &sound->synth, .rate = SYNTH_RATE};
    if (!audio_lock(&sound->audio, cues > 0))
        return;
    sound->synth.volume = preferences->sound.enabled ? preferences->sound.volume : 0;
    for (size_t i = 0; i < cues; i++)
        synth_play(&sound->synth, effects->cues[i]);
    if (!synth_is_silent(&sound->synth))
        sound->last_heard = now;
    audio_unlock(&sound->audio, now - sound->last_heard > RESTS_AFTER_SECONDS);
}

void sound_close(Sound *sound) {
    audio_close(&sound->audio);
}
