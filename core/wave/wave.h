/* The wave: for each cell its domain, the set of tiles still possible there.
 *
 * Every change goes through this interface or the propagation kernel, which put the cell on the
 * queue and, when asked, its old domain on the undo trail.
 *
 * A removed cell has an empty domain, and so has one extra cell that stands for every missing
 * neighbour. Nothing can be banned from either, so propagation needs no test for borders. No
 * other domain is ever empty: a ban that would leave nothing is reported, and not made. */
#ifndef WFC_WAVE_WAVE_H
#define WFC_WAVE_WAVE_H

#include <wfckit/solver.h>

#include "grid/topology.h"
#include "support/tuning.h"
#include "wave/buckets.h"
#include "wave/weights.h"

/* Changed cells, first in, first out. */
typedef struct wfc_queue {
    uint32_t *cells;
    size_t head;
    size_t tail;
    size_t capacity;
    bool one_cell; /* the kernel stops after the first */
} wfc_queue;

/* Where the latest cells to have left the queue begin. Older ones may be there too, but that
 * depends on its capacity, and so on what the solver did before. */
static inline size_t wfc_queue_history(const wfc_queue *queue) {
    return queue->head > WFC_QUEUE_HISTORY ? queue->head - WFC_QUEUE_HISTORY : 0;
}

/* Why a domain changed. Below WFC_REASON_NOGOOD, a neighbour's cell and its face: wfc_reason_of.
 * On a graph, it is the number of the neighbour's arc. */
typedef uint32_t wfc_reason;

static const wfc_reason WFC_REASON_NOGOOD = 0x80000000U;       /* plus its number */
static const wfc_reason WFC_REASON_CONSTRAINT = 0xc0000000U;   /* plus its number */
static const wfc_reason WFC_REASON_REJECTION = UINT32_MAX - 1; /* of the choices made so far */
static const wfc_reason WFC_REASON_CHOICE = UINT32_MAX;

static inline wfc_reason wfc_reason_of(uint32_t cell, uint32_t face) {
    return face * WFC_MAX_CELLS + cell;
}

/* Each record is a word with the cell in its low half and the reason in its high half, and then the
 * cell's old domain. A length is a mark to undo to. */
typedef struct wfc_trail {
    uint64_t *words;
    size_t length;
    size_t capacity;
    bool recording;
    bool explaining;   /* else the kernel may leave the reasons out */
    wfc_reason reason; /* for changes made outside the kernel */
} wfc_trail;

/* The ban that would have emptied a cell. */
typedef struct wfc_conflict {
    uint32_t cell;
    uint32_t face;
    uint32_t neighbour;
} wfc_conflict;

typedef struct wfc_wave {
    uint64_t *domains;
    wfc_cell *cells;
    uint32_t cell_count;
    uint32_t words;         /* in a domain */
    uint32_t undecided;     /* cells whose key is not WFC_KEY_DECIDED */
    uint32_t first_widened; /* no cell before this has had its domain grow since it was last read */
    uint32_t ordering;      /* WFC_CELL_ADMITTED, or 0 to keep all cells out of the buckets */
    const wfc_weights *weights;
    wfc_queue queue;
    wfc_trail trail;
    wfc_conflict conflict;
    wfc_counters counters;
    wfc_pool *pool; /* a change that finds no memory is not made, and shows here */
    wfc_topology topology;
    wfc_buckets buckets;
} wfc_wave;

/* Leaves the domains unset. */
bool wfc_wave_init(wfc_wave *wave, const wfc_grid *grid, uint32_t tile_count,
                   const wfc_threads *threads, wfc_pool *pool);

/* Room for `changes` more entries on the queue and the trail. */
bool wfc_wave_make_room(wfc_wave *wave, size_t changes);

void wfc_wave_enqueue(wfc_wave *wave, uint32_t cell);
void wfc_wave_clear_queue(wfc_wave *wave);

/* False, and no change, if the cell would have no tile left. A narrowing that bans nothing is not
 * recorded. */
