/* A report as text. */
#include "cli/session.h"

#include <inttypes.h>
#include <math.h>

enum {
    LISTED = 24, /* of a list that may be long; --json has them all */
};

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
        if (wfc_count_at(hole, "forms") > 1) {
            printf(", in %" PRIu64 " forms", wfc_count_at(hole, "forms"));
        }
        if (wfc_text_at(hole, "labelled") != NULL) {
            printf(" (%s)", wfc_text_at(hole, "labelled"));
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
    return fabs(wfc_real_at(tile, "share") - wfc_real_at(tile, "weight"));
}

/* Those furthest from their weights first. */
static void print_tiles(json_t *report) {
    json_t *left = json_copy(json_object_get(report, "tiles"));
    printf("Tiles against their weights: a skew of %.3f\n  %7s %7s\n", wfc_real_at(report, "skew"),
           "cells", "weight");
    for (size_t row = 0; row < LISTED && json_array_size(left) > 0; row++) {
        size_t worst = 0;
        for (size_t i = 1; i < json_array_size(left); i++) {
            worst =
                gap_of(json_array_get(left, i)) > gap_of(json_array_get(left, worst)) ? i : worst;
        }
        const json_t *tile = json_array_get(left, worst);
        printf("  %6.2f%% %6.2f%%  %s\n", 100 * wfc_real_at(tile, "share"),
               100 * wfc_real_at(tile, "weight"), wfc_text_at(tile, "name"));
        json_array_remove(left, worst);
    }
    if (json_array_size(left) > 0) {
        printf("  and %zu more\n", json_array_size(left));
    }
    json_decref(left);
}

static void print_evaluation(json_t *report) {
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
           wfc_count_at(rate, "count"), wfc_count_at(rate, "of"), 100 * wfc_real_at(rate, "rate"),
           100 * wfc_real_at(rate, "low"), 100 * wfc_real_at(rate, "high"));
    print_holes(json_object_get(report, "holes"));
    const json_t *diversity = json_object_get(report, "diversity");
    if (wfc_count_at(diversity, "pairs") > 0) {
        printf("Diversity: two seeds differ in %.1f%% of the cells; %" PRIu64 " of %" PRIu64
               " pairs are identical\n",
               100 * wfc_real_at(diversity, "differing"), wfc_count_at(diversity, "identical"),
               wfc_count_at(diversity, "pairs"));
    }
    if (wfc_text_at(report, "heat_picture") != NULL) {
        printf("Heat maps: %s\n", wfc_text_at(report, "heat_picture"));
    }
    print_names("Never placed:", json_object_get(report, "unused"));
    print_tiles(report);
}

void wfc_print_report(json_t *report) {
    const uint64_t done = wfc_count_at(report, "done");
    printf("%" PRIu64 " case%s\n", done, done == 1 ? "" : "s");
    if (json_object_get(report, "tiles") != NULL) {
        print_evaluation(report);
    } else {
        const bool outside = wfc_text_at(json_object_get(report, "run"), "solver") != NULL;
        print_shares(json_object_get(json_object_get(report, "counts"), "mix"),
                     outside ? wfc_outside_trait_names : wfc_trait_names,
                     outside ? (uint32_t)WFC_OUTSIDE_TRAITS : WFC_TRAITS, done);
    }
    const json_t *checks = json_object_get(report, "checks");
    for (size_t i = 0; i < json_array_size(checks); i++) {
        const json_t *check = json_array_get(checks, i);
        if (wfc_text_at(check, "outcome") != NULL) {
            printf("FAILED %s: %s\n", wfc_text_at(check, "name"),
                   json_string_value(json_array_get(json_object_get(check, "details"), 0)));
        }
    }
    printf("%s", wfc_report_passes(report) ? "No findings\n" : "");
}
