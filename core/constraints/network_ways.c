/* Ways that join a network's components. A flood spreads from all links at once, and where two
 * components' floods meet, the way between them is opened. Near components so join first. Far from
 * the links the flood spreads unevenly, so that a long way bends about as often as the weights
 * would bend it. */
#include "constraints/network_planner.h"

#include "rules/rules_internal.h"

/* What districts have left apart lies along their seams, so the first flood starts there. The next
 * has a few strays to bring to one vast component, most likely the first met, which need not flood.
 */
WFC_INLINE bool floods(const wfc_network *network, uint32_t cell) {
    wfc_planner *planner = network->planner;
    if (!wfc_has_seams(network)) {
        return true;
    }
    if (planner->from_seams) {
        return wfc_bits_has(network->scene->seams, cell);
    }
    const uint32_t component = wfc_component_at(network, cell);
    planner->passive = planner->passive == WFC_NO_NODE ? component : planner->passive;
    return component != planner->passive;
}

WFC_INLINE void add_source(const wfc_network *network, uint32_t cell) {
    wfc_planner *planner = network->planner;
    const bool linked =
        network->wiring[cell] != 0 &&
        (network->terminals == NULL || wfc_component_at(network, cell) != WFC_NO_NODE);
    planner->arrivals[cell].source = linked ? cell : WFC_NO_NODE;
    planner->cells[planner->tail] = cell;
    planner->tail += floods(network, cell) & linked;
}

/* Joins in the order of the cells would give the picture a grain, but those of seams are too few.
 */
