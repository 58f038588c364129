/* Warnings about samples that are valid, but will not give what their maker expects. */
#include "formats/rulesets/samples.h"
#include "formats/syntax/color.h"
#include "formats/syntax/unicode.h"
#include "rules/box.h"
#include "support/array.h"
#include "support/origin.h"
#include "support/suggest.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    SLIGHT_STEP = 16,     /* in one channel: less than an artist would choose between two colours */
    BLEND_ERROR = 2,      /* what rounding does to an even ramp */
    FEWEST_BORDERS = 5,   /* with fewer along an axis, wide gaps are just plain art */
    NOISY_COLORS = 32,    /* pixel art with fewer has none to spare for noise */
    COMPARED_NAMES = 256, /* each is compared with all, and more are codes rather than words */
    SHORTEST_WORD = 4,    /* "a" and "A", or "sea" and "sky", differ on purpose */
    MANY_IDS = 12,        /* so many numbers are a tileset's, with its edges and corners */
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

/* The places along one axis at which any line of pixels changes colour. */
typedef struct borders {
    uint32_t count;
    uint32_t last;
    uint32_t least_gap;
    uint32_t whole_divisor; /* of the places, and the image's side */
} borders;

static bool changes_at(const wfc_raster *image, uint32_t axis, uint32_t at) {
    const size_t step = axis == 0 ? 1 : image->size[0];
    const size_t across = axis == 0 ? image->size[0] : 1;
    const uint32_t *pixel = image->values + at * step;
    for (size_t i = 0; i < image->size[1 - axis]; i++) {
        if (pixel[i * across] != (pixel - step)[i * across]) {
            return true;
        }
    }
    return false;
}

static borders borders_along(const wfc_raster *image, uint32_t axis) {
    borders found = {.least_gap = UINT32_MAX, .whole_divisor = image->size[axis]};
    for (uint32_t at = 1; at < image->size[axis] && found.least_gap > 1; at++) {
        if (changes_at(image, axis, at)) {
            if (found.count++ > 0) {
                const uint32_t gap = at - found.last;
                found.least_gap = gap < found.least_gap ? gap : found.least_gap;
            }
            found.whole_divisor = common_divisor(at, found.whole_divisor);
            found.last = at;
        }
    }
    return found;
}

static bool warn_of_enlargement(wfc_reader *reader, const wfc_raster *image) {
    const borders x = borders_along(image, 0);
    const borders y = borders_along(image, 1);
    const uint32_t side = common_divisor(x.whole_divisor, y.whole_divisor);
    if (side > 1 && image->size[0] > 4 * side && x.count + y.count > 0) {
        WFC_WARN(reader, 0,
                 "the image looks enlarged %u times, so patterns will see little but plain "
                 "blocks; give --tile-size %u, or scale it down",
                 side, side);
        return true;
    }
    const uint32_t least = x.least_gap < y.least_gap ? x.least_gap : y.least_gap;
    const bool coarse = least > 1 && x.count >= FEWEST_BORDERS && y.count >= FEWEST_BORDERS;
    if (coarse) {
        WFC_WARN(reader, 0,
                 "the image looks enlarged about %u times, and then cropped or stretched, so "
                 "patterns will see little but plain blocks; scale it down to its own pixels",
                 least);
    }
    return coarse;
}

/* Whether a pixel is nearly the one before it, or nearly half way from that to the next. */
static bool is_blurred(const uint32_t *pixel) {
    const wfc_color before = {pixel[-1]};
    const wfc_color here = {pixel[0]};
    const wfc_color after = {pixel[1]};
    bool near = true;
    bool between = true;
    for (uint32_t channel = 0; channel < WFC_CHANNELS; channel++) {
        const int step = here.channels[channel] - before.channels[channel];
        near = near && abs(step) <= SLIGHT_STEP;
        between =
            between && abs(after.channels[channel] - here.channels[channel] - step) <= BLEND_ERROR;
    }
    return near || between;
}

