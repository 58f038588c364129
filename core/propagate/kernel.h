/* The propagation loop, written once. A propagator includes it, supplies `find_supports`, and gets
 * a copy of the loop for each common size of domain and kind of grid.
 *
 * Whether a neighbour changes is a coin toss, so the loop does not branch on it: it always writes
 * to the queue, the trail and the buckets, and then advances each by 0 or 1.
 *
 * Those writes go to addresses that take long to work out, and can hold back later loads until they
 * are known. So they are put off: the queue's and the trail's until all the neighbours have been
 * read, and the buckets' until the next cell has been revised.
 *
 * With vectors, most cells of a square grid narrow all their neighbours at once.
 *
 * A cascade is different. In a long run of decided cells, as pins or rigid rules make, branches are
 * foreseen and nothing needs ranking. */
#ifndef WFC_PROPAGATE_KERNEL_H
#define WFC_PROPAGATE_KERNEL_H

#include "propagate/propagator.h"
#include "propagate/vector.h"
#include "rules/turns.h"

#if WFC_LANES > 1
#include "propagate/four.h"
#endif

enum {
    WFC_CASCADE = 12, /* cells on the queue */
};

/* What the compiler knows about one copy of the loop. */
typedef struct wfc_layout {
    uint32_t words;
    uint32_t faces;
    bool graph;
    bool recording;
    bool cascade; /* every cell to be revised has one tile */
    bool terse;   /* records have no reasons */
    bool tabled;  /* the weights have the key of every domain */
} wfc_layout;

typedef struct wfc_subject {
    uint32_t cell;
    uint32_t count;
    const uint64_t *domain;
    uint64_t *small_row; /* room for the supports, if domains are of one word or two */
} wfc_subject;

typedef struct wfc_supports {
    const uint64_t *supports; /* a domain for each face */
    wfc_weight_sum sum;
} wfc_supports;

WFC_INLINE wfc_supports find_supports(void *tables, wfc_layout layout, wfc_subject subject);

/* The parts of the wave that the loop keeps in registers. */
typedef struct wfc_cursor {
    uint64_t *domains;
    wfc_cell *cells;
    uint32_t *tail;
    uint64_t *record;
    size_t cell_count;
    size_t width;
} wfc_cursor;

/* A revised cell whose key is not yet filed. */
typedef struct wfc_ranked {
    uint32_t cell;
    uint32_t key;
} wfc_ranked;

/* What narrowing one neighbour leaves to be written. */
typedef struct wfc_update {
    uint64_t old[2]; /* its domain, if that is small */
    size_t cell;
    wfc_reason reason;
    uint64_t changed; /* 0 or 1, like the next */
    uint64_t to_queue;
} wfc_update;

WFC_INLINE void record(wfc_cursor *at, wfc_layout layout, const wfc_update *update,
                       const uint64_t *old) {
    at->record[0] = (layout.terse ? 0 : (uint64_t)update->reason << 32) | update->cell;
    wfc_domain_copy(at->record + 1, old, layout.words);
    at->record += update->changed * (layout.words + 1);
}

/* Bans what `supports` lacks from a cell. False, and no change, if that would be everything. */
WFC_INLINE bool narrow(wfc_cursor *at, wfc_layout layout, const uint64_t *supports,
                       wfc_update *update) {
    uint64_t *domain = at->domains + update->cell * layout.words;
    const wfc_overlap overlap = wfc_domain_overlap(domain, supports, layout.words);
    update->changed = overlap.some_lost;
    update->to_queue = 0;
    if ((layout.words > 8 || layout.cascade) && !update->changed) {
        return true;
    }
    /* In this order, or the coin toss becomes a branch. */
    if (WFC_UNLIKELY(overlap.some_kept == 0) && update->changed) {
        return false;
    }
    if (layout.recording && layout.words <= 2) {
        wfc_domain_copy(update->old, domain, layout.words);
    } else if (layout.recording) {
        record(at, layout, update, domain);
    }
    wfc_domain_keep(domain, supports, layout.words);
    const uint64_t queued = at->cells[update->cell].marks;
    at->cells[update->cell].marks = (uint8_t)(update->changed | queued);
    update->to_queue = update->changed & ~queued;
    return true;
}

