/* Spots are the cells of the output. Without a view (problem.h) they are the wave's own cells. With
 * one, a cell on the far border of the wave decides several spots, each by another part of its
 * tile; so a constraint on spots keeps one set of tiles for each offset, end to end. */
#ifndef WFC_CONSTRAINTS_SPOTS_H
#define WFC_CONSTRAINTS_SPOTS_H

#include "wave/wave.h"

typedef struct wfc_spots {
    wfc_wave *wave;
    wfc_wave *lattice; /* the wave; or one that has only the output's shape and removed cells */
    uint32_t box[WFC_AXES]; /* the view's margins, plus 1 */
    uint32_t offsets;
    uint32_t present;
} wfc_spots;

typedef struct wfc_spot {
    uint32_t index; /* in the lattice; WFC_NO_CELL after a cell's last */
    uint32_t cell;
    uint32_t offset;
} wfc_spot;

wfc_spots wfc_spots_of_cells(wfc_wave *wave);
/* Failure shows in the wave's pool. */
wfc_spots wfc_spots_of_view(wfc_wave *wave, const wfc_view *view);

/* With a view, the cell whose window has the spot in its middle: every window that overlaps the
 * spot changes with it, so a block should grow from there too. Else WFC_NO_CELL. */
uint32_t wfc_spot_partner(const wfc_spots *spots, wfc_spot spot);

wfc_spot wfc_viewed_spot(const wfc_spots *spots, uint32_t index);
wfc_spot wfc_viewed_spot_from(const wfc_spots *spots, uint32_t cell, uint32_t offset);

static inline bool wfc_spots_are_cells(const wfc_spots *spots) {
    return spots->lattice == spots->wave;
}

static inline wfc_spot wfc_spot_at(const wfc_spots *spots, uint32_t index) {
    return wfc_spots_are_cells(spots) ? (wfc_spot){index, index, 0} : wfc_viewed_spot(spots, index);
}

/* The cell's first spot at this offset or a later one. Removed spots are passed over. */
static inline wfc_spot wfc_spot_from(const wfc_spots *spots, uint32_t cell, uint32_t offset) {
    if (wfc_spots_are_cells(spots)) {
        const bool none = offset > 0 || wfc_is_removed(spots->wave, cell);
        return (wfc_spot){none ? WFC_NO_CELL : cell, cell, 0};
    }
    return wfc_viewed_spot_from(spots, cell, offset);
}

#define WFC_EACH_SPOT(spot, spots, of_cell)                                                        \
    for (wfc_spot spot = wfc_spot_from((spots), (of_cell), 0); (spot).index != WFC_NO_CELL;        \
         (spot) = wfc_spot_from((spots), (spot).cell, (spot).offset + 1))

/* The spot's own set, of those for every offset. */
static inline const uint64_t *wfc_spot_set(const wfc_spots *spots, wfc_spot spot,
                                           const uint64_t *sets) {
    return sets + (size_t)spot.offset * spots->wave->words;
}

static inline bool wfc_spot_may_hold(const wfc_spots *spots, wfc_spot spot, const uint64_t *sets) {
    return wfc_bits_meet(wfc_domain(spots->wave, spot.cell), wfc_spot_set(spots, spot, sets),
                         spots->wave->words);
}

/* False of a removed spot. */
static inline bool wfc_spot_holds(const wfc_spots *spots, wfc_spot spot, const uint64_t *sets) {
    return !wfc_is_removed(spots->lattice, spot.index) &&
           wfc_bits_within(wfc_domain(spots->wave, spot.cell), wfc_spot_set(spots, spot, sets),
                           spots->wave->words);
}

/* Whether it does so now, and did not before the trail's record at `mark`, which is of its cell. */
static inline bool wfc_spot_came_to_hold(const wfc_spots *spots, wfc_spot spot, size_t mark,
                                         const uint64_t *sets) {
    return !wfc_bits_within(wfc_record_domain(spots->wave, mark), wfc_spot_set(spots, spot, sets),
                            spots->wave->words) &&
           wfc_spot_holds(spots, spot, sets);
}

/* Does nothing if that would leave no tile. */
static inline void wfc_spot_narrow(const wfc_spots *spots, wfc_spot spot, const uint64_t *sets) {
    wfc_wave_narrow(spots->wave, spot.cell, wfc_spot_set(spots, spot, sets));
}

/* Work on a lattice is counted there. These two bracket it, so that it counts for the wave. */
static inline void wfc_spots_enter(const wfc_spots *spots) {
    spots->lattice->counters.work = spots->wave->counters.work;
}

static inline void wfc_spots_leave(const wfc_spots *spots) {
    spots->wave->counters.work = spots->lattice->counters.work;
}

#endif
