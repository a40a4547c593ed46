/* Flashes and pops, and the cues for the sounds that go with them. They watch the world and never change it. */
#pragma once

#include "app/app_fwd.h"
#include "app/synth.h"
#include "modes/mode.h"

typedef enum { SPARK_FLASH, SPARK_LEVEL, SPARK_BORN, SPARK_REFUSED, SPARK_POPPED } SparkKind;

typedef struct {
    SparkKind kind;
    Vec3 position;
    double radius, brightness; /* a brightness of 0 is no spark */
    double began;              /* by the app's `now` */
} Spark;

typedef struct {
    Spark sparks[128]; /* a ring; the oldest gives way */
    size_t next_spark;
    Cue cues[16]; /* since the sound last took them */
    size_t cue_count;
} Effects;

void effects_clear(Effects *effects);
void effects_after_tick(App *app);
void effects_after_spawn(App *app, Vec2 centre, double radius, bool made);
void effects_before_pop(App *app, Vec2 point);
/* Whether anything is still fading, and so the picture changes even when paused. */
bool effects_are_moving(const App *app);
void effects_draw(const App *app, const Stage *stage);
