#include "solve/ball.h"

void wfc_ball_add(wfc_ball *ball, wfc_wave *wave, uint32_t cell) {
    if ((wave->cells[cell].marks & WFC_MARK_VISITED) == 0 && !wfc_is_removed(wave, cell) &&
        wfc_pool_reserve(wave->pool, &ball->cells, &ball->capacity, ball->count + 1,
                         sizeof *ball->cells)) {
        wave->cells[cell].marks |= WFC_MARK_VISITED;
        ball->cells[ball->count++] = cell;
    }
}

void wfc_ball_begin(wfc_ball *ball, wfc_wave *wave, uint32_t centre) {
    ball->count = 0;
    ball->rim = 0;
    wfc_ball_add(ball, wave, centre);
}

bool wfc_ball_grow(wfc_ball *ball, wfc_wave *wave, wfc_reach reach) {
    const size_t end = ball->count;
    for (size_t i = ball->rim; i < end; i++) {
        const uint32_t cell = ball->cells[i];
        for (uint32_t k = 0, arcs = wfc_arc_count(wave, cell); k < arcs; k++) {
            const uint32_t neighbour = wfc_arc_of(wave, cell, k).cell;
            if (reach == WFC_REACH_ALL || !wfc_is_decided(wave, neighbour)) {
                wfc_ball_add(ball, wave, neighbour);
            }
        }
    }
    wave->counters.work += end - ball->rim;
    ball->rim = end;
    return ball->count > end;
}

void wfc_ball_end(const wfc_ball *ball, wfc_wave *wave) {
    for (size_t i = 0; i < ball->count; i++) {
        wave->cells[ball->cells[i]].marks &= (uint8_t)~WFC_MARK_VISITED;
    }
}
