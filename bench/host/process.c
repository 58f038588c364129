#include "cli/memory.h"
#include "host/system.h"
#include "support/error.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    QUOTED_BYTES = 400,
    SIGNAL_EXIT = 128,
};

extern char **environ;

/* Returns 0 or an errno. */
static int start(wfc_pool *pool, wfc_words command, const char *output, const char *log,
                 pid_t *child) {
    char **arguments = wfc_pool_zeroed(pool, command.count + 1, sizeof *arguments);
    memcpy(arguments, command.items, command.count * sizeof *arguments);
    const int flags = O_WRONLY | O_CREAT | O_TRUNC;
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output, flags, S_IRUSR | S_IWUSR);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, log, flags, S_IRUSR | S_IWUSR);
    wfc_memory_lift_cap(true);
    const int failure = posix_spawnp(child, command.items[0], &files, NULL, arguments, environ);
    wfc_memory_lift_cap(false);
    posix_spawn_file_actions_destroy(&files);
    return failure;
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
    const char *log = wfc_scratch_path(scratch, "stderr.log");
    pid_t child = 0;
    const int failure =
        start(scratch->pool, command, wfc_scratch_path(scratch, output), log, &child);
    if (failure != 0) {
        return WFC_REFUSE(error, "cannot run %s: %s", command.items[0], strerror(failure));
    }
    int ending = 0;
    while (waitpid(child, &ending, 0) < 0 && errno == EINTR) {
        kill(child, SIGTERM);
    }
    const int code = WIFEXITED(ending) ? WEXITSTATUS(ending) : SIGNAL_EXIT + WTERMSIG(ending);
    if (code != 0) {
        wfc_error_set(error, "%s (exit status %d)",
                      last_words(scratch->pool, log, command.items[0]), code);
    }
    if (exit_status != NULL) {
        *exit_status = code;
    }
    return code == 0 || exit_status != NULL ? WFC_OK : WFC_INVALID;
}
