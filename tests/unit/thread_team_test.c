/* The size of the team, against a model of a machine whose cores are shared out evenly. */
#include "harness/check.h"

#include "base/threads.h"
#include "base/vec.h"

/* Returns the part of the time for which the team wanted more cores than were free. */
static double run_beside(ThreadTeam *team, int others, double seconds) {
    double overcrowded = 0;
    for (double time = 0; time < seconds;) {
        int size = team_size(team);
        double share = lesser((double)team->most / (size + others), 1), cpu = TEAM_SPELL_SECONDS * size;
        CpuUse spell = {TEAM_SPELL_SECONDS / share, cpu, share < 1 ? lround(300 * cpu) : 0};
        team_review(team, spell);
        time += spell.seconds;
        overcrowded += share < 1 && size > 1 ? spell.seconds : 0;
    }
    return overcrowded / seconds;
}

TEST(team_takes_all_of_an_idle_machine_after_one_spell) {
    ThreadTeam team = {.most = 16};
    run_beside(&team, 0, TEAM_SPELL_SECONDS);
    assert_int_equal(team_size(&team), 16);
    team_review(&team, (CpuUse){0.1, 0.2, 30}); /* one disturbance is not a crowd */
    run_beside(&team, 0, TEAM_SPELL_SECONDS);
    assert_int_equal(team_size(&team), 16);
}

TEST(team_stays_one_thread_on_a_busy_machine) {
    ThreadTeam team = {.most = 2};
    assert_near(run_beside(&team, 6, 60), 0, 0);
}

TEST(team_gives_way_to_others_and_grows_again_when_they_go) {
    ThreadTeam team = {.most = 16};
    run_beside(&team, 0, 1);
    assert_below(run_beside(&team, 10, 60), 0.01);
    assert_int_equal(team_size(&team), 4);
    run_beside(&team, 0, 40);
    assert_int_equal(team_size(&team), 16);
}
