#include "cli/memory.h"

#include <sys/resource.h>

enum {
    MARGIN = 16, /* one part in this many is left for page tables, code and files being written */
};

static rlim_t cap = RLIM_INFINITY; /* set by wfc_memory_cap, never by the user */

static uint64_t limit_on(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? limit.rlim_cur
                                                                               : WFC_UNKNOWN_MEMORY;
}

void wfc_memory_cap(uint64_t bytes) {
    if (bytes < RLIM_INFINITY / 2 && limit_on(RLIMIT_DATA) == WFC_UNKNOWN_MEMORY) {
        /* Under a sanitizer the process starts with terabytes that it will never touch. */
        cap = (rlim_t)(wfc_memory_held() + bytes - bytes / MARGIN);
        wfc_memory_lift_cap(false);
    }
}

void wfc_memory_lift_cap(bool lifted) {
    if (cap != RLIM_INFINITY) {
        setrlimit(RLIMIT_DATA, &(struct rlimit){lifted ? RLIM_INFINITY : cap, RLIM_INFINITY});
    }
}

uint64_t wfc_memory_limit(void) {
    const uint64_t data = limit_on(RLIMIT_DATA);
    const uint64_t space = limit_on(RLIMIT_AS);
    return data < space ? data : space;
}
