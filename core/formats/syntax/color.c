#include "formats/syntax/color.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "support/array.h"

uint32_t wfc_rgb(uint32_t hex) {
    return (wfc_color){.channels = {(uint8_t)(hex >> 16), (uint8_t)(hex >> 8), (uint8_t)hex, 255}}
        .bits;
}

bool wfc_color_parse(const char *text, uint32_t *color) {
    const size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 6 && digits != 8) || text[digits + 1] != '\0') {
        return false;
    }
    const uint32_t hex = (uint32_t)strtoul(text + 1, NULL, 16);
    wfc_color parsed = {wfc_rgb(digits == 8 ? hex >> 8 : hex)};
    parsed.channels[WFC_ALPHA] = digits == 8 ? (uint8_t)hex : 255;
    *color = wfc_color_as_seen(parsed.bits);
    return true;
}

size_t wfc_color_format(uint32_t color, char text[WFC_COLOR_TEXT_SIZE]) {
    static const char DIGITS[] = "0123456789abcdef";
    const wfc_color parts = {color};
    text[0] = '#';
    for (size_t channel = 0; channel < WFC_CHANNELS; channel++) {
        text[2 * channel + 1] = DIGITS[parts.channels[channel] / 16];
        text[2 * channel + 2] = DIGITS[parts.channels[channel] % 16];
    }
    const size_t length = strlen(parts.channels[WFC_ALPHA] == 255 ? "#rrggbb" : "#rrggbbaa");
    text[length] = '\0';
    return length;
}

uint32_t wfc_color_for_name(const char *name, uint32_t number) {
    static const char *const KNOWN[][2] = {
        {"air", "#00000000"}, {"empty", "#00000000"}, {"none", "#00000000"}, {"grass", "#7cb65c"},
        {"land", "#7cb65c"},  {"forest", "#3c7a48"},  {"water", "#4a90c8"},  {"sea", "#4a90c8"},
        {"deep", "#2d5f9a"},  {"sand", "#e6d49a"},    {"dirt", "#9a7350"},   {"rock", "#85858c"},
        {"stone", "#85858c"}, {"snow", "#f2f5f7"},    {"wall", "#4a4f5c"},   {"floor", "#d9d2c0"},
    };
    wfc_color color = {0};
    for (size_t i = 0; i < WFC_COUNT_OF(KNOWN); i++) {
        name = strcasecmp(name, KNOWN[i][0]) == 0 ? KNOWN[i][1] : name;
    }
    if (wfc_color_parse(name, &color.bits)) {
        return color.bits;
    }
    /* Hues a golden angle apart, in three shades. */
    const double hue = 0.6 + number * 2.399963;
    for (uint32_t channel = 0; channel < WFC_ALPHA; channel++) {
        const double tint = 62 * cos(hue - channel * 2.094395);
        color.channels[channel] = (uint8_t)(178 - 30.0 * (number % 3) + tint);
    }
    color.channels[WFC_ALPHA] = 255;
    return color.bits;
}

uint32_t wfc_blend_color(const wfc_blend *blend) {
    wfc_color mean = {0};
    const double cover = blend->sums[WFC_ALPHA];
    for (uint32_t channel = 0; channel < WFC_CHANNELS && cover > 0; channel++) {
        const double total = channel == WFC_ALPHA ? blend->weight : cover;
        mean.channels[channel] = (uint8_t)lrint(blend->sums[channel] / total);
    }
    return mean.bits;
}

uint32_t wfc_color_mix(uint32_t top, uint32_t bottom) {
    const wfc_color upper = {top};
    wfc_color mixed = {bottom};
    /* Both shares are out of 255 * 255. */
    const uint32_t over = 255U * upper.channels[WFC_ALPHA];
    const uint32_t under = (255U - upper.channels[WFC_ALPHA]) * mixed.channels[WFC_ALPHA];
    const uint32_t cover = over + under;
    for (uint32_t channel = 0; channel < WFC_ALPHA && cover > 0; channel++) {
        mixed.channels[channel] = (uint8_t)((over * upper.channels[channel] +
                                             under * mixed.channels[channel] + cover / 2) /
                                            cover);
    }
    mixed.channels[WFC_ALPHA] = (uint8_t)((cover + 127) / 255);
    return mixed.bits;
}

uint32_t wfc_palette_add(wfc_palette *palette, uint32_t color, uint32_t slot) {
    if (palette->count == WFC_PALETTE_SIZE) {
        return WFC_PALETTE_SIZE;
    }
    palette->colors[palette->count] = color;
    palette->slots[slot] = (uint16_t)++palette->count;
    return palette->count - 1;
}
