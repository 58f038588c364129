/* Hooks that depend on their arguments alone, so that every oracle still applies. */
#include "oracles/case_run.h"

static bool has_cell(wfc_cell_set set, uint32_t cell) {
    size_t i = 0;
    while (i < set.count && set.cells[i] != cell) {
        i++;
    }
    return i < set.count;
}

static bool skip(void *context, uint32_t cell) {
    const wfc_problem *listed = context;
    return has_cell(listed->removed, cell);
}

static bool rule_out(void *context, uint32_t cell, wfc_tile_id tile) {
    const wfc_problem *listed = context;
    for (size_t i = 0; i < listed->restriction_count; i++) {
        const wfc_restriction *restriction = &listed->restrictions[i];
        bool allowed = !has_cell(restriction->cells, cell);
        for (uint32_t k = 0; !allowed && k < restriction->tiles.count; k++) {
            allowed = restriction->tiles.tiles[k] == tile;
        }
        if (!allowed) {
            return true;
        }
    }
    return false;
}

static void weigh(void *context, uint32_t cell, wfc_tile_set options, double *weights) {
    (void)context;
    weights[cell % options.count] = cell % 3;
}

static wfc_tile_id pick(void *context, uint32_t cell, wfc_tile_set options) {
    (void)context;
    return cell % 4 == 1 ? options.tiles[options.count - 1] : WFC_TILE_UNDECIDED;
}

void wfc_add_hooks(wfc_case_run *run) {
    run->problem.removed = (wfc_cell_set){0};
    run->problem.restriction_count = 0;
    run->problem.hooks = (wfc_hooks){skip, rule_out, weigh, pick, &run->task->problem};
}
