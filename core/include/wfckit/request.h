/* A request as written: what to make of a ruleset, by names. Like a ruleset it is plain data, and
 * these comments define it for the compiler and the checkers alike.
 *
 * An output is a wfc_raster of the request's size. For tiles it holds the names of ruleset.h; for a
 * sample, the sample's names or colours. A removed cell is WFC_NAME_REMOVED, and an undecided one
 * WFC_NAME_UNDECIDED; in an image both are 0, which is transparent.
 *
 * A selector is one or more names joined by "|", and spaces round each are ignored. They name tiles
 * as ruleset.h says, or a sample's names, or its colours as "#rrggbb" (opaque) or "#rrggbbaa". Any
 * other name is a tag, and means all that carry it. A name that the ruleset lacks is an error. */
#ifndef WFCKIT_REQUEST_H
#define WFCKIT_REQUEST_H

#include <wfckit/problem.h>
#include <wfckit/ruleset.h>

#ifdef __cplusplus
extern "C" {
#endif

#define WFC_NAME_REMOVED "#"
#define WFC_NAME_UNDECIDED "?"

/* A demand on every cell, not removed, that has the greatest coordinate on the side's axis (for a
 * positive face) or the least. Not for graphs. A hex grid has the four sides of a square one; its
 * sockets on +y are both the south-east and the south-west, and on -y both the northern ones. */
typedef struct wfc_side_demand {
    wfc_face side;
    const char *tiles; /* a selector, or NULL */
    /* Unless blank: the cell's socket on that side equals this, or this is a single label and the
     * cell's socket has that label all over. */
    wfc_socket socket;
    uint8_t except; /* bit f spares the cells that also lie on side f */
} wfc_side_demand;

/* In counts and spacings, a tile of several cells that is named without ":p" means its part 0, so
 * that it counts once. With a sample they are about the cells of the output. */
typedef struct wfc_count_demand {
    const char *tiles; /* a selector */
    uint32_t min;
    uint32_t max;
    /* Unless 0, `min` and `max` are shares: so many in every `per` cells that are not removed. If
     * no whole count lies between the two, the nearest on either side will do. */
    uint32_t per;
} wfc_count_demand;

typedef struct wfc_spacing_demand {
    const char *tiles; /* a selector */
    uint32_t distance; /* as in wfc_spacing_rule */
} wfc_spacing_demand;

/* As wfc_level_rule, about the cells of the output.
 *
 * In a mirror, a sample's value is its own image. A variant's image is the variant for its
 * orientation and then the mirror; if the tile lacks that orientation, it is the variant that the
 * orientation would merge with (ruleset.h). Variants of single cells that have no image of their
 * own may lie opposite each other, if one has the mirrored sockets and links of the other. */
typedef struct wfc_level_demand {
    wfc_level_kind kind;
    const char *tiles[WFC_LEVEL_SETS]; /* selectors */
    uint32_t min;
    uint32_t max;
    uint32_t axes; /* for a mirror: bit a is set if it reverses axis a */
} wfc_level_demand;

typedef struct wfc_network_demand {
    const char *network; /* a name that some link has */
    wfc_link_rules links;
} wfc_network_demand;

typedef struct wfc_weight_demand {
    const char *tiles;    /* a selector */
    const float *factors; /* one for each cell of the output, as in wfc_weight_map */
} wfc_weight_demand;

/* What the user calls each kind of demand, such as "--count". Unless NULL, it starts any message
 * about a demand of that kind. */
typedef struct wfc_demand_names {
    const char *size;
    const char *side;
    const char *side_socket;
    const char *count;
    const char *spacing;
    const char *weights;
    const char *levels[WFC_LEVEL_KINDS];
} wfc_demand_names;

typedef struct wfc_request {
    wfc_grid grid;            /* of the ruleset's kind; for a sample, the size is in its pixels */
    const char *const *nodes; /* a graph's node names, by cell; may be NULL */
    /* NULL, or a raster of the grid's size. Each name is "" or "?" (free), "#" (removed, unless it
     * is one of a sample's names) or a selector. With an image sample it may be an image, in which
     * a pixel with alpha 0 is free and any other is pinned. With N > 1, a removed cell is solved
     * like any other and then left out of the output, so windows that touch it are unchecked. */
    const wfc_raster *cells;
    const wfc_side_demand *sides;
    size_t side_count;
    wfc_link_rules links; /* hold for each network */
    const wfc_count_demand *counts;
    size_t count_count;
    const wfc_spacing_demand *spacings;
    size_t spacing_count;
    const wfc_weight_demand *weights;
    size_t weight_count;
    wfc_demand_names called;
    const wfc_level_demand *levels;
    size_t level_count;
    const wfc_network_demand *networks; /* these add to `links` */
    size_t network_count;
    /* For the checkers: the output is a window on an endless world (world.h), so its edges may cut
     * a tile of several cells, except along an axis that has a side demand. */
    bool is_window;
} wfc_request;

#ifdef __cplusplus
}
#endif

#endif
