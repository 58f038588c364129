/* Random rules, about as tight as rules can be and still have solutions. */
#include "cases/generate.h"

enum {
    FEW_TILES = 12,
    MAX_LABELS = 26,
};

json_t *wfc_draft_name(uint32_t number) {
    char name[16];
    char *start = name + sizeof name;
    do {
        *--start = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    *--start = 't';
    return json_stringn_nocheck(start, (size_t)(name + sizeof name - start));
}

static uint32_t count_tiles(wfc_draft *draft) {
    static const uint32_t boundaries[] = {64, 64, 64, 64, 64, 128, 128, 128, 192, 256, 256, 512};
    wfc_choices *choices = &draft->choices;
    if (draft->tangled) {
        return wfc_between(choices, FEW_TILES / 2, 2 * FEW_TILES);
    }
    if (!draft->crowded) {
        return wfc_between(choices, 1, wfc_one_in(choices, 12) ? 3 * FEW_TILES : FEW_TILES);
    }
    const uint32_t boundary = wfc_one_in(choices, 48) ? 1024 : WFC_ONE_OF(choices, boundaries);
    return wfc_one_in(choices, 4) ? wfc_between(choices, boundary / 2, boundary + 64)
                                  : wfc_between(choices, boundary - 1, boundary + 2);
}

/* With k labels a cell has about tiles / k^axes ways to go on, and the edge is where that is 1. */
static uint32_t count_labels(wfc_draft *draft, uint32_t tiles) {
    uint32_t edge = 1;
    while (edge * edge * (draft->kind == WFC_GRID_SQUARE ? 1 : edge) < tiles) {
        edge++;
    }
    const uint32_t labels = wfc_between(&draft->choices, (edge + 1) / 2, edge - (edge > 2));
    return labels < MAX_LABELS ? labels : MAX_LABELS;
}

static json_t *new_tile(wfc_draft *draft, uint32_t number, bool extreme) {
    static const double extremes[] = {0, 0, 5e-324, 1e-300, 1e-9, 0.1, 1, 1e9, 1e300, 1.7e308};
    json_t *tile = json_object();
    wfc_put(tile, "name", wfc_draft_name(number));
    if (extreme) {
        wfc_put(tile, "weight", json_real(WFC_ONE_OF(&draft->choices, extremes)));
    } else if (wfc_one_in(&draft->choices, 3)) {
        wfc_put_number(tile, "weight", wfc_choose(&draft->choices, 9));
    }
    return tile;
}

/* `shape` has an x for each label. */
static void add_sockets(wfc_draft *draft, json_t *part, const char *shape, uint32_t labels) {
    json_t *sockets = json_array();
    for (uint32_t face = 0; face < wfc_grid_face_count(draft->kind); face++) {
        char text[8] = {0};
        for (size_t i = 0; shape[i] != '\0'; i++) {
            text[i] =
                (char)(shape[i] == 'x' ? 'a' + (int)wfc_choose(&draft->choices, labels) : '/');
        }
        json_array_append_new(sockets, json_string_nocheck(text));
    }
    wfc_put(part, "sockets", sockets);
}

static json_t *any_variants(wfc_draft *draft) {
    static const char *const flat[] = {"rotate", "rotate", "rotate", "all",
                                       "flip",   "flip_x", "flip_y"};
    const bool solid = draft->kind == WFC_GRID_CUBE || draft->kind == WFC_GRID_GRAPH;
    const bool tilts = solid && wfc_one_in(&draft->choices, 12);
    return json_string(tilts ? "cube" : WFC_ONE_OF(&draft->choices, flat));
}

static void add_variants(wfc_draft *draft, json_t *tile) {
    wfc_put(tile, "variants", any_variants(draft));
}

/* A line or an L of cells. */
static void add_parts(wfc_draft *draft, json_t *tile, const char *shape, uint32_t labels) {
    const uint32_t count = wfc_between(&draft->choices, 2, 3);
    const uint32_t axis = wfc_choose(&draft->choices, draft->kind == WFC_GRID_CUBE ? 3 : 2);
    for (uint32_t i = 0; i < count; i++) {
        int at[WFC_AXES] = {0};
        at[i == 1 ? axis : axis == 0] = i > 0;
        json_t *part = json_pack("{s[iii]}", "at", at[0], at[1], at[2]);
        add_sockets(draft, part, shape, labels);
        wfc_push(tile, "parts", part);
    }
}

static void add_pair(json_t *lists, const char *key, json_t *first, json_t *second) {
    json_t *pair = json_array();
    json_array_append_new(pair, first);
    json_array_append_new(pair, second);
    wfc_push(lists, key, pair);
}

static void add_random_pairs(wfc_draft *draft, json_t *lists, size_t axis, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        json_t *first = wfc_draft_name(wfc_choose(&draft->choices, draft->names));
        add_pair(lists, wfc_case_face(2 * axis), first,
                 wfc_draft_name(wfc_choose(&draft->choices, draft->names)));
    }
}

