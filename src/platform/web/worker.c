#include "platform/worker.h"

#include "base/array.h"
#include "platform/clock.h"
#include "platform/web/page.h"

#define SLOW_SECONDS 0.2
#define ACTIVE_SECONDS 0.5 /* after an event, in which another is likely */
#define LONGEST_WAIT 3.0   /* times what the job takes */

struct Worker {
    bool waits;
    void (*job)(void *context); /* NULL when it is idle */
    void *context;
    double ordered_at, took; /* the last job's time is the guess for the next */
    Worker *next;
};

static Worker *workers;

static void work(Worker *worker) {
    double began = clock_seconds();
    worker->job(worker->context);
    worker->job = NULL;
    worker->took = clock_seconds() - began;
}

bool jobs_do(bool is_active) {
    static double active_at;
    double now = clock_seconds();
    bool has_any = false;
    active_at = is_active ? now : active_at;
    for (Worker *worker = workers; worker; worker = worker->next) {
        has_any |= worker->job != NULL;
        bool gives_way = worker->took > SLOW_SECONDS && now - active_at < ACTIVE_SECONDS &&
                         now - worker->ordered_at < LONGEST_WAIT * worker->took;
        if (worker->job && !gives_way)
            work(worker);
    }
    return has_any;
}

Worker *worker_open(WorkerOptions worker_options) {
    Worker *worker = memory_zeroed(sizeof *worker);
    *worker = (Worker){worker_options.threaded, .next = workers};
    return workers = worker;
}

void worker_close(Worker *worker) {
    if (!worker)
        return;
    if (worker->job)
        work(worker);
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
        work(worker);
}

bool worker_is_busy(Worker *worker) {
    return worker->job != NULL;
}

bool worker_wait(Worker *worker, double seconds) {
    if (worker->job && worker->took < seconds)
        work(worker);
    return !worker->job;
}
