/* An evaluation of the user's rules. Its counts are in these groups:
 *
 *   "runs"            how they ended, and how their first attempts did
 *   "tiles"           cells, by tile id, in solved runs without random pins
 *   "holes"           first attempts, by the hole in which they ended: tile ids, face by face
 *   "heat"            those cells again, by heat map times WFC_HEAT_BINS plus bin
 *   "seeds"           how those runs differ from a second seed of the same size
 *   "unsolved sizes"  runs without random pins, by size
 */
#ifndef WFC_FUZZ_EVALUATION_H
#define WFC_FUZZ_EVALUATION_H

#include "cli/holes.h"
#include "cli/session.h"
#include "support/intern.h"

#include <wfckit/verify.h>

enum {
    WFC_HEAT_SIDE = 8,
    WFC_HEAT_BINS = WFC_HEAT_SIDE * WFC_HEAT_SIDE,
};

typedef struct wfc_ruleset_evaluation {
    wfc_inputs inputs;
    wfc_model *model;
    wfc_checker *checker;
    bool fixed_size;
    wfc_interner heat_names; /* patterns share the map of their first cell */
    uint32_t *heat_of;       /* by tile id */
} wfc_ruleset_evaluation;

/* Tells the shards of one problem from those of another, wherever their files lie. */
uint64_t wfc_fingerprint(const wfc_problem *problem);

/* A shard's pictures wait for the merge. */
static inline bool wfc_draws_pictures(const wfc_fuzz_session *session) {
    return session->flags.out != NULL && session->flags.shard == NULL &&
           session->evaluation->inputs.request.grid.kind != WFC_GRID_GRAPH;
}

json_t *wfc_tile_name_as_json(const wfc_model *model, uint32_t tile);

/* heat.c. If memory runs out in the first, the pool says so. */
void wfc_name_heat_maps(wfc_ruleset_evaluation *evaluation, wfc_pool *pool);
void wfc_add_heat(const wfc_ruleset_evaluation *evaluation, const wfc_grid *grid,
                  const wfc_tile_id *tiles, uint32_t *heat);

/* heat.c and hole_groups.c. These add to the report, and draw its pictures. */
wfc_status wfc_report_heat(const wfc_fuzz_session *session, wfc_pool *pool, json_t *report,
                           wfc_error *error);
wfc_status wfc_report_holes(const wfc_fuzz_session *session, wfc_pool *pool, json_t *report,
                            wfc_error *error);

#endif
