/* wfc-verify: what its files share. */
#ifndef WFC_VERIFY_CLI_VERIFY_H
#define WFC_VERIFY_CLI_VERIFY_H

#include "cli/input.h"
#include "cli/reports.h"
#include "cli/ticker.h"

#include <wfckit/look.h>

/* Roughly how much of the work on one file is done by then. Walks lie between the two. */
static const double WFC_SHARE_READ = 0.3;
static const double WFC_SHARE_CHECKED = 0.9;

typedef struct wfc_verify_flags {
    wfc_problem_flags problem;
    const char *draw;
    const char *junit;
    const char *track;
    const char *walk; /* a count, or with `walk_goal` a place */
    const char *walk_goal;
    const char *network;
    wfc_text_list avoided;
    uint64_t seed;
    uint32_t max_listed;
    uint32_t threads;
    bool quiet;
    bool window;
    bool look;
    wfc_text_list small;
} wfc_verify_flags;

/* What all the files are checked against. Threads only read it, and tell the ticker. */
typedef struct wfc_inquiry {
    wfc_verify_flags flags;
    wfc_inputs inputs;
    wfc_checker *checker;
    wfc_gallery *gallery; /* NULL unless a picture of a tileset is to be read */
    wfc_look *small_maps; /* NULL without --look */
    const char *const *paths;
    size_t path_count;
    wfc_ticker *ticker;
} wfc_inquiry;

typedef struct wfc_file_result {
    const char *path;
    wfc_grid grid;
    wfc_verdict *verdict; /* NULL if the file could not be checked */
    wfc_status status;    /* of checking it and of drawing it */
    json_t *motions;      /* NULL, or the results of --track and --walk */
    bool motion_failed;
    wfc_cell_set route; /* of --walk FROM TO, until the file has been drawn */
    wfc_look *look;     /* NULL, or this file's, with its figures */
    wfc_look_figures figures;
    wfc_error error;
} wfc_file_result;

/* Reads, checks and, if asked, draws one file. The caller releases the result. */
void wfc_examine_file(const wfc_inquiry *inquiry, const char *path, wfc_file_result *file_result);
void wfc_file_result_release(const wfc_file_result *file_result);

/* look.c. The first reads the files of --small, or else has the solver make small maps. */
wfc_status wfc_gather_small_maps(wfc_inquiry *inquiry, wfc_error *error);
wfc_status wfc_examine_look(const wfc_inquiry *inquiry, const wfc_request *request,
                            const wfc_raster *output, wfc_file_result *file_result);
json_t *wfc_look_as_json(const wfc_look *look, const wfc_look_figures *figures);
void wfc_print_look(const wfc_look *look, const wfc_look_figures *figures, wfc_grid_kind kind);

/* drawing.c. The first refuses a --draw path that would lose an output, or another's drawing. */
wfc_status wfc_admit_drawings(const wfc_inquiry *inquiry, wfc_error *error);
wfc_status wfc_draw_file_result(const wfc_inquiry *inquiry, wfc_inputs *inputs,
                                const wfc_raster *output, wfc_file_result *file_result);

void wfc_print_file_result(const wfc_file_result *file_result, bool quiet);
json_t *wfc_file_result_as_json(const wfc_file_result *file_result);
void wfc_add_file_cases(json_t *cases, const wfc_file_result *file_result);
json_t *wfc_position_as_json(const wfc_grid *grid, uint32_t cell);

static inline bool wfc_file_result_passed(const wfc_file_result *file_result) {
    return file_result->verdict->violation_count == 0 && !file_result->motion_failed;
}

/* Options take one value, so this takes the TO of --walk FROM TO out of the arguments. */
const char *wfc_take_walk_goal(int *argc, char **argv);

/* motion.c: --track and --walk. */
wfc_status wfc_examine_motion(const wfc_inquiry *inquiry, wfc_inputs *inputs,
                              const wfc_raster *output, wfc_file_result *file_result);
void wfc_print_motions(const wfc_file_result *file_result, bool quiet);
void wfc_add_motion_cases(json_t *cases, const wfc_file_result *file_result);

#endif
