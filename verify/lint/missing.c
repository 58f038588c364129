/* Missing tiles: neighbours that may stand round a cell together, and leave it nothing to hold. The
 * search goes by kinds of neighbour, and then looks for actual pieces that confirm each gap. */
#include "lint/lint.h"
#include "lint/ring.h"
#include "lint/symmetry.h"
#include "pieces/sockets.h"

#include <string.h>

enum {
    MAX_STEPS = 200000000,
    MOST_UNLISTED = 1000, /* a greater count would tell the user nothing more */
};

/* The neighbour on each face of the cell, or WFC_NO_PIECE. */
typedef struct gap {
    uint32_t pieces[WFC_MAX_FACES];
} gap;

typedef struct gap_search {
    wfc_lint *lint;
    const wfc_piece_supports *supports;
    bool by_sockets; /* whether sockets and links are all that the rules go by */
    wfc_symmetry symmetries[WFC_MOST_ORIENTATIONS];
    uint32_t symmetry_count;
    wfc_ring kinds;
    wfc_ring witnesses;
    uint64_t steps;
    uint64_t found;
} gap_search;

static uint32_t faces_of(const gap *hole) {
    uint32_t faces = 0;
    for (wfc_face face = 0; face < WFC_MAX_FACES; face++) {
        faces |= hole->pieces[face] != WFC_NO_PIECE ? 1U << face : 0;
    }
    return faces;
}

/* The sides that a ring has filled so far, among some faces. */
static gap gap_in(const wfc_ring *ring, uint32_t faces) {
    gap hole;
    memset(hole.pieces, 0xff, sizeof hole.pieces);
    for (uint32_t side = 0; side <= ring->depth; side++) {
        if (wfc_has_face(faces, ring->faces[side])) {
            hole.pieces[ring->faces[side]] = ring->pieces[side];
        }
    }
    return hole;
}

/* Whether some piece fits the neighbours on these faces. */
static bool can_fill(const wfc_piece_supports *supports, const gap *hole, uint32_t faces) {
    uint64_t left[WFC_LINT_MAX_WORDS];
    wfc_bits_copy(left, supports->inland, supports->words);
    for (; faces != 0; faces &= faces - 1) {
        const wfc_face face = (wfc_face)wfc_lowest_bit(faces);
        wfc_keep_set(left, wfc_supports_of(supports, hole->pieces[face], wfc_facing(face)),
                     supports->words);
    }
    return wfc_first_piece(left, supports->words) != WFC_NO_PIECE;
}

static bool needs_every_side(const wfc_piece_supports *supports, const gap *hole) {
    const uint32_t faces = faces_of(hole);
    bool needed = true;
    for (uint32_t rest = faces; needed && rest != 0; rest &= rest - 1) {
        needed = can_fill(supports, hole, faces ^ 1U << wfc_lowest_bit(rest));
    }
    return needed;
}

/* Goes round the cell. A side with no neighbour ranks lowest, and kinds that come first are plain,
 * so the orientation that ranks highest has its features on the first sides. */
static uint32_t rank_at(const gap_search *state, const gap *hole, wfc_face face) {
    const uint32_t piece = hole->pieces[face];
    return piece == WFC_NO_PIECE ? 0 : 1 + state->supports->kinds[wfc_facing(face)].of_piece[piece];
}

/* How many orientations the gap has; or 0, unless this is the one that stands for them all. */
static uint32_t count_orientations(const gap_search *state, const gap *hole) {
    const wfc_checker *checker = state->lint->checker;
    const wfc_face *order = wfc_ring_order(checker->ruleset->grid);
    uint32_t unmoved = 1;
    for (uint32_t k = 1; k < state->symmetry_count; k++) {
        const wfc_symmetry *symmetry = &state->symmetries[k];
        gap image = *hole;
        for (wfc_face face = 0; face < checker->face_count; face++) {
            const uint32_t piece = hole->pieces[face];
            image.pieces[symmetry->faces[face]] =
                piece == WFC_NO_PIECE ? piece : symmetry->pieces[piece];
        }
        int64_t lead = 0;
        for (uint32_t i = 0; lead == 0 && i < checker->face_count; i++) {
            lead = (int64_t)rank_at(state, hole, order[i]) - rank_at(state, &image, order[i]);
        }
        if (lead < 0) {
            return 0;
        }
        unmoved += lead == 0;
    }
    return state->symmetry_count / unmoved;
}

