/* --track and --walk. Each result is one JSON object, from which every kind of report is made. */
#include "checks/board.h"
#include "cli/point.h"
#include "cli/verify.h"
#include "support/suggest.h"

#include <math.h>
#include <string.h>
#include <wfckit/track_files.h>
#include <wfckit/verify_movement.h>

typedef struct motion_check {
    const wfc_verify_flags *flags;
    wfc_ticker *ticker;
    wfc_inputs *inputs;
    wfc_file_result *file_result;
    wfc_atlas *atlas;
    wfc_walker *walker;
    wfc_special specials[WFC_MAX_SPECIALS];
    wfc_walker_options options;
    wfc_walk walk;
} motion_check;

/* Takes over `message`, and returns the result so that more can be added to it. */
static json_t *record(wfc_file_result *file_result, const char *check, bool passed,
                      json_t *message) {
    json_t *result = json_pack("{ss sb so}", "check", check, "ok", passed, "message", message);
    file_result->motion_failed |= !passed;
    return json_array_append_new(file_result->motions, result) == 0 ? result : NULL;
}

static wfc_status check_track(const motion_check *self, wfc_error *error) {
    wfc_tracks tracks;
    WFC_TRY(wfc_read_tracks(self->inputs->store, (wfc_input){.path = self->flags->track}, &tracks,
                            error));
    const wfc_track_verdict verdict = wfc_check_tracks(self->atlas, &tracks);
    if (!verdict.continuous) {
        record(self->file_result, "track", false, wfc_json_text(verdict.fault.message));
        return WFC_OK;
    }
    json_t *message = json_sprintf("%u closed lap%s of %u pieces; coverage %.2f, evenness %.2f",
                                   tracks.count, tracks.count == 1 ? "" : "s", verdict.piece_count,
                                   verdict.coverage, verdict.evenness);
    json_object_update_new(record(self->file_result, "track", true, message),
                           json_pack("{si si sf sf}", "laps", (int)tracks.count, "pieces",
                                     (int)verdict.piece_count, "coverage", verdict.coverage,
                                     "evenness", verdict.evenness));
    return WFC_OK;
}

static wfc_status check_tag(const wfc_ruleset *ruleset, const char *tag, wfc_error *error) {
    wfc_suggestion suggestion = {.word = tag};
    for (uint32_t t = 0; t < ruleset->tile_count; t++) {
        for (uint32_t i = 0; i < ruleset->tiles[t].tag_count; i++) {
            if (strcmp(ruleset->tiles[t].tags[i], tag) == 0) {
                return WFC_OK;
            }
            wfc_suggest(&suggestion, ruleset->tiles[t].tags[i]);
        }
    }
    return WFC_REFUSE(error, "--avoid: no tile has the tag \"%s\"%s", tag, suggestion.text);
}

/* The default specials, and then one for each tag to avoid. */
static wfc_status choose_style(motion_check *self, wfc_error *error) {
    wfc_walker_options *options = &self->options;
    *options = wfc_default_walker_options();
    options->network = self->flags->network;
    options->specials =
        memcpy(self->specials, options->specials, options->special_count * sizeof(wfc_special));
    self->walk = (wfc_walk){.specials = self->specials, .style.speed = 1};
    for (size_t i = 0; i < self->flags->avoided.count; i++) {
        const char *tag = self->flags->avoided.items[i];
        WFC_TRY(check_tag(&self->inputs->document->ruleset, tag, error));
        if (options->special_count == WFC_MAX_SPECIALS) {
            return WFC_REFUSE(error, "--avoid: more than the limit of %zu tags", i);
        }
        self->walk.style.avoided |= 1U << options->special_count;
        self->specials[options->special_count++] = (wfc_special){.tag = tag};
    }
    return WFC_OK;
}

/* A graph's node by its name, or else coordinates. */
static wfc_status read_place(const wfc_request *request, const char *text, int32_t at[WFC_AXES],
                             wfc_error *error) {
    wfc_suggestion suggestion = {.word = text};
    for (uint32_t node = 0; request->nodes != NULL && node < request->grid.size[0]; node++) {
        if (strcmp(request->nodes[node], text) == 0) {
            at[0] = (int32_t)node;
            return WFC_OK;
        }
        wfc_suggest(&suggestion, request->nodes[node]);
    }
    if (request->nodes != NULL) {
        return WFC_REFUSE(error, "--walk: \"%s\" is not a node%s", text, suggestion.text);
    }
    wfc_point point;
    bool whole = wfc_parse_coordinates(text, &point);
    for (uint32_t axis = 0; axis < WFC_AXES && whole; axis++) {
        whole = point.at[axis] == floor(point.at[axis]) && fabs(point.at[axis]) <= INT32_MAX;
        at[axis] = whole ? (int32_t)point.at[axis] : 0;
    }
    return whole ? WFC_OK
                 : WFC_REFUSE(error, "--walk: \"%s\" is not a cell, as X,Y or X,Y,Z", text);
}

