/* A run of API calls, each held to what solver.h promises. */
#include "oracles/case_run.h"

#include <string.h>

typedef struct saved_wave {
    wfc_snapshot id;
    wfc_status status;
    bool held;
    wfc_reference wave;
} saved_wave;

typedef struct caller {
    wfc_case_run *run;
    wfc_solver *solver;
    wfc_status status; /* the solver's; WFC_RUNNING may also be an end that it has yet to report */
    bool can_undo;
    saved_wave *saved; /* every snapshot taken, dropped or not */
    size_t saved_count;
} caller;

static void drop_snapshots(caller *self, size_t first) {
    for (size_t i = first; i < self->saved_count; i++) {
        self->saved[i].held = false;
    }
}

static bool call_reset(caller *self, wfc_call call) {
    wfc_reset_for_case(self->run, self->solver, call.amount);
    drop_snapshots(self, 0);
    self->status = WFC_RUNNING;
    return true;
}

static bool call_step(caller *self, wfc_call call) {
    uint32_t steps = 0;
    do {
        if (!wfc_checked_step(self->run, self->solver, &self->status)) {
            return false;
        }
    } while (++steps < call.amount && self->status == WFC_RUNNING);
    return wfc_check_answer(self->run, self->solver, "step", self->status);
}

static bool call_run(caller *self, wfc_call call) {
    (void)call;
    self->status = wfc_solver_run(self->solver);
    return wfc_expect(self->run, "run", self->status,
                      WFC_MAY(WFC_OK) | WFC_MAY(WFC_UNSATISFIABLE) | WFC_MAY(WFC_GAVE_UP)) &&
           wfc_check_answer(self->run, self->solver, "run", self->status);
}

/* Mostly a tile that the cell still has, since any other is refused at once. */
static wfc_tile_id tile_to_place(const caller *self, wfc_call call) {
    wfc_tile_id *options = self->run->wave.scratch;
    const uint32_t count = wfc_solver_options(self->solver, call.cell, options);
    return count == 0 || call.tile % 8 == 7 ? (wfc_tile_id)(call.tile % self->run->tile_count)
                                            : options[call.tile % count];
}

static bool call_place(caller *self, wfc_call call) {
    wfc_case_run *run = self->run;
    wfc_reference *wave = &run->wave;
    const wfc_tile_id tile = tile_to_place(self, call);
    const bool live = (self->status == WFC_RUNNING || self->status == WFC_OK) &&
                      wfc_solver_failure(self->solver)->cause != WFC_CAUSE_PROPAGATION;
    const bool full = run->subject.options.lookahead == WFC_LOOKAHEAD_FULL;
    wfc_reference_read(wave, self->solver, full);
    const wfc_status status = wfc_solver_place(self->solver, call.cell, tile);
    const uint32_t usual = WFC_MAY(WFC_OK) | WFC_MAY(WFC_UNSATISFIABLE) | WFC_MAY(self->status);
    if (!wfc_expect(run, "place", status, self->can_undo ? usual : WFC_MAY(WFC_INVALID))) {
        return false;
    }
    if (!live || !self->can_undo) {
        return true;
    }
    if (status != WFC_OK && wfc_reference_differs(wave, self->solver) != WFC_NO_CELL) {
        return WFC_FIND(run, PROPAGATION, "a place that failed has changed the wave");
    }
    const bool fits =
        wfc_reference_decide(wave, call.cell, tile) && wfc_reference_propagate(wave) == WFC_NO_CELL;
    if (status != WFC_OK) {
        return !fits || WFC_FIND(run, PROPAGATION, "tile %u fits cell %u, but place refused it",
                                 tile, call.cell);
    }
    const bool right = full ? fits && wfc_reference_differs(wave, self->solver) == WFC_NO_CELL
                            : wfc_solver_tile(self->solver, call.cell) == tile;
    return right || WFC_FIND(run, PROPAGATION, "placing tile %u in cell %u left the wrong wave",
                             tile, call.cell);
}

static bool call_snapshot(caller *self, wfc_call call) {
    (void)call;
    wfc_case_run *run = self->run;
    saved_wave *saved = &self->saved[self->saved_count];
    if (!wfc_expect(run, "snapshot", wfc_solver_snapshot(self->solver, &saved->id),
                    WFC_MAY(self->can_undo ? WFC_OK : WFC_INVALID)) ||
        !wfc_reference_init(&saved->wave, &run->problem, &run->pool)) {
        return false;
    }
    wfc_reference_read(&saved->wave, self->solver, true);
    saved->status = self->status;
    saved->held = self->can_undo;
    self->saved_count++;
    return true;
}

static bool call_restore_or_release(caller *self, wfc_call call) {
    if (self->saved_count == 0) {
        return true;
    }
    wfc_case_run *run = self->run;
    const size_t index = self->saved_count - 1 - call.amount % self->saved_count;
    const saved_wave *saved = &self->saved[index];
    const bool restore = call.kind == WFC_CALL_RESTORE;
    const wfc_status status = restore ? wfc_solver_restore(self->solver, saved->id)
                                      : wfc_solver_release(self->solver, saved->id);
    if (!wfc_expect(run, wfc_case_calls[call.kind], status,
                    WFC_MAY(saved->held ? WFC_OK : WFC_INVALID))) {
        return false;
    }
    if (status == WFC_OK) {
        drop_snapshots(self, index + restore);
    }
    if (status != WFC_OK || !restore) {
        return true;
    }
    wfc_note_trait(run, WFC_TRAIT_RESTORED, true);
    self->status = saved->status;
    const uint32_t cell = wfc_reference_differs(&saved->wave, self->solver);
    return cell == WFC_NO_CELL || WFC_FIND(run, SNAPSHOT, "cell %u was not restored", cell);
}

