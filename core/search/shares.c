#include "search/mix.h"

#include <math.h>

#include "rules/rules_internal.h"

enum {
    PARTS = 4, /* along each axis */
};

void wfc_shares_init(wfc_shares *shares, wfc_search *search) {
    const wfc_grid *grid = &search->wave.topology.grid;
    uint32_t axes = 0;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        axes += grid->size[axis] > 1;
    }
    const uint32_t widest = WFC_AREA_BITS / wfc_max(axes, 1);
    *shares = (wfc_shares){.tile_count = search->rules->tile_count, .area_count = 1};
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        const uint32_t size = grid->size[axis];
        shares->shift[axis] = wfc_min(widest, wfc_highest_bit(size / PARTS | 8));
        shares->across[axis] = wfc_max(((size >> (shares->shift[axis] - 1)) + 1) / 2, 1);
        shares->area_count *= shares->across[axis];
    }
    wfc_pool *pool = &search->pool;
    const size_t rows = (size_t)shares->area_count + 1;
    const size_t maps = search->drawer.map_count;
    shares->wanted_stride = maps > 0 ? shares->tile_count : 0;
    shares->cells = wfc_pool_array(pool, rows, sizeof *shares->cells);
    shares->counts = wfc_pool_array(pool, rows, shares->tile_count * sizeof *shares->counts);
    shares->root_wanted =
        wfc_pool_array(pool, maps > 0 ? rows : 1, shares->tile_count * sizeof *shares->root_wanted);
    shares->factors = wfc_pool_array(pool, rows, maps * sizeof *shares->factors);
}

static uint32_t place_along(const wfc_shares *shares, uint32_t axis, uint32_t position) {
    return wfc_min(position >> shares->shift[axis], shares->across[axis] - 1);
}

uint32_t wfc_area_at(const wfc_shares *shares, const uint32_t at[WFC_AXES]) {
    return place_along(shares, 0, at[0]) +
           shares->across[0] *
               (place_along(shares, 1, at[1]) + shares->across[1] * place_along(shares, 2, at[2]));
}

static uint32_t area_of(const wfc_shares *shares, const wfc_grid *grid, uint32_t cell) {
    const uint32_t line = cell / grid->size[0];
    return wfc_area_at(
        shares, (uint32_t[]){cell % grid->size[0], line % grid->size[1], line / grid->size[1]});
}

wfc_box wfc_area_box(const wfc_shares *shares, const wfc_grid *grid, uint32_t area) {
    wfc_box box;
    for (uint32_t axis = 0; axis < WFC_AXES; area /= shares->across[axis++]) {
        const uint32_t place = area % shares->across[axis];
        box.corner[axis] = place << shares->shift[axis];
        box.size[axis] = place + 1 < shares->across[axis] ? 1U << shares->shift[axis]
                                                          : grid->size[axis] - box.corner[axis];
    }
    return box;
}

static float *wanted_in(const wfc_shares *shares, uint32_t area) {
    return shares->root_wanted + area * shares->wanted_stride;
}

static double wanted_share(const wfc_shares *shares, uint32_t area, uint32_t tile) {
    const double root = wanted_in(shares, area)[tile];
    return root * root;
}

/* Some cells in a row, all in one area. */
static void count_run(wfc_shares *shares, const wfc_search *search, uint32_t first, uint32_t end) {
    const wfc_wave *wave = &search->wave;
    const wfc_drawer *drawer = &search->drawer;
    const uint32_t area = area_of(shares, &wave->topology.grid, first);
    uint32_t *counts = wfc_counts_in(shares, area);
    const wfc_cell *cells = wave->cells;
    const uint64_t *narrow = wave->words == 1 ? wave->domains : NULL;
    uint32_t present = 0;
    for (uint32_t cell = first; cell < end; cell++) {
        if ((cells[cell].flags & WFC_CELL_REMOVED) == 0) {
            counts[narrow != NULL ? wfc_lowest_bit(narrow[cell]) : wfc_only_tile(wave, cell)]++;
            present++;
        }
    }
    shares->cells[area] += present;
    for (size_t map = 0; map < drawer->map_count; map++) {
        for (uint32_t cell = first; cell < end; cell++) {
            shares->factors[area * drawer->map_count + map] +=
                wfc_is_removed(wave, cell) ? 0 : drawer->map_factors[map][cell];
        }
    }
}

static void count_cells(wfc_shares *shares, const wfc_search *search, uint32_t first,
                        uint32_t end) {
    const uint32_t width = search->wave.topology.grid.size[0];
    for (uint32_t cell = first, stop = 0; cell < end; cell = stop) {
        const uint32_t x = cell % width;
        const uint32_t next_x = wfc_min(((x >> shares->shift[0]) + 1) << shares->shift[0], width);
        stop = wfc_min(cell + (next_x - x), end);
        count_run(shares, search, cell, stop);
    }
}

typedef struct census {
    wfc_shares *shares;
    const wfc_search *search;
} census;

