/* The picture of a square or hex grid, or of a cube as a sheet of its layers. It is
 * drawn a band of rows at a time. */
#include "formats/render/sprites.h"
#include "formats/syntax/color.h"
#include "formats/syntax/png.h"
#include "support/origin.h"

#include <math.h>
#include <string.h>

enum {
    PREFERRED_SIDE = 1536, /* of a picture that has no art to set its scale */
    MIN_CELL = 4,
    MAX_CELL = 24,
    MARKED_CELL = 12, /* smaller cells are enlarged to take marks, if there is room */
    MARKED_SIDE = 4096,
    BAND_PIXELS = 1 << 18,
};

typedef struct canvas {
    wfc_staged_scene *stage;
    wfc_sprites sprites;
    uint64_t step[2];  /* from a cell to the next */
    uint64_t layer[2]; /* the size of a layer, and of the gap after it */
    uint32_t columns;  /* of layers */
    uint64_t size[2];
    const uint32_t *colors; /* of each cell, if the stage is flat */
    uint32_t *band;
    uint64_t band_height;
    uint64_t top; /* the band holds the rows from `top` to before `bottom` */
    uint64_t bottom;
} canvas;

/* The rows of a cell's sprite that lie in the band, from `first` to before `end`. */
typedef struct patch {
    uint32_t *pixels; /* where row `first` starts */
    size_t first;
    size_t end;
} patch;

