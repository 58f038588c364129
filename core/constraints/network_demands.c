/* Where to mend the network. After each survey come, in turn:
 *
 * - cuts, of each joint that closed a cycle;
 * - joins. A flood spreads from all links at once, and where two components' floods meet, the
 *   faces along the way between them are opened one by one. Near components so join first;
 * - or, when joining has stalled, erosion of every component but the largest. */
#include "constraints/network.h"

#include <string.h>

#include "rules/rules_internal.h"

typedef enum stage {
    STAGE_CUT,
    STAGE_SEED,
    STAGE_JOIN,
    STAGE_ERODE,
} stage;

/* How the flood came to a cell. */
typedef struct arrival {
    uint32_t source; /* a cell with links, or WFC_NO_NODE if it has not come */
    wfc_arc back;
} arrival;

typedef struct wfc_planner {
    stage stage;
    size_t cuts;
    wfc_tour tour;
    arrival *arrivals; /* by cell */
    uint32_t *cells;   /* the flood's queue, or erosion's stack */
    uint32_t head;
    uint32_t tail;
    uint32_t arc; /* the next to follow from the queue's head */
    wfc_joints way;
    size_t opened; /* of the way's joints */
    uint32_t largest;
    uint32_t eroded; /* the cell of the last demand */
    bool ends_only;  /* at first, erosion leaves the insides of paths alone: it would split them */
} wfc_planner;

void wfc_planner_create(wfc_network *network) {
    const wfc_wave *wave = network->scene->wave;
    const size_t cells = network->connected ? wave->cell_count : 0;
    const wfc_planner planner = {
        .arrivals = wfc_pool_array(wave->pool, cells, sizeof(arrival)),
        .cells = wfc_pool_array(wave->pool, cells, sizeof(uint32_t)),
    };
    network->planner = wfc_pool_copy(wave->pool, &planner, 1, sizeof planner);
}

void wfc_planner_begin(wfc_network *network) {
    network->planner->stage = STAGE_CUT;
    network->planner->cuts = 0;
}

static bool is_open(const wfc_network *network, wfc_joint joint) {
    return wfc_link_at(network->wiring[joint.cell], joint.arc.face) != WFC_NO_NODE;
}

static uint32_t component_at(const wfc_network *network, uint32_t cell) {
    return network->wiring[cell] == 0 ? WFC_NO_NODE
                                      : wfc_component(network, wfc_node(network, cell, 0));
}

/* Whether all the cell's links, if it has any, are in the component. */
static bool lies_within(const wfc_network *network, uint32_t cell, uint32_t component) {
    bool within = true;
    for (uint32_t link = 0; link < wfc_link_count(network->wiring[cell]); link++) {
        within &= wfc_component(network, wfc_node(network, cell, link)) == component;
    }
    return within;
}

/* For links that part or meet inside a cell, where no face tells the story. */
static wfc_demand demand_rewiring(const wfc_network *network, uint32_t cell, uint32_t partner) {
    const wfc_constraint_scene *scene = network->scene;
    memset(scene->scratch, 0, scene->wave->words * sizeof *scene->scratch);
    for (uint32_t tile = 0; tile < scene->rules->tile_count; tile++) {
        if (network->tile_wiring[tile] != network->wiring[cell]) {
            wfc_bits_add(scene->scratch, tile);
        }
    }
    return (wfc_demand){cell, partner, scene->scratch, .must_improve = true};
}

static bool next_cut(wfc_network *network, uint32_t effort, wfc_demand *demand) {
    wfc_planner *planner = network->planner;
    while (network->cycles > 0 && planner->cuts < network->closers.count) {
        const wfc_joint joint = network->closers.items[planner->cuts++];
        const uint64_t *shut = network->scene->shut[joint.arc.face];
        if (is_open(network, joint)) {
            network->cutting = &network->closers.items[planner->cuts - 1];
            *demand = effort % 2 == 0 && wfc_scene_permits(network->scene, joint.cell, shut)
                          ? (wfc_demand){joint.cell, joint.arc.cell, shut, .must_improve = true}
                          : demand_rewiring(network, joint.cell, joint.arc.cell);
            return true;
        }
    }
    return false;
}

