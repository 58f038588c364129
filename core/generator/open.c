/* A generator's life, and what it knows from the start. */
#include "generator/state.h"
#include "rules/box.h"
#include "rules/catalogue.h"

#include <stdio.h>
#include <string.h>

/* A CSV leaves out the alpha of an opaque colour. */
static const char *colour_name(wfc_pool *pool, const char *colour) {
    char *name = wfc_pool_array(pool, WFC_COLOUR_NAME_SIZE, 1);
    uint32_t bits = 0;
    memcpy(&bits, colour, sizeof bits);
    if (name != NULL) {
        wfc_colour_name(bits, name);
        name[(uint8_t)colour[3] == UINT8_MAX ? sizeof "#rrggbb" - 1 : WFC_COLOUR_NAME_SIZE - 1] =
            '\0';
    }
    return name;
}

static void name_colours(wfc_generator *generator) {
    const wfc_model *model = generator->model;
    wfc_interner *colours = &generator->colours;
    wfc_intern(colours, &(uint32_t){0}, sizeof(uint32_t));
    for (uint32_t tile = 0; tile < model->entry_count; tile++) {
        for (size_t i = 0; i < wfc_box_volume(model->window); i++) {
            wfc_intern(colours, &model->entries[tile].pattern[i], sizeof(uint32_t));
        }
    }
    const char **names = wfc_pool_array(&generator->pool, colours->count, sizeof *names);
    for (uint32_t i = 0; names != NULL && i < colours->count; i++) {
        names[i] = colour_name(&generator->pool, colours->keys[i]);
    }
    generator->names = names;
    generator->name_count = colours->count;
}

wfc_status wfc_build_solver(wfc_generator *generator) {
    if (generator->solver != NULL) {
        return WFC_OK;
    }
    wfc_task_destroy(generator->task);
    WFC_TRY(wfc_task_create(generator->model, &generator->request, NULL, &generator->task,
                            &generator->error));
    return wfc_solver_create(&generator->task->problem, &generator->options, &generator->solver,
                             &generator->error);
}

static wfc_status load(wfc_generator *generator, const void *baked, size_t size,
                       const char *options) {
    wfc_pool *pool = &generator->pool;
    wfc_error *error = &generator->error;
    WFC_TRY(wfc_decode_baked(baked, size, pool, &generator->baked, error));
    WFC_TRY(wfc_model_create(generator->baked.sources.ruleset, NULL, &generator->model, error));
    WFC_TRY(wfc_apply_settings(generator, options));
    WFC_TRY(wfc_build_solver(generator));
    generator->names = wfc_catalogue_of(generator->model)->names;
    generator->name_count = wfc_catalogue_of(generator->model)->name_count;
    if (generator->names == NULL) {
        name_colours(generator);
    }
    const size_t cells = wfc_box_volume(generator->request.grid.size);
    generator->tiles = wfc_pool_array(pool, cells, sizeof *generator->tiles);
    generator->values = wfc_pool_array(pool, cells, sizeof *generator->values);
    generator->chosen = wfc_pool_array(pool, generator->model->entry_count, sizeof(bool));
    if (pool->failed) {
        return wfc_out_of_memory(error);
    }
    return generator->name_count <= UINT16_MAX + 1
               ? WFC_OK
               : WFC_REFUSE(error, "the sample has more than %d names or colours", UINT16_MAX + 1);
}

wfc_generator *wfc_open(const void *baked, size_t size, const char *options, char *error,
                        size_t error_size) {
    wfc_pool pool = wfc_pool_make(NULL);
    wfc_generator *generator = wfc_pool_array(&pool, 1, sizeof *generator);
    if (generator != NULL) {
        *generator = (wfc_generator){
            .pool = pool, .colours.pool = &generator->pool, .pin_names.pool = &generator->pool};
    }
    const bool loaded = generator != NULL && load(generator, baked, size, options) == WFC_OK;
    if (error != NULL) {
        (void)snprintf(error, error_size, "%s",
                       generator ? generator->error.message : "out of memory");
    }
    if (!loaded) {
        wfc_close(generator);
    }
    return loaded ? generator : NULL;
}

void wfc_close(wfc_generator *generator) {
    if (generator != NULL) {
        wfc_world_destroy(generator->world);
        wfc_solver_destroy(generator->solver);
        wfc_task_destroy(generator->task);
        wfc_model_destroy(generator->model);
        wfc_pool_release(&generator->pool);
    }
}

const char *wfc_tile_name(const wfc_generator *generator, uint16_t tile) {
    return tile < generator->name_count ? generator->names[tile] : NULL;
}

uint32_t wfc_size(const wfc_generator *generator, uint32_t axis) {
    return axis < WFC_AXES ? generator->request.grid.size[axis] : 0;
}

const char *wfc_message(const wfc_generator *generator) {
    return generator->error.message;
}
