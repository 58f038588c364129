/* The propagation loop, written once. A propagator includes it, supplies `find_supports`, and gets
 * a copy of the loop for each common size of domain and kind of grid.
 *
 * Whether a neighbour changes is a coin toss, so the loop does not branch on it: it always writes
 * to the queue, the trail and the buckets, and then advances each by 0 or 1. */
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

typedef struct wfc_subject {
    uint32_t cell;
    uint32_t count;
    const uint64_t *domain;
    uint64_t *small_row; /* room for the supports, if domains are of one word or two */
} wfc_subject;

typedef struct wfc_finding {
    const uint64_t *supports; /* a domain for each face */
    wfc_weight_sum sum;
} wfc_finding;

WFC_INLINE wfc_finding find_supports(void *tables, wfc_layout layout, wfc_subject subject);

/* The parts of the wave that the loop keeps in registers. */
typedef struct wfc_cursor {
    uint64_t *domains;
    wfc_cell *cells;
    uint32_t *tail;
    uint64_t *record;
} wfc_cursor;

/* Bans what `supports` lacks from a cell. False, and no change, if that would be everything. */
WFC_INLINE bool narrow(wfc_cursor *at, wfc_layout layout, size_t cell, const uint64_t *supports) {
    uint64_t *domain = at->domains + cell * layout.words;
    const wfc_overlap overlap = wfc_domain_overlap(domain, supports, layout.words);
    const uint64_t changed = overlap.some_lost;
    if (WFC_UNLIKELY(changed > overlap.some_kept)) {
        return false;
    }
    if (layout.words > 8 && !changed) {
        return true;
    }
    if (layout.recording) {
        at->record[0] = cell;
        wfc_domain_copy(at->record + 1, domain, layout.words);
        at->record += changed * (layout.words + 1);
    }
    wfc_domain_keep(domain, supports, layout.words);
    const uint64_t queued = at->cells[cell].marks;
    *at->tail = (uint32_t)cell;
    at->tail += changed & ~queued;
    at->cells[cell].marks = (uint8_t)(changed | queued);
    return true;
}

WFC_INLINE bool narrow_neighbours(wfc_wave *wave, wfc_cursor *at, wfc_layout layout, uint32_t cell,
                                  const uint64_t *supports) {
    const wfc_topology *topology = &wave->topology;
    const int32_t *offsets = topology->offsets[at->cells[cell].flags & WFC_CELL_SHAPE];
    const wfc_arc *arcs = layout.graph ? topology->arcs + topology->first_arc[cell] : NULL;
    const uint32_t degree = layout.graph ? wfc_degree(topology, cell) : layout.faces;
    const size_t cell_count = wave->cell_count;
#pragma GCC unroll 6
    for (uint32_t i = 0; i < degree; i++) {
        const size_t other =
            layout.graph ? arcs[i].cell : wfc_offset_cell(cell, offsets[i], cell_count);
        const uint32_t face = layout.graph ? arcs[i].face : i;
        if (!narrow(at, layout, other, supports + (size_t)face * layout.words)) {
            wave->conflict = (wfc_conflict){(uint32_t)other, face ^ 1U, cell};
            return false;
        }
    }
    return true;
}

WFC_INLINE void rank(wfc_wave *wave, wfc_cell *state, wfc_subject subject, wfc_weight_sum sum) {
    const uint32_t key = wfc_key(wave->weights, sum, subject.count);
    const uint32_t old_key = state->key;
    const uint32_t listed = ((state->flags & wave->ordering) != 0) & (key != old_key);
    state->key = (uint8_t)key;
    wave->undecided += (uint32_t)(subject.count > 1) - (uint32_t)(old_key != WFC_KEY_DECIDED);
    wfc_buckets_push(&wave->buckets, subject.cell, key & (0U - listed));
}