static uint32_t larger(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

/* The largest cell of any tile's art, or 0. */
static void measure_art(const wfc_ruleset *ruleset, uint32_t size[2]) {
    for (uint32_t i = 0; i < ruleset->tile_count; i++) {
        const wfc_tile *tile = &ruleset->tiles[i];
        uint32_t span[2];
        wfc_tile_span(tile, span);
        for (uint32_t axis = 0; axis < 2 && tile->image_count > 0; axis++) {
            size[axis] = larger(size[axis], larger(tile->images[0].size[axis] / span[axis], 1));
        }
    }
}

static void choose_cell_size(canvas *picture) {
    const wfc_scene *scene = picture->stage->scene;
    const uint32_t side = larger(scene->output.size[0], scene->output.size[1]) * picture->columns;
    uint32_t *size = picture->sprites.size;
    size[0] = size[1] = picture->stage->pixels ? 1 : 0;
    if (!picture->stage->flat) {
        measure_art(&scene->document->ruleset, size);
    }
    if (size[0] == 0) {
        const uint32_t least = picture->stage->flat ? 1 : MIN_CELL;
        const uint32_t fitting = larger(PREFERRED_SIDE / side / 2 * 2, least);
        size[0] = size[1] = fitting < MAX_CELL ? fitting : MAX_CELL;
    }
    uint32_t zoom = 1;
    while (scene->mark_count > 0 && size[0] * zoom < MARKED_CELL &&
           (uint64_t)side * size[0] * (zoom + 1) <= MARKED_SIDE) {
        zoom++;
    }
    size[0] *= zoom;
    size[1] *= zoom;
}

static void lay_out(canvas *picture) {
    const wfc_staged_scene *stage = picture->stage;
    const uint32_t *cells = stage->scene->output.size;
    wfc_sprites *sprites = &picture->sprites;
    picture->columns = (uint32_t)ceil(sqrt(cells[2]));
    choose_cell_size(picture);
    for (uint32_t axis = 0; axis < 2; axis++) {
        sprites->unit[axis] = sprites->size[axis];
        picture->step[axis] = sprites->size[axis];
        picture->layer[axis] = cells[axis] * picture->step[axis];
    }
    if (stage->kind == WFC_GRID_HEX) {
        /* Whole pixels between centres, so that every hex has the same outline. */
        const uint32_t row = (uint32_t)lrint(sprites->size[0] * sqrt(0.75));
        picture->step[0] = sprites->size[0] += sprites->size[0] % 2;
        picture->step[1] = row;
        sprites->size[1] = (row * 4 + 2) / 3;
        sprites->unit[0] = sprites->size[0];
        sprites->unit[1] = row / sqrt(0.75);
        picture->layer[0] = cells[0] * picture->step[0] + picture->step[0] / 2;
        picture->layer[1] = (cells[1] - 1) * picture->step[1] + sprites->size[1];
    }
    const uint32_t layers[2] = {picture->columns, (cells[2] - 1) / picture->columns + 1};
    for (uint32_t axis = 0; axis < 2; axis++) {
        const uint64_t gap = (picture->step[axis] + 1) / 2;
        picture->layer[axis] += gap;
        picture->size[axis] = picture->layer[axis] * layers[axis] - gap;
    }
}

static patch patch_of(const canvas *picture, uint64_t x, uint64_t y, uint32_t z) {
    uint64_t left = x * picture->step[0] + z % picture->columns * picture->layer[0];
    const uint64_t top = y * picture->step[1] + z / picture->columns * picture->layer[1];
    if (picture->stage->kind == WFC_GRID_HEX) {
        left += y % 2 * picture->step[0] / 2;
    }
    const uint64_t bottom = top + picture->sprites.size[1];
    const uint64_t first = top > picture->top ? top : picture->top;
    const uint64_t end = bottom < picture->bottom ? bottom : picture->bottom;
    return first < end ? (patch){picture->band + (first - picture->top) * picture->size[0] + left,
                                 first - top, end - top}
                       : (patch){0};
}

static void draw_tile(canvas *picture, size_t cell, patch place) {
    const size_t width = picture->sprites.size[0];
    const size_t stride = picture->size[0];
    const bool overlap = picture->stage->kind == WFC_GRID_HEX;
    const uint32_t *sprite = place.pixels ? wfc_sprite_of_cell(&picture->sprites, cell) : NULL;
    for (size_t y = place.first; sprite && y < place.end; y++) {
        uint32_t *row = place.pixels + (y - place.first) * stride;
        if (overlap) {
            for (size_t x = 0; x < width; x++) {
                row[x] = wfc_color_over(sprite[y * width + x], row[x]);
            }
        } else {
            memcpy(row, sprite + y * width, width * sizeof *row);
        }
    }
}

static void draw_colors(const canvas *picture, const uint32_t *colors, size_t count, patch place) {
    const size_t width = picture->sprites.size[0];
    if (width == 1) {
        memcpy(place.pixels, colors, count * sizeof *colors);
    }
    for (size_t cell = 0; width > 1 && cell < count; cell++) {
        for (size_t x = 0; x < width; x++) {
            place.pixels[cell * width + x] = colors[cell];
        }
    }
    for (size_t y = 1; y < place.end - place.first; y++) {
        memcpy(place.pixels + y * picture->size[0], place.pixels, count * width * sizeof *colors);
    }
}

static void draw_row(canvas *picture, uint32_t y, uint32_t z) {
    const uint32_t *cells = picture->stage->scene->output.size;
    const size_t start = ((size_t)z * cells[1] + y) * cells[0];
    const patch place = patch_of(picture, 0, y, z);
    if (place.pixels && picture->colors) {
        draw_colors(picture, picture->colors + start, cells[0], place);
    }
    for (size_t x = 0; place.pixels && !picture->colors && x < cells[0]; x++) {
        draw_tile(picture, start + x,
                  (patch){place.pixels + x * picture->step[0], place.first, place.end});
    }
}

/* A frame round a cell, a bar along a face, or a dot for a face that is above or below. */
static bool mark_covers(const canvas *picture, wfc_face marked, wfc_point point) {
    const wfc_grid_kind kind = picture->stage->kind;
    const double pixel = 0.6 / picture->sprites.unit[0];
    if (kind != WFC_GRID_HEX && (marked == WFC_FACE_POS_Z || marked == WFC_FACE_NEG_Z)) {
        return hypot(point.at[0], point.at[1]) < 0.2 + pixel;
    }
    double depth = 0;
    const wfc_face nearest = wfc_nearest_face(kind, point, &depth);
    const double width = marked == WFC_MAX_FACES ? 0.08 : (marked == nearest ? 0.18 : -1);
    return depth >= 0 && depth < width + pixel;
}

static void draw_mark(const canvas *picture, wfc_mark mark) {
    const uint32_t *cells = picture->stage->scene->output.size;
    const patch place = patch_of(picture, mark.cell % cells[0], mark.cell / cells[0] % cells[1],
                                 mark.cell / cells[0] / cells[1]);
    for (size_t y = place.first; y < place.end; y++) {
        uint32_t *row = place.pixels + (y - place.first) * picture->size[0];
        for (uint32_t x = 0; x < picture->sprites.size[0]; x++) {
            if (mark_covers(picture, mark.face,
                            wfc_sprite_point(&picture->sprites, x + 0.5, (double)y + 0.5))) {
                row[x] = wfc_rgb(WFC_INK_MARK);
            }
        }
    }
}

static void draw_band(canvas *picture, uint64_t top) {
    const wfc_scene *scene = picture->stage->scene;
    picture->top = top;
    picture->bottom = top + picture->band_height;
    memset(picture->band, 0, picture->band_height * picture->size[0] * sizeof *picture->band);
    const uint32_t *cells = scene->output.size;
    for (uint32_t row = 0; row < cells[1] * cells[2]; row++) {
        draw_row(picture, row % cells[1], row / cells[1]);
    }
    for (size_t i = 0; i < scene->mark_count; i++) {
        if (scene->marks[i].cell < picture->stage->cell_count) {
            draw_mark(picture, scene->marks[i]);
        }
    }
}

static const uint32_t *picture_row(void *context, uint32_t y) {
    canvas *picture = context;
    if (wfc_scene_stopped(picture->stage->scene)) {
        return NULL;
    }
    if (y < picture->top || y >= picture->bottom) {
        draw_band(picture, y);
    }
    return picture->stage->pool.failed ? NULL
                                       : picture->band + (y - picture->top) * picture->size[0];
}

wfc_status wfc_admit_picture(const wfc_staged_scene *stage, const uint64_t size[2]) {
    if (size[0] > WFC_MAX_IMAGE_SIDE || size[1] > WFC_MAX_IMAGE_SIDE ||
        size[0] * size[1] > WFC_MAX_PIXELS) {
        return WFC_REFUSE(stage->error,
                          "%s: a picture of %llux%llu is past the limit of %d pixels, or %d a "
                          "side; write a .csv instead",
                          stage->path, (unsigned long long)size[0], (unsigned long long)size[1],
                          WFC_MAX_PIXELS, WFC_MAX_IMAGE_SIDE);
    }
    return WFC_OK;
}

static wfc_status plan(wfc_staged_scene *stage, canvas *picture) {
    *picture = (canvas){.stage = stage, .sprites.stage = stage};
    lay_out(picture);
    return wfc_admit_picture(stage, picture->size);
}

wfc_status wfc_picture_fits(wfc_staged_scene *stage) {
    canvas picture;
    return plan(stage, &picture);
}

/* The blends of undecided cells differ from one cell to the next. */
static bool is_mosaic(const wfc_staged_scene *stage) {
    bool alike = !stage->flat && stage->kind == WFC_GRID_SQUARE && stage->scene->mark_count == 0;
    for (size_t cell = 0; alike && cell < stage->cell_count; cell++) {
        alike = wfc_stage_tile(stage, cell) != WFC_TILE_UNDECIDED;
    }
    return alike && stage->scene->output.size[2] == 1;
}

static bool draw_piece(void *context, size_t cell, uint32_t *pixels) {
    wfc_sprites *sprites = context;
    const uint32_t *sprite = wfc_sprite_of_cell(sprites, cell);
    if (sprite) {
        memcpy(pixels, sprite, (size_t)sprites->size[0] * sprites->size[1] * sizeof *pixels);
    }
    return !sprites->stage->pool.failed;
}

wfc_status wfc_write_picture(wfc_staged_scene *stage) {
    canvas picture;
    WFC_TRY(plan(stage, &picture));
    if (is_mosaic(stage)) {
        wfc_sprites *sprites = &picture.sprites;
        const wfc_png_mosaic mosaic = {
            stage->scene, {sprites->size[0], sprites->size[1]}, draw_piece, sprites};
        return wfc_sprites_start(sprites) ? wfc_write_png_mosaic(stage->path, &mosaic, stage->error)
                                          : wfc_out_of_memory(stage->error);
    }
    const uint64_t *size = picture.size;
    const uint64_t height = (BAND_PIXELS / size[0] / picture.step[1] + 1) * picture.step[1];
    picture.band_height = height < size[1] ? height : size[1];
    picture.band =
        wfc_pool_array(&stage->pool, picture.band_height * size[0], sizeof *picture.band);
    if (stage->flat) {
        picture.colors = wfc_stage_flat_colors(stage);
    } else {
        wfc_sprites_start(&picture.sprites);
    }
    const wfc_png_rows rows = {{(uint32_t)size[0], (uint32_t)size[1]}, picture_row, &picture};
    return stage->pool.failed ? wfc_out_of_memory(stage->error)
                              : wfc_write_png_rows(stage->path, rows, stage->error);
}
