#include "cli/jobs.h"

#include "cli/program.h"
#include "support/error.h"
#include "support/pool.h"

#include <pthread.h>
#include <string.h>

enum {
    SLOTS_PER_THREAD = 256, /* how far the others may run ahead of a slow job */
    CACHE_LINE = 64,
    STACK_BYTES =
        1 << 20, /* the defaults run from 128 kB to 8 MB, and limits on memory count them */
};

/* Job j has slot j % slot_count, from when it starts until its result is taken. */
typedef struct queue {
    const wfc_jobs *jobs;
    char *results;
    bool *finished;
    size_t slot_size;
    size_t slot_count;
    pthread_mutex_t lock; /* guards `finished` and all that follows */
    pthread_cond_t changed;
    uint64_t started;
    uint64_t taken;
    uint32_t helpers;
    uint32_t arrived; /* of the helpers */
    bool stopped;
} queue;

static void *result_of(const queue *shared, uint64_t job) {
    return shared->results + job % shared->slot_count * shared->slot_size;
}

static void take_finished(queue *shared) {
    while (shared->finished[shared->taken % shared->slot_count]) {
        shared->finished[shared->taken % shared->slot_count] = false;
        if (!shared->jobs->take(shared->jobs->context, shared->taken,
                                result_of(shared, shared->taken))) {
            shared->stopped = true;
        }
        shared->taken++;
        pthread_cond_broadcast(&shared->changed);
    }
}

/* Called with the lock held. */
static void work(queue *shared, uint32_t worker) {
    const wfc_jobs *jobs = shared->jobs;
    while (shared->arrived < shared->helpers) {
        pthread_cond_wait(&shared->changed, &shared->lock);
    }
    while (shared->started < jobs->count && !shared->stopped && !wfc_interrupted()) {
        if (shared->started - shared->taken == shared->slot_count) {
            pthread_cond_wait(&shared->changed, &shared->lock);
            continue;
        }
        const uint64_t job = shared->started++;
        pthread_mutex_unlock(&shared->lock);
        jobs->run(jobs->context, worker, job, memset(result_of(shared, job), 0, jobs->result_size));
        pthread_mutex_lock(&shared->lock);
        shared->finished[job % shared->slot_count] = true;
        take_finished(shared);
    }
    while (shared->taken < shared->started) {
        pthread_cond_wait(&shared->changed, &shared->lock);
    }
}

static void *join_in(void *argument) {
    queue *shared = argument;
    pthread_mutex_lock(&shared->lock);
    const uint32_t worker = ++shared->arrived;
    if (worker == shared->helpers) {
        pthread_cond_broadcast(&shared->changed);
    }
    work(shared, worker);
    pthread_mutex_unlock(&shared->lock);
    return NULL;
}

bool wfc_start_thread(pthread_t *thread, void *(*body)(void *), void *argument) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
    const bool started = pthread_attr_setstacksize(&attributes, STACK_BYTES) == 0 &&
                         pthread_create(thread, &attributes, body, argument) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

wfc_status wfc_run_jobs(const wfc_jobs *jobs, wfc_error *error) {
    uint64_t wanted = jobs->threads < jobs->count ? jobs->threads : jobs->count;
    wanted = wanted ? wanted : 1;
    wfc_pool pool = wfc_pool_make(NULL);
    queue shared = {.jobs = jobs,
                    .slot_size = (jobs->result_size / CACHE_LINE + 1) * CACHE_LINE,
                    .slot_count = wanted > 1 ? wanted * SLOTS_PER_THREAD : 1,
                    .lock = PTHREAD_MUTEX_INITIALIZER,
                    .changed = PTHREAD_COND_INITIALIZER};
    shared.results = wfc_pool_array(&pool, shared.slot_count, shared.slot_size);
    shared.finished = wfc_pool_zeroed(&pool, shared.slot_count, sizeof(bool));
    pthread_t *threads = wfc_pool_array(&pool, wanted, sizeof *threads);
    if (pool.failed) {
        wfc_pool_release(&pool);
        return wfc_out_of_memory(error);
    }
    pthread_mutex_lock(&shared.lock);
    /* If the system grants fewer threads, those that exist do all the jobs. */
    while (shared.helpers + 1 < wanted &&
           wfc_start_thread(&threads[shared.helpers], join_in, &shared)) {
        shared.helpers++;
    }
    work(&shared, 0);
    pthread_mutex_unlock(&shared.lock);
    for (uint32_t i = 0; i < shared.helpers; i++) {
        pthread_join(threads[i], NULL);
    }
    pthread_cond_destroy(&shared.changed);
    pthread_mutex_destroy(&shared.lock);
    wfc_pool_release(&pool);
    return WFC_OK;
}
