#include "support/suggest.h"

#include <stdio.h>
#include <string.h>

enum {
    LONGEST = 100,
};

static int folded(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static uint32_t least(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

/* The insertions, deletions, substitutions and swaps that turn `a` into `b`, ignoring case. */
static uint32_t edit_distance(const char *a, uint32_t a_length, const char *b, uint32_t b_length) {
    uint32_t rows[3][LONGEST + 1] = {{0}};
    for (uint32_t j = 0; j <= b_length; j++) {
        rows[0][j] = j;
    }
    for (uint32_t i = 1; i <= a_length; i++) {
        uint32_t *row = rows[i % 3];
        const uint32_t *above = rows[(i - 1) % 3];
        row[0] = i;
        for (uint32_t j = 1; j <= b_length; j++) {
            row[j] = least(least(above[j], row[j - 1]) + 1,
                           above[j - 1] + (folded(a[i - 1]) != folded(b[j - 1])));
            if (i > 1 && j > 1 && folded(a[i - 1]) == folded(b[j - 2]) &&
                folded(a[i - 2]) == folded(b[j - 1])) {
                row[j] = least(row[j], rows[(i - 2) % 3][j - 2] + 1);
            }
        }
    }
    return rows[a_length % 3][b_length];
}

void wfc_suggest(wfc_suggestion *suggestion, const char *candidate) {
    const size_t length = strlen(suggestion->word);
    const size_t other = strlen(candidate);
    if (length > LONGEST || other > LONGEST) {
        return;
    }
    const uint32_t distance =
        edit_distance(suggestion->word, (uint32_t)length, candidate, (uint32_t)other);
    const bool near = distance <= (length + 2) / 3 && distance < length;
    if (near && (suggestion->best == NULL || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
        (void)snprintf(suggestion->text, sizeof suggestion->text, "; did you mean \"%s\"?",
                       candidate);
    }
}

wfc_suggestion wfc_suggest_among(const char *word, const char *const *candidates, size_t count) {
    wfc_suggestion suggestion = {.word = word};
    for (size_t i = 0; i < count; i++) {
        wfc_suggest(&suggestion, candidates[i]);
    }
    return suggestion;
}