static bool next_seed(const wfc_network *network, wfc_demand *demand) {
    const wfc_constraint_scene *scene = network->scene;
    for (uint32_t cell = 0; wfc_tour_next(&network->planner->tour, &cell);) {
        if (network->components == 0 && wfc_scene_permits(scene, cell, scene->linked)) {
            *demand = (wfc_demand){cell, WFC_NO_CELL, scene->linked, .must_improve = false};
            return true;
        }
    }
    return false;
}

static void begin_flood(const wfc_network *network) {
    wfc_planner *planner = network->planner;
    for (uint32_t cell = 0; wfc_tour_next(&planner->tour, &cell);) {
        const bool linked = network->wiring[cell] != 0;
        planner->arrivals[cell].source = linked ? cell : WFC_NO_NODE;
        planner->cells[planner->tail] = cell;
        planner->tail += linked;
    }
}

/* From one flood's source, across the joint, to the other's. */
static void trace_way(const wfc_network *network, wfc_joint meeting) {
    wfc_planner *planner = network->planner;
    wfc_pool *pool = network->scene->wave->pool;
    wfc_joints *way = &planner->way;
    way->count = 0;
    planner->opened = 0;
    wfc_joints_add(way, meeting, pool);
    for (uint32_t cell = meeting.cell; planner->arrivals[cell].source != cell;) {
        const wfc_arc back = planner->arrivals[cell].back;
        wfc_joints_add(way, (wfc_joint){back.cell, {cell, back.face ^ 1U}}, pool);
        cell = back.cell;
    }
    for (size_t i = 0; i < way->count / 2; i++) {
        const wfc_joint joint = way->items[i];
        way->items[i] = way->items[way->count - 1 - i];
        way->items[way->count - 1 - i] = joint;
    }
    for (uint32_t cell = meeting.arc.cell; planner->arrivals[cell].source != cell;) {
        wfc_joints_add(way, (wfc_joint){cell, planner->arrivals[cell].back}, pool);
        cell = planner->arrivals[cell].back.cell;
    }
}

static bool next_on_way(const wfc_network *network, wfc_demand *demand) {
    wfc_planner *planner = network->planner;
    const wfc_joints *way = &planner->way;
    while (planner->opened < way->count &&
           (way->count == 1 || component_at(network, way->items[0].cell) !=
                                   component_at(network, way->items[way->count - 1].arc.cell))) {
        const wfc_joint joint = way->items[planner->opened++];
        const bool last = planner->opened == way->count;
        if (!is_open(network, joint)) {
            *demand = (wfc_demand){joint.cell, joint.arc.cell, network->scene->open[joint.arc.face],
                                   .must_improve = last, .reroute = last && network->unbranched};
            return true;
        }
        if (last) {
            *demand = demand_rewiring(network, joint.arc.cell, joint.cell);
            return true;
        }
    }
    return false;
}

/* Spreads the flood until two components meet, and traces the way between them. */
static bool flood(const wfc_network *network) {
    wfc_planner *planner = network->planner;
    const wfc_constraint_scene *scene = network->scene;
    for (; planner->head < planner->tail; planner->head++, planner->arc = 0) {
        const uint32_t cell = planner->cells[planner->head];
        const uint32_t source = planner->arrivals[cell].source;
        const uint32_t component = component_at(network, source);
        scene->wave->counters.work += 2;
        while (component != WFC_NO_NODE && planner->arc < wfc_arc_count(scene->wave, cell)) {
            const wfc_arc arc = wfc_arc_of(scene->wave, cell, planner->arc++);
            if (wfc_is_removed(scene->wave, arc.cell)) {
                continue;
            }
            arrival *there = &planner->arrivals[arc.cell];
            if ((there->source != WFC_NO_NODE && lies_within(network, there->source, component)) ||
                !wfc_scene_permits(scene, cell, scene->open[arc.face])) {
                continue;
            }
            if (there->source != WFC_NO_NODE) {
                trace_way(network, (wfc_joint){cell, arc});
                return true;
            }
            *there = (arrival){source, {cell, arc.face ^ 1U}};
            planner->cells[planner->tail++] = arc.cell;
        }
    }
    return false;
}

