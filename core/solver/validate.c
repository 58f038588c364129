#include "solver/validate.h"

#include <float.h>
#include <wfckit/ruleset.h>

#include "rules/rules_internal.h"
#include "support/demand_text.h"

static bool all_below(wfc_tile_set set, uint32_t limit) {
    bool exist = true;
    for (uint32_t i = 0; i < set.count; i++) {
        exist &= set.tiles[i] < limit;
    }
    return exist;
}

static bool tiles_exist(const wfc_problem *problem, wfc_tile_set set) {
    return all_below(set, wfc_rules_tile_count(problem->rules));
}

/* For the sets that a view turns into sets of symbols. */
static bool symbols_exist(const wfc_problem *problem, wfc_tile_set set) {
    return problem->view.symbols != NULL ? all_below(set, problem->view.symbol_count)
                                         : tiles_exist(problem, set);
}

static bool cells_exist(const wfc_grid *grid, wfc_cell_set set) {
    const uint32_t cell_count = wfc_grid_cell_count(grid);
    bool exist = true;
    for (size_t i = 0; i < set.count; i++) {
        exist &= set.cells[i] < cell_count;
    }
    return exist;
}

static bool map_is_valid(const wfc_problem *problem, const wfc_weight_map *map) {
    const uint32_t cell_count = wfc_grid_cell_count(&problem->grid);
    bool valid = tiles_exist(problem, map->tiles) && map->factors != NULL;
    for (uint32_t cell = 0; valid && cell < cell_count; cell++) {
        valid = map->factors[cell] >= 0 && map->factors[cell] <= FLT_MAX;
    }
    return valid;
}

static wfc_status check_view(const wfc_problem *problem, wfc_error *error) {
    const wfc_view *view = &problem->view;
    wfc_grid output = problem->grid;
    bool fits = output.kind == WFC_GRID_SQUARE || output.kind == WFC_GRID_CUBE;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        fits &= view->margin[axis] < (output.periodic[axis] ? 1U : (uint32_t)WFC_MAX_PATTERN);
        output.size[axis] += view->margin[axis];
    }
    if (!fits || wfc_grid_check(&output, NULL) != WFC_OK || problem->removed.count > 0) {
        return WFC_REFUSE(error,
                          "a view needs a square or cube grid with no removed cells, and margins "
                          "below %d on its axes that do not wrap",
                          WFC_MAX_PATTERN);
    }
    const wfc_tile_set symbols = {view->symbols, wfc_rules_tile_count(problem->rules) *
                                                     (view->margin[0] + 1) * (view->margin[1] + 1) *
                                                     (view->margin[2] + 1)};
    return all_below(symbols, view->symbol_count) && cells_exist(&output, view->hidden)
               ? WFC_OK
               : WFC_REFUSE(error, "the view names a symbol or a cell that does not exist");
}

static bool has_links(const wfc_problem *problem) {
    bool found = false;
    for (uint32_t tile = 0; tile < wfc_rules_tile_count(problem->rules); tile++) {
        found |= wfc_open_faces(&problem->rules->tiles[tile]) != 0;
    }
    return found;
}

static bool has_routes(const wfc_problem *problem) {
    bool found = has_links(problem);
    for (size_t i = 0; i < problem->level_count; i++) {
        found |= problem->levels[i].kind == WFC_LEVEL_REGION;
    }
    return found;
}

static wfc_status check_level(const wfc_problem *problem, size_t index, wfc_error *error) {
    const wfc_level_rule *rule = &problem->levels[index];
    uint32_t axes = 0;
    bool exist = true;
    for (uint32_t axis = 0; rule->kind == WFC_LEVEL_MIRROR && axis < WFC_AXES; axis++) {
        const wfc_mirror *mirror = rule->mirrors[axis];
        axes |= (uint32_t)(mirror != NULL) << axis;
        for (size_t i = 0; mirror != NULL && i < mirror->image_count; i++) {
            const wfc_tile_id pair[] = {mirror->images[i].first, mirror->images[i].second};
            exist &= tiles_exist(problem, (wfc_tile_set){pair, 2});
        }
    }
    if (wfc_level_admit(rule->kind, axes, problem->grid.kind, error) != WFC_OK) {
        return WFC_INVALID;
    }
    if (wfc_level_is_route(rule->kind) && !has_routes(problem)) {
        return wfc_refuse_route(rule->kind, error);
    }
    if (rule->kind == WFC_LEVEL_JOIN && (!has_links(problem) || problem->view.symbols != NULL)) {
        return wfc_refuse_join(error);
    }
    for (uint32_t i = 0; i < wfc_level_form_of(rule->kind)->sets; i++) {
        exist &= symbols_exist(problem, rule->tiles[i]);
    }
    return exist ? WFC_OK
                 : WFC_REFUSE(error, "level rule %zu names a tile that does not exist", index);
}