/* Lets some of the pairs turn, and narrows some of their names to one variant. */
static void turn_pairs(wfc_draft *draft, json_t *lists) {
    for (size_t face = 0; face < WFC_MAX_FACES; face += 2) {
        const json_t *list = json_object_get(lists, wfc_case_face(face));
        for (size_t i = 0; i < json_array_size(list); i++) {
            json_t *pair = json_array_get(list, i);
            for (size_t side = 0; draft->style != WFC_STYLE_SAMPLE && side < 2; side++) {
                if (wfc_one_in(&draft->choices, 2)) {
                    json_array_set_new(
                        pair, side,
                        json_sprintf("%s 0", json_string_value(json_array_get(pair, side))));
                }
            }
            if (wfc_one_in(&draft->choices, 2)) {
                json_array_append_new(pair, any_variants(draft));
            }
        }
    }
}

static void add_forbidden(wfc_draft *draft, json_t *rules) {
    json_t *lists = json_object();
    for (uint32_t axis = 0; axis < wfc_grid_face_count(draft->kind) / 2; axis++) {
        add_random_pairs(draft, lists, axis, wfc_choose(&draft->choices, draft->names + 1));
    }
    if (!draft->crowded && wfc_one_in(&draft->choices, 2)) {
        turn_pairs(draft, lists);
    }
    wfc_put(rules, "forbid", lists);
}

static void socket_rules(wfc_draft *draft, json_t *rules, bool extreme) {
    wfc_choices *choices = &draft->choices;
    const bool turning = !draft->crowded && draft->names <= 6 && wfc_one_in(choices, 2);
    const bool lopsided = turning && wfc_one_in(choices, 2);
    const char *lopsided_shape = draft->kind == WFC_GRID_CUBE ? "xx/xx" : "xx";
    const char *shape = lopsided ? lopsided_shape : "x";
    const uint32_t labels = lopsided ? 2 : count_labels(draft, draft->names * (turning ? 3 : 1));
    for (uint32_t i = 0; i < draft->names; i++) {
        json_t *tile = new_tile(draft, i, extreme);
        if (!draft->crowded && draft->kind != WFC_GRID_GRAPH && wfc_one_in(choices, 16)) {
            add_parts(draft, tile, shape, labels);
        } else {
            add_sockets(draft, tile, shape, labels);
        }
        if (turning) {
            add_variants(draft, tile);
        }
        wfc_push(rules, "tiles", tile);
    }
}

/* Pairs each tile with another, one to one. Lists made of these leave every tile some support, so
 * that it takes a search to find whether there is a solution. */
static void add_matching(wfc_draft *draft, json_t *lists, size_t axis) {
    uint32_t left[3 * FEW_TILES];
    for (uint32_t i = 0; i < draft->names; i++) {
        left[i] = i;
    }
    for (uint32_t count = draft->names; count > 0; count--) {
        const uint32_t place = wfc_choose(&draft->choices, count);
        add_pair(lists, wfc_case_face(2 * axis), wfc_draft_name(count - 1),
                 wfc_draft_name(left[place]));
        left[place] = left[count - 1];
    }
}

/* Lists dense enough for many tiles would be long. So those get a skeleton that has solutions, in
 * which each axis adds a constant to the tile's number. */
static void add_skeleton(wfc_draft *draft, json_t *lists, size_t axis) {
    const uint32_t stride = wfc_choose(&draft->choices, draft->names);
    for (uint32_t i = 0; i < draft->names; i++) {
        add_pair(lists, wfc_case_face(2 * axis), wfc_draft_name(i),
                 wfc_draft_name((i + stride) % draft->names));
    }
}

static void pair_rules(wfc_draft *draft, json_t *rules, bool extreme) {
    json_t *lists = json_object();
    for (uint32_t i = 0; i < draft->names; i++) {
        wfc_push(rules, "tiles", new_tile(draft, i, extreme));
    }
    const uint32_t matchings = wfc_between(&draft->choices, 1, 2 + draft->names / 8);
    for (size_t axis = 0; axis < wfc_grid_face_count(draft->kind) / 2; axis++) {
        if (draft->crowded) {
            add_skeleton(draft, lists, axis);
        }
        for (uint32_t i = 0; !draft->crowded && i < matchings; i++) {
            add_matching(draft, lists, axis);
        }
        add_random_pairs(draft, lists, axis, wfc_choose(&draft->choices, draft->names + 1));
    }
    if (!draft->crowded && wfc_one_in(&draft->choices, 8)) {
        turn_pairs(draft, lists);
    }
    wfc_put(rules, "allow", lists);
}

