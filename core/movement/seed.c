#include "support/random.h"

#include <wfckit/movement.h>

/* Users keep these seeds, so this must not follow the hash tables' function. */
uint64_t wfc_seed_from_name(const char *name) {
    uint64_t hash = 0;
    for (; *name != '\0'; name++) {
        hash = wfc_mix(hash + (unsigned char)*name);
    }
    return hash >> 11;
}
