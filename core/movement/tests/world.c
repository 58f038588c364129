#include "world.h"

void open_world(world *map, const char *rules, const char *csv) {
    char json[2048];
    size_t size = 0;
    for (; rules[size] != '\0'; size++) {
        json[size] = (char)(rules[size] == '\'' ? '"' : rules[size]);
    }
    *map = (world){.store = wfc_store_create()};
    wfc_document *document = NULL;
    wfc_raster output;
    wfc_error error;
    if (wfc_read_ruleset(map->store, (wfc_input){"rules.json", json, size}, NULL, &document,
                         &error) != WFC_OK) {
        fail_msg("%s", error.message);
    }
    const wfc_ruleset *ruleset = &document->ruleset;
    map->request.grid.kind = ruleset->grid;
    assert_int_equal(wfc_read_output(map->store, (wfc_input){"map.csv", csv, strlen(csv)}, ruleset,
                                     &map->request, &output, NULL),
                     WFC_OK);
    memcpy(map->request.grid.size, output.size, sizeof output.size);
    if (wfc_model_create(ruleset, NULL, &map->model, &error) != WFC_OK ||
        wfc_task_create(map->model, &map->request, NULL, &map->task, &error) != WFC_OK ||
        wfc_task_tiles(map->task, &output, map->tiles, &error) != WFC_OK ||
        wfc_checker_create(ruleset, NULL, &map->checker, &error) != WFC_OK ||
        wfc_atlas_create(map->checker, &map->request, &output, &map->atlas, &error) != WFC_OK) {
        fail_msg("%s", error.message);
    }
}

void close_world(world *map) {
    wfc_atlas_destroy(map->atlas);
    wfc_checker_destroy(map->checker);
    wfc_task_destroy(map->task);
    wfc_model_destroy(map->model);
    wfc_store_destroy(map->store);
}

void *failing_resize(void *context, void *block, size_t size) {
    if (size == 0) {
        test_free(block);
        return NULL;
    }
    return (*(int *)context)-- == 0 ? NULL : test_realloc(block, size);
}
