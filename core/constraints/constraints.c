/* From a problem to its list of constraints. */
#include "constraints/constraint.h"

#include "rules/rules_internal.h"
#include "support/demand_text.h"
#include "support/networks.h"

uint64_t *wfc_scene_set(const wfc_constraint_scene *scene) {
    return wfc_pool_zeroed(scene->wave->pool, scene->wave->words, sizeof(uint64_t));
}

static uint64_t *new_sets(const wfc_spots *spots) {
    return wfc_pool_zeroed(spots->wave->pool, spots->offsets,
                           spots->wave->words * sizeof(uint64_t));
}

static uint64_t *others_of(const wfc_constraint_scene *scene, const wfc_spots *spots,
                           const uint64_t *sets) {
    uint64_t *others = new_sets(spots);
    for (size_t offset = 0; offset < spots->offsets && !scene->wave->pool->failed; offset++) {
        for (uint32_t tile = 0; tile < scene->rules->tile_count; tile++) {
            if (!wfc_bits_has(sets + offset * scene->wave->words, tile)) {
                wfc_bits_add(others + offset * scene->wave->words, tile);
            }
        }
    }
    return others;
}

uint64_t *wfc_scene_others(const wfc_constraint_scene *scene, const uint64_t *tiles) {
    return others_of(scene, &scene->cells, tiles);
}

uint64_t *wfc_new_spot_set(const wfc_spots *spots) {
    return wfc_pool_zeroed(spots->wave->pool, wfc_words_for(spots->lattice->cell_count + 1),
                           sizeof(uint64_t));
}

uint64_t *wfc_scene_cell_set(const wfc_constraint_scene *scene) {
    return wfc_new_spot_set(&scene->cells);
}

uint64_t *wfc_scene_sets(const wfc_constraint_scene *scene, const wfc_view *view,
                         wfc_tile_set set) {
    uint64_t *sets = new_sets(&scene->output);
    wfc_pool *pool = scene->wave->pool;
    if (view->symbols == NULL) {
        if (sets != NULL) {
            wfc_bits_add_all(sets, set.tiles, set.count);
        }
        return sets;
    }
    const uint32_t tile_count = scene->rules->tile_count;
    uint64_t *symbols = wfc_pool_zeroed(pool, wfc_words_for(view->symbol_count), sizeof *symbols);
    if (!pool->failed) {
        wfc_bits_add_all(symbols, set.tiles, set.count);
        for (size_t i = 0; i < (size_t)scene->output.offsets * tile_count; i++) {
            if (wfc_bits_has(symbols, view->symbols[i])) {
                wfc_bits_add(sets + i / tile_count * scene->wave->words,
                             (uint32_t)(i % tile_count));
            }
        }
    }
    wfc_pool_free(pool, symbols);
    return sets;
}

static void use_only(wfc_constraints *constraints, const uint64_t *tiles, wfc_failure blame) {
    const wfc_constraint_scene *scene = &constraints->scene;
    if (scene->wave->pool->failed || scene->present == 0) {
        return;
    }
    if (wfc_bits_meet(scene->usable, tiles, scene->wave->words)) {
        wfc_bits_keep(scene->usable, tiles, scene->wave->words);
    } else if (!constraints->impossible) {
        constraints->impossible = true;
        constraints->blame = blame;
    }
}

wfc_constraint_state *wfc_constraints_append(wfc_constraints *constraints, wfc_failure blame) {
    wfc_pool *pool = constraints->scene.wave->pool;
    if (pool->failed ||
        !wfc_pool_reserve(pool, &constraints->items, &constraints->capacity,
                          constraints->count_with_implied + 1, sizeof *constraints->items)) {
        return NULL;
    }
    wfc_constraint_state *item = &constraints->items[constraints->count_with_implied++];
    *item = (wfc_constraint_state){.scene = &constraints->scene,
                                   .spots = &constraints->scene.cells,
                                   .links = &constraints->scene.links,
                                   .most = constraints->scene.present,
                                   .blame = blame};
    return item;
}

static wfc_constraint_state *append_for(wfc_constraints *constraints, const wfc_spots *spots,
                                        const uint64_t *tiles, wfc_failure blame) {
    const uint64_t *others = others_of(&constraints->scene, spots, tiles);
    wfc_constraint_state *item = wfc_constraints_append(constraints, blame);
    if (item != NULL) {
        item->spots = spots;
        item->tiles = tiles;
        item->others = others;
        item->most = spots->present;
    }
    return item;
}

