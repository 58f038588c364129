#include "options/explain.h"

#include "support/demand_text.h"
#include "support/text.h"

enum {
    TILES_NAMED = 6,
};

const char *wfc_reported_status(wfc_status status) {
    static const char *const names[] = {
        [WFC_OK] = "solved",       [WFC_RUNNING] = "stopped", [WFC_UNSATISFIABLE] = "unsatisfiable",
        [WFC_GAVE_UP] = "gave up", [WFC_INVALID] = "error",   [WFC_NO_MEMORY] = "error",
    };
    return names[status];
}

static void say_cell(wfc_error *words, const wfc_task *task, const wfc_request *request,
                     uint32_t cell) {
    const wfc_grid *grid = &task->problem.grid;
    if (grid->kind != WFC_GRID_GRAPH) {
        const uint32_t row = cell / grid->size[0];
        wfc_say(words, "%s (%u, %u", task->model->window[0] > 1 ? "the window at" : "cell",
                cell % grid->size[0], row % grid->size[1]);
        wfc_say(words, grid->kind == WFC_GRID_CUBE ? ", %u)" : ")", row / grid->size[1]);
    } else if (request->nodes != NULL) {
        wfc_say(words, "node \"%s\"", request->nodes[cell]);
    } else {
        wfc_say(words, "node %u", cell);
    }
}

static void say_tiles(wfc_error *words, const wfc_model *model, const wfc_failure *failure) {
    const bool patterns = model->window[0] > 1;
    wfc_say(words, "; it had left: %s", patterns ? "pattern " : "");
    for (uint32_t i = 0; i < failure->tile_count && i < TILES_NAMED; i++) {
        wfc_say(words, "%s", i ? ", " : "");
        if (patterns) {
            wfc_say(words, "%u", failure->tiles[i]);
        } else {
            wfc_say(words, "\"%s\"", model->entries[failure->tiles[i]].name);
        }
    }
    if (failure->tile_count > TILES_NAMED) {
        wfc_say(words, " and %u more", failure->tile_count - TILES_NAMED);
    }
}

static bool has_links(const wfc_model *model) {
    for (uint32_t id = 0; id < model->entry_count; id++) {
        if (model->entries[id].shape.links[0] != 0) {
            return true;
        }
    }
    return false;
}

static void say_constraint(wfc_error *words, const wfc_model *model, const wfc_request *request,
                           const wfc_failure *failure) {
    static const char *const phrases[] = {
        [WFC_CONSTRAINT_ADJACENCY] = "no tile fits",
        [WFC_CONSTRAINT_RESTRICTION] = "pins, sides and borders leave no tile",
        [WFC_CONSTRAINT_CLOSED] = "the boundary cannot be closed",
        [WFC_CONSTRAINT_LOOPS] = "the links cannot form loops",
        [WFC_CONSTRAINT_CONNECTED] = "the links cannot form one network",
        [WFC_CONSTRAINT_ACYCLIC] = "the links form a cycle",
        [WFC_CONSTRAINT_COVERAGE] = "too few cells carry a link for --coverage",
    };
    if (failure->constraint == WFC_CONSTRAINT_COUNT) {
        wfc_say(words, "the --count of \"%s\" is not met", request->counts[failure->rule].tiles);
    } else if (failure->constraint == WFC_CONSTRAINT_SPACING) {
        wfc_say(words, "the --spacing of \"%s\" is not met",
                request->spacings[failure->rule].tiles);
    } else if (failure->constraint == WFC_CONSTRAINT_LEVEL) {
        wfc_say(words, "%s ", wfc_level_form_of(request->levels[failure->rule].kind)->option);
        wfc_say_level(words, &request->levels[failure->rule]);
        wfc_say(words, " is not met");
    } else {
        wfc_say(words, "%s", phrases[failure->constraint]);
        if (failure->constraint >= WFC_CONSTRAINT_CLOSED &&
            model->networks[failure->rule] != NULL) {
            wfc_say(words, " for \"%s\"", model->networks[failure->rule]);
        }
    }
}

void wfc_explain_failure(const wfc_task *task, const wfc_request *request,
                         const wfc_failure *failure, wfc_error *words) {
    static const char *const causes[] = {
        [WFC_CAUSE_NONE] = "nothing failed",
        [WFC_CAUSE_PROPAGATION] = "the demands conflict before any choice",
        [WFC_CAUSE_SEARCH] = "every choice was tried",
        [WFC_CAUSE_BUDGET] = "the budget of work is spent",
        [WFC_CAUSE_CANCELLED] = "the time is up",
        [WFC_CAUSE_RADIUS] = "no way was found within the radius",
    };
    words->message[0] = '\0';
    wfc_say(words, "%s", causes[failure->cause]);
    if (failure->cell == WFC_NO_CELL && failure->constraint == WFC_CONSTRAINT_ADJACENCY) {
        return;
    }
    wfc_say(words, "%s", failure->cause == WFC_CAUSE_PROPAGATION ? ": " : "; the last conflict: ");
    say_constraint(words, task->model, request, failure);
    if (failure->cell != WFC_NO_CELL) {
        wfc_say(words, " in ");
        say_cell(words, task, request, failure->cell);
    }
    if (failure->cell != WFC_NO_CELL && failure->face < WFC_MAX_FACES) {
        wfc_say(words, ", on its %s side", wfc_face_names(request->grid.kind)[failure->face]);
        if (failure->neighbour != WFC_NO_CELL) {
            wfc_say(words, ", against ");
            say_cell(words, task, request, failure->neighbour);
        }
    }
    if (failure->cell != WFC_NO_CELL && failure->tile_count > 0) {
        say_tiles(words, task->model, failure);
    }
    if (failure->constraint >= WFC_CONSTRAINT_LOOPS &&
        failure->constraint <= WFC_CONSTRAINT_COVERAGE && !has_links(task->model)) {
        wfc_say(words, "; no tile of this ruleset has links");
    }
}
