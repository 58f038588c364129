/* The trail of a block, indexed by cell: the implication graph that conflicts are traced through.
 * Its size follows the cells that the block has touched, not the grid. */
#ifndef WFC_SEARCH_IMPLICATIONS_H
#define WFC_SEARCH_IMPLICATIONS_H

#include "wave/wave.h"

/* Records are numbered from 1, so that 0 is "none" and comes before them all. */
typedef struct wfc_variable {
    uint32_t cell;
    uint32_t last;    /* of its records */
    uint32_t culprit; /* in an analysis: the last record that took away a tile of `missed` */
    uint32_t watches; /* see nogoods.h */
    bool involved;    /* in the present analysis */
} wfc_variable;

typedef struct wfc_implication {
    uint32_t variable;
    uint32_t previous; /* record of the same cell */
} wfc_implication;

typedef struct wfc_implications {
    size_t base; /* the mark of record 1 */
    wfc_implication *records;
    uint32_t record_count;
    size_t record_capacity;
    wfc_variable *variables;
    uint32_t variable_count;
    size_t variable_capacity;
    uint64_t *sets; /* two domains for each variable: see wfc_missed */
    size_t set_capacity;
    uint32_t *table; /* a hash table of variables, plus 1, by cell */
    size_t table_capacity;
    uint32_t table_bits;
} wfc_implications;

static const uint32_t WFC_NO_VARIABLE = UINT32_MAX;

/* Forgets everything. Records will start at `base`. */
void wfc_implications_begin(wfc_implications *graph, size_t base);

/* Finds or makes a cell's variable. WFC_NO_VARIABLE without memory. */
uint32_t wfc_variable_of(wfc_implications *graph, const wfc_wave *wave, uint32_t cell);

/* Follows the trail, whether it has grown or shrunk. False without memory. */
bool wfc_implications_update(wfc_implications *graph, const wfc_wave *wave);

static inline size_t wfc_mark_of(const wfc_implications *graph, const wfc_wave *wave,
                                 uint32_t record) {
    return graph->base + (size_t)(record - 1) * wfc_record_words(wave);
}

/* The first record at or after a mark. */
static inline uint32_t wfc_record_at(const wfc_implications *graph, const wfc_wave *wave,
                                     size_t mark) {
    return (uint32_t)((mark - graph->base) / wfc_record_words(wave)) + 1;
}

/* The tiles whose loss takes part in the present conflict. */
static inline uint64_t *wfc_missed(const wfc_implications *graph, const wfc_wave *wave,
                                   uint32_t variable) {
    return graph->sets + (size_t)variable * 2 * wave->words;
}

/* And in any earlier conflict of the block. */
static inline uint64_t *wfc_ever_missed(const wfc_implications *graph, const wfc_wave *wave,
                                        uint32_t variable) {
    return wfc_missed(graph, wave, variable) + wave->words;
}

#endif
