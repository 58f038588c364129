#include "formats/render/sprites.h"

#include "formats/syntax/color.h"

#include <math.h>
#include <string.h>

enum {
    UPRIGHT_ORIENTATIONS = 8, /* of a cube; an image seen from above cannot be tilted */
    KEPT_BLEND_PIXELS = 1 << 22,
    KEPT_BLENDS = 1 << 10,
};

static const double HEX_HEIGHT = 1.154701;

static size_t area(const wfc_sprites *sprites) {
    return (size_t)sprites->size[0] * sprites->size[1];
}

bool wfc_sprites_start(wfc_sprites *sprites) {
    wfc_pool *pool = &sprites->stage->pool;
    const uint32_t count = sprites->stage->model->entry_count;
    sprites->by_tile = wfc_pool_zeroed(pool, count, sizeof *sprites->by_tile);
    sprites->option_lists = (wfc_interner){.pool = pool};
    return !pool->failed;
}

wfc_point wfc_sprite_point(const wfc_sprites *sprites, double x, double y) {
    return (wfc_point){{(x - sprites->size[0] / 2.0) / sprites->unit[0],
                        (y - sprites->size[1] / 2.0) / sprites->unit[1], 0}};
}

static wfc_point pixel_point(const wfc_sprites *sprites, size_t pixel, double dx, double dy) {
    const size_t row = pixel / sprites->size[0];
    return wfc_sprite_point(sprites, (double)(pixel % sprites->size[0]) + dx, (double)row + dy);
}

static bool is_outside(const wfc_sprites *sprites, size_t pixel) {
    double depth = 0;
    if (sprites->stage->kind == WFC_GRID_HEX) {
        wfc_nearest_face(WFC_GRID_HEX, pixel_point(sprites, pixel, 0.5, 0.5), &depth);
    }
    return depth < -WFC_POINT_TOLERANCE;
}

void wfc_tile_span(const wfc_tile *tile, uint32_t span[2]) {
    span[0] = span[1] = 1;
    for (uint32_t part = 0; part < tile->part_count; part++) {
        for (uint32_t axis = 0; axis < 2; axis++) {
            const uint32_t reach = tile->parts[part].at[axis] + 1;
            span[axis] = reach > span[axis] ? reach : span[axis];
        }
    }
}

/* Each pixel is turned back to orientation 0, and looked up in the part's share of the image. */
static void draw_image(const wfc_sprites *sprites, const wfc_entry *entry, uint32_t *pixels) {
    const wfc_tile *tile = entry->tile;
    const wfc_grid_kind kind = sprites->stage->kind;
    const bool unique = tile->image_count > 1 && entry->orientation < tile->image_count;
    const wfc_raster *image = &tile->images[unique ? entry->orientation : 0];
    const uint32_t orientation = unique ? 0 : entry->orientation;
    const wfc_point axes[2] = {wfc_orient_point(kind, orientation, (wfc_point){{1, 0, 0}}),
                               wfc_orient_point(kind, orientation, (wfc_point){{0, 1, 0}})};
    const double extent[2] = {1, kind == WFC_GRID_HEX ? HEX_HEIGHT : 1};
    uint32_t span[2];
    wfc_tile_span(tile, span);
    for (size_t pixel = 0; pixel < area(sprites); pixel++) {
        const wfc_point point = pixel_point(sprites, pixel, 0.5, 0.5);
        size_t source[2];
        for (uint32_t axis = 0; axis < 2; axis++) {
            const double own = point.at[0] * axes[axis].at[0] + point.at[1] * axes[axis].at[1];
            const double share = fmin(fmax(own / extent[axis] + 0.5, 0), 1 - 1e-9);
            const double at = (entry->shape.at[axis] + share) * image->size[axis] / span[axis];
            source[axis] = at < image->size[axis] ? (size_t)at : image->size[axis] - 1;
        }
        pixels[pixel] =
            is_outside(sprites, pixel) ? 0 : image->values[source[0] + image->size[0] * source[1]];
    }
}

static uint32_t sketch_at(const wfc_sprites *sprites, size_t pixel, double dx, double dy) {
    return wfc_sketch_color(&sprites->sketch, pixel_point(sprites, pixel, dx, dy));
}

