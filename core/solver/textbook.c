/* The classic algorithm, as the baseline and as a plain reference: a support count for each cell,
 * tile and direction, a logarithm at each ban, and a scan of all cells for the least entropy. */
#include "solver/state.h"

#include <float.h>

#include "rules/rules_internal.h"

typedef struct tally {
    double weight;
    double weight_log_weight;
    uint32_t tiles;
} tally;

typedef struct ban {
    uint32_t cell;
    uint32_t tile;
} ban;

typedef struct wfc_textbook {
    int32_t *support; /* by tile, in rows by arc: how many of the cell's tiles allow it next door */
    tally *of_tile;
    tally *of_cell;
    double *entropy;
    wfc_tile_id *listed; /* scratch */
    ban *stack;
    size_t stack_size;
    size_t stack_capacity;
} wfc_textbook;

static wfc_textbook *book_of(const wfc_search *search) {
    return search->baseline.state;
}

static void update_entropy(wfc_textbook *book, uint32_t cell) {
    const tally *sum = &book->of_cell[cell];
    book->entropy[cell] =
        sum->weight > 0 ? wfc_log(sum->weight) - sum->weight_log_weight / sum->weight : 0;
}

static void push(wfc_search *search, uint32_t cell, uint32_t tile) {
    wfc_textbook *book = book_of(search);
    if (wfc_pool_reserve(&search->pool, &book->stack, &book->stack_capacity, book->stack_size + 1,
                         sizeof *book->stack)) {
        book->stack[book->stack_size++] = (ban){cell, tile};
    }
}

static void ban_tile(wfc_search *search, uint32_t cell, uint32_t tile) {
    wfc_textbook *book = book_of(search);
    tally *sum = &book->of_cell[cell];
    wfc_bits_remove(wfc_domain(&search->wave, cell), tile);
    sum->weight -= book->of_tile[tile].weight;
    sum->weight_log_weight -= book->of_tile[tile].weight_log_weight;
    if (--sum->tiles == 1) {
        search->wave.cells[cell].key = WFC_KEY_DECIDED;
        search->wave.undecided--;
    }
    update_entropy(book, cell);
    push(search, cell, tile);
}

static int32_t *support_row(const wfc_search *search, uint32_t cell, uint32_t arc) {
    const size_t row = (size_t)wfc_first_arc(&search->wave.topology, cell) + arc;
    return book_of(search)->support + row * search->rules->tile_count;
}

static bool withdraw_support(wfc_search *search, ban banned, uint32_t index) {
    const wfc_arc arc = wfc_arc_of(&search->wave, banned.cell, index);
    const wfc_tile_set allowed = wfc_class_supports(
        search->rules, wfc_class_of(search->rules, banned.tile, arc.face), book_of(search)->listed);
    int32_t *support = support_row(search, banned.cell, index);
    search->wave.counters.work += 1 + allowed.count / 8;
    for (uint32_t i = 0; i < allowed.count; i++) {
        const uint32_t tile = wfc_tile_across(&search->wave.topology, arc, allowed.tiles[i]);
        if (--support[tile] == 0 && wfc_bits_has(wfc_domain(&search->wave, arc.cell), tile)) {
            if (book_of(search)->of_cell[arc.cell].tiles == 1) {
                wfc_blame_cell(search, WFC_CONSTRAINT_ADJACENCY,
                               (wfc_conflict){arc.cell, arc.back, banned.cell});
                return false;
            }
            ban_tile(search, arc.cell, tile);
        }
    }
    return true;
}

static bool propagate_bans(wfc_search *search) {
    wfc_textbook *book = book_of(search);
    while (book->stack_size > 0) {
        const ban banned = book->stack[--book->stack_size];
        search->wave.counters.revisions++;
        for (uint32_t arc = 0; arc < wfc_arc_count(&search->wave, banned.cell); arc++) {
            if (!withdraw_support(search, banned, arc)) {
                return false;
            }
        }
    }
    return true;
}

