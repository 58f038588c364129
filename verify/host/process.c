#include "cli/process.h"
#include "cli/program.h"
#include "host/system.h"
#include "support/origin.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    QUOTED_BYTES = 400,
    CANNOT_RUN = 126, /* from a shell or from env, as is the next */
    NOT_FOUND = 127,
};

static wfc_status start(wfc_pool *pool, wfc_words command, const char *output, const char *log,
                        bool own_group, pid_t *child, wfc_error *error) {
    char **arguments = wfc_pool_zeroed(pool, command.count + 1, sizeof *arguments);
    memcpy(arguments, command.items, command.count * sizeof *arguments);
    const int flags = O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC;
    const wfc_launch launch = {open("/dev/null", O_RDONLY | O_CLOEXEC),
                               open(output, flags, S_IRUSR | S_IWUSR),
                               open(log, flags, S_IRUSR | S_IWUSR), own_group};
    wfc_status status = WFC_OK;
    if (launch.input < 0 || launch.output < 0 || launch.errors < 0) {
        status = WFC_REFUSE(error, "cannot run %s: %s", arguments[0], strerror(errno));
    } else {
        status = wfc_process_start(arguments, launch, child, error);
    }
    close(launch.input);
    close(launch.output);
    close(launch.errors);
    return status;
}

static const char *last_words(wfc_pool *pool, const char *log, const char *program) {
    size_t size = 0;
    const char *text = wfc_load_file(pool, log, &size, NULL);
    if (text == NULL || size == 0) {
        return wfc_textf(pool, "%s failed", program);
    }
    text += size > QUOTED_BYTES ? size - QUOTED_BYTES : 0;
    return wfc_join(pool, wfc_split(pool, text, "\n"), " ");
}

wfc_status wfc_spawn(const wfc_scratch *scratch, wfc_words command, const char *output,
                     int *exit_status, wfc_error *error) {
    const char *log = wfc_scratch_path(scratch, WFC_STDERR_FILE);
    pid_t child = 0;
    WFC_TRY(start(scratch->pool, command, wfc_scratch_path(scratch, output), log, false, &child,
                  error));
    const int code = wfc_process_wait(child);
    if (code != 0) {
        wfc_error_set(error, "%s (exit status %d)",
                      last_words(scratch->pool, log, command.items[0]), code);
    }
    if (exit_status != NULL) {
        *exit_status = code;
    }
    return code == 0 || exit_status != NULL ? WFC_OK : WFC_INVALID;
}

/* Returns whether the child has ended. It is not reaped, so its number stays its own. */
static bool ends_by(pid_t child, double deadline) {
    sigset_t awaited;
    sigset_t before;
    sigemptyset(&awaited);
    sigaddset(&awaited, SIGCHLD);
    sigprocmask(SIG_BLOCK, &awaited, &before);
    siginfo_t ending = {0};
    while (waitid(P_PID, (id_t)child, &ending, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           ending.si_pid == 0 && !wfc_interrupted() && wfc_seconds() < deadline) {
        const double pause = fmin(fmax(deadline - wfc_seconds(), 0), 0.1);
        sigtimedwait(&awaited, NULL, &(struct timespec){.tv_nsec = (long)(pause * 1e9)});
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    return ending.si_pid != 0;
}

wfc_status wfc_spawn_within(const wfc_scratch *scratch, wfc_words command, const char *output,
                            double timeout, wfc_process_end *end, wfc_error *error) {
    const char *log = wfc_scratch_path(scratch, WFC_STDERR_FILE);
    const double started = wfc_seconds();
    pid_t child = 0;
    WFC_TRY(
        start(scratch->pool, command, wfc_scratch_path(scratch, output), log, true, &child, error));
    end->timed_out = !ends_by(child, started + timeout);
    end->seconds = fmin(wfc_seconds() - started, timeout);
    kill(child, SIGKILL); /* in case it left its group */
    kill(-child, SIGKILL);
    end->exit_status = wfc_process_wait(child);
    return end->exit_status == CANNOT_RUN || end->exit_status == NOT_FOUND
               ? WFC_REFUSE(error, "cannot run %s: %s", command.items[0],
                            last_words(scratch->pool, log, command.items[0]))
               : WFC_OK;
}