WFC_INLINE void publish(wfc_cursor *at, wfc_layout layout, const wfc_update *update,
                        uint32_t count) {
    WFC_UNROLL(6)
    for (uint32_t i = 0; i < count; i++) {
        if (layout.recording && layout.words <= 2) {
            record(at, layout, &update[i], update[i].old);
        }
        *at->tail = (uint32_t)update[i].cell;
        at->tail += update[i].to_queue;
    }
}

WFC_INLINE bool report(wfc_wave *wave, size_t emptied, uint32_t back, uint32_t cell) {
    wave->conflict = (wfc_conflict){(uint32_t)emptied, back, cell};
    return false;
}

WFC_INLINE bool narrow_by_arcs(wfc_wave *wave, wfc_cursor *at, wfc_layout layout, uint32_t cell,
                               const uint64_t *supports) {
    const wfc_topology *topology = &wave->topology;
    wave->counters.work += wfc_degree(topology, cell) / 8;
    for (uint32_t i = topology->first_arc[cell]; i < topology->first_arc[cell + 1]; i++) {
        const wfc_arc arc = topology->arcs[i];
        wfc_update update = {.cell = arc.cell, .reason = i};
        const uint64_t *allowed = supports + (size_t)arc.face * layout.words;
        _Alignas(32) uint64_t across[WFC_MOST_DOMAIN_WORDS];
        if (wfc_arc_is_turned(arc)) {
            wfc_set_across(topology, arc, allowed, layout.words, across);
            allowed = across;
        }
        if (!narrow(at, layout, allowed, &update)) {
            return report(wave, arc.cell, arc.back, cell);
        }
        publish(at, layout, &update, 1);
    }
    return true;
}

WFC_INLINE bool narrow_by_faces(wfc_wave *wave, wfc_cursor *at, wfc_layout layout, uint32_t cell,
                                const uint64_t *supports) {
    const int32_t *offsets = wave->topology.offsets[at->cells[cell].flags & WFC_CELL_SHAPE];
    const bool put_off = !layout.cascade;
    wfc_update update[WFC_MAX_FACES];
    WFC_UNROLL(6)
    for (uint32_t face = 0; face < layout.faces; face++) {
        update[face].cell = wfc_offset_cell(cell, offsets[face], at->cell_count);
        update[face].reason = wfc_reason_of(cell, face);
        if (!narrow(at, layout, supports + (size_t)face * layout.words, &update[face])) {
            publish(at, layout, update, put_off ? face : 0);
            return report(wave, update[face].cell, face ^ 1U, cell);
        }
        if (!put_off && update[face].changed) {
            publish(at, layout, &update[face], 1);
        }
    }
    publish(at, layout, update, put_off ? layout.faces : 0);
    return true;
}

#if WFC_LANES > 1

/* Off the rim the neighbours are distinct, and where they lie is known without a load. So is where
 * the queue is written, just once. False, and no change, if a neighbour would have no tile left. */
WFC_INLINE bool narrow_all_four(const wfc_wave *wave, wfc_cursor *at, wfc_layout layout,
                                uint32_t cell, const uint64_t *supports) {
    const size_t around[] = {(size_t)cell + 1, (size_t)cell - 1, cell + at->width,
                             cell - at->width};
    const wfc_four old = wfc_gather_four(at->domains, around, layout.words);
    const wfc_four kept = wfc_four_within(old, supports, layout.words);
    const uint32_t changed = wfc_four_same(old, kept, layout.words) ^ 0xfU;
    if (WFC_UNLIKELY((changed & wfc_four_same(kept, (wfc_four){0}, layout.words)) != 0)) {
        return false;
    }
    uint32_t queued = 0;
    WFC_UNROLL(4)
    for (uint32_t face = 4; face-- > 0;) {
        queued = 2 * queued + at->cells[around[face]].marks;
    }
    const uint32_t to_queue = changed & ~queued;
    *(wfc_four_numbers *)at->tail =
        *(const wfc_four_numbers *)wave->topology.steps[to_queue] + cell;
    at->tail += wfc_bit_count(to_queue);
    WFC_UNROLL(4)
    for (uint32_t face = 0; face < 4; face++) {
        uint64_t *domain = at->domains + around[face] * layout.words;
        const wfc_update update = {.cell = around[face],
                                   .reason = wfc_reason_of(cell, face),
                                   .changed = changed >> face & 1};
        if (layout.recording) {
            record(at, layout, &update, domain);
        }
        wfc_domain_copy(domain, (const uint64_t *)kept.parts + (size_t)face * layout.words,
                        layout.words);
        at->cells[update.cell].marks |= (uint8_t)update.changed;
    }
    return true;
}

