/* Every limit on what users may ask for. docs/formats.md has the same table in words. */
#pragma once

enum {
    TICKS_PER_SECOND = 60,
    MAX_BODIES = 1000000,           /* in one world; pieces of food are counted apart */
    MAX_BODIES_MADE = 4000000,      /* in one world, while a scene opens */
    MAX_BALL_MOVES = 10000000,      /* balls x sub-steps in one tick */
    MAX_LINE_BYTES = 65536,         /* in any text file */
    MAX_SMALL_FILE_BYTES = 1 << 20, /* parameters and settings */
    MAX_COMMANDS = 10000000,        /* in a script or scene */
    MAX_RUN_TICKS = 1000000,        /* in one line of a scene */
    MAX_FRAMES = 100000000,         /* in a fishtank output */
    MAX_FRAME_RATE = 10000,
    MIN_PICTURE_SIDE = 16,
    MAX_PICTURE_SIDE = 16384,
    MAX_THREADS = 256,
    MAX_PATH_BYTES = 4096,
    MAX_FIXTURES = 20000, /* in the world of faces */
    MAX_TIES = 20000,     /* strings and stuck pairs together */
    MAX_STRING_NUMBER = 1000000000,
    MAX_BLADES = 12,  /* of a spinner */
    MAX_CHAIN = 1000, /* faces that one command hangs up */
    MAX_LEVEL_BYTES = 8 << 20,
    MAX_LEVEL_FACES = 20000,
    MAX_SHOTS = 9,
    MAX_PIECES = 9, /* of each kind, that a player may place */
    MAX_ROUND_SECONDS = 30,
    MAX_NAME_BYTES = 31, /* of a zone, a drain or a flipper */
};

#define TICK_SECONDS (1.0 / TICKS_PER_SECOND)
#define MAX_SECONDS 1e7 /* of a run, a script or a tank's length */
#define MAX_STEPS 1e9   /* of a fishtank run */
#define MAX_SPEED 1e9   /* each component, as typed */
#define MAX_BALL_SPEED 1e6
#define MIN_RADIUS 1e-6
#define MIN_ARENA 0.2 /* its width and its height */
#define MAX_ARENA 200.0
/* With open sides, a face that is farther than this along either axis meets nothing. Where there are more faces than
 * so many, the horizon is twice as far as the arena and its fixtures reach. */
#define FACES_HORIZON 1000.0
enum { MOST_FAR_SIGHTED = 100 };
#define MAX_FIXTURE_REACH 100.0 /* each coordinate, and each radius */
#define MAX_SPINNER_RATE 1000.0 /* radians a second, either way */
#define MAX_STRING_LENGTH 1000.0
#define MIN_DENSITY 1e-12
#define MAX_DENSITY 1e12
#define MAX_GENERATION 1e15
#define MAX_MAGNITUDE 1e15 /* any other number in a file */
#define MIN_TANK_STEP 1e-6
