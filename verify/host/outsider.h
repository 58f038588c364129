/* Running an outside solver, for wfc-bench and wfc-fuzz alike. Not for two threads at once. */
#ifndef WFC_HOST_OUTSIDER_H
#define WFC_HOST_OUTSIDER_H

#include "host/flat.h"
#include "host/system.h"

typedef struct wfc_outsider {
    const char *name;
    const char *command; /* with {rules}, {seed}, {output} and perhaps {time} in it */
} wfc_outsider;

/* Reads NAME=COMMAND. */
wfc_status wfc_parse_outsider(wfc_pool *pool, const char *text, wfc_outsider *solver,
                              wfc_error *error);

static inline bool wfc_times_itself(const char *command) {
    return strstr(command, "{time}") != NULL;
}

typedef enum wfc_answer {
    WFC_ANSWER_TILES, /* not yet checked */
    WFC_ANSWER_UNSATISFIABLE,
    WFC_ANSWER_GAVE_UP,
    WFC_ANSWER_TIMED_OUT,
    WFC_ANSWER_UNREADABLE,
    WFC_ANSWER_CRASHED,
} wfc_answer;

/* One seed. The caller fills in the first group of fields. */
typedef struct wfc_outside_run {
    const wfc_scratch *scratch;
    const char *command;
    const wfc_problem *problem;
    uint64_t seed;
    double timeout;

    wfc_answer answer;
    wfc_process_end process;
    double seconds; /* by the solver's own account, if it gave one; else those of the process */
    wfc_error why;  /* unless the answer is tiles */
} wfc_outside_run;

/* Comes before the first run of each problem. */
wfc_status wfc_stage_flat_rules(const wfc_scratch *scratch, const wfc_problem *problem,
                                wfc_error *error);

/* The words that a run starts. */
wfc_words wfc_outsider_words(const wfc_outside_run *run);

/* Fails only if the command cannot be started. */
wfc_status wfc_run_outsider(wfc_outside_run *run, wfc_tile_id *tiles, wfc_error *error);

/* Makes a folder that shows the last run, and repeats it without wfckit. `what` went wrong. */
wfc_status wfc_keep_evidence(const wfc_outside_run *run, const char *folder, const char *what,
                             wfc_error *error);

#endif
