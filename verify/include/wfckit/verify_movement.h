/* The independent checkers of movement, in the library wfckit_verify. They take the types of
 * movement.h as plain data, and work out geometry and routes from the ruleset as written. */
#ifndef WFCKIT_VERIFY_MOVEMENT_H
#define WFCKIT_VERIFY_MOVEMENT_H

#include <wfckit/movement.h>
#include <wfckit/verify.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The link graph of an output, ready for the checks below. For one thread at a time. */
typedef struct wfc_atlas wfc_atlas;

/* The checker and the request must outlive it. Fails with WFC_INVALID or WFC_NO_MEMORY, and sets
 * *atlas to NULL. A cell that holds no known tile has no links. */
WFC_API wfc_status wfc_atlas_create(const wfc_checker *checker, const wfc_request *request,
                                    const wfc_raster *output, wfc_atlas **atlas, wfc_error *error);
/* The same, with only the links of the named network; or with all, if that is NULL. */
WFC_API wfc_status wfc_atlas_of_network(const wfc_checker *checker, const wfc_request *request,
                                        const wfc_raster *output, const char *network,
                                        wfc_atlas **atlas, wfc_error *error);
WFC_API void wfc_atlas_destroy(wfc_atlas *atlas);

typedef struct wfc_track_verdict {
    bool continuous;
    wfc_error fault; /* the first, if it is not; the figures below are then 0 */
    uint32_t piece_count;
    double coverage; /* the share of the cells, of those not removed, that a track passes */
    /* The grid is cut in four on each axis. This is the share of the tracks' length that need not
     * move for every region to hold the same length a cell: 1 is even, and near 0 is a clump. */
    double evenness;
} wfc_track_verdict;

/* Confirms that the tracks follow the output's paths with no gap or jump, at a joint or at the
 * wrap; use each link once; share out time by length; and stay within the grid. */
WFC_API wfc_track_verdict wfc_check_tracks(wfc_atlas *atlas, const wfc_tracks *tracks);

/* One walk, and what came of it. */
typedef struct wfc_walk {
    int32_t from[WFC_AXES];
    int32_t to[WFC_AXES];
    const wfc_special *specials; /* as the walker was given them */
    wfc_walk_style style;

    bool started; /* if not, the result's ending is about `from` */
    wfc_walk_result result;
    wfc_walk_plan plan; /* valid until the walker's next walk */
} wfc_walk;

/* Sets `from` and `to` to cells that have links, drawn by `seed`. False if there are none. */
WFC_API bool wfc_draw_walk(const wfc_atlas *atlas, uint64_t seed, wfc_walk *walk);

/* Runs a walk to its end, with actor 0 of a walker that serves nothing else. */
WFC_API wfc_status wfc_run_walk(wfc_walker *walker, wfc_walk *walk, wfc_error *error);

/* Whether a search of the atlas agrees: the ending is the right one, and the plan is a shortest
 * route over the links that the style may use. If not, `fault` says why. */
WFC_API bool wfc_check_walk(wfc_atlas *atlas, const wfc_walk *walk, wfc_error *fault);

#ifdef __cplusplus
}
#endif

#endif
