#include "wave/wave.h"

#include <string.h>

#include "support/tasks.h"

/* All but the first and last of a row are alike. */
static void set_shapes(void *data, uint32_t begin, uint32_t end) {
    const wfc_wave *wave = data;
    const wfc_grid *grid = &wave->topology.grid;
    const uint32_t width = grid->size[0];
    wfc_cell *cells = wave->cells;
    for (uint32_t cell = begin; cell < end;) {
        const uint32_t at[WFC_AXES] = {cell % width, cell / width % grid->size[1],
                                       cell / width / grid->size[1]};
        const wfc_cell alike = {.flags = wfc_shape_at(grid, at)};
        const uint32_t length = at[0] == 0 || at[0] + 1 == width ? 1 : width - 1 - at[0];
        for (const uint32_t stop = wfc_min(cell + length, end); cell < stop; cell++) {
            cells[cell] = alike;
        }
    }
}

bool wfc_wave_init(wfc_wave *wave, const wfc_grid *grid, uint32_t tile_count,
                   const wfc_threads *threads, wfc_pool *pool) {
    wave->pool = pool;
    wave->trail.reason = WFC_REASON_CHOICE;
    wave->cell_count = wfc_grid_cell_count(grid);
    wave->words = wfc_domain_words(tile_count);
    const size_t cells = (size_t)wave->cell_count + 1;
    wave->domains = wfc_pool_array(pool, cells, wave->words * sizeof *wave->domains);
    wave->cells = wfc_pool_array(pool, cells, sizeof *wave->cells);
    if (pool->failed || !wfc_topology_init(&wave->topology, grid, pool)) {
        return false;
    }
    wfc_run_spans(threads, set_shapes, wave, wave->cell_count);
    wave->cells[wave->cell_count] = (wfc_cell){.flags = WFC_CELL_REMOVED};
    memset(wfc_domain(wave, wave->cell_count), 0, wave->words * sizeof *wave->domains);
    wave->buckets.cells = wave->cells;
    wave->buckets.pool = pool;
    wfc_buckets_clear(&wave->buckets);
    return true;
}

bool wfc_wave_make_room(wfc_wave *wave, size_t changes) {
    wfc_queue *queue = &wave->queue;
    const size_t forgotten = wfc_queue_history(queue);
    if (forgotten > queue->capacity / 2) {
        queue->head -= forgotten;
        queue->tail -= forgotten;
        memmove(queue->cells, queue->cells + forgotten, queue->tail * sizeof *queue->cells);
    }
    wfc_trail *trail = &wave->trail;
    return wfc_pool_reserve(wave->pool, &queue->cells, &queue->capacity, queue->tail + changes,
                            sizeof *queue->cells) &&
           (!trail->recording ||
            wfc_pool_reserve(wave->pool, &trail->words, &trail->capacity,
                             trail->length + changes * (wave->words + 1), sizeof *trail->words));
}

void wfc_wave_enqueue(wfc_wave *wave, uint32_t cell) {
    if (wave->cells[cell].marks == 0 && !wfc_is_removed(wave, cell) &&
        (wave->queue.tail < wave->queue.capacity || wfc_wave_make_room(wave, 1))) {
        wave->queue.cells[wave->queue.tail++] = cell;
        wave->cells[cell].marks = WFC_MARK_QUEUED;
    }
}

void wfc_wave_clear_queue(wfc_wave *wave) {
    for (size_t i = wave->queue.head; i < wave->queue.tail; i++) {
        wave->cells[wave->queue.cells[i]].marks = 0;
    }
    wave->queue.head = 0;
    wave->queue.tail = 0;
}

bool wfc_wave_ban(wfc_wave *wave, uint32_t cell, uint32_t tile) {
    uint64_t *domain = wfc_wave_tile(wave, cell) == tile ? NULL : wfc_wave_change(wave, cell);
    if (domain != NULL) {
        wfc_bits_remove(domain, tile);
    }
    return domain != NULL;
}

bool wfc_wave_narrow(wfc_wave *wave, uint32_t cell, const uint64_t *tiles) {
    if (wfc_bits_within(wfc_domain(wave, cell), tiles, wave->words)) {
        return true;
    }
    const bool possible = wfc_bits_meet(wfc_domain(wave, cell), tiles, wave->words);
    uint64_t *domain = possible ? wfc_wave_change(wave, cell) : NULL;
    if (domain != NULL) {
        wfc_bits_keep(domain, tiles, wave->words);
    }
    return domain != NULL;
}

static void note_widened(wfc_wave *wave, uint32_t cell) {
    wave->first_widened = cell < wave->first_widened ? cell : wave->first_widened;
    wave->buckets.widened = true;
}

void wfc_wave_assign(wfc_wave *wave, uint32_t cell, const uint64_t *domain) {
    uint64_t *changed = wfc_wave_change(wave, cell);
    if (changed != NULL) {
        wfc_bits_copy(changed, domain, wave->words);
        note_widened(wave, cell);
    }
}

void wfc_wave_undo(wfc_wave *wave, size_t mark) {
    wfc_trail *trail = &wave->trail;
    while (trail->length > mark) {
        trail->length -= wave->words + 1;
        const uint32_t cell = (uint32_t)trail->words[trail->length];
        wfc_bits_copy(wfc_domain(wave, cell), trail->words + trail->length + 1, wave->words);
        note_widened(wave, cell);
        wfc_wave_enqueue(wave, cell);
    }
}

WFC_INLINE wfc_tile_id tile_of(const uint64_t *domain, uint32_t words) {
    wfc_tile_id tile = WFC_TILE_REMOVED;
    for (uint32_t i = 0; i < words; i++) {
        if (domain[i] != 0) {
            if (tile != WFC_TILE_REMOVED || (domain[i] & (domain[i] - 1)) != 0) {
                return WFC_TILE_UNDECIDED;
            }
            tile = (wfc_tile_id)(i * 64 + wfc_lowest_bit(domain[i]));
        }
    }
    return tile;
}

wfc_tile_id wfc_wave_tile(const wfc_wave *wave, uint32_t cell) {
    return tile_of(wfc_domain(wave, cell), wave->words);
}

void wfc_wave_tiles(const wfc_wave *wave, uint32_t begin, uint32_t end, wfc_tile_id *tiles) {
    for (uint32_t cell = begin; cell < end; cell++) {
        tiles[cell] =
            wave->words == 1 ? tile_of(wave->domains + cell, 1) : wfc_wave_tile(wave, cell);
    }
}
