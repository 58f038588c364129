/* Gathering outputs into a look, and the figures that come from its counts. */
#include "look/sums.h"

#include <math.h>

wfc_status wfc_look_create(const wfc_checker *checker, wfc_look **look, wfc_error *error) {
    *look = NULL;
    wfc_pool pool = wfc_pool_make(&checker->pool.allocator);
    wfc_look *made = wfc_pool_array(&pool, 1, sizeof *made);
    if (made == NULL) {
        return wfc_out_of_memory(error);
    }
    const uint32_t tiles =
        checker->ruleset->sample ? checker->patterns.count : checker->piece_count;
    *made = (wfc_look){.pool = pool, .checker = checker, .tile_count = tiles};
    wfc_list_offsets(made);
    made->row_count = 1 + WFC_LOOK_PARTS + 2 * (size_t)made->offset_count;
    made->counts = wfc_pool_zeroed(&made->pool, made->row_count * tiles, sizeof *made->counts);
    if (made->pool.failed) {
        wfc_look_destroy(made);
        return wfc_out_of_memory(error);
    }
    made->parts = made->counts + tiles;
    made->covariances = made->parts + (size_t)WFC_LOOK_PARTS * tiles;
    made->variances = made->covariances + (size_t)made->offset_count * tiles;
    *look = made;
    return WFC_OK;
}

void wfc_look_destroy(wfc_look *look) {
    if (look != NULL) {
        wfc_pool_release(&look->pool);
    }
}

static wfc_status add_output(wfc_look *look, const wfc_request *request, const wfc_raster *output,
                             wfc_pool *pool, wfc_error *error) {
    wfc_demands demands;
    WFC_TRY(wfc_admit_output(look->checker, request, output, error));
    WFC_TRY(wfc_demands_read(look->checker, request, pool, &demands, error));
    uint32_t *room = wfc_pool_array(pool, look->tile_count, 3 * sizeof *room);
    wfc_tiling tiling;
    if (room == NULL || !wfc_read_tiling(&demands, output, pool, &tiling)) {
        return wfc_out_of_memory(error);
    }
    wfc_count_parts(look, &demands, &tiling, pool);
    if (pool->failed) {
        return wfc_out_of_memory(error);
    }
    wfc_count_repeats(look, &tiling, room);
    look->outputs++;
    return WFC_OK;
}

wfc_status wfc_look_add(wfc_look *look, const wfc_request *request, const wfc_raster *output,
                        wfc_error *error) {
    wfc_pool pool = wfc_pool_make(&look->pool.allocator);
    const wfc_status status = add_output(look, request, output, &pool, error);
    wfc_pool_release(&pool);
    return status;
}

void wfc_look_merge(wfc_look *look, const wfc_look *other) {
    for (size_t i = 0; i < look->row_count * look->tile_count; i++) {
        look->counts[i] += other->counts[i];
    }
    look->outputs += other->outputs;
}

uint32_t wfc_look_tile_count(const wfc_look *look) {
    return look->tile_count;
}

const double *wfc_look_counts(const wfc_look *look) {
    return look->counts;
}

static double sum_of(const double *counts, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += counts[i];
    }
    return sum;
}

double wfc_total_variation(const double *first, const double *second, size_t count) {
    const double first_sum = sum_of(first, count);
    const double second_sum = sum_of(second, count);
    if (first_sum <= 0 || second_sum <= 0) {
        return NAN;
    }
    double distance = 0;
    for (size_t i = 0; i < count; i++) {
        distance += fabs(first[i] / first_sum - second[i] / second_sum);
    }
    return distance / 2;
}

static void measure_shares(const wfc_look *look, double *weights, wfc_look_figures *figures) {
    const uint32_t tiles = look->tile_count;
    const double total = sum_of(look->counts, tiles);
    double entropy = 0;
    for (uint32_t tile = 0; tile < tiles; tile++) {
        const double share = look->counts[tile] / total;
        weights[tile] = wfc_look_tile_weight(look, tile);
        figures->used += share > 0;
        entropy -= share > 0 ? share * log(share) : 0;
    }
    figures->variety = exp(entropy);
    figures->from_weights = wfc_total_variation(look->counts, weights, tiles);
    for (size_t part = 0; part < WFC_LOOK_PARTS; part++) {
        figures->unevenness =
            fmax(figures->unevenness,
                 wfc_total_variation(look->parts + part * tiles, look->counts, tiles));
    }
}

wfc_status wfc_look_measure(const wfc_look *look, const double *small_counts,
                            wfc_look_figures *figures, wfc_error *error) {
    *figures = (wfc_look_figures){.outputs = look->outputs,
                                  .variety = NAN,
                                  .from_weights = NAN,
                                  .drift_with_size = NAN,
                                  .unevenness = NAN,
                                  .stripes = NAN};
    if (sum_of(look->counts, look->tile_count) == 0) {
        return WFC_OK;
    }
    if (small_counts != NULL) {
        figures->drift_with_size =
            wfc_total_variation(look->counts, small_counts, look->tile_count);
    }
    wfc_pool pool = wfc_pool_make(&look->pool.allocator);
    double *weights = wfc_pool_array(&pool, look->tile_count, sizeof *weights);
    if (weights != NULL) {
        measure_shares(look, weights, figures);
        wfc_measure_stripes(look, &pool, figures);
    }
    const bool failed = pool.failed;
    wfc_pool_release(&pool);
    return failed ? wfc_out_of_memory(error) : WFC_OK;
}
