/* Running another program. No library does: only the programs, and only through here. */
#ifndef WFC_CLI_PROCESS_H
#define WFC_CLI_PROCESS_H

#include <sys/types.h>
#include <wfckit/base.h>

typedef struct wfc_launch {
    int input; /* the open files that become its standard streams */
    int output;
    int errors;
    bool own_group; /* so that one signal can end it and all that it starts */
} wfc_launch;

/* Starts a program from PATH, with no shell, and free of the memory cap. `arguments` end with NULL.
 */
wfc_status wfc_process_start(char *const *arguments, wfc_launch launch, pid_t *child,
                             wfc_error *error);

/* Its exit status, or 128 plus the signal that ended it. A signal to this program ends it too. */
int wfc_process_wait(pid_t child);

#endif
