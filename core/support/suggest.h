/* "Did you mean": the known word that is nearest to a misspelt one. */
#ifndef WFC_SUPPORT_SUGGEST_H
#define WFC_SUPPORT_SUGGEST_H

#include <wfckit/base.h>

/* Starts as {.word = misspelt}. */
typedef struct wfc_suggestion {
    const char *word;
    const char *best; /* the first of the nearest candidates, or NULL if none is near enough */
    uint32_t distance;
    char text[160]; /* "" or `; did you mean "best"?`, to end a message with */
} wfc_suggestion;

void wfc_suggest(wfc_suggestion *suggestion, const char *candidate);

/* wfc_suggest for each of a list. */
wfc_suggestion wfc_suggest_among(const char *word, const char *const *candidates, size_t count);

#endif
