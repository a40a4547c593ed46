/* Games of pinball without a window, and three players to tune a table by. */
#pragma once

#include "pinball/referee.h"

void pinball_flip(Pinball *game, const char *name, bool is_up);

typedef enum {
    PLAYER_RANDOM,  /* flips each flipper about once a second, without looking */
    PLAYER_FRANTIC, /* does so about three times a second, which is nearly as fast as it can */
    PLAYER_SIMPLE,  /* flips when a ball is about to be on a flipper, with a hand that is a little early or late */
} PlayerKind;

typedef struct {
    int games, shakes, timeouts, unfinished;
    int feats[FEAT_KINDS];
    double mean_score, median_score, mean_seconds, median_seconds, longest_seconds;
} PlayerRecord;

/* Each game has its own stream of the seed. All the players plunge at random, with 0.75 to 1 of the full power. */
PlayerRecord pinball_play_games(const PinballTable *table, PlayerKind player, int games, uint64_t seed);
