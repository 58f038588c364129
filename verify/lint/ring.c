#include "lint/ring.h"

enum {
    STEP_OVERHEAD = 8, /* a pass over a set costs a step for each word, and this many */
};

const wfc_face *wfc_ring_order(wfc_grid_kind grid) {
    static const wfc_face cube[] = {WFC_FACE_NEG_X, WFC_FACE_NEG_Y, WFC_FACE_POS_X,
                                    WFC_FACE_POS_Y, WFC_FACE_NEG_Z, WFC_FACE_POS_Z};
    static const wfc_face hex[] = {WFC_FACE_WEST, WFC_FACE_NORTH_WEST, WFC_FACE_NORTH_EAST,
                                   WFC_FACE_EAST, WFC_FACE_SOUTH_EAST, WFC_FACE_SOUTH_WEST};
    return grid == WFC_GRID_HEX ? hex : cube;
}

/* The face by which a hex's neighbour on one side touches that on another, or WFC_MAX_FACES. */
static wfc_face face_between(wfc_face from, wfc_face to) {
    const wfc_face *order = wfc_ring_order(WFC_GRID_HEX);
    for (uint32_t i = 0; i < WFC_MAX_FACES; i++) {
        if (order[i] == from && order[(i + 1) % 6] == to) {
            return order[(i + 2) % 6];
        }
        if (order[i] == from && order[(i + 5) % 6] == to) {
            return order[(i + 4) % 6];
        }
    }
    return WFC_MAX_FACES;
}

static bool touch(wfc_grid_kind grid, wfc_face from, wfc_face to) {
    return grid == WFC_GRID_HEX ? face_between(from, to) != WFC_MAX_FACES : from / 2 != to / 2;
}

bool wfc_faces_join(wfc_grid_kind grid, uint32_t faces) {
    uint32_t reached = 1U << wfc_lowest_bit(faces);
    for (uint32_t done = 0; done != reached;) {
        const wfc_face from = (wfc_face)wfc_lowest_bit(reached & ~done);
        done |= 1U << from;
        for (wfc_face to = 0; to < WFC_MAX_FACES; to++) {
            reached |= touch(grid, from, to) ? faces & 1U << to : 0;
        }
    }
    return reached == faces;
}

static uint64_t *options_of(wfc_ring *ring, uint32_t depth, uint32_t side) {
    return ring->options + (size_t)(depth * WFC_MAX_FACES + side) * ring->supports->words;
}

static void spend(const wfc_ring *ring, uint32_t passes) {
    const uint64_t cost = (uint64_t)passes * (ring->supports->words + STEP_OVERHEAD);
    *ring->steps -= cost < *ring->steps ? cost : *ring->steps;
}

void wfc_ring_start(wfc_ring *ring, uint32_t faces) {
    const wfc_piece_supports *supports = ring->supports;
    const wfc_face *order = wfc_ring_order(supports->checker->ruleset->grid);
    ring->count = 0;
    ring->depth = 0;
    ring->pieces[0] = WFC_NO_PIECE;
    for (uint32_t i = 0; i < WFC_MAX_FACES; i++) {
        if (wfc_has_face(faces, order[i])) {
            wfc_bits_copy(options_of(ring, 0, ring->count), supports->inland, supports->words);
            ring->faces[ring->count++] = order[i];
        }
    }
    spend(ring, ring->count);
}

void wfc_ring_confine(wfc_ring *ring, wfc_face face, uint32_t piece) {
    for (uint32_t side = 0; side < ring->count; side++) {
        if (ring->faces[side] == face) {
            wfc_keep_set(options_of(ring, 0, side),
                         wfc_kin_of(ring->supports, piece, wfc_facing(face)),
                         ring->supports->words);
        }
    }
}

/* Turns the pieces chosen for one side into those that they leave for a side that touches it. */
static void reach(const wfc_ring *ring, wfc_face from, wfc_face to, uint64_t *set) {
    const wfc_piece_supports *supports = ring->supports;
    if (supports->checker->ruleset->grid == WFC_GRID_HEX) {
        spend(ring, wfc_step_across(supports, set, face_between(from, to)));
    } else {
        spend(ring, wfc_step_across(supports, set, to));
        spend(ring, wfc_step_across(supports, set, wfc_facing(from)));
    }
}

/* The options of the side in hand that the present choice stands for. */
static void find_chosen(wfc_ring *ring, uint64_t *chosen) {
    const wfc_piece_supports *supports = ring->supports;
    const uint32_t depth = ring->depth;
    if (ring->by_piece) {
        wfc_bits_only(chosen, ring->pieces[depth], supports->words);
        return;
    }
    wfc_bits_copy(chosen, options_of(ring, depth, depth), supports->words);
    wfc_keep_set(chosen, wfc_kin_of(supports, ring->pieces[depth], wfc_facing(ring->faces[depth])),
                 supports->words);
}

/* Sets the options of the later sides. False if one of them has none. */
static bool look_ahead(wfc_ring *ring) {
    const uint32_t words = ring->supports->words;
    const uint32_t depth = ring->depth;
    const wfc_face from = ring->faces[depth];
    for (uint32_t side = depth + 1; side < ring->count; side++) {
        uint64_t *options = options_of(ring, depth + 1, side);
        if (touch(ring->supports->checker->ruleset->grid, from, ring->faces[side])) {
            find_chosen(ring, options);
            reach(ring, from, ring->faces[side], options);
            wfc_bits_keep(options, options_of(ring, depth, side), words);
        } else {
            wfc_bits_copy(options, options_of(ring, depth, side), words);
        }
        if (wfc_first_piece(options, words) == WFC_NO_PIECE) {
            return false;
        }
    }
    return true;
}

static void strike_choice(wfc_ring *ring) {
    uint64_t chosen[WFC_LINT_MAX_WORDS];
    find_chosen(ring, chosen);
    wfc_bits_subtract(options_of(ring, ring->depth, ring->depth), chosen, ring->supports->words);
}

static bool choose(wfc_ring *ring) {
    const uint32_t depth = ring->depth;
    spend(ring, 3);
    ring->pieces[depth] = wfc_first_piece(options_of(ring, depth, depth), ring->supports->words);
    return ring->pieces[depth] != WFC_NO_PIECE;
}

bool wfc_ring_move(wfc_ring *ring, bool deeper) {
    if (deeper && look_ahead(ring)) {
        ring->depth++;
    } else if (ring->pieces[ring->depth] != WFC_NO_PIECE) {
        strike_choice(ring);
    }
    while (!choose(ring)) {
        if (ring->depth == 0) {
            return false;
        }
        ring->depth--;
        strike_choice(ring);
    }
    return *ring->steps > 0;
}
