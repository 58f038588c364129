/* The picture of a Tiled map, as Tiled draws it: each tile stands on the bottom left corner of its
 * cell, at its own size. It is drawn a band of rows at a time. */
#include "formats/render/sketch.h"
#include "formats/syntax/color.h"
#include "formats/syntax/png.h"
#include "support/origin.h"

#include <math.h>
#include <string.h>

enum {
    BAND_PIXELS = 1 << 20,
    MARK_SHARE = 8, /* a mark's frame is this part of the cell's height */
};

/* A tile as one cell shows it, and where it lies from that cell's bottom left corner. */
typedef struct sprite {
    int64_t at[2];
    int64_t size[2];
    uint32_t *pixels; /* NULL for no tile */
} sprite;

typedef struct canvas {
    wfc_staged_scene *stage;
    const wfc_map *map;
    int64_t cells[2];
    int64_t step[2];   /* on a staggered map: half the way along a line, and to the next line */
    int64_t cell[2];   /* the size of a cell's box */
    int64_t margin[2]; /* for layers that are offset left or up */
    uint64_t size[2];
    bool first_shifted;
    sprite *sprites;  /* by name, and then layer */
    int64_t reach[2]; /* the least and the greatest y of any sprite */
    uint32_t *band;
    int64_t band_height;
    int64_t top; /* of the band; -1 before the first */
} canvas;

static void measure_staggered(canvas *picture, int64_t size[2]) {
    const wfc_map *map = picture->map;
    const uint32_t across = map->stagger_axis;
    const uint32_t along = 1 - across;
    const int64_t breadth = map->cell[across] - (map->even_cells ? map->cell[across] % 2 : 0);
    const int64_t slant = (breadth - map->hex_side) / 2;
    picture->step[along] = map->cell[along] / 2;
    picture->step[across] = slant + map->hex_side;
    picture->cell[along] = 2 * picture->step[along];
    picture->cell[across] = map->even_cells ? breadth : picture->step[across] + slant;
    size[along] = (2 * picture->cells[along] + (picture->cells[across] > 1)) * picture->step[along];
    size[across] = picture->cells[across] * picture->step[across] + slant;
}

static wfc_status plan(wfc_staged_scene *stage, canvas *picture) {
    const wfc_map *map = stage->scene->document->art->map;
    const uint32_t *cells = stage->scene->output.size;
    *picture =
        (canvas){stage, map, {cells[0], cells[1]}, .cell = {map->cell[0], map->cell[1]}, .top = -1};
    int64_t size[2];
    for (uint32_t axis = 0; axis < 2; axis++) {
        size[axis] = map->kind == WFC_MAP_ISOMETRIC
                         ? ((int64_t)cells[0] + cells[1]) * map->cell[axis] / 2
                         : picture->cells[axis] * map->cell[axis];
    }
    if (wfc_map_is_staggered(map)) {
        measure_staggered(picture, size);
    }
    for (uint32_t axis = 0; axis < 2; axis++) {
        double low = 0;
        double high = 0;
        for (uint32_t layer = 0; layer < map->layer_count; layer++) {
            low = fmin(low, map->layers[layer].offset[axis]);
            high = fmax(high, map->layers[layer].offset[axis]);
        }
        picture->margin[axis] = (int64_t)ceil(-low);
        picture->size[axis] = (uint64_t)((size[axis] > 0 ? size[axis] : 1) + picture->margin[axis] +
                                         (int64_t)ceil(high));
    }
    return wfc_admit_picture(stage, picture->size);
}

wfc_status wfc_map_picture_fits(wfc_staged_scene *stage) {
    canvas picture;
    return plan(stage, &picture);
}

/* The bottom left corner of a cell's box. */
static void corner_of(const canvas *picture, const int64_t at[2], int64_t corner[2]) {
    const wfc_map *map = picture->map;
    const int64_t *cell = picture->cell;
    corner[0] = at[0] * cell[0];
    corner[1] = at[1] * cell[1];
    if (map->kind == WFC_MAP_ISOMETRIC) {
        corner[0] = (at[0] - at[1] + picture->cells[1] - 1) * cell[0] / 2;
        corner[1] = (at[0] + at[1]) * cell[1] / 2;
    } else if (wfc_map_is_staggered(map)) {
        const uint32_t across = map->stagger_axis;
        const bool shifted = (at[across] % 2 == 1) != picture->first_shifted;
        corner[across] = at[across] * picture->step[across];
        corner[1 - across] = (2 * at[1 - across] + shifted) * picture->step[1 - across];
    }
    corner[0] += picture->margin[0];
    corner[1] += picture->margin[1] + cell[1];
}

