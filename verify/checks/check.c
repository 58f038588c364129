/* Reading an output as pieces, and running the checks that its request calls for. */
#include "checks/board.h"
#include "pieces/sockets.h"

#include <string.h>

static void choose_checks(const wfc_demands *demands, bool checked[WFC_CHECKS]) {
    const wfc_request *request = demands->request;
    checked[WFC_CHECK_DECIDED] = true;
    checked[WFC_CHECK_ADJACENCY] = true;
    checked[WFC_CHECK_GROUND] = demands->checker->ground != WFC_NO_KEY;
    checked[WFC_CHECK_CELLS] = request->cells != NULL;
    checked[WFC_CHECK_SIDES] = request->side_count > 0;
    checked[WFC_CHECK_CLOSED] = demands->links.closed;
    checked[WFC_CHECK_CONNECTED] = demands->links.connected;
    checked[WFC_CHECK_ACYCLIC] = demands->links.acyclic;
    checked[WFC_CHECK_LOOPS] = demands->links.loops;
    checked[WFC_CHECK_SINGLE_LOOP] = demands->links.single_loop;
    checked[WFC_CHECK_COVERAGE] = demands->links.coverage > 0;
    checked[WFC_CHECK_COUNT] = request->count_count > 0;
    checked[WFC_CHECK_SPACING] = request->spacing_count > 0;
    for (size_t i = 0; i < request->level_count; i++) {
        checked[WFC_CHECK_REGION + request->levels[i].kind] = true;
    }
}

static bool open_board(wfc_board *board, const wfc_demands *demands, wfc_pool *scratch,
                       size_t max_listed) {
    wfc_pool pool = wfc_pool_make(&scratch->allocator);
    const bool meets = demands->checker->has_seams || demands->links.closed;
    *board = (wfc_board){
        .checker = demands->checker,
        .demands = demands,
        .grid = &demands->request->grid,
        .cell_count = demands->cell_count,
        .met = meets ? wfc_pool_zeroed(scratch, demands->cell_count, 1) : NULL,
        .crowded = meets ? wfc_pool_zeroed(scratch, demands->cell_count, 1) : NULL,
        .scratch = scratch,
        .record = wfc_pool_array(&pool, 1, sizeof(wfc_record)),
    };
    if (board->record == NULL || scratch->failed) {
        wfc_pool_release(&pool);
        return false;
    }
    *board->record = (wfc_record){.pool = pool, .max_listed = max_listed};
    choose_checks(demands, board->record->verdict.checked);
    return true;
}

static wfc_status run_checks(const wfc_board *board, wfc_verdict **verdict, wfc_error *error) {
    if (!board->scratch->failed) {
        wfc_check_adjacency(board);
        wfc_check_windows(board);
        wfc_check_places(board);
        wfc_check_links(board);
        wfc_check_counts(board);
        wfc_check_spacings(board);
        wfc_check_levels(board);
    }
    if (board->scratch->failed || board->record->pool.failed) {
        wfc_verdict_destroy(&board->record->verdict);
        return wfc_out_of_memory(error);
    }
    *verdict = &board->record->verdict;
    return WFC_OK;
}

static const char *value_as_text(const wfc_raster *output, uint32_t cell,
                                 char colour[WFC_COLOUR_TEXT_SIZE]) {
    if (output->names != NULL) {
        return output->names[output->values[cell]];
    }
    wfc_colour_as_text(output->values[cell], colour);
    return colour;
}

static void report_undecided(const wfc_board *board, const wfc_raster *output, uint32_t cell) {
    if (!wfc_count_violation(board, WFC_CHECK_DECIDED, wfc_site_of(cell))) {
        return;
    }
    char colour[WFC_COLOUR_TEXT_SIZE];
    const char *name = value_as_text(output, cell, colour);
    wfc_piece_range range;
    wfc_error why;
    if (name[0] == '\0' || strcmp(name, WFC_NAME_UNDECIDED) == 0) {
        wfc_describe_violation(board, "the cell is undecided, or looks like no tile");
    } else if (strcmp(name, WFC_NAME_REMOVED) == 0) {
        wfc_describe_violation(board, "the cell is left out, but the problem does not remove it");
    } else if (wfc_pieces_named(board->checker, name, WFC_NAMING_PLACED, &range, &why)) {
        wfc_describe_violation(board, "\"%s\" does not say which part of the tile it is", name);
    } else {
        wfc_describe_violation(board, "%s", why.message);
    }
}

static void check_left_out(const wfc_board *board, const wfc_raster *output, uint32_t cell) {
    const uint32_t value = output->values[cell];
    if (output->names ? strcmp(output->names[value], WFC_NAME_REMOVED) != 0 : value != 0) {
        char colour[WFC_COLOUR_TEXT_SIZE];
        WFC_VIOLATION(board, WFC_CHECK_CELLS, wfc_site_of(cell),
                      "the cell is removed, but holds \"%s\"", value_as_text(output, cell, colour));
    }
}

static const uint32_t *read_pieces(const wfc_board *board, const wfc_raster *output) {
    uint32_t *pieces = wfc_pieces_in(board->checker, output, board->scratch);
    for (uint32_t cell = 0; pieces != NULL && cell < board->cell_count; cell++) {
        if (wfc_cell_removed(board->demands, cell)) {
            pieces[cell] = WFC_PIECE_REMOVED;
            check_left_out(board, output, cell);
        } else if (pieces[cell] == WFC_NO_PIECE) {
            report_undecided(board, output, cell);
        }
    }
    return pieces;
}

wfc_status wfc_check_output(const wfc_checker *checker, const wfc_request *request,
                            const wfc_raster *output, size_t max_listed, wfc_verdict **verdict,
                            wfc_error *error) {
    *verdict = NULL;
    WFC_TRY(wfc_admit_output(checker, request, output, error));
    wfc_pool scratch = wfc_pool_make(&checker->pool.allocator);
    wfc_demands demands;
    wfc_board board;
    wfc_status status = wfc_demands_read(checker, request, &scratch, &demands, error);
    if (status == WFC_OK && !open_board(&board, &demands, &scratch, max_listed)) {
        status = wfc_out_of_memory(error);
    }
    if (status == WFC_OK) {
        board.pieces = read_pieces(&board, output);
        status = run_checks(&board, verdict, error);
    }
    wfc_pool_release(&scratch);
    return status;
}

wfc_status wfc_check_pieces(const wfc_demands *demands, const uint32_t *pieces, size_t max_listed,
                            wfc_verdict **verdict, wfc_error *error) {
    *verdict = NULL;
    wfc_pool scratch = wfc_pool_make(&demands->checker->pool.allocator);
    wfc_board board;
    if (!open_board(&board, demands, &scratch, max_listed)) {
        wfc_pool_release(&scratch);
        return wfc_out_of_memory(error);
    }
    board.pieces = pieces;
    const wfc_status status = run_checks(&board, verdict, error);
    wfc_pool_release(&scratch);
    return status;
}
