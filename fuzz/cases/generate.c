/* The problem, the options and the calls of a random case. */
#include "cases/generate.h"

#include "cli/options.h"
#include "support/demand_text.h"

#include <string.h>

enum {
    MOST_REMOVED = 100, /* the hooks scan their list */
    MOST_SKIPPED = 28,  /* enough for the solver's last resorts on any grid */
};

static uint32_t cell_count(const wfc_draft *draft) {
    return draft->size[0] * draft->size[1] * draft->size[2];
}

static json_t *any_selector(wfc_draft *draft) {
    if (draft->tagged && wfc_one_in(&draft->choices, 3)) {
        return json_string(WFC_CASE_TAG);
    }
    const uint32_t first = wfc_choose(&draft->choices, draft->names);
    if (wfc_one_in(&draft->choices, 3)) {
        return json_sprintf("t%u|t%u", first, wfc_choose(&draft->choices, draft->names));
    }
    /* The last tile has the last bit, where a wrong mask shows. */
    return wfc_draft_name(wfc_one_in(&draft->choices, 4) ? draft->names - 1 : first);
}

static void add_edge(json_t *problem, uint32_t from, uint32_t to, uint32_t face) {
    wfc_push(problem, "edges", json_pack("[iis]", from, to, wfc_case_face(face)));
}

/* Rings along the first two axes, which leave room for loops as random edges seldom do. */
static void add_rings(wfc_draft *draft, json_t *problem, uint32_t nodes) {
    for (uint32_t ring = wfc_between(&draft->choices, 1, 2); ring > 0; ring--) {
        const uint32_t first = wfc_choose(&draft->choices, nodes);
        const uint32_t length = wfc_between(&draft->choices, (nodes + 2) / 3, nodes);
        for (uint32_t i = 0; i < length; i++) {
            add_edge(problem, (first + i) % nodes, (first + (i + 1) % length) % nodes,
                     2 * (ring - 1));
        }
    }
}

/* A removed node with edges to all the others, none of which may count for anything. */
static void add_ghost(wfc_draft *draft, json_t *problem, uint32_t ghost) {
    for (uint32_t i = 0; i < 2 * ghost; i++) {
        add_edge(problem, i / 2, ghost, wfc_choose(&draft->choices, 4));
    }
    wfc_push(problem, "cells", json_pack("{s[i] ss}", "at", ghost, "tiles", WFC_NAME_REMOVED));
}

/* Gives each node's faces a turn of its own, as a mesh of quads has; and then bends a few edges
 * further, as round its irregular corners. */
static void turn_edges(wfc_draft *draft, json_t *problem) {
    static const uint8_t ring[] = {0, 2, 1, 3};
    const bool tilts = strcmp(draft->turning, "cube") == 0;
    const uint32_t twist = wfc_choose(&draft->choices, 4);
    const json_t *edges = json_object_get(problem, "edges");
    for (size_t i = 0; i < json_array_size(edges); i++) {
        json_t *edge = json_array_get(edges, i);
        const json_int_t ends[2] = {json_integer_value(json_array_get(edge, 0)),
                                    json_integer_value(json_array_get(edge, 1))};
        const char *name = json_string_value(json_array_get(edge, 2));
        const uint32_t face = 2U * (uint32_t)(name[1] - 'x') + (name[0] == '-');
        uint32_t faces[2] = {face, face ^ 1U};
        for (uint32_t end = 0; face < WFC_FACE_POS_Z && end < 2; end++) {
            faces[end] = ring[(ring[faces[end]] + (uint32_t)ends[end] * twist) % 4];
        }
        if (ends[0] != ends[1] && (tilts || face < WFC_FACE_POS_Z) &&
            wfc_one_in(&draft->choices, 3)) {
            faces[1] = wfc_choose(&draft->choices, tilts ? WFC_MAX_FACES : 4);
        }
        json_array_set_new(edge, 2, json_string(wfc_case_face(faces[0])));
        json_array_append_new(edge, json_string(wfc_case_face(faces[1])));
    }
}

