/* Everything in a request that is about the whole output. */
#include "rules/task.h"

#include <string.h>

#include "support/demand_text.h"
#include "support/networks.h"

static uint32_t offsets_in(const wfc_view *view, uint32_t box[WFC_AXES]) {
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        box[axis] = view->margin[axis] + 1;
    }
    return (uint32_t)wfc_box_volume(box);
}

/* The cell of a pattern that shows at one of the view's offsets. */
static uint32_t pattern_cell(const wfc_task *task, uint32_t offset) {
    uint32_t box[WFC_AXES];
    offsets_in(&task->problem.view, box);
    const uint32_t at[WFC_AXES] = {offset % box[0], offset / box[0] % box[1],
                                   offset / box[0] / box[1]};
    return wfc_box_index(task->model->window, at);
}

static bool needs_view(const wfc_task_builder *builder) {
    const wfc_request *request = builder->request;
    const wfc_task *task = &builder->store->task;
    bool selects = request->count_count + request->spacing_count > 0;
    for (size_t i = 0; i < request->level_count; i++) {
        selects |= request->levels[i].kind != WFC_LEVEL_MIRROR;
    }
    return selects && (memcmp(task->size, task->problem.grid.size, sizeof task->size) != 0 ||
                       builder->store->hidden.count > 0);
}

/* The symbols are the sample's values, numbered as they come. */
static wfc_status add_view(wfc_task_builder *builder) {
    wfc_task *task = &builder->store->task;
    wfc_pool *pool = &builder->store->pool;
    wfc_view *view = &task->problem.view;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        view->margin[axis] = task->size[axis] - task->problem.grid.size[axis];
    }
    uint32_t box[WFC_AXES];
    const uint32_t offsets = offsets_in(view, box);
    const uint32_t tile_count = task->model->entry_count;
    wfc_tile_id *symbols = wfc_pool_array(pool, offsets, tile_count * sizeof *symbols);
    wfc_interner values = {.pool = pool};
    for (size_t i = 0; !pool->failed && i < (size_t)offsets * tile_count; i++) {
        const uint32_t *pattern = task->model->entries[i % tile_count].pattern;
        symbols[i] = (wfc_tile_id)wfc_intern(
            &values, &pattern[pattern_cell(task, (uint32_t)(i / tile_count))], sizeof *pattern);
    }
    if (pool->failed) {
        return wfc_out_of_memory(builder->error);
    }
    view->symbols = symbols;
    view->symbol_count = values.count;
    view->hidden = builder->store->hidden;
    return values.count <= WFC_MAX_TILES
               ? WFC_OK
               : WFC_REFUSE(builder->error, "constraints need a sample of at most %d values",
                            WFC_MAX_TILES);
}

static wfc_status select_symbols(wfc_task_builder *builder, const char *selector,
                                 wfc_tile_set *set) {
    const wfc_task *task = &builder->store->task;
    const wfc_view *view = &task->problem.view;
    wfc_pool *pool = &builder->store->pool;
    bool *chosen = wfc_pool_zeroed(pool, view->symbol_count, sizeof *chosen);
    wfc_tile_id *symbols = wfc_pool_array(pool, view->symbol_count, sizeof *symbols);
    *set = (wfc_tile_set){symbols, 0};
    uint32_t box[WFC_AXES];
    for (uint32_t offset = 0; !pool->failed && offset < offsets_in(view, box); offset++) {
        WFC_TRY(wfc_select(builder->catalogue, selector, WFC_READ_EVERY, pattern_cell(task, offset),
                           &builder->choice, builder->error));
        const wfc_tile_set patterns = wfc_task_take_choice(builder);
        for (uint32_t i = 0; i < patterns.count; i++) {
            const wfc_tile_id symbol =
                view->symbols[(size_t)offset * task->model->entry_count + patterns.tiles[i]];
            if (!chosen[symbol]) {
                chosen[symbol] = true;
                symbols[set->count++] = symbol;
            }
        }
    }
    return pool->failed ? wfc_out_of_memory(builder->error) : WFC_OK;
}

static wfc_status select_set(wfc_task_builder *builder, const char *selector, wfc_reading reading,
                             wfc_tile_set *set) {
    if (builder->store->task.problem.view.symbols != NULL) {
        return select_symbols(builder, selector, set);
    }
    WFC_TRY(wfc_select(builder->catalogue, selector, reading, 0, &builder->choice, builder->error));
    *set = wfc_task_take_choice(builder);
    return WFC_OK;
}

