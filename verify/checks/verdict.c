/* Recording violations. */
#include "checks/board.h"
#include "support/demand_text.h"

#include <stdarg.h>
#include <stdio.h>

const char *wfc_check_name(wfc_check check) {
    static const char *const names[WFC_CHECK_REGION] = {
        [WFC_CHECK_DECIDED] = "decided",     [WFC_CHECK_ADJACENCY] = "adjacency",
        [WFC_CHECK_GROUND] = "ground",       [WFC_CHECK_CELLS] = "cells",
        [WFC_CHECK_SIDES] = "sides",         [WFC_CHECK_CLOSED] = "closed",
        [WFC_CHECK_CONNECTED] = "connected", [WFC_CHECK_ACYCLIC] = "acyclic",
        [WFC_CHECK_LOOPS] = "loops",         [WFC_CHECK_SINGLE_LOOP] = "single-loop",
        [WFC_CHECK_COVERAGE] = "coverage",   [WFC_CHECK_COUNT] = "count",
        [WFC_CHECK_SPACING] = "spacing",
    };
    return check < WFC_CHECK_REGION ? names[check]
                                    : wfc_level_name((wfc_level_kind)(check - WFC_CHECK_REGION));
}

wfc_place_text wfc_place_of(const wfc_request *request, uint32_t cell) {
    wfc_place_text place;
    uint32_t at[WFC_AXES];
    wfc_coordinates_in(request->grid.size, cell, at);
    if (request->grid.kind == WFC_GRID_CUBE) {
        snprintf(place.text, sizeof place.text, "(%u, %u, %u)", at[0], at[1], at[2]);
    } else if (request->grid.kind != WFC_GRID_GRAPH) {
        snprintf(place.text, sizeof place.text, "(%u, %u)", at[0], at[1]);
    } else if (request->nodes != NULL) {
        snprintf(place.text, sizeof place.text, "node %s", request->nodes[cell]);
    } else {
        snprintf(place.text, sizeof place.text, "node %u", cell);
    }
    return place;
}

void wfc_mark_cell(const wfc_board *board, uint32_t cell, uint32_t marks) {
    wfc_record *record = board->record;
    if (record->marks == NULL && !record->pool.failed) {
        record->marks = wfc_pool_zeroed(&record->pool, board->cell_count, 1);
        record->verdict.marks = record->marks;
    }
    if (record->marks != NULL) {
        record->marks[cell] |= (uint8_t)marks;
    }
}

bool wfc_count_violation(const wfc_board *board, wfc_check check, wfc_site site) {
    wfc_record *record = board->record;
    wfc_verdict *verdict = &record->verdict;
    /* With no face, the bit is WFC_MARK_CELL. */
    if (site.cell != WFC_NO_CELL) {
        wfc_mark_cell(board, site.cell, 1U << site.face);
    }
    if (site.other != WFC_NO_CELL) {
        wfc_mark_cell(board, site.other,
                      site.face == WFC_MAX_FACES || wfc_may_turn(board->grid)
                          ? WFC_MARK_CELL
                          : 1U << wfc_facing(site.face));
    }
    verdict->violation_count++;
    if (++verdict->failures[check] > record->max_listed ||
        !wfc_pool_reserve(&record->pool, &record->listed, &record->capacity,
                          verdict->listed_count + 1, sizeof *record->listed)) {
        return false;
    }
    record->listed[verdict->listed_count++] =
        (wfc_violation){check, site.cell, site.face, site.other, site.demand, NULL};
    verdict->listed = record->listed;
    return true;
}

void wfc_describe_violation(const wfc_board *board, const char *format, ...) {
    wfc_record *record = board->record;
    wfc_violation *violation = &record->listed[record->verdict.listed_count - 1];
    char words[WFC_ERROR_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    violation->message =
        violation->cell == WFC_NO_CELL
            ? wfc_textf(&record->pool, "%s", words)
            : wfc_textf(&record->pool, "%s: %s",
                        wfc_place_of(board->demands->request, violation->cell).text, words);
}

void wfc_verdict_destroy(wfc_verdict *verdict) {
    if (verdict != NULL) {
        wfc_pool_release(&((wfc_record *)verdict)->pool);
    }
}
