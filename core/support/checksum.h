/* A hash of bytes that is the same on every machine. Users keep seeds and files that depend on it,
 * so it must not follow the hash tables' function. */
#ifndef WFC_SUPPORT_CHECKSUM_H
#define WFC_SUPPORT_CHECKSUM_H

#include "support/random.h"

#include <stddef.h>

static inline uint64_t wfc_checksum(const void *bytes, size_t size) {
    uint64_t hash = 0;
    for (size_t i = 0; i < size; i++) {
        hash = wfc_mix(hash + ((const unsigned char *)bytes)[i]);
    }
    return hash;
}

#endif
