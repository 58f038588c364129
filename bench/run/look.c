#include "run/look.h"

#include "sampling/sampling.h"
#include "support/origin.h"

enum {
    LISTED_TILES = 128, /* with more, the frequencies would swamp a results file */
};

static void list_shares(wfc_pool *pool, const wfc_seed_looks *looks, wfc_bench_case *item) {
    item->shares = wfc_pool_array(pool, looks->names.count, sizeof *item->shares);
    for (uint32_t name = 0; name < looks->names.count; name++) {
        const wfc_spread spread = wfc_spread_of(looks->shares[name]);
        item->shares[item->share_count++] =
            (wfc_tile_share){wfc_printable(pool, looks->names.keys[name]), spread.mean,
                             spread.deviation, looks->weights[name]};
    }
}

wfc_status wfc_record_look(const wfc_group *group, const wfc_seed_looks *looks,
                           const wfc_seed_looks *reference, wfc_bench_case *item,
                           wfc_error *error) {
    if (looks->outputs == 0) {
        return WFC_OK;
    }
    wfc_pool *pool = group->scratch->pool;
    wfc_look_figures figures;
    WFC_TRY(wfc_look_measure(looks->pooled, group->small_counts, &figures, error));
    wfc_list_look(&figures, item->look);
    const uint32_t count = wfc_look_tile_count(looks->pooled);
    const double *counts = wfc_look_counts(looks->pooled);
    const double total = wfc_look_total(looks->pooled);
    for (uint32_t tile = 0; tile < count && count <= LISTED_TILES; tile++) {
        wfc_series_add(pool, &item->lists[WFC_LIST_FREQUENCIES], counts[tile] / total);
    }
    if (looks->names.count <= LISTED_TILES || group->gate) {
        list_shares(pool, looks, item);
    }
    if (reference != NULL) {
        item->figures[WFC_FIGURE_FROM_REFERENCE] =
            wfc_total_variation(counts, wfc_look_counts(reference->pooled), count);
    }
    item->figures[WFC_FIGURE_FROM_ITSELF] =
        wfc_total_variation(looks->by_seed[0], looks->by_seed[1], count);
    return WFC_OK;
}

wfc_status wfc_count_small_maps(wfc_pool *pool, const wfc_bench_instance *instance,
                                const double **counts, wfc_error *error) {
    wfc_look *maps = NULL;
    WFC_TRY(wfc_look_create(instance->checker, &maps, error));
    const wfc_status status = wfc_look_add_small_maps(maps, instance->model, error);
    *counts =
        wfc_pool_copy(pool, wfc_look_counts(maps), wfc_look_tile_count(maps), sizeof **counts);
    wfc_look_destroy(maps);
    return status;
}
