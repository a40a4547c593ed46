/* Whole games of pinball, with the referee and a player that watches the ball. */
#include "bench/trial.h"
#include "platform/files.h"
#include "timeline/scene.h"
#include "unit/pinball_rig.h"

bool trial_pinball(Question question) {
    PinballTable table = {0};
    Scanner scanner;
    Error error;
    if (!file_scan(&scanner, "etc/scenes/8-pinball.scene", &error) || !table_read(&scanner, &table, &error))
        return false;
    scanner_close(&scanner);
    double began = seconds_now();
    PlayerRecord record = pinball_play_games(&table, PLAYER_SIMPLE, (int)question.count, 1);
    double share = (seconds_now() - began) / (record.mean_seconds * record.games);
    printf("%g %.0f\n", 1e6 * share * TICK_SECONDS, 1 / share);
    table_free(&table);
    return true;
}
