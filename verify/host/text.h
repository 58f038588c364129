/* Memory and text for the harness. Everything lives in a pool that ends the program when memory
 * runs out, so that none of these fails. */
#ifndef WFC_HOST_TEXT_H
#define WFC_HOST_TEXT_H

#include "support/text.h"

#include <string.h>

typedef struct wfc_words {
    const char **items;
    size_t count;
    size_t capacity;
} wfc_words;

#define WFC_APPEND(pool, items, count, capacity, item)                                             \
    (wfc_pool_reserve((pool), &(items), &(capacity), (count) + 1, sizeof *(items))                 \
         ? (void)((items)[(count)++] = (item))                                                     \
         : (void)0)

wfc_pool wfc_unfailing_pool(void);

static inline bool wfc_same(const char *first, const char *second) {
    return strcmp(first, second) == 0;
}

void wfc_words_add(wfc_pool *pool, wfc_words *words, const char *word);
void wfc_words_extend(wfc_pool *pool, wfc_words *words, wfc_words more);
/* Where the word is in a short list, after adding it if it is new. */
size_t wfc_words_intern(wfc_pool *pool, wfc_words *words, const char *word);
const char *wfc_join(wfc_pool *pool, wfc_words words, const char *separator);
wfc_words wfc_split(wfc_pool *pool, const char *text, const char *separators);

/* `text`, with each occurrence of from[i] replaced by to[i]. Replacements are not searched. */
const char *wfc_replace(wfc_pool *pool, const char *text, const char *const *from,
                        const char *const *to, size_t count);

const char *wfc_base64(wfc_pool *pool, const uint8_t *bytes, size_t count);
/* With a space for each control character. */
const char *wfc_printable(wfc_pool *pool, const char *text);

/* Figures for people, to three digits: "1.25 ms", "3.10 MB", "12.5M". NaN is "-". */
const char *wfc_show_seconds(wfc_pool *pool, double seconds);
const char *wfc_show_bytes(wfc_pool *pool, double bytes);
const char *wfc_show_count(wfc_pool *pool, double count);
const char *wfc_show_fixed(wfc_pool *pool, double value, int decimals);

#endif
