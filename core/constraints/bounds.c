/* Arguments by counting, for problems that a search would take for ever to refute.
 *
 * A bound gives each tile in each cell a value, and says that the values add up to at least some
 * number, or have some parity. All are implied by the other constraints:
 *
 * - Euler's count: links less joints is components less cycles, so at least 1 for a forest, and at
 *   most 1 for one network.
 * - On a chessboard, each joint has one end on a black cell and one on a white.
 * - Each joint has two ends, so the number of ends is even.
 * - Any sum of these, and of the counts' limits. */
#include "constraints/constraint.h"

#include "rules/rules_internal.h"
#include "support/tuning.h"

typedef struct bound {
    int32_t *of_tile;
    const wfc_link_sets *links; /* those whose ends count */
    int32_t per_end[2];         /* for each joint's end, by the cell's colour */
    int64_t least;
    bool parity;    /* the sum is only congruent to `least`, modulo 2 */
    bool if_linked; /* it need not hold of a grid with no links */
    wfc_failure blame;
} bound;

/* Of the tiles that a cell has left. */
typedef struct span {
    int64_t least;
    int64_t most;
} span;

/* What a tile's value in a cell depends on. */
typedef struct site {
    wfc_contacts contacts;
    int32_t per_end;
} site;

static uint32_t colour_of(const wfc_wave *wave, const bound *row, uint32_t cell) {
    const uint32_t *size = wave->topology.grid.size;
    if (row->per_end[0] == row->per_end[1]) {
        return 0;
    }
    const uint32_t line = cell / size[0];
    return (cell % size[0] + line % size[1] + line / size[1]) % 2;
}

static site site_of(const wfc_wave *wave, const bound *row, uint32_t cell) {
    return (site){wfc_contacts_of(wave, cell), row->per_end[colour_of(wave, row, cell)]};
}

static int64_t value_of(const bound *row, const site *at, uint32_t tile) {
    int64_t value = row->of_tile[tile];
    for (uint32_t open = wfc_open_faces(&row->links->tiles[tile]); open != 0; open &= open - 1) {
        value += (int64_t)at->per_end * at->contacts.at_face[wfc_lowest_bit(open)];
    }
    return row->parity ? value & 1 : value;
}

static span span_of(const wfc_constraint_scene *scene, const bound *row, uint32_t cell) {
    wfc_wave *wave = scene->wave;
    const site at = site_of(wave, row, cell);
    const uint32_t count = wfc_bits_list(wfc_domain(wave, cell), wave->words, scene->listed);
    span found = {0, 0};
    for (uint32_t i = 0; i < count; i++) {
        const int64_t value = value_of(row, &at, scene->listed[i]);
        found.least = i == 0 || value < found.least ? value : found.least;
        found.most = i == 0 || value > found.most ? value : found.most;
    }
    wave->counters.work += wave->words + count / 2;
    return found;
}

/* The scene's scratch set, filled with the tiles whose value in the cell lies in a span. */
static uint64_t *tiles_within(const wfc_constraint_scene *scene, const bound *row, uint32_t cell,
                              span kept, bool inside) {
    const site at = site_of(scene->wave, row, cell);
    wfc_bits_clear(scene->scratch, scene->wave->words);
    for (uint32_t tile = 0; tile < scene->rules->tile_count; tile++) {
        const int64_t value = value_of(row, &at, tile);
        if ((value >= kept.least && value <= kept.most) == inside) {
            wfc_bits_add(scene->scratch, tile);
        }
    }
    scene->wave->counters.work += scene->rules->tile_count / 2;
    return scene->scratch;
}

typedef struct totals {
    int64_t most;
    int64_t widest;       /* span of any cell */
    uint32_t linked_cell; /* one that is sure to have a link, or WFC_NO_CELL */
} totals;

/* On a lattice with no holes, most cells have the same span as the last of their colour. */
static totals add_up(const wfc_constraint_scene *scene, const bound *row) {
    const wfc_wave *wave = scene->wave;
    const bool regular = wave->topology.first_arc == NULL && scene->present == wave->cell_count;
    uint32_t last[2] = {WFC_NO_CELL, WFC_NO_CELL};
    span spans[2] = {{0}};
    totals sum = {.linked_cell = WFC_NO_CELL};
    for (uint32_t cell = 0; cell < wave->cell_count; cell++) {
        const uint32_t colour = colour_of(wave, row, cell);
        if (!regular || last[colour] == WFC_NO_CELL ||
            wave->cells[cell].flags != wave->cells[last[colour]].flags ||
            !wfc_bits_equal(wfc_domain(wave, cell), wfc_domain(wave, last[colour]), wave->words)) {
            last[colour] = cell;
            spans[colour] = span_of(scene, row, cell);
            const int64_t width = spans[colour].most - spans[colour].least;
            sum.widest = width > sum.widest ? width : sum.widest;
            sum.linked_cell =
                wfc_surely_holds(wave, cell, row->links->linked) ? cell : sum.linked_cell;
        }
        sum.most += spans[colour].most;
    }
    return sum;
}

