/* A case's problem and options as wfc-solve takes them. */
#include "cases/export.h"

#include "cases/generate.h"
#include "support/demand_text.h"
#include "support/origin.h"

#include <inttypes.h>

static wfc_status export_graph(const char *path, const wfc_grid *grid, wfc_error *error) {
    json_t *root = json_pack("{s[] s[]}", "nodes", "edges");
    for (uint32_t node = 0; node < grid->size[0]; node++) {
        wfc_push(root, "nodes", json_sprintf("n%u", node));
    }
    for (size_t i = 0; i < grid->edge_count; i++) {
        const wfc_edge edge = grid->edges[i];
        wfc_push(root, "edges",
                 json_pack("[ooss*]", json_sprintf("n%u", edge.from), json_sprintf("n%u", edge.to),
                           wfc_case_face(edge.face),
                           grid->to_faces ? wfc_case_face(grid->to_faces[i]) : NULL));
    }
    return wfc_save_json(path, root, error);
}

static wfc_status export_weights(const wfc_scratch *folder, const char *name, const wfc_grid *grid,
                                 const float *factors, wfc_error *error) {
    const uint32_t cells = wfc_grid_cell_count(grid);
    uint32_t *values = wfc_pool_array(folder->pool, cells, sizeof *values);
    wfc_words texts = {0};
    for (uint32_t cell = 0; cell < cells; cell++) {
        values[cell] = cell;
        wfc_words_add(folder->pool, &texts, wfc_textf(folder->pool, "%.9g", (double)factors[cell]));
    }
    const wfc_raster raster = {
        {grid->size[0], grid->size[1], grid->size[2]}, values, texts.items, .name_count = cells};
    return wfc_export_raster(wfc_scratch_path(folder, name), &raster, grid->kind == WFC_GRID_GRAPH,
                             error);
}

static wfc_words demand_words(wfc_pool *pool, const wfc_request *request) {
    wfc_words words = {0};
    for (size_t i = 0; i < request->side_count; i++) {
        const wfc_side_demand *side = &request->sides[i];
        wfc_words labels = {0};
        for (uint32_t column = 0; column < side->socket.columns; column++) {
            wfc_words_add(pool, &labels, side->socket.labels[column]);
        }
        if (side->tiles != NULL) {
            wfc_words_add(pool, &words,
                          wfc_textf(pool, "--side=%s=%s", wfc_case_face(side->side), side->tiles));
        }
        if (labels.count > 0) {
            wfc_words_add(pool, &words,
                          wfc_textf(pool, "--side-socket=%s=%s", wfc_case_face(side->side),
                                    wfc_join(pool, labels, ",")));
        }
    }
    for (size_t i = 0; i < request->count_count; i++) {
        wfc_error text = {0};
        wfc_say_count(&text, &request->counts[i]);
        wfc_words_add(pool, &words, wfc_textf(pool, "--count=%s", text.message));
    }
    for (size_t i = 0; i < request->level_count; i++) {
        wfc_error text = {0};
        wfc_say_level(&text, &request->levels[i]);
        wfc_words_add(pool, &words,
                      wfc_textf(pool, "%s=%s", wfc_level_form_of(request->levels[i].kind)->option,
                                text.message));
    }
    for (size_t i = 0; i < request->network_count * WFC_LINK_OPTIONS; i++) {
        const wfc_network_demand *demand = &request->networks[i / WFC_LINK_OPTIONS];
        const wfc_link_option option = (wfc_link_option)(i % WFC_LINK_OPTIONS);
        const double value = wfc_link_option_value(&demand->links, option);
        if (value > 0) {
            wfc_words_add(pool, &words,
                          wfc_textf(pool, option == WFC_LINK_COVERAGE ? "%s=%s=%.17g" : "%s=%s",
                                    wfc_link_option_name(option), demand->network, value));
        }
    }
    for (size_t i = 0; i < request->spacing_count; i++) {
        wfc_words_add(pool, &words,
                      wfc_textf(pool, "--spacing=%s=%u", request->spacings[i].tiles,
                                request->spacings[i].distance));
    }
    return words;
}

static wfc_status export_request(const wfc_scratch *folder, const wfc_request *request,
                                 wfc_words *command, wfc_error *error) {
    wfc_pool *pool = folder->pool;
    const wfc_grid *grid = &request->grid;
    const bool cube = grid->kind == WFC_GRID_CUBE;
    wfc_problem_flags flags = {.links = request->links};
    if (grid->kind == WFC_GRID_GRAPH) {
        flags.graph = "graph.json";
        WFC_TRY(export_graph(wfc_scratch_path(folder, flags.graph), grid, error));
    } else {
        const char *axes =
            wfc_textf(pool, "%s%s%s", grid->periodic[0] ? "x" : "", grid->periodic[1] ? "y" : "",
                      grid->periodic[2] && cube ? "z" : "");
        flags.periodic = *axes != '\0' ? axes : NULL;
        flags.size = wfc_textf(pool, cube ? "%ux%ux%u" : "%ux%u", grid->size[0], grid->size[1],
                               grid->size[2]);
    }
    if (request->cells != NULL) {
        flags.cells = "cells.csv";
        WFC_TRY(wfc_export_raster(wfc_scratch_path(folder, flags.cells), request->cells,
                                  flags.graph != NULL, error));
    }
    wfc_words_extend(pool, command, wfc_group_words(pool, wfc_problem_group(&flags)));
    wfc_words_extend(pool, command, demand_words(pool, request));
    for (size_t i = 0; i < request->weight_count; i++) {
        const char *name = wfc_textf(pool, "weights-%zu.csv", i + 1);
        WFC_TRY(export_weights(folder, name, grid, request->weights[i].factors, error));
        wfc_words_add(pool, command,
                      wfc_textf(pool, "--weights=%s=%s", request->weights[i].tiles, name));
    }
    return WFC_OK;
}

static wfc_status export_into(const wfc_scratch *folder, json_t *root, wfc_error *error) {
    wfc_pool *pool = folder->pool;
    wfc_case subject;
    WFC_TRY(wfc_case_read(root, pool, &subject, error));
    if (!wfc_file_can_hold(&subject.ruleset)) {
        return WFC_REFUSE(error, "no file format can hold these rules");
    }
    const char *script = wfc_scratch_path(folder, "command.sh");
    wfc_make_parents(pool, script);
    wfc_words command = {0};
    WFC_TRY(wfc_export_rules(folder, json_object_get(root, "rules"), &subject.ruleset, &command,
                             error));
    WFC_TRY(export_request(folder, &subject.request, &command, error));
    wfc_options defaults = wfc_default_options();
    wfc_words usual = wfc_group_words(pool, wfc_solver_group(&defaults));
    const size_t usual_count = usual.count;
    const wfc_words settings = wfc_group_words(pool, wfc_solver_group(&subject.options));
    for (size_t i = 0; i < settings.count; i++) {
        if (wfc_words_intern(pool, &usual, settings.items[i]) >= usual_count) {
            wfc_words_add(pool, &command, settings.items[i]);
        }
    }
    return wfc_save_script(
        script,
        wfc_textf(pool,
                  "#!/bin/sh\ncd \"$(dirname \"$0\")\" || exit 2\nexec wfc-solve %s --seed=%" PRIu64
                  " \"$@\"\n",
                  wfc_shell_join(pool, command), subject.seed),
        error);
}

wfc_status wfc_export_case(json_t *root, const char *folder, wfc_error *error) {
    wfc_pool pool = wfc_unfailing_pool();
    const wfc_status status = export_into(&(wfc_scratch){&pool, folder}, root, error);
    wfc_pool_release(&pool);
    return status;
}
