#include "run/look.h"

#include "sampling/sampling.h"
#include "support/origin.h"

#include <math.h>

enum {
    LISTED_TILES = 128, /* with more, the frequencies would swamp a results file */
};

wfc_status wfc_case_look_open(wfc_case_look *look, wfc_instance *instance, bool all_shares,
                              wfc_error *error) {
    wfc_pool *pool = &instance->pool;
    *look = (wfc_case_look){.instance = instance, .all_shares = all_shares, .names.pool = pool};
    WFC_TRY(wfc_look_create(instance->checker, &look->pooled, error));
    const uint32_t count = wfc_look_tile_count(look->pooled);
    look->by_seed[0] = wfc_pool_zeroed(pool, count, sizeof(double));
    look->by_seed[1] = wfc_pool_zeroed(pool, count, sizeof(double));
    look->name_of = wfc_pool_array(pool, count, sizeof *look->name_of);
    for (uint32_t tile = 0; tile < count; tile++) {
        const char *name = wfc_look_tile_name(look->pooled, tile);
        look->name_of[tile] = wfc_intern(&look->names, name, strlen(name));
    }
    look->shares = wfc_pool_zeroed(pool, look->names.count, sizeof *look->shares);
    return WFC_OK;
}

void wfc_case_look_close(wfc_case_look *look) {
    wfc_look_destroy(look->pooled);
}

static double total_count(const wfc_look *look) {
    double total = 0;
    for (uint32_t tile = 0; tile < wfc_look_tile_count(look); tile++) {
        total += wfc_look_counts(look)[tile];
    }
    return total;
}

static void add_shares(wfc_case_look *look, const wfc_look *own) {
    const double *counts = wfc_look_counts(own);
    const double total = total_count(own);
    for (uint32_t name = 0; name < look->names.count; name++) {
        wfc_series_add(&look->instance->pool, &look->shares[name], 0);
    }
    for (uint32_t tile = 0; tile < wfc_look_tile_count(own) && total > 0; tile++) {
        look->by_seed[look->outputs % 2][tile] += counts[tile];
        look->shares[look->name_of[tile]].values[look->outputs] += counts[tile] / total;
    }
    look->outputs++;
}

wfc_status wfc_case_look_add(wfc_case_look *look, const wfc_tile_id *tiles, wfc_trial *trial,
                             wfc_error *error) {
    const wfc_instance *instance = look->instance;
    const wfc_raster output = wfc_task_output(instance->task, tiles, instance->values);
    wfc_look *own = NULL;
    wfc_look_figures figures;
    WFC_TRY(wfc_look_create(instance->checker, &own, error));
    wfc_status status = wfc_look_add(own, &instance->inputs.request, &output, error);
    status = status == WFC_OK ? wfc_look_measure(own, NULL, &figures, error) : status;
    if (status == WFC_OK) {
        wfc_list_look(&figures, trial->look);
        add_shares(look, own);
        wfc_look_merge(look->pooled, own);
    }
    wfc_look_destroy(own);
    return status;
}

static void list_shares(wfc_pool *pool, const wfc_case_look *look, wfc_bench_case *item) {
    const bool sample = look->instance->model->ruleset->sample != NULL;
    item->shares = wfc_pool_array(pool, look->names.count, sizeof *item->shares);
    for (uint32_t name = 0; name < look->names.count; name++) {
        const wfc_spread spread = wfc_spread_of(look->shares[name]);
        item->shares[item->share_count++] = (wfc_tile_share){
            wfc_printable(pool, look->names.keys[name]), spread.mean, spread.deviation,
            sample ? NAN : wfc_look_tile_weight(look->pooled, name)};
    }
}

wfc_status wfc_case_look_finish(wfc_pool *pool, const wfc_case_look *look,
                                const wfc_case_look *reference, const double *small_counts,
                                wfc_bench_case *item, wfc_error *error) {
    if (look->outputs == 0) {
        return WFC_OK;
    }
    wfc_look_figures figures;
    WFC_TRY(wfc_look_measure(look->pooled, small_counts, &figures, error));
    wfc_list_look(&figures, item->look);
    const uint32_t count = wfc_look_tile_count(look->pooled);
    const double *counts = wfc_look_counts(look->pooled);
    const double total = total_count(look->pooled);
    for (uint32_t tile = 0; tile < count && count <= LISTED_TILES; tile++) {
        wfc_series_add(pool, &item->lists[WFC_LIST_FREQUENCIES], counts[tile] / total);
    }
    if (look->names.count <= LISTED_TILES || look->all_shares) {
        list_shares(pool, look, item);
    }
    if (reference != NULL) {
        item->figures[WFC_FIGURE_FROM_REFERENCE] =
            wfc_total_variation(counts, wfc_look_counts(reference->pooled), count);
    }
    item->figures[WFC_FIGURE_FROM_ITSELF] =
        wfc_total_variation(look->by_seed[0], look->by_seed[1], count);
    return WFC_OK;
}

wfc_status wfc_count_small_maps(wfc_pool *pool, const wfc_instance *instance, const double **counts,
                                wfc_error *error) {
    wfc_look *maps = NULL;
    WFC_TRY(wfc_look_create(instance->checker, &maps, error));
    const wfc_status status = wfc_look_add_small_maps(maps, instance->model, error);
    *counts =
        wfc_pool_copy(pool, wfc_look_counts(maps), wfc_look_tile_count(maps), sizeof **counts);
    wfc_look_destroy(maps);
    return status;
}
