#include "base/thread_team.h"

#include "base/vec.h"

#define BUSY_PREEMPTIONS 50 /* for each second of CPU time; a shared core gives about 300, and a free one under 10 */
#define FAIR_SHARE 0.9      /* of its cores, which a team that has them to itself gets */
#define LEAST_PATIENCE 0.5
#define MOST_PATIENCE 16.0
enum { SPELLS_TO_SHRINK = 2 };

int team_size(const ThreadTeam *team) {
    return int_greater(team->size, 1);
}

static bool is_crowded(CpuUse spell, int size) {
    return (double)spell.preemptions > BUSY_PREEMPTIONS * spell.cpu_seconds &&
           spell.cpu_seconds < FAIR_SHARE * size * spell.seconds;
}

void team_review(ThreadTeam *team, CpuUse spell) {
    int size = team_size(team);
    bool crowded = is_crowded(spell, size);
    team->crowded_spells = crowded ? team->crowded_spells + 1 : 0;
    team->calm = crowded ? 0 : team->calm + spell.seconds;
    if (size > 1 && team->crowded_spells >= SPELLS_TO_SHRINK) {
        team->size = size / 2;
        team->crowded_spells = 0;
        team->patience = clamp(2 * team->patience, LEAST_PATIENCE, MOST_PATIENCE);
    } else if (!crowded && size < team->most && team->calm >= team->patience) {
        team->size = team->patience == 0 ? team->most : int_lesser(2 * size, team->most);
        team->calm = 0;
    } else if (team->calm > MOST_PATIENCE) {
        team->patience = 0;
    }
}
