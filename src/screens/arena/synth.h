/* The sounds, made from nothing but arithmetic. Pitches keep to one pentatonic scale, so any crowd is in tune. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { SYNTH_RATE = 44100, SYNTH_VOICES = 16 };

typedef enum { CUE_HIT, CUE_WALL, CUE_LEVEL, CUE_POP, CUE_GROWL, CUE_CHIME } CueKind;

typedef struct {
    CueKind kind;
    double size;     /* the radius, in half widths of the space; the larger, the lower */
    double loudness; /* from 0 to 1 */
    double pan;      /* from -1, left, to 1 */
} Cue;

typedef struct {
    CueKind kind;
    double phase, hertz, age;
    double level; /* it is silent at 0 */
    double left, right;
} Voice;

/* Zeroed, it is silent. */
typedef struct {
    Voice voices[SYNTH_VOICES];
    double volume; /* from 0 to 1 */
    unsigned notes;
} Synth;

double synth_pitch(double size);
/* The size that sounds this step of the scale, from 0. Past the top, the last octave goes round again. */
double synth_size_of_step(int step);
void synth_play(Synth *synth, Cue cue);
bool synth_is_silent(const Synth *synth);
/* Writes left and right in turn. No sample reaches 1, whatever is playing. */
void synth_render(Synth *synth, float *samples, size_t frames);