/* Loads the last solution with some cells changed. The solver and the checkers must agree on
 * whether it is still one, which puts the checkers to the test too. */
static bool call_load(caller *self, wfc_call call) {
    wfc_case_run *run = self->run;
    if (!run->solved) {
        return true;
    }
    memcpy(run->tiles, run->solution, run->cell_count * sizeof *run->tiles);
    const uint32_t changes = (call.amount + 1) / 2 % run->cell_count;
    for (uint32_t i = 0; i < changes; i++) {
        wfc_tile_id *tile = &run->tiles[(call.cell + i) % run->cell_count];
        *tile = *tile == WFC_TILE_REMOVED ? *tile : (wfc_tile_id)(call.tile % run->tile_count);
    }
    wfc_error refusal;
    wfc_error violation;
    bool right = false;
    const wfc_status status = wfc_solver_load(self->solver, run->tiles, &refusal);
    if (!wfc_expect(run, "load", status, WFC_MAY(WFC_OK) | WFC_MAY(WFC_INVALID))) {
        return false;
    }
    drop_snapshots(self, 0);
    self->status = status == WFC_OK ? WFC_OK : WFC_RUNNING;
    if (status == WFC_OK) {
        return wfc_check_answer(run, self->solver, "load", status);
    }
    /* An output shows only a corner of each pattern, so it may hide a wrong one. */
    if (run->model->window[0] > 1 && changes > 0) {
        return true;
    }
    return wfc_verdict_on(run, run->tiles, &right, &violation) &&
           (!right || WFC_FIND(run, DISAGREEMENT, "the checkers pass a grid that load refuses: %s",
                               refusal.message));
}

/* `run->wave` has the grid as it was. */
static bool check_changes(caller *self, wfc_cell_set changed) {
    wfc_reference *before = &self->run->wave;
    for (size_t i = 0; i < changed.count; i++) {
        const uint32_t cell = changed.cells[i];
        if (cell >= before->cell_count || before->changed[cell]) {
            return WFC_FIND(self->run, EDIT, "edit lists cell %u wrongly", cell);
        }
        before->changed[cell] = true;
    }
    for (uint32_t cell = 0; cell < before->cell_count; cell++) {
        const bool differs =
            wfc_reference_tile(before, cell) != wfc_solver_tile(self->solver, cell);
        if (differs != before->changed[cell]) {
            return WFC_FIND(self->run, EDIT, "edit %s cell %u, but says otherwise",
                            differs ? "changed" : "kept", cell);
        }
    }
    return true;
}

static bool call_edit(caller *self, wfc_call call) {
    wfc_case_run *run = self->run;
    const wfc_tile_id tile = (wfc_tile_id)(call.tile % run->tile_count);
    wfc_reference_read(&run->wave, self->solver, true);
    const bool valid = self->status == WFC_OK && !run->wave.removed[call.cell];
    wfc_cell_set changed = {0};
    const wfc_status status = wfc_solver_edit(self->solver, call.cell, tile, call.amount, &changed);
    if (!wfc_expect(run, "edit", status,
                    valid ? WFC_MAY(WFC_OK) | WFC_MAY(WFC_UNSATISFIABLE) | WFC_MAY(WFC_GAVE_UP)
                          : WFC_MAY(WFC_INVALID))) {
        return false;
    }
    if (status != WFC_OK) {
        const uint32_t cell = wfc_reference_differs(&run->wave, self->solver);
        return cell == WFC_NO_CELL || WFC_FIND(run, EDIT, "a failed edit changed cell %u", cell);
    }
    wfc_note_trait(run, WFC_TRAIT_EDITED, changed.count > 0);
    if (wfc_solver_tile(self->solver, call.cell) != tile) {
        return WFC_FIND(run, EDIT, "edit did not put tile %u in cell %u", tile, call.cell);
    }
    return check_changes(self, changed) && wfc_check_answer(run, self->solver, "edit", status);
}

static bool call_oracle(caller *self, wfc_call call) {
    (void)call;
    return wfc_ask_oracle(self->run);
}

bool wfc_make_calls(wfc_case_run *run, wfc_status status) {
    static bool (*const make[WFC_CALLS])(caller *,
                                         wfc_call) = {[WFC_CALL_RESET] = call_reset,
                                                      [WFC_CALL_STEP] = call_step,
                                                      [WFC_CALL_RUN] = call_run,
                                                      [WFC_CALL_PLACE] = call_place,
                                                      [WFC_CALL_SNAPSHOT] = call_snapshot,
                                                      [WFC_CALL_RESTORE] = call_restore_or_release,
                                                      [WFC_CALL_RELEASE] = call_restore_or_release,
                                                      [WFC_CALL_LOAD] = call_load,
                                                      [WFC_CALL_EDIT] = call_edit,
                                                      [WFC_CALL_ORACLE] = call_oracle};
    const wfc_case *subject = &run->subject;
    caller self = {.run = run,
                   .solver = run->solver,
                   .status = status,
                   .can_undo = subject->options.variant != WFC_VARIANT_TEXTBOOK,
                   .saved = wfc_pool_zeroed(&run->pool, subject->call_count, sizeof(saved_wave))};
    bool going = self.saved != NULL;
    for (size_t i = 0; going && i < subject->call_count; i++) {
        wfc_call call = subject->calls[i];
        call.cell %= run->cell_count;
        going = make[call.kind](&self, call);
    }
    return going;
}
