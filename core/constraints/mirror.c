/* Cells that lie opposite hold each other's images. The first pass is steered to draw them so, and
 * where it could not, moves copy one half to the other. */
#include "constraints/constraint.h"

#include "rules/rules_internal.h"

typedef struct mirror_axis {
    uint32_t stride;
    uint32_t size;
    uint32_t sum;    /* of two opposite coordinates, modulo the size */
    uint32_t *first; /* by tile: where its images start */
    wfc_tile_id *images;
} mirror_axis;

typedef struct mirror_records {
    mirror_axis axes[WFC_AXES];
    uint32_t axis_count;
    wfc_tile_id *held; /* the full grid, as last evaluated and committed */
    uint64_t *wanted;  /* by the present move */
    uint64_t *allowed; /* scratch, and so is the next */
    uint64_t *imaged;
    uint32_t clash; /* the cell on which `propagate` last failed */
    wfc_permutation scan;
} mirror_records;

static uint32_t opposite(const mirror_axis *axis, uint32_t cell) {
    const uint32_t at = cell / axis->stride % axis->size;
    const uint32_t there = at <= axis->sum ? axis->sum - at : axis->sum + axis->size - at;
    return cell + (there - at) * axis->stride;
}

static bool are_images(const mirror_axis *axis, wfc_tile_id tile, wfc_tile_id other) {
    bool found = false;
    for (uint32_t i = axis->first[tile]; i < axis->first[tile + 1]; i++) {
        found |= axis->images[i] == other;
    }
    return found;
}

/* The result is the scratch set `imaged`. */
static uint64_t *images_of(const wfc_constraint_state *self, const mirror_axis *axis,
                           const uint64_t *tiles) {
    const mirror_records *records = self->records;
    wfc_wave *wave = self->scene->wave;
    uint32_t count = 0;
    wfc_bits_clear(records->imaged, wave->words);
    for (uint32_t word = 0; word < wave->words; word++) {
        for (uint64_t bits = tiles[word]; bits != 0; bits &= bits - 1, count++) {
            const uint32_t *first = &axis->first[word * 64 + wfc_lowest_bit(bits)];
            wfc_bits_add_all(records->imaged, axis->images + first[0], first[1] - first[0]);
        }
    }
    wave->counters.work += 1 + count / 8;
    return records->imaged;
}

static bool may_touch_image(const wfc_rules *rules, const mirror_axis *axis, wfc_tile_id tile,
                            uint32_t face) {
    const wfc_tile_set supports = wfc_rules_supports(rules, tile, (wfc_face)face);
    bool may = false;
    for (uint32_t i = 0; !may && i < supports.count; i++) {
        may = are_images(axis, tile, supports.tiles[i]);
    }
    return may;
}

/* A cell on the mirror must be its own image, and one against it must fit its image. */
static void keep_to_seam(const wfc_constraint_state *self, const mirror_axis *axis, uint32_t cell) {
    const mirror_records *records = self->records;
    const wfc_wave *wave = self->scene->wave;
    const uint32_t other = opposite(axis, cell);
    for (uint32_t face = 0; face < wave->topology.face_count; face++) {
        if (other == cell ? face > 0 : wfc_arc_of(wave, cell, face).cell != other) {
            continue;
        }
        for (uint32_t id = 0; id < self->scene->rules->tile_count; id++) {
            const wfc_tile_id tile = (wfc_tile_id)id;
            if (wfc_bits_has(records->allowed, tile) &&
                !(other == cell ? are_images(axis, tile, tile)
                                : may_touch_image(self->scene->rules, axis, tile, face))) {
                wfc_bits_remove(records->allowed, tile);
            }
        }
    }
}

/* If all sides grow in step, each has room for the image of the others. One reflection a step,
 * in the order of a Gray code, visits every image. */
static uint32_t successor(const wfc_constraint_state *self, uint32_t cell) {
    const mirror_records *records = self->records;
    for (uint32_t step = 1; step < 1U << records->axis_count; step++) {
        cell = opposite(&records->axes[wfc_lowest_bit(step)], cell);
        if (!wfc_is_decided(self->scene->wave, cell)) {
            return cell;
        }
    }
    return WFC_NO_CELL;
}

static const uint64_t *steer(wfc_constraint_state *self, uint32_t cell, wfc_tile_id tile) {
    const mirror_records *records = self->records;
    const wfc_wave *wave = self->scene->wave;
    wfc_bits_copy(records->allowed, wfc_domain(wave, cell), wave->words);
    for (uint32_t a = 0; a < records->axis_count; a++) {
        const uint64_t *images =
            images_of(self, &records->axes[a], wfc_domain(wave, opposite(&records->axes[a], cell)));
        if (wfc_bits_meet(records->allowed, images, wave->words)) {
            wfc_bits_keep(records->allowed, images, wave->words);
        }
    }
    return wfc_bits_has(records->allowed, tile) ? NULL : records->allowed;
}

