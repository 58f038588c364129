#include "oracles/finding.h"

#include "cases/shrink.h"
#include "cli/program.h"
#include "oracles/isolate.h"
#include "support/origin.h"

#include <wfckit/files.h>

enum {
    SHRINK_TRIES = 6000,
    SLOW_SHRINK_TRIES = 60, /* where each try that keeps the finding takes seconds */
};

static bool finds_the_same(void *context, json_t *root) {
    wfc_case_outcome *known = context;
    wfc_case_outcome outcome;
    const bool same = !wfc_interrupted() &&
                      wfc_examine_one_apart(root, false, &outcome, NULL) == WFC_OK &&
                      outcome.finding == known->finding;
    if (same) {
        *known = outcome;
    }
    return same;
}

void wfc_shrink_finding(json_t *root, wfc_case_outcome *outcome) {
    json_object_del(root, "finding");
    const bool slow = outcome->finding == WFC_FINDING_GAVE_UP;
    if (outcome->finding != WFC_FINDING_HANG) {
        wfc_shrink(root, finds_the_same, outcome, slow ? SLOW_SHRINK_TRIES : SHRINK_TRIES);
    }
}

/* A line for each item of a list of lists or objects, and for each key above those. */
static void write_value(FILE *stream, const json_t *value, const char *indent) {
    const json_t *first = json_array_get(value, 0);
    if (!json_is_object(first)) {
        json_dumpf(value, stream, JSON_ENCODE_ANY);
        return;
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        fprintf(stream, "%s\n%s  ", i == 0 ? "[" : ",", indent);
        json_dumpf(json_array_get(value, i), stream, JSON_ENCODE_ANY);
    }
    fprintf(stream, "\n%s]", indent);
}

static void write_section(FILE *stream, json_t *section) {
    const char *key = NULL;
    const json_t *value = NULL;
    const char *before = "{";
    json_object_foreach(section, key, value) {
        fprintf(stream, "%s\n    \"%s\": ", before, key);
        write_value(stream, value, "    ");
        before = ",";
    }
    fputs("\n  }", stream);
}

wfc_status wfc_save_case(const char *path, json_t *root, const char *kind,
                         const wfc_case_outcome *outcome, wfc_error *error) {
    json_object_set_new(root, "finding", json_sprintf("%s: %s", kind, outcome->detail.message));
    wfc_file_writer file;
    WFC_TRY(wfc_file_begin(&file, path, error));
    const char *key = NULL;
    json_t *value = NULL;
    const char *before = "{";
    json_object_foreach(root, key, value) {
        fprintf(file.stream, "%s\n  \"%s\": ", before, key);
        if (json_object_size(value) > 0) {
            write_section(file.stream, value);
        } else {
            write_value(file.stream, value, "  ");
        }
        before = ",";
    }
    fputs("\n}\n", file.stream);
    return wfc_file_commit(&file, error);
}

wfc_status wfc_save_finding(const char *path, json_t *root, const wfc_case_outcome *outcome,
                            wfc_error *error) {
    return wfc_save_case(path, root, wfc_finding_names[outcome->finding], outcome, error);
}
