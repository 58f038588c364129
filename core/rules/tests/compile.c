#include "compile.h"

#include <stdio.h>
#include <string.h>
#include <wfckit/solver.h>

wfc_model *compile(const wfc_ruleset *ruleset) {
    wfc_model *model = NULL;
    wfc_error error;
    if (wfc_model_create(ruleset, NULL, &model, &error) != WFC_OK) {
        fail_msg("%s", error.message);
    }
    return model;
}

void assert_says(const wfc_error *error, const char *words) {
    if (strstr(error->message, words) == NULL) {
        fail_msg("\"%s\" lacks \"%s\"", error->message, words);
    }
}

void assert_refused(const wfc_ruleset *ruleset, const char *words) {
    wfc_model *model = NULL;
    wfc_error error;
    assert_int_equal(wfc_model_create(ruleset, NULL, &model, &error), WFC_INVALID);
    assert_null(model);
    assert_says(&error, words);
}

void assert_names(const wfc_model *model, const char *names) {
    char all[1024] = "";
    for (uint32_t id = 0; id < model->entry_count; id++) {
        snprintf(all + strlen(all), sizeof all - strlen(all), "%s%s", id ? "," : "",
                 model->entries[id].name);
    }
    assert_string_equal(all, names);
}

const wfc_entry *entry_named(const wfc_model *model, const char *name) {
    wfc_tile_id id = 0;
    assert_int_equal(wfc_model_find(model, name, &id, NULL), WFC_OK);
    return &model->entries[id];
}

bool touches(const wfc_model *model, const char *first, uint32_t face, const char *second) {
    const wfc_tile_set supports = wfc_rules_supports(
        model->rules, (wfc_tile_id)(entry_named(model, first) - model->entries), face);
    for (uint32_t i = 0; i < supports.count; i++) {
        if (&model->entries[supports.tiles[i]] == entry_named(model, second)) {
            return true;
        }
    }
    return false;
}

void spell(letters *grid, const char *rows) {
    *grid = (letters){.raster = {.values = grid->values, .names = grid->names}};
    uint32_t count = 0;
    char seen[WFC_COUNT_OF(grid->names) + 1] = "";
    for (const char *letter = rows; *letter != '\0'; letter++) {
        if (*letter != '/') {
            const size_t value = strcspn(seen, (char[]){*letter, '\0'});
            seen[value] = *letter;
            grid->text[value][0] = (char)(*letter == '.' ? '\0' : *letter);
            grid->names[value] = grid->text[value];
            grid->values[count++] = (uint32_t)value;
        }
    }
    grid->raster.name_count = (uint32_t)strlen(seen);
    grid->raster.size[0] = (uint32_t)strcspn(rows, "/");
    grid->raster.size[1] = count / grid->raster.size[0];
    grid->raster.size[2] = 1;
}

wfc_status solve(const wfc_model *model, const wfc_request *request, uint64_t seed,
                 solution *solved) {
    wfc_task *task = NULL;
    wfc_solver *solver = NULL;
    wfc_error error;
    if (wfc_task_create(model, request, NULL, &task, &error) != WFC_OK ||
        wfc_solver_create(&task->problem, NULL, &solver, &error) != WFC_OK) {
        fail_msg("%s", error.message);
    }
    const wfc_status status = wfc_solve(solver, seed);
    if (status == WFC_OK) {
        wfc_tile_id tiles[MOST_CELLS] = {0};
        wfc_tile_id again[MOST_CELLS] = {0};
        wfc_solver_tiles(solver, tiles);
        solved->output = wfc_task_output(task, tiles, solved->values);
        if (wfc_task_tiles(task, &solved->output, again, &error) == WFC_OK) {
            assert_memory_equal(tiles, again, sizeof tiles);
        } else {
            assert_says(&error, "only partly seen");
        }
    }
    wfc_solver_destroy(solver);
    wfc_task_destroy(task);
    return status;
}

const char *name_at(const solution *solved, uint32_t x, uint32_t y) {
    return solved->output.names[solved->values[x + solved->output.size[0] * y]];
}