/* Cells whose corners are level, in the order of drawing: `count` of them, from `at` by `step`. */
typedef struct line {
    int64_t at[2];
    int64_t step[2];
    int64_t count;
} line;

/* Its count is negative past the last line. */
static line line_number(const canvas *picture, int64_t number) {
    const wfc_map *map = picture->map;
    const int64_t width = picture->cells[0];
    const int64_t height = picture->cells[1];
    if (map->kind == WFC_MAP_ISOMETRIC) {
        const int64_t y = number < height ? number : height - 1;
        const int64_t x = number - y;
        return (line){{x, y}, {1, -1}, width - x < y + 1 ? width - x : y + 1};
    }
    if (wfc_map_is_staggered(map) && map->stagger_axis == 0) {
        const int64_t x = (number % 2 == 1) != picture->first_shifted;
        return (line){{x, number / 2}, {2, 0}, number / 2 < height ? (width - x + 1) / 2 : -1};
    }
    const bool leftwards = map->kind == WFC_MAP_ORTHOGONAL && map->reversed[0];
    const bool upwards = map->kind == WFC_MAP_ORTHOGONAL && map->reversed[1];
    return (line){{leftwards ? width - 1 : 0, upwards ? height - 1 - number : number},
                  {leftwards ? -1 : 1, 0},
                  number < height ? width : -1};
}

static uint32_t tinted(uint32_t pixel, const wfc_map_layer *layer) {
    wfc_color color = {pixel};
    for (uint32_t channel = 0; channel < WFC_CHANNELS; channel++) {
        color.channels[channel] = (uint8_t)lrint(color.channels[channel] * layer->factors[channel]);
    }
    return wfc_color_as_seen(color.bits);
}

/* How a tile is drawn: scaled, then mirrored, then turned about its centre. */
typedef struct pose {
    double size[2];
    double mirror[2];
    double cosine;
    double sine;
    double centre[2];
} pose;

static pose pose_of(const wfc_map *map, const wfc_raster *image, uint32_t cell) {
    const wfc_tileset *tileset = wfc_map_tileset(map, cell);
    const uint32_t *size = tileset && tileset->fills_cell ? map->cell : image->size;
    pose made = {{size[0], size[1]},
                 {cell & WFC_FLIP_X ? -1 : 1, cell & WFC_FLIP_Y ? -1 : 1},
                 1,
                 0,
                 {size[0] / 2.0, size[1] / -2.0}};
    if (map->kind == WFC_MAP_HEXAGONAL) {
        const double sixths = (cell & WFC_FLIP_DIAGONAL ? 1 : 0) + (cell & WFC_TURN_120 ? 2 : 0);
        made.cosine = cos(sixths * M_PI / 3);
        made.sine = sin(sixths * M_PI / 3);
    } else if (cell & WFC_FLIP_DIAGONAL) {
        made = (pose){{size[0], size[1]},
                      {made.mirror[1], -made.mirror[0]},
                      0,
                      1,
                      {size[1] / 2.0, size[0] / -2.0}};
    }
    for (uint32_t axis = 0; tileset && axis < 2; axis++) {
        made.centre[axis] += tileset->offset[axis] * size[axis] / image->size[axis];
    }
    return made;
}

static sprite make_sprite(canvas *picture, const wfc_map_layer *layer, uint32_t cell) {
    const wfc_art *art = picture->stage->scene->document->art;
    const uint32_t id = cell & WFC_ID_BITS;
    const uint32_t number = wfc_intern_find(&art->pictured_ids, &id, sizeof id);
    sprite made = {0};
    if (number == WFC_NO_KEY || layer->factors[WFC_ALPHA] == 0) {
        return made;
    }
    const wfc_raster *image = &art->pictures[number];
    pose drawn = pose_of(picture->map, image, cell);
    for (uint32_t axis = 0; axis < 2; axis++) {
        const double span =
            fabs(drawn.cosine) * drawn.size[axis] + fabs(drawn.sine) * drawn.size[1 - axis];
        drawn.centre[axis] += round(layer->offset[axis]);
        made.at[axis] = (int64_t)floor(drawn.centre[axis] - span / 2 + 1e-6);
        made.size[axis] = (int64_t)ceil(drawn.centre[axis] + span / 2 - 1e-6) - made.at[axis];
    }
    made.pixels = wfc_pool_zeroed(&picture->stage->pool, (size_t)(made.size[0] * made.size[1]),
                                  sizeof(uint32_t));
    for (int64_t i = 0; made.pixels && i < made.size[0] * made.size[1]; i++) {
        const int64_t row = i / made.size[0];
        const double x = (double)(made.at[0] + i % made.size[0]) + 0.5 - drawn.centre[0];
        const double y = (double)(made.at[1] + row) + 0.5 - drawn.centre[1];
        const double u =
            (x * drawn.cosine + y * drawn.sine) * drawn.mirror[0] / drawn.size[0] + 0.5;
        const double v =
            (y * drawn.cosine - x * drawn.sine) * drawn.mirror[1] / drawn.size[1] + 0.5;
        if (u >= 0 && u < 1 && v >= 0 && v < 1) {
            made.pixels[i] = tinted(image->values[(size_t)(u * image->size[0]) +
                                                  image->size[0] * (size_t)(v * image->size[1])],
                                    layer);
        }
    }
    return made;
}