/* Two tiles that fit the same neighbours, so that a network can part or join inside a cell. */
static void add_rewirings(wfc_draft *draft, json_t *rules, bool extreme) {
    static const char *const pairs[][2][2] = {{{"+x-x"}, {"+x", "-x"}},
                                              {{"+x-x", "+y-y"}, {"+x+y", "-x-y"}}};
    const uint32_t pair = wfc_choose(&draft->choices, WFC_COUNT_OF(pairs));
    for (size_t i = 0; i < 2; i++) {
        json_t *tile = new_tile(draft, draft->names++, extreme);
        for (size_t link = 0; link < 2 && pairs[pair][i][link] != NULL; link++) {
            wfc_draft_link(draft, tile, pairs[pair][i][link]);
        }
        wfc_put(tile, "variants", json_string("rotate"));
        wfc_push(rules, "tiles", tile);
    }
}

static void link_rules(wfc_draft *draft, json_t *rules, bool extreme) {
    const bool painted = draft->crowded || wfc_one_in(&draft->choices, 6);
    /* Without an end or a bend, few demands can be met at all. */
    const bool basics = !draft->crowded && !wfc_one_in(&draft->choices, 3);
    draft->networks = wfc_one_in(&draft->choices, 3) ? wfc_between(&draft->choices, 1, 3) : 0;
    draft->names += 2U * basics;
    for (uint32_t i = 0; i < draft->names; i++) {
        json_t *tile = new_tile(draft, i, extreme);
        const bool basic = basics && i + 2 >= draft->names;
        if (basic) {
            wfc_draft_link(draft, tile, i + 1 == draft->names ? "+x" : "-x+y");
            wfc_put(tile, "variants", json_string("rotate"));
        } else if (i > 0 || wfc_one_in(&draft->choices, 4)) {
            wfc_generate_links(draft, tile);
        }
        if (!basic && !draft->crowded && !wfc_one_in(&draft->choices, 8)) {
            add_variants(draft, tile);
        }
        if (painted) {
            add_sockets(draft, tile, "x", 2);
        }
        wfc_push(rules, "tiles", tile);
    }
    if (!painted && wfc_one_in(&draft->choices, 4)) {
        add_rewirings(draft, rules, extreme);
    }
}

static json_t *turned_name(wfc_draft *draft) {
    const uint32_t tile = wfc_choose(&draft->choices, draft->names);
    return json_sprintf("t%u %u", tile, wfc_choose(&draft->choices, 8));
}

static void mxgmn_rules(wfc_draft *draft, json_t *rules, bool extreme) {
    static const struct {
        const char *letter;
        const char *link; /* one that has the letter's symmetry */
    } classes[] = {{"X", "+x-x+y-y"}, {"I", "+x-x"}, {"\\", "+x-x+y-y"},
                   {"T", "+x-x+y"},   {"L", "+x-y"}, {"F", "+x"}};
    const bool linked = wfc_one_in(&draft->choices, 4);
    for (uint32_t i = 0; i < draft->names; i++) {
        const uint32_t choice = wfc_choose(&draft->choices, WFC_COUNT_OF(classes));
        json_t *tile = new_tile(draft, i, extreme);
        wfc_put(tile, "symmetry", json_string(classes[choice].letter));
        if (linked && i > 0) {
            wfc_draft_link(draft, tile, classes[choice].link);
        }
        wfc_push(rules, "tiles", tile);
    }
    for (uint32_t i = wfc_between(&draft->choices, 2 * draft->names, 8 * draft->names); i > 0;
         i--) {
        json_t *first = turned_name(draft);
        add_pair(rules, "neighbours", first, turned_name(draft));
    }
}

/* What a ruleset may add to a sample. Each forbidden pair has a value that is not among `spared`,
 * those of the first window, so that some pattern is left. */
static void amend_sample(wfc_draft *draft, json_t *rules, json_t *sample, uint32_t spared) {
    wfc_choices *choices = &draft->choices;
    const uint32_t first = wfc_choose(choices, draft->names);
    wfc_put(sample, "tagged", json_sprintf("%u%u", first, wfc_choose(choices, draft->names)));
    draft->tagged = true;
    json_t *lists = json_object();
    for (uint32_t i = wfc_choose(choices, 5); i > 0; i--) {
        const uint32_t value = wfc_choose(choices, draft->names);
        const size_t axis = wfc_choose(choices, wfc_grid_face_count(draft->kind) / 2);
        if ((spared >> value & 1U) == 0) {
            add_pair(lists, wfc_case_face(2 * axis), wfc_draft_name(value),
                     wfc_one_in(choices, 4) ? json_string(WFC_CASE_TAG)
                                            : wfc_draft_name(wfc_choose(choices, draft->names)));
        }
    }
    turn_pairs(draft, lists);
    wfc_put(rules, "forbid", lists);
}

