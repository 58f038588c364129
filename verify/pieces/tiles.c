/* From tiles to pieces: every orientation is tried, and those that are alike are merged. */
#include "pieces/sockets.h"

#include <string.h>

#include "support/array.h"
#include "support/networks.h"

typedef struct builder {
    wfc_checker *checker;
    wfc_grid_kind kind;
    wfc_error *error;
    wfc_face_move moves[WFC_MOST_ORIENTATIONS][WFC_MAX_FACES];
} builder;

/* The variant for each orientation of a tile with an mxgmn letter, as digits. */
static const char *variants_of_letter(char letter) {
    static const char *const rows[] = {"X00000000", "I01010101", "\\01011010",
                                       "T01230321", "L01231032", "F01234567"};
    for (size_t i = 0; i < WFC_COUNT_OF(rows); i++) {
        if (rows[i][0] == letter) {
            return rows[i] + 1;
        }
    }
    return NULL;
}

/* Keeps `links` in order, so that equal sets of links are equal bytes. False if the link overlaps
 * a different one. */
static bool add_link(wfc_piece *piece, uint8_t link) {
    if (link & piece->open_faces) {
        return memchr(piece->links, link, piece->link_count) != NULL;
    }
    uint8_t at = piece->link_count++;
    for (; at > 0 && __builtin_ctz(piece->links[at - 1]) > __builtin_ctz(link); at--) {
        piece->links[at] = piece->links[at - 1];
    }
    piece->links[at] = link;
    piece->open_faces |= link;
    for (; at < piece->link_count; at++) {
        for (wfc_face face = 0; face < WFC_MAX_FACES; face++) {
            if (wfc_has_face(piece->links[at], face)) {
                piece->link_at[face] = at;
            }
        }
    }
    return true;
}

const wfc_piece *wfc_pieces_of_network(const wfc_checker *checker, uint32_t network,
                                       wfc_pool *pool) {
    if (checker->network_count <= 1) {
        return checker->pieces;
    }
    wfc_piece *pieces = wfc_pool_copy(pool, checker->pieces, checker->piece_count, sizeof *pieces);
    for (uint32_t number = 0; pieces != NULL && number < checker->piece_count; number++) {
        const wfc_piece *whole = &checker->pieces[number];
        wfc_piece *piece = &pieces[number];
        piece->link_count = piece->open_faces = 0;
        memset(piece->links, 0, sizeof piece->links);
        memset(piece->link_at, 0, sizeof piece->link_at);
        for (uint32_t i = 0; i < whole->link_count; i++) {
            if (whole->networks[__builtin_ctz(whole->links[i])] == network) {
                add_link(piece, whole->links[i]);
            }
        }
    }
    return pieces;
}

/* The link that a path makes, or 0 if it does not run between the centres of two faces. Since no
 * other path is let in, paths meet end to end wherever their links do. */
static uint8_t link_of_path(wfc_grid_kind kind, const wfc_path *path) {
    if (path->point_count < 2) {
        return 0;
    }
    const wfc_face start = wfc_face_centred_on(kind, path->points[0]);
    const wfc_face end = wfc_face_centred_on(kind, path->points[path->point_count - 1]);
    const bool sound = start != WFC_MAX_FACES && end != WFC_MAX_FACES && start != end;
    return sound ? (uint8_t)(1U << start | 1U << end) : 0;
}

static wfc_status read_links(const builder *build, const wfc_tile *tile, wfc_piece *piece) {
    const wfc_part *part = wfc_part_of(tile, piece->part);
    bool disjoint = true;
    for (uint32_t i = 0; i < WFC_MAX_FACES; i++) {
        if (part->links[i] >> build->checker->face_count != 0) {
            return WFC_REFUSE(build->error, "tile \"%s\" links a face that its grid lacks",
                              tile->name);
        }
        disjoint &= part->links[i] == 0 || add_link(piece, part->links[i]);
    }
    for (uint32_t i = 0; i < part->path_count; i++) {
        const uint8_t link = link_of_path(build->kind, &part->paths[i]);
        if (link == 0) {
            return WFC_REFUSE(build->error,
                              "path %u of tile \"%s\" does not run from the centre of one face to "
                              "the centre of another",
                              i + 1, tile->name);
        }
        disjoint &= add_link(piece, link);
    }
    return disjoint ? WFC_OK
                    : WFC_REFUSE(build->error, "tile \"%s\" has a face in two links", tile->name);
}

