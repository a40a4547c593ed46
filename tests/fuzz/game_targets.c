#include "fuzz/game_targets.h"

#include "game/campaign.h"
#include "level/attempt.h"
#include "level/level_text.h"
#include "timeline/scene.h"

#include <string.h>

enum { MOST_FACES = 60, MOST_TICKS = 35 }; /* more would only be slower */

#define REQUIRE(condition) ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), abort()))

static void play_solution(const Level *level) {
    Attempt attempt = {0};
    Error reason;
    attempt_begin(&attempt, level);
    for (int i = 0; i < level->solution.count && !attempt_refusal(&attempt, level->solution.items[i]); i++) {
        attempt_move(&attempt, level->solution.items[i]);
        for (int tick = 0; tick < MOST_TICKS && attempt_is_running(&attempt) && !attempt.world.core.slowed; tick++)
            attempt_tick(&attempt);
    }
    REQUIRE((attempt.verdict != VERDICT_WON || attempt.to_do == 0) && attempt_shots_left(&attempt) >= 0);
    attempt_explain(&attempt, &reason);
    attempt_free(&attempt);
}

/* What is read is written, and that reads back to the same text. */
void fuzz_level(const uint8_t *bytes, size_t size) {
    Level level, again;
    Error error = {{0}};
    if (!level_parse(&(Bytes){(char *)bytes, size}, "input", &level, &error)) {
        REQUIRE(strncmp(error.text, "input:", strlen("input:")) == 0);
        return;
    }
    Bytes first = {0}, second = {0};
    if (level.world.faces.count <= MOST_FACES) {
        play_solution(&level);
        level_write(&first, &level);
        REQUIRE(level_parse(&first, "written", &again, &error) || !puts(error.text));
        level_write(&second, &again);
        REQUIRE(first.count == second.count && memcmp(first.items, second.items, first.count) == 0);
        level_free(&again);
    }
    array_free(&first);
    array_free(&second);
    level_free(&level);
}

static void read_as_scores(const uint8_t *bytes, size_t size) {
    Scanner scanner;
    Scores scores = {0};
    Error error = {{0}};
    scanner_adopt(&scanner, size > 0 ? fmemopen((void *)bytes, size, "r") : fopen("/dev/null", "r"), "input");
    REQUIRE(ledger_read(&scores_ledger, &scanner, &scores, &error) == LEDGER_WHOLE ||
            strncmp(error.text, "input:", strlen("input:")) == 0);
    for (size_t i = 1; i < scores.count; i++)
        REQUIRE(scores.items[i].points > 0 && scores.items[i].points <= scores.items[i - 1].points);
    array_free(&scores);
    scanner_close(&scanner);
}

/* As each of the ledgers. */
void fuzz_progress(const uint8_t *bytes, size_t size) {
    Scanner scanner;
    Progress progress = {0};
    Error error = {{0}};
    scanner_adopt(&scanner, size > 0 ? fmemopen((void *)bytes, size, "r") : fopen("/dev/null", "r"), "input");
    REQUIRE(ledger_read(&progress_ledger, &scanner, &progress, &error) == LEDGER_WHOLE ||
            strncmp(error.text, "input:", strlen("input:")) == 0);
    for (size_t i = 0; i < progress.count; i++)
        REQUIRE(progress_stars(&progress, progress.items[i].name) >= 1 && progress.items[i].stars <= 3);
    array_free(&progress);
    scanner_close(&scanner);
    read_as_scores(bytes, size);
}
