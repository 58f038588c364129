/* The parts of wfc-solve. */
#ifndef WFC_CLI_SOLVE_H
#define WFC_CLI_SOLVE_H

#include "cli/input.h"
#include "cli/reports.h"
#include "cli/shard.h"
#include "options/place.h"
#include "support/origin.h"
#include "support/text.h"

#include <wfckit/world.h>

#define WFC_PROGRAM "wfc-solve"
#define WFC_NO_LIMIT UINT64_MAX

typedef struct wfc_solve_flags {
    wfc_options options;
    wfc_run_flags run;
    wfc_text_list outputs;
    wfc_text_list tracks;
    const char *network;
    const char *centre;
    double cell_size;
    uint64_t limit;
    const char *frames;
    uint64_t frame_steps;
    bool black_background;
    const char *edit;
    wfc_text_list places;
    uint32_t radius;
    const char *bake;
    const char *world;
    const char *windows;
    const char *shard;
    wfc_given_list given;
    bool json;
} wfc_solve_flags;

typedef struct wfc_edit {
    const wfc_tile_id *tiles; /* the grid before */
    const wfc_placement *placements;
} wfc_edit;

/* Windows that lie side by side on an endless world. Without --world there is one, at 0. */
typedef struct wfc_windows {
    int64_t corner[WFC_AXES];
    uint32_t counts[WFC_AXES];
    wfc_shard shard;
} wfc_windows;

/* One grid to make: what fills in the names of its files. */
typedef struct wfc_run {
    uint64_t seed;
    uint64_t frame;
    bool is_window;
    int64_t corner[WFC_AXES];
} wfc_run;

/* One problem, to be solved for a range of seeds. */
typedef struct wfc_batch {
    const wfc_solve_flags *flags;
    wfc_inputs *inputs;
    const char *name;
    const wfc_raster *edited; /* the contents of --edit, or NULL */
    wfc_store *edit_store;    /* holds their cells, only until they have become tiles */
    bool limit_is_success;    /* as it is for a job that states one */
    const wfc_task *task;
    wfc_edit edit;
    wfc_windows windows;
    uint64_t run_count; /* each seed's windows, as far as they are in this shard */
} wfc_batch;

/* How one seed ended. WFC_RUNNING means that it reached --limit. */
typedef struct wfc_outcome {
    wfc_status status;
    wfc_counters counters;
    uint32_t phases;
    uint32_t changed; /* cells, by an edit */
    wfc_error reason;
} wfc_outcome;

typedef struct wfc_report {
    uint64_t counts[WFC_NO_MEMORY + 1]; /* seeds, by status */
    wfc_status worst;
    wfc_counters counters;
    uint32_t phases;
    uint64_t changed;
    double seconds;
    json_t *seeds;   /* with --json: one item for each */
    wfc_error error; /* why `worst` is WFC_INVALID or WFC_NO_MEMORY */
} wfc_report;

/* bake.c */
wfc_status wfc_write_baked(const wfc_batch *batch, json_t **json, wfc_error *error);

/* batch.c: compiles, solves every seed, writes the outputs and reports. With --json, the report is
 * returned in *json rather than printed. */
wfc_status wfc_solve_batch(wfc_batch *batch, json_t **json, wfc_error *error);

/* edit.c */
wfc_status wfc_edit_prepare(wfc_batch *batch, wfc_error *error);
wfc_status wfc_edit_apply(const wfc_batch *batch, wfc_solver *solver, wfc_outcome *outcome);

/* output.c */
typedef struct wfc_canvas {
    wfc_pool pool;
    wfc_tile_id *tiles; /* both are allocated when first needed */
    uint32_t *values;
} wfc_canvas;

wfc_status wfc_check_outputs(const wfc_batch *batch, wfc_error *error);
/* Whether a file has the name that `pattern` gives this run. */
bool wfc_output_exists(const char *pattern, const wfc_run *run);
wfc_status wfc_prepare_canvas(const wfc_task *task, wfc_canvas *canvas, wfc_error *error);
/* Writes the solver's grid or, if that is NULL, the canvas's tiles to each of `paths`, with marks
 * such as {seed} filled in. */
wfc_status wfc_write_outputs(const wfc_batch *batch, const wfc_solver *solver, wfc_canvas *canvas,
                             wfc_text_list paths, const wfc_run *run, wfc_error *error);
/* The same for --track. */
wfc_status wfc_write_track_outputs(const wfc_batch *batch, const wfc_solver *solver,
                                   wfc_canvas *canvas, const wfc_run *run, wfc_error *error);

/* track.c */
wfc_status wfc_check_track_output(const wfc_batch *batch, const char *path, wfc_error *error);
wfc_status wfc_write_track_output(const wfc_batch *batch, const wfc_tile_id *tiles,
                                  const char *path, wfc_error *error);

/* world.c */
wfc_status wfc_check_world_usage(const wfc_solve_flags *flags, wfc_error *error);
/* Sets the batch's `windows` and `run_count`. */
wfc_status wfc_plan_windows(wfc_batch *batch, wfc_error *error);
wfc_run wfc_run_of(const wfc_batch *batch, uint64_t job);
/* Leaves the window's tiles on the canvas. */
wfc_status wfc_solve_window(const wfc_batch *batch, wfc_world *world, const wfc_run *run,
                            wfc_canvas *canvas, wfc_outcome *outcome);

/* report.c */
wfc_status wfc_worse_status(wfc_status a, wfc_status b);
void wfc_report_seed(wfc_report *report, const wfc_batch *batch, const wfc_run *run,
                     const wfc_outcome *outcome);
void wfc_report_print(const wfc_report *report, const wfc_batch *batch);
json_t *wfc_report_json(const wfc_report *report, const wfc_batch *batch);

/* job_list.c */
wfc_status wfc_solve_jobs(const wfc_solve_flags *flags, const wfc_job *jobs, size_t count,
                          json_t **json, wfc_error *error);

#endif