static void add_edges(wfc_draft *draft, json_t *problem) {
    wfc_choices *choices = &draft->choices;
    const bool haunted = draft->size[0] > 2 && wfc_one_in(choices, 4);
    const bool ringed = haunted || wfc_one_in(choices, 3);
    const uint32_t nodes = draft->size[0] - haunted;
    if (haunted) {
        add_ghost(draft, problem, nodes);
    }
    if (ringed) {
        add_rings(draft, problem, nodes);
    }
    for (uint32_t i = ringed ? wfc_choose(choices, nodes)
                             : wfc_between(choices, nodes / 2, 2 * nodes);
         i > 0; i--) {
        const uint32_t from = wfc_choose(choices, nodes);
        const uint32_t reach = wfc_one_in(choices, 4) ? nodes : 3;
        const uint32_t to = (from + wfc_between(choices, 1, reach)) % nodes;
        add_edge(problem, from, to, wfc_choose(choices, WFC_MAX_FACES));
    }
    if (draft->turning != NULL) {
        turn_edges(draft, problem);
    }
}

static const struct {
    uint32_t axes;
    uint32_t crowded, small, roomy; /* the longest side */
    uint32_t vast[2]; /* the shortest side for 64 x 64 cells, and for over 128 x 128 */
} SIDES[] = {[WFC_GRID_SQUARE] = {2, 3, 5, 24, {64, 129}},
             [WFC_GRID_CUBE] = {3, 2, 3, 7, {16, 26}},
             [WFC_GRID_HEX] = {2, 3, 4, 20, {64, 129}},
             [WFC_GRID_GRAPH] = {1, 6, 12, 200, {0, 0}}};

static uint32_t choose_side(wfc_draft *draft, bool patches) {
    wfc_choices *choices = &draft->choices;
    const uint32_t small = draft->crowded ? SIDES[draft->kind].crowded : SIDES[draft->kind].small;
    if (draft->vast) {
        return SIDES[draft->kind].vast[patches] + wfc_choose(choices, 3);
    }
    if (draft->tangled) {
        return wfc_between(choices, 6, 12);
    }
    if (draft->roomy) {
        return wfc_between(choices, small, SIDES[draft->kind].roomy / (draft->crowded ? 2 : 1));
    }
    return wfc_between(choices, wfc_one_in(choices, 2) ? 1 : small - 1, small);
}

/* A vast grid is 64 x 64 and often wrapped, so that it is hard to close; or over 128 x 128, which
 * the solver takes in parts. */
static void add_grid(wfc_draft *draft, json_t *problem) {
    wfc_choices *choices = &draft->choices;
    const bool patches = draft->vast && wfc_one_in(choices, 2);
    const bool may_wrap =
        draft->kind != WFC_GRID_GRAPH && ((draft->vast && !patches) || wfc_one_in(choices, 3));
    draft->size[1] = draft->size[2] = 1;
    for (uint32_t axis = 0; axis < SIDES[draft->kind].axes; axis++) {
        const bool wraps = may_wrap && !wfc_one_in(choices, 4);
        uint32_t side = choose_side(draft, patches);
        side += wraps ? draft->kind == WFC_GRID_HEX && axis == 1 && side % 2 : draft->window - 1;
        draft->size[axis] = side;
        wfc_push(problem, "size", json_integer(side));
        if (wraps) {
            wfc_push(problem, "periodic", json_stringn(&"xyz"[axis], 1));
        }
    }
    if (draft->kind == WFC_GRID_GRAPH) {
        add_edges(draft, problem);
    }
}

static void add_cell(wfc_draft *draft, json_t *problem, json_t *tiles) {
    json_t *cell = json_object();
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        wfc_push(cell, "at", json_integer(wfc_choose(&draft->choices, draft->size[axis])));
    }
    wfc_put(cell, "tiles", tiles);
    wfc_push(problem, "cells", cell);
}

static void add_givens(wfc_draft *draft, json_t *problem, bool may_remove) {
    wfc_choices *choices = &draft->choices;
    for (uint32_t i = wfc_one_in(choices, 4) ? wfc_between(choices, 1, 2 + draft->roomy) : 0; i > 0;
         i--) {
        add_cell(draft, problem, any_selector(draft));
    }
    if (may_remove && wfc_one_in(choices, 5)) {
        const uint32_t most = draft->vast ? MOST_REMOVED : cell_count(draft) / 6 + 1;
        for (uint32_t i = wfc_between(choices, 1, most); i > 0; i--) {
            add_cell(draft, problem, json_string(WFC_NAME_REMOVED));
        }
    }
    if (draft->kind != WFC_GRID_GRAPH && wfc_one_in(choices, 14)) {
        const uint32_t face = wfc_choose(choices, draft->kind == WFC_GRID_CUBE ? 6 : 4);
        const bool by_socket = draft->style == WFC_STYLE_SOCKETS && wfc_one_in(choices, 2);
        wfc_push(problem, "sides",
                 json_pack("{ss so}", "side", wfc_case_face(face), by_socket ? "socket" : "tiles",
                           by_socket ? json_string("a") : any_selector(draft)));
    }
    if (wfc_one_in(choices, 10)) {
        static const double factors[] = {0, 0, 1e-40, 0.5, 1, 8, 3e38};
        json_t *map = json_pack("{so}", "tiles", any_selector(draft));
        for (uint32_t i = wfc_between(choices, 1, 5); i > 0; i--) {
            wfc_push(map, "factors", json_real(WFC_ONE_OF(choices, factors)));
        }
        wfc_push(problem, "weights", map);
    }
}

