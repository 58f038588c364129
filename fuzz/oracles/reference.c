#include "oracles/reference.h"

#include "pieces/layout.h"

#include <string.h>

static bool *tiles_of(const wfc_reference *wave, uint32_t cell) {
    return wave->possible + (size_t)cell * wave->tile_count;
}

bool wfc_reference_init(wfc_reference *wave, const wfc_problem *problem, wfc_pool *pool) {
    const uint32_t cells = wfc_grid_cell_count(&problem->grid);
    const uint32_t tiles = wfc_rules_tile_count(problem->rules);
    *wave = (wfc_reference){.problem = problem,
                            .cell_count = cells,
                            .tile_count = tiles,
                            .possible = wfc_pool_array(pool, cells, tiles * sizeof(bool)),
                            .removed = wfc_pool_array(pool, cells, sizeof(bool)),
                            .changed = wfc_pool_array(pool, cells, sizeof(bool)),
                            .scratch = wfc_pool_array(pool, tiles, sizeof(wfc_tile_id))};
    return !pool->failed;
}

void wfc_reference_read(wfc_reference *wave, const wfc_solver *solver, bool settled) {
    memset(wave->possible, 0, (size_t)wave->cell_count * wave->tile_count);
    wave->bans = 0;
    for (uint32_t cell = 0; cell < wave->cell_count; cell++) {
        wave->removed[cell] = wfc_solver_tile(solver, cell) == WFC_TILE_REMOVED;
        wave->changed[cell] = !settled;
        for (uint32_t i = wfc_solver_options(solver, cell, wave->scratch); i > 0; i--) {
            tiles_of(wave, cell)[wave->scratch[i - 1]] = true;
        }
    }
}

uint32_t wfc_reference_differs(const wfc_reference *wave, const wfc_solver *solver) {
    for (uint32_t cell = 0; cell < wave->cell_count; cell++) {
        const uint32_t count = wfc_solver_options(solver, cell, wave->scratch);
        uint32_t matched = 0;
        for (uint32_t tile = 0; tile < wave->tile_count; tile++) {
            if (tiles_of(wave, cell)[tile] &&
                (matched == count || wave->scratch[matched++] != tile)) {
                return cell;
            }
        }
        if (matched != count) {
            return cell;
        }
    }
    return WFC_NO_CELL;
}

bool wfc_reference_decide(wfc_reference *wave, uint32_t cell, wfc_tile_id tile) {
    bool *tiles = tiles_of(wave, cell);
    const bool possible = tiles[tile];
    memset(tiles, 0, wave->tile_count);
    tiles[tile] = possible;
    wave->changed[cell] = true;
    return possible;
}

/* Bans from `cell` what nothing in `other`, against its `face`, supports. False if that is all. */
static bool revise(wfc_reference *wave, uint32_t cell, uint32_t face, uint32_t other,
                   uint32_t back) {
    if (cell == WFC_NO_CELL || wave->removed[cell] || wave->removed[other]) {
        return true;
    }
    bool *tiles = tiles_of(wave, cell);
    bool any = false;
    for (uint32_t tile = 0; tile < wave->tile_count; tile++) {
        if (!tiles[tile]) {
            continue;
        }
        const wfc_tile_set supports =
            wfc_rules_supports(wave->problem->rules, (wfc_tile_id)tile, (wfc_face)face);
        bool supported = false;
        for (uint32_t i = 0; !supported && i < supports.count; i++) {
            supported = tiles_of(wave, other)[wfc_rules_across(
                wave->problem->rules, supports.tiles[i], (wfc_face)face, (wfc_face)back)];
        }
        tiles[tile] = supported;
        wave->changed[cell] |= !supported;
        wave->bans += !supported;
        any |= supported;
    }
    return any;
}

static uint32_t spread(wfc_reference *wave, uint32_t cell) {
    const wfc_grid *grid = &wave->problem->grid;
    const uint32_t faces = grid->kind == WFC_GRID_GRAPH ? 0 : wfc_grid_face_count(grid->kind);
    for (uint32_t face = 0; face < faces; face++) {
        const uint32_t neighbour = wfc_grid_neighbour(grid, cell, (wfc_face)face);
        if (!revise(wave, neighbour, face ^ 1U, cell, face)) {
            return neighbour;
        }
    }
    for (size_t i = 0; i < grid->edge_count; i++) {
        const wfc_edge *edge = &grid->edges[i];
        const wfc_face back = wfc_far_face(grid, edge);
        if (edge->from == cell && !revise(wave, edge->to, back, cell, edge->face)) {
            return edge->to;
        }
        if (edge->to == cell && !revise(wave, edge->from, edge->face, cell, back)) {
            return edge->from;
        }
    }
    return WFC_NO_CELL;
}

uint32_t wfc_reference_propagate(wfc_reference *wave) {
    for (bool again = true; again;) {
        again = false;
        for (uint32_t cell = 0; cell < wave->cell_count; cell++) {
            if (wave->changed[cell]) {
                wave->changed[cell] = false;
                again = true;
                const uint32_t emptied = spread(wave, cell);
                if (emptied != WFC_NO_CELL) {
                    return emptied;
                }
            }
        }
    }
    return WFC_NO_CELL;
}

wfc_tile_id wfc_reference_tile(const wfc_reference *wave, uint32_t cell) {
    uint32_t count = 0;
    wfc_tile_id last = WFC_TILE_UNDECIDED;
    for (uint32_t tile = 0; tile < wave->tile_count; tile++) {
        if (tiles_of(wave, cell)[tile]) {
            count++;
            last = (wfc_tile_id)tile;
        }
    }
    if (wave->removed[cell]) {
        return WFC_TILE_REMOVED;
    }
    return count == 1 ? last : WFC_TILE_UNDECIDED;
}