/* Replaces each neighbour with one of its kind, so that they can all stand together with some
 * piece on each of the other `faces`. */
static bool stand_together(gap_search *state, gap *hole, uint32_t faces) {
    wfc_ring *ring = &state->witnesses;
    wfc_ring_start(ring, faces);
    for (wfc_face face = 0; face < WFC_MAX_FACES; face++) {
        if (hole->pieces[face] != WFC_NO_PIECE) {
            wfc_ring_confine(ring, face, hole->pieces[face]);
        }
    }
    for (bool deeper = false; wfc_ring_move(ring, deeper); deeper = true) {
        if (ring->depth + 1 == ring->count) {
            *hole = gap_in(ring, faces_of(hole));
            return true;
        }
    }
    return false;
}

/* Neighbours that do not touch, such as opposite ones, need others to join them round the cell. */
static bool can_arise(gap_search *state, gap *hole) {
    const wfc_checker *checker = state->lint->checker;
    const uint32_t named = faces_of(hole);
    uint32_t tried[1U << WFC_MAX_FACES];
    uint32_t count = 0;
    for (uint32_t faces = named; faces < 1U << checker->face_count; faces = (faces + 1) | named) {
        bool hopeful = wfc_faces_join(checker->ruleset->grid, faces);
        for (uint32_t i = 0; i < count; i++) {
            hopeful &= (faces & tried[i]) != tried[i];
        }
        if (hopeful && stand_together(state, hole, faces)) {
            return true;
        }
        tried[count] = faces;
        count += hopeful;
    }
    return false;
}

static void say_side(const gap_search *state, wfc_face face, uint32_t piece, wfc_error *words) {
    const wfc_checker *checker = state->lint->checker;
    const wfc_piece *neighbour = &checker->pieces[piece];
    const char *side = wfc_checked_face_name(checker->ruleset->grid, face);
    const uint32_t socket = neighbour->sockets[wfc_facing(face)];
    const bool open = wfc_has_face(neighbour->open_faces, wfc_facing(face));
    if (!state->by_sockets) {
        wfc_say(words, "\"%s\" at %s", wfc_short_name(checker, piece), side);
    } else if (socket == WFC_BLANK_SOCKET && checker->most_links > 0) {
        wfc_say(words, "%s %s", side, open ? "open" : "shut");
    } else {
        char text[WFC_SOCKET_TEXT_SIZE];
        wfc_socket_as_text(checker, socket, text);
        wfc_say(words, "%s %s%s", side, text, open ? " (open)" : "");
    }
}

static wfc_error describe_gap(const gap_search *state, const gap *hole, uint32_t orientations) {
    const wfc_face *order = wfc_ring_order(state->lint->checker->ruleset->grid);
    wfc_error words = {0};
    const char *before = state->by_sockets ? "no tile has the faces " : "no tile fits between ";
    for (uint32_t i = 0; i < WFC_MAX_FACES; i++) {
        if (hole->pieces[order[i]] != WFC_NO_PIECE) {
            wfc_say(&words, "%s", before);
            say_side(state, order[i], hole->pieces[order[i]], &words);
            before = ", ";
        }
    }
    if (orientations > 1) {
        wfc_say(&words, " (in %u orientations)", orientations);
    }
    return words;
}

static void weigh_gap(gap_search *state, gap hole) {
    if (!state->by_sockets && !needs_every_side(state->supports, &hole)) {
        return;
    }
    const uint32_t orientations = count_orientations(state, &hole);
    if (orientations == 0 || !can_arise(state, &hole)) {
        return;
    }
    wfc_lint *lint = state->lint;
    if (lint->take_missing != NULL) {
        const wfc_error words = describe_gap(state, &hole, orientations);
        state->found += lint->take_missing(lint->context, hole.pieces, words.message);
    } else if (state->found++ < lint->max_missing) {
        const wfc_error words = describe_gap(state, &hole, orientations);
        wfc_add_remark(lint, lint->complete ? WFC_SEVERITY_ERROR : WFC_SEVERITY_WARNING,
                       WFC_TOPIC_MISSING, (wfc_origin){0}, words.message);
    }
}

