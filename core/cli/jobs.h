/* Numbered jobs on several threads, with their results taken in order. */
#ifndef WFC_CLI_JOBS_H
#define WFC_CLI_JOBS_H

#include <pthread.h>
#include <wfckit/base.h>

enum {
    WFC_MAX_THREADS = 1024,
};

typedef struct wfc_jobs {
    uint64_t count;
    uint32_t threads; /* 0 counts as 1; the calling thread is worker 0 */
    size_t result_size;
    /* Does one job, and fills in `result`, which starts zeroed. No two calls that overlap have the
     * same `worker`, which is less than `threads`. */
    void (*run)(void *context, uint32_t worker, uint64_t job, void *result);
    /* Takes the results in order of job, one call at a time, on any thread. Once it returns false
     * no more jobs start, but it still gets the results of those that had started. */
    bool (*take)(void *context, uint64_t job, void *result);
    void *context;
} wfc_jobs;

/* Also starts no more jobs once the program is interrupted. WFC_OK or WFC_NO_MEMORY.
 * No thread starts or ends while a job runs: both take the allocator's locks, which under
 * AddressSanitizer the child of a job that forks would inherit held. */
wfc_status wfc_run_jobs(const wfc_jobs *jobs, wfc_error *error);

/* With a small stack. False if the system refuses. */
bool wfc_start_thread(pthread_t *thread, void *(*body)(void *), void *argument);

#endif
