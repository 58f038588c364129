/* Copying a district between the whole grid and a small search. It lies in the corner of that
 * search's grid, the rest of which is removed. */
#include "search/search.h"

/* One row of a district: its cells in both grids. */
typedef struct district_row {
    uint32_t near;  /* the first, in the small grid */
    uint32_t far;   /* the cell at x = 0, in the whole one */
    uint32_t depth; /* steps from the rim along the other axes */
} district_row;

static uint32_t depth_along(const wfc_district *district, uint32_t axis, uint32_t at) {
    const uint32_t rim = district->rim >> 2 * axis;
    return wfc_min((rim & 1U) != 0 ? district->box.size[axis] - 1 - at : UINT32_MAX,
                   (rim & 2U) != 0 ? at : UINT32_MAX);
}

static uint32_t wrapped(uint32_t at, uint32_t size) {
    return at < size ? at : at - size;
}

static district_row row_of(const wfc_search *part, const wfc_search *whole,
                           const wfc_district *district, uint32_t line) {
    const uint32_t *room = part->wave.topology.grid.size;
    const uint32_t *size = whole->wave.topology.grid.size;
    const wfc_box *box = &district->box;
    const uint32_t y = line % box->size[1];
    const uint32_t z = line / box->size[1];
    return (district_row){room[0] * (y + room[1] * z),
                          size[0] * (wrapped(box->corner[1] + y, size[1]) +
                                     size[1] * wrapped(box->corner[2] + z, size[2])),
                          wfc_min(depth_along(district, 1, y), depth_along(district, 2, z))};
}

static void remove_cells(wfc_search *part, uint32_t begin, uint32_t end) {
    wfc_wave *wave = &part->wave;
    const size_t bytes = (size_t)(end - begin) * wave->words * sizeof *wave->domains;
    for (uint32_t cell = begin; cell < end; cell++) {
        wave->cells[cell] =
            (wfc_cell){.flags = (wave->cells[cell].flags & WFC_CELL_SHAPE) | WFC_CELL_REMOVED};
        part->first.keys[cell] = WFC_KEY_DECIDED;
    }
    memset(wfc_domain(wave, begin), 0, bytes);
    memset(part->first.domains + (size_t)begin * wave->words, 0, bytes);
}

/* The district's first wave has the rim's tiles, so that nothing can change them, and what has been
 * assumed of the undecided cells. */
WFC_INLINE void copy_row_in(wfc_search *part, const wfc_search *whole, const wfc_district *district,
                            district_row row, uint32_t words) {
    const wfc_wave *from = &whole->wave;
    const uint32_t width = from->topology.grid.size[0];
    const wfc_first_wave first = whole->first;
    const wfc_first_wave to_first = part->first;
    wfc_cell *cells = part->wave.cells;
    uint64_t *domains = part->wave.domains;
    const wfc_district where = *district;
    uint32_t undecided = 0;
    uint32_t present = 0;
    for (uint32_t x = 0; x < where.box.size[0]; x++) {
        const size_t far = row.far + wrapped(where.box.corner[0] + x, width);
        const size_t near = row.near + x;
        const wfc_cell cell = from->cells[far];
        const size_t index = first.by_cell ? far : cell.first;
        const bool given =
            row.depth == 0 || depth_along(&where, 0, x) == 0 || cell.key != WFC_KEY_DECIDED;
        cells[near] = (wfc_cell){.flags = (cells[near].flags & WFC_CELL_SHAPE) |
                                          (cell.flags & WFC_CELL_REMOVED),
                                 .key = cell.key};
        wfc_bits_copy(domains + near * words, from->domains + far * words, words);
        wfc_bits_copy(to_first.domains + near * words,
                      given ? from->domains + far * words : first.domains + index * words, words);
        to_first.keys[near] = given ? cell.key : first.keys[index];
        undecided += cell.key != WFC_KEY_DECIDED;
        present += (cell.flags & WFC_CELL_REMOVED) == 0;
    }
    part->wave.undecided += undecided;
    part->constraints.scene.present += present;
}

void wfc_copy_district_in(wfc_search *part, const wfc_search *whole, const wfc_district *district) {
    wfc_wave *wave = &part->wave;
    const uint32_t *size = district->box.size;
    wfc_district sealed = *district;
    sealed.rim |= whole->districts.open_faces;
    uint32_t copied = 0;
    wfc_wave_clear_queue(wave);
    wave->undecided = 0;
    part->constraints.scene.present = 0;
    for (uint32_t line = 0; line < size[1] * size[2]; line++) {
        const district_row row = row_of(part, whole, &sealed, line);
        remove_cells(part, copied, row.near);
        if (wave->words == 1) {
            copy_row_in(part, whole, &sealed, row, 1);
        } else {
            copy_row_in(part, whole, &sealed, row, wave->words);
        }
        copied = row.near + size[0];
    }
    remove_cells(part, copied, wave->cell_count);
    wave->counters.work += (uint64_t)wave->cell_count * wave->words / 8;
}

uint32_t wfc_copy_district_out(const wfc_search *part, wfc_search *whole,
                               const wfc_district *district, uint32_t margin) {
    const wfc_district where = *district;
    const uint32_t width = whole->wave.topology.grid.size[0];
    const uint32_t words = whole->wave.words;
    const uint64_t *from = part->wave.domains;
    uint64_t *domains = whole->wave.domains;
    wfc_cell *cells = whole->wave.cells;
    uint32_t decided = 0;
    for (uint32_t line = 0; line < where.box.size[1] * where.box.size[2]; line++) {
        const district_row row = row_of(part, whole, district, line);
        for (uint32_t x = 0; x < where.box.size[0]; x++) {
            const size_t far = row.far + wrapped(where.box.corner[0] + x, width);
            const bool open = cells[far].key != WFC_KEY_DECIDED;
            if (wfc_min(row.depth, depth_along(&where, 0, x)) >= (open ? margin : 1)) {
                wfc_bits_copy(domains + far * words, from + ((size_t)row.near + x) * words, words);
                cells[far].key = WFC_KEY_DECIDED;
                decided += open;
            }
        }
    }
    return decided;
}
