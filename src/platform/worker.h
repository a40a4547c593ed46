/* A thread that does one job at a time.
 *
 * A job owns what its context points to from worker_start until worker_is_busy next says no. That hand-over is all the
 * sharing there is, so nothing else in the program needs a lock. */
#pragma once

#include <stdbool.h>

typedef struct Worker Worker;

/* How a program does its jobs. Zeroed, each is done inside worker_start. */
typedef struct {
    bool threaded;
    void (*wake)(void); /* optional: called on the worker's thread after each job */
} WorkerOptions;

Worker *worker_open(WorkerOptions worker_options);
/* Waits for the job in hand. NULL is no worker. */
void worker_close(Worker *worker);

/* The worker must not be busy. */
void worker_start(Worker *worker, void (*job)(void *context), void *context);
/* For a job, around the part of it that may stand still at threads_give_way. */
void worker_allow_giving_way(bool is_allowed);
bool worker_is_busy(Worker *worker);
/* Waits for the job, but no longer than `seconds`, which may be INFINITY. Tells whether it is done. */
bool worker_wait(Worker *worker, double seconds);
