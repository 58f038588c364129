/* What every program does round its work: signals, progress, and the exit status. */
#ifndef WFC_CLI_PROGRAM_H
#define WFC_CLI_PROGRAM_H

#include "options/exit.h"
#include "options/explain.h"

/* Call first. From then on memory is capped at what is at hand, and SIGINT, SIGTERM and SIGHUP only
 * set wfc_interrupted, so that a file being written is finished or removed. A second signal, a
 * moment later, ends the program at once, as does running out of memory in Jansson. */
void wfc_program_start(void);
bool wfc_interrupted(void);

/* For work that writes no file and cannot poll: until wfc_program_start is called again, the first
 * signal ends the program. */
void wfc_program_allow_stop(void);

/* Prints "program: message" on stderr, and returns the status's exit code. */
wfc_exit wfc_program_fail(const char *program, wfc_status status, const wfc_error *error);

/* For `return wfc_program_finish(...)` in main. Flushes stdout, and reports a full disk or a closed
 * pipe as WFC_EXIT_BAD_INPUT. If the program was interrupted, it dies of that signal. */
int wfc_program_finish(const char *program, wfc_exit code);

/* Seconds on a clock that never goes back. */
double wfc_seconds(void);

/* A line on stderr, shown only on a terminal and once the work has taken half a second. For one
 * thread at a time. */
typedef struct wfc_progress {
    const char *label;
    double next_draw;
    bool terminal;
    bool shown;
} wfc_progress;

wfc_progress wfc_progress_start(const char *label);
void wfc_progress_show(wfc_progress *progress, double done); /* from 0 to 1 */
void wfc_progress_clear(wfc_progress *progress);             /* before printing, and at the end */

#endif
