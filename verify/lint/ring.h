/* Going through the neighbours that can stand round one cell together.
 *
 * Two sides of a hex touch if they are next to each other, and their neighbours must then fit. Two
 * sides of a square or cube touch unless they are opposite, and some piece must then fit in the
 * corner between their neighbours. Only inland pieces count. */
#ifndef WFC_LINT_RING_H
#define WFC_LINT_RING_H

#include "lint/supports.h"

typedef struct wfc_ring {
    const wfc_piece_supports *supports;
    uint64_t *steps; /* counts down, and at 0 the ring ends early */
    bool by_piece;   /* otherwise it goes by kind, and may give kinds that cannot stand together */
    uint32_t count;
    wfc_face faces[WFC_MAX_FACES];  /* of the cell, in the order that they are filled */
    uint32_t pieces[WFC_MAX_FACES]; /* likewise; by kind, one member stands for all */
    uint32_t depth;                 /* the side that was filled last */
    /* By depth, then side: the pieces that the sides filled before leave it. */
    uint64_t options[WFC_MAX_FACES * WFC_MAX_FACES * WFC_LINT_MAX_WORDS];
} wfc_ring;

/* The faces of a grid's cell, in order round it. */
const wfc_face *wfc_ring_order(wfc_grid_kind grid);

/* Whether the faces in a mask hang together by touching. */
bool wfc_faces_join(wfc_grid_kind grid, uint32_t faces);

/* Starts on the faces in a mask, once the first three fields are set. */
void wfc_ring_start(wfc_ring *ring, uint32_t faces);

/* Before the first move: lets a side hold only the kind of this piece. */
void wfc_ring_confine(wfc_ring *ring, wfc_face face, uint32_t piece);

/* Depth first. Goes on to the next side if `deeper`, and otherwise to the next choice for this one,
 * or failing that for an earlier one. The first move is not deeper. False at the end. */
bool wfc_ring_move(wfc_ring *ring, bool deeper);

#endif
