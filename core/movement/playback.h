/* What the assembler leaves for playback. Distances are in cells, whatever the cell size. */
#ifndef WFC_MOVEMENT_PLAYBACK_H
#define WFC_MOVEMENT_PLAYBACK_H

#include "movement/course.h"

typedef struct wfc_placed_course {
    double start;     /* the distance along the lap */
    wfc_point centre; /* of its cell, as a pose gives it */
    const wfc_course *course;
} wfc_placed_course;

/* The lap is cut into as many equal buckets as it has pieces. A distance in bucket b lies in one of
 * the pieces from buckets[b] to buckets[b + 1]. */
typedef struct wfc_playback {
    const wfc_placed_course *pieces;
    const uint32_t *buckets;
    double buckets_a_cell;
    double length;
    double cell_size;
} wfc_playback;

enum {
    WFC_SPARE_BUCKETS = 2, /* the end of the last, and one that rounding can reach */
};

/* Fills in `buckets`, which has room for the spare ones too. */
void wfc_playback_index(wfc_playback *playback, uint32_t piece_count, uint32_t *buckets);

#endif
