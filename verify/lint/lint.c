/* Remarks, misspelt sockets, and the order of the analyses. */
#include "lint/lint.h"

#include "support/suggest.h"

#include <ctype.h>
#include <string.h>

enum {
    SHORTEST_WORD = 4,
    MOST_COMPARISONS = 1 << 18, /* labels that are lone by the thousand are not slips */
};

const char *const wfc_severity_names[] = {"note", "warning", "error"};

void wfc_add_remark(wfc_lint *lint, wfc_severity severity, wfc_topic topic, wfc_origin origin,
                    const char *message) {
    origin.file = origin.file ? origin.file : lint->checker->ruleset->file;
    message = wfc_textf(lint->pool, "%s", message);
    if (wfc_pool_reserve(lint->pool, &lint->remarks, &lint->capacity, lint->count + 1,
                         sizeof *lint->remarks)) {
        lint->remarks[lint->count++] = (wfc_remark){severity, topic, origin, message};
    }
}

const char *wfc_short_name(const wfc_checker *checker, uint32_t piece) {
    const uint32_t tile = checker->pieces[piece].tile;
    const bool alone = checker->tile_pieces &&
                       checker->tile_pieces[tile].end == checker->tile_pieces[tile].first[0] + 1;
    return alone ? checker->ruleset->tiles[tile].name : checker->pieces[piece].name;
}

typedef struct label_use {
    uint32_t faces;
    uint32_t piece; /* the last one met */
    wfc_face face;
} label_use;

static void count_labels(const wfc_checker *checker, label_use *uses) {
    for (uint32_t piece = 0; piece < checker->piece_count; piece++) {
        const wfc_piece *written = &checker->pieces[piece];
        for (wfc_face face = 0; written->orientation == 0 && face < checker->face_count; face++) {
            const wfc_socket_key *key = (const void *)checker->sockets.keys[written->sockets[face]];
            for (uint32_t i = 0; i < key->columns * key->rows; i++) {
                label_use *use = &uses[key->labels[i]];
                const bool again = use->faces > 0 && use->piece == piece && use->face == face;
                *use = (label_use){use->faces + !again, piece, face};
            }
        }
    }
}

/* Codes such as "b2" and "#80ff00ff" differ by a letter on purpose. */
static bool is_word(const char *label) {
    const size_t length = strlen(label);
    return length >= SHORTEST_WORD && label[0] != '#' && !isdigit((unsigned char)label[length - 1]);
}

/* A tile that turns can always meet itself, so a misspelt socket need not leave it unplaceable. */
static void lint_spelling(wfc_lint *lint) {
    const wfc_checker *checker = lint->checker;
    const char *const *labels = checker->labels.keys;
    label_use *uses = wfc_pool_zeroed(lint->pool, checker->labels.count, sizeof *uses);
    if (uses == NULL) {
        return;
    }
    count_labels(checker, uses);
    size_t compared = 0;
    for (uint32_t label = 0; label < checker->labels.count && compared < MOST_COMPARISONS;
         label++) {
        if (uses[label].faces != 1 || !is_word(labels[label])) {
            continue;
        }
        compared += checker->labels.count;
        wfc_suggestion near = {.word = labels[label]};
        for (uint32_t other = 0; other < checker->labels.count; other++) {
            if (other != label) {
                wfc_suggest(&near, labels[other]);
            }
        }
        if (near.best != NULL) {
            const wfc_tile *tile =
                &checker->ruleset->tiles[checker->pieces[uses[label].piece].tile];
            wfc_error words = {0};
            wfc_say(&words, "only the %s face of \"%s\" has the label \"%s\"%s",
                    wfc_checked_face_name(checker->ruleset->grid, uses[label].face), tile->name,
                    labels[label], near.text);
            wfc_add_remark(lint, WFC_SEVERITY_WARNING, WFC_TOPIC_SPELLING, tile->origin,
                           words.message);
        }
    }
}

wfc_status wfc_lint_run(wfc_lint *lint, wfc_error *error) {
    const wfc_checker *checker = lint->checker;
    if (checker->window[0] == 1) {
        wfc_piece_supports supports;
        if (!wfc_find_supports(checker, lint->pool, &supports)) {
            return wfc_out_of_memory(error);
        }
        lint_spelling(lint);
        wfc_lint_placing(lint, &supports);
        wfc_lint_missing(lint, &supports);
    }
    WFC_TRY(wfc_lint_conflict(lint, error));
    return lint->pool->failed ? wfc_out_of_memory(error) : WFC_OK;
}

size_t wfc_count_remarks(const wfc_lint *lint, wfc_severity severity) {
    size_t count = 0;
    for (size_t i = 0; i < lint->count; i++) {
        count += lint->remarks[i].severity == severity;
    }
    return count;
}
