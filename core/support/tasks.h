/* Work for the caller's threads, or for this one if there are none. */
#ifndef WFC_SUPPORT_TASKS_H
#define WFC_SUPPORT_TASKS_H

#include <wfckit/base.h>

static inline uint32_t wfc_thread_count(const wfc_threads *threads) {
    return threads->run != NULL && threads->count > 1 ? threads->count : 1;
}

void wfc_run_tasks(const wfc_threads *threads, wfc_thread_task task, void *data, uint32_t count);

enum {
    WFC_SPAN = 1 << 16, /* items: worth a task, and whole cache lines even of bits */
};

/* Calls `work` on spans of WFC_SPAN items, of which the last may be shorter. */
typedef void (*wfc_span_work)(void *data, uint32_t begin, uint32_t end);
void wfc_run_spans(const wfc_threads *threads, wfc_span_work work, void *data, uint32_t count);

#endif
