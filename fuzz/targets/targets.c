/* Whatever a reader accepts goes on through the compiler, the solver and the checkers, since a bad
 * file does its harm there. WFC_TRAIT_SOLVED means that some reader made sense of the bytes. */
#include "targets/targets.h"

#include "cases/generate.h"
#include "movement/movement.h"
#include "support/checksum.h"
#include "support/error.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wfckit/generator.h>
#include <wfckit/track_files.h>
#include <wfckit/verify.h>

enum {
    SIDE = 4,
    MAX_VALUES = SIDE * SIDE * SIDE,
    MAX_SAMPLE_CELLS = 1024,
    MAX_SOLVED_TILES = 512,
    BUDGET = 5000,
};

typedef struct reading {
    wfc_store *store;
    wfc_input input;
    wfc_case_outcome *outcome;
    wfc_error error;
} reading;

static const char plain_rules[] =
    "{\"tiles\": [{\"name\": \"a\"}, {\"name\": \"b\", \"links\": [[\"+x\", \"+y\"]], "
    "\"variants\": \"rotate\"}]}";
static const char graph_rules[] =
    "{\"grid\": \"graph\", \"tiles\": [{\"name\": \"a\"}, {\"name\": \"b\"}], "
    "\"forbid\": {\"+x\": [[\"a\", \"a\"]]}}";
static const char imported[] = "<set><tiles><tile name=\"a\" symmetry=\"L\"/></tiles><neighbors>"
                               "<neighbor left=\"a\" right=\"a 1\"/></neighbors></set>";
static const char tileset[] =
    "<tileset name='set' tilewidth='2' tileheight='2'><transformations rotate='1'/><wangsets>"
    "<wangset type='corner'><wangcolor name='a'/><wangtile tileid='0' wangid='0,1,0,1,0,1,0,1'/>"
    "<wangtile tileid='1' wangid='0,1,0,0,0,0,0,0'/></wangset></wangsets></tileset>";
/* A model 2 voxels a side, with one of them filled. */
static const char corner[] = "VOX \x96\0\0\0"
                             "SIZE\x0c\0\0\0\0\0\0\0\2\0\0\0\2\0\0\0\2\0\0\0"
                             "XYZI\x08\0\0\0\0\0\0\0\1\0\0\0\0\0\0\1";
static const char solid_rules[] = "{\"grid\": \"cube\", \"tiles\": [{\"name\": \"air\"}, "
                                  "{\"name\": \"a\", \"%s\": \"%s\", \"variants\": \"all\"}]}";

/* A refusal must say why. */
static bool succeeds(reading *self, wfc_status status) {
    if (status != WFC_OK && self->error.message[0] == '\0') {
        self->outcome->finding = WFC_FINDING_STATUS;
        wfc_error_set(&self->outcome->detail, "a refusal came with no message");
    }
    self->error.message[0] = '\0';
    return status == WFC_OK;
}

static bool accepts(reading *self, wfc_status status) {
    self->outcome->traits |= (uint32_t)(status == WFC_OK) << WFC_TRAIT_SOLVED;
    return succeeds(self, status);
}

static void check(reading *self, const wfc_ruleset *ruleset, const wfc_request *request,
                  const wfc_raster *output, bool must_pass) {
    wfc_checker *checker = NULL;
    wfc_verdict *verdict = NULL;
    if (succeeds(self, wfc_checker_create(ruleset, NULL, &checker, &self->error)) &&
        succeeds(self, wfc_check_output(checker, request, output, 1, &verdict, &self->error)) &&
        must_pass && verdict->violation_count > 0) {
        self->outcome->finding = WFC_FINDING_WRONG_SOLUTION;
        wfc_error_set(&self->outcome->detail, "%s", verdict->listed[0].message);
    }
    wfc_verdict_destroy(verdict);
    wfc_checker_destroy(checker);
}

