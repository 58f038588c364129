/* One run of wfc-fuzz. Its numbered cases are done in rounds, and add up to its totals. These are
 * JSON that holds only sums and first cases, so that it is the same however the work is split:
 *
 *   {"version": 1, "run": what is being run, "done": N, "counts": nested sums,
 *    "findings": {KIND: {"count": N, "seed": the first, "detail": ..., "file": ...}}}
 */
#ifndef WFC_FUZZ_SESSION_H
#define WFC_FUZZ_SESSION_H

#include "cases/generate.h"
#include "cli/input.h"
#include "cli/shard.h"
#include "oracles/outside.h"

#include <limits.h>

typedef struct wfc_fuzz_flags {
    uint64_t seed;
    uint64_t runs;
    uint32_t threads;
    const char *out;
    const char *shard;
    bool merge;
    const char *junit;
    const char *focus;
    const char *replay;
    bool shrink;
    const char *solver;
    wfc_text_list supports;
    wfc_text_list without;
    double timeout;
    uint32_t gave_up;
    uint32_t pins;
    double max_contradictions;
    double max_unsolved;
    uint32_t max_unused;
    double max_skew;
    double min_diversity;
} wfc_fuzz_flags;

typedef struct wfc_fuzz_session {
    wfc_fuzz_flags flags;
    wfc_problem_flags problem;
    wfc_options options;
    wfc_focus focus;
    wfc_shard shard;
    const char *rules;                         /* NULL when the rules are generated */
    struct wfc_ruleset_evaluation *evaluation; /* with `rules` */
    const wfc_outside_setup *outside;          /* with --solver */
    bool stopped; /* by an outside solver's hang, since every other would cost a timeout too */
    json_t *totals;
} wfc_fuzz_session;

static inline const char *wfc_finding_name(const wfc_fuzz_session *session, wfc_finding_kind kind) {
    return (session->outside ? wfc_outside_finding_names : wfc_finding_names)[kind];
}

/* Some of a shard's seeds: first, first + stride and so on. */
typedef struct wfc_round {
    uint64_t first;
    uint64_t stride;
    uint64_t count;
} wfc_round;

typedef struct wfc_path_text {
    char text[PATH_MAX];
} wfc_path_text;

/* totals.c. A file's path in --out, which it makes if need be. */
wfc_status wfc_out_path(const wfc_fuzz_session *session, const char *name, wfc_path_text *path,
                        wfc_error *error);
/* The object under `key`, which it makes if need be. */
json_t *wfc_section(json_t *object, const char *key);
void wfc_add_count(json_t *object, const char *key, uint64_t count);
uint64_t wfc_count_at(const json_t *object, const char *key);
double wfc_real_at(const json_t *object, const char *key);
const char *wfc_text_at(const json_t *object, const char *key);
/* Adds `count` findings of a kind. Returns their entry if `seed` is now the first, or else NULL. */
json_t *wfc_add_finding(json_t *totals, const char *kind, uint64_t seed, uint64_t count);
wfc_status wfc_save_shard(const wfc_fuzz_session *session, wfc_error *error);
wfc_status wfc_merge_shards(wfc_fuzz_session *session, wfc_error *error);

/* campaign.c: generated cases. */
wfc_status wfc_campaign_round(wfc_fuzz_session *session, wfc_round round, wfc_error *error);
wfc_status wfc_replay(wfc_fuzz_session *session, wfc_error *error);

/* evaluation.c: the user's rules. Opening adds to the totals' "run". */
wfc_status wfc_evaluation_open(wfc_fuzz_session *session, wfc_error *error);
wfc_status wfc_evaluation_round(wfc_fuzz_session *session, wfc_round round, wfc_error *error);
void wfc_evaluation_close(wfc_fuzz_session *session);

/* figures.c: adds what follows from an evaluation's counts to `report`, and draws the pictures. */
wfc_status wfc_evaluation_figures(const wfc_fuzz_session *session, json_t *report,
                                  wfc_error *error);

/* report.c: the totals, their figures and the checks. The caller owns *report. */
wfc_status wfc_make_report(const wfc_fuzz_session *session, json_t **report, wfc_error *error);
bool wfc_report_passes(const json_t *report);

/* print.c */
void wfc_print_report(json_t *report);

#endif
