/* Which cells the order may choose from, for now.
 *
 * Left to roam a large grid, least entropy misses the cache, and walls in holes that no tiles can
 * fill. So cells are admitted to the buckets a box at a time, in one of two ways:
 *
 * - Patches are as large as the grids that the classic algorithm can finish, and so give the same
 *   pictures. They come from halving the grid, near half first, and never enclose anything.
 * - A raster takes small boxes by rows or by columns. Its front stays flat, which spares rules that
 *   are prone to contradiction nearly all of it, but it gives the picture a grain. */
#ifndef WFC_WAVE_SWEEP_H
#define WFC_WAVE_SWEEP_H

#include "wave/wave.h"

enum {
    WFC_SWEEP_DEPTH = 32, /* more than the halvings from the largest grid to a patch */
};

typedef struct wfc_box {
    uint32_t corner[WFC_AXES];
    uint32_t size[WFC_AXES];
} wfc_box;

/* How a sweep crosses the grid. The rest is for a raster, which otherwise goes as text is read. */
typedef struct wfc_course {
    bool raster;
    bool upwards;
    bool by_columns;
} wfc_course;

/* The axes in a course's order: the first is that along which it moves fastest. */
static inline uint32_t wfc_course_axis(wfc_course course, uint32_t rank) {
    return rank < 2 && course.by_columns ? 1 - rank : rank;
}

typedef struct wfc_sweep {
    wfc_course course;
    wfc_box waiting[WFC_SWEEP_DEPTH];
    uint32_t waiting_count;
} wfc_sweep;

/* Starts again, on a wave in which no cell is admitted. */
void wfc_sweep_begin(wfc_sweep *sweep, wfc_wave *wave, wfc_course course);

/* Admits more cells. False if all are admitted, or memory has run out. */
bool wfc_sweep_on(wfc_sweep *sweep, wfc_wave *wave);

#endif
