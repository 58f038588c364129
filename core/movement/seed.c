#include "support/checksum.h"

#include <string.h>
#include <wfckit/movement.h>

uint64_t wfc_seed_from_name(const char *name) {
    return wfc_checksum(name, strlen(name)) >> 11;
}
