/* Samples: gathering one or more examples, and what is done with them before they are learnt. */
#ifndef WFC_FORMATS_SAMPLES_H
#define WFC_FORMATS_SAMPLES_H

#include "formats/rulesets/document.h"

/* Starts as {reader, document}. */
typedef struct wfc_examples {
    wfc_reader *reader; /* of the first file */
    wfc_document *document;
    wfc_raster *rasters;
    size_t count;
    size_t capacity;
} wfc_examples;

/* The example's names, if it has any, join the document's `sample_names`. */
bool wfc_examples_add(wfc_examples *examples, wfc_raster example);

/* Calls `read` with the first file's reader, and then with one for each further sample. */
bool wfc_examples_read(wfc_examples *examples,
                       bool (*read)(wfc_examples *examples, wfc_reader *file, void *context),
                       void *context);

/* Makes them the document's sample, with the settings of its options. */
wfc_sample *wfc_examples_finish(wfc_examples *examples);

/* A .png, .csv or .vox, with any further samples. */
bool wfc_parse_sample(wfc_reader *reader, wfc_document *document);

/* map_sample.c: a Tiled map, with any further ones. */
bool wfc_parse_map_sample(wfc_reader *reader, const wfc_node *root, wfc_document *document);

/* screenshot.c: makes a sample of images, as tiles of the size in the options. */
wfc_sample *wfc_learn_screenshots(wfc_examples *images);

/* The names of an image's tiles. One that is clear all over is `clear`, if that is "" or the sample
 * has no such tile. */
bool wfc_name_blocks(wfc_reader *reader, const wfc_art *art, const char *clear, wfc_raster *image);

/* reach.c: one way to learn from a map of tiles. */
typedef struct wfc_map_reading {
    uint32_t pattern;
    bool keeps_empty; /* an empty cell is a tile, and not a blank */
    bool wraps;
} wfc_map_reading;

/* wfc_examples_finish, with that way's settings, a symmetry of 1 and no ground. */
wfc_sample *wfc_examples_finish_as(wfc_examples *examples, wfc_map_reading way);

typedef struct wfc_painted {
    /* Makes the document's sample. NULL on failure. */
    wfc_sample *(*learn)(void *context, wfc_map_reading way);
    void *context;
    bool any_empty; /* known once `learn` has run */
    bool staggered; /* so pairs along the axes would miss some neighbours */
} wfc_painted;

/* Learns in the first way that the options allow and that can fill a large grid, and warns of what
 * it chose. */
wfc_sample *wfc_learn_painted(wfc_reader *reader, const wfc_document *document,
                              const wfc_painted *painted);

/* Lowers a default pattern size at which blank cells would keep some name out of every pattern. */
void wfc_fit_pattern_to_blanks(wfc_reader *reader, const wfc_document *document,
                               wfc_sample *sample);

/* sample_slips.c: warns of what an example holds by accident. */
void wfc_warn_of_image(wfc_reader *reader, const wfc_raster *image);
void wfc_warn_of_names(wfc_examples *examples);
void wfc_warn_of_directions(wfc_examples *examples); /* if the default symmetry would turn them */

/* ground.c: sets the sample's ground, or else the document's side, to keep its bottom row. */
bool wfc_find_ground(wfc_reader *reader, wfc_document *document, wfc_sample *sample);

#endif