/* "None" and "every cell" need no counting. */
static void add_count(wfc_constraints *constraints, const wfc_spots *spots, const uint64_t *tiles,
                      uint32_t min, uint32_t max, const wfc_link_sets *links, wfc_failure blame) {
    if (max == 0 && wfc_spots_are_cells(spots)) {
        use_only(constraints, wfc_scene_others(&constraints->scene, tiles), blame);
    } else if (min == spots->present && wfc_spots_are_cells(spots)) {
        use_only(constraints, tiles, blame);
    } else if (min > 0 || max < spots->present) {
        wfc_constraint_state *item = append_for(constraints, spots, tiles, blame);
        if (item != NULL) {
            item->links = links;
            item->least = min;
            item->most = wfc_min(max, spots->present);
            wfc_count_init(item);
        }
    }
}

/* Where a kind of level rule comes among the other constraints. */
typedef enum turn {
    TURN_LEADING,
    TURN_FIRST,
    TURN_BEFORE_LINKS,
    TURN_AFTER_LINKS,
    TURN_LAST,
} turn;

static const struct {
    void (*init)(wfc_constraint_state *self, const wfc_problem *problem,
                 const wfc_level_rule *rule);
    turn turn;
    bool keeps_mix; /* it leaves most of the grid as it was drawn, or copies that */
} level_kinds[WFC_LEVEL_KINDS] = {
    [WFC_LEVEL_REGION] = {wfc_region_init, .turn = TURN_BEFORE_LINKS},
    [WFC_LEVEL_MAX_RUN] = {wfc_run_init, .turn = TURN_FIRST},
    [WFC_LEVEL_MIRROR] = {wfc_mirror_init, TURN_LEADING, .keeps_mix = true},
    [WFC_LEVEL_DISTANCE] = {wfc_route_init, .turn = TURN_LAST},
    [WFC_LEVEL_BEHIND] = {wfc_route_init, .turn = TURN_LAST},
    [WFC_LEVEL_BEFORE] = {wfc_route_init, .turn = TURN_LAST},
    [WFC_LEVEL_JOIN] = {wfc_join_init, TURN_AFTER_LINKS, .keeps_mix = true},
};

static void add_levels(wfc_constraints *constraints, const wfc_problem *problem, turn now) {
    const wfc_constraint_scene *scene = &constraints->scene;
    for (size_t i = 0; i < problem->level_count; i++) {
        const wfc_level_rule *rule = &problem->levels[i];
        const wfc_failure blame = wfc_failure_of(WFC_CONSTRAINT_LEVEL, i);
        if (level_kinds[rule->kind].turn != now) {
            continue;
        }
        wfc_constraint_state *item =
            wfc_level_form_of(rule->kind)->sets == 0
                ? wfc_constraints_append(constraints, blame)
                : append_for(constraints, &scene->output,
                             wfc_scene_sets(scene, &problem->view, rule->tiles[0]), blame);
        if (item != NULL) {
            level_kinds[rule->kind].init(item, problem, rule);
        }
    }
}

/* A join needs a member, and can have none without links. */
static void add_join_counts(wfc_constraints *constraints, const wfc_problem *problem) {
    const wfc_constraint_scene *scene = &constraints->scene;
    for (size_t i = 0; i < problem->level_count; i++) {
        if (problem->levels[i].kind != WFC_LEVEL_JOIN) {
            continue;
        }
        const wfc_failure blame = wfc_failure_of(WFC_CONSTRAINT_LEVEL, i);
        const uint64_t *members =
            wfc_scene_sets(scene, &problem->view, problem->levels[i].tiles[0]);
        uint64_t *unlinked = wfc_scene_others(scene, scene->links.linked);
        if (!scene->wave->pool->failed) {
            wfc_bits_keep(unlinked, members, scene->wave->words);
            add_count(constraints, &scene->cells, unlinked, 0, 0, &scene->links, blame);
            add_count(constraints, &scene->cells, members, 1, UINT32_MAX, &scene->links, blame);
        }
    }
}

static void add_link_rules(wfc_constraints *constraints, wfc_scene_network *asked) {
    const wfc_link_rules *rules = &asked->rules;
    const wfc_link_sets *links = &asked->links;
    const wfc_constraint_scene *scene = &constraints->scene;
    /* Closed tiles that never branch make loops. */
    asked->loops = rules->loops || rules->single_loop ||
                   (rules->closed && scene->wave->topology.first_arc == NULL &&
                    wfc_bits_within(scene->usable, links->two_ended, scene->wave->words));
    if (asked->loops) {
        use_only(constraints, links->two_ended,
                 wfc_failure_of(WFC_CONSTRAINT_LOOPS, asked->number));
    }
    const double share = rules->coverage * scene->present - 1e-9;
    const uint32_t covered = share <= 0 ? 0 : (uint32_t)share + ((uint32_t)share < share);
    add_count(constraints, &scene->cells, links->linked, covered, UINT32_MAX, links,
              wfc_failure_of(WFC_CONSTRAINT_COVERAGE, asked->number));
    wfc_constraint_state *network =
        rules->connected || rules->acyclic || rules->single_loop
            ? wfc_constraints_append(constraints,
                                     wfc_failure_of(WFC_CONSTRAINT_CONNECTED, asked->number))
            : NULL;
    if (network != NULL) {
        network->links = links;
        wfc_network_init(network, asked);
    }
}

