#include "trial.h"

#include <stdlib.h>
#include <string.h>

#include "support/random.h"

static trial *latest;

trial *begin_trial(const wfc_ruleset *ruleset, wfc_request request) {
    trial *self = wfc_pool_zeroed(scene_pool(), 1, sizeof *self);
    self->earlier = latest;
    latest = self;
    self->request = request;
    wfc_error error;
    if (wfc_model_create(ruleset, NULL, &self->model, &error) != WFC_OK ||
        wfc_task_create(self->model, &self->request, NULL, &self->task, &error) != WFC_OK ||
        wfc_checker_create(ruleset, NULL, &self->checker, &error) != WFC_OK) {
        fail_msg("%s", error.message);
        return self;
    }
    self->problem = self->task->problem;
    self->cells = wfc_grid_cell_count(&self->problem.grid);
    self->tiles = wfc_pool_array(scene_pool(), self->cells, sizeof *self->tiles);
    self->values =
        wfc_pool_array(scene_pool(), wfc_grid_cell_count(&request.grid), sizeof *self->values);
    use_options(self, wfc_default_options());
    return self;
}

int end_trials(void **state) {
    (void)state;
    for (; latest != NULL; latest = latest->earlier) {
        wfc_solver_destroy(latest->solver);
        wfc_checker_destroy(latest->checker);
        wfc_task_destroy(latest->task);
        wfc_model_destroy(latest->model);
    }
    release_scenes();
    return 0;
}

void use_options(trial *self, wfc_options options) {
    wfc_solver_destroy(self->solver);
    self->options = options;
    wfc_error error;
    if (wfc_solver_create(&self->problem, &options, &self->solver, &error) != WFC_OK) {
        fail_msg("%s", error.message);
    }
}

static void fail_trial(const trial *self, const char *why) {
    const wfc_options *options = &self->options;
    const wfc_link_rules *links = &self->request.links;
    print_error("grid of kind %d, %u cells, %u tiles; %s %s %s %s %s %s\n"
                "closed %d connected %d acyclic %d loops %d single %d coverage %g, "
                "%zu counts, %zu spacings\n",
                self->request.grid.kind, self->cells, self->model->entry_count,
                wfc_setting_name(WFC_SETTING_VARIANT, options->variant),
                wfc_setting_name(WFC_SETTING_PROPAGATOR, options->propagator),
                wfc_setting_name(WFC_SETTING_LOOKAHEAD, options->lookahead),
                wfc_setting_name(WFC_SETTING_ORDER, options->order),
                wfc_setting_name(WFC_SETTING_RECOVERY, options->recovery),
                wfc_setting_name(WFC_SETTING_SIMD, options->simd), links->closed, links->connected,
                links->acyclic, links->loops, links->single_loop, links->coverage,
                self->request.count_count, self->request.spacing_count);
    fail_msg("%s", why);
}

void assert_tiles_right(trial *self) {
    const wfc_raster output = wfc_task_output(self->task, self->tiles, self->values);
    wfc_verdict *verdict = NULL;
    assert_int_equal(wfc_check_output(self->checker, &self->request, &output, 1, &verdict, NULL),
                     WFC_OK);
    if (verdict->violation_count > 0) {
        fail_trial(self, verdict->listed[0].message);
    }
    wfc_verdict_destroy(verdict);
}

void assert_right(trial *self) {
    wfc_solver_tiles(self->solver, self->tiles);
    assert_tiles_right(self);
}

void assert_ends(trial *self, uint64_t seed, wfc_status status, wfc_cause cause) {
    const wfc_status actual = wfc_solve(self->solver, seed);
    const wfc_cause actual_cause = wfc_solver_failure(self->solver)->cause;
    if (actual != status || actual_cause != cause) {
        print_error("seed %u: status %d and cause %d, not %d and %d\n", (unsigned)seed, actual,
                    actual_cause, status, cause);
        fail_trial(self, "the solve ended the wrong way");
    }
}

void assert_solves(trial *self, uint64_t seed) {
    assert_ends(self, seed, WFC_OK, WFC_CAUSE_NONE);
    assert_right(self);
}

uint64_t wave_hash(const trial *self) {
    static wfc_tile_id options[WFC_MAX_TILES];
    uint64_t hash = 0;
    for (uint32_t cell = 0; cell < self->cells; cell++) {
        const uint32_t count = wfc_solver_options(self->solver, cell, options);
        for (uint32_t i = 0; i < count; i++) {
            hash += wfc_mix((uint64_t)(cell + 1) << 16 | options[i]);
        }
    }
    return hash;
}

wfc_tile_id tile_named(const trial *self, const char *name) {
    wfc_tile_id tile = 0;
    assert_int_equal(wfc_model_find(self->model, name, &tile, NULL), WFC_OK);
    return tile;
}

uint32_t count_of(const trial *self, wfc_tile_id tile) {
    uint32_t count = 0;
    for (uint32_t cell = 0; cell < self->cells; cell++) {
        count += wfc_solver_tile(self->solver, cell) == tile;
    }
    return count;
}

const wfc_counters *counters_of(const trial *self) {
    return wfc_solver_counters(self->solver);
}

const wfc_raster *cells_with(wfc_grid grid, const char *name, const uint32_t *cells, size_t count) {
    const char *const names[] = {"", name};
    uint32_t *values = wfc_pool_zeroed(scene_pool(), wfc_grid_cell_count(&grid), sizeof *values);
    for (size_t i = 0; i < count; i++) {
        values[cells[i]] = 1;
    }
    wfc_raster raster = {.values = values,
                         .names = wfc_pool_copy(scene_pool(), names, 2, sizeof *names),
                         .name_count = 2};
    memcpy(raster.size, grid.size, sizeof raster.size);
    return wfc_pool_copy(scene_pool(), &raster, 1, sizeof raster);
}

void *resize_within_ration(void *context, void *block, size_t size) {
    ration *self = context;
    if (size == 0) {
        self->live -= block != NULL;
        free(block);
        return NULL;
    }
    if (self->left-- == 0) {
        self->failed = true;
        return NULL;
    }
    self->live += block == NULL;
    return realloc(block, size);
}
