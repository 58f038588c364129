/* Attempts, and which way each one recovers.
 *
 * Repair is fast but proves nothing, and a complete search can drown in a large grid. So they take
 * turns, with patience that doubles: whichever suits the problem wins within a constant factor. */
#include "solve/state.h"

enum {
    FIRST_PATIENCE = 1 << 14,
    PATIENCE_PER_CELL = 8,
    MAX_DOUBLINGS = 20,
};

static void choose_recovery(const wfc_solver *solver, wfc_attempt *attempt) {
    const bool odd = solver->wave.counters.restarts % 2 != 0;
    attempt->recovery = solver->options.recovery;
    if (solver->textbook != NULL) {
        attempt->recovery = WFC_RECOVERY_RESTART;
    } else if (attempt->recovery == WFC_RECOVERY_AUTO) {
        attempt->recovery = odd ? WFC_RECOVERY_BACKTRACK : WFC_RECOVERY_REPAIR;
    }
    if (attempt->recovery == WFC_RECOVERY_BACKTRACK) {
        attempt->memory = WFC_REMEMBER_ALL;
        attempt->exact = odd && solver->constraints.count > 0;
    }
}

/* The more an attempt has cost, the more it is worth waiting for. */
static void move_deadline(wfc_attempt *attempt, uint64_t work) {
    attempt->deadline = work + attempt->patience + (work - attempt->began);
}

void wfc_begin_attempt(wfc_solver *solver) {
    wfc_wave *wave = &solver->wave;
    const wfc_snapshots *snapshots = &solver->snapshots;
    wave->trail.recording = snapshots->count > 0;
    if (snapshots->count > 0) {
        /* Else each failed attempt would stay on the trail. */
        wfc_wave_undo(wave, snapshots->items[snapshots->count - 1].mark);
    }
    if (!solver->untouched) {
        wfc_first_wave_return(&solver->first, wave);
    }
    wave->counters.work += (uint64_t)wave->cell_count * wave->words / 2 + 1;
    wfc_sweep_begin(&solver->sweep, wave, solver->sweep.patch_cells);
    wfc_forget_decisions(solver);
    solver->decisions.rooted = true;
    solver->surveyed = false;

    const uint64_t doublings = wave->counters.restarts / 2;
    wfc_attempt *attempt = &solver->attempt;
    *attempt = (wfc_attempt){
        .began = wave->counters.work,
        .patience = (FIRST_PATIENCE + (uint64_t)wave->cell_count * PATIENCE_PER_CELL) * wave->words
                    << (doublings < MAX_DOUBLINGS ? doublings : MAX_DOUBLINGS),
        .least_undecided = UINT32_MAX,
        .decisions_before = wave->counters.decisions,
    };
    move_deadline(attempt, attempt->began);
    choose_recovery(solver, attempt);
    wave->trail.recording |= attempt->memory != WFC_REMEMBER_NOTHING;
    if (solver->textbook != NULL) {
        wfc_textbook_begin(solver);
    }
}

void wfc_note_headway(wfc_solver *solver) {
    solver->attempt.setbacks = 0;
    move_deadline(&solver->attempt, solver->wave.counters.work);
}
