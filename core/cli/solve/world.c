/* --world: which windows of an endless world to write, and getting their tiles. */
#include "cli/solve/solve.h"
#include "options/request.h"
#include "rules/box.h"
#include "support/array.h"
#include "support/bits.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

static bool parse_corner(const char *text, int64_t corner[WFC_AXES]) {
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        const char digit = text[*text == '-'];
        char *end = NULL;
        errno = 0;
        corner[axis] = strtoll(text, &end, 10);
        if (digit < '0' || digit > '9' || errno != 0 || corner[axis] < -WFC_WORLD_REACH ||
            corner[axis] > WFC_WORLD_REACH) {
            return false;
        }
        if (*end != ',') {
            return *end == '\0' && axis > 0;
        }
        text = end + 1;
    }
    return false;
}

/* Layers of windows are rare, so "4x4" has one even for cubes. */
static wfc_status parse_counts(const char *text, wfc_grid_kind kind, uint32_t counts[WFC_AXES],
                               wfc_error *error) {
    if (wfc_axes_in_size(text) < 2 || wfc_parse_size(text, kind, counts, NULL) != WFC_OK ||
        (uint64_t)counts[0] * counts[1] > WFC_MAX_CELLS / counts[2]) {
        return WFC_REFUSE(error, "--windows %s: expected a count such as 8x4, of at most %d in all",
                          text, WFC_MAX_CELLS);
    }
    return WFC_OK;
}

wfc_status wfc_check_world_usage(const wfc_solve_flags *flags, wfc_error *error) {
    if (flags->world == NULL) {
        return flags->windows == NULL && flags->shard == NULL
                   ? WFC_OK
                   : WFC_REFUSE(error, "--windows and --shard need --world");
    }
    if (flags->edit != NULL || flags->frames != NULL || flags->limit != WFC_NO_LIMIT ||
        flags->tracks.count > 0) {
        return WFC_REFUSE(error, "an endless world has no --edit, --frames, --limit or --track");
    }
    return WFC_OK;
}

wfc_status wfc_plan_windows(wfc_batch *batch, wfc_error *error) {
    const wfc_solve_flags *flags = batch->flags;
    const wfc_grid_kind kind = batch->task->problem.grid.kind;
    wfc_windows *windows = &batch->windows;
    *windows = (wfc_windows){.counts = {1, 1, 1}};
    if (flags->world != NULL && !parse_corner(flags->world, windows->corner)) {
        return WFC_REFUSE(
            error, "--world %s: expected X,Y or X,Y,Z, in whole numbers within %" PRId64 " of 0",
            flags->world, WFC_WORLD_REACH);
    }
    if (flags->windows != NULL) {
        WFC_TRY(parse_counts(flags->windows, kind, windows->counts, error));
    }
    WFC_TRY(wfc_parse_shard(flags->shard, &windows->shard, error));
    const uint64_t each = wfc_box_volume(windows->counts);
    if (flags->run.runs > UINT64_MAX / each) {
        return WFC_REFUSE(error, "--runs and --windows together are too many");
    }
    const uint64_t all = flags->run.runs * each;
    batch->run_count =
        all / windows->shard.count + (all % windows->shard.count >= windows->shard.number);
    return WFC_OK;
}

wfc_run wfc_run_of(const wfc_batch *batch, uint64_t job) {
    const wfc_windows *windows = &batch->windows;
    uint64_t rest = job * windows->shard.count + windows->shard.number - 1;
    wfc_run run = {.is_window = batch->flags->world != NULL};
    for (uint32_t axis = 0; axis < WFC_AXES; rest /= windows->counts[axis++]) {
        run.corner[axis] = windows->corner[axis] +
                           (int64_t)(rest % windows->counts[axis] * batch->task->size[axis]);
    }
    run.seed = batch->flags->run.seed + rest;
    return run;
}

/* So that a bad region is refused before any of it is written, and by every shard. The first and
 * last windows bound the rest, and the second shows whether rows of hexes stay even. */
static wfc_status check_region(const wfc_batch *batch, const wfc_world *world, wfc_error *error) {
    const wfc_windows *windows = &batch->windows;
    static const uint32_t PLACES[] = {0, 1, UINT32_MAX};
    for (size_t i = 0; i < WFC_COUNT_OF(PLACES); i++) {
        int64_t corner[WFC_AXES];
        for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
            const int64_t place = wfc_min(PLACES[i], windows->counts[axis] - 1);
            corner[axis] = windows->corner[axis] + place * batch->task->size[axis];
        }
        WFC_TRY(wfc_world_check_window(world, corner, batch->task->problem.grid.size, error));
    }
    return WFC_OK;
}

wfc_status wfc_solve_window(const wfc_batch *batch, wfc_world *world, const wfc_run *run,
                            wfc_canvas *canvas, wfc_outcome *outcome) {
    WFC_TRY(check_region(batch, world, &outcome->reason));
    WFC_TRY(wfc_prepare_canvas(batch->task, canvas, &outcome->reason));
    const wfc_status status =
        wfc_world_window(world, run->seed, run->corner, batch->task->problem.grid.size,
                         canvas->tiles, &outcome->reason);
    outcome->counters = wfc_world_last_effort(world)->counters;
    outcome->phases = wfc_world_last_effort(world)->phases;
    return status;
}