static bool propagate(wfc_constraint_state *self, wfc_scope scope, size_t mark) {
    (void)mark;
    const wfc_constraint_scene *scene = self->scene;
    const bound *row = self->records;
    const totals sum = add_up(scene, row);
    const int64_t slack = sum.most - row->least;
    if (row->parity) {
        return sum.widest > 0 || slack % 2 == 0;
    }
    const bool optional = row->if_linked && sum.linked_cell == WFC_NO_CELL;
    for (uint32_t cell = 0; slack < 0 && optional && cell < scope.count; cell++) {
        wfc_wave_narrow(scene->wave, cell, row->links->unlinked);
    }
    for (uint32_t cell = 0; slack >= 0 && slack < sum.widest && !optional && cell < scope.count;
         cell++) {
        const span own = span_of(scene, row, cell);
        if (own.most - own.least > slack) {
            wfc_wave_narrow(
                scene->wave, cell,
                tiles_within(scene, row, cell, (span){own.most - slack, own.most}, true));
        }
    }
    return slack >= 0 || optional;
}

static void explain(wfc_constraint_state *self, wfc_scope scope, uint32_t cell,
                    const uint64_t *tiles, wfc_explanation why) {
    (void)cell;
    (void)tiles;
    const wfc_constraint_scene *scene = self->scene;
    const bound *row = self->records;
    const uint32_t linked_cell = row->if_linked ? add_up(scene, row).linked_cell : WFC_NO_CELL;
    if (linked_cell != WFC_NO_CELL) {
        why.lacks(why.context, linked_cell, row->links->unlinked);
    }
    for (uint32_t other = 0; other < scope.count; other++) {
        const span own = span_of(scene, row, other);
        const span kept = {row->parity ? own.least : INT64_MIN, own.most};
        why.lacks(why.context, other, tiles_within(scene, row, other, kept, false));
    }
}

typedef struct bound_list {
    wfc_constraints *constraints;
    bound *items; /* the terms of sums */
    size_t count;
} bound_list;

static bound new_bound(const bound_list *list, wfc_failure blame) {
    const wfc_constraint_scene *scene = &list->constraints->scene;
    return (bound){wfc_pool_zeroed(scene->wave->pool, scene->rules->tile_count, sizeof(int32_t)),
                   &scene->links, .blame = blame};
}

static void add_multiple(const bound_list *list, bound *sum, const bound *term, int32_t factor) {
    const wfc_constraint_scene *scene = &list->constraints->scene;
    for (uint32_t tile = 0; tile < scene->rules->tile_count && !scene->wave->pool->failed; tile++) {
        sum->of_tile[tile] += factor * term->of_tile[tile];
    }
    sum->links = term->per_end[0] != 0 ? term->links : sum->links;
    sum->per_end[0] += factor * term->per_end[0];
    sum->per_end[1] += factor * term->per_end[1];
    sum->least += factor * term->least;
    sum->if_linked |= term->if_linked;
}

static bool has_room(const bound_list *list) {
    return list->constraints->count_with_implied - list->constraints->count < WFC_MOST_BOUNDS &&
           !list->constraints->scene.wave->pool->failed;
}

static void impose(const bound_list *list, bound row) {
    static const wfc_constraint_kind kind = {.propagate = propagate, .explain = explain};
    wfc_constraint_state *item =
        has_room(list) ? wfc_constraints_append(list->constraints, row.blame) : NULL;
    if (item != NULL) {
        item->kind = &kind;
        item->records = wfc_pool_copy(item->scene->wave->pool, &row, 1, sizeof row);
    }
}

/* With a sign of 1 the count's lower limit, and with -1 its upper. */
static bound count_bound(const bound_list *list, size_t index, int32_t sign) {
    const wfc_constraint_state *count = &list->constraints->items[index];
    bound row = new_bound(list, count->blame);
    for (uint32_t tile = 0; row.of_tile != NULL && tile < count->scene->rules->tile_count; tile++) {
        row.of_tile[tile] = wfc_bits_has(count->tiles, tile) ? sign : 0;
    }
    row.least = sign > 0 ? count->least : -(int64_t)count->most;
    return row;
}

/* Twice the links less the joints' ends: at least 2 with a sign of 1, and at most 2 with -1. */
static bound euler_bound(const bound_list *list, const wfc_scene_network *network, int32_t sign,
                         wfc_constraint constraint) {
    const wfc_rules *rules = list->constraints->scene.rules;
    bound row = new_bound(list, wfc_failure_of(constraint, network->number));
    row.links = &network->links;
    for (uint32_t tile = 0; row.of_tile != NULL && tile < rules->tile_count; tile++) {
        for (uint32_t link = 0; link < WFC_MAX_FACES; link++) {
            row.of_tile[tile] += row.links->tiles[tile].links[link] != 0 ? 2 * sign : 0;
        }
    }
    row.per_end[0] = row.per_end[1] = -sign;
    row.least = 2 * sign;
    return row;
}

