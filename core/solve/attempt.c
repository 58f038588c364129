/* Attempts, and which way each one goes about the grid.
 *
 * Repair is fast but proves nothing, a complete search can drown in a large grid, and each way of
 * sweeping the grid has rules that defeat it. So they take turns, with patience that doubles:
 * whichever suits the problem wins within a constant factor.
 *
 * But weights lead all of them the same way, and the few solutions may lie another: in a grid that
 * is nearly blank, or full of a rare tile. So when they have long failed, half of the work goes to
 * probes: mostly short attempts, each drawing by a whim of its own. */
#include "solve/state.h"

#include "rules/rules_internal.h"
#include "support/array.h"

enum {
    FIRST_PATIENCE = 1 << 13,
    PATIENCE_PER_CELL = 4,
    MAX_DOUBLINGS = 20,
    LATEST_FIRST_PROBE = 20,  /* timeouts, by which a tenth of a small default budget is gone */
    RECKLESS_WORK = 20000000, /* in probes, and as much beside them */
    RECKLESS_TIMEOUTS = 24,
    SETBACKS_IN_A_SNAG = 4,
    CHRONIC_SNAGS_WITH_SEAM = 12,
    FEWEST_TO_STIR = 64 * 64, /* cells; a shorter seam is soon matched by chance */
    FIRST_LOOKAHEAD = 11,
    SETTLED_LOOKAHEAD = 16,
    LOOKAHEAD_STEP = 4,
    SEARCH_FORESIGHT = 4, /* times as far */
    MOST_LOOKAHEAD_STEPS = 6,
};

typedef struct plan {
    enum {
        REPAIR,
        STIR,
        SEARCH
    } method;
    wfc_spread spread; /* once conflicts are chronic; until then, patches */
    enum {
        FREELY,
        FENCED,  /* if the links call for it */
        PLAINLY, /* the plainest tile goes wherever it fits */
    } start;
} plan;

/* One for each time that patience runs out, round and round. */
static const plan PLANS[] = {
    {REPAIR, WFC_SPREAD_SQUARES, FENCED}, {REPAIR, WFC_SPREAD_DIAMONDS, FREELY},
    {STIR, WFC_SPREAD_SQUARES, FENCED},   {REPAIR, WFC_SPREAD_PATCHES, FENCED},
    {SEARCH, WFC_SPREAD_PATCHES, FREELY}, {STIR, WFC_SPREAD_DIAMONDS, FREELY},
    {SEARCH, WFC_SPREAD_SQUARES, FREELY}, {SEARCH, WFC_SPREAD_PATCHES, FREELY},
};

/* An odd number, so that each is tried at every length. */
static const plan PROBES[] = {
    {SEARCH, WFC_SPREAD_PATCHES, FREELY},  {REPAIR, WFC_SPREAD_PATCHES, PLAINLY},
    {SEARCH, WFC_SPREAD_PATCHES, FREELY},  {REPAIR, WFC_SPREAD_PATCHES, FREELY},
    {SEARCH, WFC_SPREAD_PATCHES, PLAINLY},
};

static plan current_plan(const wfc_solver *solver) {
    return wfc_is_probing(solver) ? PROBES[solver->probes % WFC_COUNT_OF(PROBES)]
                                  : PLANS[solver->timeouts % WFC_COUNT_OF(PLANS)];
}

/* Where a grid wraps, shells end in a long seam, which the far-reaching rules of a large set close
 * badly. There, much more must go wrong before they are worth trying. */
static bool has_hard_seam(const wfc_wave *wave) {
    return wave->words > 1 && wfc_wraps_sideways(&wave->topology.grid);
}

/* Shells change the pictures a little. So they wait for trouble that the classic algorithm, which
 * fails at any conflict, would not have survived. */
static wfc_spread choose_spread(const wfc_solver *solver) {
    const bool wary = has_hard_seam(&solver->wave) && solver->wave.cell_count <= WFC_PATCH_CELLS;
    const uint32_t chronic = wary ? CHRONIC_SNAGS_WITH_SEAM : 1;
    return solver->snags >= chronic && solver->options.order != WFC_ORDER_SCANLINE
               ? current_plan(solver).spread
               : WFC_SPREAD_PATCHES;
}

static bool should_stir(const wfc_solver *solver) {
    return solver->options.recovery == WFC_RECOVERY_AUTO && solver->textbook == NULL &&
           solver->wave.cell_count >= FEWEST_TO_STIR && current_plan(solver).method == STIR &&
           choose_spread(solver) != WFC_SPREAD_PATCHES && solver->drawer.hooks.pick == NULL;
}

/* The smaller the grid, the sooner the other attempts have had a fair trial. */
static bool should_probe(const wfc_solver *solver) {
    return (solver->timeouts > 2 * wfc_highest_bit(solver->wave.cell_count) ||
            solver->timeouts >= LATEST_FIRST_PROBE) &&
           solver->probed < solver->wave.counters.work / 2 && solver->textbook == NULL;
}

/* Tiles of weight 0 could fill a grid that has no need of them, so they wait for much longer. */
static wfc_whim next_whim(wfc_solver *solver) {
    solver->probes++;
    return (wfc_whim){
        .seed = wfc_random_bits(&solver->random) | 1U,
        .reckless = solver->probed >= RECKLESS_WORK || solver->timeouts >= RECKLESS_TIMEOUTS,
    };
}

static void choose_favourite(const wfc_solver *solver, wfc_attempt *attempt) {
    const bool stir = should_stir(solver);
    attempt->favourite = stir || current_plan(solver).start == PLAINLY ? wfc_plainest_tile(solver)
                                                                       : WFC_TILE_UNDECIDED;
    attempt->stirring = stir && attempt->favourite != WFC_TILE_UNDECIDED;
}

