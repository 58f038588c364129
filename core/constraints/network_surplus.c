/* Euler's count. Over the grid, the tiles' surpluses add up to 2 * (components - cycles). So a
 * forest has a surplus of at least 2, and one network of at most 2. A search alone would find that
 * it had too many ends, or too few, only with the last cells. */
#include "constraints/network.h"

#include "constraints/proofs.h"
#include "rules/rules_internal.h"

typedef struct span {
    int64_t least;
    int64_t most;
} span;

/* The surpluses of the tiles that a cell has left, once those outside `kept` are banned. */
static span sift_cell(const wfc_constraint_scene *scene, uint32_t cell, span kept) {
    wfc_wave *wave = scene->wave;
    const wfc_contacts contacts = wfc_contacts_of(wave, cell);
    span found = {INT32_MAX, INT32_MIN};
    uint32_t tiles = 0;
    for (uint32_t i = 0; i < wave->words; i++) {
        for (uint64_t word = wfc_domain(wave, cell)[i]; word != 0; word &= word - 1, tiles++) {
            const uint32_t tile = i * 64 + wfc_lowest_bit(word);
            const int64_t surplus = wfc_surplus(&scene->rules->tiles[tile], contacts);
            if ((surplus >= kept.least && surplus <= kept.most) ||
                !wfc_wave_ban(wave, cell, tile)) {
                found.least = surplus < found.least ? surplus : found.least;
                found.most = surplus > found.most ? surplus : found.most;
            }
        }
    }
    wave->counters.work += wave->words + tiles / 2;
    return tiles > 0 ? found : (span){0, 0};
}

bool wfc_bound_surplus(wfc_constraint_state *self) {
    static const span any = {INT32_MIN, INT32_MAX};
    const wfc_network *network = self->records;
    const wfc_constraint_scene *scene = self->scene;
    span total = {0, 0};
    int64_t widest = 0;
    for (uint32_t cell = 0; cell < scene->wave->cell_count; cell++) {
        const span own = sift_cell(scene, cell, any);
        total = (span){total.least + own.least, total.most + own.most};
        widest = own.most - own.least > widest ? own.most - own.least : widest;
    }
    /* How far one cell may fall short of its most, and rise above its least. */
    const int64_t fall = network->acyclic ? total.most - 2 : widest;
    const int64_t rise = network->connected ? 2 - total.least : widest;
    if (fall < 0 || rise < 0) {
        self->blame = wfc_failure_at(fall < 0 ? WFC_CONSTRAINT_ACYCLIC : WFC_CONSTRAINT_CONNECTED,
                                     WFC_NO_CELL);
        return false;
    }
    for (uint32_t cell = 0; (fall < widest || rise < widest) && cell < scene->wave->cell_count;
         cell++) {
        const span own = sift_cell(scene, cell, any);
        sift_cell(scene, cell, (span){own.most - fall, own.least + rise});
    }
    return true;
}
