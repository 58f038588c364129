/* Checking a case's tiles and look against the baseline's. A solver that ignores a weight still
 * makes valid maps, and may cost no more. */
#include "results/comparison.h"
#include "results/summary.h"

#include <math.h>
#include <stdlib.h>

enum {
    TILES_NAMED = 6,
};

typedef struct tile_move {
    const char *name;
    double old;
    double now;
} tile_move;

/* `place` is where to look first: most often the two lists are in one order. */
static const wfc_tile_share *find_share(const wfc_bench_case *item, const char *name,
                                        size_t place) {
    for (size_t i = 0; i < item->share_count; i++) {
        const wfc_tile_share *share = &item->shares[(place + i) % item->share_count];
        if (wfc_same(share->name, name)) {
            return share;
        }
    }
    return NULL;
}

/* Calls `visit` for each tile of either case. One that a case lacks has no share and no weight. */
static void visit_tiles(const wfc_comparison *c, void *context,
                        void (*visit)(void *context, const wfc_tile_share *old,
                                      const wfc_tile_share *now)) {
    for (size_t i = 0; i < c->now->share_count; i++) {
        const wfc_tile_share *now = &c->now->shares[i];
        const wfc_tile_share *old = find_share(c->old, now->name, i);
        visit(context, old ? old : &(wfc_tile_share){.name = now->name}, now);
    }
    for (size_t i = 0; i < c->old->share_count; i++) {
        const wfc_tile_share *old = &c->old->shares[i];
        if (find_share(c->now, old->name, i) == NULL) {
            visit(context, old, &(wfc_tile_share){.name = old->name});
        }
    }
}

typedef struct tile_changes {
    const wfc_comparison *c;
    tile_move *moves;
    size_t move_count;
    size_t accepted; /* of the weights that changed */
    wfc_words unaccepted;
} tile_changes;

static void note_weight(void *context, const wfc_tile_share *old, const wfc_tile_share *now) {
    tile_changes *found = context;
    if (isnan(old->weight) || isnan(now->weight) || wfc_same_weight(old->weight, now->weight)) {
        return;
    }
    if (wfc_accepts_weight(&found->c->tolerances.acceptance, now->name, now->weight)) {
        found->accepted++;
    } else {
        wfc_words_add(
            found->c->pool, &found->unaccepted,
            wfc_textf(found->c->pool, "%s %g to %g", now->name, old->weight, now->weight));
    }
}

static tile_changes compare_weights(const wfc_comparison *c) {
    tile_changes found = {.c = c};
    if (c->old->share_count > 0 && c->now->share_count > 0) {
        visit_tiles(c, &found, note_weight);
    }
    return found;
}

bool wfc_weights_are_accepted(const wfc_comparison *c) {
    const tile_changes found = compare_weights(c);
    return found.accepted > 0 && found.unaccepted.count == 0;
}

static void note_share(void *context, const wfc_tile_share *old, const wfc_tile_share *now) {
    tile_changes *found = context;
    const wfc_comparison *c = found->c;
    const wfc_spread before = {old->mean, old->deviation,
                               wfc_case_endings(c->old, WFC_ENDING_SOLVED)};
    const wfc_spread after = {now->mean, now->deviation,
                              wfc_case_endings(c->now, WFC_ENDING_SOLVED)};
    if (wfc_share_has_moved(before, after, c->risk / (double)c->now->share_count)) {
        found->moves[found->move_count++] = (tile_move){now->name, old->mean, now->mean};
    }
}

static int furthest_first(const void *first, const void *second) {
    const tile_move *a = first;
    const tile_move *b = second;
    const double gap = fabs(b->now - b->old) - fabs(a->now - a->old);
    return gap == 0 ? strcmp(a->name, b->name) : (gap > 0) - (gap < 0);
}

static const char *first_few(wfc_pool *pool, wfc_words words) {
    const size_t count = words.count;
    words.count = count < TILES_NAMED ? count : TILES_NAMED;
    return wfc_textf(pool, count > TILES_NAMED ? "%s and %zu more" : "%s",
                     wfc_join(pool, words, ", "), count - words.count);
}

static void rule_on_moves(const wfc_comparison *c, const char *check, wfc_words moves,
                          const char *cause) {
    if (moves.count == 0) {
        wfc_rule(c->rulings, WFC_GRADE_PASS, c->name, check, "no significant move");
        return;
    }
    wfc_rule_unless(c, c->accepted || c->tolerances.acceptance.look, WFC_GRADE_REGRESSION, check,
                    wfc_textf(c->pool, "%s%s", first_few(c->pool, moves), cause));
}

static void compare_shares(const wfc_comparison *c) {
    tile_changes found = compare_weights(c);
    found.moves =
        wfc_pool_array(c->pool, c->old->share_count + c->now->share_count, sizeof *found.moves);
    visit_tiles(c, &found, note_share);
    qsort(found.moves, found.move_count, sizeof *found.moves, furthest_first);
    wfc_words moves = {0};
    for (const tile_move *move = found.moves; move < found.moves + found.move_count; move++) {
        wfc_words_add(c->pool, &moves,
                      wfc_textf(c->pool, "%s %s to %s", move->name,
                                wfc_show_percent(c->pool, move->old),
                                wfc_show_percent(c->pool, move->now)));
    }
    rule_on_moves(
        c, "tile shares", moves,
        found.unaccepted.count == 0
            ? ""
            : wfc_textf(c->pool,
                        "; weights changed (%s), so if that was meant, give --accept NAME=WEIGHT",
                        first_few(c->pool, found.unaccepted)));
}

static wfc_spread spread_of_figure(wfc_pool *pool, const wfc_bench_case *item,
                                   wfc_look_figure figure) {
    wfc_series values = {0};
    for (size_t i = 0; i < item->trial_count; i++) {
        wfc_series_add(pool, &values, item->trials[i].look[figure]);
    }
    return wfc_spread_of(values);
}

void wfc_compare_look(const wfc_comparison *c) {
    if (c->old->share_count > 0 && c->now->share_count > 0) {
        compare_shares(c);
    }
    if (isnan(c->old->look[WFC_LOOK_VARIETY]) || isnan(c->now->look[WFC_LOOK_VARIETY])) {
        return;
    }
    wfc_words moves = {0};
    for (wfc_look_figure figure = 0; figure < WFC_LOOK_FIGURES; figure++) {
        const wfc_spread old = spread_of_figure(c->pool, c->old, figure);
        const wfc_spread now = spread_of_figure(c->pool, c->now, figure);
        if (wfc_look_has_moved(figure, old, now, c->risk / WFC_LOOK_FIGURES)) {
            wfc_words_add(c->pool, &moves,
                          wfc_textf(c->pool, "%s %s to %s", wfc_look_titles[figure],
                                    wfc_show_look(c->pool, figure, old.mean),
                                    wfc_show_look(c->pool, figure, now.mean)));
        }
    }
    rule_on_moves(c, "look", moves, "");
}
