/* Removed cells may cut a grid into parts, and a graph may come in parts. What must be in one piece
 * can lie in only one of them, its home. Wearing it away elsewhere is slow, so the first pass
 * assumes that the other parts have none of it. */
#include "constraints/network.h"

void wfc_find_grid_parts(wfc_constraint_scene *scene) {
    const wfc_wave *wave = scene->wave;
    if (scene->present == wave->cell_count && wave->topology.first_arc == NULL) {
        return;
    }
    uint32_t *parts = wfc_pool_array(wave->pool, wave->cell_count, sizeof *parts);
    uint32_t *sizes = wfc_pool_zeroed(wave->pool, wave->cell_count, sizeof *sizes);
    uint32_t most = 0;
    for (uint32_t cell = 0; !wave->pool->failed && cell < wave->cell_count; cell++) {
        parts[cell] = cell;
        for (uint32_t k = 0; !wfc_is_removed(wave, cell) && k < wfc_arc_count(wave, cell); k++) {
            const uint32_t other = wfc_arc_of(wave, cell, k).cell;
            if (other < cell && !wfc_is_removed(wave, other)) {
                wfc_unite(parts, cell, other);
            }
        }
    }
    for (uint32_t cell = 0; !wave->pool->failed && cell < wave->cell_count; cell++) {
        parts[cell] = wfc_find(parts, cell);
        if (!wfc_is_removed(wave, cell) && ++sizes[parts[cell]] > most) {
            most++;
            scene->largest_part = parts[cell];
        }
    }
    wfc_pool_free(wave->pool, sizes);
    if (most < scene->present && !wave->pool->failed) {
        scene->parts = parts;
    } else {
        wfc_pool_free(wave->pool, parts);
    }
}

/* A part that cannot do without it, or else the largest. */
void wfc_choose_home(wfc_constraint_state *self) {
    const wfc_constraint_scene *scene = self->scene;
    self->home = scene->largest_part;
    for (uint32_t cell = 0;
         scene->parts != NULL && self->abroad != NULL && cell < scene->wave->cell_count; cell++) {
        if (!wfc_is_removed(scene->wave, cell) && !wfc_scene_permits(scene, cell, self->abroad)) {
            self->home = scene->parts[cell];
            break;
        }
    }
}

const uint64_t *wfc_assume_home(wfc_constraint_state *self, uint32_t cell) {
    const wfc_constraint_scene *scene = self->scene;
    return scene->parts != NULL && scene->parts[cell] != self->home &&
                   !wfc_is_removed(scene->wave, cell)
               ? self->abroad
               : NULL;
}
