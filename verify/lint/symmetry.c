#include "lint/symmetry.h"

#include <string.h>

/* An orientation is known by where it takes the faces. */
typedef struct face_table {
    uint32_t count;
    wfc_face to[WFC_MOST_ORIENTATIONS][WFC_MAX_FACES];
} face_table;

static uint32_t composed(const face_table *table, uint32_t faces, uint32_t first, uint32_t second) {
    wfc_face to[WFC_MAX_FACES] = {0};
    for (uint32_t face = 0; face < faces; face++) {
        to[face] = table->to[second][table->to[first][face]];
    }
    uint32_t both = 0;
    while (memcmp(table->to[both], to, sizeof to) != 0) {
        both++;
    }
    return both;
}

/* A tile that lacks the orientation stays as it is, which is right if it is plain all round. */
static void move_pieces(const wfc_checker *checker, const face_table *table, uint32_t orientation,
                        uint32_t *moved) {
    uint32_t then[WFC_MOST_ORIENTATIONS];
    for (uint32_t first = 0; first < table->count; first++) {
        then[first] = composed(table, checker->face_count, first, orientation);
    }
    for (uint32_t piece = 0; piece < checker->piece_count; piece++) {
        const wfc_piece *from = &checker->pieces[piece];
        const uint32_t variant =
            checker->tile_pieces ? checker->tile_pieces[from->tile].first[then[from->orientation]]
                                 : WFC_NO_PIECE;
        moved[piece] = variant == WFC_NO_PIECE ? piece : variant + from->part;
    }
}

static bool moves_onto(const wfc_piece_supports *supports, const uint32_t *moved,
                       const uint64_t *set, const uint64_t *target) {
    uint64_t image[WFC_LINT_MAX_WORDS] = {0};
    for (uint32_t word = 0; word < supports->words; word++) {
        for (uint64_t bits = set[word]; bits != 0; bits &= bits - 1) {
            wfc_bits_add(image, moved[64 * word + wfc_lowest_bit(bits)]);
        }
    }
    return wfc_bits_equal(image, target, supports->words);
}

static bool keeps_rules(const wfc_piece_supports *supports, const wfc_symmetry *symmetry) {
    for (wfc_face face = 0; face < supports->checker->face_count; face++) {
        const wfc_kinds *kinds = &supports->kinds[face];
        for (size_t kind = 0; kind < kinds->count; kind++) {
            const uint64_t *members = kinds->members + kind * supports->words;
            const uint32_t piece = wfc_first_piece(members, supports->words);
            const uint32_t image = symmetry->pieces[piece];
            const wfc_face to = symmetry->faces[face];
            if (!moves_onto(supports, symmetry->pieces, members, wfc_kin_of(supports, image, to)) ||
                !moves_onto(supports, symmetry->pieces, wfc_supports_of(supports, piece, face),
                            wfc_supports_of(supports, image, to))) {
                return false;
            }
        }
    }
    return true;
}

/* A tile that only turns has no mirror image by name, though a turn may serve as one. Two
 * symmetries that were found, one after the other, then give the one that was not. */
static bool compose_known(const wfc_checker *checker, const face_table *table,
                          const wfc_symmetry *known, const uint32_t *orientations, uint32_t count,
                          uint32_t wanted, uint32_t *moved) {
    for (uint32_t i = 0; i < count * count; i++) {
        const uint32_t first = i / count;
        const uint32_t second = i % count;
        if (composed(table, checker->face_count, orientations[first], orientations[second]) ==
            wanted) {
            for (uint32_t piece = 0; piece < checker->piece_count; piece++) {
                moved[piece] = known[second].pieces[known[first].pieces[piece]];
            }
            return true;
        }
    }
    return false;
}

uint32_t wfc_find_symmetries(const wfc_piece_supports *supports, wfc_pool *pool,
                             wfc_symmetry symmetries[WFC_MOST_ORIENTATIONS]) {
    const wfc_checker *checker = supports->checker;
    face_table table = {.count = wfc_orientations_of(checker->ruleset->grid)};
    for (uint32_t k = 0; k < table.count; k++) {
        for (wfc_face face = 0; face < checker->face_count; face++) {
            table.to[k][face] = wfc_face_landing(checker->ruleset->grid, k, face);
        }
    }
    uint32_t *moved = wfc_pool_array(pool, table.count, checker->piece_count * sizeof *moved);
    uint32_t count = 0;
    uint32_t orientations[WFC_MOST_ORIENTATIONS];
    uint64_t found = 0;
    for (uint32_t turn = 0; moved != NULL && turn < 2 * table.count; turn++) {
        const uint32_t k = turn % table.count;
        if (found >> k & 1U) {
            continue;
        }
        wfc_symmetry *symmetry = &symmetries[count];
        memcpy(symmetry->faces, table.to[k], sizeof symmetry->faces);
        symmetry->pieces = moved + (size_t)count * checker->piece_count;
        move_pieces(checker, &table, k, symmetry->pieces);
        if (k == 0 || (turn < table.count && keeps_rules(supports, symmetry)) ||
            compose_known(checker, &table, symmetries, orientations, count, k, symmetry->pieces)) {
            orientations[count++] = k;
            found |= UINT64_C(1) << k;
        }
    }
    return count;
}