static bool matches(const wfc_constraint_state *self, const mirror_axis *axis, uint32_t cell) {
    const wfc_tile_id *held = ((const mirror_records *)self->records)->held;
    const uint32_t other = opposite(axis, cell);
    return wfc_is_removed(self->scene->wave, other) || are_images(axis, held[cell], held[other]);
}

/* In a block, only pairs that matched must match. */
static bool is_bound(const wfc_constraint_state *self, wfc_scope scope, const mirror_axis *axis,
                     uint32_t cell) {
    return !wfc_is_removed(self->scene->wave, opposite(axis, cell)) &&
           (scope.cells == NULL || matches(self, axis, cell));
}

static bool follow(wfc_constraint_state *self, wfc_scope scope, uint32_t cell, bool opening) {
    mirror_records *records = self->records;
    wfc_wave *wave = self->scene->wave;
    if (wfc_is_removed(wave, cell)) {
        return true;
    }
    wfc_bits_copy(records->allowed, wfc_domain(wave, cell), wave->words);
    for (const mirror_axis *axis = records->axes; axis < records->axes + records->axis_count;
         axis++) {
        if (is_bound(self, scope, axis, cell)) {
            wfc_bits_keep(records->allowed,
                          images_of(self, axis, wfc_domain(wave, opposite(axis, cell))),
                          wave->words);
            if (opening && scope.cells == NULL) {
                keep_to_seam(self, axis, cell);
            }
        }
    }
    if (!wfc_wave_narrow(wave, cell, records->allowed)) {
        records->clash = self->blame.cell = cell;
        return false;
    }
    return true;
}

static bool propagate(wfc_constraint_state *self, wfc_scope scope, size_t mark) {
    const mirror_records *records = self->records;
    const wfc_wave *wave = self->scene->wave;
    bool possible = true;
    for (uint32_t i = 0; possible && mark == WFC_OPENING && i < scope.count; i++) {
        possible = follow(self, scope, wfc_scope_cell(scope, i), true);
    }
    for (const size_t end = wave->trail.length; possible && mark < end;
         mark += wfc_record_words(wave)) {
        for (uint32_t a = 0; possible && a < records->axis_count; a++) {
            possible = follow(self, scope, opposite(&records->axes[a], wfc_record_cell(wave, mark)),
                              false);
        }
    }
    return possible;
}

/* The images that the opposite cells have lost. The bans at a seam need no reason. */
static void explain(wfc_constraint_state *self, wfc_scope scope, uint32_t cell,
                    const uint64_t *tiles, wfc_explanation why) {
    const mirror_records *records = self->records;
    const wfc_wave *wave = self->scene->wave;
    if (cell == WFC_NO_CELL) {
        cell = records->clash;
        tiles = wfc_domain(wave, cell);
        wfc_bits_copy(records->allowed, self->scene->usable, wave->words);
        wfc_bits_subtract(records->allowed, tiles, wave->words);
        why.lacks(why.context, cell, records->allowed);
    }
    for (const mirror_axis *axis = records->axes; axis < records->axes + records->axis_count;
         axis++) {
        if (is_bound(self, scope, axis, cell)) {
            uint64_t *lost = images_of(self, axis, tiles);
            wfc_bits_subtract(lost, wfc_domain(wave, opposite(axis, cell)), wave->words);
            why.lacks(why.context, opposite(axis, cell), lost);
        }
    }
}

static uint32_t mismatch(const wfc_constraint_state *self, uint32_t cell) {
    const mirror_records *records = self->records;
    uint32_t pairs = 0;
    for (uint32_t a = 0; a < records->axis_count; a++) {
        pairs += !matches(self, &records->axes[a], cell);
    }
    return pairs;
}

static void evaluate(wfc_constraint_state *self, uint32_t pass, uint32_t first, uint32_t end) {
    mirror_records *records = self->records;
    wfc_wave *wave = self->scene->wave;
    self->violation = pass == 0 ? 0 : self->violation;
    for (uint32_t cell = first; cell < end; cell++) {
        if (pass == 0) {
            records->held[cell] = wfc_wave_tile(wave, cell);
        } else if (!wfc_is_removed(wave, cell) && mismatch(self, cell) > 0) {
            self->violation += mismatch(self, cell);
            self->blame.cell = cell;
        }
    }
    wave->counters.work += (uint64_t)(end - first) * wave->words / 2;
    records->scan =
        wfc_permutation_begin(wave->cell_count, WFC_PERMUTATION_LOCAL, self->scene->random);
}

