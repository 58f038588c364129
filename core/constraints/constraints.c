/* From a problem to its list of constraints. */
#include "constraints/constraint.h"

#include "constraints/proofs.h"
#include "rules/rules_internal.h"

enum {
    JUDGE_EFFORT = 8, /* how far round a change the constraints may look before they refuse it */
};

uint64_t *wfc_scene_set(const wfc_constraint_scene *scene) {
    return wfc_pool_zeroed(scene->wave->pool, scene->wave->words, sizeof(uint64_t));
}

uint64_t *wfc_scene_others(const wfc_constraint_scene *scene, const uint64_t *tiles) {
    uint64_t *others = wfc_scene_set(scene);
    for (uint32_t tile = 0; tile < scene->rules->tile_count && !scene->wave->pool->failed; tile++) {
        if (!wfc_bits_has(tiles, tile)) {
            wfc_bits_add(others, tile);
        }
    }
    return others;
}

static uint64_t *set_of(const wfc_constraint_scene *scene, wfc_tile_set tiles) {
    uint64_t *set = wfc_scene_set(scene);
    if (set != NULL) {
        wfc_bits_add_all(set, tiles.tiles, tiles.count);
    }
    return set;
}

/* The tiles that are open on any of `faces`. */
static uint64_t *open_on(const wfc_constraint_scene *scene, uint32_t faces) {
    uint64_t *set = wfc_scene_set(scene);
    for (uint32_t tile = 0; set != NULL && tile < scene->rules->tile_count; tile++) {
        if ((wfc_open_faces(&scene->rules->tiles[tile]) & faces) != 0) {
            wfc_bits_add(set, tile);
        }
    }
    return set;
}

static uint64_t *two_ended_tiles(const wfc_constraint_scene *scene) {
    uint64_t *set = wfc_scene_set(scene);
    for (uint32_t tile = 0; set != NULL && tile < scene->rules->tile_count; tile++) {
        bool two_ended = true;
        for (uint32_t link = 0; link < WFC_MAX_FACES; link++) {
            const uint32_t ends = wfc_bit_count(scene->rules->tiles[tile].links[link]);
            two_ended &= ends == 0 || ends == 2;
        }
        if (two_ended) {
            wfc_bits_add(set, tile);
        }
    }
    return set;
}

static wfc_failure blame_rule(wfc_constraint constraint, size_t rule) {
    wfc_failure blame = wfc_failure_at(constraint, WFC_NO_CELL);
    blame.rule = rule;
    return blame;
}

typedef struct builder {
    wfc_constraints *constraints;
    uint32_t present; /* cells that are not removed */
} builder;

static void refute(wfc_constraints *constraints, wfc_failure blame) {
    if (!constraints->impossible) {
        constraints->impossible = true;
        constraints->blame = blame;
    }
}

static void use_only(const builder *self, const uint64_t *tiles, wfc_failure blame) {
    wfc_constraints *constraints = self->constraints;
    const wfc_wave *wave = constraints->scene.wave;
    if (wave->pool->failed || self->present == 0) {
        return;
    }
    if (wfc_bits_meet(constraints->usable, tiles, wave->words)) {
        wfc_bits_keep(constraints->usable, tiles, wave->words);
    } else {
        refute(constraints, blame);
    }
}

static wfc_constraint_state *append(const builder *self, wfc_failure blame) {
    wfc_constraint_state *item = &self->constraints->items[self->constraints->count++];
    *item = (wfc_constraint_state){.scene = &self->constraints->scene, .blame = blame};
    return item;
}

/* "None" and "every cell" need no counting. */
static void add_count(const builder *self, const uint64_t *tiles, uint32_t min, uint32_t max,
                      wfc_failure blame) {
    if (max == 0) {
        use_only(self, wfc_scene_others(&self->constraints->scene, tiles), blame);
    } else if (min == self->present) {
        use_only(self, tiles, blame);
    } else if (min > 0 || max < self->present) {
        wfc_count_init(append(self, blame), tiles, min, max);
    }
}

