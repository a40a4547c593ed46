/* The levels that come with the game, and the daily puzzles, are fair. */
#include "unit/level_rig.h"

#include "base/threads.h"
#include "game/campaign.h"
#include "game/daily.h"
#include "game/solver.h"

enum { EASY_LEVELS = 3, MOST_LEVELS = 99 };

static Catalogue catalogue;

static void free_catalogue(void) {
    catalogue_free(&catalogue);
}

static void read_catalogue(void) {
    Error error;
    test_finally(free_catalogue);
    if (!catalogue_read(&catalogue, project_file("etc"), &error))
        FAIL("%s", error.text);
    assert_in_range(catalogue.count, 30, MOST_LEVELS);
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

TEST(every_solution_has_a_degree_of_room_and_luck_seldom_wins) {
    static Fairness measured[MOST_LEVELS];
    double lucks[MOST_LEVELS];
    read_catalogue();
    OMP(parallel for schedule(dynamic))
    for (size_t i = 0; i < catalogue.count; i++)
        measured[i] = fairness_measure(&catalogue.items[i].level, (Scrutiny){0.01, FAIR_ROOM, FAIR_ROOM, 480});
    for (size_t i = 0; i < catalogue.count; i++) {
        const Fairness *fairness = &measured[i];
        if (!fairness_has_room(fairness) || (i >= EASY_LEVELS && fairness->luck > FAIR_LUCK))
            FAIL("level %zu: %s window %+.2f to %+.2f, room %.1f, luck %.3f", i + 1, fairness->reason.text,
                 fairness->window.from, fairness->window.to, fairness->room, fairness->luck);
        lucks[i] = fairness->luck;
    }
    qsort(lucks + EASY_LEVELS, catalogue.count - EASY_LEVELS, sizeof *lucks, ascending);
    assert_below(lucks[(EASY_LEVELS + catalogue.count) / 2], 0.15);
}

TEST(the_levels_are_short_and_named_and_use_every_kind_of_goal) {
    int with_task[TASK_KINDS] = {0}, with_pieces = 0, with_several_shots = 0;
    read_catalogue();
    for (size_t i = 0; i < catalogue.count; i++) {
        const Level *level = &catalogue.items[i].level;
        GoalTally tally = goals_tally(level, attempt_at(level)->standings.items);
        for (Task task = 0; task < TASK_KINDS; task++)
            with_task[task] += tally.asked[task] > 0;
        with_pieces += level->walls.count + level->pegs.count > 0;
        with_several_shots += moves_count_of(&level->solution, MOVE_SHOOT) > 1;
        assert_true(level->title[0] && level->chapter[0] && level->seconds >= 2 && level->seconds <= 4);
        assert_int_not_equal(attempt_play(attempt_at(level), move_shot(level_opening_aim(level))), VERDICT_WON);
        assert_int_equal(level->par, level->solution.count);
        for (size_t j = 0; j < i; j++) /* progress is kept by name */
            assert_string_not_equal(catalogue.items[j].name, catalogue.items[i].name);
    }
    for (Task task = 0; task < TASK_KINDS; task++)
        assert_above(with_task[task], 1);
    assert_true(with_pieces > 1 && with_several_shots > 1);
}

static const char *daily_text(long day) {
    Level level;
    daily_make(day, &level);
    const char *text = level_as_text(&level);
    level_free(&level);
    return text;
}

TEST(each_daily_puzzle_is_new_and_fair) {
    enum { FIRST_DAY = 21000, DAYS = 12 }; /* which has each number of faces with each twist */
    const char *before = "";
    for (long day = FIRST_DAY; day < FIRST_DAY + DAYS; day++) {
        const char *text = daily_text(day), *layout = strstr(text, "\nstate");
        Fairness fairness = fairness_measure(level_of(strchr(text, '\n')), (Scrutiny){0.01, FAIR_ROOM, FAIR_ROOM, 360});
        assert_true(fairness_has_room(&fairness));
        assert_below(fairness.luck, DAILY_LUCK);
        assert_string_not_equal(layout, before);
        before = layout;
    }
}

/* Players of different versions share the day's puzzle, so a change to how it is made needs a reason. */
TEST(a_daily_puzzle_depends_on_the_date_alone) {
    long day;
    assert_true(daily_parse_date("2027-01-01", &day));
    assert_int_equal(day, 57 * 365 + 14);
    assert_string_equal(daily_text(day), file_read(project_file("tests/unit/daily-2027-01-01.level")));
    const char *const bad[] = {"2027-02-30", "2027-1-1", "1969-12-31", "2027-01-01x", "daily"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(daily_parse_date(bad[i], &day));
}
