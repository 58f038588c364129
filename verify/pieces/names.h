/* From names and selectors to pieces, as ruleset.h and request.h define them. */
#ifndef WFC_VERIFY_NAMES_H
#define WFC_VERIFY_NAMES_H

#include "pieces/checker.h"

/* The pieces first, first + stride, and so on up to but not including `end`. */
typedef struct wfc_piece_range {
    uint32_t first;
    uint32_t end;
    uint32_t stride;
} wfc_piece_range;

/* What a name that leaves out its orientation or its part stands for. */
typedef enum wfc_name_use {
    WFC_NAMING_ANY,     /* every variant and every part */
    WFC_NAMING_COUNTED, /* part 0 of every variant */
    WFC_NAMING_PLACED,  /* every part in orientation 0 */
} wfc_name_use;

/* False, with the reason and a suggestion, if the ruleset has no such name. */
bool wfc_pieces_named(const wfc_checker *checker, const char *name, wfc_name_use use,
                      wfc_piece_range *range, wfc_error *error);

/* The one piece that a name in an output stands for, or WFC_NO_PIECE. */
uint32_t wfc_piece_named(const wfc_checker *checker, const char *name);

/* The piece for a colour of an image sample, or WFC_NO_PIECE. */
uint32_t wfc_piece_coloured(const wfc_checker *checker, uint32_t colour);

/* The piece in each cell of an output, or WFC_NO_PIECE, from the pool. NULL if memory ran out. */
uint32_t *wfc_pieces_in(const wfc_checker *checker, const wfc_raster *output, wfc_pool *pool);

/* Sets *pieces to those that a selector names, in rising order, in an array from the pool. A piece
 * that it names twice is there twice. */
wfc_status wfc_pieces_listed(const wfc_checker *checker, const char *selector, wfc_name_use use,
                             wfc_pool *pool, uint32_t **pieces, size_t *count, wfc_error *error);
void wfc_sort_pieces(uint32_t *pieces, size_t count);
bool wfc_piece_is_among(uint32_t piece, const uint32_t *pieces, size_t count);

/* The same pieces, as an array that says of each piece whether it is selected. */
wfc_status wfc_pieces_selected(const wfc_checker *checker, const char *selector, wfc_name_use use,
                               wfc_pool *pool, bool **chosen, wfc_error *error);

static inline bool wfc_sample_is_image(const wfc_checker *checker) {
    return checker->ruleset->sample != NULL && checker->ruleset->sample->raster.names == NULL;
}

#endif
