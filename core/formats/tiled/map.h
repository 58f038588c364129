/* Tiled's maps and tilesets, from its XML or its JSON. */
#ifndef WFC_FORMATS_MAP_H
#define WFC_FORMATS_MAP_H

#include "formats/syntax/node.h"

/* A cell holds a global id and these flags. Tiled swaps the axes first, and then mirrors. On a
 * hexagonal map the swap is instead a turn by 60 degrees. */
#define WFC_FLIP_X (UINT32_C(1) << 31)
#define WFC_FLIP_Y (UINT32_C(1) << 30)
#define WFC_FLIP_DIAGONAL (UINT32_C(1) << 29)
#define WFC_TURN_120 (UINT32_C(1) << 28)
#define WFC_ID_BITS (WFC_TURN_120 - 1)

enum {
    WFC_MAX_MAP_LAYERS = 64,
    WFC_MAX_MAP_TILESETS = 256,
    WFC_MAX_MAP_CELLS = 1 << 26, /* over all layers */
    WFC_MAX_TILE_ID = WFC_ID_BITS - 1,
};

typedef struct wfc_tileset {
    const wfc_node *root;
    const char *file; /* which holds `root` */
    bool external;    /* it has that file to itself */
    const char *name;
    uint32_t first_id;
    uint32_t size[2];
    uint32_t margin;
    uint32_t spacing;
    double offset[2];
    bool fills_cell;           /* tiles are drawn at the size of the map's cell */
    wfc_interner ids;          /* of the <tile> elements */
    const wfc_node **elements; /* by their number in `ids` */
} wfc_tileset;

/* A layer of tiles, with the effects of the groups that hold it. */
typedef struct wfc_map_layer {
    const wfc_node *element; /* NULL if the layer is in no file */
    const char *name;
    double factors[4]; /* for red, green, blue and alpha: the tint, opacity and visibility */
    double offset[2];
    uint32_t *cells;
} wfc_map_layer;

typedef enum wfc_map_kind {
    WFC_MAP_ORTHOGONAL,
    WFC_MAP_ISOMETRIC,
    WFC_MAP_STAGGERED,
    WFC_MAP_HEXAGONAL,
} wfc_map_kind;

typedef struct wfc_map {
    const wfc_node *root; /* NULL if the map is in no file */
    const char *file;
    wfc_map_kind kind;
    uint32_t cell[2]; /* in pixels */
    uint32_t hex_side;
    bool even_cells; /* a staggered cell is drawn without its odd pixel, as before Tiled 1.10.1 */
    uint32_t stagger_axis; /* 1 if every other row is shifted, and 0 if every other column */
    bool first_shifted;    /* whether the row or column at `origin` is */
    bool reversed[2];      /* the order of drawing, by axis */
    bool infinite;
    int32_t origin[2]; /* of an infinite map, whose size is that of what is painted */
    uint32_t size[2];
    wfc_tileset *tilesets; /* by rising first id */
    uint32_t tileset_count;
    wfc_map_layer *layers;
    uint32_t layer_count;
} wfc_map;

static inline bool wfc_map_is_staggered(const wfc_map *map) {
    return map->kind >= WFC_MAP_STAGGERED;
}

/* By extension: .tmx, .tsx, .tmj or .tsj. */
bool wfc_is_tiled_path(const char *path);

/* The same, or .json: for a file that can be no other kind of JSON. */
static inline bool wfc_may_be_tiled(const char *path) {
    return wfc_is_tiled_path(path) || wfc_path_has_extension(path, ".json");
}

/* from_json.c. Whether a JSON document is Tiled's; and the tree that its XML would have. */
bool wfc_is_tiled_json(const wfc_node *root);
const wfc_node *wfc_tiled_from_json(wfc_reader *reader, const wfc_node *root);

/* The XML tree of a map or tileset, which is in JSON unless its extension is .tmx or .tsx. */
const wfc_node *wfc_parse_tiled_tree(wfc_reader *reader);

/* The map's kind and geometry, alone; and all of it. */
bool wfc_parse_map_shape(wfc_reader *reader, const wfc_node *root, wfc_map *map);
bool wfc_parse_map(wfc_reader *reader, const wfc_folder *folder, const wfc_node *root,
                   wfc_map *map);

/* layer_data.c: fills in the map's origin and size, and the cells of its layers. */
bool wfc_parse_layer_data(wfc_reader *reader, wfc_map *map);

/* Gives a map that is in no file its one layer. */
bool wfc_map_add_plain_layer(wfc_reader *reader, wfc_map *map);

/* The tileset that a cell's tile is in, or NULL for an empty cell. */
const wfc_tileset *wfc_map_tileset(const wfc_map *map, uint32_t cell);

/* The same tile as a cell of another map, which has a tileset of the same file or name. Otherwise,
 * and for an empty cell, 0. */
typedef struct wfc_translation {
    const wfc_map *from;
    const wfc_map *to;
    const wfc_tileset *counterparts[WFC_MAX_MAP_TILESETS]; /* by tileset of `from` */
} wfc_translation;

wfc_translation wfc_translation_between(const wfc_map *from, const wfc_map *to);
uint32_t wfc_translate(const wfc_translation *translation, uint32_t cell);

/* The flags that stand for one of a square's orientations, and the reverse. */
uint32_t wfc_flags_of(uint32_t orientation);
uint32_t wfc_orientation_of(uint32_t cell);

/* tileset.c */
bool wfc_parse_tileset(wfc_reader *reader, const wfc_node *root, wfc_tileset *tileset);
const wfc_node *wfc_tileset_element(const wfc_tileset *tileset, uint32_t id); /* or NULL */

/* Where a tile's picture is. For an animation, that of its first frame. */
typedef struct wfc_tile_source {
    const wfc_node *image; /* NULL if it has none */
    const wfc_node *own;   /* the <tile>, unless the image is the tileset's sheet */
    uint32_t id;
} wfc_tile_source;

bool wfc_tile_source_of(wfc_reader *reader, const wfc_tileset *tileset, uint32_t id,
                        wfc_tile_source *source);

/* The left, top, width and height of the tile in that image. As in Tiled, a sheet's columns are
 * counted from its real size. */
bool wfc_tile_box(wfc_reader *reader, const wfc_tileset *tileset, wfc_tile_source source,
                  const wfc_raster *image, uint32_t box[4]);

#endif
