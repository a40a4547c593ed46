#include "platform/worker.h"

#include "base/array.h"
#include "base/threads.h"
#include "platform/clock.h"

#include <math.h>
#include <pthread.h>

enum { STACK_BYTES = 8 << 20 }; /* as a main thread has; macOS gives others a sixteenth of that */

struct Worker {
    WorkerOptions worker_options;
    int threads; /* OpenMP keeps this count for each thread apart */
    pthread_t thread;
    pthread_mutex_t mutex;
    pthread_cond_t changed;
    void (*job)(void *context); /* NULL when it is idle */
    void *context;
    bool started, closing;
};

static void *work(void *any) {
    Worker *worker = any;
    threads_use(worker->threads);
    threads_gather();
    pthread_mutex_lock(&worker->mutex);
    while (worker->job || !worker->closing) {
        if (!worker->job) {
            pthread_cond_wait(&worker->changed, &worker->mutex);
            continue;
        }
        pthread_mutex_unlock(&worker->mutex);
        threads_be_busy(true);
        worker->job(worker->context);
        threads_be_busy(false);
        pthread_mutex_lock(&worker->mutex);
        worker->job = NULL;
        pthread_cond_broadcast(&worker->changed);
        if (worker->worker_options.wake)
            worker->worker_options.wake();
    }
    pthread_mutex_unlock(&worker->mutex);
    return NULL;
}

Worker *worker_open(WorkerOptions worker_options) {
    Worker *worker = memory_zeroed(sizeof *worker);
    worker->worker_options = worker_options;
    worker->threads = threads_count();
    pthread_mutex_init(&worker->mutex, NULL);
    pthread_cond_init(&worker->changed, NULL);
    return worker;
}

void worker_close(Worker *worker) {
    if (!worker)
        return;
    pthread_mutex_lock(&worker->mutex);
    worker->closing = true;
    pthread_cond_broadcast(&worker->changed);
    pthread_mutex_unlock(&worker->mutex);
    if (worker->started)
        pthread_join(worker->thread, NULL);
    pthread_cond_destroy(&worker->changed);
    pthread_mutex_destroy(&worker->mutex);
    free(worker);
}

static bool start_thread(Worker *worker) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    worker->started = pthread_create(&worker->thread, &attributes, work, worker) == 0;
    pthread_attr_destroy(&attributes);
    return worker->started;
}

void worker_start(Worker *worker, void (*job)(void *context), void *context) {
    if (!worker->worker_options.threaded || (!worker->started && !start_thread(worker))) {
        job(context);
        return;
    }
    pthread_mutex_lock(&worker->mutex);
    worker->job = job;
    worker->context = context;
    pthread_cond_broadcast(&worker->changed);
    pthread_mutex_unlock(&worker->mutex);
}

void worker_allow_giving_way(bool is_allowed) {
    (void)is_allowed;
}

bool worker_is_busy(Worker *worker) {
    return !worker_wait(worker, 0);
}

bool worker_wait(Worker *worker, double seconds) {
    const double longest = 1e6;
    double date = clock_date() + fmin(seconds, longest);
    struct timespec deadline = {(time_t)date, (long)(1e9 * (date - floor(date)))};
    pthread_mutex_lock(&worker->mutex);
    while (worker->job && seconds > 0 && pthread_cond_timedwait(&worker->changed, &worker->mutex, &deadline) == 0)
        continue;
    bool done = !worker->job;
    pthread_mutex_unlock(&worker->mutex);
    return done;
}