static void add_link_rules(wfc_draft *draft, json_t *problem) {
    static const char *const rules[] = {"closed",  "closed", "connected",   "connected",
                                        "acyclic", "loops",  "single_loop", "coverage"};
    for (uint32_t i = wfc_one_in(&draft->choices, 2) ? 1 : wfc_between(&draft->choices, 2, 3);
         i > 0; i--) {
        const char *rule = WFC_ONE_OF(&draft->choices, rules);
        const uint32_t network =
            draft->named != 0 ? wfc_choose(&draft->choices, draft->networks + 1) : 0;
        json_t *owner = problem;
        if (draft->named >> network & 1U) {
            owner = json_pack("{so}", "network", json_sprintf("n%u", network));
            wfc_push(problem, "networks", owner);
        }
        wfc_put(owner, rule,
                strcmp(rule, "coverage") == 0
                    ? json_real(wfc_between(&draft->choices, 1, 10) / 10.0)
                    : json_true());
    }
}

static void add_tallies(wfc_draft *draft, json_t *problem) {
    wfc_choices *choices = &draft->choices;
    for (uint32_t i = wfc_between(choices, 1, 2); i > 0; i--) {
        json_t *rule = json_pack("{so}", "tiles", any_selector(draft));
        if (wfc_one_in(choices, 3)) {
            wfc_put_number(rule, "distance", wfc_choose(choices, 6));
            wfc_push(problem, "spacings", rule);
            continue;
        }
        if (wfc_one_in(choices, 4)) {
            const uint32_t share = wfc_choose(choices, 60);
            wfc_put_number(rule, "min", share);
            wfc_put_number(rule, "max", share + wfc_choose(choices, 20));
            wfc_put_number(rule, "per", 100);
            wfc_push(problem, "counts", rule);
            continue;
        }
        const uint32_t least = wfc_choose(choices, cell_count(draft) / (draft->names + 1) + 2);
        wfc_put_number(rule, "min", least);
        if (!wfc_one_in(choices, 4)) {
            wfc_put_number(rule, "max", least + wfc_choose(choices, 3));
        }
        wfc_push(problem, "counts", rule);
    }
}

/* Goes by the table of forms, so that a new kind is fuzzed as soon as it is listed. Returns whether
 * there is a mirror. */
static bool add_levels(wfc_draft *draft, json_t *problem) {
    wfc_choices *choices = &draft->choices;
    bool mirrored = false;
    for (uint32_t i = wfc_one_in(choices, 3) ? 2 : 1; i > 0; i--) {
        wfc_level_kind kind = (wfc_level_kind)wfc_choose(choices, WFC_LEVEL_KINDS);
        if ((wfc_level_form_of(kind)->grids >> draft->kind & 1U) == 0 ||
            (kind == WFC_LEVEL_MIRROR && draft->grounded) ||
            (kind == WFC_LEVEL_JOIN && !draft->linked)) {
            kind = WFC_LEVEL_REGION;
        }
        const wfc_level_form *form = wfc_level_form_of(kind);
        json_t *rule = json_pack("{ss}", "kind", wfc_level_name(kind));
        for (uint32_t k = 0; k < form->sets; k++) {
            wfc_push(rule, "tiles", any_selector(draft));
        }
        if (form->value == WFC_VALUE_MAX) {
            wfc_put_number(rule, "max", wfc_choose(choices, 5));
        } else if (form->value == WFC_VALUE_RANGE) {
            const uint32_t least = wfc_choose(choices, 5);
            wfc_put_number(rule, "min", least);
            if (wfc_one_in(choices, 2)) {
                wfc_put_number(rule, "max", least + wfc_choose(choices, 3));
            }
        } else if (form->value == WFC_VALUE_AXES) {
            wfc_put_number(rule, "axes",
                           wfc_between(choices, 1, draft->kind == WFC_GRID_CUBE ? 7 : 3));
            mirrored = true;
        }
        wfc_push(problem, "levels", rule);
        if (wfc_level_is_route(kind) && !draft->linked) {
            json_t *walkable = json_sprintf("t0|t%u|t%u", draft->names / 2, draft->names - 1);
            wfc_push(problem, "levels",
                     json_pack("{ss s[o]}", "kind", "region", "tiles", walkable));
        }
    }
    return mirrored;
}