static void print_place(FILE *text, const wfc_request *request, const int32_t at[WFC_AXES]) {
    if (request->nodes != NULL && (uint32_t)at[0] < request->grid.size[0]) {
        fputs(wfc_place_of(request, (uint32_t)at[0]).text, text);
    } else {
        fprintf(text,
                request->grid.kind == WFC_GRID_CUBE || at[2] != 0 ? "(%d, %d, %d)" : "(%d, %d)",
                at[0], at[1], at[2]);
    }
}

/* Prints the walk's line, and returns its blocks. */
static json_t *describe_walk(FILE *text, const wfc_request *request, const wfc_walk *walk) {
    static const char *const kinds[] = {"follow", "use", "leave"};
    print_place(text, request, walk->from);
    fputs(" to ", text);
    print_place(text, request, walk->to);
    fprintf(text, ": %s%s", walk->started ? "" : "the start is ",
            wfc_walk_ending_name(walk->result.ending));
    if (walk->result.ending == WFC_WALK_BLOCKED) {
        fprintf(text, " by %s at %s", walk->result.tag,
                wfc_place_of(request, walk->result.obstacle).text);
    }
    json_t *blocks = json_array();
    for (uint32_t i = 0; i < walk->plan.block_count; i++) {
        const wfc_walk_block block = walk->plan.blocks[i];
        const uint32_t end = walk->plan.cells[block.to];
        fprintf(text, "%s%s %s", i > 0 ? ", " : ": ", kinds[block.kind],
                block.tag ? block.tag : "path");
        if (block.kind != WFC_BLOCK_LEAVE) {
            fprintf(text, " to %s", wfc_place_of(request, end).text);
        }
        json_array_append_new(
            blocks, json_pack("{ss ss* so sf}", "kind", kinds[block.kind], "tag", block.tag, "to",
                              wfc_position_as_json(&request->grid, end), "seconds", block.seconds));
    }
    return blocks;
}

static wfc_status record_walk(const motion_check *self, bool passed, const char *fault,
                              wfc_error *error) {
    const wfc_walk *walk = &self->walk;
    char *line = NULL;
    size_t size = 0;
    FILE *text = open_memstream(&line, &size);
    if (text == NULL) {
        return wfc_out_of_memory(error);
    }
    json_t *blocks = describe_walk(text, &self->inputs->request, walk);
    fprintf(text, "%s%s", *fault ? "; but " : "", fault);
    json_t *result =
        fclose(text) == 0 ? record(self->file_result, "walk", passed, wfc_json_text(line)) : NULL;
    free(line);
    json_object_update_new(
        result, json_pack("{s[iii] s[iii] ss so}", "from", walk->from[0], walk->from[1],
                          walk->from[2], "to", walk->to[0], walk->to[1], walk->to[2], "ending",
                          wfc_walk_ending_name(walk->result.ending), "blocks", blocks));
    return result ? WFC_OK : wfc_out_of_memory(error);
}

/* counts[passed] is how many walks have ended that way. */
static wfc_status take_walk(motion_check *self, uint64_t counts[2], wfc_error *error) {
    wfc_error fault = {0};
    WFC_TRY(wfc_run_walk(self->walker, &self->walk, error));
    const bool passed = wfc_check_walk(self->atlas, &self->walk, &fault) &&
                        self->walk.result.ending == WFC_WALK_ARRIVED;
    self->file_result->motion_failed |= !passed;
    return counts[passed]++ < self->flags->max_listed
               ? record_walk(self, passed, fault.message, error)
               : WFC_OK;
}