static bool has_seen_enough(const gap_search *state) {
    return state->steps == 0 || state->found >= (uint64_t)state->lint->max_missing + MOST_UNLISTED;
}

/* Finds the gaps that have a neighbour on just these faces. Sockets describe a whole tile, so with
 * them the search goes on round a cell that is already empty. */
static void find_gaps(gap_search *state, uint32_t faces) {
    wfc_ring *ring = &state->kinds;
    wfc_ring_start(ring, faces);
    for (bool deeper = false; !has_seen_enough(state) && wfc_ring_move(ring, deeper);) {
        const gap hole = gap_in(ring, faces);
        const bool filled = can_fill(state->supports, &hole, faces_of(&hole));
        const bool whole = ring->depth + 1 == ring->count;
        if (whole && !filled) {
            weigh_gap(state, hole);
        }
        deeper = !whole && (filled || state->by_sockets);
    }
}

static void report_rest(const gap_search *state) {
    wfc_lint *lint = state->lint;
    const uint64_t unlisted =
        state->found > lint->max_missing ? state->found - lint->max_missing : 0;
    wfc_error words = {0};
    if (unlisted > 0) {
        wfc_say(&words, "%s%llu more missing tile%s not listed; see --max-missing",
                has_seen_enough(state) ? "at least " : "", (unsigned long long)unlisted,
                unlisted == 1 ? " is" : "s are");
    } else if (state->steps == 0) {
        wfc_say(&words, "there are too many neighbourhoods to try them all for missing tiles");
    } else {
        return;
    }
    wfc_add_remark(lint, lint->complete ? WFC_SEVERITY_ERROR : WFC_SEVERITY_NOTE, WFC_TOPIC_MISSING,
                   (wfc_origin){0}, words.message);
}

static bool goes_by_sockets(const wfc_checker *checker) {
    return !checker->has_seams && checker->barred[0] == NULL && checker->barred[1] == NULL &&
           checker->barred[2] == NULL;
}

/* Sets of faces are taken in order round the cell, since a gap is listed in the orientation that
 * has the first sides. */
static uint32_t faces_at(const wfc_face *order, uint32_t places) {
    uint32_t faces = 0;
    for (; places != 0; places &= places - 1) {
        faces |= 1U << order[wfc_lowest_bit(places)];
    }
    return faces;
}

/* Whether the most restrictive neighbours together rule out fewer pieces than there are. */
static bool always_leaves_some(const wfc_piece_supports *supports) {
    int64_t left = 0;
    for (uint32_t word = 0; word < supports->words; word++) {
        left += wfc_bit_count(supports->inland[word]);
    }
    for (wfc_face face = 0; face < supports->checker->face_count; face++) {
        uint32_t fewest = supports->checker->piece_count;
        for (uint32_t kind = 0; kind < supports->kinds[face].count; kind++) {
            fewest = wfc_min(fewest, supports->kinds[face].supports[kind].size);
        }
        left -= supports->checker->piece_count - fewest;
    }
    return left > 0;
}

void wfc_lint_missing(wfc_lint *lint, const wfc_piece_supports *supports) {
    const wfc_checker *checker = lint->checker;
    gap_search *state = wfc_pool_zeroed(lint->pool, 1, sizeof *state);
    if (state == NULL || checker->ruleset->grid == WFC_GRID_GRAPH || always_leaves_some(supports)) {
        return;
    }
    state->lint = lint;
    state->supports = state->kinds.supports = state->witnesses.supports = supports;
    state->kinds.steps = state->witnesses.steps = &state->steps;
    state->witnesses.by_piece = true;
    state->by_sockets = goes_by_sockets(checker);
    state->steps = MAX_STEPS;
    state->symmetry_count = wfc_find_symmetries(supports, lint->pool, state->symmetries);
    const uint32_t sides = checker->face_count;
    for (uint32_t size = state->by_sockets ? sides : 2; size <= sides; size++) {
        for (uint32_t places = 0; !lint->pool->failed && places < 1U << sides; places++) {
            if (wfc_bit_count(places) == size) {
                find_gaps(state, faces_at(wfc_ring_order(checker->ruleset->grid), places));
            }
        }
    }
    report_rest(state);
}
