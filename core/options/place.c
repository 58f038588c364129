#include "options/place.h"

#include "support/error.h"
#include "support/text.h"

bool wfc_placement_holds(const wfc_solver *solver, const wfc_placement *placement) {
    const wfc_tile_id tile = wfc_solver_tile(solver, placement->cell);
    return tile < WFC_MAX_TILES && placement->chosen[tile];
}

static bool is_out_of_reach(const wfc_solver *solver, wfc_status status) {
    return status == WFC_GAVE_UP && wfc_solver_failure(solver)->cause == WFC_CAUSE_RADIUS;
}

/* Tries every tile that would do at a small radius before any at a larger one, so that a name with
 * several variants takes the one that disturbs least. */
static wfc_status place(wfc_solver *solver, uint32_t tile_count, const wfc_placement *placement,
                        uint32_t radius) {
    for (uint64_t reach = 0; !wfc_placement_holds(solver, placement); reach += reach / 2 + 1) {
        bool possible = false;
        for (uint32_t tile = 0; tile < tile_count; tile++) {
            const wfc_status status =
                placement->chosen[tile]
                    ? wfc_solver_edit(solver, placement->cell, (wfc_tile_id)tile,
                                      reach < radius ? (uint32_t)reach : radius, NULL)
                    : WFC_UNSATISFIABLE;
            if (status != WFC_UNSATISFIABLE && !is_out_of_reach(solver, status)) {
                return status;
            }
            possible |= status == WFC_GAVE_UP;
        }
        if (!possible) {
            return WFC_UNSATISFIABLE;
        }
        if (reach >= radius) {
            return WFC_GAVE_UP;
        }
    }
    return WFC_OK;
}

wfc_status wfc_make_placement(wfc_solver *solver, uint32_t tile_count,
                              const wfc_placement *placement, uint32_t radius, wfc_error *reason) {
    const wfc_status status = place(solver, tile_count, placement, radius);
    if (status == WFC_GAVE_UP) {
        const wfc_cause cause = wfc_solver_failure(solver)->cause;
        wfc_error_set(reason, "found no way to place %s", placement->text);
        if (cause == WFC_CAUSE_BUDGET) {
            wfc_say(reason, " before the --budget was spent");
        } else if (cause == WFC_CAUSE_CANCELLED) {
            wfc_say(reason, " in time");
        } else {
            wfc_say(reason, " within a --radius of %u", radius);
        }
    } else if (status == WFC_UNSATISFIABLE) {
        wfc_error_set(reason, "the problem rules out %s", placement->text);
    } else if (status == WFC_INVALID) {
        wfc_error_set(reason, "cannot place %s: that needs a finished grid, and the fast variant",
                      placement->text);
    }
    return status;
}