static json_t *generate_problem(wfc_draft *draft, wfc_focus focus) {
    json_t *problem = json_object();
    add_grid(draft, problem);
    const bool tallies = wfc_one_in(&draft->choices, focus == WFC_FOCUS_CONSTRAINTS ? 2 : 4);
    const bool levels = focus == WFC_FOCUS_LEVELS || wfc_one_in(&draft->choices, 8);
    const bool mirrored = levels && add_levels(draft, problem);
    add_givens(draft, problem, draft->window == 1 || !mirrored);
    if ((draft->style == WFC_STYLE_LINKS && !(levels && wfc_one_in(&draft->choices, 2))) ||
        (draft->style == WFC_STYLE_MXGMN && wfc_one_in(&draft->choices, 8))) {
        add_link_rules(draft, problem);
    }
    if (tallies) {
        add_tallies(draft, problem);
    }
    return problem;
}

/* Goes by the shared table, so that a new setting or value is fuzzed as soon as it is listed. The
 * twin gets the settings that must make no difference. */
static void add_settings(wfc_choices *choices, json_t *options, json_t *twin) {
    for (const wfc_option *row = wfc_solver_group(NULL).options; row->name != NULL; row++) {
        if (row->type != WFC_OPTION_SETTING) {
            continue;
        }
        uint32_t count = 1;
        while (wfc_setting_name(row->setting, count) != NULL) {
            count++;
        }
        const bool rare = row->setting == WFC_SETTING_VARIANT;
        const uint32_t value = wfc_one_in(choices, rare ? 6 : 1) ? wfc_choose(choices, count) : 0;
        if (value > 0) {
            wfc_put(options, row->name, json_string(wfc_setting_name(row->setting, value)));
        }
        if (row->setting == WFC_SETTING_PROPAGATOR || row->setting == WFC_SETTING_SIMD) {
            wfc_put(twin, row->name,
                    json_string(wfc_setting_name(row->setting, wfc_choose(choices, count))));
        }
    }
}

static void add_call(wfc_draft *draft, json_t *root, wfc_call_kind kind) {
    wfc_choices *choices = &draft->choices;
    json_t *call = json_object();
    wfc_put(call, "call", json_string(wfc_case_calls[kind]));
    if (kind == WFC_CALL_PLACE || kind == WFC_CALL_EDIT || kind == WFC_CALL_LOAD) {
        wfc_put_number(call, "cell", wfc_choose(choices, cell_count(draft)));
        wfc_put_number(call, "tile", wfc_choose(choices, draft->crowded ? 2048 : 64));
    }
    if (wfc_case_amounts[kind] != NULL) {
        const bool far = kind == WFC_CALL_STEP && draft->roomy;
        wfc_put_number(call, wfc_case_amounts[kind], wfc_choose(choices, far ? 200 : 4));
    }
    wfc_push(root, "calls", call);
}

/* Searching by hand, or editing a finished grid, with a stray call now and then. */
static void add_calls(wfc_draft *draft, json_t *root) {
    static const wfc_call_kind searching[] = {
        WFC_CALL_STEP,     WFC_CALL_STEP,    WFC_CALL_PLACE,   WFC_CALL_PLACE,   WFC_CALL_SNAPSHOT,
        WFC_CALL_SNAPSHOT, WFC_CALL_RESTORE, WFC_CALL_RESTORE, WFC_CALL_RELEASE, WFC_CALL_RUN};
    static const wfc_call_kind editing[] = {WFC_CALL_EDIT, WFC_CALL_EDIT,     WFC_CALL_EDIT,
                                            WFC_CALL_LOAD, WFC_CALL_SNAPSHOT, WFC_CALL_RESTORE,
                                            WFC_CALL_LOAD};
    wfc_choices *choices = &draft->choices;
    const bool edits = wfc_one_in(choices, 2);
    if (!edits) {
        add_call(draft, root, WFC_CALL_RESET);
    }
    for (uint32_t i = wfc_between(choices, 1, edits ? 5 : 12); i > 0; i--) {
        if (wfc_one_in(choices, 12)) {
            add_call(draft, root, (wfc_call_kind)wfc_choose(choices, WFC_CALLS));
        } else {
            add_call(draft, root,
                     edits ? WFC_ONE_OF(choices, editing) : WFC_ONE_OF(choices, searching));
        }
    }
    if (!edits) {
        add_call(draft, root, WFC_CALL_RUN);
    }
}