/* A band is a row of areas, so no two share a count. */
static void count_band(void *data, uint32_t band, uint32_t thread) {
    (void)thread;
    const census *self = data;
    const wfc_grid *grid = &self->search->wave.topology.grid;
    const wfc_box box = wfc_area_box(self->shares, grid, band * self->shares->across[0]);
    for (uint32_t z = box.corner[2]; z < box.corner[2] + box.size[2]; z++) {
        const uint32_t first = grid->size[0] * (box.corner[1] + grid->size[1] * z);
        count_cells(self->shares, self->search, first, first + grid->size[0] * box.size[1]);
    }
}

void wfc_shares_count(wfc_shares *shares, wfc_search *search, uint32_t first, uint32_t end) {
    const wfc_threads *threads = search->constraints.scene.threads;
    const uint32_t whole = shares->area_count;
    if (first == 0) {
        memset(shares->cells, 0, (whole + 1) * sizeof *shares->cells);
        memset(shares->counts, 0,
               (size_t)(whole + 1) * shares->tile_count * sizeof *shares->counts);
        memset(shares->factors, 0,
               (whole + 1) * search->drawer.map_count * sizeof *shares->factors);
        shares->counted = threads != NULL;
        if (threads != NULL) {
            wfc_run_tasks(threads, count_band, &(census){shares, search},
                          whole / shares->across[0]);
        }
    }
    if (!shares->counted) {
        count_cells(shares, search, first, end);
    }
    for (uint32_t area = 0; end == search->wave.cell_count && area < whole; area++) {
        shares->cells[whole] += shares->cells[area];
        for (uint32_t tile = 0; tile < shares->tile_count; tile++) {
            wfc_counts_in(shares, whole)[tile] += wfc_counts_in(shares, area)[tile];
        }
    }
    search->wave.counters.work += (uint64_t)(end - first) * search->wave.words / 8;
}

static void normalise(double *target, uint32_t count) {
    double total = 0;
    for (uint32_t tile = 0; tile < count; tile++) {
        total += target[tile];
    }
    for (uint32_t tile = 0; total > 0 && tile < count; tile++) {
        target[tile] /= total;
    }
}

/* Scales a count's tiles, and the others, by as little as brings it within its limits. */
static void fit_count(const wfc_constraint_state *count, double *target) {
    const uint32_t tile_count = count->scene->rules->tile_count;
    double share = 0;
    for (uint32_t tile = 0; tile < tile_count; tile++) {
        share += wfc_bits_has(count->tiles, tile) ? target[tile] : 0;
    }
    const double present = count->scene->present;
    const double fitted = fmin(fmax(share, count->least / present), count->most / present);
    for (uint32_t tile = 0; share > 1e-9 && share < 1 - 1e-9 && tile < tile_count; tile++) {
        target[tile] *=
            wfc_bits_has(count->tiles, tile) ? fitted / share : (1 - fitted) / (1 - share);
    }
}

static void aim_with_maps(wfc_shares *shares, const wfc_search *search, const double *target) {
    const wfc_drawer *drawer = &search->drawer;
    float *overall = wanted_in(shares, shares->area_count);
    memset(overall, 0, shares->tile_count * sizeof *overall);
    for (uint32_t area = 0; area < shares->area_count; area++) {
        const double cells = wfc_max(shares->cells[area], 1);
        float *wanted = wanted_in(shares, area);
        double total = 1e-30;
        for (uint32_t tile = 0; tile < shares->tile_count; tile++) {
            double share = target[tile];
            for (size_t map = 0; map < drawer->map_count; map++) {
                const bool mapped =
                    wfc_bits_has(drawer->map_tiles + map * search->wave.words, tile);
                share = fmin(
                    share * (mapped ? shares->factors[area * drawer->map_count + map] / cells : 1),
                    1e30);
            }
            wanted[tile] = (float)share;
            total += share;
        }
        for (uint32_t tile = 0; tile < shares->tile_count; tile++) {
            overall[tile] +=
                (float)(wanted[tile] / total * cells / search->constraints.scene.present);
            wanted[tile] = (float)sqrt(wanted[tile] / total);
        }
    }
    for (uint32_t tile = 0; tile < shares->tile_count; tile++) {
        overall[tile] = sqrtf(overall[tile]);
    }
}

void wfc_shares_aim(wfc_shares *shares, const wfc_search *search, double *target) {
    const wfc_constraints *constraints = &search->constraints;
    normalise(target, shares->tile_count);
    for (size_t i = 0; i < 4 * constraints->count; i++) {
        const wfc_constraint_state *item = &constraints->items[i % constraints->count];
        if (item->tiles != NULL) {
            fit_count(item, target);
        }
    }
    if (search->drawer.map_count > 0) {
        aim_with_maps(shares, search, target);
        return;
    }
    for (uint32_t tile = 0; tile < shares->tile_count; tile++) {
        shares->root_wanted[tile] = (float)sqrt(target[tile]);
    }
}

/* The mean gap between a share and its count in so many independent cells. */
static double chance_gap(double share, double cells) {
    return fmin(0.8 * sqrt(share * fabs(1 - share) / cells), 2 * share);
}

