/* Reading a fishtank output, from any program. One frame is in memory at a time, and the file is read only as far
 * as has been asked for. */
#pragma once

#include "base/caps.h"
#include "base/vec.h"
#include "formats/number.h"
#include "formats/scanner.h"

/* ---- How finely a fishtank output is written ---- */

enum { MOST_COUNTED_DIGITS = 23 };

/* How many numbers have had so many digits. */
typedef struct {
    double significant[MOST_COUNTED_DIGITS + 1], decimals[MOST_COUNTED_DIGITS + 1];
} DigitCounts;

/* A program may print each kind of number in its own way. */
typedef struct {
    DigitCounts position, velocity, food;
} TankDigitCounts;

typedef struct {
    Digits position, velocity, food;
} TankDigits;

/* Adds a frame's counts to those so far, and gives the digits of the longest numbers. A few that are longer than all
 * the rest, as after an edit by hand, are left out. */
TankDigits tank_digits_learn(TankDigitCounts *so_far, const TankDigitCounts *frame);

/* A fish or a piece of food. */
typedef struct {
    Vec3 position, velocity;
    bool coloured;
    bool is_lost;    /* one of its numbers is not finite, or is past MAX_MAGNITUDE */
    float colour[3]; /* from 0 to 1 */
} TankItem;

typedef ARRAY(TankItem) TankItems;

typedef struct {
    TankItems fish, food;
    size_t lost; /* of the fish */
    TankDigitCounts digits;
    long line; /* that it begins on */
} TankFrame;

void tank_frame_copy(TankFrame *to, const TankFrame *from);
void tank_frame_free(TankFrame *frame);

/* What is odd in a file that can still be played. */
typedef enum { ODDITY_LOST_FISH, ODDITY_FRAME_COUNT, ODDITIES } Oddity;

typedef struct {
    char *path;
    size_t frames; /* as the header says; after a fault or an early end, those before it */
    size_t stated_frames;
    double rate;              /* frames a second */
    Error fault;              /* empty until one is met */
    int64_t fault_offset;     /* how far the file had been read then */
    Error warnings[ODDITIES]; /* each for the first of its kind, or empty */
    size_t lost_frame;        /* the first with a lost fish, once that has its warning */
    TankFrame shown;
    size_t shown_index;

    Scanner scanner;
    ARRAY(ScannerMark) marks;  /* where every `stride`th frame begins, as far as the file has been read */
    size_t stride, next_index; /* the scanner is at or inside frame `next_index` */
    TankFrame reading;
    enum { AT_FISH_COUNT, AT_FISH, AT_FOOD_COUNT, AT_FOOD } place;
    size_t counted;      /* the fish or the food being read */
    size_t seeming_fish; /* pieces of food that look like the fish a frame later */
} TankPlayer;

/* Takes over a scanner that can go back, and reads the header and the first frame. After a failure there is nothing to
 * close. */
bool tank_player_open(TankPlayer *player, Scanner scanner, Error *error);
void tank_player_close(TankPlayer *player);

/* Goes toward a frame, reading about `byte_budget` at most, and tells whether it is now the one shown. If a fault
 * is in the way, the last good frame is shown and `frames` shrinks to end there. */
bool tank_player_show(TankPlayer *player, size_t index, int64_t byte_budget);
/* The same, taking what it reads off a budget that several readers share. */
bool tank_player_approach(TankPlayer *player, size_t index, int64_t *byte_budget);
