#include "unit/level_rig.h"

static ARRAY(Level *) levels;
static ARRAY(Attempt *) attempts;

static void free_all(void) {
    for (size_t i = 0; i < levels.count; i++) {
        level_free(levels.items[i]);
        free(levels.items[i]);
    }
    for (size_t i = 0; i < attempts.count; i++) {
        attempt_free(attempts.items[i]);
        free(attempts.items[i]);
    }
    array_free(&levels);
    array_free(&attempts);
}

static bool parse(const char *lines, Level **level, Error *error) {
    char *text = test_text("bounce level 1\n%s", lines);
    *level = memory_zeroed(sizeof **level);
    if (levels.count + attempts.count == 0)
        test_finally(free_all);
    array_push(&levels, *level);
    return level_parse(&(Bytes){text, strlen(text)}, "L", *level, error);
}

Level *level_of(const char *lines) {
    Level *level;
    Error error;
    if (!parse(lines, &level, &error))
        FAIL("%s", error.text);
    return level;
}

const char *level_fault(const char *lines) {
    Level *level;
    Error error;
    if (parse(lines, &level, &error))
        FAIL("this was taken for a good level:\n%s", lines);
    return test_text("%s", error.text);
}

const char *level_as_text(const Level *level) {
    Bytes text = {0};
    level_write(&text, level);
    array_push(&text, '\0');
    return test_keep(text.items);
}

Attempt *attempt_at(const Level *level) {
    Attempt *attempt = memory_zeroed(sizeof *attempt);
    if (levels.count + attempts.count == 0)
        test_finally(free_all);
    array_push(&attempts, attempt);
    attempt_begin(attempt, level);
    return attempt;
}

const char *outcome_of(const Level *level, const char *moves) {
    Attempt *attempt = attempt_at(level);
    Moves parsed;
    Error reason;
    if (!moves_parse(moves, &parsed, &reason))
        FAIL("%s", reason.text);
    return attempt_play_all(attempt, &parsed, &reason) ? test_text("won %d", level_stars(level, attempt->moves.count))
                                                       : test_text("%s", reason.text);
}
