/* Threads that wait to work on one grid: the programs' wfc_threads. */
#ifndef WFC_CLI_TEAM_H
#define WFC_CLI_TEAM_H

#include <pthread.h>
#include <stdatomic.h>
#include <wfckit/solver.h>

/* Its threads start when they are first needed, so a small grid pays nothing for them. */
typedef struct wfc_team {
    uint32_t size; /* with the caller's thread */
    pthread_t *helpers;
    uint32_t helper_count;
    pthread_mutex_t lock; /* guards what follows, but for the atomics */
    pthread_cond_t changed;
    pthread_cond_t idle;
    uint32_t arrived;
    uint64_t round;
    bool closing;
    wfc_thread_task task;
    void *data;
    uint32_t count;
    atomic_uint next;
    uint32_t working; /* helpers */
} wfc_team;

/* `team` must stay where it is until it is ended. */
wfc_threads wfc_team_begin(wfc_team *team, uint32_t size);
void wfc_team_end(wfc_team *team);

#endif
