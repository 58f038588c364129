/* Running another program. No library does: only the programs, and only through here. */
#ifndef WFC_CLI_PROCESS_H
#define WFC_CLI_PROCESS_H

#include <sys/types.h>
#include <wfckit/base.h>

/* The open files that become a program's standard input, output and error. */
typedef struct wfc_streams {
    int input;
    int output;
    int errors;
} wfc_streams;

/* Starts a program from PATH, with no shell. `arguments` end with NULL. */
wfc_status wfc_process_start(char *const *arguments, wfc_streams streams, pid_t *child,
                             wfc_error *error);

/* Its exit status, or 128 plus the signal that ended it. A signal to this program ends it too. */
int wfc_process_wait(pid_t child);

#endif
