#include "screens/arena/synth.h"

#include "base/vec.h"

#define SILENT 1e-3
#define ATTACK_SECONDS 0.003 /* any quicker would click */
#define CEILING 0.9
enum { TOP_STEP = 15 };

static const struct {
    double gain, decay_seconds, pitch, glide; /* the glide is in octaves a second */
} timbres[] = {
    [CUE_HIT] = {0.55, 0.07, 1, 0},  [CUE_WALL] = {0.3, 0.035, 0.5, -3},    [CUE_LEVEL] = {0.45, 0.14, 2, 0},
    [CUE_POP] = {0.4, 0.03, 0.8, 9}, [CUE_GROWL] = {0.9, 0.16, 0.25, -0.6}, [CUE_CHIME] = {0.5, 0.11, 2, 0},
};

static double pentatonic(int step) {
    static const int semitones[] = {0, 2, 4, 7, 9};
    const double lowest = 130.81; /* the C below middle C */
    int octave = step / 5;
    return lowest * exp2(octave + semitones[step % 5] / 12.0);
}

/* Three steps up the scale each time the radius halves. */
static int step_for(double size) {
    return (int)clamp(round(-3 * log2(greater(size, 1e-9)) - 2), 0, TOP_STEP);
}

double synth_size_of_step(int step) {
    return exp2(-((step > TOP_STEP ? TOP_STEP - 4 + (step - TOP_STEP - 1) % 5 : step) + 2) / 3.0);
}

double synth_pitch(double size) {
    return pentatonic(step_for(size));
}

void synth_play(Synth *synth, Cue cue) {
    /* Equal bodies would all sound one note, so successive hits wander a step either way. */
    static const int wander[] = {0, 1, 0, -1, 1, -1, 0};
    Voice *voice = &synth->voices[0];
    for (int i = 1; i < SYNTH_VOICES; i++)
        if (synth->voices[i].level < voice->level)
            voice = &synth->voices[i];
    double level = timbres[cue.kind].gain * clamp(cue.loudness, 0, 1), angle = (cue.pan + 1) * PI / 4;
    if (voice->level > level / 8)
        return; /* cutting off a note that can still be heard would click */
    int step = step_for(cue.size) + (cue.kind == CUE_HIT ? wander[synth->notes++ % 7] : 0);
    double hertz = pentatonic(step > 0 ? step : 0) * timbres[cue.kind].pitch;
    *voice =
        (Voice){cue.kind, 0, cue.kind == CUE_GROWL ? clamp(hertz, 55, 130) : hertz, 0, level, cos(angle), sin(angle)};
}

bool synth_is_silent(const Synth *synth) {
    for (int i = 0; i < SYNTH_VOICES; i++)
        if (synth->voices[i].level > 0)
            return false;
    return true;
}

static double wave(const Voice *voice) {
    double angle = 2 * PI * voice->phase;
    if (voice->kind == CUE_GROWL) /* rich in overtones, and fluttering like a throat */
        return sin(angle + 2.2 * sin(angle)) * (0.65 + 0.35 * sin(2 * PI * 27 * voice->age));
    return sin(angle);
}

void synth_render(Synth *synth, float *samples, size_t frames) {
    for (size_t i = 0; i < 2 * frames; i++)
        samples[i] = 0;
    for (Voice *voice = synth->voices; voice < synth->voices + SYNTH_VOICES; voice++) {
        double decay = exp(-1 / (timbres[voice->kind].decay_seconds * SYNTH_RATE)),
               glide = exp2(timbres[voice->kind].glide / SYNTH_RATE);
        for (size_t i = 0; i < frames && voice->level > 0; i++) {
            double value = wave(voice) * voice->level * lesser(voice->age / ATTACK_SECONDS, 1);
            samples[2 * i] += (float)(value * voice->left);
            samples[2 * i + 1] += (float)(value * voice->right);
            voice->phase += voice->hertz / SYNTH_RATE;
            voice->phase -= voice->phase >= 1;
            voice->hertz *= glide;
            voice->age += 1.0 / SYNTH_RATE;
            voice->level = voice->level > SILENT ? voice->level * decay : 0;
        }
    }
    for (size_t i = 0; i < 2 * frames; i++) /* straight for quiet sounds, and bending over short of the ceiling */
        samples[i] = (float)(CEILING * synth->volume * samples[i] / sqrt(1 + square(samples[i])));
}
