/* Attempts, and which way each one recovers.
 *
 * Repair is fast but proves nothing, and a complete search can drown in a large grid. So they take
 * turns, with patience that doubles: whichever suits the problem wins within a constant factor. */
#include "solve/state.h"

#include "rules/rules_internal.h"

enum {
    FIRST_PATIENCE = 1 << 13,
    PATIENCE_PER_CELL = 4,
    REPAIRS_BEFORE_SEARCH = 3,
    MAX_DOUBLINGS = 20,
    CHRONIC_SNAGS = 6,
    FEWEST_TO_STIR = 64 * 64, /* cells; a shorter seam is soon matched by chance */
    FIRST_LOOKAHEAD = 10,
    SETTLED_LOOKAHEAD = 20,
    LOOKAHEAD_STEP = 4,
    MOST_LOOKAHEAD_STEPS = 8,
    WASTE_ALLOWED = 1024, /* cells reopened, however few are decided */
};

/* Shells change the pictures a little. So they wait until the classic algorithm, which fails at any
 * conflict and is quadratic, would hardly ever finish: it then has no pictures to be true to. */
static bool may_use_shells(const wfc_solver *solver) {
    const uint32_t chronic = solver->wave.cell_count > WFC_PATCH_CELLS ? 1 : CHRONIC_SNAGS;
    return solver->snags >= chronic && solver->options.order != WFC_ORDER_SCANLINE;
}

/* After shells have stalled too, and then now and again. */
static bool should_stir(const wfc_solver *solver) {
    return solver->options.recovery == WFC_RECOVERY_AUTO && solver->textbook == NULL &&
           solver->wave.cell_count >= FEWEST_TO_STIR && solver->timeouts % 4 == 2 &&
           solver->sweep.in_shells && solver->drawer.hooks.pick == NULL;
}

static void choose_recovery(const wfc_solver *solver, wfc_attempt *attempt) {
    const bool searching = solver->timeouts >= REPAIRS_BEFORE_SEARCH && solver->timeouts % 2 != 0;
    attempt->recovery = solver->options.recovery;
    if (solver->textbook != NULL) {
        attempt->recovery = WFC_RECOVERY_RESTART;
    } else if (attempt->recovery == WFC_RECOVERY_AUTO) {
        attempt->recovery = searching ? WFC_RECOVERY_BACKTRACK : WFC_RECOVERY_REPAIR;
    }
    /* A complete search must find its mistakes at once, or it buries them under later choices. */
    const uint64_t lookahead =
        FIRST_LOOKAHEAD + solver->wave.words / 2 + solver->wave.counters.restarts * LOOKAHEAD_STEP;
    const bool lazy = solver->options.lookahead == WFC_LOOKAHEAD_AUTO &&
                      attempt->recovery != WFC_RECOVERY_BACKTRACK &&
                      lookahead < solver->rules->tile_count;
    attempt->lookahead = lazy ? (uint32_t)lookahead : WFC_LOOK_EVERYWHERE;
    if (attempt->recovery == WFC_RECOVERY_BACKTRACK) {
        attempt->memory = WFC_REMEMBER_ALL;
        attempt->exact = searching && solver->constraints.count > 0;
    } else if (lazy && solver->options.recovery == WFC_RECOVERY_AUTO && solver->textbook == NULL) {
        attempt->memory = WFC_REMEMBER_RECENT;
    }
}

/* The more an attempt has cost, the more it is worth waiting for. */
static void move_deadline(wfc_attempt *attempt, uint64_t work) {
    attempt->deadline = work + attempt->patience + (work - attempt->began);
}

static void return_to_first_wave(wfc_solver *solver) {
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
    wfc_forget_decisions(solver);
    solver->decisions.rooted = true;
    solver->surveyed = false;
}

void wfc_begin_attempt(wfc_solver *solver) {
    wfc_wave *wave = &solver->wave;
    return_to_first_wave(solver);
    const uint32_t doublings = solver->timeouts / 2;
    wfc_attempt *attempt = &solver->attempt;
    *attempt = (wfc_attempt){
        .began = wave->counters.work,
        .patience = (FIRST_PATIENCE + (uint64_t)wave->cell_count * PATIENCE_PER_CELL) * wave->words
                    << (doublings < MAX_DOUBLINGS ? doublings : MAX_DOUBLINGS),
        .least_undecided = UINT32_MAX,
        .plain_tile = should_stir(solver) ? wfc_plainest_tile(solver) : WFC_TILE_UNDECIDED,
    };
    move_deadline(attempt, attempt->began);
    choose_recovery(solver, attempt);
    solver->lookahead = attempt->lookahead;
    wave->trail.recording |= attempt->memory != WFC_REMEMBER_NOTHING;
    /* A proof comes soonest where the wave is tightest, so every other search may roam. */
    const bool roaming = attempt->recovery == WFC_RECOVERY_BACKTRACK && solver->timeouts % 4 == 3;
    wfc_sweep_begin(&solver->sweep, wave, may_use_shells(solver) && !roaming);
    if (solver->textbook != NULL) {
        wfc_textbook_begin(solver);
    }
}

bool wfc_shells_would_pay(const wfc_solver *solver) {
    const uint32_t decided = solver->first.undecided - solver->attempt.least_undecided;
    const uint32_t tolerated =
        solver->wave.cell_count > WFC_PATCH_CELLS ? decided / 16 : decided / 2;
    return !solver->sweep.in_shells && may_use_shells(solver) &&
           solver->attempt.reopened > WASTE_ALLOWED + (uint64_t)tolerated;
}

void wfc_note_headway(wfc_solver *solver) {
    solver->attempt.setbacks = 0;
    move_deadline(&solver->attempt, solver->wave.counters.work);
}

void wfc_note_setback(wfc_solver *solver) {
    wfc_attempt *attempt = &solver->attempt;
    /* The fault may lie in having looked too little ahead: look a little further from now on, and
     * much further until this snag is past. */
    if (attempt->setbacks == 0 && attempt->lookahead < SETTLED_LOOKAHEAD) {
        attempt->lookahead += 2;
    }
    const uint32_t steps = attempt->setbacks++;
    solver->lookahead =
        attempt->lookahead +
        LOOKAHEAD_STEP * (steps < MOST_LOOKAHEAD_STEPS ? steps : MOST_LOOKAHEAD_STEPS);
    /* Rules that never contradict never pay for the trail. */
    if (solver->options.recovery == WFC_RECOVERY_AUTO) {
        attempt->memory = WFC_REMEMBER_RECENT;
        solver->wave.trail.recording = true;
    }
}