static bool next_join(const wfc_network *network, bool met, wfc_demand *demand) {
    if (met && next_on_way(network, demand)) {
        return true;
    }
    while (flood(network)) {
        if (next_on_way(network, demand)) {
            return true;
        }
    }
    return false;
}

/* A cell of the component with the most cells. */
static uint32_t find_largest(const wfc_network *network) {
    const wfc_wave *wave = network->scene->wave;
    uint32_t *sizes = wfc_pool_zeroed(wave->pool, network->label_count, sizeof *sizes);
    uint32_t largest = 0;
    uint32_t most = 0;
    for (uint32_t cell = 0; sizes != NULL && cell < wave->cell_count; cell++) {
        if (network->wiring[cell] != 0 && ++sizes[component_at(network, cell)] > most) {
            most++;
            largest = cell;
        }
    }
    wfc_pool_free(wave->pool, sizes);
    return largest;
}

/* Whether the cell's one link joins two neighbours. */
static bool is_inside_strand(const wfc_network *network, uint32_t cell) {
    return wfc_link_count(network->wiring[cell]) == 1 && wfc_only_passes(network, cell);
}

/* A component wears away from its ends, so after each success the neighbours come next. */
static bool next_erosion(const wfc_network *network, bool met, wfc_demand *demand) {
    wfc_planner *planner = network->planner;
    const wfc_wave *wave = network->scene->wave;
    for (uint32_t k = 0;
         met && planner->head < wave->cell_count && k < wfc_arc_count(wave, planner->eroded) &&
         planner->tail < wave->cell_count;
         k++) {
        planner->cells[planner->tail++] = wfc_arc_of(wave, planner->eroded, k).cell;
    }
    planner->head += met;
    for (uint32_t cell = 0; planner->tail > 0 || wfc_tour_next(&planner->tour, &cell);) {
        cell = planner->tail > 0 ? planner->cells[--planner->tail] : cell;
        if (!lies_within(network, cell, component_at(network, planner->largest)) &&
            !(planner->ends_only && is_inside_strand(network, cell))) {
            planner->eroded = cell;
            *demand = wfc_link_count(network->wiring[cell]) > 1
                          ? demand_rewiring(network, cell, WFC_NO_CELL)
                          : (wfc_demand){cell, WFC_NO_CELL, network->scene->unlinked,
                                         .must_improve = false};
            demand->must_improve = false;
            return true;
        }
    }
    return false;
}

static void begin_connecting(const wfc_network *network, uint32_t effort) {
    wfc_planner *planner = network->planner;
    wfc_wave *wave = network->scene->wave;
    wave->counters.work += wave->cell_count;
    planner->head = 0;
    planner->tail = 0;
    planner->arc = 0;
    planner->tour = wfc_tour_begin(wave->cell_count,
                                   network->components == 0 ? WFC_TOUR_GLOBAL : WFC_TOUR_LOCAL,
                                   network->scene->random);
    if (network->components == 0) {
        planner->stage = STAGE_SEED;
    } else if (effort % 3 == 2) {
        planner->stage = STAGE_ERODE;
        planner->largest = find_largest(network);
        planner->ends_only = network->unbranched && !network->loops && effort == 2;
    } else {
        planner->stage = STAGE_JOIN;
        begin_flood(network);
    }
}

bool wfc_network_propose(wfc_constraint_state *self, bool met, uint32_t effort,
                         wfc_demand *demand) {
    wfc_network *network = self->records;
    const wfc_planner *planner = network->planner;
    network->cutting = NULL;
    if (planner->stage == STAGE_CUT && next_cut(network, effort, demand)) {
        return true;
    }
    if (!network->connected || network->components == 1) {
        return false;
    }
    if (planner->stage == STAGE_CUT) {
        begin_connecting(network, effort);
        met = false;
    }
    if (planner->stage == STAGE_SEED) {
        return next_seed(network, demand);
    }
    return planner->stage == STAGE_JOIN ? next_join(network, met, demand)
                                        : next_erosion(network, met, demand);
}