/* The shape of a cell, in one colour: whole for an undecided cell, or a frame for a mark. */
static sprite make_patch(canvas *picture, uint32_t color, bool hollow) {
    const int64_t *cell = picture->cell;
    const bool diamond =
        picture->map->kind == WFC_MAP_ISOMETRIC || picture->map->kind == WFC_MAP_STAGGERED;
    const double inner = hollow ? 1 - 2.0 / MARK_SHARE - 1 / fmax((double)cell[1], 1) : 0;
    sprite made = {{0, -cell[1]}, {cell[0], cell[1]}, NULL};
    made.pixels =
        wfc_pool_zeroed(&picture->stage->pool, (size_t)(cell[0] * cell[1]), sizeof(uint32_t));
    for (int64_t i = 0; made.pixels && i < cell[0] * cell[1]; i++) {
        const int64_t row = i / cell[0];
        const double x = fabs((double)(2 * (i % cell[0]) + 1) / (double)cell[0] - 1);
        const double y = fabs((double)(2 * row + 1) / (double)cell[1] - 1);
        const double radius = diamond ? x + y : fmax(x, y);
        made.pixels[i] = radius >= inner && radius <= 1 ? color : 0;
    }
    return made;
}

/* Names share many of their tiles, so each sprite is made once. The last is the mark. */
static void make_sprites(canvas *picture, const wfc_stack *stacks) {
    wfc_pool *pool = &picture->stage->pool;
    const wfc_raster *output = &picture->stage->scene->output;
    const uint32_t layers = picture->map->layer_count;
    const size_t count = (size_t)output->name_count * layers;
    wfc_interner kinds = {.pool = pool};
    size_t *firsts = wfc_pool_array(pool, count, sizeof *firsts); /* by kind */
    sprite *sprites = picture->sprites = wfc_pool_zeroed(pool, count + 1, sizeof *sprites);
    for (size_t i = 0; !pool->failed && i < count; i++) {
        const uint32_t key[2] = {(uint32_t)(i % layers), stacks[i / layers].cells[i % layers]};
        const uint32_t known = kinds.count;
        const uint32_t kind = wfc_intern(&kinds, key, sizeof key);
        if (kind == known) {
            firsts[kind] = i;
            sprites[i] = make_sprite(picture, &picture->map->layers[key[0]], key[1]);
        } else if (kind != WFC_NO_KEY && key[1] != 0) {
            sprites[i] = sprites[firsts[kind]];
        }
        if (key[0] == 0 && strcmp(output->names[i / layers], WFC_NAME_UNDECIDED) == 0) {
            sprites[i] = make_patch(
                picture, wfc_rgb(picture->stage->scene->black_background ? 0 : WFC_INK_UNDECIDED),
                false);
        }
        const int64_t bottom = sprites[i].at[1] + sprites[i].size[1];
        picture->reach[0] =
            sprites[i].at[1] < picture->reach[0] ? sprites[i].at[1] : picture->reach[0];
        picture->reach[1] = bottom > picture->reach[1] ? bottom : picture->reach[1];
    }
    if (!pool->failed) {
        sprites[count] = make_patch(picture, wfc_rgb(WFC_INK_MARK), true);
    }
}

static void draw_sprite(const canvas *picture, const sprite *shown, const int64_t at[2]) {
    int64_t corner[2];
    corner_of(picture, at, corner);
    const int64_t width = (int64_t)picture->size[0];
    const int64_t left = corner[0] + shown->at[0];
    const int64_t top = corner[1] + shown->at[1] - picture->top;
    for (int64_t y = top < 0 ? -top : 0; y < shown->size[1] && top + y < picture->band_height;
         y++) {
        uint32_t *row = picture->band + (top + y) * width;
        for (int64_t x = left < 0 ? -left : 0; x < shown->size[0] && left + x < width; x++) {
            row[left + x] = wfc_color_over(shown->pixels[x + y * shown->size[0]], row[left + x]);
        }
    }
}

