#include "learn/nogoods.h"

#include "support/tuning.h"

void wfc_nogoods_begin(wfc_nogoods *nogoods) {
    nogoods->count = 0;
    nogoods->word_count = 0;
    nogoods->limit = WFC_FIRST_NOGOODS;
}

static void watch(wfc_nogoods *nogoods, wfc_implications *graph, const wfc_wave *wave,
                  uint32_t number, uint32_t side) {
    wfc_nogood *nogood = &nogoods->items[number];
    wfc_variable *variable =
        &graph->variables[*wfc_term(nogoods, wave, nogood, nogood->watched[side]) >> 32];
    nogood->next_watch[side] = variable->watches;
    variable->watches = 2 * number + side + 1;
}

static void watch_both(wfc_nogoods *nogoods, wfc_implications *graph, const wfc_wave *wave,
                       uint32_t number) {
    for (uint32_t side = 0; side < 2 && side < nogoods->items[number].size; side++) {
        watch(nogoods, graph, wave, number, side);
    }
}

bool wfc_nogoods_add(wfc_nogoods *nogoods, wfc_implications *graph, const wfc_wave *wave,
                     const uint32_t *variables, uint32_t count) {
    if (!wfc_pool_reserve(wave->pool, &nogoods->items, &nogoods->capacity, nogoods->count + 1,
                          sizeof *nogoods->items) ||
        !wfc_pool_reserve(wave->pool, &nogoods->words, &nogoods->word_capacity,
                          nogoods->word_count + count * wfc_record_words(wave),
                          sizeof *nogoods->words)) {
        return false;
    }
    nogoods->items[nogoods->count] =
        (wfc_nogood){nogoods->word_count, count, .watched = {0, count > 1}};
    for (uint32_t i = 0; i < count; i++) {
        uint64_t *term = nogoods->words + nogoods->word_count;
        term[0] = (uint64_t)variables[i] << 32 | graph->variables[variables[i]].cell;
        wfc_bits_copy(term + 1, wfc_missed(graph, wave, variables[i]), wave->words);
        nogoods->word_count += wfc_record_words(wave);
    }
    watch_both(nogoods, graph, wave, nogoods->count++);
    return true;
}

static bool is_lost(const wfc_wave *wave, const uint64_t *term) {
    return !wfc_bits_meet(wfc_domain(wave, (uint32_t)*term), term + 1, wave->words);
}

/* Moves a watch to a term that is not lost, if there is one. */
static bool find_watch(const wfc_nogoods *nogoods, wfc_wave *wave, wfc_nogood *nogood,
                       uint32_t side) {
    uint32_t index = nogood->watched[side];
    for (uint32_t tried = 1; tried < nogood->size; tried++) {
        index = index + 1 < nogood->size ? index + 1 : 0;
        if (index != nogood->watched[side ^ 1U] &&
            !is_lost(wave, wfc_term(nogoods, wave, nogood, index))) {
            nogood->watched[side] = index;
            wave->counters.work += tried / 4;
            return true;
        }
    }
    wave->counters.work += nogood->size / 4;
    return false;
}

bool wfc_nogoods_propagate(wfc_nogoods *nogoods, wfc_implications *graph, wfc_wave *wave,
                           uint32_t variable) {
    for (uint32_t *link = &graph->variables[variable].watches; *link != 0;) {
        const uint32_t number = (*link - 1) / 2;
        const uint32_t side = (*link - 1) % 2;
        wfc_nogood *nogood = &nogoods->items[number];
        const uint64_t *other = wfc_term(nogoods, wave, nogood, nogood->watched[side ^ 1U]);
        wave->counters.work++;
        if (is_lost(wave, wfc_term(nogoods, wave, nogood, nogood->watched[side])) &&
            !wfc_bits_within(wfc_domain(wave, (uint32_t)*other), other + 1, wave->words)) {
            if (find_watch(nogoods, wave, nogood, side)) {
                *link = nogood->next_watch[side];
                watch(nogoods, graph, wave, number, side);
                continue;
            }
            wave->trail.reason = WFC_REASON_NOGOOD + number;
            if (!wfc_wave_narrow(wave, (uint32_t)*other, other + 1)) {
                nogoods->broken = number;
                return false;
            }
        }
        link = &nogood->next_watch[side];
    }
    return true;
}

static bool is_nogood(wfc_reason reason) {
    return reason >= WFC_REASON_NOGOOD && reason < WFC_REASON_CONSTRAINT;
}

static bool is_kept(const wfc_nogood *nogood, uint32_t since) {
    return nogood->used >= since || nogood->size <= 2;
}

/* Gives the records the numbers that their nogoods will have. The watches are about to be made
 * again, so a link holds each new number meanwhile. */
static void renumber(wfc_nogoods *nogoods, const wfc_implications *graph, wfc_wave *wave,
                     uint32_t since) {
    for (size_t mark = graph->base; mark < wave->trail.length; mark += wfc_record_words(wave)) {
        const wfc_reason reason = wfc_record_reason(wave, mark);
        if (is_nogood(reason)) {
            wfc_nogood *nogood = &nogoods->items[reason - WFC_REASON_NOGOOD];
            nogood->used = wfc_max(nogood->used, since);
        }
    }
    for (uint32_t i = 0, kept = 0; i < nogoods->count; i++) {
        nogoods->items[i].next_watch[0] = kept;
        kept += is_kept(&nogoods->items[i], since);
    }
    for (size_t mark = graph->base; mark < wave->trail.length; mark += wfc_record_words(wave)) {
        const wfc_reason reason = wfc_record_reason(wave, mark);
        if (is_nogood(reason)) {
            const wfc_nogood *nogood = &nogoods->items[reason - WFC_REASON_NOGOOD];
            wave->trail.words[mark] = (uint64_t)(WFC_REASON_NOGOOD + nogood->next_watch[0]) << 32 |
                                      wfc_record_cell(wave, mark);
        }
    }
}

void wfc_nogoods_reduce(wfc_nogoods *nogoods, wfc_implications *graph, wfc_wave *wave,
                        uint32_t conflicts) {
    if (nogoods->count < nogoods->limit) {
        return;
    }
    const uint32_t since = conflicts - wfc_min(conflicts, nogoods->count / 4);
    renumber(nogoods, graph, wave, since);
    for (uint32_t i = 0; i < graph->variable_count; i++) {
        graph->variables[i].watches = 0;
    }
    const uint32_t count = nogoods->count;
    nogoods->count = 0;
    nogoods->word_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        wfc_nogood nogood = nogoods->items[i];
        if (is_kept(&nogood, since)) {
            const size_t words = nogood.size * wfc_record_words(wave);
            memmove(nogoods->words + nogoods->word_count, nogoods->words + nogood.first,
                    words * sizeof *nogoods->words);
            nogood.first = nogoods->word_count;
            nogoods->word_count += words;
            nogoods->items[nogoods->count] = nogood;
            watch_both(nogoods, graph, wave, nogoods->count++);
        }
    }
    /* The store grows slowly, so that every search ends, until it is as large as it may be. */
    const uint32_t growth = nogoods->word_count < WFC_NOGOOD_WORDS ? WFC_FIRST_NOGOODS / 8 : 0;
    nogoods->limit = wfc_max(nogoods->limit + growth, nogoods->count + WFC_FIRST_NOGOODS / 8);
    wave->counters.work += graph->record_count / 4 + nogoods->word_count / 8;
}
