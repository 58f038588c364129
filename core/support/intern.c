#include "support/intern.h"

#include "support/random.h"

#include <string.h>

enum {
    FIRST_SLOTS = 64,
    BLOCK_SIZE = 4096,
    WORD = sizeof(uint64_t),
    HALF_WORD = sizeof(uint32_t),
};

static const uint64_t GOLDEN = UINT64_C(0x9e3779b97f4a7c15);

typedef struct wfc_intern_slot {
    uint32_t hash;
    uint32_t size;
    uint32_t successor; /* the key's number plus one, so that a zeroed slot is free */
} slot;

static inline uint64_t word_at(const unsigned char *bytes, size_t size) {
    uint64_t word = 0;
    memcpy(&word, bytes, size);
    return word;
}

/* The last 8 bytes of a key, or all of a shorter one. Loads that overlap spare a loop. */
static inline uint64_t last_word(const unsigned char *bytes, size_t size) {
    if (size >= WORD) {
        return word_at(bytes + size - WORD, WORD);
    }
    if (size >= HALF_WORD) {
        const uint64_t low = word_at(bytes + size - HALF_WORD, HALF_WORD);
        return (low << 32 | low >> 32) ^ word_at(bytes, HALF_WORD);
    }
    return size > 0 ? (uint64_t)(bytes[0] << 16 | bytes[size / 2] << 8 | bytes[size - 1]) : 0;
}

static inline uint32_t hash_bytes(const unsigned char *bytes, size_t size) {
    uint64_t hash = size * GOLDEN;
    for (size_t at = 0; at + WORD < size; at += WORD) {
        hash = (hash ^ word_at(bytes + at, WORD)) * GOLDEN;
        hash ^= hash >> 29;
    }
    return (uint32_t)wfc_mix(hash ^ last_word(bytes, size));
}

/* Most keys are a word or two, for which a call to memcmp costs more than the comparison. */
static inline bool same_bytes(const void *left, const void *right, size_t size) {
    const unsigned char *a = left;
    const unsigned char *b = right;
    for (size_t at = 0; at + WORD < size; at += WORD) {
        if (word_at(a + at, WORD) != word_at(b + at, WORD)) {
            return false;
        }
    }
    return last_word(a, size) == last_word(b, size);
}

/* The key's slot, or the free one where it belongs. */
static inline slot *probe(const wfc_interner *interner, const void *key, size_t size,
                          uint32_t hash) {
    for (size_t i = hash;; i++) {
        slot *at = &interner->slots[i & (interner->slot_count - 1)];
        if (at->successor == 0 || (at->hash == hash && at->size == size &&
                                   same_bytes(interner->keys[at->successor - 1], key, size))) {
            return at;
        }
    }
}

static bool grow_slots(wfc_interner *interner) {
    const size_t count = interner->slot_count ? interner->slot_count * 2 : FIRST_SLOTS;
    slot *slots = wfc_pool_zeroed(interner->pool, count, sizeof *slots);
    if (slots == NULL) {
        return false;
    }
    for (size_t old = 0; old < interner->slot_count; old++) {
        if (interner->slots[old].successor != 0) {
            size_t i = interner->slots[old].hash & (count - 1);
            while (slots[i].successor != 0) {
                i = (i + 1) & (count - 1);
            }
            slots[i] = interner->slots[old];
        }
    }
    wfc_pool_free(interner->pool, interner->slots);
    interner->slots = slots;
    interner->slot_count = count;
    return true;
}

static const char *copy_key(wfc_interner *interner, const void *key, size_t size) {
    const size_t padded = (size / sizeof(uint32_t) + 1) * sizeof(uint32_t);
    if (padded > interner->spare_size) {
        const size_t block_size = padded + BLOCK_SIZE + interner->count;
        char *block = wfc_pool_array(interner->pool, block_size, 1);
        if (block == NULL) {
            return NULL;
        }
        interner->spare = block;
        interner->spare_size = block_size;
    }
    char *copy = interner->spare;
    interner->spare += padded;
    interner->spare_size -= padded;
    copy[size] = '\0';
    return size > 0 ? memcpy(copy, key, size) : copy;
}

uint32_t wfc_intern(wfc_interner *interner, const void *key, size_t size) {
    if (interner->count >= interner->slot_count / 2 && !grow_slots(interner)) {
        return WFC_NO_KEY;
    }
    const uint32_t hash = hash_bytes(key, size);
    slot *at = probe(interner, key, size, hash);
    if (at->successor == 0) {
        const char *copy = copy_key(interner, key, size);
        if (copy == NULL ||
            !wfc_pool_reserve(interner->pool, &interner->keys, &interner->key_capacity,
                              interner->count + 1, sizeof *interner->keys)) {
            return WFC_NO_KEY;
        }
        interner->keys[interner->count++] = copy;
        *at = (slot){hash, (uint32_t)size, interner->count};
    }
    return at->successor - 1;
}

uint32_t wfc_intern_find(const wfc_interner *interner, const void *key, size_t size) {
    return interner->count ? probe(interner, key, size, hash_bytes(key, size))->successor - 1
                           : WFC_NO_KEY;
}

void wfc_intern_prefetch(const wfc_interner *interner, const void *key, size_t size) {
    if (interner->count > 0) {
        WFC_PREFETCH(&interner->slots[hash_bytes(key, size) & (interner->slot_count - 1)]);
    }
}
