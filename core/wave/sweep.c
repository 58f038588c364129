#include "wave/sweep.h"

#include "support/tuning.h"

void wfc_sweep_begin(wfc_sweep *sweep, wfc_wave *wave, wfc_course course) {
    const uint32_t *size = wave->topology.grid.size;
    sweep->course = course;
    sweep->waiting[0] = (wfc_box){.size = {size[0], size[1], size[2]}};
    sweep->waiting_count = 1;
    wave->first_widened = 0;
    wave->ordering = WFC_CELL_ADMITTED;
    wfc_buckets_clear(&wave->buckets);
}

/* Cells in a row mostly share a key, and go to its bucket together. */
WFC_INLINE void admit(wfc_wave *wave, uint32_t cell, uint32_t end) {
    wfc_cell *cells = wave->cells;
    while (cell < end) {
        const uint8_t key = cells[cell].key;
        cells[cell].flags |= WFC_CELL_ADMITTED;
        wfc_buckets_push(&wave->buckets, cell++, key);
        wfc_bucket *bucket = &wave->buckets.by_key[key];
        uint32_t *entry = bucket->end;
        const size_t room = (size_t)(bucket->limit - entry);
        for (const uint32_t stop = room < end - cell ? cell + (uint32_t)room : end;
             cell < stop && cells[cell].key == key; cell++) {
            cells[cell].flags |= WFC_CELL_ADMITTED;
            *entry++ = cell;
        }
        bucket->end = entry;
    }
}

/* Keeps the near part of a box, and leaves the far part waiting. */
static void split(wfc_sweep *sweep, wfc_box *box, uint32_t axis, uint32_t length) {
    wfc_box *far = &sweep->waiting[sweep->waiting_count++];
    *far = *box;
    box->size[axis] = length;
    far->corner[axis] += length;
    far->size[axis] -= length;
}

static void cut_patch(wfc_sweep *sweep, wfc_box *box) {
    while (box->size[0] * box->size[1] * box->size[2] > WFC_PATCH_CELLS) {
        uint32_t longest = box->size[1] > box->size[0] ? 1 : 0;
        longest = box->size[2] > box->size[longest] ? 2 : longest;
        split(sweep, box, longest, box->size[longest] / 2);
    }
}

static void cut_raster(wfc_sweep *sweep, wfc_box *box) {
    for (uint32_t rank = WFC_AXES; rank-- > 0;) {
        const uint32_t axis = wfc_course_axis(sweep->course, rank);
        if (box->size[axis] > WFC_RASTER_SIDE) {
            const uint32_t rest = box->size[axis] - WFC_RASTER_SIDE;
            split(sweep, box, axis, WFC_RASTER_SIDE);
            if (axis == 1 && sweep->course.upwards) {
                sweep->waiting[sweep->waiting_count - 1].corner[axis] = box->corner[axis];
                box->corner[axis] += rest;
            }
        }
    }
}

bool wfc_sweep_on(wfc_sweep *sweep, wfc_wave *wave) {
    if (sweep->waiting_count == 0 || wave->pool->failed) {
        return false;
    }
    wfc_box box = sweep->waiting[--sweep->waiting_count];
    if (sweep->course.raster) {
        cut_raster(sweep, &box);
    } else if (wave->topology.first_arc == NULL) {
        /* A graph's numbering may say nothing of its shape, so it is one patch. */
        cut_patch(sweep, &box);
    }
    const uint32_t *size = wave->topology.grid.size;
    for (uint32_t z = box.corner[2]; z < box.corner[2] + box.size[2]; z++) {
        for (uint32_t y = box.corner[1]; y < box.corner[1] + box.size[1]; y++) {
            const uint32_t first = box.corner[0] + size[0] * (y + size[1] * z);
            admit(wave, first, first + box.size[0]);
        }
    }
    return true;
}
