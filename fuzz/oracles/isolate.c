#define _DEFAULT_SOURCE /* MAP_ANONYMOUS, which POSIX has had only since 2024 */

#include "oracles/isolate.h"

#include "cli/platform.h"
#include "support/origin.h"

#include <wfckit/oracle.h>

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    NO_MEMORY_STATUS = 112, /* of a child whose SAT oracle has run out; no sanitizer ends with it */
    LOOKS = 100,            /* at a child, in the time that makes a hang */
};

/* Shared with the child. */
typedef struct results {
    atomic_size_t done;
    wfc_case_outcome outcomes[];
} results;

/* What the parent has seen of the case in hand. Times are nanoseconds of the child's processor. */
typedef struct watch {
    size_t index;
    int64_t began;
    int64_t used;
    uint32_t idle_looks; /* counted, not timed, since the parent may be suspended too */
} watch;

static void run_out_of_memory(void) {
    _exit(NO_MEMORY_STATUS);
}

static _Noreturn void be_child(const wfc_case_batch *batch, results *shared) {
    wfc_oracle_on_no_memory(run_out_of_memory);
    wfc_end_with_parent(); /* only the parent can end a hang */
    if (!batch->loud) {
        close(STDERR_FILENO);
    }
    for (; shared->done < batch->count; shared->done++) {
        json_t *root = batch->source(batch->context, shared->done);
        if (batch->outside != NULL) {
            wfc_examine_outside(batch->outside, root, &shared->outcomes[shared->done]);
        } else {
            wfc_examine(root, &shared->outcomes[shared->done]);
        }
        json_decref(root);
    }
    _exit(0);
}

static int64_t processor_time(pid_t child) {
    clockid_t clock = 0;
    struct timespec used = {0};
    if (clock_getcpuclockid(child, &clock) == 0) {
        clock_gettime(clock, &used);
    }
    return (int64_t)used.tv_sec * 1000000000 + used.tv_nsec;
}

/* Takes one look at the child. Returns how it hangs, or NULL. */
static const char *look_for_hang(const wfc_case_batch *batch, size_t index, pid_t child,
                                 watch *seen) {
    const int64_t used = processor_time(child);
    if (index != seen->index) {
        *seen = (watch){.index = index, .began = used};
    }
    seen->idle_looks = used == seen->used ? seen->idle_looks + 1 : 0;
    seen->used = used;
    if (seen->idle_looks >= LOOKS) {
        return "blocked";
    }
    return (used - seen->began) / 1000000 >= batch->hang_milliseconds ? "busy" : NULL;
}

static void note_death(int how, wfc_case_outcome *outcome) {
    *outcome = (wfc_case_outcome){.finding = WFC_FINDING_CRASH};
    if (WIFSIGNALED(how)) {
        wfc_error_set(&outcome->detail, "the process died of signal %d", WTERMSIG(how));
    } else {
        wfc_error_set(&outcome->detail, "the process ended with status %d", WEXITSTATUS(how));
    }
}

/* `lifeline` is a pipe that closes when the child ends. Another thread's child may have inherited
 * it, so each look also asks. If a case is cut short, it gets its outcome here. */
static wfc_status await_child(const wfc_case_batch *batch, results *shared, pid_t child,
                              int lifeline, wfc_error *error) {
    struct pollfd ending = {.fd = lifeline, .events = POLLIN};
    watch seen = {.index = SIZE_MAX};
    const char *hang = NULL;
    int how = 0;
    for (pid_t ended = 0; ended == 0 || (ended < 0 && errno == EINTR);) {
        const bool over = poll(&ending, 1, (int)(batch->hang_milliseconds / LOOKS)) > 0;
        /* An outside solver has a timeout of its own. */
        if (!over && hang == NULL && batch->outside == NULL) {
            hang = look_for_hang(batch, shared->done, child, &seen);
        }
        if (hang != NULL) {
            kill(child, SIGKILL);
        }
        ended = waitpid(child, &how, over || hang != NULL ? 0 : WNOHANG);
    }
    if (WIFEXITED(how) && WEXITSTATUS(how) == NO_MEMORY_STATUS) {
        return wfc_out_of_memory(error);
    }
    if (shared->done == batch->count) {
        return WFC_OK;
    }
    wfc_case_outcome *outcome = &shared->outcomes[shared->done];
    if (hang == NULL) {
        note_death(how, outcome);
        shared->done++;
    } else if (shared->done == seen.index) {
        *outcome = (wfc_case_outcome){.finding = WFC_FINDING_HANG};
        wfc_error_set(&outcome->detail, "the process was %s for %g seconds", hang,
                      batch->hang_milliseconds / 1000.0);
        shared->done++;
    }
    return WFC_OK;
}

/* Goes on from the first case that is not done, until the child ends. */
static wfc_status run_child(const wfc_case_batch *batch, results *shared, wfc_error *error) {
    int ends[2];
    if (pipe(ends) != 0) {
        return WFC_REFUSE(error, "cannot make a pipe: %s", strerror(errno));
    }
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    const pid_t child = fork();
    if (child == 0) {
        be_child(batch, shared);
    }
    wfc_status status =
        child > 0 ? WFC_OK : WFC_REFUSE(error, "cannot start a process: %s", strerror(errno));
    close(ends[1]);
    if (child > 0) {
        status = await_child(batch, shared, child, ends[0], error);
    }
    close(ends[0]);
    return status;
}

wfc_status wfc_examine_apart(const wfc_case_batch *batch, wfc_case_outcome *outcomes,
                             wfc_error *error) {
    const size_t size = sizeof(results) + batch->count * sizeof *outcomes;
    results *shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) {
        return wfc_out_of_memory(error);
    }
    wfc_status status = WFC_OK;
    while (status == WFC_OK && shared->done < batch->count) {
        status = run_child(batch, shared, error);
    }
    memcpy(outcomes, shared->outcomes, batch->count * sizeof *outcomes);
    munmap(shared, size);
    for (size_t i = 0; batch->outside != NULL && status == WFC_OK && i < batch->count; i++) {
        if (outcomes[i].traits >> WFC_OUTSIDE_UNRUN & 1U) {
            status = WFC_REFUSE(error, "%s", outcomes[i].detail.message);
        }
    }
    return status;
}

static json_t *the_case(void *context, size_t index) {
    (void)index;
    return json_incref(context);
}

wfc_status wfc_examine_one_apart(json_t *root, bool loud, wfc_case_outcome *outcome,
                                 wfc_error *error) {
    const wfc_case_batch batch = {the_case, root, 1, loud, WFC_HANG_MILLISECONDS, NULL};
    return wfc_examine_apart(&batch, outcome, error);
}

wfc_status wfc_examine_one_outside(const wfc_outside_setup *setup, json_t *root,
                                   wfc_case_outcome *outcome, wfc_error *error) {
    const wfc_case_batch batch = {the_case, root, 1, true, WFC_HANG_MILLISECONDS, setup};
    return wfc_examine_apart(&batch, outcome, error);
}
