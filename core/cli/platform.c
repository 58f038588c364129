#define _GNU_SOURCE /* sched_getaffinity */

#include "cli/platform.h"

#include "support/array.h"

#include <ctype.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef __linux__
#include <sched.h>
#include <sys/prctl.h>
#endif

enum {
    KIB = 1024,
};

/* Where a version of control groups keeps its figures. */
typedef struct hierarchy {
    const char *controllers; /* as /proc/self/cgroup lists them */
    const char *mount;
    const char *limit;
    const char
        *held[2]; /* the keys in memory.stat for what cannot be dropped, as cached files can */
} hierarchy;

static const hierarchy HIERARCHIES[] = {
    {"::", "/sys/fs/cgroup", "/memory.max", {"anon ", "shmem "}},
    {":memory:", "/sys/fs/cgroup/memory", "/memory.limit_in_bytes", {"total_rss ", "total_shmem "}},
};

/* What follows `key` on the first line of the file that has it. */
static wfc_platform_text text_after(const char *folder, const char *name, const char *key) {
    wfc_platform_text found = {""};
    char line[WFC_PLATFORM_TEXT_SIZE];
    snprintf(line, sizeof line, "%s%s", folder, name);
    FILE *file = fopen(line, "r");
    while (file != NULL && fgets(line, sizeof line, file) != NULL) {
        const char *at = strstr(line, key);
        if (at != NULL && (at == line || *key == ':')) {
            at += strlen(key) + strspn(at + strlen(key), " \t:");
            memcpy(found.text, at, strcspn(at, "\n"));
            break;
        }
    }
    if (file != NULL) {
        fclose(file);
    }
    return found;
}

static uint64_t number_after(const char *folder, const char *name, const char *key,
                             uint64_t otherwise) {
    const wfc_platform_text found = text_after(folder, name, key);
    return isdigit((unsigned char)*found.text) ? strtoull(found.text, NULL, 10) : otherwise;
}

/* A group is bound by its ancestors too. In a container only the last of them may be visible, as
 * the mount itself. */
static uint64_t left_in_groups(const char *root, const hierarchy *kind, uint64_t left) {
    const wfc_platform_text group = text_after(root, "/proc/self/cgroup", kind->controllers);
    char folder[2 * WFC_PLATFORM_TEXT_SIZE];
    snprintf(folder, sizeof folder, "%s%s%s/", root, kind->mount, group.text);
    const char *mount_end = folder + strlen(root) + strlen(kind->mount);
    for (char *end = strrchr(folder, '/'); end != NULL && end >= mount_end;
         end = strrchr(folder, '/')) {
        *end = '\0';
        const uint64_t limit = number_after(folder, kind->limit, "", WFC_UNKNOWN_MEMORY);
        if (limit < INT64_MAX / 2) { /* version 1 spells "none" as nearly 2^63 */
            const uint64_t held = number_after(folder, "/memory.stat", kind->held[0], 0) +
                                  number_after(folder, "/memory.stat", kind->held[1], 0);
            const uint64_t room = limit > held ? limit - held : 0;
            left = room < left ? room : left;
        }
    }
    return left;
}

uint64_t wfc_memory_at_hand(const char *root) {
    uint64_t left = number_after(root, "/proc/meminfo", "MemAvailable:", WFC_UNKNOWN_MEMORY);
    if (left != WFC_UNKNOWN_MEMORY) {
        left = (left + number_after(root, "/proc/meminfo", "SwapFree:", 0)) * KIB;
    }
    for (size_t i = 0; i < WFC_COUNT_OF(HIERARCHIES); i++) {
        left = left_in_groups(root, &HIERARCHIES[i], left);
    }
    return left;
}

uint64_t wfc_memory_installed(void) {
    return number_after("", "/proc/meminfo", "MemTotal:", 0) * KIB;
}

uint64_t wfc_memory_held(void) {
    return number_after("", "/proc/self/status", "VmData:", 0) * KIB;
}

wfc_platform_text wfc_processor_field(const char *root, const char *key) {
    char whole_key[KIB];
    snprintf(whole_key, sizeof whole_key, "%s\t", key);
    return text_after(root, "/proc/cpuinfo", whole_key);
}

uint32_t wfc_usable_cores(void) {
    uint32_t cores = 0;
#ifdef __linux__
    cpu_set_t allowed;
    cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (uint32_t)CPU_COUNT(&allowed) : 0;
#endif
    return cores > 0 ? cores : 1;
}

wfc_platform_text wfc_program_path(void) {
    wfc_platform_text path = {""};
    return readlink("/proc/self/exe", path.text, sizeof path.text - 1) > 0
               ? path
               : (wfc_platform_text){""};
}

void wfc_end_with_parent(void) {
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
}
