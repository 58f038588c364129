#include "host/seed_looks.h"

#include "pieces/checker.h"

#include <math.h>

wfc_status wfc_seed_looks_open(wfc_seed_looks *looks, wfc_pool *pool, const wfc_checker *checker,
                               bool whole_tiles, wfc_error *error) {
    *looks = (wfc_seed_looks){pool, checker, .names.pool = pool};
    WFC_TRY(wfc_look_create(checker, &looks->pooled, error));
    const wfc_ruleset *ruleset = checker->ruleset;
    const uint32_t count = wfc_look_tile_count(looks->pooled);
    looks->by_seed[0] = wfc_pool_zeroed(pool, count, sizeof(double));
    looks->by_seed[1] = wfc_pool_zeroed(pool, count, sizeof(double));
    looks->name_of = wfc_pool_array(pool, count, sizeof *looks->name_of);
    looks->weights = wfc_pool_array(pool, count, sizeof *looks->weights);
    for (uint32_t tile = 0; tile < count; tile++) {
        const char *name = whole_tiles && ruleset->sample == NULL
                               ? ruleset->tiles[checker->pieces[tile].tile].name
                               : wfc_look_tile_name(looks->pooled, tile);
        looks->name_of[tile] = wfc_intern(&looks->names, name, strlen(name));
        looks->weights[looks->name_of[tile]] =
            ruleset->sample ? NAN : wfc_look_tile_weight(looks->pooled, tile);
    }
    looks->shares = wfc_pool_zeroed(pool, looks->names.count, sizeof *looks->shares);
    return WFC_OK;
}

void wfc_seed_looks_close(wfc_seed_looks *looks) {
    wfc_look_destroy(looks->pooled);
}

double wfc_look_total(const wfc_look *look) {
    double total = 0;
    for (uint32_t tile = 0; tile < wfc_look_tile_count(look); tile++) {
        total += wfc_look_counts(look)[tile];
    }
    return total;
}

static void add_shares(wfc_seed_looks *looks, const wfc_look *own) {
    const double *counts = wfc_look_counts(own);
    const double total = wfc_look_total(own);
    for (uint32_t name = 0; name < looks->names.count; name++) {
        wfc_series_add(looks->pool, &looks->shares[name], 0);
    }
    for (uint32_t tile = 0; tile < wfc_look_tile_count(own) && total > 0; tile++) {
        looks->by_seed[looks->outputs % 2][tile] += counts[tile];
        looks->shares[looks->name_of[tile]].values[looks->outputs] += counts[tile] / total;
    }
    looks->outputs++;
}

wfc_status wfc_seed_looks_add(wfc_seed_looks *looks, const wfc_request *request,
                              const wfc_raster *output, double figures[WFC_LOOK_FIGURES],
                              wfc_error *error) {
    wfc_look *own = NULL;
    wfc_look_figures measured;
    WFC_TRY(wfc_look_create(looks->checker, &own, error));
    wfc_status status = wfc_look_add(own, request, output, error);
    status = status == WFC_OK ? wfc_look_measure(own, NULL, &measured, error) : status;
    if (status == WFC_OK) {
        wfc_list_look(&measured, figures);
        add_shares(looks, own);
        wfc_look_merge(looks->pooled, own);
    }
    wfc_look_destroy(own);
    return status;
}
