/* What changed in the maps: both editions are solved for many seeds, and compared as samples. */
#include "diff/diff.h"

#include "cli/program.h"
#include "cli/reports.h"
#include "host/pictures.h"
#include "pieces/layout.h"
#include "sampling/sampling.h"

#include <math.h>

enum {
    PICTURE_SIDE = 480,
    MOST_WORK = 1000000000, /* some seconds, after which no more seeds start */
    LEAST_RUNS = 8,
};

/* The chance of any false alarm among all the tests of one comparison. */
static const double FAMILY_RISK = 0.01;

static wfc_status take_seed(void *context, const wfc_solver *solver, const wfc_raster *output,
                            wfc_error *error) {
    wfc_edition *edition = context;
    wfc_pool *pool = edition->looks.pool;
    const wfc_inputs *inputs = edition->inputs;
    const wfc_counters *counters = wfc_solver_counters(solver);
    edition->runs++;
    edition->work += counters->work;
    wfc_series_add(pool, &edition->contradictions,
                   1000.0 * (double)counters->contradictions /
                       wfc_cells_in(inputs->request.grid.size));
    if (output != NULL) {
        double figures[WFC_LOOK_FIGURES];
        WFC_TRY(wfc_seed_looks_add(&edition->looks, &inputs->request, output, figures, error));
        for (size_t i = 0; i < WFC_LOOK_FIGURES; i++) {
            wfc_series_add(pool, &edition->figures[i], figures[i]);
        }
    }
    if (output != NULL && edition->picture != NULL && edition->drawn == NULL) {
        const wfc_scene scene = {.document = inputs->document,
                                 .output = *output,
                                 .graph = inputs->graph.nodes ? &inputs->graph : NULL};
        WFC_TRY(
            wfc_write_enlarged(edition->picture, inputs->document, &scene, PICTURE_SIDE, error));
        edition->drawn = edition->picture;
    }
    return edition->work < MOST_WORK || edition->runs < LEAST_RUNS ? WFC_RUNNING : WFC_OK;
}

static wfc_status sample_edition(const wfc_diff *diff, wfc_edition *edition, wfc_error *error) {
    WFC_TRY(wfc_seed_looks_open(&edition->looks, diff->pool, edition->lint->checker, true, error));
    return wfc_sample_outputs(&(wfc_sampling){edition->lint->model, &edition->inputs->request,
                                              diff->runs, take_seed, edition},
                              error);
}

/* json_real refuses NaN, so a figure that is not known is left out. */
static json_t *change_as_json(const char *name, double old, double now, bool moved) {
    return json_pack("{so so* so* sb}", "name", wfc_json_text(name), "old", json_real(old), "new",
                     json_real(now), "moved", moved);
}

static wfc_spread share_in(const wfc_edition *edition, const char *name) {
    const uint32_t number = wfc_intern_find(&edition->looks.names, name, strlen(name));
    return number == WFC_NO_KEY ? (wfc_spread){.count = edition->looks.outputs}
                                : wfc_spread_of(edition->looks.shares[number]);
}

/* Both return whether anything moved. */
static bool compare_shares(wfc_diff *diff, double risk) {
    wfc_interner names = {.pool = diff->pool};
    const wfc_interner *const lists[] = {&diff->old.looks.names, &diff->now.looks.names};
    for (size_t list = 0; list < 2; list++) {
        for (uint32_t i = 0; i < lists[list]->count; i++) {
            wfc_intern(&names, lists[list]->keys[i], strlen(lists[list]->keys[i]));
        }
    }
    json_t *shares = json_array();
    bool any = false;
    for (uint32_t i = 0; i < names.count; i++) {
        const wfc_spread old = share_in(&diff->old, names.keys[i]);
        const wfc_spread now = share_in(&diff->now, names.keys[i]);
        const bool moved = wfc_share_has_moved(old, now, risk / names.count);
        json_array_append_new(shares, change_as_json(names.keys[i], old.mean, now.mean, moved));
        any |= moved;
    }
    json_object_set_new(diff->findings, "shares", shares);
    return any;
}