static void solve(reading *self, const wfc_ruleset *ruleset, const wfc_request *request) {
    const wfc_options options = {.budget = BUDGET};
    wfc_model *model = NULL;
    wfc_task *task = NULL;
    wfc_solver *solver = NULL;
    if (wfc_grid_check(&request->grid, NULL) == WFC_OK &&
        wfc_grid_cell_count(&request->grid) <= MAX_VALUES &&
        succeeds(self, wfc_model_create(ruleset, NULL, &model, &self->error)) &&
        model->entry_count <= MAX_SOLVED_TILES &&
        succeeds(self, wfc_task_create(model, request, NULL, &task, &self->error)) &&
        succeeds(self, wfc_solver_create(&task->problem, &options, &solver, &self->error)) &&
        wfc_solver_run(solver) == WFC_OK) {
        wfc_tile_id tiles[MAX_VALUES];
        uint32_t values[MAX_VALUES];
        wfc_solver_tiles(solver, tiles);
        const wfc_raster output = wfc_task_output(task, tiles, values);
        check(self, ruleset, request, &output, true);
    }
    wfc_solver_destroy(solver);
    wfc_task_destroy(task);
    wfc_model_destroy(model);
}

static wfc_request small_request(wfc_grid_kind kind) {
    return (wfc_request){.grid = {.kind = kind,
                                  .size = {SIDE, kind == WFC_GRID_GRAPH ? 1 : SIDE,
                                           kind == WFC_GRID_CUBE ? SIDE : 1}}};
}

/* `rules` may name the bytes, by their path, and these files of its own. */
static void read_rules(reading *self, wfc_input rules) {
    const wfc_input files[] = {self->input,
                               {"set.xml", imported, sizeof imported - 1},
                               {"set.tsx", tileset, sizeof tileset - 1},
                               {"in/a.vox", corner, sizeof corner - 1}};
    wfc_read_options options = wfc_default_read_options();
    options.pattern = 1 + self->input.size % 2;
    options.subset = self->input.size % 8 == 7 ? "some" : NULL;
    options.pattern_given = self->input.size % 4 == 1;
    options.symmetry_given = self->input.size % 5 == 0;
    options.find_ground = self->input.size % 7 == 0;
    options.tile_size = self->input.size % 3 == 0 ? 2 : 0;
    options.files = files;
    options.file_count = WFC_COUNT_OF(files);
    wfc_document *document = NULL;
    if (!accepts(self, wfc_read_ruleset(self->store, rules, &options, &document, &self->error))) {
        return;
    }
    succeeds(self, wfc_load_images(document, &self->error));
    const wfc_sample *sample = document->ruleset.sample;
    if (sample == NULL ||
        (uint64_t)sample->raster.size[0] * sample->raster.size[1] * sample->raster.size[2] <=
            MAX_SAMPLE_CELLS) {
        const wfc_request request = small_request(document->ruleset.grid);
        solve(self, &document->ruleset, &request);
    }
}

static void as_ruleset(reading *self) {
    read_rules(self, self->input);
}

/* The art of a tile, whose sockets come from it. */
static void as_solid(reading *self) {
    char text[sizeof solid_rules + sizeof "voxelsin.gltf"];
    snprintf(text, sizeof text, solid_rules,
             wfc_path_has_extension(self->input.path, ".vox") ? "voxels" : "mesh",
             self->input.path);
    read_rules(self, (wfc_input){"rules.json", text, strlen(text)});
}

/* A Tiled map as a solution, and as --cells. */
static void as_map(reading *self) {
    const wfc_input rules = {"set.tsx", tileset, sizeof tileset - 1};
    wfc_read_options options = {.files = &rules, .file_count = 1};
    wfc_request request = small_request(WFC_GRID_SQUARE);
    wfc_document *document = NULL;
    wfc_raster raster;
    if (!succeeds(self, wfc_read_ruleset(self->store, rules, &options, &document, &self->error))) {
        return;
    }
    if (accepts(self, wfc_read_solution(self->store, self->input, document, &request, &raster,
                                        &self->error))) {
        check(self, &document->ruleset,
              &(wfc_request){.grid.size = {raster.size[0], raster.size[1], 1}}, &raster, false);
    }
    if (accepts(self, wfc_read_pins(self->store, self->input, document, &request, &raster,
                                    &self->error))) {
        request.cells = &raster;
        solve(self, &document->ruleset, &request);
    }
}

