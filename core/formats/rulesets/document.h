/* What the ruleset readers fill in, and the writers draw from. */
#ifndef WFC_FORMATS_DOCUMENT_H
#define WFC_FORMATS_DOCUMENT_H

#include "formats/solids/mesh.h"
#include "formats/tiled/map.h"

typedef struct wfc_crop {
    uint32_t x;
    uint32_t y;
    uint32_t width; /* 0 for the whole image */
    uint32_t height;
} wfc_crop;

enum {
    WFC_MAX_TILE_IMAGES = 8,
};

typedef struct wfc_tile_art {
    const char *files[WFC_MAX_TILE_IMAGES]; /* the first few, or none */
    wfc_crop crop;
    bool colored;
    uint32_t color;
    bool from_tileset;      /* its image is that of `global_id` in the document's map */
    uint32_t global_id;     /* in that map; 0 for the empty cell */
    const char *solid_file; /* its mesh, or its voxels */
    bool meshed;            /* which of the two */
    const wfc_mesh *mesh;
    const wfc_raster *voxels;
    /* A MarkovJunior tile is one variant of its first tag, and shows the voxels in this
     * orientation. */
    bool turned;
    uint32_t orientation;
} wfc_tile_art;

typedef enum wfc_solids {
    WFC_SOLIDS_NONE,
    WFC_SOLIDS_VOXELS,
    WFC_SOLIDS_MESHES,
} wfc_solids;

typedef struct wfc_art {
    wfc_folder folder;
    wfc_read_options options;
    wfc_tile *tiles;         /* the ruleset's */
    wfc_tile_art *tile_art;  /* by tile */
    wfc_interner tile_names; /* by tile */
    wfc_interner left_out;   /* the names of tiles that the subset lacks */
    wfc_interner sample_names;
    bool images_loaded;
    wfc_interner labels; /* those that were given a colour */
    uint32_t *label_colors;
    /* How the output lies on a Tiled map, or NULL. A sample's own map; or a map of one layer, for a
     * Wang set or, with no tileset, for a screenshot. */
    wfc_map *map;
    bool drawn_as_map;         /* known once the images are loaded */
    wfc_interner pictured_ids; /* the map's global ids that have a picture */
    wfc_raster *pictures;      /* by their number */
    size_t picture_capacity;
    wfc_interner blocks; /* a screenshot's tiles, as pixels; each has its number plus 1 as its id */
    const char **block_names;
    size_t block_capacity;
    bool colored_places[2]; /* of a Wang set: its edges, and its corners */
    wfc_solids solids;
    wfc_cell_box box;
    uint32_t voxel_size[WFC_AXES]; /* of every tile */
} wfc_art;

/* Makes room for the tiles, once. */
bool wfc_document_reserve(wfc_reader *reader, wfc_document *document, uint32_t count);

/* A new tile of weight 1, unless the name is taken. */
wfc_tile *wfc_document_add(wfc_reader *reader, wfc_document *document, const char *name,
                           uint32_t line);
wfc_tile_art *wfc_document_tile_art(const wfc_document *document, const wfc_tile *tile);

/* The element among the children `tag` of `parent` that has this name: a subset, or a Wang set. */
const wfc_node *wfc_find_named(wfc_reader *reader, const wfc_node *parent, const char *tag,
                               const char *name);

bool wfc_parse_json_ruleset(wfc_reader *reader, const wfc_node *root, wfc_document *document);
bool wfc_parse_mxgmn(wfc_reader *reader, const wfc_node *root, const char *subset,
                     wfc_document *document);

/* A Tiled tileset or map, of which `root` may be NULL after a failure. */
bool wfc_parse_tiled(wfc_reader *reader, const wfc_node *root, wfc_document *document);
bool wfc_is_sample_path(const char *path);

/* json_import.c. Reads the file that a JSON ruleset imports, if any; and later, if that was a
 * sample, adds the ruleset's tags to it and finds its ground. */
bool wfc_parse_import(wfc_reader *reader, const wfc_node *root, wfc_document *document);
bool wfc_amend_sample(wfc_reader *reader, const wfc_node *root, wfc_document *document);

/* markov.c. A MarkovJunior tileset, or else one of mxgmn's. */
bool wfc_is_markov_tileset(const wfc_node *root);
bool wfc_parse_markov(wfc_reader *reader, const wfc_node *root, wfc_document *document);

/* solid_tiles.c. Reads a tile's voxels, of the same size as any before. `numbers` may be NULL. */
const wfc_raster *wfc_load_voxels(wfc_reader *reader, wfc_art *art, const char *path, uint32_t line,
                                  wfc_raster *numbers);
/* Reads the meshes or voxels of a JSON ruleset's tiles, and takes their blank sockets from them. */
bool wfc_parse_solids(wfc_reader *reader, const wfc_node *root, wfc_document *document);

/* images.c. False if memory ran out. */
bool wfc_add_picture(wfc_reader *reader, wfc_art *art, uint32_t global_id, wfc_raster picture);

/* One item of a JSON ruleset's `tiles`, laid over `tile`. */
bool wfc_parse_json_tile(wfc_reader *reader, const wfc_node *node, wfc_document *document,
                         wfc_tile *tile);
bool wfc_parse_face(wfc_reader *reader, uint32_t line, const char *name, wfc_grid_kind kind,
                    wfc_face *face);
/* The face that is the key of `node`, unless it is in the mask `seen`, which it is added to. */
bool wfc_parse_face_key(wfc_reader *reader, const wfc_node *node, wfc_grid_kind kind,
                        uint32_t *seen, wfc_face *face);
/* Leaves `variants` as it is if `node` is NULL. */
bool wfc_parse_variants(wfc_reader *reader, const wfc_node *node, wfc_variants *variants);
bool wfc_parse_tags(wfc_reader *reader, const wfc_node *list, wfc_tile *tile);
bool wfc_parse_color(wfc_reader *reader, const wfc_node *node, uint32_t *color);
bool wfc_parse_point(wfc_reader *reader, const wfc_node *node, wfc_point *point);
bool wfc_parse_version(wfc_reader *reader, const wfc_node *root);

#endif
