/* A ruleset as the checkers see it: a list of pieces, and which of them may touch. A piece is
 * whatever one cell of an output can hold: one part of one variant, or one value of a sample. */
#ifndef WFC_VERIFY_CHECKER_H
#define WFC_VERIFY_CHECKER_H

#include "pieces/orient.h"
#include "support/intern.h"
#include "support/origin.h"
#include "support/text.h"

#include <string.h>
#include <wfckit/verify.h>

/* Besides the numbers of pieces. */
#define WFC_NO_PIECE UINT32_MAX
#define WFC_PIECE_REMOVED (UINT32_MAX - 1)

#define WFC_SEAM_JOINT (UINT32_C(1) << 31)

typedef struct wfc_piece {
    /* All that a face shows, as one number that the face against it must share: its socket, and
     * its network if it is open. For a seam, WFC_SEAM_JOINT plus the piece on the seam's lower
     * side.
     */
    uint32_t joints[WFC_MAX_FACES];
    uint32_t sockets[WFC_MAX_FACES]; /* numbers in `wfc_checker.sockets` */
    uint32_t seams[WFC_MAX_FACES];   /* the piece that must lie against the face, or WFC_NO_PIECE */
    uint8_t links[WFC_MAX_FACES];    /* face masks, in order of their lowest face */
    uint8_t link_at[WFC_MAX_FACES];  /* for an open face, its index in `links` */
    uint8_t networks[WFC_MAX_FACES]; /* for an open face, its number in `wfc_checker.networks` */
    uint8_t link_count;
    uint8_t open_faces;
    uint8_t seam_faces;
    uint8_t orientation;
    uint32_t tile;
    uint32_t part;
    const char *name;
} wfc_piece;

/* A tile's pieces. The parts of a variant are consecutive. */
typedef struct wfc_tile_pieces {
    uint32_t first[WFC_MOST_ORIENTATIONS]; /* part 0 in each orientation, or WFC_NO_PIECE */
    uint32_t part_count;
    uint32_t end; /* the piece after its last */
} wfc_tile_pieces;

/* A key of `wfc_checker.sockets`. */
typedef struct wfc_socket_key {
    uint32_t columns;
    uint32_t rows;
    uint32_t labels[]; /* numbers in `wfc_checker.labels` */
} wfc_socket_key;

enum {
    WFC_BLANK_SOCKET = 0,
};

/* A bit for each pair of pieces along one axis. A whole table grows with the square of the pieces,
 * so that of a large ruleset is sparse: it keeps only the words that the lists have touched. */
typedef struct wfc_pair_table {
    uint64_t *words;
    size_t capacity;
    bool sparse;
    wfc_interner kept;  /* if sparse: from a word's place in the whole table to that in `words` */
    uint64_t untouched; /* every other word */
} wfc_pair_table;

struct wfc_checker {
    wfc_pool pool;
    const wfc_ruleset *ruleset;
    uint32_t face_count;
    wfc_piece *pieces;
    uint32_t piece_count;
    size_t piece_capacity;
    uint32_t most_links;                    /* in one piece */
    const char *networks[WFC_MAX_NETWORKS]; /* NULL for the one with no name */
    uint32_t network_count;
    bool has_seams;
    wfc_pair_table *barred[WFC_AXES]; /* the pairs that the lists rule out; NULL with no lists */
    /* For a graph, by the near and the far face of a turned edge: what the near cell sees of each
     * piece in the far one, or WFC_NO_PIECE. */
    const uint32_t *seen[WFC_MAX_FACES][WFC_MAX_FACES];
    /* The names of tiles, by tile; or a sample's names or colours, by piece. */
    wfc_interner names;
    const char **spellings; /* each piece's name, then those of a removed and an undecided cell */

    wfc_tile_pieces *tile_pieces; /* by tile */
    wfc_interner labels;
    wfc_interner sockets;

    uint32_t window[WFC_AXES]; /* all 1 for tiles */
    wfc_interner patterns;     /* windows of pieces */
    double *pattern_weights;   /* how often the sample shows each */
    size_t pattern_capacity;
    uint32_t ground; /* a pattern, or WFC_NO_KEY */
};

static inline bool wfc_has_face(uint32_t mask, wfc_face face) {
    return (mask >> face & 1U) != 0;
}

static inline uint8_t wfc_mask_moved(const wfc_face_move *moves, uint8_t mask) {
    uint8_t moved = 0;
    for (wfc_face face = 0; face < WFC_MAX_FACES; face++) {
        moved |= (uint8_t)(wfc_has_face(mask, face) ? 1U << moves[face].to : 0);
    }
    return moved;
}