double wfc_shares_excess(const wfc_shares *shares, uint32_t area) {
    const double cells = shares->cells[area];
    double gaps = 0;
    for (uint32_t tile = 0; cells > 0 && tile < shares->tile_count; tile++) {
        const double wanted = wanted_share(shares, area, tile);
        gaps +=
            fabs(wfc_counts_in(shares, area)[tile] / cells - wanted) - chance_gap(wanted, cells);
    }
    return gaps / 2;
}

wfc_missing wfc_shares_missing(const wfc_shares *shares) {
    const uint32_t whole = shares->area_count;
    wfc_missing missing = {0};
    for (uint32_t tile = 0; tile < shares->tile_count; tile++) {
        const double wanted = wanted_share(shares, whole, tile);
        if (wfc_counts_in(shares, whole)[tile] == 0 && wanted * shares->cells[whole] >= 1) {
            missing.tiles++;
            missing.share += wanted;
        }
    }
    return missing;
}

double wfc_shares_most_surplus(const wfc_shares *shares) {
    const uint32_t whole = shares->area_count;
    double most = 0;
    for (uint32_t tile = 0; tile < shares->tile_count; tile++) {
        const double wanted = wanted_share(shares, whole, tile);
        const double surplus =
            (double)wfc_counts_in(shares, whole)[tile] / shares->cells[whole] - wanted;
        most = surplus > most ? surplus : most;
    }
    return most;
}

uint32_t wfc_part_of(const wfc_shares *shares, uint32_t area) {
    return area % shares->across[0] * PARTS / shares->across[0] +
           area / shares->across[0] % shares->across[1] * PARTS / shares->across[1] * PARTS;
}

wfc_unevenness wfc_shares_unevenness(const wfc_shares *shares) {
    double cells[PARTS * PARTS] = {0};
    double gaps[PARTS * PARTS] = {0};
    for (uint32_t area = 0; area < shares->area_count; area++) {
        cells[wfc_part_of(shares, area)] += shares->cells[area];
    }
    for (uint32_t tile = 0; tile < shares->tile_count; tile++) {
        const double share = (double)wfc_counts_in(shares, shares->area_count)[tile] /
                             wfc_max(shares->cells[shares->area_count], 1);
        double counts[PARTS * PARTS] = {0};
        for (uint32_t area = 0; area < shares->area_count; area++) {
            counts[wfc_part_of(shares, area)] += wfc_counts_in(shares, area)[tile];
        }
        for (uint32_t part = 0; part < PARTS * PARTS; part++) {
            gaps[part] += cells[part] > 0 ? fabs(counts[part] / cells[part] - share) -
                                                2 * chance_gap(share, cells[part])
                                          : 0;
        }
    }
    wfc_unevenness found = {0};
    for (uint32_t part = 0; part < PARTS * PARTS; part++) {
        /* Not fmax, whose vectorised loop crashes GCC 12 for Arm. */
        found.most = gaps[part] / 2 > found.most ? gaps[part] / 2 : found.most;
        found.parts |= (uint32_t)(gaps[part] / 2 > WFC_EVENED) << part;
    }
    return found;
}

double wfc_shares_score(const wfc_shares *shares) {
    double score = 0;
    for (uint32_t area = 0; area <= shares->area_count; area++) {
        for (uint32_t tile = 0; tile < shares->tile_count; tile++) {
            score += wanted_in(shares, area)[tile] *
                     sqrt((double)wfc_counts_in(shares, area)[tile] * shares->cells[area]);
        }
    }
    return score / 2 / shares->cells[shares->area_count];
}

static float move_one(wfc_shares *shares, uint32_t area, wfc_tile_id from, wfc_tile_id to) {
    uint32_t *counts = wfc_counts_in(shares, area);
    const float *wanted = wanted_in(shares, area);
    const float had = (float)counts[from]--;
    const float has = (float)++counts[to];
    /* √n - √(n - 1), without the cancellation. */
    return sqrtf((float)shares->cells[area]) * (wanted[to] / (sqrtf(has) + sqrtf(has - 1)) -
                                                wanted[from] / (sqrtf(had) + sqrtf(had - 1)));
}

double wfc_shares_enter(wfc_shares *shares, const wfc_grid *grid, wfc_changes changes, bool undo) {
    double gain = 0;
    for (size_t i = 0; i < changes.count; i++) {
        const wfc_change change = changes.items[i];
        const wfc_tile_id from = undo ? change.after : change.before;
        const wfc_tile_id to = undo ? change.before : change.after;
        gain += move_one(shares, area_of(shares, grid, change.cell), from, to);
        gain += move_one(shares, shares->area_count, from, to);
    }
    return gain / 2;
}

static float need_in(const wfc_shares *shares, uint32_t area, uint32_t tile) {
    const float half = 0.5F; /* a cell, so that the need of a missing tile is finite */
    return (wanted_in(shares, area)[tile] * wanted_in(shares, area)[tile] *
                (float)shares->cells[area] +
            half) /
           ((float)wfc_counts_in(shares, area)[tile] + half);
}

float wfc_shares_need(const wfc_shares *shares, uint32_t area, uint32_t tile) {
    return sqrtf(need_in(shares, area, tile) * need_in(shares, shares->area_count, tile));
}