static bool is_chessboard(const wfc_grid *grid) {
    bool alternates = grid->kind == WFC_GRID_SQUARE || grid->kind == WFC_GRID_CUBE;
    for (uint32_t axis = 0; axis < wfc_grid_face_count(grid->kind) / 2; axis++) {
        alternates &= !grid->periodic[axis] || grid->size[axis] % 2 == 0;
    }
    return alternates;
}

static void add_link_bounds(bound_list *list, const wfc_scene_network *network) {
    const wfc_link_rules *links = &network->rules;
    const bool loops = network->loops;
    const bool connected = links->connected || links->single_loop;
    if (links->acyclic) {
        bound forest = euler_bound(list, network, 1, WFC_CONSTRAINT_ACYCLIC);
        forest.if_linked = !connected;
        impose(list, list->items[list->count++] = forest);
    }
    if (connected && !loops) {
        impose(list, list->items[list->count++] =
                         euler_bound(list, network, -1, WFC_CONSTRAINT_CONNECTED));
    }
    for (int32_t sign = -1;
         sign <= 1 && loops && is_chessboard(&list->constraints->scene.wave->topology.grid);
         sign += 2) {
        bound balance = new_bound(list, wfc_failure_of(WFC_CONSTRAINT_LOOPS, network->number));
        balance.links = &network->links;
        balance.per_end[0] = sign;
        balance.per_end[1] = -sign;
        impose(list, balance);
    }
}

static void add_count_bounds(bound_list *list, size_t index) {
    const wfc_constraint_state count = list->constraints->items[index];
    if (count.least > 0) {
        list->items[list->count++] = count_bound(list, index, 1);
    }
    if (count.most < count.scene->present) {
        list->items[list->count++] = count_bound(list, index, -1);
    }
    for (uint32_t i = 0; count.least == count.most && i < count.scene->rules->network_count; i++) {
        const wfc_scene_network *network = &count.scene->networks[i];
        if (network->loops || network->rules.closed) {
            bound ends = count_bound(list, index, 1);
            ends.links = &network->links;
            ends.per_end[0] = ends.per_end[1] = 1;
            ends.parity = true;
            impose(list, ends);
        }
    }
}

/* Whether some tile's values in an inner cell have the same sign, with 1, or opposite ones. */
static bool overlap(const bound_list *list, const bound *a, const bound *b, int32_t sign) {
    const wfc_rules *rules = list->constraints->scene.rules;
    const site inner_a = {{{1, 1, 1, 1, 1, 1}}, a->per_end[0]};
    const site inner_b = {inner_a.contacts, b->per_end[0]};
    bool found = false;
    for (uint32_t tile = 0; !found && tile < rules->tile_count; tile++) {
        found = value_of(a, &inner_a, tile) * value_of(b, &inner_b, tile) * sign > 0;
    }
    return found;
}

static bool is_lower_limit(const bound *row) {
    return row->per_end[0] == 0 && row->least > 0;
}

/* A sum says more than its terms where they compete for cells, or where their values cancel. */
static void add_sums(const bound_list *list) {
    bound cells = new_bound(list, wfc_failure_at(WFC_CONSTRAINT_COUNT, WFC_NO_CELL));
    size_t terms = 0;
    for (size_t i = 0; i < list->count && has_room(list); i++) {
        if (is_lower_limit(&list->items[i]) && !overlap(list, &cells, &list->items[i], 1)) {
            add_multiple(list, &cells, &list->items[i], 1);
            cells.blame = list->items[i].blame;
            terms++;
        }
    }
    if (terms > 1) {
        impose(list, cells);
    }
    for (size_t i = 0; i < list->count; i++) {
        for (size_t k = 0; k < i && has_room(list); k++) {
            const bound *a = &list->items[i];
            const bound *b = &list->items[k];
            const bool same_rule =
                a->blame.constraint == b->blame.constraint && a->blame.rule == b->blame.rule;
            if (!same_rule && a->per_end[0] == 0 && overlap(list, a, b, -1)) {
                bound sum = new_bound(list, b->blame);
                add_multiple(list, &sum, a, 1);
                add_multiple(list, &sum, b, 1);
                impose(list, sum);
            }
        }
    }
}

void wfc_add_bounds(wfc_constraints *constraints) {
    const wfc_constraint_scene *scene = &constraints->scene;
    const uint32_t networks = scene->rules->network_count;
    wfc_pool *pool = scene->wave->pool;
    bound_list list = {constraints,
                       wfc_pool_array(pool, 2 * (constraints->count + networks), sizeof(bound)), 0};
    if (pool->failed) {
        return;
    }
    for (uint32_t i = 0; i < networks; i++) {
        add_link_bounds(&list, &scene->networks[i]);
    }
    for (size_t i = 0; i < constraints->count; i++) {
        if (constraints->items[i].tiles != NULL &&
            wfc_spots_are_cells(constraints->items[i].spots)) {
            add_count_bounds(&list, i);
        }
    }
    if (list.count > 1) {
        add_sums(&list);
    }
    wfc_pool_free(pool, list.items);
}
