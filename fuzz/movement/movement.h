/* The properties of movement, tried on random ingredients, grids and calls. */
#ifndef WFC_FUZZ_MOVEMENT_H
#define WFC_FUZZ_MOVEMENT_H

#include "cases/choices.h"
#include "support/error.h"

#include <math.h>
#include <wfckit/verify_movement.h>

/* What the trials met, so that a test can tell that they were not idle. */
typedef struct wfc_movement_tally {
    uint32_t laps;
    uint32_t endings[WFC_WALK_NO_MEMORY + 1];
} wfc_movement_tally;

/* Makes up one map and tries it. False, with the reason, if a property does not hold. */
bool wfc_try_movement(wfc_choices *choices, wfc_movement_tally *tally, wfc_error *fault);

/* The rest is for the files of this folder. */

#define WFC_EXPECT(condition, fault, ...)                                                          \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            wfc_error_set((fault), __VA_ARGS__);                                                   \
            return false;                                                                          \
        }                                                                                          \
    } while (0)

typedef struct wfc_movement_trial {
    wfc_choices *choices;
    wfc_task *task;
    const wfc_tile_id *tiles;
    wfc_atlas *atlas;
    wfc_movement_tally *tally;
    wfc_error *fault;
} wfc_movement_trial;

bool wfc_try_laps(const wfc_movement_trial *trial);
bool wfc_try_walks(const wfc_movement_trial *trial);

static inline double wfc_gap_between(wfc_point a, wfc_point b) {
    return hypot(hypot(a.at[0] - b.at[0], a.at[1] - b.at[1]), a.at[2] - b.at[2]);
}

#endif
