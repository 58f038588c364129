/* A course is the way through one tile from one open face, in the cell's own space. All the cells
 * that hold the tile share it. */
#ifndef WFC_MOVEMENT_COURSE_H
#define WFC_MOVEMENT_COURSE_H

#include "support/bits.h"
#include "support/pool.h"

#include <wfckit/movement.h>

typedef struct wfc_segment {
    double start; /* the distance along the course */
    wfc_point from;
    wfc_point heading;
} wfc_segment;

/* A stretch of the timing curve. Time is told as the distance that a steady pace would cover. */
typedef struct wfc_stretch {
    double start;
    double distance;
    double pace;
} wfc_stretch;

/* A link's hub is halfway along each of its courses. One with a single face, or more than two, has
 * courses straight across the cell, of which only the first half is ever travelled. */
typedef struct wfc_course {
    const wfc_segment *segments;
    const wfc_stretch *stretches;
    const wfc_timing_key *timing; /* one more than the stretches */
    uint32_t segment_count;
    uint32_t stretch_count;
    double length;
    wfc_face exit; /* WFC_MAX_FACES unless the link has two faces */
    uint8_t link;  /* its mask of faces; 0 if the face is shut, and then the course is empty */
} wfc_course;

/* Indexed by wfc_course_index. NULL if memory ran out. Unless `network` is NULL, the faces of all
 * others are shut. */
const wfc_course *wfc_courses_build(const wfc_model *model, const char *network, wfc_pool *pool);

static inline size_t wfc_course_index(wfc_tile_id tile, uint32_t face) {
    return (size_t)tile * WFC_MAX_FACES + face;
}

/* Adds the tile's open faces to *open, and returns how many links it has. */
static inline uint32_t wfc_open_courses(const wfc_course *courses, wfc_tile_id tile,
                                        uint8_t *open) {
    uint32_t count = 0;
    for (uint32_t face = 0; face < WFC_MAX_FACES; face++) {
        const uint8_t link = courses[wfc_course_index(tile, face)].link;
        count += (link & ~*open) != 0;
        *open |= link;
    }
    return count;
}

/* Refuses a sample, a network that does not exist, and a path too long to measure. If `timed`, also
 * a timing that cannot play. */
wfc_status wfc_courses_check(const wfc_model *model, const char *network, bool timed,
                             wfc_error *error);

wfc_point wfc_cell_centre(const wfc_grid *grid, uint32_t cell);

static inline wfc_point wfc_point_along(wfc_point from, wfc_point direction, double distance) {
    return (wfc_point){{from.at[0] + direction.at[0] * distance,
                        from.at[1] + direction.at[1] * distance,
                        from.at[2] + direction.at[2] * distance}};
}

/* Of `count` structs that each begin with a rising double, the last one in which that is at most
 * `value`; or else the first. It halves without a branch, as the values cannot be predicted. */
WFC_INLINE const void *wfc_last_started(const void *items, size_t count, size_t size,
                                        double value) {
    const char *first = items;
    while (count > 1) {
        const size_t half = count / 2;
        const void *middle = first + half * size;
        first = *(const double *)middle <= value ? middle : first;
        count -= half;
    }
    return first;
}

WFC_INLINE wfc_pose wfc_course_at(const wfc_course *course, double distance) {
    const wfc_segment *segment =
        wfc_last_started(course->segments, course->segment_count, sizeof *segment, distance);
    return (wfc_pose){wfc_point_along(segment->from, segment->heading, distance - segment->start),
                      segment->heading, 1};
}

#endif
