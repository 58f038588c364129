/* Keeping a program within the memory at hand.
 *
 * Linux grants each allocation that would fit alone, and kills the process once their pages
 * together do not. Under a cap on its data, the allocation that goes too far fails instead, and is
 * reported like any other. */
#ifndef WFC_CLI_MEMORY_H
#define WFC_CLI_MEMORY_H

#include "cli/platform.h"

/* Lets the process take about `bytes` more than it holds, unless it has a cap already: the
 * user may know better, as where a file system's cache does not count as available. */
void wfc_memory_cap(uint64_t bytes);

/* Lifts that cap, or puts it back. For process.c, since another program would inherit it, and may
 * reserve far more than it uses. A cap of the user's stays. */
void wfc_memory_lift_cap(bool lifted);

/* The lesser of the limits on data and on address space, or WFC_UNKNOWN_MEMORY. */
uint64_t wfc_memory_limit(void);

#endif
