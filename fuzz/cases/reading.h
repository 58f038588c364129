/* What the two halves of the case reader share. After a fault they carry on with harmless values,
 * and the first fault is the one reported. */
#ifndef WFC_FUZZ_READING_H
#define WFC_FUZZ_READING_H

#include "cases/case.h"

typedef struct wfc_case_reader {
    wfc_pool *pool;
    wfc_error *error;
    bool refused;
} wfc_case_reader;

void wfc_case_refuse(wfc_case_reader *reader, const char *what, const char *why);

/* json_unpack, with no unknown keys. NULL is absent, and leaves the results as they were. */
void wfc_case_unpack(wfc_case_reader *reader, const char *what, json_t *value, const char *format,
                     ...);

/* The place of `word` among `words`. */
uint32_t wfc_case_word(wfc_case_reader *reader, const char *word, const char *const *words,
                       size_t count);

/* Zeroed room for the items of `array`, which may be NULL, and their count: 0 after a fault. */
void *wfc_case_list(wfc_case_reader *reader, const char *what, const json_t *array,
                    size_t item_size, size_t *count);

/* Up to WFC_AXES whole numbers. */
void wfc_case_place(wfc_case_reader *reader, const char *what, const json_t *array,
                    uint32_t at[WFC_AXES]);

wfc_socket wfc_case_socket(wfc_case_reader *reader, const char *text);
void wfc_case_rules(wfc_case_reader *reader, json_t *rules, wfc_ruleset *ruleset);

#endif
