#include "formats/syntax/color.h"
#include "formats/syntax/packing.h"
#include "formats/syntax/vox.h"

#include <string.h>

enum {
    WORD = 4,
    FILE_HEADER = 2 * WORD,
    CHUNK_HEADER = 3 * WORD, /* its id, and the sizes of its content and of its children */
};

typedef struct chunks {
    wfc_bytes size;
    wfc_bytes voxels;
    wfc_bytes palette;
    uint32_t model_count;
} chunks;

/* A chunk's children follow its content, so one pass meets them all. */
static bool find_chunks(wfc_reader *reader, chunks *found) {
    const wfc_bytes file = reader->bytes;
    if (file.size < FILE_HEADER || memcmp(file.data, "VOX ", WORD) != 0) {
        return WFC_FAIL(reader, 0, "not a MagicaVoxel model");
    }
    for (size_t at = FILE_HEADER; at < file.size;) {
        const char *id = file.data + at;
        if (file.size - at < CHUNK_HEADER ||
            wfc_little_endian(id + WORD) > file.size - at - CHUNK_HEADER) {
            return WFC_FAIL(reader, 0, "the model is cut short, in the chunk at byte %zu", at);
        }
        const wfc_bytes content = {id + CHUNK_HEADER, wfc_little_endian(id + WORD)};
        if (memcmp(id, "SIZE", WORD) == 0) {
            found->size = content;
        } else if (memcmp(id, "XYZI", WORD) == 0) {
            found->voxels = content;
            found->model_count++;
        } else if (memcmp(id, "RGBA", WORD) == 0) {
            found->palette = content;
        }
        at += CHUNK_HEADER + content.size;
    }
    if (found->model_count != 1) {
        return WFC_FAIL(reader, 0,
                        "the file has %u models, not one; merge them, or export each alone",
                        found->model_count);
    }
    return (found->size.size >= WFC_AXES * WORD && found->voxels.size >= WORD &&
            wfc_little_endian(found->voxels.data) < found->voxels.size / WORD) ||
           WFC_FAIL(reader, 0, "the model's size or voxels are cut short");
}

/* Without a palette: a cube of six levels, less black; then ramps of red, green, blue and grey. */
static uint32_t default_color(uint32_t index) {
    static const uint8_t RAMP[] = {0xee, 0xdd, 0xbb, 0xaa, 0x88, 0x77, 0x55, 0x44, 0x22, 0x11};
    static const uint32_t CHANNELS[] = {0x010000, 0x000100, 0x000001, 0x010101};
    const uint32_t cube = 6 * 6 * 6 - 1;
    if (index < cube) {
        return wfc_rgb(0xffffff - 0x33 * (index / 36 << 16 | index / 6 % 6 << 8 | index % 6));
    }
    return wfc_rgb(RAMP[(index - cube) % 10] * CHANNELS[(index - cube) / 10]);
}

/* `number` is not 0. */
static uint32_t color_of(const chunks *found, uint32_t number) {
    if (!found->palette.data || found->palette.size < (size_t)number * WORD) {
        return default_color(number - 1);
    }
    wfc_color color = {wfc_rgb(0)};
    memcpy(color.channels, found->palette.data + (size_t)(number - 1) * WORD, WFC_ALPHA);
    return color.bits;
}

bool wfc_parse_vox(wfc_reader *reader, wfc_raster *colors, wfc_raster *numbers) {
    chunks found = {0};
    if (!find_chunks(reader, &found)) {
        return false;
    }
    *colors = (wfc_raster){.file = reader->path};
    uint32_t *size = colors->size;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        size[axis] = wfc_little_endian(found.size.data + axis * WORD);
        if (size[axis] == 0 || size[axis] > WFC_MAX_VOX_SIDE) {
            return WFC_FAIL(reader, 0, "a model has from 1 to %d voxels a side, not %u",
                            WFC_MAX_VOX_SIDE, size[axis]);
        }
    }
    const size_t volume = (size_t)size[0] * size[1] * size[2];
    uint32_t *values = wfc_reader_array(reader, numbers ? 2 * volume : volume, sizeof *values);
    for (size_t i = 1; values && i <= wfc_little_endian(found.voxels.data); i++) {
        const uint8_t *voxel = (const uint8_t *)found.voxels.data + i * WORD;
        if (voxel[0] >= size[0] || voxel[1] >= size[1] || voxel[2] >= size[2]) {
            return WFC_FAIL(reader, 0, "voxel (%u, %u, %u) lies outside the model", voxel[0],
                            voxel[1], voxel[2]);
        }
        const size_t index =
            voxel[0] + size[0] * (size[1] - 1 - voxel[1] + (size_t)size[1] * voxel[2]);
        values[index] = voxel[3] == 0 ? 0 : color_of(&found, voxel[3]);
        if (numbers) {
            values[volume + index] = voxel[3];
        }
    }
    colors->values = values;
    if (values && numbers) {
        *numbers = *colors;
        numbers->values += volume;
    }
    return values != NULL;
}
