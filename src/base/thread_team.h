/* How many threads to use on a machine that others are using too.
 *
 * The threads of a loop wait for the slowest. If one of them has lost its core to another program they all wait, and
 * are many times slower than one thread alone. So the team shrinks when it is often put off its cores, and now and
 * then tries a larger size again. */
#pragma once

/* What a process has had since it was last asked. */
typedef struct {
    double seconds, cpu_seconds;
    long preemptions; /* times that a thread was put off its core */
} CpuUse;

/* Zeroed and given `most`, it begins with one thread. */
typedef struct {
    int most, size;
    int crowded_spells; /* in a row */
    double calm;        /* seconds since the last change or crowded spell */
    double patience;    /* the calm that is needed before it grows; 0 until it has had to shrink */
} ThreadTeam;

/* The CPU time for each thread that a spell should have: several of the system's turns. */
#define TEAM_SPELL_SECONDS 0.012

int team_size(const ThreadTeam *team);
/* Takes note of one spell of work, and may change the size. */
void team_review(ThreadTeam *team, CpuUse spell);
