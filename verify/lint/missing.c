/* Missing tiles: neighbours that may stand round a cell together, and leave it nothing to hold.
 * Neighbours that leave the cell the same options are one class, so the search is over classes. */
#include "lint/lint.h"
#include "pieces/sockets.h"

#include <string.h>

enum {
    MAX_STEPS = 20000000,
};

typedef struct side {
    wfc_face face;
    wfc_interner options; /* by class: the set of pieces that it leaves the cell */
    uint32_t *class_of;   /* by inland piece */
    uint32_t *examples;   /* by class: a piece */
    /* For each earlier side that touches this one, or NULL: by its class, a set of this one's. */
    uint64_t *agreeing[WFC_MAX_FACES];
} side;

typedef struct hunt {
    wfc_lint *lint;
    const wfc_supports *supports;
    side sides[WFC_MAX_FACES];
    bool by_sockets; /* whether sockets and links are all that the rules go by */
    uint32_t chosen[WFC_MAX_FACES];
    uint64_t *left; /* by depth: the cell's options, given the classes chosen before */
    uint64_t steps;
    uint64_t found;
} hunt;

/* Round the cell, so that on a flat grid each side touches the one before it. */
static const wfc_face square_ring[] = {WFC_FACE_NEG_X, WFC_FACE_NEG_Y, WFC_FACE_POS_X,
                                       WFC_FACE_POS_Y, WFC_FACE_NEG_Z, WFC_FACE_POS_Z};
static const wfc_face hex_ring[] = {WFC_FACE_WEST, WFC_FACE_NORTH_WEST, WFC_FACE_NORTH_EAST,
                                    WFC_FACE_EAST, WFC_FACE_SOUTH_EAST, WFC_FACE_SOUTH_WEST};

static void classify(const hunt *state, side *at) {
    const wfc_supports *supports = state->supports;
    wfc_pool *pool = state->lint->pool;
    const uint32_t count = supports->checker->piece_count;
    at->options.pool = pool;
    at->class_of = wfc_pool_array(pool, count, sizeof *at->class_of);
    at->examples = wfc_pool_array(pool, count, sizeof *at->examples);
    for (uint32_t piece = count; !pool->failed && piece-- > 0;) {
        if (wfc_in_set(supports->inland, piece)) {
            at->class_of[piece] =
                wfc_intern(&at->options, wfc_supports_of(supports, piece, wfc_facing(at->face)),
                           supports->words * sizeof(uint64_t));
            at->examples[pool->failed ? 0 : at->class_of[piece]] = piece;
        }
    }
}

/* The classes, on one side, of the inland pieces that fit a face of `piece`. */
static void classes_beside(const hunt *state, const side *at, uint32_t piece, wfc_face face,
                           uint64_t *classes) {
    const wfc_supports *supports = state->supports;
    const uint64_t *fitting = wfc_supports_of(supports, piece, face);
    for (uint32_t word = 0; word < supports->words; word++) {
        for (uint64_t bits = fitting[word] & supports->inland[word]; bits != 0; bits &= bits - 1) {
            wfc_put_in_set(classes, at->class_of[64 * word + (uint32_t)__builtin_ctzll(bits)]);
        }
    }
}

/* On a hex, the neighbours on two sides touch each other by the face `between`. Elsewhere it is
 * WFC_MAX_FACES, and some piece must fit in the corner between them. */
static uint64_t *find_agreement(const hunt *state, const side *first, const side *second,
                                wfc_face between) {
    const size_t words = state->supports->words;
    uint64_t *table =
        wfc_pool_zeroed(state->lint->pool, words * (first->options.count + 2), sizeof *table);
    for (uint32_t piece = 0; table != NULL && piece < state->lint->checker->piece_count; piece++) {
        if (!wfc_in_set(state->supports->inland, piece)) {
            continue;
        }
        if (between != WFC_MAX_FACES) {
            classes_beside(state, second, piece, between, table + words * first->class_of[piece]);
            continue;
        }
        uint64_t *firsts =
            memset(table + words * first->options.count, 0, 2 * words * sizeof *table);
        uint64_t *seconds = firsts + words;
        classes_beside(state, first, piece, wfc_facing(second->face), firsts);
        classes_beside(state, second, piece, wfc_facing(first->face), seconds);
        for (uint32_t kind = 0; kind < first->options.count; kind++) {
            for (size_t word = 0; wfc_in_set(firsts, kind) && word < words; word++) {
                table[words * kind + word] |= seconds[word];
            }
        }
    }
    return table;
}

static void prepare_side(hunt *state, uint32_t index) {
    const bool hex = state->lint->checker->ruleset->grid == WFC_GRID_HEX;
    side *at = &state->sides[index];
    at->face = hex ? hex_ring[index] : square_ring[index];
    classify(state, at);
    for (uint32_t earlier = 0; !state->lint->pool->failed && earlier < index; earlier++) {
        const side *before = &state->sides[earlier];
        if (!hex && before->face / 2 != at->face / 2) {
            at->agreeing[earlier] = find_agreement(state, before, at, WFC_MAX_FACES);
        } else if (hex && index - earlier == 1) {
            at->agreeing[earlier] = find_agreement(state, before, at, hex_ring[(index + 1) % 6]);
        } else if (hex && index - earlier == 5) {
            at->agreeing[earlier] = find_agreement(state, before, at, hex_ring[4]);
        }
    }
}