static void add_link_rules(const builder *self, const wfc_problem *problem) {
    const wfc_link_rules *links = &problem->links;
    const wfc_constraint_scene *scene = &self->constraints->scene;
    const bool unending =
        wfc_bits_within(self->constraints->usable, scene->two_ended, scene->wave->words);
    /* Closed tiles that never branch make loops, whether or not that was asked for. */
    const bool loops = links->loops || links->single_loop ||
                       (links->closed && unending && scene->wave->topology.first_arc == NULL);
    self->constraints->scene.ends_at_border =
        links->connected && unending && !loops && !links->closed;
    if (loops) {
        use_only(self, scene->two_ended, blame_rule(WFC_CONSTRAINT_LOOPS, 0));
    }
    if (links->acyclic && !scene->wave->pool->failed &&
        !wfc_can_make_forest(self->constraints, problem, loops || links->closed)) {
        use_only(self, scene->unlinked, blame_rule(WFC_CONSTRAINT_ACYCLIC, 0));
    }
    const double share = links->coverage * self->present - 1e-9;
    const uint32_t covered = share <= 0 ? 0 : (uint32_t)share + ((uint32_t)share < share);
    add_count(self, scene->linked, covered, UINT32_MAX, blame_rule(WFC_CONSTRAINT_COVERAGE, 0));
    if (loops && !wfc_loops_can_balance(self->constraints)) {
        refute(self->constraints, blame_rule(WFC_CONSTRAINT_LOOPS, 0));
    }
    if (links->connected || links->acyclic || links->single_loop) {
        wfc_network_init(append(self, blame_rule(WFC_CONSTRAINT_CONNECTED, 0)), links, loops,
                         self->constraints->usable);
    }
}

void wfc_constraints_init(wfc_constraints *constraints, const wfc_problem *problem,
                          wfc_constraint_scene scene) {
    wfc_pool *pool = scene.wave->pool;
    for (uint32_t face = 0; face < scene.rules->face_count; face++) {
        scene.open[face] = open_on(&scene, 1U << face);
        scene.shut[face] = wfc_scene_others(&scene, scene.open[face]);
    }
    scene.linked = open_on(&scene, UINT32_MAX);
    scene.unlinked = wfc_scene_others(&scene, scene.linked);
    scene.two_ended = two_ended_tiles(&scene);
    scene.scratch = wfc_scene_set(&scene);
    *constraints = (wfc_constraints){
        .items = wfc_pool_array(pool, problem->spacing_count + problem->count_count + 2,
                                sizeof *constraints->items),
        .scene = scene,
        .usable = wfc_scene_others(&scene, scene.scratch),
    };
    if (pool->failed) {
        return;
    }
    builder self = {constraints, 0};
    for (uint32_t cell = 0; cell < scene.wave->cell_count; cell++) {
        self.present += !wfc_is_removed(scene.wave, cell);
    }
    for (size_t i = 0; i < problem->spacing_count; i++) {
        const wfc_spacing_rule *rule = &problem->spacings[i];
        if (rule->distance > 1) {
            wfc_spacing_init(append(&self, blame_rule(WFC_CONSTRAINT_SPACING, i)),
                             set_of(&scene, rule->tiles), rule->distance);
        }
    }
    for (size_t i = 0; i < problem->count_count; i++) {
        const wfc_count_rule *rule = &problem->counts[i];
        add_count(&self, set_of(&scene, rule->tiles), rule->min, rule->max,
                  blame_rule(WFC_CONSTRAINT_COUNT, i));
    }
    const size_t overdrawn = wfc_first_overdrawn_count(&scene, problem, self.present);
    if (overdrawn != SIZE_MAX) {
        refute(constraints, blame_rule(WFC_CONSTRAINT_COUNT, overdrawn));
    }
    add_link_rules(&self, problem);
}

bool wfc_constraints_viable(const wfc_constraints *constraints, wfc_failure *failure) {
    for (size_t i = 0; i < constraints->count; i++) {
        if (!constraints->items[i].kind->viable(&constraints->items[i])) {
            *failure = constraints->items[i].blame;
            return false;
        }
    }
    return true;
}

bool wfc_constraints_hold(const wfc_constraints *constraints, wfc_failure *failure) {
    for (size_t i = 0; i < constraints->count; i++) {
        if (wfc_constraint_survey(&constraints->items[i]) > 0) {
            *failure = constraints->items[i].blame;
            return false;
        }
    }
    return true;
}

bool wfc_constraints_allow(const wfc_constraints *constraints, wfc_changes changes) {
    for (size_t i = 0; i < constraints->count; i++) {
        if (wfc_constraint_judge(&constraints->items[i], changes, JUDGE_EFFORT) > 0) {
            return false;
        }
    }
    return true;
}

void wfc_constraints_accept(const wfc_constraints *constraints, wfc_changes changes) {
    for (size_t i = 0; i < constraints->count; i++) {
        constraints->items[i].kind->accept(&constraints->items[i], changes);
    }
}
