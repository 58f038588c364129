#include "shell.h"

#include <ftw.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define PROGRAM WFC_BIN_DIR "/wfc-solve"

extern char **environ;

int enter_scratch(void **state) {
    *state = strdup("/tmp/wfckit-cli-XXXXXX");
    return *state == NULL || mkdtemp(*state) == NULL || chdir(*state) != 0;
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *walk) {
    (void)about;
    (void)kind;
    (void)walk;
    return remove(path);
}

int leave_scratch(void **state) {
    const int failed = chdir("/") != 0 || nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS) != 0;
    free(*state);
    return failed;
}

void put(const char *path, const char *text) {
    FILE *stream = fopen(path, "w");
    assert_non_null(stream);
    for (; *text != '\0'; text++) {
        fputc(*text == '\'' ? '"' : *text, stream);
    }
    assert_int_equal(fclose(stream), 0);
}

const char *contents(const char *path) {
    static char buffers[4][1 << 16];
    static unsigned turn;
    char *buffer = buffers[turn++ % 4];
    FILE *stream = fopen(path, "r");
    assert_non_null(stream);
    buffer[fread(buffer, 1, sizeof buffers[0] - 1, stream)] = '\0';
    fclose(stream);
    return buffer;
}

bool exists(const char *path) {
    return access(path, F_OK) == 0;
}

int shell(const char *script) {
    char text[4096];
    snprintf(text, sizeof text,
             "solve() { \"$0\" \"$@\"; }; verify() { \"${0%%solve}verify\" \"$@\"; }; exec >stdout "
             "2>stderr; %s",
             script);
    char *const argv[] = {(char[]){"sh"}, (char[]){"-c"}, text, (char[]){PROGRAM}, NULL};
    pid_t child = 0;
    int status = 0;
    assert_int_equal(posix_spawn(&child, "/bin/sh", NULL, NULL, argv, environ), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

void check_contains(const char *path, const char *text, const char *file, int line) {
    const char *all = contents(path);
    if (strstr(all, text) == NULL) {
        print_error("%s lacks \"%s\":\n%s\n", path, text, all);
        _fail(file, line);
    }
}
