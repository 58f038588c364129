#include "lint/supports.h"

#include "pieces/names.h"

#include <string.h>

enum {
    MOST_SPELT = 64, /* pieces that show one joint; a greater number become a base */
};

typedef struct finder {
    const wfc_checker *checker;
    wfc_face face;
    uint32_t words;
    wfc_pool *pool;
    wfc_pool scratch;
    wfc_interner joints;    /* that pieces show on the opposite face */
    uint32_t *joint_of;     /* by piece: its number among them */
    wfc_piece_set *showing; /* by joint */
    wfc_pair_rows rows;
    uint32_t *key;       /* room for a joint and every piece */
    uint32_t *remaining; /* room for MOST_SPELT pieces */
} finder;

/* From a rising list. Past `most_listed`, it takes the form of bits. */
static wfc_piece_set set_of(const finder *self, const uint32_t *pieces, uint32_t count,
                            uint32_t most_listed) {
    if (count <= most_listed) {
        return (wfc_piece_set){NULL, pieces, count, count};
    }
    uint64_t *bits = wfc_pool_zeroed(self->pool, self->words, sizeof *bits);
    for (uint32_t i = 0; bits != NULL && i < count; i++) {
        wfc_bits_add(bits, pieces[i]);
    }
    return (wfc_piece_set){.bits = bits, .size = count};
}

/* For each key, the pieces that have it. NULL if memory ran out. */
static wfc_piece_set *group_by(finder *self, const uint32_t *keys, uint32_t key_count) {
    const uint32_t count = self->checker->piece_count;
    uint32_t *starts = wfc_pool_zeroed(&self->scratch, key_count + 1, sizeof *starts);
    uint32_t *pieces = wfc_pool_array(self->pool, count, sizeof *pieces);
    wfc_piece_set *sets = wfc_pool_array(self->pool, key_count, sizeof *sets);
    if (self->scratch.failed || self->pool->failed) {
        return NULL;
    }
    for (uint32_t piece = 0; piece < count; piece++) {
        starts[keys[piece]]++;
    }
    for (uint32_t key = 0; key < key_count; key++) {
        starts[key + 1] += starts[key];
    }
    for (uint32_t piece = count; piece-- > 0;) {
        pieces[--starts[keys[piece]]] = piece;
    }
    for (uint32_t key = 0; key < key_count; key++) {
        sets[key] = set_of(self, pieces + starts[key], starts[key + 1] - starts[key],
                           wfc_min(self->words, MOST_SPELT));
    }
    return self->pool->failed ? NULL : sets;
}

/* The supports of a piece as they are written: its joint, and then the pieces that show it and that
 * the lists set apart. Returns the key's length, which is 0 if there are no supports. */
static uint32_t write_key(const finder *self, uint32_t piece, bool *allowed) {
    const uint32_t shown = self->checker->pieces[piece].joints[self->face];
    const uint32_t joint = wfc_intern_find(&self->joints, &shown, sizeof shown);
    const bool listed = self->rows.starts != NULL && shown < WFC_SEAM_JOINT;
    if (joint == WFC_NO_KEY) {
        return 0;
    }
    uint32_t length = 0;
    self->key[length++] = joint;
    for (size_t i = listed ? self->rows.starts[piece] : 0;
         listed && i < self->rows.starts[piece + 1]; i++) {
        self->key[length] = self->rows.others[i];
        length += self->joint_of[self->rows.others[i]] == joint;
    }
    *allowed = listed && self->rows.allowed;
    return length - 1 == (*allowed ? 0 : self->showing[joint].size) ? 0 : length;
}

/* The key must last as long as the set. */
static wfc_piece_set set_from_key(const finder *self, const uint32_t *key, uint32_t length,
                                  bool allowed) {
    if (length == 0) {
        return (wfc_piece_set){0};
    }
    const wfc_piece_set *showing = &self->showing[key[0]];
    const uint32_t count = length - 1;
    if (allowed) {
        return set_of(self, key + 1, count, self->words);
    }
    if (count == 0) {
        return *showing;
    }
    if (showing->bits != NULL) {
        return (wfc_piece_set){showing->bits, key + 1, count, showing->size - count};
    }
    uint32_t left = 0;
    for (uint32_t i = 0; i < showing->size; i++) {
        self->remaining[left] = showing->listed[i];
        left += !wfc_piece_is_among(showing->listed[i], key + 1, count);
    }
    return (wfc_piece_set){NULL, wfc_pool_copy(self->pool, self->remaining, left, sizeof left),
                           left, left};
}

static bool number_joints(finder *self) {
    const wfc_checker *checker = self->checker;
    self->joints.pool = &self->scratch;
    self->joint_of = wfc_pool_array(&self->scratch, checker->piece_count, sizeof *self->joint_of);
    self->key = wfc_pool_array(&self->scratch, checker->piece_count + 1, sizeof *self->key);
    self->remaining = wfc_pool_array(&self->scratch, MOST_SPELT, sizeof *self->remaining);
    for (uint32_t piece = 0; piece < checker->piece_count && !self->scratch.failed; piece++) {
        self->joint_of[piece] =
            wfc_intern(&self->joints, &checker->pieces[piece].joints[wfc_facing(self->face)],
                       sizeof(uint32_t));
    }
    self->showing =
        self->scratch.failed ? NULL : group_by(self, self->joint_of, self->joints.count);
    return self->showing != NULL;
}