/* Four samples smooth a pixel, but most are plain, and two that agree say so. */
static uint32_t smooth_pixel(const wfc_sprites *sprites, size_t pixel) {
    const uint32_t first = sketch_at(sprites, pixel, 0.25, 0.25);
    const uint32_t last = sketch_at(sprites, pixel, 0.75, 0.75);
    if (first == last) {
        return first;
    }
    wfc_blend blend = {0};
    wfc_blend_add(&blend, first, 1);
    wfc_blend_add(&blend, last, 1);
    wfc_blend_add(&blend, sketch_at(sprites, pixel, 0.25, 0.75), 1);
    wfc_blend_add(&blend, sketch_at(sprites, pixel, 0.75, 0.25), 1);
    return wfc_blend_color(&blend);
}

static void draw_sketch(const wfc_sprites *sprites, uint32_t *pixels) {
    for (size_t pixel = 0; pixel < area(sprites); pixel++) {
        pixels[pixel] = is_outside(sprites, pixel) ? 0 : smooth_pixel(sprites, pixel);
    }
}

static const uint32_t *sprite_of_tile(wfc_sprites *sprites, wfc_tile_id tile) {
    if (sprites->by_tile[tile]) {
        return sprites->by_tile[tile];
    }
    wfc_staged_scene *stage = sprites->stage;
    const wfc_entry *entry = &stage->model->entries[tile];
    const bool tilted = stage->kind != WFC_GRID_HEX && entry->orientation >= UPRIGHT_ORIENTATIONS;
    uint32_t *pixels = wfc_pool_array(&stage->pool, area(sprites), sizeof *pixels);
    if (pixels && entry->tile->image_count > 0 && !tilted) {
        draw_image(sprites, entry, pixels);
    } else if (pixels && wfc_sketch_make(&sprites->sketch, stage, tile, false)) {
        draw_sketch(sprites, pixels);
    } else {
        return NULL;
    }
    sprites->by_tile[tile] = pixels;
    return pixels;
}

static bool blend_options(wfc_sprites *sprites, uint32_t count, uint32_t *blended) {
    const wfc_staged_scene *stage = sprites->stage;
    const bool black = stage->scene->black_background && count == stage->model->entry_count;
    const uint32_t plain = wfc_rgb(black ? 0 : WFC_INK_UNDECIDED);
    for (uint32_t i = 0; i < count; i++) {
        if (!sprite_of_tile(sprites, stage->options[i])) {
            return false;
        }
    }
    for (size_t pixel = 0; pixel < area(sprites); pixel++) {
        wfc_blend blend = {0};
        for (uint32_t i = 0; i < count; i++) {
            const wfc_tile_id tile = stage->options[i];
            wfc_blend_add(&blend, sprites->by_tile[tile][pixel], stage->shares[tile]);
        }
        const bool is_plain = (black || count == 0) && !is_outside(sprites, pixel);
        blended[pixel] = is_plain ? plain : wfc_blend_color(&blend);
    }
    return true;
}

const uint32_t *wfc_sprite_of_cell(wfc_sprites *sprites, size_t cell) {
    const wfc_staged_scene *stage = sprites->stage;
    const wfc_tile_id tile = wfc_stage_tile(stage, cell);
    if (tile != WFC_TILE_UNDECIDED) {
        return tile == WFC_TILE_REMOVED ? NULL : sprite_of_tile(sprites, tile);
    }
    const uint32_t count =
        stage->options ? wfc_solver_options(stage->scene->solver, (uint32_t)cell, stage->options)
                       : 0;
    wfc_interner *kept = &sprites->option_lists;
    const size_t bytes = count * sizeof *stage->options;
    const void *key = count > 0 ? (const void *)stage->options : "";
    const uint32_t known = wfc_intern_find(kept, key, bytes);
    if (known != WFC_NO_KEY) {
        return sprites->blends + known * area(sprites);
    }
    const size_t start = kept->count * area(sprites);
    if (!wfc_pool_reserve(kept->pool, &sprites->blends, &sprites->blend_capacity,
                          start + area(sprites), sizeof *sprites->blends) ||
        !blend_options(sprites, count, sprites->blends + start)) {
        return NULL;
    }
    if (start < KEPT_BLEND_PIXELS && kept->count < KEPT_BLENDS) {
        wfc_intern(kept, key, bytes);
    }
    return sprites->blends + start;
}
