/* What follows from a survey's counts. */
#include "cli/survey.h"

#include "cli/reports.h"
#include "support/origin.h"

#include <math.h>
#include <string.h>

enum {
    LISTED_HOLES = 5,
};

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

static json_t *tile_name(const wfc_model *model, uint32_t tile) {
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
        json_array_append_new(tiles, json_pack("{so sf sf}", "name", tile_name(model, tile),
                                               "share", share, "weight", wanted));
        if (share == 0 && wanted > 0) {
            json_array_append_new(unused, tile_name(model, tile));
        }
    }
    json_object_update_new(report, json_pack("{so so sf}", "tiles", tiles, "unused", unused, "skew",
                                             cells > 0 ? skew : 1));
}

/* Ties go by the key, so that the order in which holes were met makes no difference. */
static const char *commonest(json_t *holes) {
    const char *best = NULL;
    for (void *item = json_object_iter(holes); item; item = json_object_iter_next(holes, item)) {
        const char *key = json_object_iter_key(item);
        const uint64_t count = wfc_count_at(holes, key);
        if (best == NULL || count > wfc_count_at(holes, best) ||
            (count == wfc_count_at(holes, best) && strcmp(key, best) < 0)) {
            best = key;
        }
    }
    return best;
}

static wfc_status add_hole(const wfc_session *session, const char *key, uint64_t count,
                           json_t *list, wfc_error *error) {
    const wfc_survey *survey = session->survey;
    const wfc_grid_kind kind = survey->inputs.request.grid.kind;
    json_t *round = json_object();
    json_t *entry = json_pack("{sI so}", "count", (json_int_t)count, "neighbours", round);
    json_array_append_new(list, entry);
    wfc_hole hole;
    for (wfc_face face = 0; face < WFC_MAX_FACES; face++) {
        char *end = NULL;
        const unsigned long tile = strtoul(key, &end, 10);
        key = end;
        hole.round[face] =
            tile < survey->model->entry_count ? (wfc_tile_id)tile : WFC_TILE_UNDECIDED;
        if (hole.round[face] != WFC_TILE_UNDECIDED) {
            json_object_set_new(round, wfc_checked_face_name(kind, face),
                                tile_name(survey->model, hole.round[face]));
        }
    }
    if (session->flags.out == NULL || session->flags.shard != NULL || kind == WFC_GRID_GRAPH) {
        return WFC_OK;
    }
    char name[48];
    wfc_path_text path;
    snprintf(name, sizeof name, "hole-%zu.png", json_array_size(list));
    WFC_TRY(wfc_out_path(session, name, &path, error));
    WFC_TRY(wfc_spare_sources(survey->inputs.store, path.text, error));
    json_object_set_new(entry, "picture", wfc_json_text(path.text));
    return wfc_draw_hole(path.text, survey->inputs.document, survey->model, &hole, error);
}

wfc_status wfc_survey_figures(const wfc_session *session, json_t *report, wfc_error *error) {
    const json_t *counts = json_object_get(session->ledger, "counts");
    const json_t *runs = json_object_get(counts, "runs");
    const uint64_t unsolved = wfc_count_at(runs, "unsatisfiable") + wfc_count_at(runs, "gave up");
    json_t *list = json_array();
    json_object_update_new(
        report,
        json_pack("{so so so}", "contradictions",
                  rate(wfc_count_at(runs, "contradictions"), wfc_count_at(runs, "first attempts")),
                  "unsolved", rate(unsolved, unsolved + wfc_count_at(runs, "solved")), "holes",
                  list));
    add_tiles(session->survey->model, counts, report);
    json_t *holes = json_copy(json_object_get(counts, "holes"));
    wfc_status status = WFC_OK;
    while (status == WFC_OK && json_object_size(holes) > 0 &&
           json_array_size(list) < LISTED_HOLES) {
        const char *key = commonest(holes);
        status = add_hole(session, key, wfc_count_at(holes, key), list, error);
        json_object_del(holes, key);
    }
    json_decref(holes);
    return status;
}