static void begin_cell(wfc_search *search, uint32_t cell) {
    wfc_textbook *book = book_of(search);
    const wfc_rules *rules = search->rules;
    for (uint32_t arc = 0; arc < wfc_arc_count(&search->wave, cell); arc++) {
        const uint32_t back = wfc_arc_of(&search->wave, cell, arc).back;
        int32_t *support = support_row(search, cell, arc);
        for (uint32_t tile = 0; tile < rules->tile_count; tile++) {
            support[tile] = (int32_t)wfc_support_count(rules, wfc_class_of(rules, tile, back));
        }
    }
    tally sum = {0};
    for (uint32_t tile = 0; tile < rules->tile_count; tile++) {
        if (wfc_bits_has(wfc_domain(&search->wave, cell), tile)) {
            sum.weight += book->of_tile[tile].weight;
            sum.weight_log_weight += book->of_tile[tile].weight_log_weight;
            sum.tiles++;
        } else if (!wfc_is_removed(&search->wave, cell)) {
            push(search, cell, tile);
        }
    }
    book->of_cell[cell] = sum;
    update_entropy(book, cell);
    /* The first wave is arc consistent, so this lowers counts but bans nothing. */
    propagate_bans(search);
    search->wave.counters.work += rules->tile_count;
}

static void begin(wfc_search *search) {
    book_of(search)->stack_size = 0;
    for (uint32_t cell = 0; cell < search->wave.cell_count; cell++) {
        begin_cell(search, cell);
    }
}

static uint32_t scan(wfc_search *search) {
    const wfc_textbook *book = book_of(search);
    const bool by_entropy = search->order->ranking == WFC_RANK_BY_ENTROPY;
    wfc_random random = search->random;
    uint32_t best = WFC_NO_CELL;
    double least = DBL_MAX;
    for (uint32_t cell = 0; cell < search->wave.cell_count; cell++) {
        if (book->of_cell[cell].tiles <= 1) {
            continue;
        }
        const double rank = by_entropy ? book->entropy[cell] : book->of_cell[cell].tiles;
        if (rank <= least) {
            const double noisy = rank + 1e-6 * wfc_random_unit(&random);
            if (noisy < least) {
                least = noisy;
                best = cell;
            }
        }
    }
    search->random = random;
    search->wave.counters.work += search->wave.cell_count / 4;
    return best;
}

static bool step(wfc_search *search) {
    wfc_wave *wave = &search->wave;
    /* The scan stands in for the buckets. An order with a rule of its own keeps it. */
    const uint32_t cell = search->order->next == wfc_next_least
                              ? scan(search)
                              : search->order->next(wave, &search->sweep, &search->random);
    if (cell == WFC_NO_CELL) {
        return false;
    }
    const wfc_tile_id drawn =
        wfc_draw(&search->drawer, wave, cell, wfc_domain(wave, cell), &search->random);
    for (uint32_t tile = 0; tile < search->rules->tile_count; tile++) {
        if (tile != drawn && wfc_bits_has(wfc_domain(wave, cell), tile)) {
            ban_tile(search, cell, tile);
        }
    }
    return propagate_bans(search);
}

void wfc_textbook_create(wfc_search *search) {
    wfc_pool *pool = &search->pool;
    const uint32_t cells = search->wave.cell_count;
    const uint32_t tiles = search->rules->tile_count;
    const wfc_textbook book = {
        .support = wfc_pool_array(pool, wfc_first_arc(&search->wave.topology, cells),
                                  tiles * sizeof(int32_t)),
        .of_tile = wfc_pool_array(pool, tiles, sizeof(tally)),
        .of_cell = wfc_pool_array(pool, cells, sizeof(tally)),
        .listed = wfc_pool_array(pool, tiles, sizeof(wfc_tile_id)),
        .entropy = wfc_pool_array(pool, cells, sizeof(double)),
    };
    for (uint32_t tile = 0; tile < tiles && !pool->failed; tile++) {
        const double weight = wfc_weight(search->weights.of_tile[tile]);
        book.of_tile[tile] = (tally){weight, weight > 0 ? weight * wfc_log(weight) : 0, 1};
    }
    search->baseline = (wfc_baseline){begin, step, wfc_pool_copy(pool, &book, 1, sizeof book)};
    search->options.recovery = WFC_RECOVERY_RESTART;
}
