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

/* Of the tiles that a cell has left. */
static span span_of(const wfc_constraint_scene *scene, uint32_t cell) {
    wfc_wave *wave = scene->wave;
    const wfc_contacts contacts = wfc_contacts_of(wave, cell);
    const uint32_t count = wfc_bits_list(wfc_domain(wave, cell), wave->words, scene->listed);
    span found = {0, 0};
    for (uint32_t i = 0; i < count; i++) {
        const int64_t surplus = wfc_surplus(&scene->rules->tiles[scene->listed[i]], contacts);
        found.least = i == 0 || surplus < found.least ? surplus : found.least;
        found.most = i == 0 || surplus > found.most ? surplus : found.most;
    }
    wave->counters.work += wave->words + count / 2;
    return found;
}

/* False if no tile is left. */
static bool keep_within(const wfc_constraint_scene *scene, uint32_t cell, span kept) {
    wfc_wave *wave = scene->wave;
    const wfc_contacts contacts = wfc_contacts_of(wave, cell);
    const uint32_t count = wfc_bits_list(wfc_domain(wave, cell), wave->words, scene->listed);
    bool some_left = true;
    for (uint32_t i = 0; some_left && i < count; i++) {
        const int64_t surplus = wfc_surplus(&scene->rules->tiles[scene->listed[i]], contacts);
        some_left = (surplus >= kept.least && surplus <= kept.most) ||
                    wfc_wave_ban(wave, cell, scene->listed[i]);
    }
    wave->counters.work += wave->words + count / 2;
    return some_left;
}

bool wfc_bound_surplus(wfc_constraint_state *self) {
    const wfc_network *network = self->records;
    const wfc_constraint_scene *scene = self->scene;
    span total = {0, 0};
    int64_t widest = 0;
    for (uint32_t cell = 0; cell < scene->wave->cell_count; cell++) {
        const span own = span_of(scene, cell);
        total = (span){total.least + own.least, total.most + own.most};
        widest = own.most - own.least > widest ? own.most - own.least : widest;
    }
    /* How far one cell may fall short of its most, and rise above its least. */
    const int64_t fall = network->acyclic ? total.most - 2 : widest;
    const int64_t rise = network->connected ? 2 - total.least : widest;
    bool possible = fall >= 0 && rise >= 0;
    const bool tight = fall < widest || rise < widest;
    for (uint32_t cell = 0; possible && tight && cell < scene->wave->cell_count; cell++) {
        const span own = span_of(scene, cell);
        possible = keep_within(scene, cell, (span){own.most - fall, own.least + rise});
    }
    if (!possible) {
        self->blame = wfc_failure_at(rise < 0 ? WFC_CONSTRAINT_CONNECTED : WFC_CONSTRAINT_ACYCLIC,
                                     WFC_NO_CELL);
    }
    return possible;
}
