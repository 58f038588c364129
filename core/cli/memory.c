#include "cli/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "support/array.h"

enum {
    KIB = 1024,
    WARM_BYTES = KIB * KIB,
    PATH_SIZE = 4096,
    MARGIN = 16, /* one part in this many is left for page tables, code and files being written */
};

/* Where a version of control groups keeps its figures. */
typedef struct hierarchy {
    const char *controllers; /* as /proc/self/cgroup lists them */
    const char *mount;
    const char *limit;
    const char *held; /* the key in memory.stat for what cannot be dropped, as cached files can */
} hierarchy;

static const hierarchy HIERARCHIES[] = {
    {"::", "/sys/fs/cgroup", "/memory.max", "anon "},
    {":memory:", "/sys/fs/cgroup/memory", "/memory.limit_in_bytes", "total_rss "},
};

static rlim_t cap = RLIM_INFINITY; /* set by wfc_memory_cap, never by the user */

static uint64_t least(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static FILE *open_in(const char *folder, const char *name) {
    char path[PATH_SIZE];
    return snprintf(path, sizeof path, "%s%s", folder, name) < PATH_SIZE ? fopen(path, "r") : NULL;
}

/* The number after `key`, on the first line of the file that starts with it and has one. */
static uint64_t figure(const char *folder, const char *name, const char *key, uint64_t otherwise) {
    FILE *file = open_in(folder, name);
    char line[KIB];
    char *end = NULL;
    while (file != NULL && end == NULL && fgets(line, sizeof line, file) != NULL) {
        if (strncmp(line, key, strlen(key)) == 0) {
            const uint64_t number = strtoull(line + strlen(key), &end, 10);
            otherwise = end > line + strlen(key) ? number : otherwise;
        }
    }
    if (file != NULL) {
        (void)fclose(file);
    }
    return otherwise;
}

/* A group is bound by its ancestors too. In a container only the last of them may be in sight, as
 * the mount itself. */
static uint64_t left_in_groups(const char *root, const hierarchy *kind, const char *group,
                               uint64_t left) {
    char folder[PATH_SIZE];
    const size_t mount_length = strlen(root) + strlen(kind->mount);
    (void)snprintf(folder, sizeof folder, "%s%s%s", root, kind->mount,
                   strcmp(group, "/") == 0 ? "" : group);
    for (char *end = strchr(folder, '\0'); end != NULL && end >= folder + mount_length;
         end = strrchr(folder, '/')) {
        *end = '\0';
        const uint64_t limit = figure(folder, kind->limit, "", WFC_UNKNOWN_MEMORY);
        if (limit < INT64_MAX / 2) { /* version 1 spells "none" as nearly 2^63 */
            const uint64_t held = figure(folder, "/memory.stat", kind->held, 0);
            left = least(left, limit - least(limit, held));
        }
    }
    return left;
}

uint64_t wfc_memory_at_hand(const char *root) {
    uint64_t left = figure(root, "/proc/meminfo", "MemAvailable:", WFC_UNKNOWN_MEMORY);
    if (left != WFC_UNKNOWN_MEMORY) {
        left = (left + figure(root, "/proc/meminfo", "SwapFree:", 0)) * KIB;
    }
    FILE *groups = open_in(root, "/proc/self/cgroup");
    char line[KIB];
    while (groups != NULL && fgets(line, sizeof line, groups) != NULL) {
        line[strcspn(line, "\n")] = '\0';
        const char *entry = line + strcspn(line, ":");
        for (size_t i = 0; i < WFC_COUNT_OF(HIERARCHIES); i++) {
            const size_t length = strlen(HIERARCHIES[i].controllers);
            if (strncmp(entry, HIERARCHIES[i].controllers, length) == 0) {
                left = left_in_groups(root, &HIERARCHIES[i], entry + length, left);
            }
        }
    }
    if (groups != NULL) {
        (void)fclose(groups);
    }
    return left;
}

static void limit_data(rlim_t bytes) {
    (void)setrlimit(RLIMIT_DATA, &(struct rlimit){bytes, RLIM_INFINITY});
}

void wfc_memory_cap(uint64_t bytes) {
    struct rlimit limit;
    if (bytes == WFC_UNKNOWN_MEMORY || getrlimit(RLIMIT_DATA, &limit) != 0 ||
        limit.rlim_cur != RLIM_INFINITY) {
        return;
    }
    /* Under a sanitizer the process starts with terabytes that it will never touch. */
    const uint64_t held = figure("", "/proc/self/status", "VmData:", 0) * KIB;
    cap = (rlim_t)least(held + bytes - bytes / MARGIN, RLIM_INFINITY);
    limit_data(cap);
}

void wfc_memory_move_cap(int64_t bytes) {
    if (cap != RLIM_INFINITY && bytes != 0) {
        cap += (rlim_t)bytes;
        limit_data(cap);
    }
}

void wfc_memory_lift_cap(bool lifted) {
    if (cap != RLIM_INFINITY) {
        limit_data(lifted ? RLIM_INFINITY : cap);
    }
}

void wfc_memory_warm(void) {
#if defined __GLIBC__ && defined MADV_POPULATE_WRITE
    /* Once glibc has freed a mapped block, it serves smaller ones from the heap, and keeps them. */
    char *volatile block = malloc(2 * WARM_BYTES);
    free(block);
    block = malloc(WARM_BYTES);
    if (block != NULL) {
        const uintptr_t page = (uintptr_t)sysconf(_SC_PAGESIZE);
        (void)madvise(block + (page - (uintptr_t)block % page), WARM_BYTES - page,
                      MADV_POPULATE_WRITE);
    }
    free(block);
#endif
}
