/* Recognising tiles in a picture by their art. */
#include "picture/lookalikes.h"
#include "pieces/sockets.h"

#include <string.h>

struct wfc_gallery {
    wfc_pool pool;
    const wfc_checker *checker;
    uint32_t width; /* of a cell, in pixels */
    uint32_t height;
    wfc_interner looks;
    uint32_t *first_alike; /* by look: the first piece that has it */
    uint32_t *next_alike;  /* by piece */
};

static size_t look_size(const wfc_gallery *gallery) {
    return sizeof(uint32_t) * gallery->width * gallery->height;
}

/* Programs differ in the colour that they save under a transparent pixel. */
static uint32_t as_seen(uint32_t colour) {
    return wfc_colour_is_clear(colour) ? 0 : colour;
}

static wfc_status paint_piece(const wfc_gallery *gallery, const wfc_piece *piece, uint32_t *look,
                              wfc_error *error) {
    const wfc_tile *tile = &gallery->checker->ruleset->tiles[piece->tile];
    const bool own_image = tile->image_count > 1 && piece->orientation < tile->image_count;
    const uint32_t orientation = own_image ? 0 : piece->orientation;
    const wfc_patch patch =
        wfc_patch_of(tile, &tile->images[own_image ? piece->orientation : 0], piece->part);
    if (patch.width != gallery->width || patch.height != gallery->height ||
        (orientation % 2 != 0 && patch.width != patch.height)) {
        return WFC_REFUSE_AT(error, tile->origin,
                             "the art of \"%s\" does not fill a cell of %ux%u pixels", piece->name,
                             gallery->width, gallery->height);
    }
    for (uint32_t y = 0; y < patch.height; y++) {
        for (uint32_t x = 0; x < patch.width; x++) {
            look[wfc_pixel_moved(orientation, patch.width, patch.height, x, y)] =
                as_seen(patch.pixels[x + patch.stride * y]);
        }
    }
    return WFC_OK;
}

static wfc_status hang_pieces(wfc_gallery *gallery, wfc_error *error) {
    const wfc_checker *checker = gallery->checker;
    uint32_t *look = wfc_pool_array(&gallery->pool, look_size(gallery), 1);
    gallery->first_alike = wfc_pool_array(&gallery->pool, checker->piece_count, sizeof(uint32_t));
    gallery->next_alike = wfc_pool_array(&gallery->pool, checker->piece_count, sizeof(uint32_t));
    if (gallery->pool.failed) {
        return wfc_out_of_memory(error);
    }
    memset(gallery->first_alike, 0xff, checker->piece_count * sizeof(uint32_t));
    for (uint32_t piece = checker->piece_count; piece-- > 0;) {
        if (paint_piece(gallery, &checker->pieces[piece], look, error) != WFC_OK) {
            return WFC_INVALID;
        }
        const uint32_t number = wfc_intern(&gallery->looks, look, look_size(gallery));
        if (number == WFC_NO_KEY) {
            return wfc_out_of_memory(error);
        }
        gallery->next_alike[piece] = gallery->first_alike[number];
        gallery->first_alike[number] = piece;
    }
    return WFC_OK;
}

static wfc_status admit_art(const wfc_ruleset *ruleset, wfc_error *error) {
    if (ruleset->grid != WFC_GRID_SQUARE || ruleset->sample != NULL) {
        return WFC_REFUSE(error, "only the picture of an image sample or a square tileset can be "
                                 "read; check a CSV instead");
    }
    for (const wfc_tile *tile = ruleset->tiles; tile < ruleset->tiles + ruleset->tile_count;
         tile++) {
        if (tile->image_count == 0 || wfc_patch_of(tile, tile->images, 0).width == 0 ||
            wfc_patch_of(tile, tile->images, 0).height == 0) {
            return WFC_REFUSE_AT(error, tile->origin,
                                 "tile \"%s\" has no image to know it by; check a CSV instead",
                                 tile->name);
        }
    }
    return WFC_OK;
}

