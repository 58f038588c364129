/* Files in and out: rulesets, samples, graphs, job lists, solutions and pictures. The library is
 * wfckit_formats, and docs/rulesets.md defines each format. A failure is WFC_INVALID, with a
 * message of the form "file:line: cause", or WFC_NO_MEMORY. */
#ifndef WFCKIT_FORMATS_H
#define WFCKIT_FORMATS_H

#include <wfckit/files.h>
#include <wfckit/model.h>
#include <wfckit/solver.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    WFC_MAX_DOCUMENT_BYTES = 64 << 20, /* JSON, XML and meshes */
    WFC_MAX_RASTER_BYTES = 1 << 30,    /* CSV, PNG, .vox and .tmx */
    WFC_MAX_PIXELS = 1 << 28,
    WFC_MAX_IMAGE_SIDE = 1 << 20,
};

/* Owns all that is read into it, whether or not the reading succeeds. For one thread at a time. */
typedef struct wfc_store wfc_store;

WFC_API wfc_store *wfc_store_create(void); /* NULL if memory ran out */
WFC_API void wfc_store_destroy(wfc_store *store);

/* Refuses an `output` that would replace a file from which rules, art, a graph, cells or weights
 * were read into the store. `output` may be NULL. */
WFC_API wfc_status wfc_spare_sources(const wfc_store *store, const char *output, wfc_error *error);

/* Something in a file that was read as written, but may not be what was meant. */
typedef struct wfc_warning {
    wfc_origin origin;
    const char *message;
} wfc_warning;

/* The warnings about all that has been read into the store, valid until more is read. */
WFC_API const wfc_warning *wfc_store_warnings(const wfc_store *store, size_t *count);

/* A file, or bytes that stand in for one. The path's extension chooses the format. Readers keep
 * neither pointer. */
typedef struct wfc_input {
    const char *path;
    const void *bytes; /* NULL to read the file */
    size_t size;
} wfc_input;

/* What a cell of a painted map teaches if it is empty on every layer. */
typedef enum wfc_empty_cells {
    WFC_EMPTY_AUTO,   /* nothing, unless the painted cells alone lose tiles or cannot fill a grid */
    WFC_EMPTY_BLANKS, /* nothing */
    WFC_EMPTY_TILES,  /* that such a cell may be there */
} wfc_empty_cells;

typedef struct wfc_read_options {
    const char *subset; /* a subset, Wang set or folder of voxels; NULL for the default */
    uint32_t pattern;   /* these four are a sample's, as in wfc_sample */
    uint32_t symmetry;
    bool wrap;
    int32_t ground;
    /* A ruleset given as bytes never touches the disk: the files that it names must be among
     * these, which must outlive the document. */
    const wfc_input *files;
    size_t file_count;
    const wfc_input *samples; /* further samples, of the same kind as the first */
    size_t sample_count;
    bool find_ground;   /* choose `ground` from the sample's bottom row */
    bool expect_layers; /* the layers of a CSV sample need no warning */
    uint32_t tile_size; /* if not 0, an image is made of square tiles of this many pixels a side */
    wfc_empty_cells empty_cells;
    /* A map of tiles has defaults of its own: N = 2, no symmetry, and wrapping only if need be.
     * These flags put the fields above in their place. The first also makes any map a sample. */
    bool pattern_given;
    bool symmetry_given;
    bool wrap_given;
} wfc_read_options;

/* N = 3, symmetry 8, wrapping, no ground. */
WFC_API wfc_read_options wfc_default_read_options(void);

/* A ruleset, and what its file says about drawing it. */
typedef struct wfc_document {
    wfc_ruleset ruleset;
    struct wfc_art *art;
    /* If it names tiles, every request should have this demand, which the ruleset cannot state. */
    wfc_side_demand side;
} wfc_document;

/* Reads .json, .xml, a Tiled tileset or map, .png, .csv or .vox. `options` may be NULL. Tiles'
 * images are left unread, unless they give the sockets. */
WFC_API wfc_status wfc_read_ruleset(wfc_store *store, wfc_input input,
                                    const wfc_read_options *options, wfc_document **document,
                                    wfc_error *error);

/* Fills in the tiles' `images`, in the document's store. A model of the ruleset stays valid. */
WFC_API wfc_status wfc_load_images(wfc_document *document, wfc_error *error);

enum {
    WFC_WANG_LABELS = 3,
};

/* The socket of a face that shows `label` all over, for a wfc_side_demand. A Wang set of only
 * corners, or only edges, has "none" in the other places. The socket points into `labels`, and
 * `label` is not read. */
WFC_API wfc_socket wfc_socket_all_over(const wfc_document *document, const char *label,
                                       const char *labels[WFC_WANG_LABELS]);

typedef struct wfc_graph {
    wfc_grid grid;
    const char *const *nodes;
    const wfc_point *places; /* where to draw each node, or NULL */
    /* NULL, or four for each node of a mesh of quads: where its tile's corners lie, from the top
     * left and clockwise. */
    const wfc_point *corners;
} wfc_graph;

