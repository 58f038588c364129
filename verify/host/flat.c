#include "host/flat.h"

#include "support/demand_text.h"

#include "support/origin.h"

#include <stdlib.h>
#include <string.h>
#include <wfckit/files.h>

static void write_tiles(FILE *stream, wfc_tile_set set) {
    fprintf(stream, "%u", set.count);
    for (uint32_t i = 0; i < set.count; i++) {
        fprintf(stream, " %u", set.tiles[i]);
    }
    fputc('\n', stream);
}

static void write_cells(FILE *stream, wfc_cell_set set) {
    fprintf(stream, "%zu", set.count);
    for (size_t i = 0; i < set.count; i++) {
        fprintf(stream, " %u", set.cells[i]);
    }
    fputc('\n', stream);
}

static void write_rules(FILE *stream, const wfc_rules *rules) {
    const uint32_t tile_count = wfc_rules_tile_count(rules);
    const uint32_t face_count = wfc_rules_face_count(rules);
    fprintf(stream, "tiles %u\nfaces %u\nweights", tile_count, face_count);
    for (uint32_t tile = 0; tile < tile_count; tile++) {
        fprintf(stream, " %.17g", wfc_rules_tile(rules, (wfc_tile_id)tile)->weight);
    }
    fputs("\nsupports\n", stream);
    for (uint32_t i = 0; i < tile_count * face_count; i++) {
        write_tiles(stream,
                    wfc_rules_supports(rules, (wfc_tile_id)(i / face_count), i % face_count));
    }
}

void wfc_print_flat_rules(FILE *stream, const wfc_problem *problem) {
    static const char *const kinds[] = {"square", "cube", "hex", "graph"};
    const wfc_grid *grid = &problem->grid;
    fprintf(stream, "wfckit-rules 1\ngrid %s\nsize %u %u %u\nperiodic %d %d %d\n",
            kinds[grid->kind], grid->size[0], grid->size[1], grid->size[2], grid->periodic[0],
            grid->periodic[1], grid->periodic[2]);
    write_rules(stream, problem->rules);
    fprintf(stream, "restrictions %zu\n", problem->restriction_count);
    for (size_t i = 0; i < problem->restriction_count; i++) {
        write_cells(stream, problem->restrictions[i].cells);
        write_tiles(stream, problem->restrictions[i].tiles);
    }
    fputs("removed ", stream);
    write_cells(stream, problem->removed);
    fprintf(stream, "edges %zu\n", grid->edge_count);
    for (const wfc_edge *edge = grid->edges; edge && edge < grid->edges + grid->edge_count;
         edge++) {
        fprintf(stream, "%u %u %u\n", edge->from, edge->to, (unsigned)edge->face);
    }
}

wfc_status wfc_save_flat_rules(const char *path, const wfc_problem *problem, wfc_error *error) {
    wfc_file_writer file;
    WFC_TRY(wfc_file_begin(&file, path, error));
    wfc_print_flat_rules(file.stream, problem);
    return wfc_file_commit(&file, error);
}

const char *wfc_flat_omission(const wfc_problem *problem) {
    const wfc_link_rules *links = &problem->links;
    if (links->closed || links->connected || links->acyclic || links->loops || links->single_loop ||
        links->coverage > 0 || problem->network_count > 0) {
        return "rules about links";
    }
    if (problem->count_count + problem->spacing_count > 0) {
        return "counts and spacings";
    }
    if (problem->grid.to_faces != NULL) {
        return "edges between faces that are not opposite";
    }
    if (problem->level_count > 0) {
        return wfc_level_form_of(problem->levels[0].kind)->option;
    }
    for (uint32_t tile = 0; tile < wfc_rules_tile_count(problem->rules); tile++) {
        if (wfc_rules_tile(problem->rules, (wfc_tile_id)tile)->inner_faces != 0) {
            return "that a tile of several cells must not cross the border";
        }
    }
    return problem->weight_map_count > 0 ? "weight maps" : NULL;
}

bool wfc_read_flat_output(const wfc_problem *problem, const char *text, wfc_tile_id *tiles,
                          wfc_error *fault) {
    const long tile_count = (long)wfc_rules_tile_count(problem->rules);
    for (uint32_t cell = 0; cell < wfc_grid_cell_count(&problem->grid); cell++) {
        char *end = NULL;
        const long tile = strtol(text, &end, 10);
        if (end == text) {
            wfc_error_set(fault, "the output has no tile number for cell %u", cell);
            return false;
        }
        if (tile < -1 || tile >= tile_count) {
            wfc_error_set(fault, "the output has %ld for cell %u, but the tiles are 0 to %ld", tile,
                          cell, tile_count - 1);
            return false;
        }
        tiles[cell] = tile < 0 ? WFC_TILE_REMOVED : (wfc_tile_id)tile;
        text = end;
    }
    wfc_error_set(fault, "the output goes on past the last cell");
    return text[strspn(text, " \t\r\n")] == '\0';
}

wfc_status wfc_save_flat_output(const char *path, const wfc_problem *problem,
                                const wfc_tile_id *tiles, wfc_error *error) {
    wfc_file_writer file;
    WFC_TRY(wfc_file_begin(&file, path, error));
    for (uint32_t cell = 0; cell < wfc_grid_cell_count(&problem->grid); cell++) {
        fprintf(file.stream, "%d%c", tiles[cell] == WFC_TILE_REMOVED ? -1 : tiles[cell],
                (cell + 1) % problem->grid.size[0] == 0 ? '\n' : ' ');
    }
    return wfc_file_commit(&file, error);
}
