#include "cli/team.h"

#include <stdlib.h>

#include "cli/jobs.h"

static void take_tasks(wfc_team *team, uint32_t thread) {
    for (uint32_t index = 0; (index = atomic_fetch_add(&team->next, 1)) < team->count;) {
        team->task(team->data, index, thread);
    }
}

static void *help(void *argument) {
    wfc_team *team = argument;
    pthread_mutex_lock(&team->lock);
    const uint32_t thread = ++team->arrived;
    for (uint64_t round = 0; !team->closing;) {
        if (round == team->round) {
            pthread_cond_wait(&team->changed, &team->lock);
            continue;
        }
        round = team->round;
        team->working++;
        pthread_mutex_unlock(&team->lock);
        take_tasks(team, thread);
        pthread_mutex_lock(&team->lock);
        if (--team->working == 0) {
            pthread_cond_signal(&team->idle);
        }
    }
    pthread_mutex_unlock(&team->lock);
    return NULL;
}

/* If the system grants fewer threads, those that exist do all the tasks. */
static void start_helpers(wfc_team *team) {
    team->helpers = calloc(team->size, sizeof *team->helpers);
    while (team->helpers != NULL && team->helper_count + 1 < team->size &&
           wfc_start_thread(&team->helpers[team->helper_count], help, team)) {
        team->helper_count++;
    }
}

static void wait_until_idle(wfc_team *team) {
    while (team->working > 0) {
        pthread_cond_wait(&team->idle, &team->lock);
    }
}

static void run(void *context, wfc_thread_task task, void *data, uint32_t count) {
    wfc_team *team = context;
    if (team->helpers == NULL) {
        start_helpers(team);
    }
    pthread_mutex_lock(&team->lock);
    /* A helper that woke late may still be finding that the last round is over. */
    wait_until_idle(team);
    team->task = task;
    team->data = data;
    team->count = count;
    atomic_store(&team->next, 0);
    team->round++;
    pthread_cond_broadcast(&team->changed);
    pthread_mutex_unlock(&team->lock);
    take_tasks(team, 0);
    pthread_mutex_lock(&team->lock);
    wait_until_idle(team);
    pthread_mutex_unlock(&team->lock);
}

wfc_threads wfc_team_begin(wfc_team *team, uint32_t size) {
    *team = (wfc_team){.size = size,
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .changed = PTHREAD_COND_INITIALIZER,
                       .idle = PTHREAD_COND_INITIALIZER};
    return (wfc_threads){size, run, team};
}

void wfc_team_end(wfc_team *team) {
    pthread_mutex_lock(&team->lock);
    team->closing = true;
    pthread_cond_broadcast(&team->changed);
    pthread_mutex_unlock(&team->lock);
    for (uint32_t i = 0; i < team->helper_count; i++) {
        pthread_join(team->helpers[i], NULL);
    }
    free(team->helpers);
    pthread_cond_destroy(&team->idle);
    pthread_cond_destroy(&team->changed);
    pthread_mutex_destroy(&team->lock);
}