static const wfc_ruleset *fixed_rules(reading *self, const char *text) {
    wfc_document *document = NULL;
    const wfc_input input = {"rules.json", text, strlen(text)};
    return wfc_read_ruleset(self->store, input, NULL, &document, NULL) == WFC_OK
               ? &document->ruleset
               : NULL;
}

static void as_graph(reading *self) {
    const wfc_ruleset *ruleset = fixed_rules(self, graph_rules);
    wfc_graph graph;
    if (ruleset && accepts(self, wfc_read_graph(self->store, self->input, &graph, &self->error))) {
        solve(self, ruleset, &(wfc_request){.grid = graph.grid, .nodes = graph.nodes});
    }
}

static void as_jobs(reading *self) {
    const wfc_job *jobs = NULL;
    size_t count = 0;
    accepts(self, wfc_read_jobs(self->store, self->input, &jobs, &count, &self->error));
}

/* The tracks are checked against the smallest loop. */
static void as_track(reading *self) {
    static const char *const names[] = {"b 0", "b 3", "b 1", "b 2"};
    static const uint32_t values[] = {0, 1, 2, 3};
    const wfc_raster ring = {{2, 2, 1}, values, names, .name_count = WFC_COUNT_OF(names)};
    const wfc_request request = {.grid.size = {2, 2, 1}};
    const wfc_ruleset *ruleset = fixed_rules(self, plain_rules);
    wfc_tracks tracks;
    wfc_checker *checker = NULL;
    wfc_atlas *atlas = NULL;
    if (ruleset &&
        succeeds(self, wfc_read_tracks(self->store, self->input, &tracks, &self->error)) &&
        succeeds(self, wfc_checker_create(ruleset, NULL, &checker, &self->error)) &&
        succeeds(self, wfc_atlas_create(checker, &request, &ring, &atlas, &self->error))) {
        const wfc_track_verdict verdict = wfc_check_tracks(atlas, &tracks);
        self->error = verdict.fault;
        accepts(self, verdict.continuous ? WFC_OK : WFC_INVALID);
    }
    wfc_atlas_destroy(atlas);
    wfc_checker_destroy(checker);
}

static void try_movement(wfc_choices choices, wfc_case_outcome *outcome) {
    wfc_movement_tally tally = {0};
    if (!wfc_try_movement(&choices, &tally, &outcome->detail)) {
        outcome->finding = WFC_FINDING_DISAGREEMENT;
    }
    outcome->traits = (uint32_t)(tally.laps > 0) << WFC_TRAIT_SOLVED;
}

/* The bytes are baked rules less their checksum, which no mutation would get right. */
static void as_baked(reading *self) {
    const size_t size = self->input.size;
    const uint64_t sum = wfc_checksum(self->input.bytes, size);
    uint8_t *bytes = malloc(size + sizeof sum);
    if (bytes == NULL) {
        return;
    }
    memcpy(bytes, self->input.bytes, size);
    for (size_t i = 0; i < sizeof sum; i++) {
        bytes[size + i] = (uint8_t)(sum >> 8 * i);
    }
    wfc_generator *generator = wfc_open(bytes, size + sizeof sum, "--size 4 --budget 5000",
                                        self->error.message, sizeof self->error.message);
    free(bytes);
    uint16_t tiles[MAX_VALUES];
    if (accepts(self, generator ? WFC_OK : WFC_INVALID) &&
        wfc_generate(generator, 0, tiles, MAX_VALUES) == WFC_GENERATOR_DONE) {
        (void)wfc_set_tiles(generator, 0, tiles, MAX_VALUES);
        (void)wfc_place(generator, 0, 0, 0, wfc_tile_name(generator, tiles[1]), SIDE);
        (void)wfc_pin(generator, 0, 0, 0, wfc_tile_name(generator, tiles[2]));
        (void)wfc_generate(generator, 1, tiles, MAX_VALUES);
    }
    wfc_close(generator);
}