/* A pair's place in `barred[face / 2]`. */
static inline size_t wfc_pair_bit(const wfc_checker *checker, size_t piece, wfc_face face,
                                  size_t other) {
    return face % 2 == 0 ? piece * checker->piece_count + other
                         : other * checker->piece_count + piece;
}

static inline bool wfc_pair_is_set(const wfc_pair_table *table, size_t bit) {
    const uint32_t place = (uint32_t)(bit / 64);
    const uint32_t word =
        table->sparse ? wfc_intern_find(&table->kept, &place, sizeof place) : place;
    return ((word == WFC_NO_KEY ? table->untouched : table->words[word]) >> bit % 64 & 1U) != 0;
}

/* Whether piece `other` may lie against `face` of `piece`. */
static inline bool wfc_pieces_fit(const wfc_checker *checker, uint32_t piece, wfc_face face,
                                  uint32_t other) {
    const uint32_t joint = checker->pieces[piece].joints[face];
    if (joint != checker->pieces[other].joints[wfc_facing(face)]) {
        return false;
    }
    const wfc_pair_table *barred = checker->barred[face / 2];
    return barred == NULL || joint >= WFC_SEAM_JOINT ||
           !wfc_pair_is_set(barred, wfc_pair_bit(checker, piece, face, other));
}

/* The same, where it is the other's face `back` that touches, on a grid that wfc_admit_turns takes.
 * Lists that do not turn can give the two ends of an edge different answers; both must agree. */
static inline bool wfc_pieces_meet(const wfc_checker *checker, uint32_t piece, wfc_face face,
                                   uint32_t other, wfc_face back) {
    if (back == wfc_facing(face)) {
        return wfc_pieces_fit(checker, piece, face, other);
    }
    return wfc_pieces_fit(checker, piece, face, checker->seen[face][back][other]) &&
           wfc_pieces_fit(checker, other, back, checker->seen[back][face][piece]);
}

/* Refuses a grid with an edge that would turn some piece into none. */
wfc_status wfc_admit_turns(const wfc_checker *checker, const wfc_grid *grid, wfc_error *error);

static inline const wfc_part *wfc_part_of(const wfc_tile *tile, uint32_t part) {
    return tile->part_count > 0 ? &tile->parts[part] : &tile->body;
}

static inline bool wfc_linked_alike(const wfc_piece *a, const wfc_piece *b) {
    return memcmp(a->links, b->links, sizeof a->links) == 0 &&
           memcmp(a->networks, b->networks, sizeof a->networks) == 0;
}

/* The checker's pieces, with only the links of one network. NULL if memory ran out. */
const wfc_piece *wfc_pieces_of_network(const wfc_checker *checker, uint32_t network,
                                       wfc_pool *pool);

/* Whether a tile's paths are the same in two orientations. */
bool wfc_paths_alike(wfc_grid_kind kind, const wfc_part *body, uint32_t orientation,
                     uint32_t other);

/* Turns one piece for each cell, in place, into the values of an output. */
wfc_raster wfc_pieces_as_output(const wfc_checker *checker, const uint32_t size[WFC_AXES],
                                uint32_t *pieces);

/* The steps of wfc_checker_create. */
wfc_status wfc_add_tile_pieces(wfc_checker *checker, wfc_error *error);
wfc_status wfc_add_listed_pairs(wfc_checker *checker, wfc_error *error);
void wfc_add_turned_pieces(wfc_checker *checker); /* if memory runs out, the pool says so */
wfc_status wfc_add_sample_pieces(wfc_checker *checker, wfc_error *error);

/* Adds a piece with blank sockets and no links or seams. NULL if memory ran out. */
wfc_piece *wfc_add_piece(wfc_checker *checker, const char *name);

/* Gives the axis its table, with every pair barred or none. */
wfc_status wfc_start_pair_table(wfc_checker *checker, uint32_t axis, bool barred, wfc_error *error);

/* What the lists say of one face: the row of a piece is others[starts[piece]] up to the next start,
 * in rising order. */
typedef struct wfc_pair_rows {
    size_t *starts; /* NULL with no lists, or if memory ran out */
    uint32_t *others;
    bool allowed; /* whether a row has all that is allowed, or else all that is barred */
} wfc_pair_rows;

wfc_pair_rows wfc_list_pair_rows(const wfc_checker *checker, wfc_face face, wfc_pool *pool);

/* If memory runs out, the pool says so. */
void wfc_set_pair_barred(wfc_checker *checker, uint32_t piece, wfc_face face, uint32_t other,
                         bool barred);

#endif
