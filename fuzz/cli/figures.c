/* What follows from an evaluation's counts. */
#include "cli/evaluation.h"

#include "cli/reports.h"

#include <math.h>

/* With Wilson's 95% interval, which stays honest at rates of 0 and 1. */
static json_t *rate(uint64_t hits, uint64_t tries) {
    const double z = 1.959964;
    const double n = tries > 0 ? (double)tries : 1;
    const double share = (double)hits / n;
    const double middle = (share + z * z / (2 * n)) / (1 + z * z / n);
    const double margin = z * sqrt(share * (1 - share) / n + z * z / (4 * n * n)) / (1 + z * z / n);
    return json_pack("{sI sI sf sf sf}", "count", (json_int_t)hits, "of", (json_int_t)tries, "rate",
                     share, "low", hits > 0 ? middle - margin : 0, "high",
                     hits < tries ? middle + margin : 1);
}

json_t *wfc_tile_name_as_json(const wfc_model *model, uint32_t tile) {
    return model->window[0] > 1 ? json_sprintf("pattern %u", tile)
                                : wfc_json_text(model->entries[tile].name);
}

static uint64_t cells_of(const json_t *counts, uint32_t tile) {
    char key[16];
    snprintf(key, sizeof key, "%u", tile);
    return wfc_count_at(json_object_get(counts, "tiles"), key);
}

/* A weight, scaled so that no sum of them overflows. */
static double weight_of(const wfc_model *model, uint32_t tile) {
    return wfc_rules_tile(model->rules, (wfc_tile_id)tile)->weight / WFC_MAX_TILES;
}

/* The skew is the total variation between the tiles' shares of the cells and of the weight. */
static void add_tiles(const wfc_model *model, const json_t *counts, json_t *report) {
    double cells = 0;
    double weight = 0;
    for (uint32_t tile = 0; tile < model->entry_count; tile++) {
        cells += (double)cells_of(counts, tile);
        weight += weight_of(model, tile);
    }
    json_t *tiles = json_array();
    json_t *unused = json_array();
    double skew = 0;
    for (uint32_t tile = 0; tile < model->entry_count; tile++) {
        const double share = cells > 0 ? (double)cells_of(counts, tile) / cells : 0;
        const double wanted =
            weight > 0 ? weight_of(model, tile) / weight : 1.0 / model->entry_count;
        skew += fabs(share - wanted) / 2;
        json_array_append_new(tiles,
                              json_pack("{so sf sf}", "name", wfc_tile_name_as_json(model, tile),
                                        "share", share, "weight", wanted));
        if (share == 0 && wanted > 0) {
            json_array_append_new(unused, wfc_tile_name_as_json(model, tile));
        }
    }
    json_object_update_new(report, json_pack("{so so sf}", "tiles", tiles, "unused", unused, "skew",
                                             cells > 0 ? skew : 1));
}

wfc_status wfc_evaluation_figures(const wfc_fuzz_session *session, json_t *report,
                                  wfc_error *error) {
    const json_t *counts = json_object_get(session->totals, "counts");
    const json_t *runs = json_object_get(counts, "runs");
    const uint64_t unsolved = wfc_count_at(runs, "unsatisfiable") + wfc_count_at(runs, "gave up");
    const json_t *seeds = json_object_get(counts, "seeds");
    json_object_update_new(
        report,
        json_pack("{so so}", "contradictions",
                  rate(wfc_count_at(runs, "contradictions"), wfc_count_at(runs, "first attempts")),
                  "unsolved", rate(unsolved, unsolved + wfc_count_at(runs, "solved"))));
    add_tiles(session->evaluation->model, counts, report);
    const uint64_t compared = wfc_count_at(seeds, "cells");
    json_object_set_new(
        report, "diversity",
        json_pack("{sI sI so*}", "pairs", (json_int_t)wfc_count_at(seeds, "pairs"), "identical",
                  (json_int_t)wfc_count_at(seeds, "identical pairs"), "differing",
                  compared > 0
                      ? json_real((double)wfc_count_at(seeds, "differing cells") / (double)compared)
                      : NULL));
    wfc_pool pool = wfc_unfailing_pool();
    wfc_status status = wfc_report_holes(session, &pool, report, error);
    status = status == WFC_OK ? wfc_report_heat(session, &pool, report, error) : status;
    wfc_pool_release(&pool);
    return status;
}
