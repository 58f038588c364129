#include "lint/sets.h"

#include "pieces/names.h"

uint32_t wfc_first_piece(const uint64_t *set, uint32_t words) {
    for (uint32_t word = 0; word < words; word++) {
        if (set[word] != 0) {
            return 64 * word + wfc_lowest_bit(set[word]);
        }
    }
    return WFC_NO_PIECE;
}

bool wfc_set_holds(const wfc_piece_set *set, uint32_t piece) {
    const bool listed =
        set->listed_count > 0 && wfc_piece_is_among(piece, set->listed, set->listed_count);
    return set->bits ? wfc_bits_has(set->bits, piece) && !listed : listed;
}

bool wfc_set_meets(const wfc_piece_set *set, const uint64_t *others, uint32_t words) {
    for (uint32_t word = 0; set->bits != NULL && word < words; word++) {
        for (uint64_t both = set->bits[word] & others[word]; both != 0; both &= both - 1) {
            if (wfc_set_holds(set, 64 * word + wfc_lowest_bit(both))) {
                return true;
            }
        }
    }
    for (uint32_t i = 0; set->bits == NULL && i < set->listed_count; i++) {
        if (wfc_bits_has(others, set->listed[i])) {
            return true;
        }
    }
    return false;
}

const uint64_t *wfc_set_as_bits(const wfc_piece_set *set, uint32_t words, uint64_t *room) {
    if (set->bits == NULL) {
        wfc_bits_clear(room, words);
    } else if (set->listed_count > 0) {
        wfc_bits_copy(room, set->bits, words);
    } else {
        return set->bits;
    }
    for (uint32_t i = 0; i < set->listed_count; i++) {
        room[set->listed[i] / 64] ^= UINT64_C(1) << set->listed[i] % 64;
    }
    return room;
}

void wfc_keep_set(uint64_t *others, const wfc_piece_set *set, uint32_t words) {
    uint64_t room[WFC_LINT_MAX_WORDS];
    wfc_bits_keep(others, wfc_set_as_bits(set, words, room), words);
}

void wfc_add_set(uint64_t *others, const wfc_piece_set *set, uint32_t words) {
    uint64_t room[WFC_LINT_MAX_WORDS];
    if (set->bits != NULL) {
        wfc_bits_unite(others, wfc_set_as_bits(set, words, room), words);
    }
    for (uint32_t i = 0; set->bits == NULL && i < set->listed_count; i++) {
        wfc_bits_add(others, set->listed[i]);
    }
}

void wfc_remove_set(uint64_t *others, const wfc_piece_set *set, uint32_t words) {
    uint64_t room[WFC_LINT_MAX_WORDS];
    if (set->bits != NULL) {
        wfc_bits_subtract(others, wfc_set_as_bits(set, words, room), words);
    }
    for (uint32_t i = 0; set->bits == NULL && i < set->listed_count; i++) {
        wfc_bits_remove(others, set->listed[i]);
    }
}

static void flip_image(const wfc_renumbering *change, uint32_t piece, uint64_t *image) {
    const uint32_t number = change->numbers[piece];
    if (number != WFC_NO_PIECE) {
        image[number / 64] ^= UINT64_C(1) << number % 64;
    }
}

/* NULL if memory ran out. */
static const uint64_t *image_of_base(wfc_renumbering *change, const uint64_t *base) {
    change->bases.pool = change->pool;
    const size_t known = change->bases.count;
    const size_t number = wfc_intern(&change->bases, (const void *)&base, sizeof base);
    if (change->pool->failed ||
        !wfc_pool_reserve(change->pool, &change->images, &change->capacity,
                          (known + 1) * change->new_words, sizeof *change->images)) {
        return NULL;
    }
    uint64_t *image = change->images + number * change->new_words;
    if (number == known) {
        wfc_bits_clear(image, change->new_words);
        for (uint32_t word = 0; word < change->words; word++) {
            for (uint64_t bits = base[word]; bits != 0; bits &= bits - 1) {
                flip_image(change, 64 * word + wfc_lowest_bit(bits), image);
            }
        }
    }
    return image;
}

void wfc_renumber_set(wfc_renumbering *change, const wfc_piece_set *set, uint64_t *image) {
    const uint64_t *base = set->bits ? image_of_base(change, set->bits) : NULL;
    if (base != NULL) {
        wfc_bits_copy(image, base, change->new_words);
    } else {
        wfc_bits_clear(image, change->new_words);
    }
    for (uint32_t i = 0; i < set->listed_count; i++) {
        flip_image(change, set->listed[i], image);
    }
}
