/* Every window of the output occurs in the sample, and the ground lies where it should. */
#include "checks/board.h"

#include <string.h>

/* Rows that hang below the output are those of the ground's windows, which all overlap there. */
static void fill_hidden_rows(const wfc_checker *checker, uint32_t *hidden, uint32_t count) {
    const uint32_t *ground = (const void *)checker->patterns.keys[checker->ground];
    memcpy(hidden, ground + checker->window[0], count * sizeof *hidden);
}

static void mark_window(const wfc_board *board, const uint32_t *cells, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        wfc_mark_cell(board, cells[i], WFC_MARK_CELL);
    }
}

static void check_window(const wfc_board *board, const uint32_t at[WFC_AXES], uint32_t *cells,
                         uint32_t *window) {
    const wfc_checker *checker = board->checker;
    const uint32_t volume = wfc_cells_in(checker->window);
    const uint32_t seen = wfc_window_seen(board->demands, at[1]);
    const bool hangs = seen < volume;
    wfc_window_cells(board->grid->size, checker->window, at, cells);
    for (uint32_t i = 0; i < seen; i++) {
        window[i] = board->pieces[cells[i]];
        if (window[i] >= WFC_PIECE_REMOVED) {
            return;
        }
    }
    if (hangs) {
        fill_hidden_rows(checker, window + seen, volume - seen);
    }
    const uint32_t pattern = wfc_intern_find(&checker->patterns, window, volume * sizeof *window);
    const bool on_ground = checker->ground != WFC_NO_KEY && at[1] + 1 == board->demands->windows[1];
    const wfc_site site = wfc_site_of(cells[0]);
    if (on_ground && pattern != checker->ground) {
        WFC_VIOLATION(board, WFC_CHECK_GROUND, site,
                      "the window that starts here is not the ground");
    } else if (pattern == WFC_NO_KEY) {
        WFC_VIOLATION(board, hangs ? WFC_CHECK_GROUND : WFC_CHECK_ADJACENCY, site,
                      "the window that starts here%s does not occur in the sample",
                      hangs ? ", with the ground below it," : "");
    } else if (!on_ground && pattern == checker->ground) {
        WFC_VIOLATION(board, WFC_CHECK_GROUND, site,
                      "the window that starts here is the ground, which belongs on the last row");
    } else {
        return;
    }
    mark_window(board, cells, seen);
}

void wfc_check_windows(const wfc_board *board) {
    if (board->checker->ruleset->sample == NULL) {
        return;
    }
    if (board->demands->ground_clashes) {
        WFC_VIOLATION(board, WFC_CHECK_GROUND, wfc_site_of(WFC_NO_CELL),
                      "the ground pattern cannot lie beside itself");
    }
    const uint32_t *windows = board->demands->windows;
    const uint32_t volume = wfc_cells_in(board->checker->window);
    uint32_t *cells = wfc_pool_array(board->scratch, volume, 2 * sizeof *cells);
    for (uint32_t z = 0; cells != NULL && z < windows[2]; z++) {
        for (uint32_t y = 0; y < windows[1]; y++) {
            for (uint32_t x = 0; x < windows[0]; x++) {
                check_window(board, (uint32_t[]){x, y, z}, cells, cells + volume);
            }
        }
    }
}
