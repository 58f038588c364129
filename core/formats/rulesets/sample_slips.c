/* Warnings about samples that are valid, but will not give what their maker expects. */
#include "formats/rulesets/samples.h"
#include "formats/syntax/color.h"
#include "formats/syntax/unicode.h"
#include "rules/box.h"
#include "support/origin.h"
#include "support/suggest.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    SLIGHT_STEP = 16,     /* in one channel: less than an artist would choose between two colours */
    NOISY_COLORS = 32,    /* pixel art with fewer has none to spare for noise */
    COMPARED_NAMES = 256, /* each is compared with all, and more are codes rather than words */
    SHORTEST_WORD = 4,    /* "a" and "A", or "sea" and "sky", differ on purpose */
    RARER_BY = 4,         /* a misspelling is this many times rarer than its word */
};

static uint32_t common_divisor(uint32_t a, uint32_t b) {
    while (b != 0) {
        const uint32_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

/* The side of the plain squares that the image is made of, or 0 if it is one colour. */
static uint32_t pixel_side(const wfc_raster *image) {
    const uint32_t width = image->size[0];
    uint32_t side = 0;
    for (uint32_t y = 0; y < image->size[1] && side != 1; y++) {
        const uint32_t *row = image->values + (size_t)y * width;
        for (uint32_t x = 1; x < width; x++) {
            side = row[x] != row[x - 1] ? common_divisor(x, side) : side;
        }
        if (y > 0 && memcmp(row, row - width, width * sizeof *row) != 0) {
            side = common_divisor(y, side);
        }
    }
    return side == 0 ? 0 : common_divisor(common_divisor(width, side), image->size[1]);
}

static bool differs_slightly(wfc_color a, wfc_color b) {
    bool slight = true;
    for (uint32_t channel = 0; channel < WFC_CHANNELS; channel++) {
        slight = slight && abs(a.channels[channel] - b.channels[channel]) <= SLIGHT_STEP;
    }
    return slight;
}

/* Many colours, and at least a third of the steps from pixel to pixel too slight to be meant. */
static bool is_noisy(const wfc_raster *image) {
    wfc_palette palette = {0};
    size_t steps = 0;
    size_t slight = 0;
    for (size_t i = 1; i < wfc_box_volume(image->size); i++) {
        if (image->values[i] != image->values[i - 1]) {
            wfc_palette_number(&palette, image->values[i]);
            steps++;
            slight +=
                differs_slightly((wfc_color){image->values[i]}, (wfc_color){image->values[i - 1]});
        }
    }
    return palette.count >= NOISY_COLORS && 3 * slight >= steps;
}

void wfc_warn_of_image(wfc_reader *reader, const wfc_raster *image) {
    const uint32_t side = pixel_side(image);
    if (side > 1 && image->size[0] > 4 * side) {
        WFC_WARN(reader, 0,
                 "the image looks enlarged %u times, so patterns will see little but plain "
                 "blocks; give --tile-size %u, or scale it down",
                 side, side);
    } else if (is_noisy(image)) {
        WFC_WARN(reader, 0,
                 "the image has many colours that barely differ, as from JPEG noise or smooth "
                 "scaling, so the output will copy it; reduce it to a few exact colours, or give "
                 "--tile-size if it shows a map of tiles");
    }
}

typedef struct name_use {
    size_t count;
    wfc_origin first;
    const char *folded;
} name_use;

static bool is_slip_of(const char *name, const name_use *use, const char *other,
                       const name_use *other_use) {
    const size_t length = strlen(name);
    if (length > 1 && strcasecmp(use->folded, other_use->folded) == 0) {
        return true;
    }
    if (length == 0 || strlen(other) < SHORTEST_WORD || use->count * RARER_BY > other_use->count ||
        name[0] == '#' || isdigit((unsigned char)name[length - 1])) {
        return false;
    }
    /* One letter changed for another often tells two tiles apart, as in "wallN" and "wallS". */
    const wfc_suggestion near = wfc_suggest_among(name, &other, 1);
    return near.best && near.distance == 1 &&
           (length != strlen(other) || strncmp(name, other, length - 1) != 0);
}

void wfc_warn_of_names(wfc_examples *examples) {
    const wfc_interner *names = &examples->document->art->sample_names;
    name_use uses[COMPARED_NAMES] = {0};
    if (names->count > COMPARED_NAMES) {
        return;
    }
    for (size_t i = 0; i < examples->count; i++) {
        const wfc_raster *example = &examples->rasters[i];
        for (size_t cell = 0; cell < wfc_box_volume(example->size); cell++) {
            name_use *use = &uses[example->values[cell]];
            use->first = use->count++ == 0 ? wfc_raster_origin(example, cell) : use->first;
        }
    }
    for (uint32_t name = 0; name < names->count; name++) {
        uses[name].folded = wfc_fold_text(examples->reader, names->keys[name]);
        if (!uses[name].folded) {
            return;
        }
    }
    for (uint32_t rare = 0; rare < names->count; rare++) {
        for (uint32_t other = 0; other < names->count; other++) {
            const bool commoner = uses[other].count > uses[rare].count ||
                                  (uses[other].count == uses[rare].count && other < rare);
            if (commoner &&
                is_slip_of(names->keys[rare], &uses[rare], names->keys[other], &uses[other])) {
                wfc_reader_warn(examples->reader, uses[rare].first,
                                "\"%.200s\" is a tile of its own; did you mean \"%.200s\"?",
                                names->keys[rare], names->keys[other]);
                break;
            }
        }
    }
}
