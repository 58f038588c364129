/* Sets of small numbers, as arrays of 64-bit words. */
#ifndef WFC_SUPPORT_BITS_H
#define WFC_SUPPORT_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "support/compiler.h"

static inline uint32_t wfc_min(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static inline uint32_t wfc_max(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}

static inline uint32_t wfc_words_for(uint32_t bits) {
    return (bits + 63) / 64;
}

/* Byte i holds members 8i to 8i + 7. */
static inline const uint8_t *wfc_bits_bytes(const uint64_t *bits) {
    return (const uint8_t *)bits;
}

static inline bool wfc_bits_has(const uint64_t *bits, uint32_t member) {
    return (bits[member / 64] >> (member % 64) & 1U) != 0;
}

static inline void wfc_bits_add(uint64_t *bits, uint32_t member) {
    bits[member / 64] |= UINT64_C(1) << (member % 64);
}

static inline void wfc_bits_add_all(uint64_t *bits, const uint16_t *members, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        wfc_bits_add(bits, members[i]);
    }
}

static inline void wfc_bits_remove(uint64_t *bits, uint32_t member) {
    bits[member / 64] &= ~(UINT64_C(1) << (member % 64));
}

/* Most sets are a word or two long, where a call to memcpy would cost more than the copy. */
static inline void wfc_bits_copy(uint64_t *to, const uint64_t *from, uint32_t words) {
    to[0] = from[0];
    if (words > 1) {
        to[1] = from[1];
    }
    for (uint32_t i = 2; i < words; i++) {
        to[i] = from[i];
    }
}

static inline void wfc_bits_only(uint64_t *bits, uint32_t member, uint32_t words) {
    bits[0] = 0;
    if (words > 1) {
        bits[1] = 0;
    }
    for (uint32_t i = 2; i < words; i++) {
        bits[i] = 0;
    }
    bits[member / 64] = UINT64_C(1) << (member % 64);
}

static inline bool wfc_bits_equal(const uint64_t *a, const uint64_t *b, uint32_t words) {
    uint64_t difference = 0;
    for (uint32_t i = 0; i < words; i++) {
        difference |= a[i] ^ b[i];
    }
    return difference == 0;
}

static inline bool wfc_bits_meet(const uint64_t *a, const uint64_t *b, uint32_t words) {
    uint64_t common = 0;
    for (uint32_t i = 0; i < words; i++) {
        common |= a[i] & b[i];
    }
    return common != 0;
}

static inline bool wfc_bits_within(const uint64_t *part, const uint64_t *whole, uint32_t words) {
    uint64_t outside = 0;
    for (uint32_t i = 0; i < words; i++) {
        outside |= part[i] & ~whole[i];
    }
    return outside == 0;
}

static inline void wfc_bits_keep(uint64_t *bits, const uint64_t *kept, uint32_t words) {
    for (uint32_t i = 0; i < words; i++) {
        bits[i] &= kept[i];
    }
}

static inline void wfc_bits_unite(uint64_t *bits, const uint64_t *added, uint32_t words) {
    for (uint32_t i = 0; i < words; i++) {
        bits[i] |= added[i];
    }
}

static inline void wfc_bits_subtract(uint64_t *bits, const uint64_t *removed, uint32_t words) {
    for (uint32_t i = 0; i < words; i++) {
        bits[i] &= ~removed[i];
    }
}

static inline void wfc_bits_clear(uint64_t *bits, uint32_t words) {
    for (uint32_t i = 0; i < words; i++) {
        bits[i] = 0;
    }
}

static inline bool wfc_bits_any(const uint64_t *bits, uint32_t words) {
    return wfc_bits_meet(bits, bits, words);
}

/* Writes the members in rising order, and returns how many there are. */
static inline uint32_t wfc_bits_list(const uint64_t *bits, uint32_t words, uint16_t *members) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < words; i++) {
        for (uint64_t word = bits[i]; word != 0; word &= word - 1) {
            members[count++] = (uint16_t)(i * 64 + wfc_lowest_bit(word));
        }
    }
    return count;
}

#endif