#endif

WFC_INLINE bool narrow_neighbours(wfc_wave *wave, wfc_cursor *at, wfc_layout layout, uint32_t cell,
                                  const uint64_t *supports) {
#if WFC_LANES > 1
    if (layout.faces == 4 && layout.words <= 2 && !layout.cascade &&
        !WFC_UNLIKELY((at->cells[cell].flags & WFC_SHAPE_RIM) != 0) &&
        narrow_all_four(wave, at, layout, cell, supports)) {
        return true;
    }
#endif
    return layout.graph ? narrow_by_arcs(wave, at, layout, cell, supports)
                        : narrow_by_faces(wave, at, layout, cell, supports);
}

WFC_INLINE void file_key(wfc_wave *wave, const wfc_cursor *at, wfc_layout layout,
                         wfc_ranked ranked) {
    wfc_cell *state = &at->cells[ranked.cell];
    const uint32_t old_key = state->key;
    const uint32_t key = layout.cascade ? WFC_KEY_DECIDED : ranked.key;
    const uint32_t listed = ((state->flags & wave->ordering) != 0) & (key != old_key);
    state->key = (uint8_t)key;
    wave->undecided += (uint32_t)(old_key == WFC_KEY_DECIDED) - (uint32_t)(key == WFC_KEY_DECIDED);
    if (!layout.cascade) {
        wfc_buckets_push(&wave->buckets, ranked.cell, key & (0U - listed));
    }
}

/* Sets the cell's key. False on a contradiction. */
WFC_INLINE bool revise(void *tables, wfc_wave *wave, wfc_cursor *at, wfc_layout layout,
                       uint32_t lookahead, wfc_ranked *ranked) {
    _Alignas(32) uint64_t small_row[2 * WFC_MAX_FACES];
    const uint32_t cell = ranked->cell;
    const uint64_t *domain = at->domains + (size_t)cell * layout.words;
    const uint32_t count = wfc_domain_count(domain, layout.words);
    const uint64_t tiles = *domain;
    at->cells[cell].marks = 0;
    wfc_supports found;
    bool sound = true;
    if (count > lookahead) {
        found.sum = wfc_sum_bytes(wave->weights, domain, layout.words);
    } else {
        found = find_supports(tables, layout, (wfc_subject){cell, count, domain, small_row});
        wave->counters.work += layout.words > 2 ? count / 2 : 0;
        sound = narrow_neighbours(wave, at, layout, cell, found.supports);
    }
    ranked->key =
        layout.tabled ? wave->weights->keys[tiles] : wfc_key(wave->weights, found.sum, count);
    return sound;
}

/* For domains of one word, like cascades. */
WFC_INLINE bool has_one_tile(const uint64_t *domains, uint32_t cell) {
    return (domains[cell] & (domains[cell] - 1)) == 0;
}

/* Revises cells until the queue is empty, or a batch or a cascade is at an end. */
WFC_INLINE bool revise_cells(void *tables, wfc_wave *wave, wfc_layout layout, uint32_t lookahead) {
    const uint32_t degree = layout.graph ? wave->topology.max_degree : layout.faces;
    const uint32_t *const first = wave->queue.cells + wave->queue.head;
    const uint32_t *const stop =
        first + 1 + (wave->queue.one_cell ? 0 : WFC_BATCH / (degree > 0 ? degree : 1));
    const uint32_t *head = first;
    wfc_cursor at = {.domains = wave->domains,
                     .cells = wave->cells,
                     .tail = wave->queue.cells + wave->queue.tail,
                     .record = layout.recording ? wave->trail.words + wave->trail.length : NULL,
                     .cell_count = wave->cell_count,
                     .width = wave->topology.grid.size[0]};
    wfc_ranked last = {.cell = wave->cell_count};
    bool sound = true;
    do {
        wfc_ranked next = {.cell = *head++};
        sound = revise(tables, wave, &at, layout, lookahead, &next);
        file_key(wave, &at, layout, last);
        last = next;
    } while (sound && head != at.tail && !WFC_UNLIKELY(head == stop) &&
             (!layout.cascade || has_one_tile(at.domains, *head)));
    file_key(wave, &at, layout, last);

    const size_t revisions = (size_t)(head - first);
    wave->counters.revisions += revisions;
    wave->counters.work += revisions * layout.words;
    wave->queue.head += revisions;
    wave->queue.tail = (size_t)(at.tail - wave->queue.cells);
    if (layout.recording) {
        wave->trail.length = (size_t)(at.record - wave->trail.words);
    }
    return sound;
}

