/* The propagation loop, written once. A propagator includes it, supplies its `examine` function,
 * and gets a copy of the loop for each common size of domain and kind of grid.
 *
 * Whether a neighbour changes is a coin toss, so for small domains the loop does not branch on it:
 * it always writes to the queue, the trail and the buckets, and advances them by 0 or 1. */
#ifndef WFC_SOLVE_KERNEL_H
#define WFC_SOLVE_KERNEL_H

#include "solve/propagator.h"
#include "solve/vector.h"

/* What the compiler knows about one copy of the loop. */
typedef struct wfc_layout {
    uint32_t words;
    uint32_t faces;
    bool graph;
    bool recording;
} wfc_layout;

typedef struct wfc_finding {
    const uint64_t *supports; /* a domain for each face; needed only if count <= lookahead */
    uint32_t count;
    uint32_t key;
} wfc_finding;

WFC_INLINE wfc_finding examine(void *tables, wfc_layout layout, uint32_t cell,
                               const uint64_t *domain, uint32_t lookahead);

/* The parts of the wave that the loop keeps in registers. */
typedef struct wfc_cursor {
    uint64_t *domains;
    wfc_cell *cells;
    uint32_t *tail;
    uint64_t *record;
} wfc_cursor;

WFC_INLINE void note_change(wfc_cursor *at, wfc_layout layout, uint32_t cell, uint64_t changed) {
    if (layout.recording) {
        at->record[0] = cell;
        wfc_domain_copy(at->record + 1, at->domains + (size_t)cell * layout.words, layout.words);
        at->record += changed * (layout.words + 1);
    }
    const uint64_t queued = at->cells[cell].marks;
    *at->tail = cell;
    at->tail += changed & ~queued;
    at->cells[cell].marks = (uint8_t)(changed | queued);
}

WFC_INLINE bool narrow_small(wfc_cursor *at, wfc_layout layout, uint32_t cell,
                             const uint64_t *supports) {
    const uint32_t last = layout.words - 1;
    uint64_t *domain = at->domains + (size_t)cell * layout.words;
    const uint64_t low = domain[0] & supports[0];
    const uint64_t high = domain[last] & supports[last];
    const uint64_t changed = ((domain[0] ^ low) | (domain[last] ^ high)) != 0;
    if (WFC_UNLIKELY(changed > (low | high))) {
        return false;
    }
    note_change(at, layout, cell, changed);
    domain[0] = low;
    domain[last] = high;
    return true;
}

WFC_INLINE bool narrow_large(wfc_cursor *at, wfc_layout layout, uint32_t cell,
                             const uint64_t *supports) {
    uint64_t *domain = at->domains + (size_t)cell * layout.words;
    wfc_vector banned = {0};
    wfc_vector kept = {0};
    for (uint32_t i = 0; i < layout.words; i += WFC_LANES) {
        banned |= wfc_load(domain + i) & ~wfc_load(supports + i);
        kept |= wfc_load(domain + i) & wfc_load(supports + i);
    }
    const uint64_t changed = wfc_any(banned);
    if (WFC_UNLIKELY(changed > (uint64_t)wfc_any(kept))) {
        return false;
    }
    if (layout.words <= 8 || changed) {
        note_change(at, layout, cell, changed);
        for (uint32_t i = 0; i < layout.words; i += WFC_LANES) {
            wfc_store(domain + i, wfc_load(domain + i) & wfc_load(supports + i));
        }
    }
    return true;
}

WFC_INLINE bool narrow(wfc_wave *wave, wfc_cursor *at, wfc_layout layout, uint32_t cell,
                       wfc_arc arc, const uint64_t *supports) {
    supports += (size_t)arc.face * layout.words;
    if (layout.words <= 2 ? narrow_small(at, layout, arc.cell, supports)
                          : narrow_large(at, layout, arc.cell, supports)) {
        return true;
    }
    wave->conflict = (wfc_conflict){.cell = arc.cell, .face = arc.face ^ 1U, .neighbour = cell};
    return false;
}

WFC_INLINE bool narrow_neighbours(wfc_wave *wave, wfc_cursor *at, wfc_layout layout, uint32_t cell,
                                  const uint64_t *supports) {
    const wfc_topology *topology = &wave->topology;
    if (layout.graph) {
        for (uint32_t i = topology->first_arc[cell]; i < topology->first_arc[cell + 1]; i++) {
            if (!narrow(wave, at, layout, cell, topology->arcs[i], supports)) {
                return false;
            }
        }
        return true;
    }
    const uint32_t *offsets = topology->offsets[at->cells[cell].flags & WFC_CELL_SHAPE];
    const uint32_t cell_count = wave->cell_count;
#pragma GCC unroll 6
    for (uint32_t face = 0; face < layout.faces; face++) {
        const wfc_arc arc = {wfc_offset_cell(cell, offsets[face], cell_count), face};
        if (!narrow(wave, at, layout, cell, arc, supports)) {
            return false;
        }
    }
    return true;
}

