#include "cli/process.h"

#include "support/error.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>

enum {
    SIGNAL_EXIT = 128,
    STREAM_COUNT = 3,
};

extern char **environ;

wfc_status wfc_process_start(char *const *arguments, wfc_streams streams, pid_t *child,
                             wfc_error *error) {
    const int sources[STREAM_COUNT] = {streams.input, streams.output, streams.errors};
    posix_spawn_file_actions_t actions;
    int failure = posix_spawn_file_actions_init(&actions);
    if (failure == 0) {
        for (int target = 0; failure == 0 && target < STREAM_COUNT; target++) {
            failure = posix_spawn_file_actions_adddup2(&actions, sources[target], target);
        }
        if (failure == 0) {
            failure = posix_spawnp(child, arguments[0], &actions, NULL, arguments, environ);
        }
        posix_spawn_file_actions_destroy(&actions);
    }
    return failure == 0 ? WFC_OK
                        : WFC_REFUSE(error, "cannot run %s: %s", arguments[0], strerror(failure));
}

int wfc_process_wait(pid_t child) {
    int ending = 0;
    while (waitpid(child, &ending, 0) < 0 && errno == EINTR) {
        kill(child, SIGTERM);
    }
    return WIFEXITED(ending) ? WEXITSTATUS(ending) : SIGNAL_EXIT + WTERMSIG(ending);
}
