/* Moves that make the network one, or a forest. After each evaluation come, in turn:
 *
 * - cuts, of each joint that closed a cycle;
 * - joins, along the ways that network_ways.c finds;
 * - or, when joining makes no progress, erosion of every component but the largest. */
#include "constraints/network_planner.h"

#include "rules/rules_internal.h"

void wfc_planner_create(wfc_network *network) {
    const wfc_wave *wave = network->scene->wave;
    const size_t cells = network->connected ? wave->cell_count : 0;
    const wfc_planner planner = {
        .arrivals = wfc_pool_array(wave->pool, cells, sizeof(wfc_arrival)),
        .cells = wfc_pool_array(wave->pool, cells, sizeof(uint32_t)),
    };
    network->planner = wfc_pool_copy(wave->pool, &planner, 1, sizeof planner);
}

void wfc_planner_begin(wfc_network *network) {
    network->planner->stage = WFC_PLAN_CUT;
    network->planner->cuts = 0;
}

static bool next_cut(wfc_network *network, uint32_t effort, wfc_move *move) {
    wfc_planner *planner = network->planner;
    while (network->cycles > 0 && planner->cuts < network->closers.count) {
        const wfc_joint joint = network->closers.items[planner->cuts++];
        const uint64_t *shut = network->links->shut[joint.arc.face];
        if (wfc_joint_is_open(network, joint)) {
            network->cutting = &network->closers.items[planner->cuts - 1];
            *move = effort % 2 == 0 && wfc_scene_permits(network->scene, joint.cell, shut)
                        ? (wfc_move){joint.cell, joint.arc.cell, shut, .must_improve = true}
                        : wfc_rewiring(network, joint.cell, joint.arc.cell);
            return true;
        }
    }
    return false;
}

static bool next_seed(const wfc_network *network, wfc_move *move) {
    const wfc_constraint_scene *scene = network->scene;
    for (uint32_t cell = 0; wfc_scan_next(scene, &network->planner->scan, &cell);) {
        if (network->components == 0 && wfc_may_open(network, cell, network->links->linked)) {
            *move = (wfc_move){cell, WFC_NO_CELL, network->links->linked, .must_improve = false};
            return true;
        }
    }
    return false;
}

static void begin_scan(const wfc_network *network, wfc_plan_stage next) {
    network->planner->stage = next;
    network->planner->scan = wfc_permutation_begin(network->scene->wave->cell_count,
                                                   next == WFC_PLAN_SEED ? WFC_PERMUTATION_GLOBAL
                                                                         : WFC_PERMUTATION_LOCAL,
                                                   network->scene->random);
}

/* A cell of the component with the most cells. */
static void find_largest(const wfc_network *network) {
    wfc_planner *planner = network->planner;
    for (uint32_t cell = 0;
         planner->sizes != NULL && wfc_scan_next(network->scene, &planner->scan, &cell);) {
        const uint32_t component = wfc_component_at(network, cell);
        if (component != WFC_NO_NODE && ++planner->sizes[component] > planner->largest_size) {
            planner->largest_size++;
            planner->largest = cell;
        }
    }
    if (!wfc_step_is_over(network->scene)) {
        begin_scan(network, WFC_PLAN_ERODE);
    }
}