static void report_gap(const hunt *state, uint32_t depth) {
    const wfc_checker *checker = state->lint->checker;
    wfc_error words = {0};
    wfc_say(&words, state->by_sockets ? "no tile has the faces" : "no tile fits between");
    for (uint32_t i = 0; i < depth; i++) {
        const side *at = &state->sides[i];
        const wfc_piece *neighbour = &checker->pieces[at->examples[state->chosen[i]]];
        const char *face = wfc_checked_face_name(checker->ruleset->grid, at->face);
        const uint32_t socket = neighbour->sockets[wfc_facing(at->face)];
        const bool open = wfc_has_face(neighbour->open_faces, wfc_facing(at->face));
        char text[WFC_SOCKET_TEXT_SIZE];
        wfc_socket_as_text(checker, socket, text);
        wfc_say(&words, i ? ", " : " ");
        if (!state->by_sockets) {
            wfc_say(&words, "\"%s\" at %s", neighbour->name, face);
        } else if (socket == WFC_BLANK_SOCKET && checker->most_links > 0) {
            wfc_say(&words, "%s %s", face, open ? "open" : "shut");
        } else {
            wfc_say(&words, "%s %s%s", face, text, open ? " (open)" : "");
        }
    }
    wfc_add_remark(state->lint, state->lint->complete ? WFC_SEVERITY_ERROR : WFC_SEVERITY_WARNING,
                   WFC_TOPIC_MISSING, (wfc_origin){0}, words.message);
}

static bool agrees(const hunt *state, uint32_t depth) {
    for (uint32_t earlier = 0; earlier < depth; earlier++) {
        const uint64_t *table = state->sides[depth].agreeing[earlier];
        if (table != NULL && !wfc_in_set(table + state->supports->words * state->chosen[earlier],
                                         state->chosen[depth])) {
            return false;
        }
    }
    return true;
}

/* Narrows the cell's options by the class chosen at this depth. False if none is left. */
static bool narrow(hunt *state, uint32_t depth) {
    const size_t words = state->supports->words;
    const side *at = &state->sides[depth];
    const uint64_t *options =
        wfc_supports_of(state->supports, at->examples[state->chosen[depth]], wfc_facing(at->face));
    uint64_t *left = state->left + words * depth;
    uint64_t any = 0;
    for (size_t word = 0; word < words; word++) {
        left[words + word] = left[word] & options[word];
        any |= left[words + word];
    }
    state->steps += words;
    return any != 0;
}

/* Finds the gaps that take the first `size` sides to make. Sockets describe a whole tile, so with
 * them the search goes on round a cell that is already empty. */
static void find_gaps(hunt *state, uint32_t size) {
    uint32_t depth = 0;
    state->chosen[0] = state->sides[0].options.count;
    while (state->steps++ < MAX_STEPS && (depth > 0 || state->chosen[0] > 0)) {
        if (state->chosen[depth] == 0) {
            depth--;
            continue;
        }
        state->chosen[depth]--;
        if (!agrees(state, depth)) {
            continue;
        }
        const bool filled = narrow(state, depth);
        if (depth + 1 < size && (filled || state->by_sockets)) {
            depth++;
            state->chosen[depth] = state->sides[depth].options.count;
        } else if (depth + 1 == size && !filled && state->found++ < state->lint->max_missing) {
            report_gap(state, size);
        }
    }
}

static bool goes_by_sockets(const wfc_checker *checker) {
    return !checker->has_seams && checker->barred[0] == NULL && checker->barred[1] == NULL &&
           checker->barred[2] == NULL;
}

void wfc_lint_missing(wfc_lint *lint, const wfc_supports *supports) {
    const uint32_t faces = lint->checker->face_count;
    if (lint->checker->ruleset->grid == WFC_GRID_GRAPH) {
        return;
    }
    hunt state = {.lint = lint, .supports = supports, .by_sockets = goes_by_sockets(lint->checker)};
    state.left = wfc_pool_array(lint->pool, supports->words * (faces + 1), sizeof *state.left);
    for (uint32_t index = 0; index < faces; index++) {
        prepare_side(&state, index);
    }
    if (lint->pool->failed) {
        return;
    }
    memcpy(state.left, supports->inland, supports->words * sizeof *state.left);
    for (uint32_t size = state.by_sockets ? faces : 2; size <= faces; size++) {
        find_gaps(&state, size);
    }
    const bool unfinished = state.steps >= MAX_STEPS;
    const uint64_t unlisted = state.found > lint->max_missing ? state.found - lint->max_missing : 0;
    if (unfinished || unlisted > 0) {
        wfc_error words = {0};
        wfc_say(&words, "%llu more missing tiles are not listed%s", (unsigned long long)unlisted,
                unfinished ? ", and there are too many neighbourhoods to try them all" : "");
        wfc_add_remark(lint, lint->complete ? WFC_SEVERITY_ERROR : WFC_SEVERITY_NOTE,
                       WFC_TOPIC_MISSING, (wfc_origin){0}, words.message);
    }
}
