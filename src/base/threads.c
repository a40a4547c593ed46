#include "base/threads.h"

#include "base/caps.h"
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

#ifdef _OPENMP
#include <omp.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/resource.h>

void threads_use(int count) {
    int wanted = count > 0 ? count : omp_get_max_threads();
    omp_set_num_threads(wanted < MAX_THREADS ? wanted : MAX_THREADS);
}

int threads_count(void) {
    return omp_get_max_threads();
}

static _Thread_local struct {
    ThreadTeam team; /* `most` is 0 unless this thread shares the machine */
    CpuUse at_review;
    double next_look;
} sharing;

static CpuUse cpu_use_so_far(double now) {
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    double whole = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec);
    return (CpuUse){now, whole + 1e-6 * (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec), usage.ru_nivcsw};
}

void threads_use_or_share(int count) {
    threads_use(count);
    sharing.team = (ThreadTeam){.most = count > 0 || getenv("OMP_NUM_THREADS") ? 0 : threads_count()};
    sharing.at_review = cpu_use_so_far(omp_get_wtime());
}

int threads_granted(void) {
    if (sharing.team.most == 0)
        return threads_count();
    double now = omp_get_wtime();
    if (now >= sharing.next_look) {
        CpuUse so_far = cpu_use_so_far(now), before = sharing.at_review;
        CpuUse spell = {now - before.seconds, so_far.cpu_seconds - before.cpu_seconds,
                        so_far.preemptions - before.preemptions};
        sharing.next_look = now + TEAM_SPELL_SECONDS / 4;
        if (spell.cpu_seconds >= TEAM_SPELL_SECONDS * team_size(&sharing.team)) {
            team_review(&sharing.team, spell);
            sharing.at_review = so_far;
        }
    }
    return team_size(&sharing.team);
}

static atomic_int busy_threads;
static _Thread_local bool this_is_busy;

void threads_be_busy(bool is_busy) {
    busy_threads += is_busy - this_is_busy;
    this_is_busy = is_busy;
}

int threads_free(void) {
    return busy_threads > this_is_busy ? (threads_granted() + 1) / 2 : threads_granted();
}

int threads_index(void) {
    return omp_get_thread_num();
}

void threads_be_patient(void) {
    setenv("OMP_WAIT_POLICY", "passive", 0);
}

void threads_gather(void) {
    OMP(parallel)
    { OMP(barrier) }
}

#endif
