#include "support/intern.h"

#include "support/random.h"

#include <string.h>

enum {
    FIRST_SLOTS = 64,
    BLOCK_SIZE = 4096,
};

typedef struct wfc_intern_slot {
    uint32_t hash;
    uint32_t size;
    uint32_t successor; /* the key's number plus one, so that a zeroed slot is free */
} slot;

static uint32_t hash_bytes(const unsigned char *bytes, size_t size) {
    uint64_t hash = size;
    uint64_t word = 0;
    for (; size >= sizeof word; bytes += sizeof word, size -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
        hash ^= hash >> 29;
    }
    for (word = 0; size > 0; size--) {
        word = word << 8 | bytes[size - 1];
    }
    return (uint32_t)wfc_mix(hash ^ word);
}

/* The key's slot, or the free one where it belongs. */
static slot *probe(const wfc_interner *interner, const void *key, size_t size, uint32_t hash) {
    for (size_t i = hash;; i++) {
        slot *at = &interner->slots[i & (interner->slot_count - 1)];
        if (at->successor == 0 ||
            (at->hash == hash && at->size == size &&
             (size == 0 || memcmp(interner->keys[at->successor - 1], key, size) == 0))) {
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