static void draw_layer(const canvas *picture, uint32_t layer) {
    const uint32_t *values = picture->stage->scene->output.values;
    line cells = line_number(picture, 0);
    for (int64_t number = 1; cells.count >= 0; cells = line_number(picture, number++)) {
        int64_t corner[2];
        corner_of(picture, cells.at, corner);
        const bool seen = corner[1] + picture->reach[1] > picture->top &&
                          corner[1] + picture->reach[0] < picture->top + picture->band_height;
        for (int64_t i = 0; seen && i < cells.count; i++) {
            const int64_t at[2] = {cells.at[0] + i * cells.step[0],
                                   cells.at[1] + i * cells.step[1]};
            const size_t name = values[at[0] + at[1] * picture->cells[0]];
            draw_sprite(picture, &picture->sprites[name * picture->map->layer_count + layer], at);
        }
    }
}

static const uint32_t *picture_row(void *context, uint32_t y) {
    canvas *picture = context;
    const wfc_scene *scene = picture->stage->scene;
    const uint32_t layers = picture->map->layer_count;
    if (picture->top < 0 || y < picture->top || y >= picture->top + picture->band_height) {
        picture->top = y;
        memset(picture->band, 0,
               (size_t)picture->band_height * picture->size[0] * sizeof *picture->band);
        for (uint32_t layer = 0; layer < layers; layer++) {
            draw_layer(picture, layer);
        }
        for (size_t i = 0; i < scene->mark_count; i++) {
            const int64_t cell = scene->marks[i].cell;
            draw_sprite(picture, &picture->sprites[(size_t)scene->output.name_count * layers],
                        (int64_t[]){cell % picture->cells[0], cell / picture->cells[0]});
        }
    }
    return wfc_scene_stopped(scene) ? NULL
                                    : picture->band + (size_t)(y - picture->top) * picture->size[0];
}

/* Whether the cells just fill the picture, and every sprite keeps within its own. */
static bool is_mosaic(const canvas *picture) {
    const wfc_scene *scene = picture->stage->scene;
    const int64_t *cell = picture->cell;
    bool within = picture->map->kind == WFC_MAP_ORTHOGONAL && scene->mark_count == 0 &&
                  (int64_t)picture->size[0] == picture->cells[0] * cell[0] &&
                  (int64_t)picture->size[1] == picture->cells[1] * cell[1] &&
                  picture->reach[0] >= -cell[1] && picture->reach[1] <= 0;
    for (size_t i = 0; within && i < (size_t)scene->output.name_count * picture->map->layer_count;
         i++) {
        const sprite *shown = &picture->sprites[i];
        within = shown->at[0] >= 0 && shown->at[0] + shown->size[0] <= cell[0];
    }
    return within;
}

/* Draws the cell as the only one of a picture. */
static bool draw_piece(void *context, size_t cell, uint32_t *pixels) {
    canvas piece = *(const canvas *)context;
    const size_t name = piece.stage->scene->output.values[cell];
    piece.band = pixels;
    piece.size[0] = (uint64_t)piece.cell[0];
    piece.band_height = piece.cell[1];
    piece.top = 0;
    for (uint32_t layer = 0; layer < piece.map->layer_count; layer++) {
        draw_sprite(&piece, &piece.sprites[name * piece.map->layer_count + layer],
                    (int64_t[]){0, 0});
    }
    return true;
}

wfc_status wfc_write_map_picture(wfc_staged_scene *stage) {
    canvas picture;
    WFC_TRY(plan(stage, &picture));
    const wfc_stack *stacks = wfc_stage_stacks(stage);
    if (stacks) {
        picture.first_shifted = wfc_stage_first_shifted(stage, stacks);
        make_sprites(&picture, stacks);
    }
    if (picture.sprites && !stage->pool.failed && is_mosaic(&picture)) {
        const wfc_png_mosaic mosaic = {
            stage->scene, {picture.map->cell[0], picture.map->cell[1]}, draw_piece, &picture};
        return wfc_write_png_mosaic(stage->path, &mosaic, stage->error);
    }
    const uint64_t height = BAND_PIXELS / picture.size[0];
    picture.band_height = (int64_t)(height < picture.size[1] ? height : picture.size[1]);
    picture.band = wfc_pool_array(&stage->pool, (size_t)picture.band_height * picture.size[0],
                                  sizeof *picture.band);
    const wfc_png_rows rows = {
        {(uint32_t)picture.size[0], (uint32_t)picture.size[1]}, picture_row, &picture};
    return stage->pool.failed ? wfc_out_of_memory(stage->error)
                              : wfc_write_png_rows(stage->path, rows, stage->error);
}
