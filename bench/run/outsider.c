/* Outside solvers: the flat rules that they read, and the tile numbers that they write. */
#include "cli/program.h"
#include "run/instance.h"
#include "run/tools.h"
#include "support/error.h"

#include <inttypes.h>
#include <stdlib.h>

static const char RULES_FILE[] = "flat-rules.txt";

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

wfc_status wfc_write_flat_rules(const wfc_instance *instance, const wfc_scratch *scratch,
                                wfc_error *error) {
    static const char *const kinds[] = {"square", "cube", "hex", "graph"};
    const wfc_problem *problem = &instance->task->problem;
    const wfc_grid *grid = &problem->grid;
    wfc_file_writer file;
    if (wfc_file_begin(&file, wfc_scratch_path(scratch, RULES_FILE), error) != WFC_OK) {
        return WFC_INVALID;
    }
    fprintf(file.stream, "wfckit-rules 1\ngrid %s\nsize %u %u %u\nperiodic %d %d %d\n",
            kinds[grid->kind], grid->size[0], grid->size[1], grid->size[2], grid->periodic[0],
            grid->periodic[1], grid->periodic[2]);
    write_rules(file.stream, problem->rules);
    fprintf(file.stream, "restrictions %zu\n", problem->restriction_count);
    for (size_t i = 0; i < problem->restriction_count; i++) {
        write_cells(file.stream, problem->restrictions[i].cells);
        write_tiles(file.stream, problem->restrictions[i].tiles);
    }
    fputs("removed ", file.stream);
    write_cells(file.stream, problem->removed);
    fprintf(file.stream, "edges %zu\n", grid->edge_count);
    for (const wfc_edge *edge = grid->edges; edge && edge < grid->edges + grid->edge_count;
         edge++) {
        fprintf(file.stream, "%u %u %u\n", edge->from, edge->to, (unsigned)edge->face);
    }
    return wfc_file_commit(&file, error);
}

static bool read_tiles(const wfc_instance *instance, const char *text, wfc_tile_id *tiles,
                       wfc_error *fault) {
    for (uint32_t cell = 0; cell < instance->cells; cell++) {
        char *end = NULL;
        const long tile = strtol(text, &end, 10);
        if (end == text || tile < -1 || tile >= (long)instance->model->entry_count) {
            wfc_error_set(fault, "the output has no tile number for cell %u", cell);
            return false;
        }
        tiles[cell] = tile < 0 ? WFC_TILE_REMOVED : (wfc_tile_id)tile;
        text = end;
    }
    wfc_error_set(fault, "the output goes on past the last cell");
    return text[strspn(text, " \t\r\n")] == '\0';
}

static wfc_ending read_ending(const wfc_instance *instance, const char *path, int exit_status,
                              wfc_tile_id *tiles, wfc_error *fault) {
    if (exit_status != 0) {
        wfc_error_set(fault, exit_status < 0 ? "a signal ended it" : "exit status %d", exit_status);
        return exit_status == WFC_EXIT_UNSATISFIABLE ? WFC_ENDING_UNSATISFIABLE
                                                     : WFC_ENDING_GAVE_UP;
    }
    wfc_pool pool = wfc_unfailing_pool();
    const char *text = wfc_load_file(&pool, path, NULL, fault);
    const bool read = text != NULL && read_tiles(instance, text, tiles, fault);
    wfc_pool_release(&pool);
    return read ? WFC_ENDING_SOLVED : WFC_ENDING_WRONG;
}

wfc_status wfc_run_outsider(const wfc_instance *instance, const wfc_scratch *scratch,
                            const char *command, double timeout, wfc_trial *trial,
                            wfc_tile_id *tiles, wfc_error *error) {
    static const char *const from[] = {"{rules}", "{output}", "{seed}"};
    wfc_pool *pool = scratch->pool;
    const char *output = wfc_scratch_path(scratch, "flat-output.txt");
    const char *const to[] = {wfc_shell_word(pool, wfc_scratch_path(scratch, RULES_FILE)),
                              wfc_shell_word(pool, output),
                              wfc_textf(pool, "%" PRIu64, trial->seed)};
    remove(output);
    wfc_process_times times;
    if (wfc_run_hyperfine(scratch, wfc_replace(pool, command, from, to, 3), 1, timeout, &times,
                          error) != WFC_OK) {
        return WFC_INVALID;
    }
    const bool ended = times.seconds.count > 0 && times.seconds.values[0] <= timeout;
    trial->metrics[WFC_METRIC_LATENCY] = ended ? times.seconds.values[0] : timeout;
    trial->metrics[WFC_METRIC_SECONDS] = trial->metrics[WFC_METRIC_LATENCY];
    trial->ending = ended ? read_ending(instance, output, times.exit_status, tiles, error)
                          : WFC_ENDING_TIMED_OUT;
    trial->hash = trial->ending == WFC_ENDING_SOLVED ? wfc_hash_tiles(tiles, instance->cells) : 0;
    return WFC_OK;
}