wfc_status wfc_gallery_create(const wfc_checker *checker, wfc_gallery **gallery, wfc_error *error) {
    *gallery = NULL;
    if (admit_art(checker->ruleset, error) != WFC_OK) {
        return WFC_INVALID;
    }
    wfc_pool pool = wfc_pool_make(&checker->pool.allocator);
    wfc_gallery *made = wfc_pool_array(&pool, 1, sizeof *made);
    if (made == NULL) {
        return wfc_out_of_memory(error);
    }
    const wfc_tile *first = checker->ruleset->tiles;
    const wfc_patch patch = wfc_patch_of(first, first->images, 0);
    *made = (wfc_gallery){pool, checker, patch.width, patch.height, .looks.pool = &made->pool};
    const wfc_status status = hang_pieces(made, error);
    if (status != WFC_OK) {
        wfc_gallery_destroy(made);
        return status;
    }
    *gallery = made;
    return WFC_OK;
}

void wfc_gallery_destroy(wfc_gallery *gallery) {
    if (gallery != NULL) {
        wfc_pool_release(&gallery->pool);
    }
}

wfc_status wfc_gallery_measure(const wfc_gallery *gallery, const wfc_raster *picture,
                               uint32_t size[WFC_AXES], wfc_error *error) {
    if (picture->size[0] % gallery->width != 0 || picture->size[1] % gallery->height != 0) {
        return WFC_REFUSE_AT(error, ((wfc_origin){picture->file, 0}),
                             "%ux%u pixels are not a whole number of %ux%u tiles", picture->size[0],
                             picture->size[1], gallery->width, gallery->height);
    }
    size[0] = picture->size[0] / gallery->width;
    size[1] = picture->size[1] / gallery->height;
    size[2] = 1;
    return WFC_OK;
}

static uint32_t recognise(const wfc_gallery *gallery, const wfc_raster *picture, uint32_t cell,
                          uint32_t *look) {
    const size_t stride = picture->size[0];
    const size_t columns = stride / gallery->width;
    const uint32_t *pixels = picture->values + cell % columns * gallery->width +
                             cell / columns * gallery->height * stride;
    for (uint32_t y = 0; y < gallery->height; y++) {
        for (uint32_t x = 0; x < gallery->width; x++) {
            look[x + (size_t)y * gallery->width] = as_seen(pixels[x + stride * y]);
        }
    }
    const uint32_t number = wfc_intern_find(&gallery->looks, look, look_size(gallery));
    return number == WFC_NO_KEY ? WFC_NO_PIECE : gallery->first_alike[number];
}

static bool is_blank(const wfc_gallery *gallery, const uint32_t *look) {
    return look[0] == 0 && memcmp(look, look + 1, look_size(gallery) - sizeof *look) == 0;
}

static wfc_status read_cells(const wfc_gallery *gallery, const wfc_demands *demands,
                             const wfc_raster *picture, wfc_pool *pool, uint32_t *pieces,
                             wfc_error *error) {
    uint32_t *look = wfc_pool_array(pool, look_size(gallery), 1);
    if (look == NULL) {
        return wfc_out_of_memory(error);
    }
    bool in_doubt = false;
    for (uint32_t cell = 0; cell < demands->cell_count; cell++) {
        pieces[cell] = recognise(gallery, picture, cell, look);
        if (wfc_cell_removed(demands, cell) &&
            (pieces[cell] == WFC_NO_PIECE || is_blank(gallery, look))) {
            pieces[cell] = WFC_PIECE_REMOVED;
        }
        in_doubt |=
            pieces[cell] < WFC_PIECE_REMOVED && gallery->next_alike[pieces[cell]] != WFC_NO_PIECE;
    }
    return in_doubt ? wfc_settle_lookalikes(demands, gallery->next_alike, pool, pieces, error)
                    : WFC_OK;
}

wfc_status wfc_gallery_read(const wfc_gallery *gallery, const wfc_request *request,
                            const wfc_raster *picture, uint32_t *values, wfc_raster *output,
                            wfc_error *error) {
    uint32_t size[WFC_AXES] = {0};
    if (wfc_gallery_measure(gallery, picture, size, error) != WFC_OK) {
        return WFC_INVALID;
    }
    if (memcmp(size, request->grid.size, sizeof size) != 0) {
        return WFC_REFUSE(error, "the picture is not of the grid's size");
    }
    wfc_pool scratch = wfc_pool_make(&gallery->pool.allocator);
    wfc_demands demands;
    wfc_status status = wfc_demands_read(gallery->checker, request, &scratch, &demands, error);
    if (status == WFC_OK) {
        status = read_cells(gallery, &demands, picture, &scratch, values, error);
    }
    if (status == WFC_OK) {
        *output = wfc_pieces_as_output(gallery->checker, size, values);
        output->file = picture->file;
    }
    wfc_pool_release(&scratch);
    return status;
}
