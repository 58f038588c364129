/* One file's verdict as text, as JSON and as test cases. */
#include "cli/verify.h"
#include "pieces/layout.h"

#include <inttypes.h>

static const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

static void print_pass(const wfc_file_result *file_result) {
    const wfc_verdict *verdict = file_result->verdict;
    const uint32_t *size = file_result->grid.size;
    printf("%s: ok: %u", file_result->path, size[0]);
    if (file_result->grid.kind == WFC_GRID_GRAPH) {
        printf(" nodes");
    } else {
        printf(file_result->grid.kind == WFC_GRID_CUBE ? "x%ux%u" : "x%u", size[1], size[2]);
    }
    for (wfc_check check = WFC_CHECK_ADJACENCY; check < WFC_CHECKS; check++) {
        if (verdict->checked[check]) {
            printf(", %s", wfc_check_name(check));
        }
    }
    if (verdict->network_count > 0) {
        printf("; %u %s%s through %u cell%s", verdict->network_count,
               verdict->checked[WFC_CHECK_LOOPS] ? "loop" : "network",
               plural(verdict->network_count), verdict->linked_cells,
               plural(verdict->linked_cells));
    }
    putchar('\n');
}

static void print_failure(const wfc_file_result *file_result) {
    const wfc_verdict *verdict = file_result->verdict;
    for (size_t i = 0; i < verdict->listed_count; i++) {
        printf("%s: %s: %s\n", file_result->path, wfc_check_name(verdict->listed[i].check),
               verdict->listed[i].message);
    }
    printf("%s: FAILED: %" PRIu64 " violation%s", file_result->path, verdict->violation_count,
           plural(verdict->violation_count));
    const char *gap = " (";
    for (wfc_check check = 0; check < WFC_CHECKS; check++) {
        if (verdict->failures[check] > 0) {
            printf("%s%s %" PRIu64, gap, wfc_check_name(check), verdict->failures[check]);
            gap = ", ";
        }
    }
    puts(verdict->listed_count < verdict->violation_count ? "); --max-listed shows more" : ")");
}

void wfc_print_file_result(const wfc_file_result *file_result, bool quiet) {
    if (file_result->verdict != NULL && file_result->verdict->violation_count > 0) {
        print_failure(file_result);
    } else if (file_result->verdict != NULL && !quiet) {
        print_pass(file_result);
    }
    wfc_print_motions(file_result, quiet);
}

static json_t *triple(const uint32_t values[WFC_AXES]) {
    return json_pack("[iii]", (int)values[0], (int)values[1], (int)values[2]);
}

json_t *wfc_position_as_json(const wfc_grid *grid, uint32_t cell) {
    uint32_t at[WFC_AXES];
    wfc_coordinates_in(grid->size, cell, at);
    return cell == WFC_NO_CELL ? NULL : triple(at);
}

static json_t *violation_as_json(const wfc_grid *grid, const wfc_violation *violation) {
    return json_pack(
        "{ss so* ss* so* so}", "check", wfc_check_name(violation->check), "cell",
        wfc_position_as_json(grid, violation->cell), "face",
        violation->face < WFC_MAX_FACES ? wfc_checked_face_name(grid->kind, violation->face) : NULL,
        "other", wfc_position_as_json(grid, violation->other), "message",
        wfc_json_text(violation->message));
}

static void add_verdict(json_t *file, const wfc_file_result *file_result) {
    const wfc_verdict *verdict = file_result->verdict;
    json_t *checks = json_object();
    for (wfc_check check = 0; check < WFC_CHECKS; check++) {
        if (verdict->checked[check]) {
            json_object_set_new(checks, wfc_check_name(check),
                                json_integer((json_int_t)verdict->failures[check]));
        }
    }
    json_t *violations = json_array();
    for (size_t i = 0; i < verdict->listed_count; i++) {
        json_array_append_new(violations,
                              violation_as_json(&file_result->grid, &verdict->listed[i]));
    }
    json_object_update_new(file, json_pack("{so sI so so}", "size", triple(file_result->grid.size),
                                           "violation_count", (json_int_t)verdict->violation_count,
                                           "checks", checks, "violations", violations));
    if (verdict->network_count > 0) {
        json_t *networks = json_array();
        for (uint32_t i = 0; i < verdict->network_count; i++) {
            json_array_append_new(networks, json_integer(verdict->networks[i]));
        }
        json_object_set_new(file, "linked_cells", json_integer(verdict->linked_cells));
        json_object_set_new(file, "networks", networks);
    }
}

json_t *wfc_file_result_as_json(const wfc_file_result *file_result) {
    const bool sound = file_result->status == WFC_OK;
    const char *verdict = sound && wfc_file_result_passed(file_result) ? "ok" : "failed";
    json_t *file = json_pack("{so ss so*}", "file", wfc_json_text(file_result->path), "status",
                             sound ? verdict : "error", "error",
                             sound ? NULL : wfc_json_text(file_result->error.message));
    if (file_result->verdict != NULL) {
        add_verdict(file, file_result);
    }
    if (file_result->figures.outputs > 0) {
        json_object_set_new(file, "look",
                            wfc_look_as_json(file_result->look, &file_result->figures));
    }
    if (file_result->motions != NULL) {
        json_object_set(file, "movement", file_result->motions);
    }
    return file;
}

static json_t *lines_of_check(const wfc_verdict *verdict, wfc_check check) {
    json_t *lines = json_array();
    for (size_t i = 0; i < verdict->listed_count; i++) {
        if (verdict->listed[i].check == check) {
            json_array_append_new(lines, wfc_json_text(verdict->listed[i].message));
        }
    }
    json_array_append_new(lines, json_sprintf("%" PRIu64 " violation%s", verdict->failures[check],
                                              plural(verdict->failures[check])));
    return lines;
}

void wfc_add_file_cases(json_t *cases, const wfc_file_result *file_result) {
    const wfc_verdict *verdict = file_result->verdict;
    if (file_result->status != WFC_OK) {
        wfc_add_test_case(cases, file_result->path, "file", "error",
                          json_pack("[o]", wfc_json_text(file_result->error.message)));
    }
    for (wfc_check check = 0; verdict != NULL && check < WFC_CHECKS; check++) {
        const bool failed = verdict->failures[check] > 0;
        if (verdict->checked[check]) {
            wfc_add_test_case(cases, file_result->path, wfc_check_name(check),
                              failed ? "failure" : NULL,
                              failed ? lines_of_check(verdict, check) : NULL);
        }
    }
    wfc_add_motion_cases(cases, file_result);
}
