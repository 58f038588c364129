/* Colours as a wfc_raster holds them, and palettes of them. */
#ifndef WFC_FORMATS_COLOR_H
#define WFC_FORMATS_COLOR_H

#include <wfckit/base.h>

enum {
    WFC_ALPHA = 3,
    WFC_CHANNELS = 4,
    WFC_COLOR_TEXT_SIZE = sizeof "#rrggbbaa",
    WFC_PALETTE_SIZE = 256,
    WFC_PALETTE_SLOTS = 1024,
};

typedef union wfc_color {
    uint32_t bits;
    uint8_t channels[WFC_CHANNELS];
} wfc_color;

/* The opaque colour 0xRRGGBB. */
uint32_t wfc_rgb(uint32_t hex);

/* Editors leave any colour under a pixel that cannot be seen. Readers make all such pixels 0. */
static inline uint32_t wfc_color_as_seen(uint32_t color) {
    return (wfc_color){color}.channels[WFC_ALPHA] == 0 ? 0 : color;
}

/* "#rrggbb", which is opaque, or "#rrggbbaa". */
bool wfc_color_parse(const char *text, uint32_t *color);
/* Returns the length. */
size_t wfc_color_format(uint32_t color, char text[WFC_COLOR_TEXT_SIZE]);

/* A colour for a name that was given none: the one that it spells or suggests, such as green for
 * "grass" and clear for "air", or else one that stands apart from those of nearby `number`s. */
uint32_t wfc_color_for_name(const char *name, uint32_t number);

/* A weighted mean of colours, in which clear ones add no hue. Starts zeroed. */
typedef struct wfc_blend {
    double sums[WFC_CHANNELS];
    double weight;
} wfc_blend;

static inline void wfc_blend_add(wfc_blend *blend, uint32_t color, double weight) {
    const wfc_color parts = {color};
    const double cover = weight * parts.channels[WFC_ALPHA];
    blend->sums[0] += cover * parts.channels[0];
    blend->sums[1] += cover * parts.channels[1];
    blend->sums[2] += cover * parts.channels[2];
    blend->sums[WFC_ALPHA] += cover;
    blend->weight += weight;
}

uint32_t wfc_blend_color(const wfc_blend *blend);

/* `top` painted over `bottom`. wfc_color_mix is the rare case, in which both show. */
uint32_t wfc_color_mix(uint32_t top, uint32_t bottom);

static inline uint32_t wfc_color_over(uint32_t top, uint32_t bottom) {
    const uint8_t alpha = (wfc_color){top}.channels[WFC_ALPHA];
    if (bottom == 0 || alpha == 255) {
        return top;
    }
    return alpha == 0 ? bottom : wfc_color_mix(top, bottom);
}

/* Colours numbered in the order in which they are met. Starts zeroed. */
typedef struct wfc_palette {
    uint32_t colors[WFC_PALETTE_SIZE];
    uint32_t count;
    uint16_t slots[WFC_PALETTE_SLOTS]; /* a colour's number plus 1, or 0 */
} wfc_palette;

/* Gives a colour the free slot, unless the palette is full. */
uint32_t wfc_palette_add(wfc_palette *palette, uint32_t color, uint32_t slot);

/* The colour's number, or WFC_PALETTE_SIZE if it is new and there is no room. */
static inline uint32_t wfc_palette_number(wfc_palette *palette, uint32_t color) {
    uint32_t slot = (color * 2654435761U) / (UINT32_MAX / WFC_PALETTE_SLOTS + 1);
    for (; palette->slots[slot] != 0; slot = (slot + 1) % WFC_PALETTE_SLOTS) {
        const size_t number = palette->slots[slot] - (size_t)1;
        if (palette->colors[number] == color) {
            return (uint32_t)number;
        }
    }
    return wfc_palette_add(palette, color, slot);
}

#endif