static wfc_status take_walks(motion_check *self, wfc_error *error) {
    const wfc_verify_flags *flags = self->flags;
    wfc_walk *walk = &self->walk;
    uint64_t counts[2] = {0};
    if (flags->walk_goal != NULL) {
        WFC_TRY(read_place(&self->inputs->request, flags->walk, walk->from, error));
        WFC_TRY(read_place(&self->inputs->request, flags->walk_goal, walk->to, error));
        WFC_TRY(take_walk(self, counts, error));
        self->file_result->route =
            (wfc_cell_set){wfc_pool_copy(&self->inputs->pool, walk->plan.cells,
                                         walk->plan.cell_count, sizeof(uint32_t)),
                           walk->plan.cell_count};
        return self->file_result->route.cells ? WFC_OK : wfc_out_of_memory(error);
    }
    uint64_t count = 0;
    if (!wfc_parse_number(flags->walk, &count) || count == 0) {
        return WFC_REFUSE(error, "--walk takes a number of walks, or two %s",
                          self->inputs->request.nodes ? "nodes" : "cells, as 0,0 7,3");
    }
    for (uint64_t i = 0; i < count && !wfc_interrupted(); i++) {
        const double walked = (WFC_SHARE_CHECKED - WFC_SHARE_READ) * (double)i / (double)count;
        wfc_ticker_note(self->ticker, self->file_result->path, "walking", WFC_SHARE_READ + walked);
        if (!wfc_draw_walk(self->atlas, flags->seed + i, walk)) {
            record(self->file_result, "walk", false, json_string("no cell is walkable"));
            return WFC_OK;
        }
        WFC_TRY(take_walk(self, counts, error));
    }
    record(self->file_result, "walks", counts[false] == 0,
           json_sprintf("%llu of %llu arrived", (unsigned long long)counts[true],
                        (unsigned long long)count));
    return WFC_OK;
}

/* The walker is what is being checked, so it gets the solver's compiled rules, as in a game. */
static wfc_status walk_output(motion_check *self, const wfc_raster *output, wfc_error *error) {
    wfc_inputs *inputs = self->inputs;
    WFC_TRY(choose_style(self, error));
    wfc_tile_id *tiles = wfc_pool_array(&inputs->pool, wfc_cells_in(output->size), sizeof *tiles);
    wfc_model *model = NULL;
    wfc_task *task = NULL;
    wfc_status status = tiles ? wfc_model_create(&inputs->document->ruleset, NULL, &model, error)
                              : wfc_out_of_memory(error);
    status =
        status == WFC_OK ? wfc_task_create(model, &inputs->request, NULL, &task, error) : status;
    status = status == WFC_OK ? wfc_task_tiles(task, output, tiles, error) : status;
    status = status == WFC_OK ? wfc_walker_create(task, tiles, &self->options, &self->walker, error)
                              : status;
    status = status == WFC_OK ? take_walks(self, error) : status;
    wfc_walker_destroy(self->walker);
    wfc_task_destroy(task);
    wfc_model_destroy(model);
    return status;
}

wfc_status wfc_examine_motion(const wfc_inquiry *inquiry, wfc_inputs *inputs,
                              const wfc_raster *output, wfc_file_result *file_result) {
    motion_check self = {&inquiry->flags, inquiry->ticker, inputs, .file_result = file_result};
    wfc_error *error = &file_result->error;
    if (self.flags->track == NULL && self.flags->walk == NULL) {
        return WFC_OK;
    }
    WFC_TRY(wfc_atlas_of_network(inquiry->checker, &inputs->request, output, self.flags->network,
                                 &self.atlas, error));
    file_result->motions = json_array();
    wfc_status status = self.flags->track ? check_track(&self, error) : WFC_OK;
    if (status == WFC_OK && self.flags->walk != NULL) {
        if (file_result->verdict->failures[WFC_CHECK_DECIDED] +
                file_result->verdict->failures[WFC_CHECK_CELLS] >
            0) {
            record(file_result, "walk", false, json_string("not tried, as some cells are wrong"));
        } else {
            status = walk_output(&self, output, error);
        }
    }
    wfc_atlas_destroy(self.atlas);
    return status;
}

void wfc_print_motions(const wfc_file_result *file_result, bool quiet) {
    for (size_t i = 0; i < json_array_size(file_result->motions); i++) {
        const json_t *result = json_array_get(file_result->motions, i);
        const bool passed = json_is_true(json_object_get(result, "ok"));
        if (!passed || !quiet) {
            printf("%s: %s: %s%s\n", file_result->path,
                   json_string_value(json_object_get(result, "check")),
                   passed ? "" : "FAILED: ", json_string_value(json_object_get(result, "message")));
        }
    }
}

void wfc_add_motion_cases(json_t *cases, const wfc_file_result *file_result) {
    for (size_t i = 0; i < json_array_size(file_result->motions); i++) {
        const json_t *result = json_array_get(file_result->motions, i);
        const bool passed = json_is_true(json_object_get(result, "ok"));
        char name[32];
        snprintf(name, sizeof name, "%s %zu", json_string_value(json_object_get(result, "check")),
                 i + 1);
        wfc_add_test_case(cases, file_result->path, name, passed ? NULL : "failure",
                          passed ? NULL : json_pack("[O]", json_object_get(result, "message")));
    }
}
