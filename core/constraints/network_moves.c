/* Moves that make the network one, or a forest. After each evaluation come, in turn:
 *
 * - cuts, of each joint that closed a cycle;
 * - joins. A flood spreads from all links at once, and where two components' floods meet, the
 *   way between them is opened. Near components so join first. Far from the links the flood
 *   spreads unevenly, so that a long way bends about as often as the weights would bend it;
 * - or, when joining makes no progress, erosion of every component but the largest. */
#include "constraints/network.h"

#include "rules/rules_internal.h"

typedef enum stage {
    STAGE_CUT,
    STAGE_SEED,
    STAGE_SOURCES,
    STAGE_JOIN,
    STAGE_SIZES,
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
    wfc_permutation scan;
    arrival *arrivals; /* by cell */
    uint32_t *cells;   /* the flood's queue, or erosion's stack */
    uint32_t head;
    uint32_t tail;
    uint32_t arc;         /* the next to follow from the queue's head */
    uint32_t even_layers; /* that the flood has yet to spread in order */
    uint32_t layer_end;   /* in the queue */
    wfc_joints way;
    wfc_way whole;    /* the same, as one move */
    bool laying;      /* that was the last move */
    size_t opened;    /* of the way's joints */
    uint32_t *sizes;  /* by component: its cells, or the ways that were tried for it */
    uint32_t swept;   /* cells looked at for sources, where there are seams */
    bool from_seams;  /* the flood */
    uint32_t passive; /* a component that does not flood, or WFC_NO_NODE */
    uint32_t largest;
    uint32_t largest_size;
    uint32_t eroded; /* the cell of the last move */
    bool ends_only;  /* at first, the insides of paths are left alone: a move would split them */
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

static bool may_open(const wfc_network *network, uint32_t cell, const uint64_t *open) {
    return network->may_join != NULL ? wfc_bits_has(network->may_join, cell)
                                     : wfc_scene_permits(network->scene, cell, open);
}

/* WFC_NO_NODE if the link may stay loose. */
static uint32_t component_of(const wfc_network *network, uint32_t cell, uint32_t link) {
    const uint32_t component = wfc_link_component(network, cell, link);
    return network->terminals == NULL || network->terminals[component] > 0 ? component
                                                                           : WFC_NO_NODE;
}

static uint32_t component_at(const wfc_network *network, uint32_t cell) {
    uint32_t component = WFC_NO_NODE;
    for (uint32_t link = 0;
         component == WFC_NO_NODE && link < wfc_link_count(network->wiring[cell]); link++) {
        component = component_of(network, cell, link);
    }
    return component;
}

/* Whether all the cell's links, if it has any, are in the component or may stay loose. */
static bool lies_within(const wfc_network *network, uint32_t cell, uint32_t component) {
    bool within = true;
    for (uint32_t link = 0; link < wfc_link_count(network->wiring[cell]); link++) {
        const uint32_t own = component_of(network, cell, link);
        within &= own == component || own == WFC_NO_NODE;
    }
    return within;
}

/* For links that part or meet inside a cell, where no face tells the story. */
static wfc_move rewiring(const wfc_network *network, uint32_t cell, uint32_t partner) {
    return (wfc_move){cell, partner, wfc_other_wirings(network, cell), .must_improve = true};
}

static bool next_cut(wfc_network *network, uint32_t effort, wfc_move *move) {
    wfc_planner *planner = network->planner;
    while (network->cycles > 0 && planner->cuts < network->closers.count) {
        const wfc_joint joint = network->closers.items[planner->cuts++];
        const uint64_t *shut = network->links->shut[joint.arc.face];
        if (is_open(network, joint)) {
            network->cutting = &network->closers.items[planner->cuts - 1];
            *move = effort % 2 == 0 && wfc_scene_permits(network->scene, joint.cell, shut)
                        ? (wfc_move){joint.cell, joint.arc.cell, shut, .must_improve = true}
                        : rewiring(network, joint.cell, joint.arc.cell);
            return true;
        }
    }
    return false;
}

static bool next_seed(const wfc_network *network, wfc_move *move) {
    const wfc_constraint_scene *scene = network->scene;
    for (uint32_t cell = 0; wfc_scan_next(scene, &network->planner->scan, &cell);) {
        if (network->components == 0 && may_open(network, cell, network->links->linked)) {
            *move = (wfc_move){cell, WFC_NO_CELL, network->links->linked, .must_improve = false};
            return true;
        }
    }
    return false;
}

static bool has_seams(const wfc_network *network) {
    return network->scene->seams != NULL && network->most_links == 1;
}

/* What districts have left apart lies along their seams, so the first flood starts there. The next
 * has a few strays to bring to one vast component, most likely the first met, which need not flood.
 */
WFC_INLINE bool floods(const wfc_network *network, uint32_t cell) {
    wfc_planner *planner = network->planner;
    if (!has_seams(network)) {
        return true;
    }
    if (planner->from_seams) {
        return wfc_bits_has(network->scene->seams, cell);
    }
    const uint32_t component = component_at(network, cell);
    planner->passive = planner->passive == WFC_NO_NODE ? component : planner->passive;
    return component != planner->passive;
}

WFC_INLINE void add_source(const wfc_network *network, uint32_t cell) {
    wfc_planner *planner = network->planner;
    const bool linked = network->wiring[cell] != 0 &&
                        (network->terminals == NULL || component_at(network, cell) != WFC_NO_NODE);
    planner->arrivals[cell].source = linked ? cell : WFC_NO_NODE;
    planner->cells[planner->tail] = cell;
    planner->tail += floods(network, cell) & linked;
}

/* Joins in the order of the cells would give the picture a grain, but those of seams are too few.
 */
static void find_sources(const wfc_network *network) {
    wfc_planner *planner = network->planner;
    const wfc_constraint_scene *scene = network->scene;
    while (has_seams(network) && planner->swept < scene->wave->cell_count &&
           !wfc_step_is_over(scene)) {
        const uint32_t end = wfc_min(planner->swept + WFC_STEP_WORK, scene->wave->cell_count);
        for (uint32_t cell = planner->swept; cell < end; cell++) {
            add_source(network, cell);
        }
        scene->wave->counters.work += (end - planner->swept) / 2;
        planner->swept = end;
    }
    for (uint32_t cell = 0; !has_seams(network) && wfc_scan_next(scene, &planner->scan, &cell);) {
        add_source(network, cell);
    }
    planner->stage = wfc_step_is_over(scene) ? STAGE_SOURCES : STAGE_JOIN;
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
    while (planner->opened < way->count &&
           (way->count == 1 || component_at(network, way->items[0].cell) !=
                                   component_at(network, way->items[way->count - 1].arc.cell))) {
        const wfc_joint joint = way->items[planner->opened++];
        const bool last = planner->opened == way->count;
        if (!is_open(network, joint)) {
            *move =
                (wfc_move){joint.cell, joint.arc.cell, network->links->open[joint.arc.face],
                           .must_improve = last,
                           .stay = last && network->unbranched ? network->links->two_ended : NULL};
            return true;
        }
        if (last && network->may_join == NULL) {
            *move = rewiring(network, joint.arc.cell, joint.cell);
            return true;
        }
    }
    return false;
}

/* Whether some link could lead on through the face, from where the flood came into the cell. */
static bool may_pass(const wfc_network *network, uint32_t cell, uint32_t face) {
    const arrival *came = &network->planner->arrivals[cell];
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

/* Whether the cell's one link joins two neighbours. */
static bool is_inside_strand(const wfc_network *network, uint32_t cell) {
    return wfc_link_count(network->wiring[cell]) == 1 && wfc_only_passes(network, cell);
}

/* Whether a way between two cells is in vain, because strands that cannot fork join end to end, or
 * else one must be a loop. A far loop would be drawn out into a long hairpin, and is better worn
 * away. */
static bool would_fork(const wfc_network *network, uint32_t first, uint32_t second) {
    return network->planner->ends_only && wfc_link_count(network->wiring[second]) > 0 &&
           (is_inside_strand(network, first) || is_inside_strand(network, second)) &&
           (network->planner->even_layers == 0 ||
            (!wfc_is_loop(network, component_at(network, first)) &&
             !wfc_is_loop(network, component_at(network, second))));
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
        const uint32_t component = component_at(network, source);
        scene->wave->counters.work += 2;
        while (component != WFC_NO_NODE && planner->arc < wfc_arc_count(scene->wave, cell)) {
            const wfc_arc arc = wfc_arc_of(scene->wave, cell, planner->arc++);
            if (wfc_is_removed(scene->wave, arc.cell)) {
                continue;
            }
            arrival *there = &planner->arrivals[arc.cell];
            if ((there->source != WFC_NO_NODE && lies_within(network, there->source, component)) ||
                !may_open(network, cell, network->links->open[arc.face]) ||
                !may_pass(network, cell, arc.face) || !may_pass(network, arc.cell, arc.back)) {
                continue;
            }
            if (there->source == WFC_NO_NODE) {
                *there = (arrival){source, wfc_arc_reversed(cell, arc)};
                planner->cells[planner->tail++] = arc.cell;
            } else if (!would_fork(network, source, there->source) &&
                       is_worth_a_way(network, component, component_at(network, there->source))) {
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

static bool next_join(const wfc_network *network, bool made, uint32_t effort, wfc_move *move) {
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

static void begin_scan(const wfc_network *network, stage next) {
    network->planner->stage = next;
    network->planner->scan =
        wfc_permutation_begin(network->scene->wave->cell_count,
                              next == STAGE_SEED ? WFC_PERMUTATION_GLOBAL : WFC_PERMUTATION_LOCAL,
                              network->scene->random);
}

/* A cell of the component with the most cells. */
static void find_largest(const wfc_network *network) {
    wfc_planner *planner = network->planner;
    for (uint32_t cell = 0;
         planner->sizes != NULL && wfc_scan_next(network->scene, &planner->scan, &cell);) {
        const uint32_t component = component_at(network, cell);
        if (component != WFC_NO_NODE && ++planner->sizes[component] > planner->largest_size) {
            planner->largest_size++;
            planner->largest = cell;
        }
    }
    if (!wfc_step_is_over(network->scene)) {
        begin_scan(network, STAGE_ERODE);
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
        if (!lies_within(network, cell, component_at(network, planner->largest)) &&
            (network->may_leave == NULL || wfc_bits_has(network->may_leave, cell)) &&
            !(planner->ends_only && is_inside_strand(network, cell) &&
              !(network->may_end != NULL && wfc_is_loop(network, component_at(network, cell))))) {
            planner->eroded = cell;
            *move = wfc_link_count(network->wiring[cell]) > 1
                        ? rewiring(network, cell, WFC_NO_CELL)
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
        begin_scan(network, STAGE_SEED);
    } else if (effort % 3 == 2 || (cannot_fork && effort == 1) ||
               (network->terminals != NULL && effort == 3)) {
        begin_scan(network, STAGE_SIZES);
        clear_sizes(network);
        planner->largest = 0;
        planner->largest_size = 0;
        planner->ends_only = (cannot_fork || network->acyclic) && effort < 3;
    } else {
        begin_scan(network, STAGE_SOURCES);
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
    if (planner->stage == STAGE_SOURCES) {
        find_sources(network);
        made = false;
    } else if (planner->stage == STAGE_SIZES) {
        find_largest(network);
    }
    switch (planner->stage) {
    case STAGE_SEED:
        return next_seed(network, move);
    case STAGE_JOIN:
        return next_join(network, made, effort, move);
    case STAGE_ERODE:
        return next_erosion(network, made, move);
    default:
        return false;
    }
}

bool wfc_network_propose(wfc_constraint_state *self, bool made, uint32_t effort, wfc_move *move) {
    wfc_network *network = self->records;
    wfc_planner *planner = network->planner;
    network->cutting = NULL;
    if (planner->stage == STAGE_CUT && next_cut(network, effort, move)) {
        return true;
    }
    if (!network->connected || network->components == 1) {
        return false;
    }
    if (planner->stage == STAGE_CUT) {
        planner->from_seams = effort == 0 && has_seams(network);
        begin_connecting(network, effort);
        made = false;
    }
    const bool found = next_connection(network, made, effort, move);
    if (found || !planner->from_seams || planner->stage != STAGE_JOIN ||
        planner->head < planner->tail) {
        return found;
    }
    planner->from_seams = false;
    begin_connecting(network, effort);
    return next_connection(network, false, effort, move);
}
