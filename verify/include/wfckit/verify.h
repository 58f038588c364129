/* The independent checkers, in the library wfckit_verify. They read a ruleset and a request as
 * written, and share no logic with the compiler or the solver.
 *
 * Calls that can fail return WFC_INVALID or WFC_NO_MEMORY, and set their result to NULL. A wrong
 * output is not a failure: it gives WFC_OK and a verdict with violations. */
#ifndef WFCKIT_VERIFY_H
#define WFCKIT_VERIFY_H

#include <wfckit/request.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum wfc_check {
    WFC_CHECK_DECIDED,   /* each cell holds a tile, or a value of the sample */
    WFC_CHECK_ADJACENCY, /* neighbours, seams, and a sample's windows */
    WFC_CHECK_GROUND,
    WFC_CHECK_CELLS, /* pins, restrictions and removals */
    WFC_CHECK_SIDES,
    WFC_CHECK_CLOSED,
    WFC_CHECK_CONNECTED,
    WFC_CHECK_ACYCLIC,
    WFC_CHECK_LOOPS,
    WFC_CHECK_SINGLE_LOOP,
    WFC_CHECK_COVERAGE,
    WFC_CHECK_COUNT,
    WFC_CHECK_SPACING,
    WFC_CHECK_REGION, /* this and the rest are in the order of wfc_level_kind */
    WFC_CHECK_MAX_RUN,
    WFC_CHECK_MIRROR,
    WFC_CHECK_DISTANCE,
    WFC_CHECK_BEHIND,
    WFC_CHECK_BEFORE,
    WFC_CHECK_JOIN,
    WFC_CHECKS,
} wfc_check;

/* "decided", "adjacency", "single-loop" and so on. */
WFC_API const char *wfc_check_name(wfc_check check);

/* "+x", or on a hex "east". */
WFC_API const char *wfc_checked_face_name(wfc_grid_kind kind, wfc_face face);

typedef struct wfc_violation {
    wfc_check check;
    uint32_t cell;       /* WFC_NO_CELL if it concerns the whole grid */
    wfc_face face;       /* of `cell`, or WFC_MAX_FACES if it concerns no one face */
    uint32_t other;      /* the second cell involved, or WFC_NO_CELL */
    size_t demand;       /* which side, count, spacing or level; or network, as first written */
    const char *message; /* one line, which starts with the position if there is one */
} wfc_violation;

enum {
    WFC_MARK_CELL = 1 << WFC_MAX_FACES,
};

typedef struct wfc_verdict {
    uint64_t violation_count; /* 0 means that the output is right */
    bool checked[WFC_CHECKS];
    uint64_t failures[WFC_CHECKS];
    const wfc_violation *listed; /* the first few of each check */
    size_t listed_count;
    /* NULL if no cell is at fault. Else, for each cell, the mask of its faces at fault, with
     * WFC_MARK_CELL if the cell itself is: for every violation, listed or not. */
    const uint8_t *marks;
    /* Only if the request has rules about links: the cells that carry one, and the number of links
     * in each network, largest first. When the loops check passes, each network is a loop. */
    uint32_t linked_cells;
    const uint32_t *networks;
    uint32_t network_count;
} wfc_verdict;

/* A ruleset, prepared for checking. It never changes, so any number of threads may share one. */
typedef struct wfc_checker wfc_checker;

/* The ruleset must outlive the checker, whose allocator also serves its verdicts. */
WFC_API wfc_status wfc_checker_create(const wfc_ruleset *ruleset, const wfc_allocator *allocator,
                                      wfc_checker **checker, wfc_error *error);
WFC_API void wfc_checker_destroy(wfc_checker *checker);

/* Checks an output (see request.h), in time linear in its size. Up to `max_listed` violations of
 * each check are listed, and all are counted. The verdict keeps nothing of the arguments. */
WFC_API wfc_status wfc_check_output(const wfc_checker *checker, const wfc_request *request,
                                    const wfc_raster *output, size_t max_listed,
                                    wfc_verdict **verdict, wfc_error *error);

/* Like wfc_checker_destroy, it accepts NULL. */
WFC_API void wfc_verdict_destroy(wfc_verdict *verdict);

/* A tile matcher: it reads a picture of an output back into names, by the art of a square tileset.
 * Like a checker, it may be shared by threads. */
typedef struct wfc_gallery wfc_gallery;

/* Every tile needs an image. The checker must outlive the gallery. */
WFC_API wfc_status wfc_gallery_create(const wfc_checker *checker, wfc_gallery **gallery,
                                      wfc_error *error);
WFC_API void wfc_gallery_destroy(wfc_gallery *gallery);

/* The size of a picture in cells. */
WFC_API wfc_status wfc_gallery_measure(const wfc_gallery *gallery, const wfc_raster *picture,
                                       uint32_t size[WFC_AXES], wfc_error *error);

/* Reads a picture of the request's size into `values`, which has room for every cell, and sets
 * *output to a raster of them. A cell that looks like no tile is undecided. Among tiles that look
 * alike, it chooses so that the output is right, if it can. WFC_GAVE_UP means that the reading is
 * wrong but that another might not be: the picture does not settle the matter. */
WFC_API wfc_status wfc_gallery_read(const wfc_gallery *gallery, const wfc_request *request,
                                    const wfc_raster *picture, uint32_t *values, wfc_raster *output,
                                    wfc_error *error);

#ifdef __cplusplus
}
#endif

#endif
