/* The command line of bounce. */
#pragma once

#include "level/level.h"
#include "settings/settings.h"

#include <stdio.h>

typedef struct {
    int mode;
    const char *file;                           /* a scene, tank input or output to open; NULL for none */
    const char *beside;                         /* a tank file to check or compare it with; NULL for none */
    const char *parameters, *settings, *script; /* NULL for the usual ones, or none */
    const char *dump, *shot, *record, *video, *save, *measures; /* NULL for none */
    ARRAY(Assignment) assignments;                              /* from --set, --size, COUNT and SPEED, in that order */
    bool headless, has_seed, has_size, help, version;
    bool plays_pinball;
    bool plays, survey; /* a level */
    const char *level;  /* NULL to leave it to the game */
    Moves moves;
    uint64_t seed;
    int threads;    /* 0 to leave it to OpenMP */
    long last_tick; /* -1 if --seconds is not given */
    double every;   /* 0 if it is not given */
} Options;

/* Every error is one of usage. Call options_free either way. */
bool options_parse(char **argv, Options *options, Error *error);
void options_free(Options *options);
/* Overrides settings with those of the command line. */
void options_override(const Options *options, Settings *settings);
void options_write_help(FILE *file);
