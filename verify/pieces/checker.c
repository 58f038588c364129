#include "pieces/layout.h"
#include "pieces/names.h"

#include <string.h>

wfc_piece *wfc_add_piece(wfc_checker *checker, const char *name) {
    if (name == NULL ||
        !wfc_pool_reserve(&checker->pool, &checker->pieces, &checker->piece_capacity,
                          checker->piece_count + 1, sizeof *checker->pieces)) {
        return NULL;
    }
    wfc_piece *piece = &checker->pieces[checker->piece_count++];
    *piece = (wfc_piece){.name = name};
    for (wfc_face face = 0; face < WFC_MAX_FACES; face++) {
        piece->seams[face] = WFC_NO_PIECE;
    }
    return piece;
}

static wfc_status list_spellings(wfc_checker *checker, wfc_error *error) {
    const uint32_t count = checker->piece_count;
    checker->spellings = wfc_pool_array(&checker->pool, count + 2, sizeof *checker->spellings);
    if (checker->pool.failed) {
        return wfc_out_of_memory(error);
    }
    for (uint32_t piece = 0; piece < count; piece++) {
        checker->spellings[piece] = checker->pieces[piece].name;
    }
    checker->spellings[count] = WFC_NAME_REMOVED;
    checker->spellings[count + 1] = WFC_NAME_UNDECIDED;
    return WFC_OK;
}

wfc_raster wfc_pieces_as_output(const wfc_checker *checker, const uint32_t size[WFC_AXES],
                                uint32_t *pieces) {
    const bool image = wfc_sample_is_image(checker);
    for (uint32_t *piece = pieces; piece < pieces + wfc_cells_in(size); piece++) {
        if (*piece >= WFC_PIECE_REMOVED) {
            *piece = image ? 0 : checker->piece_count + (*piece == WFC_NO_PIECE);
        } else if (image) {
            memcpy(piece, checker->names.keys[*piece], sizeof *piece);
        }
    }
    return (wfc_raster){.size = {size[0], size[1], size[2]},
                        .values = pieces,
                        .names = image ? NULL : checker->spellings,
                        .name_count = image ? 0 : checker->piece_count + 2};
}

static wfc_status prepare(wfc_checker *checker, wfc_error *error) {
    const wfc_socket_key blank = {0};
    if (wfc_intern(&checker->sockets, &blank, sizeof blank) != WFC_BLANK_SOCKET) {
        return wfc_out_of_memory(error);
    }
    const bool tiled = checker->ruleset->sample == NULL;
    wfc_status status =
        tiled ? wfc_add_tile_pieces(checker, error) : wfc_add_sample_pieces(checker, error);
    if (status == WFC_OK && tiled) {
        status = wfc_add_listed_pairs(checker, error);
    }
    if (status == WFC_OK && checker->ruleset->grid == WFC_GRID_GRAPH) {
        wfc_add_turned_pieces(checker);
    }
    return status == WFC_OK ? list_spellings(checker, error) : status;
}

wfc_status wfc_checker_create(const wfc_ruleset *ruleset, const wfc_allocator *allocator,
                              wfc_checker **checker, wfc_error *error) {
    *checker = NULL;
    if (ruleset->grid > WFC_GRID_GRAPH) {
        return WFC_REFUSE(error, "the ruleset is for an unknown kind of grid");
    }
    wfc_pool pool = wfc_pool_make(allocator);
    wfc_checker *made = wfc_pool_array(&pool, 1, sizeof *made);
    if (made == NULL) {
        return wfc_out_of_memory(error);
    }
    *made = (wfc_checker){
        .pool = pool,
        .ruleset = ruleset,
        .face_count = wfc_faces_of(ruleset->grid),
        .names.pool = &made->pool,
        .labels.pool = &made->pool,
        .sockets.pool = &made->pool,
        .patterns.pool = &made->pool,
        .window = {1, 1, 1},
        .ground = WFC_NO_KEY,
    };
    const wfc_status status = prepare(made, error);
    if (status != WFC_OK) {
        wfc_checker_destroy(made);
        return status;
    }
    *checker = made;
    return WFC_OK;
}

void wfc_checker_destroy(wfc_checker *checker) {
    if (checker != NULL) {
        wfc_pool_release(&checker->pool);
    }
}