/* A solution, --cells and --weights. */
static void as_grid(reading *self) {
    const wfc_ruleset *ruleset = fixed_rules(self, plain_rules);
    wfc_request request = small_request(WFC_GRID_SQUARE);
    wfc_raster raster;
    wfc_weight_demand weights = {.tiles = "a"};
    if (ruleset == NULL) {
        return;
    }
    if (accepts(self, wfc_read_output(self->store, self->input, ruleset, &request, &raster,
                                      &self->error))) {
        wfc_request sized = {.links.connected = true};
        memcpy(sized.grid.size, raster.size, sizeof raster.size);
        check(self, ruleset, &sized, &raster, false);
    }
    if (accepts(self, wfc_read_weights(self->store, self->input, &request, &weights.factors,
                                       &self->error))) {
        request.weights = &weights;
        request.weight_count = 1;
    }
    if (accepts(self, wfc_read_cells(self->store, self->input, &request, &raster, &self->error))) {
        request.cells = &raster;
    }
    solve(self, ruleset, &request);
}

json_t *wfc_run_target(const char *name, const uint8_t *bytes, size_t size,
                       wfc_case_outcome *outcome) {
    static const struct {
        const char *name;
        const char *path;
        void (*read)(reading *self);
    } readers[] = {{"json", "in.json", as_ruleset}, {"xml", "in.xml", as_ruleset},
                   {"tsx", "in.tsx", as_ruleset},   {"png", "in.png", as_ruleset},
                   {"csv", "in.csv", as_ruleset},   {"csv", "in.csv", as_grid},
                   {"png", "in.png", as_grid},      {"graph", "in.json", as_graph},
                   {"graph", "in.csv", as_graph},   {"jobs", "in.xml", as_jobs},
                   {"track", "in.json", as_track},  {"tmx", "in.tmx", as_ruleset},
                   {"tmx", "in.tmx", as_map},       {"tmj", "in.tmj", as_ruleset},
                   {"tmj", "in.tmj", as_map},       {"vox", "in.vox", as_ruleset},
                   {"vox", "in.vox", as_solid},     {"obj", "in.obj", as_solid},
                   {"gltf", "in.gltf", as_solid},   {"gltf", "in.glb", as_solid},
                   {"baked", "in.wfc", as_baked}};
    const bool constraints = strcmp(name, "constraints") == 0;
    if (constraints || strcmp(name, "solver") == 0) {
        json_t *root = wfc_generate_case(wfc_choices_from(bytes, size),
                                         constraints ? WFC_FOCUS_CONSTRAINTS : WFC_FOCUS_ALL);
        wfc_examine(root, outcome);
        return root;
    }
    *outcome = (wfc_case_outcome){0};
    if (strcmp(name, "movement") == 0) {
        try_movement(wfc_choices_from(bytes, size), outcome);
        return NULL;
    }
    reading self = {.store = wfc_store_create(), .outcome = outcome};
    for (size_t i = 0; self.store != NULL && i < WFC_COUNT_OF(readers); i++) {
        if (strcmp(name, readers[i].name) == 0) {
            self.input = (wfc_input){readers[i].path, bytes ? (const void *)bytes : "", size};
            readers[i].read(&self);
        }
    }
    if (self.store != NULL && self.input.path == NULL) {
        outcome->finding = WFC_FINDING_STATUS;
        wfc_error_set(&outcome->detail, "there is no target \"%s\"", name);
    }
    wfc_store_destroy(self.store);
    return NULL;
}