static wfc_status read_networks(const builder *build, const wfc_tile *tile, wfc_piece *piece) {
    wfc_checker *checker = build->checker;
    const char *const *names = wfc_part_of(tile, piece->part)->networks;
    for (uint32_t open = piece->open_faces; open != 0; open &= open - 1) {
        const int face = __builtin_ctz(open);
        uint8_t number = 0;
        while (number < checker->network_count &&
               !wfc_same_network(checker->networks[number], names[face])) {
            number++;
        }
        if (number == WFC_MAX_NETWORKS) {
            return WFC_REFUSE(build->error, "there are more than the limit of %d networks",
                              WFC_MAX_NETWORKS);
        }
        checker->network_count += number == checker->network_count;
        checker->networks[number] = names[face];
        piece->networks[face] = number;
        if (piece->networks[__builtin_ctz(piece->links[piece->link_at[face]])] != number) {
            return WFC_REFUSE(build->error, "tile \"%s\" has a link in two networks", tile->name);
        }
    }
    return WFC_OK;
}

/* The part that lies against a face of another, or WFC_NO_KEY. `places` numbers them by `at`. */
static uint32_t part_against(wfc_grid_kind kind, const wfc_interner *places, const wfc_part *part,
                             wfc_face face) {
    static const int32_t steps[][WFC_AXES][WFC_AXES] = {
        {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
        {{1, 0, 0}, {0, 1, 0}, {-1, 1, 0}}, /* on a hex, south-west is south-east less east */
    };
    const int32_t *step = steps[kind == WFC_GRID_HEX][face / 2];
    uint32_t at[WFC_AXES];
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        at[axis] = part->at[axis] + (uint32_t)(face % 2 == 0 ? step[axis] : -step[axis]);
    }
    return wfc_intern_find(places, at, sizeof at);
}

/* Joins the written pieces of a tile wherever two of its parts touch. */
static wfc_status add_seams(const builder *build, const wfc_tile *tile, uint32_t first) {
    wfc_checker *checker = build->checker;
    wfc_pool pool = wfc_pool_make(&checker->pool.allocator);
    wfc_interner places = {.pool = &pool};
    for (uint32_t part = 0; part < tile->part_count; part++) {
        wfc_intern(&places, tile->parts[part].at, sizeof tile->parts[part].at);
    }
    for (uint32_t part = 0; part < tile->part_count; part++) {
        wfc_piece *piece = &checker->pieces[first + part];
        for (wfc_face face = 0; face < checker->face_count; face++) {
            const uint32_t other = part_against(build->kind, &places, &tile->parts[part], face);
            if (other != WFC_NO_KEY) {
                piece->seams[face] = first + other;
                piece->seam_faces |= (uint8_t)(1U << face);
            }
        }
    }
    wfc_pool_release(&pool);
    if (pool.failed) {
        return wfc_out_of_memory(build->error);
    }
    return places.count == tile->part_count
               ? WFC_OK
               : WFC_REFUSE(build->error, "tile \"%s\" has two parts in one place", tile->name);
}

static const char *piece_name(const builder *build, const wfc_tile *tile, uint32_t part,
                              uint32_t orientation) {
    wfc_pool *pool = &build->checker->pool;
    const bool bare = (tile->variants == WFC_VARIANTS_NONE && tile->symmetry == 0) ||
                      (orientation == 0 && build->checker->ruleset->bare_first_variant);
    const char *stem =
        tile->part_count > 0 ? wfc_textf(pool, "%s:%u", tile->name, part) : tile->name;
    return bare || stem == NULL ? stem : wfc_textf(pool, "%s %u", stem, orientation);
}

static wfc_status add_written_part(const builder *build, uint32_t index, uint32_t part) {
    wfc_checker *checker = build->checker;
    const wfc_tile *tile = &checker->ruleset->tiles[index];
    wfc_piece *piece = wfc_add_piece(checker, piece_name(build, tile, part, 0));
    if (piece == NULL) {
        return wfc_out_of_memory(build->error);
    }
    piece->tile = index;
    piece->part = part;
    for (wfc_face face = 0; face < checker->face_count; face++) {
        piece->sockets[face] = wfc_socket_as_written(checker, tile, part, face);
    }
    WFC_TRY(read_links(build, tile, piece));
    if (piece->link_count > checker->most_links) {
        checker->most_links = piece->link_count;
    }
    return read_networks(build, tile, piece);
}

