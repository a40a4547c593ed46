/* The sound device. It is opened at the first sound, and having none is no error. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Writes left and right in turn. It is called on the device's own thread, but never while the device is locked. */
typedef void AudioSource(void *context, float *samples, size_t frames);

/* Give it the first three members. It must not move once it is open. */
typedef struct {
    AudioSource *source;
    void *context;
    int rate;
    uint32_t device;
    bool tried;
} Audio;

/* Opens the device if `needed`, and locks it. Returns false if there is none, and then nothing is locked. */
bool audio_lock(Audio *audio, bool needed);
/* A device that is `resting` asks for no samples, and so costs nothing. */
void audio_unlock(Audio *audio, bool resting);
void audio_close(Audio *audio);
