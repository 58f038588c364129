/* An output under inspection, and the checks that are run on it. A check that runs out of memory
 * just stops: the pools remember, and the verdict is then thrown away. */
#ifndef WFC_VERIFY_BOARD_H
#define WFC_VERIFY_BOARD_H

#include "checks/demands.h"

/* A verdict, with the memory that it owns. */
typedef struct wfc_record {
    wfc_verdict verdict;
    wfc_pool pool;
    wfc_violation *listed;
    size_t capacity;
    size_t max_listed;
    uint8_t *marks;
} wfc_record;

typedef struct wfc_board {
    const wfc_checker *checker;
    const wfc_demands *demands;
    const wfc_grid *grid;
    uint32_t cell_count;
    const uint32_t *pieces; /* by cell: a piece, WFC_PIECE_REMOVED or WFC_NO_PIECE */
    /* These two are NULL unless seams or closure call for them. */
    uint8_t *met;     /* by cell: its faces that have a neighbour which is not removed */
    uint8_t *crowded; /* by cell: those that have several */
    wfc_pool *scratch;
    wfc_record *record;
} wfc_board;

/* NULL if the cell is removed or holds no known piece. */
static inline const wfc_piece *wfc_piece_at(const wfc_board *board, uint32_t cell) {
    const uint32_t piece = board->pieces[cell];
    return piece < WFC_PIECE_REMOVED ? &board->checker->pieces[piece] : NULL;
}

static inline bool wfc_board_holds(const wfc_board *board, uint32_t cell, const bool *chosen) {
    return board->pieces[cell] < WFC_PIECE_REMOVED && chosen[board->pieces[cell]];
}

typedef struct wfc_site {
    uint32_t cell;
    wfc_face face;
    uint32_t other;
    size_t demand;
} wfc_site;

static inline wfc_site wfc_site_of(uint32_t cell) {
    return (wfc_site){cell, WFC_MAX_FACES, WFC_NO_CELL, 0};
}

static inline wfc_site wfc_site_at(uint32_t cell, wfc_face face, uint32_t other) {
    return (wfc_site){cell, face, other, 0};
}

typedef struct wfc_place_text {
    char text[96];
} wfc_place_text;

/* "(3, 4)", "(3, 4, 0)" or "node hall". */
wfc_place_text wfc_place_of(const wfc_request *request, uint32_t cell);

/* Counts a violation and marks its site. True if it is to be listed, by wfc_describe_violation:
 * words cost far more than counting, and a wrong output can have millions of faults. */
bool wfc_count_violation(const wfc_board *board, wfc_check check, wfc_site site);
void wfc_describe_violation(const wfc_board *board, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void wfc_mark_cell(const wfc_board *board, uint32_t cell, uint32_t marks);

#define WFC_VIOLATION(board, check, site, ...)                                                     \
    (wfc_count_violation((board), (check), (site)) ? wfc_describe_violation((board), __VA_ARGS__)  \
                                                   : (void)0)

/* Comes first, since it fills in `met` and `crowded`. */
void wfc_check_adjacency(const wfc_board *board);
void wfc_check_windows(const wfc_board *board);
void wfc_check_places(const wfc_board *board);
void wfc_check_links(const wfc_board *board);
void wfc_check_counts(const wfc_board *board);
void wfc_check_spacings(const wfc_board *board);
void wfc_check_levels(const wfc_board *board);

/* wfc_check_output, for pieces that are already known: one for each cell, as in wfc_board.
 * Cells with no piece are passed over. */
wfc_status wfc_check_pieces(const wfc_demands *demands, const uint32_t *pieces, size_t max_listed,
                            wfc_verdict **verdict, wfc_error *error);

#endif