static wfc_status make_count(wfc_task_builder *builder, const wfc_count_demand *demand,
                             wfc_count_rule *rule) {
    const wfc_task_store *store = builder->store;
    *rule = (wfc_count_rule){.min = demand->min, .max = demand->max};
    if (demand->per > 0) {
        const uint64_t per = demand->per;
        const uint64_t cells = wfc_box_volume(store->task.size) - store->hidden.count -
                               store->task.problem.removed.count;
        const uint64_t max = demand->max < per ? demand->max : per;
        if (demand->min > max) {
            return WFC_REFUSE(builder->error, "the least share is more than the most, or than all");
        }
        const uint32_t above = (uint32_t)((demand->min * cells + per - 1) / per);
        const uint32_t below = (uint32_t)(max * cells / per);
        rule->min = above < below ? above : below;
        rule->max = above < below ? below : above;
    }
    return select_set(builder, demand->tiles, WFC_READ_COUNTED, &rule->tiles);
}

static wfc_status make_level(wfc_task_builder *builder, const wfc_level_demand *demand,
                             wfc_level_rule *rule) {
    const wfc_level_form *form = wfc_level_form_of(demand->kind);
    *rule = (wfc_level_rule){.kind = demand->kind, .min = demand->min, .max = demand->max};
    for (uint32_t i = 0; i < form->sets; i++) {
        WFC_TRY(select_set(builder, demand->tiles[i], WFC_READ_EVERY, &rule->tiles[i]));
    }
    for (uint32_t axis = 0; form->value == WFC_VALUE_AXES && axis < WFC_AXES; axis++) {
        if (demand->axes >> axis & 1U) {
            WFC_TRY(wfc_task_mirror(builder, axis, &rule->mirrors[axis]));
        }
    }
    return WFC_OK;
}

static wfc_status add_networks(const wfc_task_builder *builder) {
    const wfc_request *request = builder->request;
    wfc_task *task = &builder->store->task;
    wfc_network_rule *rules =
        wfc_pool_array(&builder->store->pool, request->network_count, sizeof *rules);
    if (rules == NULL) {
        return wfc_out_of_memory(builder->error);
    }
    for (size_t i = 0; i < request->network_count; i++) {
        rules[i].links = request->networks[i].links;
        WFC_TRY(wfc_find_network(task->model->networks, request->networks[i].network,
                                 &rules[i].network, builder->error));
    }
    task->problem.networks = rules;
    task->problem.network_count = request->network_count;
    return WFC_OK;
}

wfc_status wfc_task_constrain(wfc_task_builder *builder) {
    const wfc_request *request = builder->request;
    const wfc_demand_names *called = &request->called;
    wfc_problem *problem = &builder->store->task.problem;
    wfc_pool *pool = &builder->store->pool;
    wfc_count_rule *counts = wfc_pool_array(pool, request->count_count, sizeof *counts);
    wfc_spacing_rule *spacings = wfc_pool_array(pool, request->spacing_count, sizeof *spacings);
    wfc_level_rule *levels = wfc_pool_array(pool, request->level_count, sizeof *levels);
    if (pool->failed) {
        return wfc_out_of_memory(builder->error);
    }
    if (needs_view(builder)) {
        WFC_TRY(add_view(builder));
    }
    for (size_t i = 0; i < request->count_count; i++) {
        WFC_TRY(wfc_task_blame(builder, called->count,
                               make_count(builder, &request->counts[i], &counts[i])));
    }
    for (size_t i = 0; i < request->spacing_count; i++) {
        spacings[i].distance = request->spacings[i].distance;
        WFC_TRY(wfc_task_blame(
            builder, called->spacing,
            select_set(builder, request->spacings[i].tiles, WFC_READ_COUNTED, &spacings[i].tiles)));
    }
    for (size_t i = 0; i < request->level_count; i++) {
        const wfc_level_demand *demand = &request->levels[i];
        WFC_TRY(wfc_level_admit(demand->kind, demand->axes, request->grid.kind, builder->error));
        WFC_TRY(wfc_task_blame(builder, called->levels[demand->kind],
                               make_level(builder, demand, &levels[i])));
    }
    problem->counts = counts;
    problem->count_count = request->count_count;
    problem->spacings = spacings;
    problem->spacing_count = request->spacing_count;
    problem->levels = levels;
    problem->level_count = request->level_count;
    return add_networks(builder);
}
