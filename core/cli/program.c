#include "cli/program.h"

#include "cli/memory.h"
#include "support/error.h"

#include <errno.h>
#include <jansson.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define FIRST_DRAW_SECONDS 0.5
#define REDRAW_SECONDS 0.1

enum {
    MEGABYTE = 1000000,
    MILLISECONDS = 1000,
    ECHO_MILLISECONDS = 200,
};

static atomic_int caught_signal;
static atomic_llong caught_at; /* in milliseconds */

/* timeout(1) signals both the program and its group, so an echo is not a second request. */
static void note_signal(int number) {
    const int saved = errno;
    const long long now = (long long)(wfc_seconds() * MILLISECONDS);
    long long first = 0;
    if (atomic_compare_exchange_strong(&caught_at, &first, now)) {
        atomic_store(&caught_signal, number);
    } else if (now - first > ECHO_MILLISECONDS) {
        signal(number, SIG_DFL);
        raise(number);
    }
    errno = saved;
}

static void start_catching(int number) {
    struct sigaction action = {.sa_handler = note_signal};
    struct sigaction inherited;
    sigemptyset(&action.sa_mask);
    /* A shell starts a background job with SIGINT ignored, and means it. */
    if (sigaction(number, NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN) {
        sigaction(number, &action, NULL);
    }
}

/* Jansson drops what it cannot allocate, or asserts, and a report with holes in it would mislead.
 */
static void *allocate_or_exit(size_t size) {
    void *block = malloc(size);
    if (block == NULL) {
        wfc_error error;
        _exit((int)wfc_program_fail("wfckit", wfc_out_of_memory(&error), &error));
    }
    return block;
}

void wfc_program_start(void) {
    json_set_alloc_funcs(allocate_or_exit, free);
    wfc_memory_cap(wfc_memory_at_hand(""));
    start_catching(SIGINT);
    start_catching(SIGTERM);
    start_catching(SIGHUP);
    /* These two become failed writes, which are reported and cleaned up after. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static void stop_catching(int number) {
    struct sigaction current;
    if (sigaction(number, NULL, &current) == 0 && current.sa_handler == note_signal) {
        signal(number, SIG_DFL);
    }
}

void wfc_program_allow_stop(void) {
    stop_catching(SIGINT);
    stop_catching(SIGTERM);
    stop_catching(SIGHUP);
    if (wfc_interrupted()) {
        raise(atomic_load(&caught_signal));
    }
}

bool wfc_interrupted(void) {
    return atomic_load(&caught_signal) != 0;
}

wfc_exit wfc_program_fail(const char *program, wfc_status status, const wfc_error *error) {
    fprintf(stderr, "%s: %s", program, error->message);
    if (status == WFC_NO_MEMORY && wfc_memory_limit() != WFC_UNKNOWN_MEMORY) {
        fprintf(stderr, " (at most %llu MB are at hand); try a smaller problem, or fewer --threads",
                (unsigned long long)(wfc_memory_limit() / MEGABYTE));
    }
    fputc('\n', stderr);
    return wfc_exit_for(status);
}

int wfc_program_finish(const char *program, wfc_exit code) {
    const bool flushed = fflush(stdout) == 0;
    if (!flushed || ferror(stdout)) {
        fprintf(stderr, "%s: cannot write to standard output: %s\n", program,
                flushed ? "a write failed" : strerror(errno));
        code = WFC_EXIT_BAD_INPUT;
    }
    wfc_program_allow_stop();
    return (int)code;
}

double wfc_seconds(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

wfc_progress wfc_progress_start(const char *label) {
    return (wfc_progress){.label = label,
                          .next_draw = wfc_seconds() + FIRST_DRAW_SECONDS,
                          .terminal = isatty(STDERR_FILENO)};
}

void wfc_progress_show(wfc_progress *progress, double done) {
    if (progress->terminal && wfc_seconds() >= progress->next_draw) {
        fprintf(stderr, "\r%s: %3.0f%%\033[K", progress->label, done * 100);
        progress->next_draw = wfc_seconds() + REDRAW_SECONDS;
        progress->shown = true;
    }
}

void wfc_progress_clear(wfc_progress *progress) {
    if (progress->shown) {
        fputs("\r\033[K", stderr);
        progress->shown = false;
    }
}
