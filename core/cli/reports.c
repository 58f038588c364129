#include "cli/reports.h"

#include "support/origin.h"

#include <string.h>
#include <wfckit/files.h>

json_t *wfc_json_text(const char *text) {
    json_t *string = json_string(text);
    if (string != NULL) {
        return string;
    }
    char plain[2 * WFC_ERROR_SIZE];
    snprintf(plain, sizeof plain, "%s", text);
    for (char *byte = plain; *byte != '\0'; byte++) {
        if ((unsigned char)*byte >= 0x80) {
            *byte = '?';
        }
    }
    return json_string(plain);
}

void wfc_add_test_case(json_t *cases, const char *group, const char *name, const char *outcome,
                       json_t *details) {
    json_array_append_new(cases,
                          json_pack("{so so ss* so*}", "group", wfc_json_text(group), "name",
                                    wfc_json_text(name), "outcome", outcome, "details", details));
}

static void put_xml(FILE *stream, const char *before, const json_t *string, const char *after) {
    fputs(before, stream);
    wfc_xml_write_text(stream, json_is_string(string) ? json_string_value(string) : "");
    fputs(after, stream);
}

static const char *outcome_of(const json_t *test) {
    return json_string_value(json_object_get(test, "outcome"));
}

static void put_case(FILE *stream, const json_t *test) {
    const json_t *details = json_object_get(test, "details");
    put_xml(stream, "  <testcase classname=\"", json_object_get(test, "group"), "\"");
    put_xml(stream, " name=\"", json_object_get(test, "name"), "\">");
    if (outcome_of(test) != NULL) {
        fprintf(stream, "<%s", outcome_of(test));
        put_xml(stream, " message=\"", json_array_get(details, 0), "\">");
        for (size_t i = 0; i < json_array_size(details); i++) {
            put_xml(stream, "", json_array_get(details, i), "\n");
        }
        fprintf(stream, "</%s>", outcome_of(test));
    } else if (json_array_size(details) > 0) {
        put_xml(stream, "<system-out>", json_array_get(details, 0), "</system-out>");
    }
    fputs("</testcase>\n", stream);
}

static size_t count_outcome(const json_t *cases, const char *outcome) {
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const char *found = outcome_of(json_array_get(cases, i));
        count += found != NULL && strcmp(found, outcome) == 0;
    }
    return count;
}

wfc_status wfc_write_junit(const char *path, const char *suite, const json_t *cases,
                           wfc_error *error) {
    wfc_file_writer file;
    WFC_TRY(wfc_file_begin(&file, path, error));
    fprintf(file.stream,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<testsuite name=\"%s\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n",
            suite, json_array_size(cases), count_outcome(cases, "failure"),
            count_outcome(cases, "error"));
    for (size_t i = 0; i < json_array_size(cases); i++) {
        put_case(file.stream, json_array_get(cases, i));
    }
    fputs("</testsuite>\n", file.stream);
    return wfc_file_commit(&file, error);
}

json_t *wfc_refusal_json(const wfc_error *error) {
    return json_pack("{si ss so}", "version", WFC_REPORT_FORMAT, "status", "error", "error",
                     wfc_json_text(error->message));
}

int wfc_conclude(const char *program, wfc_status status, const wfc_error *error, bool json,
                 json_t *report, wfc_exit code) {
    if (status != WFC_OK) {
        code = wfc_program_fail(program, status, error);
        json_decref(report);
        report = wfc_refusal_json(error);
    }
    if (json && report != NULL) {
        json_dumpf(report, stdout, JSON_INDENT(2));
        putchar('\n');
    }
    json_decref(report);
    return wfc_program_finish(program, code);
}
