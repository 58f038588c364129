/* Naming and writing the files of -o, --frames and --track. */
#include "cli/solve/solve.h"

#include "rules/box.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#define SEED_MARK "{seed}"
#define FRAME_MARK "{frame}"

enum {
    PATH_SIZE = 4096,
};

static bool skip(const char **text, const char *mark) {
    const bool found = strncmp(*text, mark, strlen(mark)) == 0;
    *text += found ? strlen(mark) : 0;
    return found;
}

static const char *const corner_marks[WFC_AXES] = {"{x}", "{y}", "{z}"};

/* The axis whose mark it has skipped, or WFC_AXES. */
static uint32_t skip_corner(const char **text) {
    uint32_t axis = 0;
    while (axis < WFC_AXES && !skip(text, corner_marks[axis])) {
        axis++;
    }
    return axis;
}

static wfc_status fill_in(const char *pattern, const wfc_run *run, char path[PATH_SIZE],
                          wfc_error *error) {
    size_t length = 0;
    while (*pattern != '\0' && length < PATH_SIZE) {
        const uint32_t axis = run->is_window ? skip_corner(&pattern) : WFC_AXES;
        if (axis < WFC_AXES) {
            length +=
                (size_t)snprintf(path + length, PATH_SIZE - length, "%" PRId64, run->corner[axis]);
        } else if (skip(&pattern, SEED_MARK)) {
            length += (size_t)snprintf(path + length, PATH_SIZE - length, "%" PRIu64, run->seed);
        } else if (skip(&pattern, FRAME_MARK)) {
            length += (size_t)snprintf(path + length, PATH_SIZE - length, "%05" PRIu64, run->frame);
        } else {
            path[length++] = *pattern++;
        }
    }
    if (length >= PATH_SIZE) {
        return WFC_REFUSE(error, "an output's path is longer than %d bytes", PATH_SIZE - 1);
    }
    path[length] = '\0';
    return WFC_OK;
}

/* So that a long solve is not lost to a mistyped folder. */
static wfc_status check_folder(const char *pattern, const wfc_run *run, wfc_error *error) {
    char path[PATH_SIZE];
    WFC_TRY(fill_in(pattern, run, path, error));
    char *slash = strrchr(path, '/');
    if (slash == NULL) {
        return WFC_OK;
    }
    slash[1] = '\0';
    return access(path, X_OK) == 0
               ? WFC_OK
               : WFC_REFUSE(error, "%s: cannot write: %s", pattern, strerror(errno));
}

static wfc_status check_name(const wfc_batch *batch, const char *path, wfc_error *error) {
    if (batch->flags->run.runs > 1 && strstr(path, SEED_MARK) == NULL) {
        return WFC_REFUSE(error, "%s: with several runs, put " SEED_MARK " in the name", path);
    }
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        if (batch->windows.counts[axis] > 1 && strstr(path, corner_marks[axis]) == NULL) {
            return WFC_REFUSE(error, "%s: with these windows, put %s in the name", path,
                              corner_marks[axis]);
        }
    }
    const wfc_run first = wfc_run_of(batch, 0);
    WFC_TRY(check_folder(path, &first, error));
    return wfc_spare_sources(batch->inputs->store, path, error);
}

static wfc_status check_output(const wfc_batch *batch, const char *path, wfc_error *error) {
    WFC_TRY(check_name(batch, path, error));
    WFC_TRY(wfc_prepare_output(batch->inputs->document, path, error));
    return wfc_output_fits(batch->inputs->document, batch->task->size, path, error);
}

wfc_status wfc_check_outputs(const wfc_batch *batch, wfc_error *error) {
    const wfc_solve_flags *flags = batch->flags;
    for (size_t i = 0; i < flags->outputs.count; i++) {
        WFC_TRY(check_output(batch, flags->outputs.items[i], error));
    }
    for (size_t i = 0; i < flags->tracks.count; i++) {
        WFC_TRY(check_name(batch, flags->tracks.items[i], error));
        WFC_TRY(wfc_check_track_output(batch, flags->tracks.items[i], error));
        for (size_t j = 0; j < flags->outputs.count; j++) {
            if (strcmp(flags->tracks.items[i], flags->outputs.items[j]) == 0) {
                return WFC_REFUSE(error, "%s: both -o and --track name it", flags->tracks.items[i]);
            }
        }
    }
    if (flags->frames != NULL && strstr(flags->frames, FRAME_MARK) == NULL) {
        return WFC_REFUSE(error, "%s: put " FRAME_MARK " in the name of the frames", flags->frames);
    }
    return flags->frames ? check_output(batch, flags->frames, error) : WFC_OK;
}

bool wfc_output_exists(const char *pattern, const wfc_run *run) {
    char path[PATH_SIZE];
    return fill_in(pattern, run, path, NULL) == WFC_OK && access(path, F_OK) == 0;
}

wfc_status wfc_prepare_canvas(const wfc_task *task, wfc_canvas *canvas, wfc_error *error) {
    if (canvas->tiles == NULL) {
        const size_t cells = wfc_box_volume(task->size);
        canvas->tiles = wfc_pool_array(&canvas->pool, cells, sizeof *canvas->tiles);
        canvas->values = wfc_pool_array(&canvas->pool, cells, sizeof *canvas->values);
    }
    return canvas->tiles != NULL && canvas->values != NULL ? WFC_OK : wfc_out_of_memory(error);
}

static wfc_status fill_canvas(const wfc_task *task, const wfc_solver *solver, wfc_canvas *canvas,
                              wfc_error *error) {
    WFC_TRY(wfc_prepare_canvas(task, canvas, error));
    if (solver != NULL) {
        wfc_solver_tiles(solver, canvas->tiles);
    }
    return WFC_OK;
}

static bool interrupted(void *context) {
    (void)context;
    return wfc_interrupted();
}

wfc_status wfc_write_outputs(const wfc_batch *batch, const wfc_solver *solver, wfc_canvas *canvas,
                             wfc_text_list paths, const wfc_run *run, wfc_error *error) {
    const wfc_task *task = batch->task;
    if (paths.count == 0) {
        return WFC_OK;
    }
    WFC_TRY(fill_canvas(task, solver, canvas, error));
    const wfc_scene scene = {
        .document = batch->inputs->document,
        .output = wfc_task_output(task, canvas->tiles, canvas->values),
        .graph = task->problem.grid.kind == WFC_GRID_GRAPH ? &batch->inputs->graph : NULL,
        .task = task,
        .solver = solver,
        .black_background = batch->flags->black_background,
        .should_stop = interrupted,
        .edited = batch->flags->edit};
    for (size_t i = 0; i < paths.count; i++) {
        char path[PATH_SIZE];
        WFC_TRY(fill_in(paths.items[i], run, path, error));
        WFC_TRY(wfc_write_output(path, &scene, error));
    }
    return WFC_OK;
}

wfc_status wfc_write_track_outputs(const wfc_batch *batch, const wfc_solver *solver,
                                   wfc_canvas *canvas, const wfc_run *run, wfc_error *error) {
    for (size_t i = 0; i < batch->flags->tracks.count; i++) {
        char path[PATH_SIZE];
        WFC_TRY(fill_canvas(batch->task, solver, canvas, error));
        WFC_TRY(fill_in(batch->flags->tracks.items[i], run, path, error));
        WFC_TRY(wfc_spare_sources(batch->inputs->store, path, error));
        WFC_TRY(wfc_write_track_output(batch, canvas->tiles, path, error));
    }
    return WFC_OK;
}
