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

/* A set of a few pieces is looked at one by one, and any other as a whole. */
static bool moves_onto(wfc_renumbering *move, const wfc_piece_set *set,
                       const wfc_piece_set *target) {
    uint64_t image[WFC_LINT_MAX_WORDS];
    uint64_t room[WFC_LINT_MAX_WORDS];
    bool same = set->size == target->size;
    if (same && set->bits != NULL) {
        wfc_renumber_set(move, set, image);
        return memcmp(image, wfc_set_as_bits(target, move->words, room),
                      move->words * sizeof *image) == 0;
    }
    for (uint32_t i = 0; same && i < set->listed_count; i++) {
        same = wfc_set_holds(target, move->numbers[set->listed[i]]);
    }
    return same;
}

static bool keeps_rules(const wfc_piece_supports *supports, const wfc_symmetry *symmetry,
                        wfc_pool *pool) {
    wfc_pool scratch = wfc_pool_make(&pool->allocator);
    wfc_renumbering move = {symmetry->pieces, supports->words, supports->words, .pool = &scratch};
    bool kept = true;
    for (wfc_face face = 0; face < supports->checker->face_count; face++) {
        const wfc_face to = symmetry->faces[face];
        /* Kinds are numbered as first met. */
        for (uint32_t piece = 0, kind = 0; kept && kind < supports->kinds[face].count; piece++) {
            const uint32_t image = symmetry->pieces[piece];
            if (supports->kinds[face].of_piece[piece] == kind) {
                kind++;
                kept = moves_onto(&move, wfc_kin_of(supports, piece, face),
                                  wfc_kin_of(supports, image, to)) &&
                       moves_onto(&move, wfc_supports_of(supports, piece, face),
                                  wfc_supports_of(supports, image, to));
            }
        }
    }
    pool->failed |= scratch.failed;
    wfc_pool_release(&scratch);
    return kept;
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
        if (k == 0 || (turn < table.count && keeps_rules(supports, symmetry, pool)) ||
            compose_known(checker, &table, symmetries, orientations, count, k, symmetry->pieces)) {
            orientations[count++] = k;
            found |= UINT64_C(1) << k;
        }
    }
    return count;
}
