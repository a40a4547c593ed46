#include "app/sound.h"

#include "app/app.h"

#include <SDL.h>

#define REST_AFTER_SECONDS 1.5

static void fill_buffer(void *synth, Uint8 *buffer, int bytes) {
    synth_render(synth, (void *)buffer, (size_t)bytes / (2 * sizeof(float)));
}

static void open_device(Sound *sound) {
    SDL_AudioSpec wanted = {.freq = SYNTH_RATE,
                            .format = AUDIO_F32SYS,
                            .channels = 2,
                            .samples = 1024,
                            .callback = fill_buffer,
                            .userdata = &sound->synth};
    sound->tried = true;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        sound->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
}

void sound_update(Sound *sound, App *app) {
    const Settings *settings = app_settings(app);
    size_t cues = settings->sound.enabled ? app->effects.cue_count : 0;
    app->effects.cue_count = 0;
    if (cues > 0 && !sound->tried)
        open_device(sound);
    if (!sound->device)
        return;
    SDL_LockAudioDevice(sound->device);
    sound->synth.volume = settings->sound.enabled ? settings->sound.volume : 0;
    for (size_t i = 0; i < cues; i++)
        synth_play(&sound->synth, app->effects.cues[i]);
    if (!synth_is_silent(&sound->synth))
        sound->last_heard = app->now;
    SDL_UnlockAudioDevice(sound->device);
    SDL_PauseAudioDevice(sound->device, app->now - sound->last_heard > REST_AFTER_SECONDS);
}

void sound_close(Sound *sound) {
    if (sound->device)
        SDL_CloseAudioDevice(sound->device);
    sound->device = 0;
}
