/* CaDiCaL proposes candidates, and the checkers refute them, until one stands or none is left. */
#include "checks/board.h"
#include "oracle/formula.h"

#include <errno.h>
#include <signal.h>

enum {
    SATISFIABLE = 10,
    UNSATISFIABLE = 20,
    REFUTED_AT_ONCE = 64, /* violations of each kind, for each candidate */
};

typedef struct allowance {
    uint64_t budget;
    uint64_t spent;
    wfc_oracle_watcher watcher;
} allowance;

static void (*on_no_memory)(void);

/* No C frame catches CaDiCaL's std::bad_alloc, so C++ aborts, with errno as malloc left it. If this
 * returns, the abort goes on. */
static void note_abort(int number) {
    (void)number;
    if (errno == ENOMEM) { // NOLINT(bugprone-signal-handler,cert-sig30-c): raised by abort
        on_no_memory();
    }
}

void wfc_oracle_on_no_memory(void (*handler)(void)) {
    on_no_memory = handler;
    signal(SIGABRT, note_abort);
}

/* CaDiCaL asks at fixed points in its search, so counting the calls measures its work. */
static int spend(void *context) {
    allowance *work = context;
    if (work->spent == work->budget) {
        return 1;
    }
    work->spent++;
    if (work->watcher.progress != NULL) {
        work->watcher.progress(work->watcher.context, (double)work->spent / (double)work->budget);
    }
    return 0;
}

static void read_candidate(const wfc_formula *formula, uint32_t *pieces) {
    for (uint32_t cell = 0; cell < formula->demands->cell_count; cell++) {
        const bool removed = wfc_cell_removed(formula->demands, cell);
        pieces[cell] = removed ? WFC_PIECE_REMOVED : 0;
        while (!removed && ccadical_val(formula->sat, wfc_holds(formula, cell, pieces[cell])) < 0) {
            pieces[cell]++;
        }
    }
}

/* WFC_RUNNING if the candidate was refuted. */
static wfc_status try_candidate(wfc_formula *formula, uint32_t *pieces, wfc_error *error) {
    wfc_verdict *verdict = NULL;
    read_candidate(formula, pieces);
    wfc_status status =
        wfc_check_pieces(formula->demands, pieces, REFUTED_AT_ONCE, &verdict, error);
    if (status == WFC_OK && verdict->violation_count > 0) {
        wfc_refute_candidate(formula, pieces, verdict);
        status = WFC_RUNNING;
    }
    wfc_verdict_destroy(verdict);
    return status;
}

/* A quick refusal. Each piece of each cell, and each value of each pattern in each window, takes a
 * clause or more of three literals, counting the zero that ends it. */
static bool is_too_large(const wfc_demands *demands) {
    const wfc_checker *checker = demands->checker;
    const uint64_t in_windows = (uint64_t)checker->patterns.count * wfc_cells_in(checker->window) *
                                wfc_cells_in(demands->windows);
    return 3 * ((uint64_t)checker->piece_count * demands->cell_count + in_windows) >
           WFC_ORACLE_MAX_LITERALS;
}

static wfc_status too_large(wfc_error *error) {
    wfc_error_set(error, "the problem is too large for the SAT oracle");
    return WFC_GAVE_UP;
}

static wfc_status search(wfc_formula *formula, allowance *work, uint32_t *pieces,
                         wfc_error *error) {
    wfc_status status = WFC_RUNNING;
    while (status == WFC_RUNNING) {
        if (formula->pool->failed) {
            return wfc_out_of_memory(error);
        }
        if (wfc_formula_full(formula)) {
            return too_large(error);
        }
        const int answer = spend(work) ? 0 : ccadical_solve(formula->sat);
        if (answer == UNSATISFIABLE) {
            wfc_error_set(error, "there is no solution");
            return WFC_UNSATISFIABLE;
        }
        if (answer != SATISFIABLE) {
            wfc_error_set(error, "the SAT oracle has spent its budget");
            return WFC_GAVE_UP;
        }
        status = try_candidate(formula, pieces, error);
    }
    return status;
}

static wfc_status decide(const wfc_demands *demands, wfc_pool *pool, allowance work,
                         uint32_t *pieces, wfc_error *error) {
    wfc_formula formula = {.checker = demands->checker, .demands = demands, .pool = pool};
    if (is_too_large(demands)) {
        return too_large(error);
    }
    if (!wfc_list_neighbours(demands, pool, &formula.lists)) {
        return wfc_out_of_memory(error);
    }
    formula.sat = ccadical_init();
    ccadical_set_option(formula.sat, "quiet", 1);
    ccadical_set_option(formula.sat, "lucky", 0); /* no grid is all true or all false */
    ccadical_set_terminate(formula.sat, &work, spend);
    wfc_encode_request(&formula);
    const wfc_status status = search(&formula, &work, pieces, error);
    ccadical_release(formula.sat);
    return status;
}

wfc_status wfc_oracle_solve_watched(const wfc_checker *checker, const wfc_request *request,
                                    uint64_t budget, wfc_oracle_watcher watcher, uint32_t *values,
                                    wfc_raster *output, wfc_error *error) {
    wfc_pool pool = wfc_pool_make(&checker->pool.allocator);
    wfc_demands demands;
    wfc_status status = wfc_demands_read(checker, request, &pool, &demands, error);
    if (status == WFC_OK) {
        status = decide(&demands, &pool, (allowance){budget, 0, watcher}, values, error);
    }
    if (status == WFC_OK) {
        *output = wfc_pieces_as_output(checker, request->grid.size, values);
    }
    wfc_pool_release(&pool);
    return status;
}

wfc_status wfc_oracle_solve(const wfc_checker *checker, const wfc_request *request, uint64_t budget,
                            uint32_t *values, wfc_raster *output, wfc_error *error) {
    return wfc_oracle_solve_watched(checker, request, budget, (wfc_oracle_watcher){0}, values,
                                    output, error);
}
