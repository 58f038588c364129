/* --draw: a picture of each output, with its faults or its route marked. */
#include "cli/verify.h"
#include "pieces/checker.h"
#include "pieces/layout.h"

#include <string.h>
#include <sys/stat.h>

#define PLACEHOLDER "{name}"

/* The --draw path, with the file's name, without its folder and extension, in its place. */
static const char *drawing_path(const char *pattern, const char *path, wfc_pool *pool) {
    const char *place = strstr(pattern, PLACEHOLDER);
    if (place == NULL) {
        return pattern;
    }
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return wfc_textf(pool, "%.*s%.*s%s", (int)(place - pattern), pattern,
                     (int)(dot ? (size_t)(dot - name) : strlen(name)), name,
                     place + strlen(PLACEHOLDER));
}

/* What makes a file the same under any of its names. False if there is no such file. */
static bool identify(const char *path, uint64_t identity[2]) {
    struct stat file;
    if (stat(path, &file) != 0) {
        return false;
    }
    identity[0] = file.st_dev;
    identity[1] = file.st_ino;
    return true;
}

static wfc_status admit_paths(const wfc_inquiry *inquiry, wfc_pool *pool, wfc_error *error) {
    wfc_interner outputs = {.pool = pool};
    wfc_interner drawings = {.pool = pool};
    uint64_t identity[2];
    for (size_t i = 0; i < inquiry->path_count; i++) {
        if (identify(inquiry->paths[i], identity)) {
            wfc_intern(&outputs, identity, sizeof identity);
        }
    }
    for (size_t i = 0; i < inquiry->path_count; i++) {
        const char *path = drawing_path(inquiry->flags.draw, inquiry->paths[i], pool);
        const uint32_t first = path ? wfc_intern(&drawings, path, strlen(path)) : WFC_NO_KEY;
        if (path == NULL || pool->failed) {
            return wfc_out_of_memory(error);
        }
        if (identify(path, identity) &&
            wfc_intern_find(&outputs, identity, sizeof identity) != WFC_NO_KEY) {
            return WFC_REFUSE(error, "%s: the output would replace an input", path);
        }
        if (first != i) {
            return WFC_REFUSE(error, "--draw: %s and %s would both be drawn to %s",
                              inquiry->paths[first], inquiry->paths[i], path);
        }
    }
    return WFC_OK;
}

wfc_status wfc_admit_drawings(const wfc_inquiry *inquiry, wfc_error *error) {
    const char *pattern = inquiry->flags.draw;
    if (!wfc_path_has_extension(pattern, ".png")) {
        return WFC_REFUSE(error, "--draw: %s must be a .png", pattern);
    }
    if (inquiry->path_count > 1 && strstr(pattern, PLACEHOLDER) == NULL) {
        return WFC_REFUSE(error, "--draw: with several outputs, put " PLACEHOLDER " in the path");
    }
    wfc_pool pool = wfc_pool_make(NULL);
    const wfc_status status = admit_paths(inquiry, &pool, error);
    wfc_pool_release(&pool);
    return status;
}

static wfc_status list_marks(const wfc_verdict *verdict, wfc_pool *pool, wfc_scene *scene,
                             wfc_error *error) {
    wfc_mark *marks = NULL;
    size_t capacity = 0;
    for (uint32_t cell = 0; verdict->marks && cell < wfc_cells_in(scene->output.size); cell++) {
        for (uint32_t bits = verdict->marks[cell]; bits != 0; bits &= bits - 1) {
            if (!wfc_pool_reserve(pool, &marks, &capacity, scene->mark_count + 1, sizeof *marks)) {
                return wfc_out_of_memory(error);
            }
            marks[scene->mark_count++] = (wfc_mark){cell, (wfc_face)__builtin_ctz(bits)};
        }
    }
    scene->marks = marks;
    return WFC_OK;
}

static wfc_status mark_route(wfc_cell_set route, wfc_pool *pool, wfc_scene *scene,
                             wfc_error *error) {
    wfc_mark *marks = wfc_pool_array(pool, route.count, sizeof *marks);
    if (marks == NULL) {
        return wfc_out_of_memory(error);
    }
    for (size_t i = 0; i < route.count; i++) {
        marks[i] = (wfc_mark){route.cells[i], WFC_MAX_FACES};
    }
    scene->marks = marks;
    scene->mark_count = route.count;
    return WFC_OK;
}

wfc_status wfc_draw_file_result(const wfc_inquiry *inquiry, wfc_inputs *inputs,
                                const wfc_raster *output, wfc_file_result *file_result) {
    wfc_error *error = &file_result->error;
    const char *path = drawing_path(inquiry->flags.draw, file_result->path, &inputs->pool);
    if (path == NULL) {
        return wfc_out_of_memory(error);
    }
    wfc_ticker_note(inquiry->ticker, file_result->path, "drawing", WFC_SHARE_CHECKED);
    WFC_TRY(wfc_spare_sources(inputs->store, path, error));
    wfc_scene scene = {.document = inputs->document,
                       .output = *output,
                       .graph = inquiry->flags.problem.graph ? &inputs->graph : NULL};
    WFC_TRY(file_result->verdict->marks
                ? list_marks(file_result->verdict, &inputs->pool, &scene, error)
                : mark_route(file_result->route, &inputs->pool, &scene, error));
    return wfc_write_output(path, &scene, error);
}
