/* The report: a ledger with its figures and checks. Text, JSON and JUnit are all made from it. */
#include "cli/session.h"

#include "cli/reports.h"
#include "support/origin.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum {
    LISTED = 24, /* of a list that may be long; --json has them all */
};

static const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

static double real_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

/* `complaint` is NULL for a pass, and is taken over. */
static void add_check(const wfc_session *session, json_t *report, const char *name,
                      json_t *complaint) {
    wfc_add_test_case(json_object_get(report, "checks"), session->rules ? session->rules : "solver",
                      name, complaint ? "failure" : NULL,
                      complaint ? json_pack("[o]", complaint) : NULL);
}

static json_t *describe_finding(const json_t *entry) {
    char seed[64] = "";
    if (json_object_get(entry, "seed") != NULL) {
        snprintf(seed, sizeof seed, " (%" PRIu64 " in all, first at --seed %" PRIu64 ")",
                 wfc_count_at(entry, "count"), wfc_count_at(entry, "seed"));
    }
    const char *detail = text_at(entry, "detail");
    const char *file = text_at(entry, "file");
    return json_sprintf("%s%s%s%s", detail ? detail : "", seed, file ? "; saved as " : "",
                        file ? file : "");
}

static void add_limit(const wfc_session *session, json_t *report, const char *name, double value,
                      double limit) {
    add_check(session, report, name,
              value > limit ? json_sprintf("%g is more than --max-%s %g", value, name, limit)
                            : NULL);
}

/* Pins may make any problem impossible, so it takes a run without them to fail this. */
static void add_solvable(const wfc_session *session, json_t *report) {
    const json_t *runs = json_object_get(json_object_get(report, "counts"), "runs");
    const bool solved = wfc_count_at(runs, "solved") + wfc_count_at(runs, "solved with pins") > 0;
    const bool tried = wfc_count_at(json_object_get(report, "unsolved"), "of") > 0;
    add_check(session, report, "solvable",
              tried && !solved ? json_string("no run found a solution; wfc-lint may say why")
                               : NULL);
}

static void add_checks(const wfc_session *session, json_t *report) {
    const wfc_fuzz_flags *flags = &session->flags;
    const wfc_finding last = session->rules ? WFC_FINDING_WRONG_SOLUTION : WFC_FINDINGS - 1;
    for (wfc_finding kind = WFC_FINDING_NONE + 1; kind <= last; kind++) {
        const char *name = wfc_finding_names[kind];
        const json_t *entry = json_object_get(json_object_get(report, "findings"), name);
        add_check(session, report, name, entry ? describe_finding(entry) : NULL);
    }
    const json_t *gaps = json_object_get(report, "gaps");
    for (size_t i = 0; i < json_array_size(gaps); i++) {
        add_check(session, report, "complete", json_incref(json_array_get(gaps, i)));
    }
    /* A shard's figures are only a part; its thresholds wait for the merge. */
    if (session->rules != NULL && flags->shard == NULL) {
        add_solvable(session, report);
        add_limit(session, report, "contradictions",
                  real_at(json_object_get(report, "contradictions"), "rate"),
                  flags->max_contradictions);
        add_limit(session, report, "unsolved", real_at(json_object_get(report, "unsolved"), "rate"),
                  flags->max_unsolved);
        add_limit(session, report, "unused",
                  (double)json_array_size(json_object_get(report, "unused")), flags->max_unused);
        add_limit(session, report, "skew", real_at(report, "skew"), flags->max_skew);
    }
}

bool wfc_report_passes(const json_t *report) {
    const json_t *checks = json_object_get(report, "checks");
    bool passes = true;
    for (size_t i = 0; i < json_array_size(checks); i++) {
        passes &= text_at(json_array_get(checks, i), "outcome") == NULL;
    }
    return passes;
}

wfc_status wfc_make_report(const wfc_session *session, json_t **report, wfc_error *error) {
    /* Through text, to sort the keys: their order would otherwise show how the work was split. */
    char *sorted = json_dumps(session->ledger, JSON_SORT_KEYS);
    *report = sorted ? json_loads(sorted, 0, NULL) : NULL;
    free(sorted);
    if (*report == NULL) {
        return wfc_out_of_memory(error);
    }
    if (session->rules != NULL) {
        WFC_TRY(wfc_survey_figures(session, *report, error));
    }
    json_object_set_new(*report, "checks", json_array());
    add_checks(session, *report);
    json_object_set_new(*report, "status",
                        json_string(wfc_report_passes(*report) ? "ok" : "failed"));
    return session->flags.junit ? wfc_write_junit(session->flags.junit, "wfc-fuzz",
                                                  json_object_get(*report, "checks"), error)
                                : WFC_OK;
}

