/* A propagator carries bans from changed cells to their neighbours until nothing changes.
 *
 * All share the loop in kernel.h, and so give the same wave. They differ in how they find the
 * supports of a domain: for each face, the tiles that may lie against it. */
#ifndef WFC_PROPAGATE_PROPAGATOR_H
#define WFC_PROPAGATE_PROPAGATOR_H

#include "wave/wave.h"

/* A cell with more tiles left than the lookahead is ranked, but bans nothing yet. That is safe for
 * any lookahead of 1 or more, since every cell ends with one tile. */
enum {
    WFC_RANK_ONLY = 0,
    WFC_LOOK_EVERYWHERE = WFC_MAX_TILES,
};

enum {
    WFC_BATCH = 512, /* changes that one call of a loop may make, beside one cell's neighbours */
};

/* Revises some of the queue, which is not empty and has room for a batch. False on a
 * contradiction, which it leaves in wave->conflict with the rest of the queue. */
typedef bool (*wfc_loop)(void *tables, wfc_wave *wave, uint32_t lookahead);

typedef struct wfc_propagator_kind {
    /* Returns its tables, which never need undoing. Failure shows in the wave's pool. */
    void *(*create)(const wfc_rules *rules, const wfc_wave *wave);
    /* Two loops for this wave: for when its trail is not recording, and for when it is. */
    const wfc_loop *(*choose_loop)(const wfc_wave *wave);
} wfc_propagator_kind;

/* Each propagator's header is compiled once for each SIMD level, by a file named for the level. */
#define WFC_DECLARE_PROPAGATOR(name)                                                               \
    extern const wfc_propagator_kind name##_portable, name##_128, name##_avx2

WFC_DECLARE_PROPAGATOR(wfc_bitset);
WFC_DECLARE_PROPAGATOR(wfc_counts);

typedef struct wfc_propagation {
    const wfc_loop *loops;
    void *tables;
} wfc_propagation;

/* NULL past the last. */
const char *wfc_propagator_name(uint32_t propagator);

/* `options` are valid, and their SIMD level is available. Failure shows in the wave's pool. */
wfc_propagation wfc_propagation_create(const wfc_options *options, const wfc_rules *rules,
                                       const wfc_wave *wave);

/* One call of the loop. False on a contradiction, or if memory has run out. */
static inline bool wfc_propagate_some(const wfc_propagation *propagation, wfc_wave *wave,
                                      uint32_t lookahead) {
    const uint32_t room = wave->topology.max_degree + WFC_BATCH;
    return (!WFC_UNLIKELY(!wfc_wave_has_room(wave, room)) || wfc_wave_make_room(wave, room)) &&
           propagation->loops[wave->trail.recording](propagation->tables, wave, lookahead);
}

/* Likewise for the first cell on the queue alone. */
static inline bool wfc_revise_one(const wfc_propagation *propagation, wfc_wave *wave) {
    wave->queue.one_cell = true;
    const bool sound = wfc_propagate_some(propagation, wave, WFC_LOOK_EVERYWHERE);
    wave->queue.one_cell = false;
    return sound;
}

/* Likewise until the queue is empty. */
static inline bool wfc_propagate(const wfc_propagation *propagation, wfc_wave *wave,
                                 uint32_t lookahead) {
    while (wave->queue.head != wave->queue.tail) {
        if (!wfc_propagate_some(propagation, wave, lookahead)) {
            return false;
        }
    }
    wave->queue.head = 0;
    wave->queue.tail = 0;
    return !wave->pool->failed;
}

/* Words in the supports of one domain: a domain's for each face, padded to whole vectors. */
static inline uint32_t wfc_row_words(uint32_t faces, uint32_t words) {
    return (faces * words + 3) / 4 * 4;
}

#endif