static bool find_kinds(finder *self, wfc_kinds *kinds) {
    const uint32_t count = self->checker->piece_count;
    wfc_interner keys = {.pool = self->pool};
    size_t capacity = 0;
    kinds->of_piece = wfc_pool_array(self->pool, count, sizeof *kinds->of_piece);
    self->rows = wfc_list_pair_rows(self->checker, self->face, &self->scratch);
    if (!number_joints(self)) {
        return false;
    }
    for (uint32_t piece = 0; piece < count; piece++) {
        bool allowed = false;
        const uint32_t length = write_key(self, piece, &allowed);
        const uint32_t kind = kinds->of_piece[piece] =
            wfc_intern(&keys, self->key, length * sizeof *self->key);
        if (kind == WFC_NO_KEY || !wfc_pool_reserve(self->pool, &kinds->supports, &capacity,
                                                    keys.count, sizeof *kinds->supports)) {
            return false;
        }
        if (kind == kinds->count) {
            kinds->supports[kinds->count++] =
                set_from_key(self, (const void *)keys.keys[kind], length, allowed);
        }
    }
    kinds->members = group_by(self, kinds->of_piece, kinds->count);
    return kinds->members != NULL;
}

bool wfc_find_supports(const wfc_checker *checker, wfc_pool *pool, wfc_piece_supports *supports) {
    *supports =
        (wfc_piece_supports){.checker = checker, .words = wfc_words_for(checker->piece_count)};
    for (wfc_face face = 0; face < checker->face_count; face++) {
        finder self = {checker, face, supports->words, pool,
                       .scratch = wfc_pool_make(&pool->allocator)};
        const bool found = find_kinds(&self, &supports->kinds[face]);
        wfc_pool_release(&self.scratch);
        if (!found) {
            return false;
        }
    }
    supports->inland = wfc_lasting_pieces(supports, NULL, NULL, pool);
    return supports->inland != NULL;
}

uint32_t wfc_step_across(const wfc_piece_supports *supports, uint64_t *set, wfc_face face) {
    const uint32_t words = supports->words;
    uint64_t left[WFC_LINT_MAX_WORDS];
    memcpy(left, set, words * sizeof *set);
    memset(set, 0, words * sizeof *set);
    uint32_t kinds = 0;
    for (uint32_t word = 0; word < words; word++) {
        for (; left[word] != 0; kinds++) {
            const uint32_t piece = 64 * word + wfc_lowest_bit(left[word]);
            wfc_remove_set(left, wfc_kin_of(supports, piece, face), words);
            wfc_add_set(set, wfc_supports_of(supports, piece, face), words);
        }
    }
    wfc_bits_keep(set, supports->inland, words);
    return kinds;
}

uint32_t wfc_bare_faces(const wfc_piece_supports *supports, uint32_t piece, const uint64_t *set) {
    uint32_t bare = 0;
    for (wfc_face face = 0; face < supports->checker->face_count; face++) {
        if (!wfc_set_meets(wfc_supports_of(supports, piece, face), set, supports->words)) {
            bare |= 1U << face;
        }
    }
    return bare;
}

/* Only what a dropped piece supported need be looked at again. */
static void drop(const wfc_piece_supports *supports, uint32_t piece, uint64_t *set,
                 uint64_t *doubtful) {
    wfc_bits_remove(set, piece);
    for (wfc_face face = 0; face < supports->checker->face_count; face++) {
        wfc_add_set(doubtful, wfc_supports_of(supports, piece, face), supports->words);
    }
    wfc_bits_keep(doubtful, set, supports->words);
}

uint64_t *wfc_lasting_pieces(const wfc_piece_supports *supports, wfc_excuse *excuse,
                             const void *context, wfc_pool *pool) {
    const uint32_t count = supports->checker->piece_count;
    uint64_t doubtful[WFC_LINT_MAX_WORDS] = {0};
    for (uint32_t piece = 0; piece < count; piece++) {
        wfc_bits_add(doubtful, piece);
    }
    uint64_t *set = wfc_pool_copy(pool, doubtful, supports->words, sizeof *set);
    while (set != NULL && wfc_first_piece(doubtful, supports->words) != WFC_NO_PIECE) {
        for (uint32_t piece = 0; piece < count; piece++) {
            if (doubtful[piece / 64] == 0) {
                piece |= 63;
            } else if (wfc_bits_has(doubtful, piece)) {
                wfc_bits_remove(doubtful, piece);
                const uint32_t bare = wfc_bare_faces(supports, piece, set);
                if (bare != 0 && (excuse == NULL || !excuse(context, piece, bare))) {
                    drop(supports, piece, set, doubtful);
                }
            }
        }
    }
    return set;
}