static void print_shares(const json_t *counts, const char *const *names, size_t count,
                         uint64_t total) {
    for (size_t i = 0; i < count; i++) {
        const uint64_t part = wfc_count_at(counts, names[i]);
        if (part > 0) {
            printf("  %-26s %10" PRIu64 " %6.1f%%\n", names[i], part,
                   100.0 * (double)part / (double)total);
        }
    }
}

static void print_holes(const json_t *holes) {
    for (size_t i = 0; i < json_array_size(holes); i++) {
        const json_t *hole = json_array_get(holes, i);
        json_t *round = json_object_get(hole, "neighbours");
        const char *face = NULL;
        const json_t *name = NULL;
        const char *before = " nothing fits with";
        printf("  %6" PRIu64 " x", wfc_count_at(hole, "count"));
        json_object_foreach(round, face, name) {
            printf("%s \"%s\" at %s", before, json_string_value(name), face);
            before = ",";
        }
        printf("%s", json_object_size(round) == 0 ? " nothing fits among undecided cells" : "");
        if (text_at(hole, "picture") != NULL) {
            printf(" (%s)", text_at(hole, "picture"));
        }
        putchar('\n');
    }
}

static void print_names(const char *title, const json_t *names) {
    const size_t count = json_array_size(names);
    for (size_t i = 0; i < count && i < LISTED; i++) {
        printf("%s %s", i == 0 ? title : ",", json_string_value(json_array_get(names, i)));
    }
    if (count > LISTED) {
        printf(" and %zu more", count - LISTED);
    }
    printf("%s", count > 0 ? "\n" : "");
}

static double gap_of(const json_t *tile) {
    return fabs(real_at(tile, "share") - real_at(tile, "weight"));
}

/* Those furthest from their weights first. */
static void print_tiles(json_t *report) {
    json_t *left = json_copy(json_object_get(report, "tiles"));
    printf("Tiles against their weights: a skew of %.3f\n  %7s %7s\n", real_at(report, "skew"),
           "cells", "weight");
    for (size_t row = 0; row < LISTED && json_array_size(left) > 0; row++) {
        size_t worst = 0;
        for (size_t i = 1; i < json_array_size(left); i++) {
            worst =
                gap_of(json_array_get(left, i)) > gap_of(json_array_get(left, worst)) ? i : worst;
        }
        const json_t *tile = json_array_get(left, worst);
        printf("  %6.2f%% %6.2f%%  %s\n", 100 * real_at(tile, "share"),
               100 * real_at(tile, "weight"), text_at(tile, "name"));
        json_array_remove(left, worst);
    }
    if (json_array_size(left) > 0) {
        printf("  and %zu more\n", json_array_size(left));
    }
    json_decref(left);
}

static void print_survey(json_t *report) {
    static const char *const endings[] = {
        "solved",           "unsatisfiable",           "gave up",
        "solved with pins", "unsatisfiable with pins", "gave up with pins"};
    const json_t *counts = json_object_get(report, "counts");
    print_shares(json_object_get(counts, "runs"), endings, WFC_COUNT_OF(endings),
                 wfc_count_at(report, "done"));
    json_t *unsolved = json_object_get(counts, "unsolved sizes");
    json_t *sizes = json_array();
    for (void *key = json_object_iter(unsolved); key; key = json_object_iter_next(unsolved, key)) {
        json_array_append_new(sizes, json_string(json_object_iter_key(key)));
    }
    print_names("Unsolved sizes:", sizes);
    json_decref(sizes);
    const json_t *rate = json_object_get(report, "contradictions");
    printf("Contradictions: %" PRIu64 " of %" PRIu64
           " first attempts, %.1f%% (95%% interval %.1f%% to %.1f%%)\n",
           wfc_count_at(rate, "count"), wfc_count_at(rate, "of"), 100 * real_at(rate, "rate"),
           100 * real_at(rate, "low"), 100 * real_at(rate, "high"));
    print_holes(json_object_get(report, "holes"));
    print_names("Never placed:", json_object_get(report, "unused"));
    print_tiles(report);
}

void wfc_print_report(json_t *report) {
    const uint64_t done = wfc_count_at(report, "done");
    printf("%" PRIu64 " case%s\n", done, done == 1 ? "" : "s");
    if (json_object_get(report, "tiles") != NULL) {
        print_survey(report);
    } else {
        print_shares(json_object_get(json_object_get(report, "counts"), "mix"), wfc_trait_names,
                     WFC_TRAITS, done);
    }
    const json_t *checks = json_object_get(report, "checks");
    for (size_t i = 0; i < json_array_size(checks); i++) {
        const json_t *check = json_array_get(checks, i);
        if (text_at(check, "outcome") != NULL) {
            printf("FAILED %s: %s\n", text_at(check, "name"),
                   json_string_value(json_array_get(json_object_get(check, "details"), 0)));
        }
    }
    printf("%s", wfc_report_passes(report) ? "No findings\n" : "");
}
