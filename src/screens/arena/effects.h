/* Flashes, pops and squashes, and the cues for the sounds that go with them. They watch the world and never change it.
 */
#pragma once

#include "screens/arena/synth.h"
#include "screens/view_model.h"

typedef enum { SPARK_FLASH, SPARK_LEVEL, SPARK_BORN, SPARK_REFUSED, SPARK_POPPED } SparkKind;

typedef struct {
    SparkKind kind;
    Vec3 position;
    double radius, brightness; /* a brightness of 0 is no spark */
    double began;
} Spark;

typedef struct {
    Squash deepest;
    double began;
} Hit;

/* Zeroed to begin with. */
typedef struct {
    Spark sparks[128]; /* a ring; the oldest gives way */
    size_t next_spark;
    Hit hits[SQUASHES];
    double last_began;
    Cue cues[16]; /* since the sound last took them */
    size_t cue_count;
} Effects;

/* The camera tells left from right, for the sound. */
void effects_after_tick(Effects *effects, const ViewModel *model, const Camera *camera);
void effects_after_command(Effects *effects, const ViewModel *model, const Camera *camera, Outcome outcome);
void effects_add_cue(Effects *effects, Cue cue);
/* Whether anything is still fading, and so the picture changes even when paused. */
bool effects_are_moving(const Effects *effects, double now);
void effects_squash(const Effects *effects, double now, Liveliness *life);
void effects_draw(const Effects *effects, double now, const Stage *stage);
