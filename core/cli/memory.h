/* Keeping a program within the memory at hand.
 *
 * Linux grants each allocation that would fit alone, and kills the process once their pages
 * together do not. Under a cap on its data, the allocation that goes too far fails instead, and is
 * reported like any other. Elsewhere nothing is known, and nothing is capped. */
#ifndef WFC_CLI_MEMORY_H
#define WFC_CLI_MEMORY_H

#include <wfckit/base.h>

#define WFC_UNKNOWN_MEMORY UINT64_MAX

/* The bytes that could still be taken: the least of what the machine has available, with its swap,
 * and what each enclosing control group has left. `root` is the folder that holds proc and sys. */
uint64_t wfc_memory_at_hand(const char *root);

/* Lets the process take about `bytes` more than it holds, unless it has a cap already: the
 * user may know better, as where a file system's cache does not count as available. */
void wfc_memory_cap(uint64_t bytes);

/* Moves the cap that wfc_memory_cap set, for thread stacks: it counts their whole size, though few
 * of their pages are ever used. For the main thread only. */
void wfc_memory_move_cap(int64_t bytes);

/* Lifts the cap that wfc_memory_cap set while another program is started, or puts it back. That
 * program would inherit it, and may reserve far more than it uses. For the main thread only. */
void wfc_memory_lift_cap(bool lifted);

/* Has the kernel supply the heap's first pages in one call. A small solve otherwise spends a tenth
 * of its time on taking them one fault at a time. */
void wfc_memory_warm(void);

#endif