/* Reads .json, or a .csv list of edges. */
WFC_API wfc_status wfc_read_graph(wfc_store *store, wfc_input input, wfc_graph *graph,
                                  wfc_error *error);

/* The next three read files shaped like a solution. Of `request` they use the grid's kind, a
 * graph's size and nodes, and what their comments say.
 *
 * A solution of any size: a .png or a .vox, or else CSV or mxgmn's text. For an image sample the
 * raster holds colours, even from a CSV. */
WFC_API wfc_status wfc_read_output(wfc_store *store, wfc_input input, const wfc_ruleset *ruleset,
                                   const wfc_request *request, wfc_raster *output,
                                   wfc_error *error);

/* A --cells file: CSV, .png or .vox. If grid.size[0] is 0 the size comes from the file; otherwise
 * the raster has the grid's size, and cells that a CSV leaves out at the end of a row or of the
 * file are free. */
WFC_API wfc_status wfc_read_cells(wfc_store *store, wfc_input input, const wfc_request *request,
                                  wfc_raster *cells, wfc_error *error);

/* A CSV of factors, one for each cell of the request's grid. An empty cell is 1. */
WFC_API wfc_status wfc_read_weights(wfc_store *store, wfc_input input, const wfc_request *request,
                                    const float **factors, wfc_error *error);

/* wfc_read_output and wfc_read_cells, which also take a Tiled map if the rules came from Tiled, and
 * a picture if the sample has a tile size. */
WFC_API wfc_status wfc_read_solution(wfc_store *store, wfc_input input,
                                     const wfc_document *document, const wfc_request *request,
                                     wfc_raster *output, wfc_error *error);
WFC_API wfc_status wfc_read_pins(wfc_store *store, wfc_input input, const wfc_document *document,
                                 const wfc_request *request, wfc_raster *cells, wfc_error *error);

/* One entry of an mxgmn job list, with the defaults of its layout filled in. */
typedef struct wfc_job {
    const char *name;  /* as written, so it may hold slashes */
    const char *rules; /* the path of the sample or tileset */
    wfc_read_options options;
    wfc_grid grid;
    wfc_order order;
    uint32_t screenshots;
    bool seeded; /* whether `seed` was given */
    uint32_t seed;
    bool limited; /* whether to stop after `limit` steps */
    uint32_t limit;
    bool text_output;
    bool black_background;
    wfc_origin origin;
} wfc_job;

/* Succeeds with *jobs NULL if the input is XML but not a job list, so it can tell the two apart. */
WFC_API wfc_status wfc_read_jobs(wfc_store *store, wfc_input input, const wfc_job **jobs,
                                 size_t *count, wfc_error *error);

/* Something to point out on a picture, in red. */
typedef struct wfc_mark {
    uint32_t cell; /* of the output */
    wfc_face face; /* WFC_MAX_FACES for the whole cell */
} wfc_mark;

/* What to write. Only `document` and `output` are needed, and `graph` for a graph. */
typedef struct wfc_scene {
    const wfc_document *document;
    wfc_raster output; /* a name that the ruleset lacks is drawn as an undecided cell */
    const wfc_graph *graph;
    const wfc_task *task;     /* saves compiling the ruleset again */
    const wfc_solver *solver; /* of `task`: undecided cells are drawn as a blend of their options */
    bool black_background;    /* with `solver`: a cell that has every option left is black */
    const wfc_mark *marks;
    size_t mark_count;
    /* May be NULL. Once it returns true, writing ends with WFC_GAVE_UP and leaves no trace. */
    bool (*should_stop)(void *context);
    void *stop_context;
    /* May be NULL: the file that the output is an edit of. If that is a Tiled map, a .tmx keeps all
     * else that it holds. */
    const char *edited;
} wfc_scene;

/* Call before wfc_write_output, and before solving: refuses a path whose format is unknown or does
 * not suit the ruleset, and loads the images if the format needs them. */
WFC_API wfc_status wfc_prepare_output(wfc_document *document, const char *path, wfc_error *error);

/* Refuses, without waiting for the solution, an output of this size that its format cannot hold.
 * Call it after wfc_prepare_output. */
WFC_API wfc_status wfc_output_fits(const wfc_document *document, const uint32_t size[WFC_AXES],
                                   const char *path, wfc_error *error);

/* Writes .csv, .txt (mxgmn's text), .png, .vox, .tmx, .gltf, .glb or .json (placements), whole or
 * not at all, and never over a source in the document's store. Threads may share a document. */
WFC_API wfc_status wfc_write_output(const char *path, const wfc_scene *scene, wfc_error *error);

/* Writes a raster of colours with one layer. */
WFC_API wfc_status wfc_write_png(const char *path, const wfc_raster *image, wfc_error *error);

#ifdef __cplusplus
}
#endif

#endif