bool wfc_wave_ban(wfc_wave *wave, uint32_t cell, uint32_t tile);
bool wfc_wave_narrow(wfc_wave *wave, uint32_t cell, const uint64_t *tiles);

/* Gives a cell a domain that may be wider than its present one. */
void wfc_wave_assign(wfc_wave *wave, uint32_t cell, const uint64_t *domain);

/* Takes back every change since `mark`, and queues the cells that it touched. */
void wfc_wave_undo(wfc_wave *wave, size_t mark);

wfc_tile_id wfc_wave_tile(const wfc_wave *wave, uint32_t cell);
/* Sets tiles[cell] for a run of cells. */
void wfc_wave_tiles(const wfc_wave *wave, uint32_t begin, uint32_t end, wfc_tile_id *tiles);

static inline uint64_t *wfc_domain(const wfc_wave *wave, uint32_t cell) {
    return wave->domains + (size_t)cell * wave->words;
}

/* True as well of the cell that stands for a missing neighbour. */
static inline bool wfc_is_removed(const wfc_wave *wave, uint32_t cell) {
    return (wave->cells[cell].flags & WFC_CELL_REMOVED) != 0;
}

static inline bool wfc_is_decided(const wfc_wave *wave, uint32_t cell) {
    return wave->cells[cell].key == WFC_KEY_DECIDED;
}

/* The tile of a cell that is decided, and not removed. */
static inline wfc_tile_id wfc_only_tile(const wfc_wave *wave, uint32_t cell) {
    const uint64_t *domain = wfc_domain(wave, cell);
    uint32_t word = 0;
    while (domain[word] == 0) {
        word++;
    }
    return (wfc_tile_id)(word * 64 + wfc_lowest_bit(domain[word]));
}

static inline uint32_t wfc_arc_count(const wfc_wave *wave, uint32_t cell) {
    return wfc_degree(&wave->topology, cell);
}

static inline wfc_arc wfc_arc_of(const wfc_wave *wave, uint32_t cell, uint32_t index) {
    return wfc_topology_arc(&wave->topology, cell, wave->cells[cell].flags & WFC_CELL_SHAPE, index);
}

static inline size_t wfc_record_words(const wfc_wave *wave) {
    return (size_t)wave->words + 1;
}

static inline uint32_t wfc_record_cell(const wfc_wave *wave, size_t mark) {
    return (uint32_t)wave->trail.words[mark];
}

static inline wfc_reason wfc_record_reason(const wfc_wave *wave, size_t mark) {
    return (wfc_reason)(wave->trail.words[mark] >> 32);
}

static inline const uint64_t *wfc_record_domain(const wfc_wave *wave, size_t mark) {
    return wave->trail.words + mark + 1;
}

static inline bool wfc_wave_has_room(const wfc_wave *wave, size_t changes) {
    return wave->queue.tail + changes <= wave->queue.capacity &&
           (!wave->trail.recording ||
            wave->trail.length + changes * (wave->words + 1) <= wave->trail.capacity);
}

/* Queues a cell and records its domain, which the caller then changes. NULL without memory. */
static inline uint64_t *wfc_wave_change(wfc_wave *wave, uint32_t cell) {
    if (WFC_UNLIKELY(!wfc_wave_has_room(wave, 1)) && !wfc_wave_make_room(wave, 1)) {
        return NULL;
    }
    uint64_t *domain = wfc_domain(wave, cell);
    if (wave->trail.recording) {
        uint64_t *record = wave->trail.words + wave->trail.length;
        record[0] = (uint64_t)wave->trail.reason << 32 | cell;
        wfc_bits_copy(record + 1, domain, wave->words);
        wave->trail.length += wave->words + 1;
    }
    wave->queue.cells[wave->queue.tail] = cell;
    wave->queue.tail += wave->cells[cell].marks == 0;
    wave->cells[cell].marks = WFC_MARK_QUEUED;
    return domain;
}

static inline void wfc_wave_decide(wfc_wave *wave, uint32_t cell, uint32_t tile) {
    uint64_t *domain = wfc_wave_change(wave, cell);
    if (domain != NULL) {
        wfc_bits_only(domain, tile, wave->words);
    }
}

#endif
