/* A hole as a picture, and as a sheet that names its neighbours. */
#include "cli/holes.h"

#include "host/pictures.h"
#include "host/system.h"
#include "support/origin.h"

enum {
    PICTURE_SIDE = 360,
    MARGIN = 20,
    LINE_HEIGHT = 24,
    LABEL_WIDTH = 380,
};

/* An output shows one corner of each pattern, but a picture of a hole needs them whole. */
static void paint_pattern(const wfc_task *task, uint32_t cell, wfc_tile_id tile, uint32_t *values) {
    const uint32_t *window = task->model->window;
    const uint32_t *cells = task->problem.grid.size;
    const uint32_t *pattern = task->model->entries[tile].pattern;
    for (uint32_t row = 0; row < window[1] * window[2]; row++) {
        const uint32_t y = cell / cells[0] % cells[1] + row % window[1];
        const uint32_t z = cell / cells[0] / cells[1] + row / window[1];
        memcpy(values + cell % cells[0] + task->size[0] * (y + task->size[1] * z),
               pattern + row * window[0], window[0] * sizeof *values);
    }
}

static wfc_status draw_task(const char *path, wfc_document *document, const wfc_task *task,
                            const wfc_hole *hole, wfc_pool *pool, wfc_error *error) {
    const wfc_grid *grid = &task->problem.grid;
    const uint32_t *size = task->size;
    const bool sample = document->ruleset.sample != NULL;
    wfc_tile_id *tiles = wfc_pool_array(pool, wfc_grid_cell_count(grid), sizeof *tiles);
    uint32_t *values = wfc_pool_array(pool, size[0] * size[1], size[2] * sizeof *values);
    if (pool->failed) {
        return wfc_out_of_memory(error);
    }
    const uint32_t centre = 1 + grid->size[0] * (1 + grid->size[1] * (grid->size[2] / 2));
    for (uint32_t cell = 0; cell < wfc_grid_cell_count(grid); cell++) {
        tiles[cell] = cell == centre || sample ? WFC_TILE_UNDECIDED : WFC_TILE_REMOVED;
    }
    for (wfc_face face = 0; !sample && face < wfc_grid_face_count(grid->kind); face++) {
        if (hole->round[face] != WFC_TILE_UNDECIDED) {
            tiles[wfc_grid_neighbour(grid, centre, face)] = hole->round[face];
        }
    }
    const wfc_mark mark = {centre, WFC_MAX_FACES};
    const wfc_scene scene = {.document = document,
                             .output = wfc_task_output(task, tiles, values),
                             .task = task,
                             .marks = &mark,
                             .mark_count = !sample};
    for (wfc_face face = 0; sample && face < wfc_grid_face_count(grid->kind); face++) {
        if (hole->round[face] != WFC_TILE_UNDECIDED) {
            paint_pattern(task, wfc_grid_neighbour(grid, centre, face), hole->round[face], values);
        }
    }
    return wfc_write_enlarged(path, document, &scene, PICTURE_SIDE, error);
}

wfc_status wfc_draw_hole(const char *path, wfc_document *document, const wfc_model *model,
                         const wfc_hole *hole, wfc_error *error) {
    const wfc_grid_kind kind = document->ruleset.grid;
    const uint32_t side = model->window[0] + 2;
    const wfc_request request = {
        .grid = {.kind = kind, .size = {side, side, kind == WFC_GRID_CUBE ? side : 1}}};
    wfc_task *task = NULL;
    WFC_TRY(wfc_task_create(model, &request, NULL, &task, error));
    wfc_pool pool = wfc_pool_make(NULL);
    const wfc_status status = draw_task(path, document, task, hole, &pool, error);
    wfc_pool_release(&pool);
    wfc_task_destroy(task);
    return status;
}

static void write_label(FILE *stream, uint32_t line, const char *weight, const char *text) {
    fprintf(stream, "<text x='%d' y='%u' font-weight='%s'>", PICTURE_SIDE + 2 * MARGIN,
            MARGIN + LINE_HEIGHT * (line + 1), weight);
    wfc_xml_write_text(stream, text);
    fputs("</text>\n", stream);
}

wfc_status wfc_label_hole(wfc_pool *pool, const char *path, const char *picture, wfc_words labels,
                          wfc_error *error) {
    size_t size = 0;
    const char *png = wfc_load_file(pool, picture, &size, error);
    wfc_file_writer file;
    WFC_TRY(png ? wfc_file_begin(&file, path, error) : WFC_INVALID);
    wfc_begin_svg(file.stream, PICTURE_SIDE + LABEL_WIDTH + 3 * MARGIN, PICTURE_SIDE + 2 * MARGIN,
                  16);
    fprintf(file.stream,
            "<image x='%d' y='%d' width='%d' height='%d' href='data:image/png;base64,%s'/>\n",
            MARGIN, MARGIN, PICTURE_SIDE, PICTURE_SIDE,
            wfc_base64(pool, (const uint8_t *)png, size));
    for (uint32_t i = 0; i < labels.count; i++) {
        write_label(file.stream, i, i == 0 ? "bold" : "normal", labels.items[i]);
    }
    fputs("</svg>\n", file.stream);
    return wfc_file_commit(&file, error);
}
