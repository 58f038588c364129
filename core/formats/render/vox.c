/* MagicaVoxel's .vox, version 150: one model of at most 256 voxels a side, in 255 colours. */
#include "formats/syntax/vox.h"
#include "formats/render/instances.h"
#include "formats/syntax/color.h"
#include "formats/syntax/packing.h"
#include "rules/box.h"
#include "support/origin.h"

#include <stdlib.h>

enum {
    VERSION = 150,
    WORD = 4,
    CHUNK_HEADER = 3 * WORD,
};

typedef struct voxel {
    uint8_t x;
    uint8_t y;
    uint8_t z;
    uint8_t color;
} voxel;

typedef struct model {
    wfc_staged_scene *stage;
    uint32_t scale[WFC_AXES]; /* voxels to a cell */
    wfc_palette palette;      /* number 0 is no voxel */
    uint8_t **blocks;         /* by tile: its voxels' colours, or NULL until it is first met */
    voxel *voxels;
    size_t count;
    size_t capacity;
} model;

/* Once the palette is full, a new colour takes the nearest. */
static uint8_t color_number(wfc_palette *palette, uint32_t color) {
    const wfc_color wanted = {color};
    uint32_t number = wanted.channels[WFC_ALPHA] == 0 ? 0 : wfc_palette_number(palette, color);
    const bool full = number == WFC_PALETTE_SIZE;
    int least = INT32_MAX;
    for (uint32_t i = 1; full && i < WFC_PALETTE_SIZE; i++) {
        const wfc_color known = {palette->colors[i]};
        int distance = 0;
        for (uint32_t channel = 0; channel < WFC_CHANNELS; channel++) {
            distance += abs(known.channels[channel] - wanted.channels[channel]);
        }
        number = distance < least ? i : number;
        least = distance < least ? distance : least;
    }
    return (uint8_t)number;
}

static const uint8_t *block_of(model *vox, wfc_tile_id tile) {
    if (vox->blocks[tile]) {
        return vox->blocks[tile];
    }
    const wfc_raster colors = wfc_tile_voxels(vox->stage, tile, vox->scale[0]);
    const size_t volume = wfc_box_volume(vox->scale);
    uint8_t *block = colors.values ? wfc_pool_array(&vox->stage->pool, volume, 1) : NULL;
    for (size_t i = 0; block && i < volume; i++) {
        block[i] = color_number(&vox->palette, colors.values[i]);
    }
    vox->blocks[tile] = block;
    return block;
}

static void add_block(model *vox, size_t cell, const uint8_t *block) {
    const uint32_t *size = vox->stage->scene->output.size;
    const uint32_t *scale = vox->scale;
    if (!block || !wfc_pool_reserve(&vox->stage->pool, &vox->voxels, &vox->capacity,
                                    vox->count + wfc_box_volume(scale), sizeof *vox->voxels)) {
        return;
    }
    const size_t left = cell % size[0] * scale[0];
    const size_t back = (size[1] - cell / size[0] % size[1]) * scale[1] - 1;
    const size_t floor = cell / size[0] / size[1] * scale[2];
    for (size_t z = 0; z < scale[2]; z++) {
        for (size_t y = 0; y < scale[1]; y++) {
            for (size_t x = 0; x < scale[0]; x++, block++) {
                vox->voxels[vox->count] =
                    (voxel){(uint8_t)(left + x), (uint8_t)(back - y), (uint8_t)(floor + z), *block};
                vox->count += *block != 0;
            }
        }
    }
}

static void build(model *vox) {
    wfc_staged_scene *stage = vox->stage;
    wfc_palette_number(&vox->palette, 0);
    if (stage->flat) {
        const uint32_t *colors = wfc_stage_flat_colors(stage);
        for (size_t cell = 0; colors && cell < stage->cell_count; cell++) {
            const uint8_t number = color_number(&vox->palette, colors[cell]);
            add_block(vox, cell, &number);
        }
        return;
    }
    vox->blocks = wfc_pool_zeroed(&stage->pool, stage->model->entry_count, sizeof *vox->blocks);
    for (size_t cell = 0; vox->blocks && cell < stage->cell_count; cell++) {
        const wfc_tile_id tile = wfc_stage_tile(stage, cell);
        add_block(vox, cell, tile < WFC_MAX_TILES ? block_of(vox, tile) : NULL);
    }
}

static void put_chunk_header(FILE *stream, const char *id, size_t content, size_t children) {
    fputs(id, stream);
    wfc_put_little_endian(stream, content);
    wfc_put_little_endian(stream, children);
}

static void put_model(FILE *stream, const model *vox) {
    const size_t size_bytes = WFC_AXES * WORD;
    const size_t voxel_bytes = WORD + vox->count * sizeof *vox->voxels;
    const size_t palette_bytes = WFC_PALETTE_SIZE * WORD;
    fputs("VOX ", stream);
    wfc_put_little_endian(stream, VERSION);
    put_chunk_header(stream, "MAIN", 0,
                     3 * CHUNK_HEADER + size_bytes + voxel_bytes + palette_bytes);
    put_chunk_header(stream, "SIZE", size_bytes, 0);
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        wfc_put_little_endian(stream, vox->stage->scene->output.size[axis] * vox->scale[axis]);
    }
    put_chunk_header(stream, "XYZI", voxel_bytes, 0);
    wfc_put_little_endian(stream, vox->count);
    if (vox->count > 0) {
        fwrite(vox->voxels, sizeof *vox->voxels, vox->count, stream);
    }
    /* The chunk starts with colour 1, and its last entry is unused. */
    put_chunk_header(stream, "RGBA", palette_bytes, 0);
    fwrite(vox->palette.colors + 1, WORD, WFC_PALETTE_SIZE - 1, stream);
    wfc_put_little_endian(stream, 0);
}

wfc_status wfc_vox_fits(const wfc_staged_scene *stage) {
    const uint32_t *size = stage->scene->output.size;
    const wfc_art *art = stage->scene->document->art;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        const uint32_t most =
            WFC_MAX_VOX_SIDE / (art->solids == WFC_SOLIDS_VOXELS ? art->voxel_size[axis] : 1);
        if (size[axis] > most) {
            return WFC_REFUSE(stage->error, "%s: a .vox model has at most %u cells a side, not %u",
                              stage->path, most, size[axis]);
        }
    }
    return WFC_OK;
}

/* That of the tiles' own voxels, or else the finest sketch that fits. */
static void choose_scale(model *vox) {
    const wfc_staged_scene *stage = vox->stage;
    const wfc_art *art = stage->scene->document->art;
    uint32_t side = wfc_sketch_voxels(stage);
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        while (stage->scene->output.size[axis] * side > WFC_MAX_VOX_SIDE) {
            side -= 2;
        }
    }
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        vox->scale[axis] =
            art->solids == WFC_SOLIDS_VOXELS && !stage->flat ? art->voxel_size[axis] : side;
    }
}

wfc_status wfc_write_vox(wfc_staged_scene *stage) {
    WFC_TRY(wfc_vox_fits(stage));
    model vox = {.stage = stage};
    choose_scale(&vox);
    build(&vox);
    if (stage->pool.failed) {
        return wfc_out_of_memory(stage->error);
    }
    wfc_file_writer file;
    WFC_TRY(wfc_file_begin(&file, stage->path, stage->error));
    put_model(file.stream, &vox);
    return wfc_file_commit(&file, stage->error);
}