static bool compare_look(wfc_diff *diff, double risk) {
    json_t *look = json_array();
    bool any = false;
    for (wfc_look_figure figure = 0; figure < WFC_LOOK_FIGURES; figure++) {
        const wfc_spread old = wfc_spread_of(diff->old.figures[figure]);
        const wfc_spread now = wfc_spread_of(diff->now.figures[figure]);
        const bool moved = wfc_look_has_moved(figure, old, now, risk / WFC_LOOK_FIGURES);
        if (old.count + now.count > 0) {
            json_array_append_new(
                look, change_as_json(wfc_look_titles[figure], old.mean, now.mean, moved));
        }
        any |= moved;
    }
    json_object_set_new(diff->findings, "look", look);
    return any;
}

/* An edit is accepted if it changed tiles, each as the user said, and no pair among the other
 * tiles. */
static bool is_accepted(const json_t *findings) {
    const json_t *tiles = json_object_get(findings, "tiles");
    bool accepted =
        json_array_size(tiles) > 0 && json_array_size(json_object_get(findings, "pairs")) == 0;
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        accepted &= json_is_true(json_object_get(json_array_get(tiles, i), "accepted"));
    }
    return accepted;
}

static void fail_if(json_t *failures, bool failed, const char *reason) {
    if (failed) {
        json_array_append_new(failures, json_string(reason));
    }
}

static void compare_maps(wfc_diff *diff) {
    const double risk = FAMILY_RISK / 4;
    const wfc_edition *old = &diff->old;
    const wfc_edition *now = &diff->now;
    const wfc_spread before = wfc_spread_of(old->contradictions);
    const wfc_spread after = wfc_spread_of(now->contradictions);
    const bool contradictions = wfc_sure_gap(before, after, risk) > 0;
    const bool fewer =
        wfc_decline_chance(old->looks.outputs, old->runs, now->looks.outputs, now->runs) < risk;
    json_t *solving = json_pack(
        "[oo]",
        change_as_json("seeds solved", (double)old->looks.outputs / (double)old->runs,
                       (double)now->looks.outputs / (double)now->runs, fewer),
        change_as_json("contradictions in 1,000 cells", before.mean, after.mean, contradictions));
    const bool shares = compare_shares(diff, risk);
    const bool look = compare_look(diff, risk);
    const bool accepted = is_accepted(diff->findings);
    json_t *failures = json_array();
    fail_if(failures, wfc_count_remarks(now->lint, WFC_SEVERITY_ERROR) > 0, "lint found errors");
    fail_if(failures, fewer, "fewer seeds are solved");
    fail_if(failures, contradictions && after.mean > before.mean && !accepted,
            "there are more contradictions");
    fail_if(failures, shares && !accepted && !diff->acceptance.look, "tiles' shares moved");
    fail_if(failures, look && !accepted && !diff->acceptance.look, "the look moved");
    const uint32_t *size = now->inputs->request.grid.size;
    json_object_update_new(
        diff->findings, json_pack("{s[iii] s[II] so sb so}", "size", size[0], size[1], size[2],
                                  "runs", (json_int_t)old->runs, (json_int_t)now->runs, "solving",
                                  solving, "accepted", accepted, "failures", failures));
    if (old->drawn != NULL && now->drawn != NULL) {
        json_object_set_new(
            diff->findings, "pictures",
            json_pack("[oo]", wfc_json_text(old->drawn), wfc_json_text(now->drawn)));
    }
}

wfc_status wfc_diff_run(wfc_diff *diff, wfc_error *error) {
    const wfc_ruleset *old = diff->old.lint->checker->ruleset;
    const wfc_ruleset *now = diff->now.lint->checker->ruleset;
    if (old->grid != now->grid || (old->sample == NULL) != (now->sample == NULL)) {
        return WFC_REFUSE(
            error,
            "--against: the two must be for one kind of grid, and both tilesets or both samples");
    }
    diff->findings =
        json_pack("{so so}", "old", wfc_json_text(old->file), "new", wfc_json_text(now->file));
    wfc_status status = sample_edition(diff, &diff->old, error);
    status = status == WFC_OK ? sample_edition(diff, &diff->now, error) : status;
    if (status == WFC_OK && wfc_interrupted()) {
        status = WFC_REFUSE(error, "interrupted");
    }
    if (status == WFC_OK) {
        wfc_diff_tiles(diff);
        wfc_diff_pairs(diff);
        wfc_diff_holes(diff);
        wfc_diff_remarks(diff);
        compare_maps(diff);
    }
    wfc_seed_looks_close(&diff->old.looks);
    wfc_seed_looks_close(&diff->now.looks);
    return status;
}
