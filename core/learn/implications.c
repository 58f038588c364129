#include "learn/implications.h"

enum {
    FIRST_TABLE_BITS = 8,
};

void wfc_implications_begin(wfc_implications *graph, size_t base) {
    graph->base = base;
    graph->record_count = 0;
    graph->variable_count = 0;
    graph->table_bits = 0;
}

/* The cell's entry, or the empty one where it belongs. */
static uint32_t *entry_for(const wfc_implications *graph, uint32_t cell) {
    const uint32_t mask = (1U << graph->table_bits) - 1;
    uint32_t at = cell * 0x9e3779b1U >> (32 - graph->table_bits);
    while (graph->table[at] != 0 && graph->variables[graph->table[at] - 1].cell != cell) {
        at = (at + 1) & mask;
    }
    return &graph->table[at];
}

/* Room for as many variables as fill half of a larger table. */
static bool enlarge(wfc_implications *graph, const wfc_wave *wave) {
    const uint32_t bits = graph->table_bits == 0 ? FIRST_TABLE_BITS : graph->table_bits + 1;
    const size_t size = (size_t)1 << bits;
    if (!wfc_pool_reserve(wave->pool, &graph->table, &graph->table_capacity, size,
                          sizeof *graph->table) ||
        !wfc_pool_reserve(wave->pool, &graph->variables, &graph->variable_capacity, size / 2,
                          sizeof *graph->variables) ||
        !wfc_pool_reserve(wave->pool, &graph->sets, &graph->set_capacity, size * wave->words,
                          sizeof *graph->sets)) {
        return false;
    }
    graph->table_bits = bits;
    memset(graph->table, 0, size * sizeof *graph->table);
    for (uint32_t i = 0; i < graph->variable_count; i++) {
        *entry_for(graph, graph->variables[i].cell) = i + 1;
    }
    return true;
}

uint32_t wfc_variable_of(wfc_implications *graph, const wfc_wave *wave, uint32_t cell) {
    if (WFC_UNLIKELY(graph->variable_count == (1U << graph->table_bits) / 2) &&
        !enlarge(graph, wave)) {
        return WFC_NO_VARIABLE;
    }
    uint32_t *entry = entry_for(graph, cell);
    if (*entry == 0) {
        graph->variables[graph->variable_count] = (wfc_variable){.cell = cell};
        wfc_bits_clear(wfc_missed(graph, wave, graph->variable_count), 2 * wave->words);
        *entry = ++graph->variable_count;
    }
    return *entry - 1;
}

bool wfc_implications_update(wfc_implications *graph, const wfc_wave *wave) {
    const uint32_t count = wfc_record_at(graph, wave, wave->trail.length) - 1;
    for (; graph->record_count > count; graph->record_count--) {
        const wfc_implication undone = graph->records[graph->record_count];
        graph->variables[undone.variable].last = undone.previous;
    }
    if (!wfc_pool_reserve(wave->pool, &graph->records, &graph->record_capacity, (size_t)count + 1,
                          sizeof *graph->records)) {
        return false;
    }
    while (graph->record_count < count) {
        const uint32_t record = graph->record_count + 1;
        const uint32_t variable =
            wfc_variable_of(graph, wave, wfc_record_cell(wave, wfc_mark_of(graph, wave, record)));
        if (variable == WFC_NO_VARIABLE) {
            return false;
        }
        graph->records[record] = (wfc_implication){variable, graph->variables[variable].last};
        graph->variables[variable].last = record;
        graph->record_count = record;
    }
    return true;
}