WFC_INLINE void rank(wfc_wave *wave, wfc_cell *state, uint32_t cell, uint32_t key) {
    const uint32_t old_key = state->key;
    const uint32_t listed = ((state->flags & wave->ordering) != 0) & (key != old_key);
    state->key = (uint8_t)key;
    wave->undecided += (uint32_t)(key != WFC_KEY_DECIDED) - (uint32_t)(old_key != WFC_KEY_DECIDED);
    wfc_buckets_push(&wave->buckets, cell, key & (0U - listed));
}

/* Revises cells until the queue is empty, or it or the trail may be about to overflow. */
WFC_INLINE bool revise_cells(void *tables, wfc_wave *wave, wfc_layout layout, uint32_t lookahead) {
    const uint32_t degree = layout.graph ? wave->topology.max_degree : layout.faces;
    uint32_t *const start = wave->queue.cells + wave->queue.head;
    const uint32_t *const last_tail = wave->queue.cells + wave->queue.capacity - degree;
    wfc_cursor at = {wave->domains, wave->cells, wave->queue.cells + wave->queue.tail, NULL};
    const uint64_t *last_record = NULL;
    if (layout.recording) {
        at.record = wave->trail.words + wave->trail.length;
        last_record =
            wave->trail.words + wave->trail.capacity - (size_t)degree * (layout.words + 1);
    }
    const uint32_t *head = start;
    uint64_t extra_work = 0;
    bool consistent = true;
    while (consistent && head != at.tail && at.tail <= last_tail &&
           (!layout.recording || at.record <= last_record)) {
        const uint32_t cell = *head++;
        const uint64_t *domain = at.domains + (size_t)cell * layout.words;
        const wfc_finding found = examine(tables, layout, cell, domain, lookahead);
        at.cells[cell].marks = 0;
        rank(wave, &at.cells[cell], cell, found.key);
        if (found.count <= lookahead) {
            extra_work += found.count / 8;
            consistent = narrow_neighbours(wave, &at, layout, cell, found.supports);
        }
    }
    const size_t revisions = (size_t)(head - start);
    wave->counters.revisions += revisions;
    wave->counters.work += revisions * (layout.words + degree / 8) + extra_work;
    wave->queue.head += revisions;
    wave->queue.tail = (size_t)(at.tail - wave->queue.cells);
    if (layout.recording) {
        wave->trail.length = (size_t)(at.record - wave->trail.words);
    }
    return consistent;
}

WFC_INLINE bool revise_sized(void *tables, wfc_wave *wave, uint32_t words, uint32_t lookahead) {
    const bool recording = wave->trail.recording;
    if (wave->topology.first_arc != NULL) {
        return revise_cells(tables, wave, (wfc_layout){words, 6, true, recording}, lookahead);
    }
    if (wave->topology.face_count == 6) {
        return recording
                   ? revise_cells(tables, wave, (wfc_layout){words, 6, false, true}, lookahead)
                   : revise_cells(tables, wave, (wfc_layout){words, 6, false, false}, lookahead);
    }
    return recording ? revise_cells(tables, wave, (wfc_layout){words, 4, false, true}, lookahead)
                     : revise_cells(tables, wave, (wfc_layout){words, 4, false, false}, lookahead);
}

WFC_INLINE bool revise(void *tables, wfc_wave *wave, uint32_t lookahead) {
    switch (wave->words) {
    case 1:
        return revise_sized(tables, wave, 1, lookahead);
    case 2:
        return revise_sized(tables, wave, 2, lookahead);
    case 4:
        return revise_sized(tables, wave, 4, lookahead);
    case 8:
        return revise_sized(tables, wave, 8, lookahead);
    default:
        return revise_sized(tables, wave, wave->words, lookahead);
    }
}

static bool propagate(void *tables, wfc_wave *wave, uint32_t lookahead) {
    const uint32_t degree = wave->topology.max_degree;
    while (wave->queue.head != wave->queue.tail) {
        if ((WFC_UNLIKELY(!wfc_wave_has_room(wave, degree)) && !wfc_wave_make_room(wave, degree)) ||
            !revise(tables, wave, lookahead)) {
            return false;
        }
    }
    wave->queue.head = 0;
    wave->queue.tail = 0;
    return !wave->pool->failed;
}

#endif
