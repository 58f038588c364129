/* What is wrong with a ruleset, and with a problem for it. */
#ifndef WFC_VERIFY_LINT_H
#define WFC_VERIFY_LINT_H

#include "lint/supports.h"

#include <wfckit/model.h>
#include <wfckit/oracle.h>

typedef enum wfc_severity {
    WFC_SEVERITY_NOTE,
    WFC_SEVERITY_WARNING,
    WFC_SEVERITY_ERROR,
    WFC_SEVERITIES,
} wfc_severity;

extern const char *const wfc_severity_names[WFC_SEVERITIES];

typedef enum wfc_topic {
    WFC_TOPIC_UNPLACEABLE,
    WFC_TOPIC_BORDER,
    WFC_TOPIC_SPELLING,
    WFC_TOPIC_GROUPS,
    WFC_TOPIC_MISSING,
    WFC_TOPIC_UNSATISFIABLE,
    WFC_TOPIC_FILES,
    WFC_TOPICS,
} wfc_topic;

typedef struct wfc_remark {
    wfc_severity severity;
    wfc_topic topic;
    wfc_origin origin;
    const char *message;
} wfc_remark;

/* The caller fills in the first group of fields, and zeroes the rest. */
typedef struct wfc_lint {
    const wfc_checker *checker;
    const wfc_model *model; /* of the same ruleset */
    const wfc_request *request;
    wfc_pool *pool;
    bool complete;        /* whether a missing tile is an error */
    uint32_t max_missing; /* how many missing tiles to list */
    uint64_t budget;      /* for each question to the oracle */
    wfc_oracle_watcher watcher;
    /* Unless NULL, this gets each missing tile in place of a remark, with the neighbour on each
     * face or WFC_NO_PIECE. It returns whether that one counts towards the end of the search. */
    bool (*take_missing)(void *context, const uint32_t *neighbours, const char *words);
    void *context;

    wfc_remark *remarks;
    size_t count;
    size_t capacity;
} wfc_lint;

wfc_status wfc_lint_run(wfc_lint *lint, wfc_error *error);

size_t wfc_count_remarks(const wfc_lint *lint, wfc_severity severity);

/* Copies the message. If memory runs out, the pool says so. */
void wfc_add_remark(wfc_lint *lint, wfc_severity severity, wfc_topic topic, wfc_origin origin,
                    const char *message);

/* A piece's name, without a number if its tile has no other piece. */
const char *wfc_short_name(const wfc_checker *checker, uint32_t piece);

/* The steps of wfc_lint_run. */
void wfc_lint_placing(wfc_lint *lint, const wfc_piece_supports *supports);
void wfc_lint_missing(wfc_lint *lint, const wfc_piece_supports *supports);
wfc_status wfc_lint_conflict(wfc_lint *lint, wfc_error *error);

#endif
