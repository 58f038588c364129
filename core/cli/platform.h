/* What the programs ask of the system that POSIX has no call for. Linux answers, through /proc and
 * /sys; on another system the figures are unknown, and the programs do without.
 *
 * `root` is the folder that holds proc and sys: "" but in tests. */
#ifndef WFC_CLI_PLATFORM_H
#define WFC_CLI_PLATFORM_H

#include <wfckit/base.h>

#define WFC_UNKNOWN_MEMORY UINT64_MAX

enum {
    WFC_PLATFORM_TEXT_SIZE = 4096,
};

typedef struct wfc_platform_text {
    char text[WFC_PLATFORM_TEXT_SIZE]; /* empty if it is unknown */
} wfc_platform_text;

/* The bytes that could still be taken: the least of what the machine has available, with its swap,
 * and what each enclosing control group has left. */
uint64_t wfc_memory_at_hand(const char *root);

/* The bytes of the machine, and those of this process that RLIMIT_DATA counts. 0 if unknown. */
uint64_t wfc_memory_installed(void);
uint64_t wfc_memory_held(void);

/* The first processor's value for a key of /proc/cpuinfo, such as "model name". */
wfc_platform_text wfc_processor_field(const char *root, const char *key);

/* How many processors this process may run on: at least 1. */
uint32_t wfc_usable_cores(void);

wfc_platform_text wfc_program_path(void);

/* Has this process killed when the thread that forked it ends. */
void wfc_end_with_parent(void);

#endif
