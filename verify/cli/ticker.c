#include "cli/ticker.h"

#include "cli/program.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    SECOND = 1000000000, /* in nanoseconds */
    TICK = SECOND / 4,
    NAME_SHOWN = 40, /* bytes, so that the line does not wrap */
};

struct wfc_ticker {
    const char *const *paths;
    size_t count;
    double start;
    pthread_t thread;
    pthread_mutex_t lock; /* guards the terminal, and all that follows */
    pthread_cond_t stopping;
    bool stopped;
    size_t reported;
    const char *activity;
    double done;
    wfc_progress progress;
};

static void draw(wfc_ticker *ticker) {
    const char *path = ticker->paths[ticker->reported];
    const char *slash = strrchr(path, '/');
    char label[2 * NAME_SHOWN];
    snprintf(label, sizeof label, "%s %.*s (%.0f s)", ticker->activity, NAME_SHOWN,
             slash ? slash + 1 : path, wfc_seconds() - ticker->start);
    ticker->progress.label = label;
    wfc_progress_show(&ticker->progress,
                      ((double)ticker->reported + ticker->done) / (double)ticker->count);
    ticker->progress.label = NULL;
}

static void *tick(void *argument) {
    wfc_ticker *ticker = argument;
    pthread_mutex_lock(&ticker->lock);
    while (!ticker->stopped && ticker->reported < ticker->count) {
        draw(ticker);
        struct timespec wake;
        clock_gettime(CLOCK_REALTIME, &wake);
        wake.tv_sec += (wake.tv_nsec + TICK) / SECOND;
        wake.tv_nsec = (wake.tv_nsec + TICK) % SECOND;
        pthread_cond_timedwait(&ticker->stopping, &ticker->lock, &wake);
    }
    pthread_mutex_unlock(&ticker->lock);
    return NULL;
}

wfc_ticker *wfc_ticker_start(const char *const *paths, size_t count) {
    const wfc_progress progress = wfc_progress_start(NULL);
    wfc_ticker *ticker = progress.terminal ? malloc(sizeof *ticker) : NULL;
    if (ticker == NULL) {
        return NULL;
    }
    *ticker = (wfc_ticker){.paths = paths,
                           .count = count,
                           .start = wfc_seconds(),
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .stopping = PTHREAD_COND_INITIALIZER,
                           .activity = "checking",
                           .progress = progress};
    if (pthread_create(&ticker->thread, NULL, tick, ticker) != 0) {
        free(ticker);
        return NULL;
    }
    return ticker;
}

void wfc_ticker_stop(wfc_ticker *ticker) {
    if (ticker == NULL) {
        return;
    }
    wfc_ticker_hold(ticker);
    ticker->stopped = true;
    pthread_cond_signal(&ticker->stopping);
    pthread_mutex_unlock(&ticker->lock);
    pthread_join(ticker->thread, NULL);
    pthread_cond_destroy(&ticker->stopping);
    pthread_mutex_destroy(&ticker->lock);
    free(ticker);
}

void wfc_ticker_note(wfc_ticker *ticker, const char *path, const char *activity, double done) {
    if (ticker == NULL) {
        return;
    }
    pthread_mutex_lock(&ticker->lock);
    if (path == ticker->paths[ticker->reported]) {
        ticker->activity = activity;
        ticker->done = done;
    }
    pthread_mutex_unlock(&ticker->lock);
}

void wfc_ticker_hold(wfc_ticker *ticker) {
    if (ticker != NULL) {
        pthread_mutex_lock(&ticker->lock);
        wfc_progress_clear(&ticker->progress);
    }
}

void wfc_ticker_next(wfc_ticker *ticker) {
    if (ticker != NULL) {
        ticker->reported++;
        ticker->activity = "checking";
        ticker->done = 0;
        pthread_mutex_unlock(&ticker->lock);
    }
}