void wfc_find_sources(const wfc_network *network) {
    wfc_planner *planner = network->planner;
    const wfc_constraint_scene *scene = network->scene;
    while (wfc_has_seams(network) && planner->swept < scene->wave->cell_count &&
           !wfc_step_is_over(scene)) {
        const uint32_t end = wfc_min(planner->swept + WFC_STEP_WORK, scene->wave->cell_count);
        for (uint32_t cell = planner->swept; cell < end; cell++) {
            add_source(network, cell);
        }
        scene->wave->counters.work += (end - planner->swept) / 2;
        planner->swept = end;
    }
    for (uint32_t cell = 0;
         !wfc_has_seams(network) && wfc_scan_next(scene, &planner->scan, &cell);) {
        add_source(network, cell);
    }
    planner->stage = wfc_step_is_over(scene) ? WFC_PLAN_SOURCES : WFC_PLAN_JOIN;
    planner->layer_end = planner->tail;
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
        wfc_joints_add(way, (wfc_joint){back.cell, wfc_arc_reversed(cell, back)}, pool);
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

static bool next_on_way(const wfc_network *network, wfc_move *move) {
    wfc_planner *planner = network->planner;
    const wfc_joints *way = &planner->way;
    while (
        planner->opened < way->count &&
        (way->count == 1 || wfc_component_at(network, way->items[0].cell) !=
                                wfc_component_at(network, way->items[way->count - 1].arc.cell))) {
        const wfc_joint joint = way->items[planner->opened++];
        const bool last = planner->opened == way->count;
        if (!wfc_joint_is_open(network, joint)) {
            *move =
                (wfc_move){joint.cell, joint.arc.cell, network->links->open[joint.arc.face],
                           .must_improve = last,
                           .stay = last && network->unbranched ? network->links->two_ended : NULL};
            return true;
        }
        if (last && network->may_join == NULL) {
            *move = wfc_rewiring(network, joint.arc.cell, joint.cell);
            return true;
        }
    }
    return false;
}

/* Whether some link could lead on through the face, from where the flood came into the cell. */
static bool may_pass(const wfc_network *network, uint32_t cell, uint32_t face) {
    const wfc_arrival *came = &network->planner->arrivals[cell];
    return came->source == WFC_NO_NODE || came->source == cell || network->unbranched ||
           (network->no_turn[came->back.face] >> face & 1U) == 0;
}

/* Counts one more way between two strays of a join. False if the smaller has had its share. */
static bool is_worth_a_way(const wfc_network *network, uint32_t first, uint32_t second) {
    const uint32_t *terminals = network->terminals;
    if (terminals == NULL || second == WFC_NO_NODE) {
        return true;
    }
    const uint32_t smaller = terminals[first] < terminals[second] ? first : second;
    return network->planner->sizes == NULL || !wfc_is_evaluated_label(network, smaller) ||
           network->planner->sizes[smaller]++ <
               WFC_WAYS_PER_STRAY + WFC_WAYS_PER_MEMBER * terminals[smaller];
}

/* Whether a way between two cells is in vain, because strands that cannot fork join end to end, or
 * else one must be a loop. A far loop would be drawn out into a long hairpin, and is better worn
 * away. */
static bool would_fork(const wfc_network *network, uint32_t first, uint32_t second) {
    return network->planner->ends_only && wfc_link_count(network->wiring[second]) > 0 &&
           (wfc_is_inside_strand(network, first) || wfc_is_inside_strand(network, second)) &&
           (network->planner->even_layers == 0 ||
            (!wfc_is_loop(network, wfc_component_at(network, first)) &&
             !wfc_is_loop(network, wfc_component_at(network, second))));
}

/* Brings the next cell to the queue's head. In the queue's own order, ways would be the shortest,
 * and have one bend at most. So the flood runs straight on for a stretch, and then starts again
 * from anywhere on its front. */
static void advance(const wfc_network *network) {
    wfc_planner *planner = network->planner;
    wfc_random *random = network->scene->random;
    const uint32_t done = planner->cells[planner->head++];
    planner->arc = 0;
    if (planner->even_layers > 0 && planner->head >= planner->layer_end) {
        planner->even_layers--;
        planner->layer_end = planner->tail;
    }
    if (planner->even_layers > 0 || planner->head == planner->tail) {
        return;
    }
    uint32_t next = planner->head + wfc_random_below(random, planner->tail - planner->head);
    /* The longest stretches win the race, so the chance is squared to make up for that. */
    if (wfc_random_unit(random) < network->straightness * network->straightness) {
        for (uint32_t i = planner->tail;
             i-- > planner->head && planner->arrivals[planner->cells[i]].back.cell == done;) {
            if (planner->arrivals[planner->cells[i]].back.face ==
                planner->arrivals[done].back.face) {
                next = i;
            }
        }
    }
    const uint32_t cell = planner->cells[next];
    planner->cells[next] = planner->cells[planner->head];
    planner->cells[planner->head] = cell;
}

/* Spreads the flood until two components meet, and traces the way between them. */
static bool flood(const wfc_network *network) {
    wfc_planner *planner = network->planner;
    const wfc_constraint_scene *scene = network->scene;
    for (; planner->head < planner->tail && !wfc_step_is_over(scene); advance(network)) {
        const uint32_t cell = planner->cells[planner->head];
        const uint32_t source = planner->arrivals[cell].source;
        const uint32_t component = wfc_component_at(network, source);
        scene->wave->counters.work += 2;
        while (component != WFC_NO_NODE && planner->arc < wfc_arc_count(scene->wave, cell)) {
            const wfc_arc arc = wfc_arc_of(scene->wave, cell, planner->arc++);
            if (wfc_is_removed(scene->wave, arc.cell)) {
                continue;
            }
            wfc_arrival *there = &planner->arrivals[arc.cell];
            if ((there->source != WFC_NO_NODE &&
                 wfc_lies_within(network, there->source, component)) ||
                !wfc_may_open(network, cell, network->links->open[arc.face]) ||
                !may_pass(network, cell, arc.face) || !may_pass(network, arc.cell, arc.back)) {
                continue;
            }
            if (there->source == WFC_NO_NODE) {
                *there = (wfc_arrival){source, wfc_arc_reversed(cell, arc)};
                planner->cells[planner->tail++] = arc.cell;
            } else if (!would_fork(network, source, there->source) &&
                       is_worth_a_way(network, component,
                                      wfc_component_at(network, there->source))) {
                trace_way(network, (wfc_joint){cell, arc});
                return true;
            }
        }
    }
    return false;
}

/* Face by face, each step must end somewhere, and tiles with no dead ends then leave a tangle. */
static wfc_move lay_way(const wfc_network *network) {
    wfc_planner *planner = network->planner;
    wfc_pool *pool = network->scene->wave->pool;
    const wfc_joints *way = &planner->way;
    planner->whole.count = 0;
    for (const wfc_joint *joint = way->items; joint < way->items + way->count; joint++) {
        wfc_way_add(&planner->whole, joint->cell, network->links->open[joint->arc.face], pool);
        wfc_way_add(&planner->whole, joint->arc.cell, network->links->open[joint->arc.back], pool);
    }
    return (wfc_move){way->items[0].cell, way->items[0].arc.cell, .must_improve = true,
                      .way = &planner->whole};
}

bool wfc_next_join(const wfc_network *network, bool made, uint32_t effort, wfc_move *move) {
    wfc_planner *planner = network->planner;
    const bool go_on = planner->laying ? !made && effort > 0 : made;
    planner->laying = false;
    if (go_on && next_on_way(network, move)) {
        return true;
    }
    while (flood(network)) {
        if (planner->way.count > 1 && !network->unbranched) {
            planner->laying = true;
            *move = lay_way(network);
            return true;
        }
        if (next_on_way(network, move)) {
            return true;
        }
    }
    return false;
}