/* A written piece in another orientation, as it would be if added next. It has no name yet. */
static wfc_piece piece_moved(const builder *build, uint32_t written, uint32_t orientation) {
    wfc_checker *checker = build->checker;
    const wfc_face_move *moves = build->moves[orientation];
    const wfc_piece *from = &checker->pieces[written];
    wfc_piece to = {.tile = from->tile,
                    .part = from->part,
                    .orientation = (uint8_t)orientation,
                    .seam_faces = wfc_mask_moved(moves, from->seam_faces)};
    for (wfc_face face = 0; face < checker->face_count; face++) {
        to.sockets[moves[face].to] = wfc_socket_moved(checker, from->sockets[face], moves[face]);
        to.networks[moves[face].to] = from->networks[face];
        to.seams[moves[face].to] = wfc_has_face(from->seam_faces, face)
                                       ? from->seams[face] + (checker->piece_count - written)
                                       : WFC_NO_PIECE;
    }
    for (uint32_t i = 0; i < from->link_count; i++) {
        add_link(&to, wfc_mask_moved(moves, from->links[i]));
    }
    return to;
}

static bool same_path(wfc_grid_kind kind, const wfc_path *a, uint32_t a_orientation,
                      const wfc_path *b, uint32_t b_orientation) {
    bool forwards = a->point_count == b->point_count && a->timing_count == b->timing_count;
    for (uint32_t i = 0; forwards && i < a->timing_count; i++) {
        forwards = a->timing[i].time == b->timing[i].time &&
                   a->timing[i].progress == b->timing[i].progress;
    }
    bool backwards = forwards && a->timing_count == 0;
    for (uint32_t i = 0; (forwards || backwards) && i < a->point_count; i++) {
        const wfc_point point = wfc_point_moved(kind, a_orientation, a->points[i]);
        const wfc_point from_end = b->points[b->point_count - 1 - i];
        forwards &= wfc_points_coincide(point, wfc_point_moved(kind, b_orientation, b->points[i]));
        backwards &= wfc_points_coincide(point, wfc_point_moved(kind, b_orientation, from_end));
    }
    return forwards || backwards;
}

bool wfc_paths_alike(wfc_grid_kind kind, const wfc_part *body, uint32_t orientation,
                     uint32_t other) {
    bool same = true;
    for (uint32_t i = 0; same && i < body->path_count; i++) {
        same = false;
        for (uint32_t j = 0; !same && j < body->path_count; j++) {
            same = same_path(kind, &body->paths[i], orientation, &body->paths[j], other);
        }
    }
    return same;
}

static bool alike(const builder *build, const wfc_part *body, const wfc_piece *a,
                  const wfc_piece *b) {
    return memcmp(a->sockets, b->sockets, sizeof a->sockets) == 0 && wfc_linked_alike(a, b) &&
           wfc_paths_alike(build->kind, body, a->orientation, b->orientation);
}

/* The earlier variant that stands for this orientation, or WFC_NO_PIECE. */
static uint32_t earlier_variant(const builder *build, uint32_t index, uint32_t orientation) {
    const wfc_checker *checker = build->checker;
    const wfc_tile *tile = &checker->ruleset->tiles[index];
    const wfc_tile_pieces *own = &checker->tile_pieces[index];
    if (tile->symmetry != 0) {
        return own->first[variants_of_letter(tile->symmetry)[orientation] - '0'];
    }
    if (tile->part_count > 0) {
        return WFC_NO_PIECE;
    }
    const wfc_piece moved = piece_moved(build, own->first[0], orientation);
    for (uint32_t piece = own->first[0]; piece < checker->piece_count; piece++) {
        if (alike(build, &tile->body, &checker->pieces[piece], &moved)) {
            return piece;
        }
    }
    return WFC_NO_PIECE;
}

static void add_orientation(const builder *build, uint32_t index, uint32_t orientation) {
    wfc_checker *checker = build->checker;
    wfc_tile_pieces *own = &checker->tile_pieces[index];
    own->first[orientation] = earlier_variant(build, index, orientation);
    if (own->first[orientation] != WFC_NO_PIECE) {
        return;
    }
    own->first[orientation] = checker->piece_count;
    for (uint32_t part = 0; part < own->part_count; part++) {
        wfc_piece moved = piece_moved(build, own->first[0] + part, orientation);
        moved.name = piece_name(build, &checker->ruleset->tiles[index], part, orientation);
        wfc_piece *piece = wfc_add_piece(checker, moved.name);
        if (piece != NULL) {
            *piece = moved;
        }
    }
}