/* Later cells follow earlier ones; in every other round of effort, any cell may follow. */
static bool propose(wfc_constraint_state *self, bool made, uint32_t effort, wfc_move *move) {
    (void)made;
    mirror_records *records = self->records;
    const wfc_wave *wave = self->scene->wave;
    for (uint32_t cell = 0; wfc_scan_next(self->scene, &records->scan, &cell);) {
        for (uint32_t a = 0; !wfc_is_removed(wave, cell) && a < records->axis_count; a++) {
            const mirror_axis *axis = &records->axes[a];
            const uint32_t other = opposite(axis, cell);
            if ((other <= cell || effort % 2 == 1) && !matches(self, axis, cell)) {
                wfc_bits_copy(records->wanted, images_of(self, axis, wfc_domain(wave, other)),
                              wave->words);
                *move = (wfc_move){cell, WFC_NO_CELL, records->wanted, .must_improve = effort == 0};
                return true;
            }
        }
    }
    return false;
}

static void enter(const wfc_constraint_state *self, wfc_changes changes, bool after) {
    for (size_t i = 0; i < changes.count; i++) {
        const wfc_change change = changes.items[i];
        ((const mirror_records *)self->records)->held[change.cell] =
            after ? change.after : change.before;
    }
}

static int64_t delta(wfc_constraint_state *self, wfc_changes changes, uint32_t effort) {
    (void)effort;
    int64_t added = 0;
    for (size_t i = 0; i < changes.count; i++) {
        added -= mismatch(self, changes.items[i].cell);
        enter(self, (wfc_changes){&changes.items[i], 1}, true);
        added += mismatch(self, changes.items[i].cell);
    }
    enter(self, changes, false);
    return added;
}

static void commit(wfc_constraint_state *self, wfc_changes changes) {
    enter(self, changes, true);
}

static void widen(wfc_constraint_state *self, wfc_neighbourhood *block) {
    const mirror_records *records = self->records;
    wfc_wave *wave = self->scene->wave;
    wfc_neighbourhood_resume(block, wave);
    for (uint32_t a = 0; a < records->axis_count; a++) {
        for (size_t i = 0, count = block->count; i < count; i++) {
            wfc_neighbourhood_add(block, wave, opposite(&records->axes[a], block->cells[i]));
        }
    }
    wfc_neighbourhood_end(block, wave);
}

/* Lists each pair from both sides. */
static void list_images(const wfc_constraint_scene *scene, const wfc_mirror *mirror,
                        mirror_axis *axis) {
    wfc_pool *pool = scene->wave->pool;
    const uint32_t tile_count = scene->rules->tile_count;
    axis->first = wfc_pool_zeroed(pool, tile_count + 1, sizeof *axis->first);
    axis->images = wfc_pool_array(pool, mirror->image_count, 2 * sizeof *axis->images);
    if (pool->failed) {
        return;
    }
    for (size_t i = 0; i < mirror->image_count; i++) {
        axis->first[mirror->images[i].first]++;
        axis->first[mirror->images[i].second]++;
    }
    for (uint32_t tile = 0; tile < tile_count; tile++) {
        axis->first[tile + 1] += axis->first[tile];
    }
    for (size_t i = 0; i < mirror->image_count; i++) {
        const wfc_tile_pair pair = mirror->images[i];
        axis->images[--axis->first[pair.first]] = pair.second;
        axis->images[--axis->first[pair.second]] = pair.first;
    }
}

void wfc_mirror_init(wfc_constraint_state *self, const wfc_problem *problem,
                     const wfc_level_rule *rule) {
    (void)problem;
    static const wfc_constraint_kind kind = {
        .successor = successor,
        .steer = steer,
        .propagate = propagate,
        .explain = explain,
        .passes = 2,
        .evaluate = evaluate,
        .propose = propose,
        .delta = delta,
        .commit = commit,
        .widen = widen,
    };
    const wfc_constraint_scene *scene = self->scene;
    const uint32_t *size = scene->wave->topology.grid.size;
    mirror_records records = {
        .held = wfc_pool_array(scene->wave->pool, scene->wave->cell_count, sizeof(wfc_tile_id)),
        .wanted = wfc_scene_set(scene),
        .allowed = wfc_scene_set(scene),
        .imaged = wfc_scene_set(scene),
    };
    for (uint32_t a = 0, stride = 1; a < WFC_AXES; stride *= size[a++]) {
        if (rule->mirrors[a] != NULL) {
            mirror_axis *axis = &records.axes[records.axis_count++];
            *axis = (mirror_axis){.stride = stride,
                                  .size = size[a],
                                  .sum = size[a] - 1 - rule->mirrors[a]->shift % size[a]};
            list_images(scene, rule->mirrors[a], axis);
        }
    }
    self->kind = &kind;
    self->records = wfc_pool_copy(scene->wave->pool, &records, 1, sizeof records);
}