WFC_INLINE bool revise_some(void *tables, wfc_wave *wave, wfc_layout layout, uint32_t lookahead) {
    const wfc_queue *queue = &wave->queue;
    if (layout.words == 1 && !layout.graph && !layout.recording &&
        WFC_UNLIKELY(queue->tail - queue->head >= WFC_CASCADE) &&
        has_one_tile(wave->domains, queue->cells[queue->head]) && lookahead != WFC_RANK_ONLY) {
        layout.cascade = true;
        return revise_cells(tables, wave, layout, UINT32_MAX);
    }
    if (layout.words == 1 && layout.faces == 4 && wave->weights->keys != NULL) {
        layout.tabled = true;
        return revise_cells(tables, wave, layout, lookahead);
    }
    /* Where domains are this small, reasons are a twentieth of the work. */
    if (layout.recording && layout.words <= 2 && layout.faces == 4 && !wave->trail.explaining) {
        layout.terse = true;
        return revise_cells(tables, wave, layout, lookahead);
    }
    return revise_cells(tables, wave, layout, lookahead);
}

#define WFC_LOOP(name, words, faces, graph, recording)                                             \
    static bool name(void *tables, wfc_wave *wave, uint32_t lookahead) {                           \
        return revise_some(tables, wave,                                                           \
                           (wfc_layout){words, faces, graph, recording, false, false, false},      \
                           lookahead);                                                             \
    }

/* For when the trail is not recording, and for when it is. */
#define WFC_LOOP_PAIR(name, words, faces)                                                          \
    WFC_LOOP(name##_plain, words, faces, false, false)                                             \
    WFC_LOOP(name##_recording, words, faces, false, true)                                          \
    static const wfc_loop name[] = {name##_plain, name##_recording}

#define WFC_GRAPH_LOOP(name, words)                                                                \
    WFC_LOOP(name##_either, words, 6, true, wave->trail.recording)                                 \
    static const wfc_loop name[] = {name##_either, name##_either}

/* Tells the compiler that the rest are large, so that it drops the code for smaller domains. */
WFC_INLINE uint32_t words_from(uint32_t least, const wfc_wave *wave) {
    return wave->words < least ? least : wave->words / 4 * 4;
}

#define WFC_LOOPS(words)                                                                           \
    WFC_LOOP_PAIR(square_##words, words, 4);                                                       \
    WFC_LOOP_PAIR(six_##words, words, 6);                                                          \
    WFC_GRAPH_LOOP(graph_##words, words)

WFC_LOOPS(1);
WFC_LOOPS(2);
WFC_LOOPS(4);
WFC_LOOPS(8);
WFC_LOOP_PAIR(square_12, 12, 4);
WFC_LOOP_PAIR(square_16, 16, 4);
WFC_LOOP_PAIR(square_many, words_from(20, wave), 4);
WFC_LOOP_PAIR(six_many, words_from(12, wave), 6);
WFC_GRAPH_LOOP(graph_many, words_from(12, wave));

static const wfc_loop *choose_loop(const wfc_wave *wave) {
    static const wfc_loop *const by_grid[][7] = {
        {square_1, square_2, square_4, square_8, square_12, square_16, square_many},
        {six_1, six_2, six_4, six_8, six_many, six_many, six_many},
        {graph_1, graph_2, graph_4, graph_8, graph_many, graph_many, graph_many},
    };
    const size_t grid =
        (size_t)(wave->topology.face_count == 6) + (wave->topology.first_arc != NULL);
    return by_grid[grid][wave->words == 1 ? 0 : wfc_min(1 + wave->words / 4, 6)];
}

#endif
