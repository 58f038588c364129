/* Every window of the output occurs in the sample, and the ground lies where it should. */
#include "checks/board.h"

#include <string.h>

enum {
    BATCH = 32, /* windows that are gathered before any is looked up, so that no load waits for a
                   store */
};

/* Rows that hang below the output are those of the ground's windows, which all overlap there. */
static void fill_hidden_rows(const wfc_checker *checker, uint32_t *hidden, uint32_t count) {
    const uint32_t *ground = (const void *)checker->patterns.keys[checker->ground];
    memcpy(hidden, ground + checker->window[0], count * sizeof *hidden);
}

/* A window that slides along a row of the output. It covers the cells `shift` on from `cells`. */
typedef struct pane {
    uint32_t *cells;
    uint32_t shift;
    uint32_t *pieces;
    uint32_t volume;
    uint32_t seen; /* see wfc_window_seen */
    bool on_ground;
} pane;

static void report_window(const wfc_board *board, const pane *window, uint32_t pattern) {
    for (uint32_t i = 0; i < window->seen; i++) {
        if (window->pieces[i] >= WFC_PIECE_REMOVED) {
            return;
        }
    }
    const bool hangs = window->seen < window->volume;
    const wfc_site site = wfc_site_of(window->cells[0] + window->shift);
    if (window->on_ground) {
        WFC_VIOLATION(board, WFC_CHECK_GROUND, site,
                      "the window that starts here is not the ground");
    } else if (pattern == WFC_NO_KEY) {
        WFC_VIOLATION(board, hangs ? WFC_CHECK_GROUND : WFC_CHECK_ADJACENCY, site,
                      "the window that starts here%s does not occur in the sample",
                      hangs ? ", with the ground below it," : "");
    } else {
        WFC_VIOLATION(board, WFC_CHECK_GROUND, site,
                      "the window that starts here is the ground, which belongs on the last row");
    }
    for (uint32_t i = 0; i < window->seen; i++) {
        wfc_mark_cell(board, window->cells[i] + window->shift, WFC_MARK_CELL);
    }
}

/* `window.pieces` has room for a batch. */
static void check_batch(const wfc_board *board, pane window, uint32_t count) {
    const wfc_checker *checker = board->checker;
    for (uint32_t i = 0; i < window.seen; i++) {
        const uint32_t *from = board->pieces + window.cells[i] + window.shift;
        for (size_t k = 0; k < count; k++) {
            window.pieces[i + k * window.volume] = from[k];
        }
    }
    for (; count > 0; count--, window.shift++, window.pieces += window.volume) {
        const uint32_t pattern = wfc_intern_find(&checker->patterns, window.pieces,
                                                 window.volume * sizeof *window.pieces);
        if (pattern == WFC_NO_KEY || window.on_ground != (pattern == checker->ground)) {
            report_window(board, &window, pattern);
        }
    }
}

static void check_row(const wfc_board *board, uint32_t y, uint32_t z, pane window) {
    const wfc_checker *checker = board->checker;
    const uint32_t *size = board->grid->size;
    window.seen = wfc_window_seen(board->demands, y);
    window.on_ground = checker->ground != WFC_NO_KEY && y + 1 == board->demands->windows[1];
    for (size_t k = 0; window.seen < window.volume && k < BATCH; k++) {
        fill_hidden_rows(checker, window.pieces + k * window.volume + window.seen,
                         window.volume - window.seen);
    }
    for (uint32_t x = 0, count = 0; x < board->demands->windows[0]; x += count) {
        /* A window that crosses the edge of a periodic grid is no shift of the one before. */
        const bool crosses = x + checker->window[0] > size[0];
        const uint32_t left = crosses ? 1 : size[0] - checker->window[0] + 1 - x;
        count = left < BATCH ? left : BATCH;
        if (x == 0 || crosses) {
            wfc_window_cells(size, checker->window, (uint32_t[]){x, y, z}, window.cells);
        }
        window.shift = crosses ? 0 : x;
        check_batch(board, window, count);
    }
}

void wfc_check_windows(const wfc_board *board) {
    const uint32_t volume = wfc_cells_in(board->checker->window);
    /* A window of one cell occurs in the sample if the cell holds a piece at all. */
    if (volume == 1 && board->checker->ground == WFC_NO_KEY) {
        return;
    }
    if (board->demands->ground_clashes) {
        WFC_VIOLATION(board, WFC_CHECK_GROUND, wfc_site_of(WFC_NO_CELL),
                      "the ground pattern cannot lie beside itself");
    }
    const uint32_t *windows = board->demands->windows;
    uint32_t *cells = wfc_pool_array(board->scratch, volume, (1 + BATCH) * sizeof *cells);
    for (uint32_t z = 0; cells != NULL && z < windows[2]; z++) {
        for (uint32_t y = 0; y < windows[1]; y++) {
            check_row(board, y, z, (pane){cells, .pieces = cells + volume, .volume = volume});
        }
    }
}
