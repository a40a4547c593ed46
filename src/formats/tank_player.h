/* Reading a fishtank output, from any program. One frame is in memory at a time, and the file is read only as far
 * as has been asked for. */
#pragma once

#include "base/caps.h"
#include "base/vec.h"
#include "formats/scanner.h"

/* A fish or a piece of food. */
typedef struct {
    Vec3 position, velocity;
    bool coloured;
    float colour[3]; /* from 0 to 1 */
} TankItem;

typedef ARRAY(TankItem) TankItems;

typedef struct {
    TankItems fish, food;
} TankFrame;

typedef struct {
    char *path;
    size_t frames; /* as the header says; after a fault, those before it */
    double rate;   /* frames a second */
    Error fault;   /* empty until one is met */
    TankFrame shown;
    size_t shown_index;

    Scanner scanner;
    ARRAY(ScannerMark) marks;  /* where every `stride`th frame begins, as far as the file has been read */
    size_t stride, next_index; /* the scanner is at the start of frame `next_index` */
    TankFrame reading;
} TankPlayer;

/* Takes over a scanner that can go back, and reads the header and the first frame. After a failure there is nothing to
 * close. */
bool tank_player_open(TankPlayer *player, Scanner scanner, Error *error);
void tank_player_close(TankPlayer *player);

/* Goes toward a frame, reading about `byte_budget` at most, and tells whether it is now the one shown. If a fault
 * is in the way, the last good frame is shown and `frames` shrinks to end there. */
bool tank_player_show(TankPlayer *player, size_t index, int64_t byte_budget);
