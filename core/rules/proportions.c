/* A sample's colours or names, as proportions of the patterns that start with each. */
#include "rules/task.h"
#include "rules/windows.h"

/* Sets each share. A value that starts no pattern, such as a blank, is left out. */
static void count_values(const wfc_sample *sample, const wfc_interner *values,
                         wfc_proportion *proportions) {
    double total = 0;
    for (uint32_t number = 0; number <= sample->other_count; number++) {
        const wfc_raster *example = wfc_example(sample, number);
        for (size_t i = 0; i < wfc_box_volume(example->size); i++) {
            const uint32_t id =
                wfc_intern_find(values, &example->values[i], sizeof *example->values);
            if (id < values->count) {
                proportions[id].share++;
                total++;
            }
        }
    }
    for (uint32_t id = 0; id < values->count; id++) {
        proportions[id].share /= total;
    }
}

wfc_status wfc_task_add_proportions(wfc_task_builder *builder) {
    const wfc_model *model = &builder->catalogue->model;
    wfc_pool *pool = &builder->store->pool;
    if (model->ruleset->sample == NULL) {
        return WFC_OK;
    }
    wfc_interner values = {.pool = pool};
    wfc_proportion *proportions = wfc_pool_zeroed(pool, model->entry_count, sizeof *proportions);
    wfc_tile_id *tiles = wfc_pool_array(pool, model->entry_count, sizeof *tiles);
    for (uint32_t tile = 0; tile < model->entry_count && !pool->failed; tile++) {
        const uint32_t id = wfc_intern(&values, model->entries[tile].pattern, sizeof(uint32_t));
        proportions[pool->failed ? 0 : id].tiles.count++;
    }
    if (pool->failed) {
        return wfc_out_of_memory(builder->error);
    }
    /* Each list starts at its end, and is filled backwards. */
    for (uint32_t id = 0, end = 0; id < values.count; id++) {
        end += proportions[id].tiles.count;
        proportions[id].tiles.tiles = tiles + end;
    }
    for (uint32_t tile = model->entry_count; tile-- > 0;) {
        const uint32_t id =
            wfc_intern_find(&values, model->entries[tile].pattern, sizeof(uint32_t));
        tiles[--proportions[id].tiles.tiles - tiles] = (wfc_tile_id)tile;
    }
    count_values(model->ruleset->sample, &values, proportions);
    builder->store->task.problem.proportions = proportions;
    builder->store->task.problem.proportion_count = values.count;
    return WFC_OK;
}