static void add_networks(wfc_constraint_scene *scene, const wfc_problem *problem) {
    const uint32_t count = scene->rules->network_count;
    scene->links = wfc_scene_links(scene, UINT32_MAX);
    scene->networks = wfc_pool_array(scene->wave->pool, count, sizeof *scene->networks);
    for (uint32_t i = 0; scene->networks != NULL && i < count; i++) {
        const wfc_link_rules rules = wfc_link_rules_on(problem, i);
        scene->networks[i] = (wfc_scene_network){
            i, count > 1 ? wfc_scene_links(scene, 1U << i) : scene->links, .rules = rules};
        scene->connected |= rules.connected || rules.single_loop;
        scene->acyclic |= rules.acyclic;
    }
}

void wfc_constraints_init(wfc_constraints *constraints, const wfc_problem *problem,
                          wfc_constraint_scene scene) {
    scene.cells = wfc_spots_of_cells(scene.wave);
    scene.output =
        problem->view.symbols != NULL ? wfc_spots_of_view(scene.wave, &problem->view) : scene.cells;
    scene.present = scene.cells.present;
    add_networks(&scene, problem);
    scene.scratch = wfc_scene_set(&scene);
    scene.usable = wfc_scene_others(&scene, scene.scratch);
    *constraints = (wfc_constraints){.scene = scene};
    const wfc_spots *output = &constraints->scene.output;
    add_levels(constraints, problem, TURN_LEADING);
    constraints->leading = constraints->count_with_implied;
    add_levels(constraints, problem, TURN_FIRST);
    for (size_t i = 0; i < problem->spacing_count; i++) {
        const wfc_spacing_rule *rule = &problem->spacings[i];
        wfc_constraint_state *item =
            rule->distance > 1 ? append_for(constraints, output,
                                            wfc_scene_sets(&scene, &problem->view, rule->tiles),
                                            wfc_failure_of(WFC_CONSTRAINT_SPACING, i))
                               : NULL;
        if (item != NULL) {
            wfc_spacing_init(item, rule->distance);
        }
    }
    for (size_t i = 0; i < problem->count_count; i++) {
        const wfc_count_rule *rule = &problem->counts[i];
        add_count(constraints, output, wfc_scene_sets(&scene, &problem->view, rule->tiles),
                  rule->min, rule->max, &constraints->scene.links,
                  wfc_failure_of(WFC_CONSTRAINT_COUNT, i));
    }
    add_join_counts(constraints, problem);
    add_levels(constraints, problem, TURN_BEFORE_LINKS);
    for (uint32_t i = 0; !scene.wave->pool->failed && i < scene.rules->network_count; i++) {
        add_link_rules(constraints, &scene.networks[i]);
    }
    add_levels(constraints, problem, TURN_AFTER_LINKS);
    add_levels(constraints, problem, TURN_LAST);
    constraints->count = constraints->count_with_implied;
    bool has_home = false;
    for (size_t i = 0; i < constraints->count; i++) {
        const wfc_constraint_state *item = &constraints->items[i];
        constraints->bend_mix |= item->blame.constraint != WFC_CONSTRAINT_LEVEL ||
                                 !level_kinds[problem->levels[item->blame.rule].kind].keeps_mix;
        has_home |= item->abroad != NULL;
    }
    if (has_home) {
        wfc_find_grid_parts(&constraints->scene);
    }
    wfc_add_bounds(constraints);
}

bool wfc_constraint_evaluate(wfc_constraint_state *self, wfc_evaluation *at) {
    const uint32_t cell_count = self->scene->wave->cell_count;
    while (at->pass < self->kind->passes) {
        if (wfc_step_is_over(self->scene)) {
            return false;
        }
        const uint32_t end = wfc_min(at->cell + WFC_PERMUTATION_LOCAL, cell_count);
        self->kind->evaluate(self, at->pass, at->cell, end);
        *at =
            end < cell_count ? (wfc_evaluation){at->pass, end} : (wfc_evaluation){at->pass + 1, 0};
    }
    *at = (wfc_evaluation){0};
    return true;
}

bool wfc_constraints_allow(const wfc_constraints *constraints, wfc_changes changes,
                           uint32_t effort) {
    for (size_t i = 0; i < constraints->count; i++) {
        wfc_constraint_state *item = &constraints->items[i];
        if (item->enforced && item->kind->delta(item, changes, effort) > 0) {
            return false;
        }
    }
    return true;
}

void wfc_constraints_commit(const wfc_constraints *constraints, wfc_changes changes) {
    for (size_t i = 0; i < constraints->count; i++) {
        if (constraints->items[i].enforced) {
            constraints->items[i].kind->commit(&constraints->items[i], changes);
        }
    }
}
