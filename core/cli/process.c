#include "cli/process.h"

#include "cli/memory.h"
#include "support/error.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>

enum {
    SIGNAL_EXIT = 128,
    STREAM_COUNT = 3,
};

extern char **environ;

/* A fork could drop the cap in the child alone, but would make this process fault on each page that
 * it next writes: a fifth of the time of a small solve. Returns an errno. */
static int spawn_uncapped(char *const *arguments, const posix_spawn_file_actions_t *actions,
                          bool own_group, pid_t *child) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    posix_spawnattr_t attributes;
    int failure = posix_spawnattr_init(&attributes);
    if (failure == 0) {
        posix_spawnattr_setflags(&attributes, own_group ? POSIX_SPAWN_SETPGROUP : 0);
        pthread_mutex_lock(&lock);
        wfc_memory_lift_cap(true);
        failure = posix_spawnp(child, arguments[0], actions, &attributes, arguments, environ);
        wfc_memory_lift_cap(false);
        pthread_mutex_unlock(&lock);
        posix_spawnattr_destroy(&attributes);
    }
    return failure;
}

wfc_status wfc_process_start(char *const *arguments, wfc_launch launch, pid_t *child,
                             wfc_error *error) {
    const int sources[STREAM_COUNT] = {launch.input, launch.output, launch.errors};
    posix_spawn_file_actions_t actions;
    int failure = posix_spawn_file_actions_init(&actions);
    if (failure == 0) {
        for (int target = 0; failure == 0 && target < STREAM_COUNT; target++) {
            failure = posix_spawn_file_actions_adddup2(&actions, sources[target], target);
        }
        if (failure == 0) {
            failure = spawn_uncapped(arguments, &actions, launch.own_group, child);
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
