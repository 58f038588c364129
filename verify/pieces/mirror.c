#include "pieces/mirror.h"

#include "pieces/sockets.h"

#include <string.h>

/* The orientation that reverses an axis, and nothing else. */
static uint32_t mirror_of(wfc_grid_kind kind, uint32_t axis) {
    for (uint32_t candidate = 0;; candidate++) {
        bool same = true;
        for (wfc_face face = 0; face < wfc_faces_of(kind); face++) {
            same &= wfc_face_landing(kind, candidate, face) ==
                    (face / 2 == axis ? wfc_facing(face) : face);
        }
        if (same) {
            return candidate;
        }
    }
}

static bool faces_reflect(const wfc_reflection *reflection, const wfc_piece *piece,
                          const wfc_piece *other) {
    const wfc_checker *checker = reflection->checker;
    bool same = piece->link_count == other->link_count;
    for (uint32_t i = 0; same && i < piece->link_count; i++) {
        same = memchr(other->links, wfc_mask_moved(reflection->moves, piece->links[i]),
                      other->link_count) != NULL;
    }
    for (wfc_face face = 0; same && face < checker->face_count; face++) {
        const wfc_face_move move = reflection->moves[face];
        same = piece->networks[face] == other->networks[move.to] &&
               wfc_socket_moves_to(checker, piece->sockets[face], move, other->sockets[move.to]);
    }
    return same;
}

static bool is_whole_tile(const wfc_checker *checker, uint32_t piece) {
    return checker->ruleset->tiles[checker->pieces[piece].tile].part_count == 0;
}

/* `orientation` is that in which the image shows its tile. */
static uint32_t own_image(const wfc_reflection *reflection, uint32_t number, uint32_t orientation) {
    const wfc_checker *checker = reflection->checker;
    const wfc_grid_kind kind = checker->ruleset->grid;
    const wfc_piece *piece = &checker->pieces[number];
    const wfc_tile_pieces *own = &checker->tile_pieces[piece->tile];
    if (own->first[orientation] != WFC_NO_PIECE) {
        return own->first[orientation] + piece->part;
    }
    for (uint32_t other = own->first[0]; is_whole_tile(checker, number) && other < own->end;
         other++) {
        if (faces_reflect(reflection, piece, &checker->pieces[other]) &&
            wfc_paths_alike(kind, &checker->ruleset->tiles[piece->tile].body,
                            checker->pieces[other].orientation, orientation)) {
            return other;
        }
    }
    return WFC_NO_PIECE;
}

wfc_reflection wfc_images_in(const wfc_checker *checker, uint32_t orientation, wfc_pool *pool) {
    const wfc_grid_kind kind = checker->ruleset->grid;
    wfc_reflection reflection = {
        .checker = checker, .images = wfc_pool_array(pool, checker->piece_count, sizeof(uint32_t))};
    for (wfc_face face = 0; face < checker->face_count; face++) {
        reflection.moves[face] = wfc_face_moved(kind, orientation, face);
    }
    uint32_t then[WFC_MOST_ORIENTATIONS] = {0}; /* plus 1, once it is known */
    for (uint32_t piece = 0; reflection.images != NULL && piece < checker->piece_count; piece++) {
        const uint32_t first = checker->pieces[piece].orientation;
        then[first] = then[first] ? then[first] : 1 + wfc_composed(kind, first, orientation);
        reflection.images[piece] = checker->ruleset->sample != NULL
                                       ? piece
                                       : own_image(&reflection, piece, then[first] - 1);
    }
    return reflection;
}

wfc_reflection wfc_reflection_in(const wfc_checker *checker, uint32_t axis, wfc_pool *pool) {
    return wfc_images_in(checker, mirror_of(checker->ruleset->grid, axis), pool);
}

bool wfc_pieces_reflect(const wfc_reflection *reflection, uint32_t piece, uint32_t other) {
    const wfc_checker *checker = reflection->checker;
    if (reflection->images[piece] != WFC_NO_PIECE || reflection->images[other] != WFC_NO_PIECE) {
        return reflection->images[piece] == other;
    }
    return is_whole_tile(checker, piece) && is_whole_tile(checker, other) &&
           faces_reflect(reflection, &checker->pieces[piece], &checker->pieces[other]);
}
