/* Meeting whole-grid constraints by mending. The grid is first solved for adjacency alone. Then
 * each broken constraint proposes small demands ("open this face"), a region is solved again to
 * meet each, and the result is kept if the constraints judge it no worse. No step looks at the
 * whole grid, so the cost for each cell is flat. */
#include "solve/region.h"

enum {
    IDLE_ROUNDS = 4,
    LAST_FIRST_PASS = 1,
    BRISK = 16,     /* a round that suits the tiles divides the violation by this */
    STRAGGLERS = 2, /* so few are worth another round in any case */
    MAX_LEVEL = 24,
    WORK_PER_CELL = 8, /* of a region, for one try at it */
};

typedef struct mender {
    size_t turn;     /* of the constraint being mended, in this pass */
    uint32_t pass;   /* over all constraints */
    uint32_t effort; /* rises while rounds bring nothing */
    uint32_t failures;
    bool improved; /* by the last change kept */
} mender;

/* In a strict pass, constraints are met in turn: later ones are ignored, and earlier ones may not
 * suffer. In the others the current one may gain at some cost to any, which breaks deadlocks. */
static bool is_strict(const mender *state) {
    return state->pass <= LAST_FIRST_PASS;
}

/* The last constraint is the most easily upset, but the others may leave it no room: strands that
 * cannot branch seldom join, and coverage forbids wearing them away. So one pass meets it first,
 * and the others then grow round it. */
static wfc_constraint_state *in_turn(const wfc_solver *solver, const mender *state, size_t turn) {
    const size_t count = solver->constraints.count;
    const size_t before = turn > 0 ? turn - 1 : count - 1;
    return &solver->constraints.items[state->pass == LAST_FIRST_PASS ? before : turn];
}

static bool judge_mend(wfc_solver *solver, wfc_region_search *search, wfc_changes changes) {
    mender *state = search->context;
    const size_t judged = is_strict(state) ? state->turn + 1 : solver->constraints.count;
    int64_t total = 0;
    for (size_t i = 0; i < judged; i++) {
        const int64_t harm =
            wfc_constraint_judge(in_turn(solver, state, i), changes, state->effort);
        if (harm > 0 && (is_strict(state) || i == state->turn)) {
            return false;
        }
        total += i == state->turn ? 2 * harm : harm;
    }
    if (total > 0 || (total == 0 && search->demand.must_improve)) {
        return false;
    }
    for (size_t i = 0; i < judged; i++) {
        wfc_constraint_state *constraint = in_turn(solver, state, i);
        constraint->kind->accept(constraint, changes);
    }
    state->improved = total < 0;
    return true;
}

static bool try_region(wfc_solver *solver, mender *state, const wfc_demand *demand, size_t cells,
                       bool keep_old) {
    wfc_region_gather(solver, demand, UINT32_MAX, cells);
    wfc_counters *counters = &solver->wave.counters;
    counters->mends++;
    wfc_region_search search = {
        .demand = *demand,
        .keep_old = keep_old,
        .last_resort = state->effort >= IDLE_ROUNDS - 1 || solver->attempt.whim.reckless,
        .whim = solver->attempt.whim,
        .deadline = counters->work + (solver->region.ball.count * solver->wave.words * WORK_PER_CELL
                                      << (state->effort < 4 ? state->effort : 4)),
        .change_limit = SIZE_MAX,
        .judge = judge_mend,
        .context = state,
    };
    return wfc_region_solve(solver, &search) == WFC_REGION_KEPT;
}

/* The demand's own cells, then one layer more, and now and then a wider region: every other failure
 * earns one of twice the size, every fourth one of four times, and so on as effort allows. */
static bool meet(wfc_solver *solver, mender *state, const wfc_demand *demand) {
    if (try_region(solver, state, demand, 0, true) || try_region(solver, state, demand, 3, true)) {
        return true;
    }
    const uint32_t earned = wfc_lowest_bit(
        ++state->failures | 4U << (state->effort < MAX_LEVEL ? state->effort : MAX_LEVEL));
    const uint32_t level = earned + state->effort / 2;
    return level > 0 &&
           try_region(solver, state, demand, (size_t)6 << (level < MAX_LEVEL ? level : MAX_LEVEL),
                      state->effort == 0 || wfc_random_below(&solver->random, 2) == 0);
}

/* Whether the last constraint had better be met first, and by stronger means: the last round has
 * done little. */
static bool is_crawling(const wfc_solver *solver, const mender *state, uint64_t violation,
                        uint64_t least) {
    return state->pass == 0 && state->turn + 1 == solver->constraints.count &&
           violation > least / BRISK && (violation > STRAGGLERS || state->effort > 0);
}

static bool mend_current(wfc_solver *solver, mender *state) {
    wfc_constraint_state *constraint = in_turn(solver, state, state->turn);
    uint64_t least = UINT64_MAX;
    for (uint32_t idle = 0; wfc_constraint_survey(constraint) > 0; idle++) {
        const bool crawling = is_crawling(solver, state, constraint->violation, least);
        if (constraint->violation < least) {
            least = constraint->violation;
            idle = 0;
        }
        if (crawling || idle == IDLE_ROUNDS) {
            break;
        }
        /* What has just crawled does not begin again with the least effort. */
        state->effort = idle + state->pass + (state->pass == LAST_FIRST_PASS && state->turn == 0);
        wfc_demand demand;
        for (bool met = false;
             constraint->kind->propose(constraint, met, state->effort, &demand);) {
            if (!wfc_in_time(solver, solver->attempt.deadline)) {
                return false;
            }
            met = meet(solver, state, &demand);
            if (met && state->improved && is_strict(state)) {
                wfc_note_headway(solver);
            }
        }
    }
    return wfc_in_time(solver, constraint->violation > 0 ? solver->attempt.deadline : UINT64_MAX);
}

static uint64_t total_violation(const wfc_constraints *constraints) {
    uint64_t total = 0;
    for (size_t i = 0; i < constraints->count; i++) {
        total += constraints->items[i].violation;
    }
    return total;
}

bool wfc_mend(wfc_solver *solver) {
    wfc_constraints *constraints = &solver->constraints;
    mender state = {0};
    wfc_note_headway(solver);
    for (uint64_t least = UINT64_MAX;; state.pass++) {
        for (state.turn = 0; state.turn < constraints->count; state.turn++) {
            if (!mend_current(solver, &state)) {
                solver->failure = in_turn(solver, &state, state.turn)->blame;
                return false;
            }
        }
        /* Each has just been surveyed, but after the first pass it may have suffered since. */
        if (total_violation(constraints) == 0 &&
            (state.pass == 0 || wfc_constraints_hold(constraints, &solver->failure))) {
            solver->surveyed = true;
            return true;
        }
        if (total_violation(constraints) < least) {
            least = total_violation(constraints);
            wfc_note_headway(solver);
        }
    }
}