/* Many colours, and at least a third of the steps from pixel to pixel not meant by the artist. */
static bool is_noisy(const wfc_raster *image) {
    wfc_palette palette = {0};
    size_t steps = 0;
    size_t slight = 0;
    for (size_t i = 1; i + 1 < wfc_box_volume(image->size); i++) {
        if (image->values[i] != image->values[i - 1]) {
            wfc_palette_number(&palette, image->values[i]);
            steps++;
            slight += is_blurred(&image->values[i]);
        }
    }
    return palette.count >= NOISY_COLORS && 3 * slight >= steps;
}

void wfc_warn_of_image(wfc_reader *reader, const wfc_raster *image) {
    if (!warn_of_enlargement(reader, image) && is_noisy(image)) {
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

/* A whole number without the zeros that do not count: "07" and "7.0" give "7". */
static const char *plain_number(wfc_reader *reader, const char *name) {
    const size_t digits = strspn(name, "0123456789");
    const char *rest = name + digits;
    rest += *rest == '.' ? 1 + strspn(rest + 1, "0") : 0;
    if (digits == 0 || *rest != '\0') {
        return NULL;
    }
    const size_t zeros = strspn(name, "0") < digits ? strspn(name, "0") : digits - 1;
    return wfc_reader_text(reader, name + zeros, digits - zeros);
}

static bool is_slip_of(const char *name, const name_use *use, const char *other,
                       const name_use *other_use) {
    const size_t length = strlen(name);
    if ((length > 1 || isdigit((unsigned char)name[0])) &&
        strcasecmp(use->folded, other_use->folded) == 0) {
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
        const char *number = plain_number(examples->reader, names->keys[name]);
        uses[name].folded = number ? number : wfc_fold_text(examples->reader, names->keys[name]);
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

/* Whether the name ends as "corner 2", "wall_left" or "roadNE" does. */
static bool has_direction(const char *name) {
    static const char *const ENDINGS[] = {
        "left",       "right",    "top", "bottom", "up", "down", "north", "south", "east", "west",
        "horizontal", "vertical", "n",   "s",      "e",  "w",    "ne",    "nw",    "se",   "sw",
        "ns",         "ew",       "tl",  "tr",     "bl", "br",   "h",     "v"};
    const size_t length = strlen(name);
    bool found = length > 2 && name[length - 2] == ' ' && strchr("01234567", name[length - 1]);
    for (size_t i = 0; !found && i < WFC_COUNT_OF(ENDINGS); i++) {
        if (length > strlen(ENDINGS[i])) {
            const char *ending = name + length - strlen(ENDINGS[i]);
            const bool parted = strchr(" _-.", ending[-1]) || (islower((unsigned char)ending[-1]) &&
                                                               isupper((unsigned char)ending[0]));
            found = parted && strcasecmp(ending, ENDINGS[i]) == 0;
        }
    }
    return found;
}

void wfc_warn_of_directions(wfc_examples *examples) {
    const wfc_art *art = examples->document->art;
    const char *directed[2] = {NULL, NULL};
    uint32_t ids = 0;
    if (art->options.symmetry_given || art->options.symmetry == 1) {
        return;
    }
    for (uint32_t i = 0; i < art->sample_names.count; i++) {
        const char *name = art->sample_names.keys[i];
        ids += name[0] != '\0' && name[strspn(name, "0123456789")] == '\0';
        if (!directed[1] && has_direction(name)) {
            directed[directed[0] != NULL] = name;
        }
    }
    const char *which = directed[1]
                            ? wfc_reader_print(examples->reader, "\"%.80s\" and \"%.80s\" seem to",
                                               directed[0], directed[1])
                            : "a tileset's ids often";
    if (which && (directed[1] || ids >= MANY_IDS)) {
        WFC_WARN(examples->reader, 0,
                 "the sample is also learnt turned and mirrored, but its names stay as they are, "
                 "and %s have a direction; give --symmetry 1, or --symmetry 8 if they have none",
                 which);
    }
}
