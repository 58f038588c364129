/* The report: the totals with their figures and checks. Text, JSON and JUnit are all made from it.
 */
#include "cli/session.h"

#include "cli/reports.h"
#include "support/origin.h"

#include <inttypes.h>

enum {
    FAIR_TRIAL = 10, /* cases given up, with none solved */
};

/* `complaint` is NULL for a pass, and is taken over. */
static void add_check(const wfc_fuzz_session *session, json_t *report, const char *name,
                      json_t *complaint) {
    const char *solver = session->outside ? session->outside->solver.name : "solver";
    wfc_add_test_case(json_object_get(report, "checks"), session->rules ? session->rules : solver,
                      name, complaint ? "failure" : NULL,
                      complaint ? json_pack("[o]", complaint) : NULL);
}

static json_t *describe_finding(const json_t *entry) {
    char seed[64] = "";
    if (json_object_get(entry, "seed") != NULL) {
        snprintf(seed, sizeof seed, " (%" PRIu64 " in all, first at --seed %" PRIu64 ")",
                 wfc_count_at(entry, "count"), wfc_count_at(entry, "seed"));
    }
    const char *detail = wfc_text_at(entry, "detail");
    const char *file = wfc_text_at(entry, "file");
    const char *folder = wfc_text_at(entry, "folder");
    return json_sprintf("%s%s%s%s%s%s", detail ? detail : "", seed, file ? "; saved as " : "",
                        file ? file : "", folder ? ", and for wfc-solve in " : "",
                        folder ? folder : "");
}

static void add_limit(const wfc_fuzz_session *session, json_t *report, const char *name,
                      double value, double limit) {
    add_check(session, report, name,
              value > limit ? json_sprintf("%g is more than --max-%s %g", value, name, limit)
                            : NULL);
}

/* Pins may make any problem impossible, so it takes a run without them to fail this. */
static void add_solvable(const wfc_fuzz_session *session, json_t *report) {
    const json_t *runs = json_object_get(json_object_get(report, "counts"), "runs");
    const bool solved = wfc_count_at(runs, "solved") + wfc_count_at(runs, "solved with pins") > 0;
    const bool tried = wfc_count_at(json_object_get(report, "unsolved"), "of") > 0;
    add_check(session, report, "solvable",
              tried && !solved ? json_string("no run found a solution; wfc-lint may say why")
                               : NULL);
}

/* A command with a mistake in it looks like a solver that gives up. */
static void add_outside_solvable(const wfc_fuzz_session *session, json_t *report) {
    const json_t *mix = json_object_get(json_object_get(report, "counts"), "mix");
    const bool idle = wfc_count_at(mix, wfc_outside_trait_names[WFC_OUTSIDE_SOLVED]) == 0 &&
                      wfc_count_at(mix, wfc_outside_trait_names[WFC_OUTSIDE_GAVE_UP]) >= FAIR_TRIAL;
    add_check(session, report, "solvable",
              idle
                  ? json_string(
                        "the solver solved no case; try its command on what wfc-bench rules writes")
                  : NULL);
}

static void add_checks(const wfc_fuzz_session *session, json_t *report) {
    const wfc_fuzz_flags *flags = &session->flags;
    const wfc_finding_kind last = session->rules ? WFC_FINDING_WRONG_SOLUTION : WFC_FINDINGS - 1;
    for (wfc_finding_kind kind = WFC_FINDING_NONE + 1; kind <= last; kind++) {
        const char *name = wfc_finding_name(session, kind);
        if (name == NULL) {
            continue;
        }
        const json_t *entry = json_object_get(json_object_get(report, "findings"), name);
        add_check(session, report, name, entry ? describe_finding(entry) : NULL);
    }
    if (session->outside != NULL) {
        add_outside_solvable(session, report);
    }
    const json_t *gaps = json_object_get(report, "gaps");
    for (size_t i = 0; i < json_array_size(gaps); i++) {
        add_check(session, report, "complete", json_incref(json_array_get(gaps, i)));
    }
    /* A shard's figures are only a part; its thresholds wait for the merge. */
    if (session->rules != NULL && flags->shard == NULL) {
        add_solvable(session, report);
        add_limit(session, report, "contradictions",
                  wfc_real_at(json_object_get(report, "contradictions"), "rate"),
                  flags->max_contradictions);
        add_limit(session, report, "unsolved",
                  wfc_real_at(json_object_get(report, "unsolved"), "rate"), flags->max_unsolved);
        add_limit(session, report, "unused",
                  (double)json_array_size(json_object_get(report, "unused")), flags->max_unused);
        add_limit(session, report, "skew", wfc_real_at(report, "skew"), flags->max_skew);
        const double diversity = wfc_real_at(json_object_get(report, "diversity"), "differing");
        if (flags->min_diversity > 0) {
            add_check(session, report, "diversity",
                      diversity < flags->min_diversity
                          ? json_sprintf("%g is less than --min-diversity %g", diversity,
                                         flags->min_diversity)
                          : NULL);
        }
    }
}

bool wfc_report_passes(const json_t *report) {
    const json_t *checks = json_object_get(report, "checks");
    bool passes = true;
    for (size_t i = 0; i < json_array_size(checks); i++) {
        passes &= wfc_text_at(json_array_get(checks, i), "outcome") == NULL;
    }
    return passes;
}

wfc_status wfc_make_report(const wfc_fuzz_session *session, json_t **report, wfc_error *error) {
    /* Through text, to sort the keys: their order would otherwise show how the work was split. */
    char *sorted = json_dumps(session->totals, JSON_SORT_KEYS);
    *report = sorted ? json_loads(sorted, 0, NULL) : NULL;
    free(sorted);
    if (*report == NULL) {
        return wfc_out_of_memory(error);
    }
    if (session->rules != NULL) {
        WFC_TRY(wfc_evaluation_figures(session, *report, error));
    }
    json_object_set_new(*report, "checks", json_array());
    add_checks(session, *report);
    json_object_set_new(*report, "status",
                        json_string(wfc_report_passes(*report) ? "ok" : "failed"));
    return session->flags.junit ? wfc_write_junit(session->flags.junit, "wfc-fuzz",
                                                  json_object_get(*report, "checks"), error)
                                : WFC_OK;
}
