/* What is wrong with a ruleset, and with a problem for it. */
#ifndef WFC_VERIFY_LINT_H
#define WFC_VERIFY_LINT_H

#include "pieces/checker.h"

#include <wfckit/oracle.h>

enum {
    WFC_LINT_MAX_PIECES = 8192,
};

typedef enum wfc_severity {
    WFC_SEVERITY_NOTE,
    WFC_SEVERITY_WARNING,
    WFC_SEVERITY_ERROR,
    WFC_SEVERITIES,
} wfc_severity;

typedef enum wfc_topic {
    WFC_TOPIC_UNPLACEABLE,
    WFC_TOPIC_BORDER,
    WFC_TOPIC_SPELLING,
    WFC_TOPIC_GROUPS,
    WFC_TOPIC_MISSING,
    WFC_TOPIC_UNSATISFIABLE,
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
    const wfc_request *request;
    wfc_pool *pool;
    bool complete;        /* whether a missing tile is an error */
    uint32_t max_missing; /* how many missing tiles to list */
    uint64_t budget;      /* for each question to the oracle */
    wfc_oracle_watcher watcher;

    wfc_remark *remarks;
    size_t count;
    size_t capacity;
} wfc_lint;

wfc_status wfc_lint_run(wfc_lint *lint, wfc_error *error);

/* Copies the message. If memory runs out, the pool says so. */
void wfc_add_remark(wfc_lint *lint, wfc_severity severity, wfc_topic topic, wfc_origin origin,
                    const char *message);

/* Which pieces may lie against each face of each piece, as sets of bits. */
typedef struct wfc_supports {
    const wfc_checker *checker;
    size_t words; /* in one set */
    uint64_t *sets;
    uint64_t *inland; /* the pieces that can stand far from any border */
} wfc_supports;

static inline const uint64_t *wfc_supports_of(const wfc_supports *supports, uint32_t piece,
                                              wfc_face face) {
    return supports->sets + supports->words * (piece * supports->checker->face_count + face);
}

static inline bool wfc_in_set(const uint64_t *set, uint32_t member) {
    return (set[member / 64] >> member % 64 & 1U) != 0;
}

static inline void wfc_put_in_set(uint64_t *set, uint32_t member) {
    set[member / 64] |= UINT64_C(1) << member % 64;
}

/* False if memory ran out. */
bool wfc_find_supports(const wfc_checker *checker, wfc_pool *pool, wfc_supports *supports);

/* The faces of a piece against which no member of the set may lie. */
uint32_t wfc_bare_faces(const wfc_supports *supports, uint32_t piece, const uint64_t *set);

/* Whether a piece can stand somewhere although these faces of it can have no neighbour. */
typedef bool wfc_excuse(const void *context, uint32_t piece, uint32_t bare_faces);

/* The largest set in which every piece has neighbours from the set, or an excuse, which may be
 * NULL. Returns NULL if memory ran out. */
uint64_t *wfc_lasting_pieces(const wfc_supports *supports, wfc_excuse *excuse, const void *context,
                             wfc_pool *pool);

/* The steps of wfc_lint_run. */
void wfc_lint_placing(wfc_lint *lint, const wfc_supports *supports);
void wfc_lint_missing(wfc_lint *lint, const wfc_supports *supports);
wfc_status wfc_lint_conflict(wfc_lint *lint, wfc_error *error);

#endif
