/* A model's life: the steps of compiling, in order. */
#include "rules/catalogue.h"
#include "rules/turns.h"

#include <string.h>

wfc_status wfc_compiler_add(wfc_compiler *compiler, const wfc_entry *entry,
                            const wfc_tile_rule *rule) {
    wfc_catalogue *catalogue = compiler->catalogue;
    const uint32_t id = catalogue->model.entry_count;
    if (id == WFC_MAX_TILES) {
        return WFC_REFUSE_AT(compiler->error, (wfc_origin){.file = compiler->ruleset->file},
                             "more than %d tiles, counting variants and parts", WFC_MAX_TILES);
    }
    if (!wfc_pool_reserve(&catalogue->pool, &catalogue->entries, &catalogue->entry_capacity, id + 1,
                          sizeof *entry) ||
        !wfc_pool_reserve(&compiler->scratch, &compiler->tiles, &compiler->tile_capacity, id + 1,
                          sizeof *rule)) {
        return wfc_out_of_memory(compiler->error);
    }
    catalogue->entries[id] = *entry;
    compiler->tiles[id] = *rule;
    catalogue->model.entry_count++;
    return WFC_OK;
}

wfc_status wfc_compiler_pair(wfc_compiler *compiler, struct wfc_pair_array lists[WFC_AXES],
                             uint32_t first, wfc_face face, uint32_t second) {
    struct wfc_pair_array *list = &lists[face / 2];
    if (!wfc_pool_reserve(&compiler->scratch, &list->pairs, &list->capacity, list->count + 1,
                          sizeof *list->pairs)) {
        return wfc_out_of_memory(compiler->error);
    }
    list->pairs[list->count++] = face % 2 ? (wfc_tile_pair){(uint16_t)second, (uint16_t)first}
                                          : (wfc_tile_pair){(uint16_t)first, (uint16_t)second};
    return WFC_OK;
}

/* The value of a marker such as "#", which a sample may have among its own names already. */
static uint32_t marker_value(wfc_catalogue *catalogue, const char *marker) {
    for (uint32_t value = 0; value < catalogue->name_count; value++) {
        if (strcmp(catalogue->names[value], marker) == 0) {
            return value;
        }
    }
    catalogue->names[catalogue->name_count] = marker;
    return catalogue->name_count++;
}

static wfc_status list_output_names(wfc_catalogue *catalogue, wfc_error *error) {
    const wfc_sample *sample = catalogue->model.ruleset->sample;
    if (sample != NULL && sample->raster.names == NULL) {
        return WFC_OK;
    }
    const uint32_t count = sample ? sample->raster.name_count : catalogue->model.entry_count;
    catalogue->names = wfc_pool_array(&catalogue->pool, (size_t)count + 2, sizeof(char *));
    if (catalogue->names == NULL) {
        return wfc_out_of_memory(error);
    }
    for (uint32_t i = 0; i < count; i++) {
        catalogue->names[i] = sample ? sample->raster.names[i] : catalogue->entries[i].name;
    }
    catalogue->name_count = count;
    catalogue->removed_value = marker_value(catalogue, WFC_NAME_REMOVED);
    catalogue->undecided_value = marker_value(catalogue, WFC_NAME_UNDECIDED);
    return WFC_OK;
}

static wfc_status compile(wfc_compiler *compiler, const wfc_allocator *allocator) {
    wfc_catalogue *catalogue = compiler->catalogue;
    const wfc_ruleset *ruleset = compiler->ruleset;
    if ((uint32_t)ruleset->grid > WFC_GRID_GRAPH) {
        return WFC_REFUSE(compiler->error, "unknown kind of grid");
    }
    if (ruleset->sample != NULL) {
        WFC_TRY(wfc_compile_sample(compiler));
    } else {
        WFC_TRY(wfc_compile_tiles(compiler));
        WFC_TRY(wfc_name_tiles(compiler));
        WFC_TRY(wfc_compile_pairs(compiler));
    }
    WFC_TRY(list_output_names(catalogue, compiler->error));

    wfc_rule_table table = {.face_count = wfc_grid_face_count(ruleset->grid),
                            .tiles = compiler->tiles,
                            .tile_count = catalogue->model.entry_count};
    for (uint32_t axis = 0; axis < table.face_count / 2; axis++) {
        table.axes[axis] = (wfc_axis_rule){
            compiler->listed_only[axis], compiler->allow[axis].pairs, compiler->allow[axis].count,
            compiler->forbid[axis].pairs, compiler->forbid[axis].count};
    }
    for (uint32_t axis = 0; ruleset->grid == WFC_GRID_GRAPH && axis < WFC_AXES; axis++) {
        table.turned[axis] = wfc_turn_tiles(catalogue, WFC_QUARTER_TURNS[axis], &compiler->scratch);
    }
    if (compiler->scratch.failed) {
        return wfc_out_of_memory(compiler->error);
    }
    return wfc_located(wfc_rules_create(&table, allocator, &catalogue->rules, compiler->error),
                       (wfc_origin){.file = ruleset->file}, compiler->error);
}

wfc_status wfc_model_create(const wfc_ruleset *ruleset, const wfc_allocator *allocator,
                            wfc_model **model, wfc_error *error) {
    *model = NULL;
    wfc_pool pool = wfc_pool_make(allocator);
    wfc_catalogue *catalogue = wfc_pool_array(&pool, 1, sizeof *catalogue);
    if (catalogue == NULL) {
        return wfc_out_of_memory(error);
    }
    *catalogue = (wfc_catalogue){.model = {.ruleset = ruleset, .window = {1, 1, 1}},
                                 .pool = pool,
                                 .stem_names.pool = &catalogue->pool,
                                 .patterns.pool = &catalogue->pool};
    wfc_compiler compiler = {.catalogue = catalogue,
                             .ruleset = ruleset,
                             .error = error,
                             .scratch = wfc_pool_make(allocator),
                             .labels.pool = &compiler.scratch,
                             .barred.pool = &compiler.scratch,
                             .sockets.pool = &compiler.scratch};
    const wfc_status status = compile(&compiler, allocator);
    wfc_pool_release(&compiler.scratch);
    if (status != WFC_OK) {
        wfc_model_destroy(&catalogue->model);
        return status;
    }
    catalogue->model.rules = catalogue->rules;
    catalogue->model.entries = catalogue->entries;
    *model = &catalogue->model;
    return WFC_OK;
}

void wfc_model_destroy(wfc_model *model) {
    if (model != NULL) {
        wfc_catalogue *catalogue = (wfc_catalogue *)model;
        wfc_rules_destroy(catalogue->rules);
        wfc_pool_release(&catalogue->pool);
    }
}
