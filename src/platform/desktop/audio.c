#include "platform/audio.h"

#include <SDL.h>

static void fill_buffer(void *any, Uint8 *buffer, int bytes) {
    const Audio *audio = any;
    audio->source(audio->context, (void *)buffer, (size_t)bytes / (2 * sizeof(float)));
}

static void open_device(Audio *audio) {
    SDL_AudioSpec wanted = {.freq = audio->rate,
                            .format = AUDIO_F32SYS,
                            .channels = 2,
                            .samples = 1024,
                            .callback = fill_buffer,
                            .userdata = audio};
    audio->tried = true;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        audio->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
}

bool audio_lock(Audio *audio, bool needed) {
    if (needed && !audio->tried)
        open_device(audio);
    if (audio->device)
        SDL_LockAudioDevice(audio->device);
    return audio->device != 0;
}

void audio_unlock(Audio *audio, bool resting) {
    SDL_UnlockAudioDevice(audio->device);
    SDL_PauseAudioDevice(audio->device, resting);
}

void audio_close(Audio *audio) {
    if (audio->device)
        SDL_CloseAudioDevice(audio->device);
    audio->device = 0;
}
