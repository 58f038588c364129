/* Counting the windows of a sample. */
#ifndef WFC_RULES_WINDOWS_H
#define WFC_RULES_WINDOWS_H

#include "rules/catalogue.h"

/* Distinct windows in the order that they were met, and how often each was. */
typedef struct wfc_tally {
    wfc_interner *windows;
    double *counts;
    size_t capacity;
} wfc_tally;

static inline const uint32_t *wfc_tally_window(const wfc_tally *tally, uint32_t number) {
    return (const void *)tally->windows->keys[number];
}

static inline const wfc_raster *wfc_example(const wfc_sample *sample, uint32_t number) {
    return number == 0 ? &sample->raster : &sample->others[number - 1];
}

/* Whether any of these values of a sample is unknown. */
static inline bool wfc_any_blank(const wfc_sample *sample, const uint32_t *values, size_t count) {
    const char *const *names = sample->raster.names;
    bool blank = false;
    for (size_t i = 0; names != NULL && i < count; i++) {
        blank |= names[values[i]][0] == '\0';
    }
    return blank;
}

/* Every window of the examples, in each of its orientations. `patterns` starts empty. */
wfc_status wfc_count_patterns(wfc_compiler *compiler, wfc_tally *patterns);

/* The orientation that a sample's symmetry adds at step k, in mxgmn's order. */
static inline uint32_t wfc_sample_orientation(uint32_t k) {
    return k / 2 + k % 2 * 4;
}

static inline wfc_origin wfc_sample_origin(const wfc_ruleset *ruleset) {
    return (wfc_origin){.file = ruleset->file ? ruleset->file : ruleset->sample->raster.file};
}

#endif