static void choose_recovery(const wfc_solver *solver, wfc_attempt *attempt) {
    const bool searching = current_plan(solver).method == SEARCH;
    attempt->recovery = solver->options.recovery;
    if (solver->textbook != NULL) {
        attempt->recovery = WFC_RECOVERY_RESTART;
    } else if (attempt->recovery == WFC_RECOVERY_AUTO) {
        attempt->recovery = searching ? WFC_RECOVERY_BACKTRACK : WFC_RECOVERY_REPAIR;
    }
    /* A complete search must find its mistakes soon, or it buries them under later choices. */
    const uint64_t lookahead = (FIRST_LOOKAHEAD + solver->wave.words / 2 +
                                solver->wave.counters.restarts * LOOKAHEAD_STEP) *
                               (searching ? SEARCH_FORESIGHT : 1);
    const bool lazy = solver->options.lookahead == WFC_LOOKAHEAD_AUTO &&
                      solver->options.recovery != WFC_RECOVERY_BACKTRACK &&
                      lookahead < solver->rules->tile_count;
    attempt->lookahead = lazy ? (uint32_t)lookahead : WFC_LOOK_EVERYWHERE;
    if (attempt->recovery == WFC_RECOVERY_BACKTRACK) {
        attempt->memory = WFC_REMEMBER_ALL;
        attempt->exact = searching && solver->constraints.count > 0;
    } else if (lazy && solver->options.recovery == WFC_RECOVERY_AUTO && solver->textbook == NULL) {
        attempt->memory = WFC_REMEMBER_RECENT;
    }
}

static uint64_t choose_patience(const wfc_solver *solver) {
    const wfc_wave *wave = &solver->wave;
    /* Probes of each length share their time alike: 1, 2, 1, 4, 1, 2, 1, 8, and so on. */
    const uint32_t doublings =
        wfc_is_probing(solver) ? wfc_lowest_bit(solver->probes) : solver->timeouts / 2;
    return (FIRST_PATIENCE + (uint64_t)wave->cell_count * PATIENCE_PER_CELL) * wave->words
           << (doublings < MAX_DOUBLINGS ? doublings : MAX_DOUBLINGS);
}

/* The more an attempt has cost, the more it is worth waiting for. */
static void move_deadline(wfc_attempt *attempt, uint64_t work) {
    attempt->deadline = work + attempt->patience + (work - attempt->began) / 2;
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
    wfc_attempt *attempt = &solver->attempt;
    *attempt = (wfc_attempt){
        .whim = should_probe(solver) ? next_whim(solver) : WFC_NO_WHIM,
        .began = wave->counters.work,
        .least_undecided = UINT32_MAX,
        .suspect = wave->cell_count,
    };
    attempt->patience = choose_patience(solver);
    choose_favourite(solver, attempt);
    move_deadline(attempt, attempt->began);
    choose_recovery(solver, attempt);
    attempt->fencing = solver->constraints.scene.ends_at_border &&
                       current_plan(solver).start == FENCED &&
                       attempt->recovery == WFC_RECOVERY_REPAIR;
    solver->lookahead = attempt->lookahead;
    wave->trail.recording |= attempt->memory != WFC_REMEMBER_NOTHING;
    wfc_sweep_begin(&solver->sweep, wave, choose_spread(solver));
    if (solver->textbook != NULL) {
        wfc_textbook_begin(solver);
    }
}

void wfc_end_attempt(wfc_solver *solver) {
    wfc_counters *counters = &solver->wave.counters;
    counters->restarts++;
    if (wfc_is_probing(solver)) {
        solver->probed += counters->work - solver->attempt.began;
    } else {
        solver->timeouts += counters->work >= solver->attempt.deadline;
    }
}

void wfc_skip_attempts(wfc_solver *solver, uint32_t count) {
    solver->timeouts += count;
    solver->snags += count;
    solver->untouched = false;
    wfc_begin_attempt(solver);
}

bool wfc_shells_would_pay(const wfc_solver *solver) {
    const wfc_wave *wave = &solver->wave;
    const uint32_t decided = solver->first.undecided - solver->attempt.least_undecided;
    const uint32_t patch = wave->cell_count < WFC_PATCH_CELLS ? wave->cell_count : WFC_PATCH_CELLS;
    const uint32_t allowed = has_hard_seam(wave) ? (patch + decided) * 2 : (patch + decided) / 32;
    return solver->sweep.spread != choose_spread(solver) && solver->attempt.reopened > allowed;
}

void wfc_note_headway(wfc_solver *solver) {
    solver->attempt.setbacks = 0;
    solver->attempt.last_window = 0;
    move_deadline(&solver->attempt, solver->wave.counters.work);
}

void wfc_note_snag(wfc_solver *solver) {
    solver->snags += solver->snags < UINT32_MAX;
}

void wfc_note_setback(wfc_solver *solver) {
    wfc_attempt *attempt = &solver->attempt;
    /* The fault may lie in having looked too little ahead: look a little further from now on, and
     * much further until this snag is past. */
    if (attempt->setbacks == 0 && attempt->lookahead < SETTLED_LOOKAHEAD) {
        attempt->lookahead += 2;
    }
    const uint32_t steps = attempt->setbacks++;
    if (attempt->setbacks == SETBACKS_IN_A_SNAG) {
        wfc_note_snag(solver);
    }
    solver->lookahead =
        attempt->lookahead +
        LOOKAHEAD_STEP * (steps < MOST_LOOKAHEAD_STEPS ? steps : MOST_LOOKAHEAD_STEPS);
    /* Rules that never contradict never pay for the trail. */
    if (solver->options.recovery == WFC_RECOVERY_AUTO) {
        attempt->memory = WFC_REMEMBER_RECENT;
        solver->wave.trail.recording = true;
    }
}
