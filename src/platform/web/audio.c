/* The page asks for samples as it needs them, and for none before the person's first gesture. */
#include "platform/audio.h"

#include "base/array.h"
#include "platform/web/page.h"

enum { CLOSED, RESTING, PLAYING }; /* the states of `device` */

static void take_need(void *any, const Message *message) {
    static FloatArray samples;
    Audio *audio = any;
    size_t frames = (size_t)(message->numbers[0] * audio->rate);
    audio->device = audio->device == CLOSED ? RESTING : audio->device;
    if (audio->device != PLAYING || frames == 0)
        return;
    array_resize(&samples, 2 * frames);
    audio->source(audio->context, samples.items, frames);
    page_send((Message){"sound", {audio->rate}, (const char *)samples.items, samples.count * sizeof(float)});
}

bool audio_lock(Audio *audio, bool needed) {
    if (!audio->tried)
        page_listen("sound", take_need, audio);
    audio->tried = true;
    return audio->device == PLAYING || (needed && audio->device == RESTING);
}

void audio_unlock(Audio *audio, bool resting) {
    audio->device = resting ? RESTING : PLAYING;
}

void audio_close(Audio *audio) {
    audio->device = CLOSED;
}
