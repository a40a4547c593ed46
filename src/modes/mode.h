/* A mode ties a world to commands and to the picture. The rest of the program sees only this table of functions. */
#pragma once

#include "base/command.h"
#include "draw/camera.h"
#include "draw/draw_list.h"
#include "formats/settings.h"

/* All that drawing needs besides the world. */
typedef struct {
    DrawList *list;
    const Camera *camera;
    const Settings *settings;
    const Palette *palette;
    double fraction;  /* how far through the last tick to show it; 1 is the state itself */
    double line;      /* the width of an ordinary line, in pixels */
    uint64_t shuffle; /* for the colours of bodies */
    bool inset;       /* the world has only a part of the picture, and must leave the rest alone */
} Stage;

/* Every `world` here is the mode's own struct, which begins with a WorldCore. Functions marked "optional" may be NULL.
 */
typedef struct {
    const char *name; /* also its section of the settings */
    const char *noun, *nouns;
    const char *when_empty;  /* what to tell someone looking at no bodies */
    const char *hud_actions; /* the hotkeys that are always on show, with spaces between */
    Framing framing;
    size_t world_size;
    uint64_t stream; /* of the seed */

    /* The world comes zeroed, but for its random numbers. */
    void (*start)(void *world, const Settings *settings);
    void (*stop)(void *world);
    /* The error gives the cause, and leaves the place to the caller. */
    bool (*apply)(void *world, const Settings *settings, const Command *command, Error *error);
    /* Optional: follows a change of the settings that needs more than the next tick reading it. */
    void (*retune)(void *world, const Settings *before, const Settings *after);
    bool (*tick)(void *world, const Settings *settings, Error *error);
    /* Optional: for a world that is read from a file. Brings the bodies up to the clock, reading about `bytes` at
     * most, and tells whether it got there. A fault in the file sets the error. */
    bool (*catch_up)(void *world, int64_t bytes, Error *error);

    /* Optional, together: the state as bytes for a rewind, and as commands for a scene. */
    void (*snapshot)(const void *world, Bytes *bytes);
    void (*restore)(void *world, const char *snapshot);
    void (*describe)(const void *world, CommandSink sink);

    size_t (*count)(const void *world);
    /* The order of the bodies may change at any command or tick. */
    Body (*body)(const void *world, const Settings *settings, size_t index, double fraction);
    const Contacts *(*contacts)(const void *world); /* optional */
    double (*gravity)(const Settings *settings);    /* optional */
    double (*pace)(const Settings *settings); /* optional: distance a second for a velocity of 1, if that is not 1 */

    void (*draw)(const void *world, const Stage *stage);
    Colour (*colour)(const Body *body, const Stage *stage);
    /* A few words for the HUD, after the count. */
    void (*status)(const void *world, const Settings *settings, char *text, size_t size);
} Mode;

extern const Mode faces_mode, balls_mode, spheres_mode, boids_mode, view_mode;

enum { MODE_COUNT = 5 };
extern const Mode *const modes[MODE_COUNT];

/* Returns an index into `modes`, or -1. */
int mode_find(const char *name, Error *error);

/* What the modes share. */
typedef void ItemDrawer(const void *context, size_t index, const Stage *stage);
/* Draws items 0 to count - 1 in order. Threads share a crowd, so `draw` must only add shapes. */
void mode_draw_each(size_t count, ItemDrawer *draw, const void *context, const Stage *stage);
bool mode_refuse(const Mode *mode, const Command *command, Error *error);
/* Reads the position and velocity of a `body` command, which must lie in the mode's space. */
bool mode_read_body(const Mode *mode, const double *numbers, Vec3 *position, Vec3 *velocity, Error *error);
/* A `state` command holds the core and two numbers of the mode's own. */
Command mode_describe_core(const WorldCore *core, double a, double b);
void mode_restore_core(WorldCore *core, const Command *command);
Command mode_describe_motion(CommandKind kind, Vec3 position, Vec3 velocity);
