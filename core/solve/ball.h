/* The cells within some steps of a centre, gathered one layer at a time. Removed cells are walls.
 */
#ifndef WFC_SOLVE_BALL_H
#define WFC_SOLVE_BALL_H

#include "solve/wave.h"

typedef struct wfc_ball {
    uint32_t *cells; /* nearest first */
    size_t count;
    size_t rim; /* where the outermost layer starts */
    size_t capacity;
} wfc_ball;

typedef enum wfc_reach {
    WFC_REACH_ALL,
    WFC_REACH_UNDECIDED,
} wfc_reach;

/* From begin to end the ball's cells are marked, and the wave must not change. A centre of
 * the cell count begins an empty ball. */
void wfc_ball_begin(wfc_ball *ball, wfc_wave *wave, uint32_t centre);
void wfc_ball_add(wfc_ball *ball, wfc_wave *wave, uint32_t cell);
void wfc_ball_end(const wfc_ball *ball, wfc_wave *wave);

/* Adds a layer. False if there was nothing to add. */
bool wfc_ball_grow(wfc_ball *ball, wfc_wave *wave, wfc_reach reach);

#endif