static wfc_status admit_tile(const builder *build, uint32_t index) {
    wfc_checker *checker = build->checker;
    const wfc_tile *tile = &checker->ruleset->tiles[index];
    const uint32_t number = wfc_intern(&checker->names, tile->name, strlen(tile->name));
    if (number == WFC_NO_KEY) {
        return wfc_out_of_memory(build->error);
    }
    if (number != index) {
        return WFC_REFUSE(build->error, "two tiles are named \"%s\"", tile->name);
    }
    if (tile->symmetry != 0 &&
        (build->kind != WFC_GRID_SQUARE || variants_of_letter(tile->symmetry) == NULL)) {
        return WFC_REFUSE(build->error, "tile \"%s\" cannot have the symmetry \"%c\"", tile->name,
                          tile->symmetry);
    }
    if (checker->ruleset->pixel_sockets &&
        (build->kind != WFC_GRID_SQUARE || tile->image_count == 0)) {
        return WFC_REFUSE(
            build->error,
            "tile \"%s\" needs an image and a square grid, to take sockets from pixels",
            tile->name);
    }
    return WFC_OK;
}

static wfc_status add_tile(const builder *build, uint32_t index) {
    wfc_checker *checker = build->checker;
    const wfc_tile *tile = &checker->ruleset->tiles[index];
    wfc_tile_pieces *own = &checker->tile_pieces[index];
    memset(own->first, 0xff, sizeof own->first);
    own->first[0] = checker->piece_count;
    own->part_count = tile->part_count > 0 ? tile->part_count : 1;

    wfc_status status = admit_tile(build, index);
    for (uint32_t part = 0; status == WFC_OK && part < own->part_count; part++) {
        status = add_written_part(build, index, part);
    }
    status = status == WFC_OK ? add_seams(build, tile, own->first[0]) : status;
    const wfc_variants variants = tile->symmetry ? WFC_VARIANTS_ALL : tile->variants;
    for (uint32_t k = 1; status == WFC_OK && k < wfc_orientations_of(build->kind); k++) {
        if (wfc_variants_include(build->kind, variants, k)) {
            add_orientation(build, index, k);
        }
    }
    own->end = checker->piece_count;
    if (status == WFC_OK && checker->piece_count > WFC_MAX_TILES) {
        status = WFC_REFUSE(build->error, "the ruleset has more than %d variants", WFC_MAX_TILES);
    }
    return checker->pool.failed ? wfc_out_of_memory(build->error) : status;
}

static void set_joints(wfc_checker *checker, uint32_t number) {
    wfc_piece *piece = &checker->pieces[number];
    checker->has_seams |= piece->seam_faces != 0;
    for (wfc_face face = 0; face < checker->face_count; face++) {
        const uint32_t lower = face % 2 == 0 ? number : piece->seams[face];
        piece->joints[face] = wfc_has_face(piece->seam_faces, face)
                                  ? WFC_SEAM_JOINT + lower
                                  : (WFC_MAX_NETWORKS + 1) * piece->sockets[face] +
                                        piece->networks[face] +
                                        wfc_has_face(piece->open_faces, face);
    }
}

wfc_status wfc_add_tile_pieces(wfc_checker *checker, wfc_error *error) {
    const wfc_ruleset *ruleset = checker->ruleset;
    if (ruleset->tile_count == 0) {
        return WFC_REFUSE_AT(error, ((wfc_origin){ruleset->file, 0}), "the ruleset has no tiles");
    }
    builder build = {.checker = checker, .kind = ruleset->grid, .error = error};
    for (uint32_t k = 0; k < wfc_orientations_of(build.kind); k++) {
        for (wfc_face face = 0; face < checker->face_count; face++) {
            build.moves[k][face] = wfc_face_moved(build.kind, k, face);
        }
    }
    checker->tile_pieces =
        wfc_pool_array(&checker->pool, ruleset->tile_count, sizeof(wfc_tile_pieces));
    if (checker->tile_pieces == NULL) {
        return wfc_out_of_memory(error);
    }
    for (uint32_t index = 0; index < ruleset->tile_count; index++) {
        WFC_TRY(wfc_located(add_tile(&build, index), ruleset->tiles[index].origin, error));
    }
    for (uint32_t piece = 0; piece < checker->piece_count; piece++) {
        set_joints(checker, piece);
    }
    return WFC_OK;
}
