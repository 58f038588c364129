/* Cells hold what is pinned there, and what their side of the grid demands. */
#include "checks/board.h"
#include "pieces/sockets.h"

static void check_pins(const wfc_board *board) {
    const wfc_raster *cells = board->demands->request->cells;
    for (uint32_t cell = 0; cells != NULL && cell < board->cell_count; cell++) {
        const wfc_piece *piece = wfc_piece_at(board, cell);
        if (piece != NULL && !wfc_cell_admits(board->demands, cell, board->pieces[cell]) &&
            wfc_count_violation(board, WFC_CHECK_CELLS, wfc_site_of(cell))) {
            char colour[WFC_COLOUR_TEXT_SIZE];
            wfc_colour_as_text(cells->values[cell], colour);
            wfc_describe_violation(board, "the cell holds \"%s\", but must hold \"%s\"",
                                   piece->name,
                                   cells->names ? cells->names[cells->values[cell]] : colour);
        }
    }
}

static void check_side(const wfc_board *board, size_t demand) {
    const wfc_face side = board->demands->request->sides[demand].side;
    const bool *admitted = board->demands->sides[demand];
    const uint32_t *size = board->grid->size;
    uint32_t plane[WFC_AXES] = {size[0], size[1], size[2]};
    plane[side / 2] = 1;
    for (uint32_t i = 0; i < wfc_cells_in(plane); i++) {
        uint32_t at[WFC_AXES];
        wfc_coordinates_in(plane, i, at);
        at[side / 2] = side % 2 == 0 ? size[side / 2] - 1 : 0;
        const uint32_t cell = wfc_cell_in(size, at);
        const wfc_piece *piece = wfc_piece_at(board, cell);
        if (piece != NULL && !admitted[board->pieces[cell]] &&
            !wfc_cell_spared(board->demands, cell, &board->demands->request->sides[demand])) {
            WFC_VIOLATION(board, WFC_CHECK_SIDES, ((wfc_site){cell, side, WFC_NO_CELL, demand}),
                          "\"%s\" is not what the %s side demands", piece->name,
                          wfc_checked_face_name(WFC_GRID_CUBE, side));
        }
    }
}

void wfc_check_places(const wfc_board *board) {
    const wfc_request *request = board->demands->request;
    check_pins(board);
    for (size_t i = 0; i < request->side_count; i++) {
        check_side(board, i);
    }
}
