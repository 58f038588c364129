#include "support/tasks.h"

void wfc_run_tasks(const wfc_threads *threads, wfc_thread_task task, void *data, uint32_t count) {
    if (count > 1 && wfc_thread_count(threads) > 1) {
        threads->run(threads->context, task, data, count);
        return;
    }
    for (uint32_t index = 0; index < count; index++) {
        task(data, index, 0);
    }
}

typedef struct spans {
    wfc_span_work work;
    void *data;
    uint32_t count;
} spans;

static void run_span(void *data, uint32_t index, uint32_t thread) {
    (void)thread;
    const spans *self = data;
    const uint32_t begin = index * WFC_SPAN;
    self->work(self->data, begin, self->count - begin > WFC_SPAN ? begin + WFC_SPAN : self->count);
}

void wfc_run_spans(const wfc_threads *threads, wfc_span_work work, void *data, uint32_t count) {
    spans self = {work, data, count};
    wfc_run_tasks(threads, run_span, &self, count / WFC_SPAN + (count % WFC_SPAN > 0));
}
