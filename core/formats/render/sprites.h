/* The pixels of one cell: each tile's, made when first wanted, and blends for undecided cells. */
#ifndef WFC_FORMATS_SPRITES_H
#define WFC_FORMATS_SPRITES_H

#include "formats/render/sketch.h"

typedef struct wfc_sprites {
    wfc_staged_scene *stage;
    uint32_t size[2];   /* of every sprite */
    double unit[2];     /* pixels to a unit of the cell's space */
    uint32_t **by_tile; /* NULL until drawn */
    wfc_sketch sketch;
    wfc_interner option_lists; /* of the undecided cells whose blends are kept */
    uint32_t *blends;          /* by their number, and then one that is not kept */
    size_t blend_capacity;
} wfc_sprites;

/* Needs `stage`, `size` and `unit` set. False if memory ran out. */
bool wfc_sprites_start(wfc_sprites *sprites);

/* NULL for a removed cell, or if memory ran out. Valid until the next call. */
const uint32_t *wfc_sprite_of_cell(wfc_sprites *sprites, size_t cell);

/* The point of the cell at a position in its sprite. */
wfc_point wfc_sprite_point(const wfc_sprites *sprites, double x, double y);

/* How many cells wide and high a tile's image is. */
void wfc_tile_span(const wfc_tile *tile, uint32_t span[2]);

#endif