/* A component wears away from its ends, so after each success the neighbours come next. */
static bool next_erosion(const wfc_network *network, bool made, wfc_move *move) {
    wfc_planner *planner = network->planner;
    const wfc_wave *wave = network->scene->wave;
    for (uint32_t k = 0;
         made && planner->head < wave->cell_count && k < wfc_arc_count(wave, planner->eroded) &&
         planner->tail < wave->cell_count;
         k++) {
        planner->cells[planner->tail++] = wfc_arc_of(wave, planner->eroded, k).cell;
    }
    planner->head += made;
    for (uint32_t cell = 0;
         planner->tail > 0 || wfc_scan_next(network->scene, &planner->scan, &cell);) {
        cell = planner->tail > 0 ? planner->cells[--planner->tail] : cell;
        if (!wfc_lies_within(network, cell, wfc_component_at(network, planner->largest)) &&
            (network->may_leave == NULL || wfc_bits_has(network->may_leave, cell)) &&
            !(planner->ends_only && wfc_is_inside_strand(network, cell) &&
              !(network->may_end != NULL &&
                wfc_is_loop(network, wfc_component_at(network, cell))))) {
            planner->eroded = cell;
            *move = wfc_link_count(network->wiring[cell]) > 1
                        ? wfc_rewiring(network, cell, WFC_NO_CELL)
                        : (wfc_move){cell, WFC_NO_CELL, network->links->unlinked,
                                     .must_improve = false};
            move->must_improve = false;
            return true;
        }
    }
    return false;
}

static void clear_sizes(const wfc_network *network) {
    wfc_planner *planner = network->planner;
    wfc_pool *pool = network->scene->wave->pool;
    wfc_pool_free(pool, planner->sizes);
    planner->sizes = wfc_pool_zeroed(pool, network->label_count, sizeof *planner->sizes);
}

static void begin_connecting(const wfc_network *network, uint32_t effort) {
    wfc_planner *planner = network->planner;
    const bool cannot_fork = network->unbranched && !network->loops;
    planner->head = 0;
    planner->tail = 0;
    planner->arc = 0;
    planner->laying = false;
    if (network->components == 0) {
        begin_scan(network, WFC_PLAN_SEED);
    } else if (effort % 3 == 2 || (cannot_fork && effort == 1) ||
               (network->terminals != NULL && effort == 3)) {
        begin_scan(network, WFC_PLAN_SIZES);
        clear_sizes(network);
        planner->largest = 0;
        planner->largest_size = 0;
        planner->ends_only = (cannot_fork || network->acyclic) && effort < 3;
    } else {
        begin_scan(network, WFC_PLAN_SOURCES);
        planner->passive = WFC_NO_NODE;
        planner->swept = 0;
        planner->ends_only = network->may_end != NULL && effort == 0;
        /* Bends may be what made the last round's ways fail. */
        planner->even_layers =
            network->may_join == NULL && effort < 2 ? WFC_EVEN_FLOOD : UINT32_MAX;
        if (network->terminals != NULL) {
            clear_sizes(network);
        }
    }
}

static bool next_connection(wfc_network *network, bool made, uint32_t effort, wfc_move *move) {
    const wfc_planner *planner = network->planner;
    if (planner->stage == WFC_PLAN_SOURCES) {
        wfc_find_sources(network);
        made = false;
    } else if (planner->stage == WFC_PLAN_SIZES) {
        find_largest(network);
    }
    switch (planner->stage) {
    case WFC_PLAN_SEED:
        return next_seed(network, move);
    case WFC_PLAN_JOIN:
        return wfc_next_join(network, made, effort, move);
    case WFC_PLAN_ERODE:
        return next_erosion(network, made, move);
    default:
        return false;
    }
}

bool wfc_network_propose(wfc_constraint_state *self, bool made, uint32_t effort, wfc_move *move) {
    wfc_network *network = self->records;
    wfc_planner *planner = network->planner;
    network->cutting = NULL;
    if (planner->stage == WFC_PLAN_CUT && next_cut(network, effort, move)) {
        return true;
    }
    if (!network->connected || network->components == 1) {
        return false;
    }
    if (planner->stage == WFC_PLAN_CUT) {
        planner->from_seams = effort == 0 && wfc_has_seams(network);
        begin_connecting(network, effort);
        made = false;
    }
    const bool found = next_connection(network, made, effort, move);
    if (found || !planner->from_seams || planner->stage != WFC_PLAN_JOIN ||
        planner->head < planner->tail) {
        return found;
    }
    planner->from_seams = false;
    begin_connecting(network, effort);
    return next_connection(network, false, effort, move);
}
