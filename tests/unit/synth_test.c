#include "harness/check.h"

#include "base/random.h"
#include "screens/arena/synth.h"

enum { FRAMES = 4410 };

typedef struct {
    double left, right, hertz; /* the peaks, and the pitch by counting crossings of zero */
} Heard;

static Heard listen(Synth *synth) {
    static float samples[2 * FRAMES];
    Heard heard = {0};
    synth_render(synth, samples, FRAMES);
    for (size_t i = 2; i < COUNT_OF(samples); i += 2) {
        heard.left = greater(heard.left, fabsf(samples[i]));
        heard.right = greater(heard.right, fabsf(samples[i + 1]));
        heard.hertz += (samples[i - 2] < 0 && samples[i] >= 0) * (double)SYNTH_RATE / FRAMES;
    }
    return heard;
}

static Heard one_cue(Cue cue) {
    Synth synth = {.volume = 1};
    synth_play(&synth, cue);
    return listen(&synth);
}

TEST(pitch_follows_size_loudness_follows_impulse_and_pan_follows_place) {
    Heard usual = one_cue((Cue){CUE_HIT, 0.1, 0.5, 0}), leftmost = one_cue((Cue){CUE_HIT, 0.1, 0.5, -1});
    assert_near(usual.hertz, synth_pitch(0.1), 11);
    assert_above(one_cue((Cue){CUE_HIT, 0.02, 0.5, 0}).hertz, 2 * usual.hertz);
    assert_near(one_cue((Cue){CUE_HIT, 0.1, 0.25, 0}).left / usual.left, 0.5, 0.02);
    assert_near(usual.left, usual.right, 1e-6);
    assert_true(leftmost.left > usual.left && leftmost.right < 1e-6);
}

TEST(din_never_clips_and_dies_away) {
    Synth synth = {.volume = 1};
    Random random = {1};
    for (int block = 0; block < 30; block++) {
        for (int i = 0; i < 10000; i++)
            synth_play(&synth,
                       (Cue){random_bits(&random) % 5, block % 2 ? 0.1 : random_between(&random, 0, 1), 50, -1});
        assert_near(listen(&synth).left, 0.55, 0.4);
    }
    for (int block = 0; block < 15; block++)
        listen(&synth);
    assert_true(synth_is_silent(&synth));
}
