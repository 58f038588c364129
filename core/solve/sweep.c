#include "solve/sweep.h"

enum {
    SHELL_PART = 256, /* a long shell is admitted in parts, to stay in the cache */
};

void wfc_sweep_begin(wfc_sweep *sweep, wfc_wave *wave, wfc_spread spread) {
    const uint32_t *size = wave->topology.grid.size;
    const wfc_grid *grid = &wave->topology.grid;
    sweep->spread = spread;
    sweep->corners = spread == WFC_SPREAD_SQUARES && !wfc_wraps_sideways(grid) &&
                     (grid->kind == WFC_GRID_SQUARE || grid->kind == WFC_GRID_CUBE);
    sweep->waiting[0] = (wfc_box){.size = {size[0], size[1], size[2]}};
    sweep->waiting_count = 1;
    sweep->inner.count = 0;
    sweep->outer.count = 0;
    sweep->grown = 0;
    sweep->origin = size[0] / 2 + size[0] * (size[1] / 2 + size[1] * (size[2] / 2));
    wave->first_widened = 0;
    wave->ordering = WFC_CELL_ADMITTED;
    wfc_buckets_clear(&wave->buckets);
}

/* Cells in a row mostly share a key, and go to its bucket together. */
WFC_INLINE void admit(wfc_wave *wave, uint32_t cell, uint32_t end) {
    wfc_cell *cells = wave->cells;
    while (cell < end) {
        const uint8_t key = cells[cell].key;
        cells[cell].flags |= WFC_CELL_ADMITTED;
        wfc_buckets_push(&wave->buckets, cell++, key);
        wfc_bucket *bucket = &wave->buckets.by_key[key];
        uint32_t *entry = bucket->end;
        const size_t room = (size_t)(bucket->limit - entry);
        for (const uint32_t stop = room < end - cell ? cell + (uint32_t)room : end;
             cell < stop && cells[cell].key == key; cell++) {
            cells[cell].flags |= WFC_CELL_ADMITTED;
            *entry++ = cell;
        }
        bucket->end = entry;
    }
}

/* A graph's numbering says nothing of its shape, so it is one patch. */
static wfc_box take_patch(wfc_sweep *sweep, bool divisible) {
    wfc_box box = sweep->waiting[--sweep->waiting_count];
    while (divisible && box.size[0] * box.size[1] * box.size[2] > WFC_PATCH_CELLS) {
        uint32_t longest = box.size[1] > box.size[0] ? 1 : 0;
        longest = box.size[2] > box.size[longest] ? 2 : longest;
        wfc_box *far = &sweep->waiting[sweep->waiting_count++];
        *far = box;
        box.size[longest] /= 2;
        far->corner[longest] += box.size[longest];
        far->size[longest] -= box.size[longest];
    }
    return box;
}

static bool admit_patch(wfc_sweep *sweep, wfc_wave *wave) {
    if (sweep->waiting_count == 0) {
        return false;
    }
    const wfc_box box = take_patch(sweep, wave->topology.first_arc == NULL);
    const uint32_t *size = wave->topology.grid.size;
    for (uint32_t z = box.corner[2]; z < box.corner[2] + box.size[2]; z++) {
        for (uint32_t y = box.corner[1]; y < box.corner[1] + box.size[1]; y++) {
            const uint32_t first = box.corner[0] + size[0] * (y + size[1] * z);
            admit(wave, first, first + box.size[0]);
        }
    }
    return true;
}

static bool is_waiting(const wfc_wave *wave, uint32_t cell) {
    return (wave->cells[cell].flags & (WFC_CELL_ADMITTED | WFC_CELL_REMOVED)) == 0;
}

static void add_to_shell(wfc_shell *shell, wfc_wave *wave, uint32_t cell) {
    if (is_waiting(wave, cell) && wfc_pool_reserve(wave->pool, &shell->cells, &shell->capacity,
                                                   shell->count + 1, sizeof *shell->cells)) {
        shell->cells[shell->count++] = cell;
        admit(wave, cell, cell + 1);
    }
}

/* At first, and again for each part of the grid that is cut off from the rest. */
static bool admit_origin(wfc_sweep *sweep, wfc_wave *wave) {
    for (uint32_t tried = 0; tried < wave->cell_count; tried++) {
        if (is_waiting(wave, sweep->origin)) {
            add_to_shell(&sweep->outer, wave, sweep->origin);
            return true;
        }
        sweep->origin = sweep->origin + 1 < wave->cell_count ? sweep->origin + 1 : 0;
    }
    return false;
}

static void admit_neighbours(wfc_sweep *sweep, wfc_wave *wave, uint32_t cell) {
    for (uint32_t k = 0, arcs = wfc_arc_count(wave, cell); k < arcs; k++) {
        const uint32_t neighbour = wfc_arc_of(wave, cell, k).cell;
        add_to_shell(&sweep->outer, wave, neighbour);
        if (sweep->corners && k <= WFC_FACE_NEG_X && !wfc_is_removed(wave, neighbour)) {
            add_to_shell(&sweep->outer, wave, wfc_arc_of(wave, neighbour, WFC_FACE_POS_Y).cell);
            add_to_shell(&sweep->outer, wave, wfc_arc_of(wave, neighbour, WFC_FACE_NEG_Y).cell);
        }
    }
}

static bool admit_shell(wfc_sweep *sweep, wfc_wave *wave) {
    if (sweep->grown == sweep->inner.count) {
        const wfc_shell spent = {sweep->inner.cells, 0, sweep->inner.capacity};
        sweep->inner = sweep->outer;
        sweep->outer = spent;
        sweep->grown = 0;
    }
    if (sweep->inner.count == 0) {
        return admit_origin(sweep, wave);
    }
    for (uint32_t i = 0; i < SHELL_PART && sweep->grown < sweep->inner.count; i++) {
        admit_neighbours(sweep, wave, sweep->inner.cells[sweep->grown++]);
    }
    return true;
}

bool wfc_sweep_on(wfc_sweep *sweep, wfc_wave *wave) {
    return !wave->pool->failed && (sweep->spread == WFC_SPREAD_PATCHES ? admit_patch(sweep, wave)
                                                                       : admit_shell(sweep, wave));
}