static void choose_shape(wfc_draft *draft, wfc_focus focus) {
    static const wfc_style styles[] = {WFC_STYLE_SOCKETS, WFC_STYLE_SOCKETS, WFC_STYLE_PAIRS,
                                       WFC_STYLE_PAIRS,   WFC_STYLE_LINKS,   WFC_STYLE_LINKS,
                                       WFC_STYLE_MXGMN,   WFC_STYLE_SAMPLE};
    static const wfc_grid_kind kinds[] = {WFC_GRID_SQUARE, WFC_GRID_SQUARE, WFC_GRID_SQUARE,
                                          WFC_GRID_CUBE,   WFC_GRID_HEX,    WFC_GRID_GRAPH};
    wfc_choices *choices = &draft->choices;
    draft->style = focus == WFC_FOCUS_CONSTRAINTS ? WFC_STYLE_LINKS : WFC_ONE_OF(choices, styles);
    draft->kind = WFC_ONE_OF(choices, kinds);
    if (draft->style == WFC_STYLE_MXGMN ||
        (draft->style == WFC_STYLE_SAMPLE && draft->kind != WFC_GRID_CUBE)) {
        draft->kind = WFC_GRID_SQUARE;
    }
    draft->crowded = wfc_one_in(choices, 24);
    draft->roomy = wfc_one_in(choices, 20);
    draft->tangled = draft->style == WFC_STYLE_SOCKETS && draft->kind == WFC_GRID_SQUARE &&
                     !draft->crowded && !draft->roomy && wfc_one_in(choices, 2);
    draft->vast =
        draft->roomy && !draft->crowded && draft->kind != WFC_GRID_GRAPH && wfc_one_in(choices, 48);
}

/* A case with no solution often spends all that it is given, and always with restarts or repairs.
 */
static uint32_t choose_budget(wfc_draft *draft, const json_t *options) {
    const char *recovery = json_string_value(json_object_get(options, "recovery"));
    const bool complete = json_object_get(options, "variant") == NULL &&
                          (recovery == NULL || strcmp(recovery, "backtrack") == 0);
    if (wfc_one_in(&draft->choices, 32)) {
        return wfc_between(&draft->choices, 1, 256);
    }
    if (draft->roomy) {
        return draft->vast ? 600000 : 30000;
    }
    return complete && !draft->tangled && wfc_one_in(&draft->choices, 8) ? 24000 : 2000;
}

json_t *wfc_generate_case(wfc_choices choices, wfc_focus focus) {
    wfc_draft draft = {.choices = choices};
    choose_shape(&draft, focus);
    json_t *root = json_object();
    json_t *options = json_object();
    json_t *twin = json_object();
    wfc_put_number(root, "version", WFC_CASE_FORMAT);
    wfc_put_number(root, "seed", wfc_choose(&draft.choices, 256));
    add_settings(&draft.choices, options, twin);
    if (draft.tangled || (draft.vast && !wfc_one_in(&draft.choices, 4))) {
        json_object_clear(options); /* it is the defaults that treat these grids differently */
    }
    wfc_put_number(root, "budget", choose_budget(&draft, options));
    wfc_put(root, "options", options);
    wfc_put(root, "twin", twin);
    if (wfc_one_in(&draft.choices, 16)) {
        wfc_put(root, "hooks", json_true());
    }
    if (wfc_one_in(&draft.choices, 32)) {
        wfc_put_number(root, "failing_allocation", wfc_between(&draft.choices, 1, 256));
    }
    wfc_put(root, "rules", wfc_generate_rules(&draft));
    wfc_put(root, "problem", generate_problem(&draft, focus));
    if (!wfc_one_in(&draft.choices, 3)) {
        add_calls(&draft, root);
    }
    if (wfc_one_in(&draft.choices, 4)) {
        wfc_put_number(root, "stalls", wfc_between(&draft.choices, 1, MOST_SKIPPED));
    }
    if (draft.tangled || wfc_one_in(&draft.choices, 4)) {
        wfc_put_number(root, "sight", wfc_between(&draft.choices, 1, 3));
    }
    if (wfc_one_in(&draft.choices, 12)) {
        wfc_put(options, "match-weights", json_true());
    }
    return root;
}