static void sample_rules(wfc_draft *draft, json_t *rules) {
    wfc_choices *choices = &draft->choices;
    const bool cube = draft->kind == WFC_GRID_CUBE;
    draft->window = draft->crowded ? 3U - cube : wfc_between(choices, 1, 3U - cube);
    const uint32_t most = draft->crowded ? 8 - 4U * cube : 4U - cube;
    const uint32_t width = wfc_between(choices, draft->window, most);
    const uint32_t height = wfc_between(choices, draft->window, most);
    const uint32_t depth = cube ? wfc_between(choices, 2, 3) : 1;
    const uint32_t values = wfc_between(choices, 2, draft->window == 1 ? 6 : 3);
    json_t *sample = json_object();
    uint32_t spared = 0;
    draft->names = 0;
    for (uint32_t y = 0; y < height * depth; y++) {
        char row[16] = {0};
        for (uint32_t x = 0; x < width; x++) {
            /* Values are met in order, so that every name below `names` occurs. */
            const uint32_t value = wfc_one_in(choices, 3) ? 0 : wfc_choose(choices, values);
            row[x] = (char)('0' + (value < draft->names ? value : draft->names++));
            const bool in_first =
                x < draft->window && y % height < draft->window && y / height < draft->window;
            spared |= (uint32_t)in_first << (row[x] - '0');
        }
        wfc_push(sample, "rows", json_string(row));
    }
    wfc_put_number(sample, "layers", depth);
    wfc_put_number(sample, "pattern", draft->window);
    wfc_put_number(sample, "symmetry", wfc_between(choices, 1, wfc_one_in(choices, 2) ? 8 : 2));
    wfc_put(sample, "wrap", json_boolean(!wfc_one_in(choices, 3)));
    if (!cube && wfc_one_in(choices, 8)) {
        draft->grounded = true;
        wfc_put(sample, "ground", json_integer(-1));
    }
    if (wfc_one_in(choices, 3)) {
        amend_sample(draft, rules, sample, spared);
    }
    wfc_put(rules, "sample", sample);
}

/* Turned edges need rules in which every tile and every pair turns. */
static void turn_everything(wfc_draft *draft, json_t *rules) {
    const bool tilts = draft->names <= 4 && wfc_one_in(&draft->choices, 4);
    draft->turning = tilts ? "cube" : "rotate";
    const json_t *tiles = json_object_get(rules, "tiles");
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        const bool mirrors = !tilts && !draft->crowded && wfc_one_in(&draft->choices, 4);
        wfc_put(json_array_get(tiles, i), "variants",
                json_string(mirrors ? "all" : draft->turning));
    }
    for (size_t face = 0; face < 2 * WFC_AXES; face++) {
        json_t *lists = json_object_get(rules, face % 2 ? "allow" : "forbid");
        const json_t *list = json_object_get(lists, wfc_case_face(face / 2 * 2));
        for (size_t i = 0; i < json_array_size(list); i++) {
            json_array_remove(json_array_get(list, i), 2);
            json_array_append_new(json_array_get(list, i), json_string(draft->turning));
        }
    }
}

json_t *wfc_generate_rules(wfc_draft *draft) {
    static void (*const styles[])(wfc_draft *, json_t *,
                                  bool) = {[WFC_STYLE_SOCKETS] = socket_rules,
                                           [WFC_STYLE_PAIRS] = pair_rules,
                                           [WFC_STYLE_LINKS] = link_rules,
                                           [WFC_STYLE_MXGMN] = mxgmn_rules};
    json_t *rules = json_object();
    wfc_put(rules, "grid", json_string(wfc_case_grids[draft->kind]));
    if (draft->style == WFC_STYLE_SAMPLE) {
        sample_rules(draft, rules);
        return rules;
    }
    draft->window = 1;
    draft->names = count_tiles(draft);
    if (draft->style == WFC_STYLE_MXGMN || (draft->style == WFC_STYLE_LINKS && !draft->crowded)) {
        draft->names = draft->names / (draft->crowded ? 4 : 3) + 2; /* each has several variants */
    }
    const bool extreme = wfc_one_in(&draft->choices, 8);
    const bool forbids = wfc_one_in(&draft->choices, 5);
    /* Long lists would use up a fuzzer's bytes, and leave none for the rest of the case. */
    const size_t spared = draft->names > FEW_TILES ? draft->choices.left : 0;
    draft->choices.left -= spared;
    styles[draft->style](draft, rules, extreme);
    if (forbids) {
        add_forbidden(draft, rules);
    }
    draft->choices.left += spared;
    if (draft->kind == WFC_GRID_GRAPH && draft->names < 300 && wfc_one_in(&draft->choices, 2)) {
        turn_everything(draft, rules);
    }
    return rules;
}
