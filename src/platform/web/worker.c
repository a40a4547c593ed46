/* There is one thread, so jobs wait until a step's picture has left for the page. A long tick is cut into turns by
 * Asyncify, which unwinds the stack at threads_give_way and puts it back after the next step. */
#include "platform/worker.h"

#include "base/array.h"
#include "base/threads.h"
#include "platform/clock.h"
#include "platform/web/page.h"

#include <emscripten.h>
#include <math.h>

#define SLOW_SECONDS 0.2
#define ACTIVE_SECONDS 0.5 /* after an event, in which another is likely */
#define LONGEST_WAIT 3.0   /* times what the job takes */
#define TURN_SECONDS 0.06

struct Worker {
    bool waits, is_working;
    void (*job)(void *context); /* NULL when it is idle */
    void *context;
    double ordered_at, took; /* the last job's time is the guess for the next */
    Worker *next;
};

static Worker *workers;
static double active_at, turn_began;
static bool steps_on, may_give_way;
static bool can_unwind; /* the job was begun by page_work, and not from within a step or another job */

__attribute__((noinline)) static void do_own_job(Worker *worker) {
    double began = clock_seconds();
    worker->is_working = true;
    worker->job(worker->context);
    worker->is_working = false;
    worker->job = NULL;
    worker->took = clock_seconds() - began;
}

/* A slow one waits a while more if the person is active. */
static bool is_due(const Worker *worker) {
    double now = clock_seconds();
    return worker->job && !worker->is_working &&
           !(worker->took > SLOW_SECONDS && now - active_at < ACTIVE_SECONDS &&
             now - worker->ordered_at < LONGEST_WAIT * worker->took);
}

/* Tells whether there were any, due or not. */
__attribute__((noinline)) static bool do_due_jobs(void) {
    bool has_any = false;
    for (Worker *worker = workers; worker; worker = worker->next) {
        has_any |= worker->job != NULL;
        if (is_due(worker))
            do_own_job(worker);
    }
    return has_any;
}

void jobs_note_step(bool had_events, bool moves) {
    active_at = had_events ? clock_seconds() : active_at;
    steps_on = moves;
}

void page_work(void);

EMSCRIPTEN_KEEPALIVE void page_work(void) {
    turn_began = clock_seconds();
    can_unwind = true;
    bool has_worked = do_due_jobs();
    can_unwind = false;
    page_send((Message){"ready", .numbers = {steps_on || has_worked}});
}

EM_JS(void, await_step, (void), { Asyncify.handleSleep(Module.awaitStep); })

void threads_give_way(void) {
    if (!can_unwind || !may_give_way || clock_seconds() - turn_began < TURN_SECONDS)
        return;
    can_unwind = false;
    page_send((Message){"ready", .numbers = {true}});
    await_step();
    do_due_jobs();
    can_unwind = true;
    turn_began = clock_seconds();
}

void worker_allow_giving_way(bool is_allowed) {
    may_give_way = is_allowed;
}

Worker *worker_open(WorkerOptions worker_options) {
    Worker *worker = memory_zeroed(sizeof *worker);
    *worker = (Worker){worker_options.threaded, .next = workers};
    return workers = worker;
}

void worker_close(Worker *worker) {
    if (!worker)
        return;
    worker_wait(worker, INFINITY);
    Worker **link = &workers;
    while (*link != worker)
        link = &(*link)->next;
    *link = worker->next;
    free(worker);
}

void worker_start(Worker *worker, void (*job)(void *context), void *context) {
    worker->job = job;
    worker->context = context;
    worker->ordered_at = clock_seconds();
    if (!worker->waits)
        do_own_job(worker);
}

bool worker_is_busy(Worker *worker) {
    return worker->job != NULL;
}

bool worker_wait(Worker *worker, double seconds) {
    if (worker->job && !worker->is_working && worker->took < seconds)
        do_own_job(worker);
    return !worker->job;
}