static wfc_status check_lists(const wfc_problem *problem, wfc_error *error) {
    if (!cells_exist(&problem->grid, problem->removed)) {
        return WFC_REFUSE(error, "a removed cell lies outside the grid");
    }
    for (size_t i = 0; i < problem->restriction_count; i++) {
        if (!cells_exist(&problem->grid, problem->restrictions[i].cells) ||
            !tiles_exist(problem, problem->restrictions[i].tiles)) {
            return WFC_REFUSE(error, "restriction %zu names a cell or tile that does not exist", i);
        }
    }
    for (size_t i = 0; i < problem->count_count; i++) {
        if (!symbols_exist(problem, problem->counts[i].tiles) ||
            problem->counts[i].min > problem->counts[i].max) {
            return WFC_REFUSE(error, "count %zu names a tile that does not exist, or has min > max",
                              i);
        }
    }
    for (size_t i = 0; i < problem->spacing_count; i++) {
        if (!symbols_exist(problem, problem->spacings[i].tiles)) {
            return WFC_REFUSE(error, "spacing %zu names a tile that does not exist", i);
        }
    }
    for (size_t i = 0; i < problem->proportion_count; i++) {
        const wfc_proportion *proportion = &problem->proportions[i];
        if (!tiles_exist(problem, proportion->tiles) ||
            !(proportion->share >= 0 && proportion->share <= 1)) {
            return WFC_REFUSE(error,
                              "proportion %zu needs tiles that exist, and a share from 0 to 1", i);
        }
    }
    for (size_t i = 0; i < problem->level_count; i++) {
        if (check_level(problem, i, error) != WFC_OK) {
            return WFC_INVALID;
        }
    }
    for (size_t i = 0; i < problem->weight_map_count; i++) {
        if (!map_is_valid(problem, &problem->weight_maps[i])) {
            return WFC_REFUSE(error,
                              "weight map %zu needs tiles that exist, and for each cell a factor "
                              "that is finite and not negative",
                              i);
        }
    }
    return WFC_OK;
}

static wfc_status check_link_rules(const wfc_problem *problem, wfc_error *error) {
    for (size_t i = 0; i <= problem->network_count; i++) {
        const wfc_network_rule rule = i < problem->network_count
                                          ? problem->networks[i]
                                          : (wfc_network_rule){0, problem->links};
        if (rule.network >= problem->rules->network_count) {
            return WFC_REFUSE(error, "no link is in network %u", rule.network);
        }
        if (!(rule.links.coverage >= 0 && rule.links.coverage <= 1)) {
            return WFC_REFUSE(error, "coverage must be from 0 to 1");
        }
    }
    return WFC_OK;
}

static wfc_status check_options(const wfc_options *options, wfc_error *error) {
    if (!wfc_setting_name(WFC_SETTING_VARIANT, options->variant) ||
        !wfc_setting_name(WFC_SETTING_PROPAGATOR, options->propagator) ||
        !wfc_setting_name(WFC_SETTING_LOOKAHEAD, options->lookahead) ||
        !wfc_setting_name(WFC_SETTING_ORDER, options->order) ||
        !wfc_setting_name(WFC_SETTING_RECOVERY, options->recovery) ||
        !wfc_setting_name(WFC_SETTING_SIMD, options->simd)) {
        return WFC_REFUSE(error, "a solver option has a value that does not exist");
    }
    if (!wfc_simd_available(options->simd)) {
        return WFC_REFUSE(error, "this processor cannot run %s",
                          wfc_setting_name(WFC_SETTING_SIMD, options->simd));
    }
    return WFC_OK;
}

wfc_status wfc_validate(const wfc_problem *problem, const wfc_options *options, wfc_error *error) {
    if (wfc_grid_check(&problem->grid, error) != WFC_OK ||
        check_options(options, error) != WFC_OK) {
        return WFC_INVALID;
    }
    if (problem->rules == NULL) {
        return WFC_REFUSE(error, "the problem has no rules");
    }
    if (wfc_rules_face_count(problem->rules) != wfc_grid_face_count(problem->grid.kind)) {
        return WFC_REFUSE(error, "the tiles have %u faces, but the grid's cells have %u",
                          wfc_rules_face_count(problem->rules),
                          wfc_grid_face_count(problem->grid.kind));
    }
    if (wfc_rules_admit_edges(problem->rules, &problem->grid, NULL, error) != WFC_OK ||
        check_link_rules(problem, error) != WFC_OK ||
        (problem->view.symbols != NULL && check_view(problem, error) != WFC_OK)) {
        return WFC_INVALID;
    }
    return check_lists(problem, error);
}
