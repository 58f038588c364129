/* Copying a district between the whole grid and a small search. It lies in the corner of that
 * search's grid, the rest of which is removed. */
#include "search/search.h"

/* Cells that lie in a row in both grids, and equally deep in the district. */
typedef struct stretch {
    size_t near; /* the first, in the small grid */
    size_t far;  /* and in the whole one */
    uint32_t length;
    uint32_t depth; /* steps from the rim, up to the most that matters */
} stretch;

typedef struct stretches {
    wfc_district district;
    const uint32_t *room;
    const uint32_t *size;
    uint32_t deepest;
    uint32_t at[WFC_AXES];
} stretches;

static stretches stretches_of(const wfc_search *part, const wfc_district *district,
                              uint32_t deepest) {
    return (stretches){*district,
                       part->wave.topology.grid.size,
                       part->whole->wave.topology.grid.size,
                       deepest,
                       {0}};
}

static bool next_stretch(stretches *self, stretch *found) {
    const wfc_box *box = &self->district.box;
    uint32_t *at = self->at;
    if (at[2] == box->size[2]) {
        return false;
    }
    uint32_t place[WFC_AXES];
    *found = (stretch){.depth = self->deepest};
    for (uint32_t axis = WFC_AXES; axis-- > 0;) {
        const uint32_t rim = self->district.rim >> 2 * axis;
        found->depth =
            wfc_min(found->depth, (rim & 1U) != 0 ? box->size[axis] - 1 - at[axis] : UINT32_MAX);
        found->depth = wfc_min(found->depth, (rim & 2U) != 0 ? at[axis] : UINT32_MAX);
        place[axis] = box->corner[axis] + at[axis];
        place[axis] -= place[axis] < self->size[axis] ? 0 : self->size[axis];
        found->near = found->near * self->room[axis] + at[axis];
        found->far = found->far * self->size[axis] + place[axis];
    }
    const bool at_end = at[0] < self->deepest || at[0] + self->deepest >= box->size[0];
    found->length =
        at_end ? 1 : wfc_min(box->size[0] - self->deepest - at[0], self->size[0] - place[0]);
    at[0] += found->length;
    for (uint32_t axis = 0; axis + 1 < WFC_AXES && at[axis] == box->size[axis]; axis++) {
        at[axis] = 0;
        at[axis + 1]++;
    }
    return true;
}

static void remove_cells(wfc_search *part, size_t begin, size_t end) {
    wfc_wave *wave = &part->wave;
    for (size_t cell = begin; cell < end; cell++) {
        wave->cells[cell] =
            (wfc_cell){.flags = (wave->cells[cell].flags & WFC_CELL_SHAPE) | WFC_CELL_REMOVED};
        wfc_bits_clear(wave->domains + cell * wave->words, wave->words);
        wfc_bits_clear(part->first.domains + cell * wave->words, wave->words);
        part->first.keys[cell] = WFC_KEY_DECIDED;
    }
}

/* The district's first wave has the rim's tiles, so that nothing can change them, and what has been
 * assumed of the undecided cells. */
WFC_INLINE void copy_in(wfc_search *part, stretch run, uint32_t words) {
    const wfc_first_wave first = part->whole->first;
    const wfc_cell *from = part->whole->wave.cells + run.far;
    const uint64_t *domains = part->whole->wave.domains + run.far * words;
    wfc_cell *cells = part->wave.cells + run.near;
    uint64_t *first_domains = part->first.domains + run.near * words;
    uint8_t *first_keys = part->first.keys + run.near;
    uint32_t undecided = 0;
    uint32_t removed = 0;
    memcpy(part->wave.domains + run.near * words, domains, sizeof *domains * words * run.length);
    memcpy(first_domains, domains, sizeof *domains * words * run.length);
    for (size_t i = 0; i < run.length; i++) {
        const wfc_cell cell = from[i];
        cells[i].flags = (cells[i].flags & WFC_CELL_SHAPE) | (cell.flags & WFC_CELL_REMOVED);
        cells[i].key = first_keys[i] = cell.key;
        removed += cell.flags & WFC_CELL_REMOVED;
        if (cell.key != WFC_KEY_DECIDED) {
            undecided++;
        } else if (run.depth > 0) {
            const size_t index = first.by_cell ? run.far + i : cell.first;
            wfc_bits_copy(first_domains + i * words, first.domains + index * words, words);
            first_keys[i] = first.keys[index];
        }
    }
    part->wave.undecided += undecided;
    part->constraints.scene.present += run.length - removed / WFC_CELL_REMOVED;
}

void wfc_copy_district_in(wfc_search *part, const wfc_district *district) {
    wfc_wave *wave = &part->wave;
    stretches all = stretches_of(part, district, 1);
    all.district.rim |= part->whole->districts.open_faces;
    size_t copied = 0;
    wfc_wave_clear_queue(wave);
    wave->undecided = 0;
    part->constraints.scene.present = 0;
    for (stretch run; next_stretch(&all, &run); copied = run.near + run.length) {
        remove_cells(part, copied, run.near);
        for (size_t map = 0; map < part->drawer.map_count; map++) {
            memcpy(part->drawer.own_factors + map * wave->cell_count + run.near,
                   part->whole->drawer.map_factors[map] + run.far, run.length * sizeof(float));
        }
        if (wave->words == 1) {
            copy_in(part, run, 1);
        } else {
            copy_in(part, run, wave->words);
        }
    }
    remove_cells(part, copied, wave->cell_count);
    wave->counters.work += (uint64_t)wave->cell_count * wave->words / 8;
}

uint32_t wfc_copy_district_out(const wfc_search *part, wfc_search *whole,
                               const wfc_district *district, uint32_t margin) {
    const size_t words = whole->wave.words;
    stretches all = stretches_of(part, district, wfc_max(margin, 1));
    uint32_t decided = 0;
    for (stretch run; next_stretch(&all, &run);) {
        const uint64_t *from = part->wave.domains + run.near * words;
        uint64_t *domains = whole->wave.domains + run.far * words;
        wfc_cell *cells = whole->wave.cells + run.far;
        if (run.depth == all.deepest) {
            memcpy(domains, from, sizeof *from * words * run.length);
            /* Without the branch, Clang 14 for WebAssembly stores a key before it loads it. */
            for (size_t i = 0; i < run.length; i++) {
                if (cells[i].key != WFC_KEY_DECIDED) {
                    cells[i].key = WFC_KEY_DECIDED;
                    decided++;
                }
            }
        }
        for (size_t i = 0; run.depth > 0 && run.depth < all.deepest && i < run.length; i++) {
            if (cells[i].key == WFC_KEY_DECIDED) {
                wfc_bits_copy(domains + i * words, from + i * words, (uint32_t)words);
            }
        }
    }
    return decided;
}
