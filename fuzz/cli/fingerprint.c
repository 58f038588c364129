/* A hash of a problem. */
#include "cli/evaluation.h"

static uint64_t fold(uint64_t hash, const void *items, size_t size) {
    for (size_t i = 0; i < size; i++) {
        hash = wfc_mix(hash + ((const uint8_t *)items)[i] + 1);
    }
    return wfc_mix(hash + size);
}

static uint64_t fold_tiles(uint64_t hash, wfc_tile_set set) {
    return fold(hash, set.tiles, set.count * sizeof *set.tiles);
}

static uint64_t fold_links(uint64_t hash, const wfc_link_rules *links) {
    const bool flags[] = {links->closed, links->connected, links->acyclic, links->loops,
                          links->single_loop};
    return fold(fold(hash, flags, sizeof flags), &links->coverage, sizeof links->coverage);
}

uint64_t wfc_fingerprint(const wfc_problem *problem) {
    uint64_t hash = fold_links(0, &problem->links);
    for (size_t i = 0; i < problem->network_count; i++) {
        hash = fold_links(hash + problem->networks[i].network, &problem->networks[i].links);
    }
    hash = fold(hash, problem->grid.size, sizeof problem->grid.size);
    hash = fold(hash, problem->grid.periodic, sizeof problem->grid.periodic);
    hash = fold(hash, problem->grid.edges, problem->grid.edge_count * sizeof(wfc_edge));
    if (problem->grid.to_faces != NULL) {
        hash = fold(hash, problem->grid.to_faces, problem->grid.edge_count * sizeof(wfc_face));
    }
    hash = fold(hash, problem->removed.cells, problem->removed.count * sizeof(uint32_t));
    for (uint32_t id = 0; id < wfc_rules_tile_count(problem->rules); id++) {
        hash = fold(hash, &wfc_rules_tile(problem->rules, (wfc_tile_id)id)->weight, sizeof(double));
        for (wfc_face face = 0; face < wfc_rules_face_count(problem->rules); face += 2) {
            hash = fold_tiles(hash, wfc_rules_supports(problem->rules, (wfc_tile_id)id, face));
        }
    }
    for (size_t i = 0; i < problem->restriction_count; i++) {
        const wfc_restriction *rule = &problem->restrictions[i];
        hash = fold(fold_tiles(hash, rule->tiles), rule->cells.cells,
                    rule->cells.count * sizeof(uint32_t));
    }
    for (size_t i = 0; i < problem->count_count; i++) {
        const wfc_count_rule *rule = &problem->counts[i];
        hash = fold_tiles(wfc_mix(hash + rule->min) + rule->max, rule->tiles);
    }
    for (size_t i = 0; i < problem->spacing_count; i++) {
        hash = fold_tiles(hash + problem->spacings[i].distance, problem->spacings[i].tiles);
    }
    for (size_t i = 0; i < problem->level_count; i++) {
        const wfc_level_rule *rule = &problem->levels[i];
        hash = wfc_mix(wfc_mix(hash + rule->kind) + rule->min) + rule->max;
        for (uint32_t k = 0; k < WFC_LEVEL_SETS; k++) {
            hash = fold_tiles(hash, rule->tiles[k]);
        }
        for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
            hash = wfc_mix(hash + (rule->mirrors[axis] != NULL));
        }
    }
    for (size_t i = 0; i < problem->weight_map_count; i++) {
        hash =
            fold(fold_tiles(hash, problem->weight_maps[i].tiles), problem->weight_maps[i].factors,
                 wfc_grid_cell_count(&problem->grid) * sizeof(float));
    }
    return hash;
}