/* False on a contradiction. */
WFC_INLINE bool revise(void *tables, wfc_wave *wave, wfc_cursor *at, wfc_layout layout,
                       uint32_t cell, uint32_t lookahead) {
    _Alignas(32) uint64_t small_row[2 * WFC_MAX_FACES];
    const uint64_t *domain = at->domains + (size_t)cell * layout.words;
    const wfc_subject subject = {cell, wfc_domain_count(domain, layout.words), domain, small_row};
    at->cells[cell].marks = 0;
    if (subject.count > lookahead) {
        rank(wave, &at->cells[cell], subject, wfc_sum_bytes(wave->weights, domain, layout.words));
        return true;
    }
    const wfc_finding found = find_supports(tables, layout, subject);
    if (layout.words > 2) {
        wave->counters.work += subject.count / 2;
    }
    rank(wave, &at->cells[cell], subject, found.sum);
    return narrow_neighbours(wave, at, layout, cell, found.supports);
}

/* Revises cells until the queue is empty, or it or the trail may be about to overflow. */
WFC_INLINE bool revise_cells(void *tables, wfc_wave *wave, wfc_layout layout, uint32_t lookahead) {
    const uint32_t degree = layout.graph ? wave->topology.max_degree : layout.faces;
    const uint32_t *const last_tail = wave->queue.cells + wave->queue.capacity - degree;
    const uint32_t *head = wave->queue.cells + wave->queue.head;
    wfc_cursor at = {wave->domains, wave->cells, wave->queue.cells + wave->queue.tail, NULL};
    const uint64_t *last_record = NULL;
    if (layout.recording) {
        at.record = wave->trail.words + wave->trail.length;
        last_record =
            wave->trail.words + wave->trail.capacity - (size_t)degree * (layout.words + 1);
    }
    bool sound = true;
    do {
        sound = revise(tables, wave, &at, layout, *head++, lookahead);
    } while (sound && head != at.tail && at.tail <= last_tail &&
             (!layout.recording || at.record <= last_record));

    const size_t revisions = (size_t)(head - wave->queue.cells) - wave->queue.head;
    wave->counters.revisions += revisions;
    wave->counters.work += revisions * (layout.words + degree / 8);
    wave->queue.head += revisions;
    wave->queue.tail = (size_t)(at.tail - wave->queue.cells);
    if (layout.recording) {
        wave->trail.length = (size_t)(at.record - wave->trail.words);
    }
    return sound;
}

#define WFC_LOOP(name, words, faces, graph, recording)                                             \
    static bool name(void *tables, wfc_wave *wave, uint32_t lookahead) {                           \
        return revise_cells(tables, wave, (wfc_layout){words, faces, graph, recording},            \
                            lookahead);                                                            \
    }

/* By kind of grid, and then by whether the trail is recording. */
#define WFC_LOOPS(name, words)                                                                     \
    WFC_LOOP(name##_4, words, 4, false, false)                                                     \
    WFC_LOOP(name##_4_recording, words, 4, false, true)                                            \
    WFC_LOOP(name##_6, words, 6, false, false)                                                     \
    WFC_LOOP(name##_6_recording, words, 6, false, true)                                            \
    WFC_LOOP(name##_graph, words, 6, true, wave->trail.recording)                                  \
    static const wfc_loop name[3][2] = {{name##_4, name##_4_recording},                            \
                                        {name##_6, name##_6_recording},                            \
                                        {name##_graph, name##_graph}}

/* Tells the compiler that the rest are large, so that it drops the code for small domains. */
WFC_INLINE uint32_t many_words(const wfc_wave *wave) {
    return wave->words < 12 ? 12 : wave->words / 4 * 4;
}

WFC_LOOPS(loops_1, 1);
WFC_LOOPS(loops_2, 2);
WFC_LOOPS(loops_4, 4);
WFC_LOOPS(loops_8, 8);
WFC_LOOPS(loops_many, many_words(wave));

static const wfc_loop *choose_loop(const wfc_wave *wave) {
    const size_t grid =
        (size_t)(wave->topology.face_count == 6) + (wave->topology.first_arc != NULL);
    switch (wave->words) {
    case 1:
        return loops_1[grid];
    case 2:
        return loops_2[grid];
    case 4:
        return loops_4[grid];
    case 8:
        return loops_8[grid];
    default:
        return loops_many[grid];
    }
}

#endif
