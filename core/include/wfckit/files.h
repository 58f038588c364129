/* Reading files within a limit, and writing them whole or not at all. Part of wfckit_formats.
 *
 * Programs write and read their JSON reports with jansson: json_dumpf into a wfc_file_writer's
 * stream, and json_loadb from wfc_file_read. A failure is WFC_INVALID, with the path and the
 * system's reason, or WFC_NO_MEMORY. */
#ifndef WFCKIT_FILES_H
#define WFCKIT_FILES_H

#include <stdio.h>
#include <wfckit/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* On success the caller frees *bytes with free(). A NUL follows them, and is not counted. */
WFC_API wfc_status wfc_file_read(const char *path, size_t limit, char **bytes, size_t *size,
                                 wfc_error *error);

/* The stream goes to a temporary file beside the target, which takes the target's place on commit.
 * A device or a pipe cannot be replaced, and is written directly. */
typedef struct wfc_file_writer {
    FILE *stream;
    char *target;
    char *temporary; /* NULL when writing directly */
} wfc_file_writer;

/* After a success, call either wfc_file_commit or wfc_file_abandon. Writes to the stream need no
 * checks of their own: commit reports any that failed, and then leaves the target as it was. */
WFC_API wfc_status wfc_file_begin(wfc_file_writer *writer, const char *path, wfc_error *error);
WFC_API wfc_status wfc_file_commit(wfc_file_writer *writer, wfc_error *error);
WFC_API void wfc_file_abandon(wfc_file_writer *writer);

/* Commits if `status` is WFC_OK. Otherwise it abandons the file, and returns `status`. */
WFC_API wfc_status wfc_file_finish(wfc_file_writer *writer, wfc_status status, wfc_error *error);

/* Begins, writes and commits. */
WFC_API wfc_status wfc_file_write(const char *path, const void *bytes, size_t size,
                                  wfc_error *error);

/* Refuses an `output` that is one of the files in `inputs`, by any name. Any may be NULL. */
WFC_API wfc_status wfc_spare_inputs(const char *output, const char *const *inputs, size_t count,
                                    wfc_error *error);

/* Whether `path` ends in `extension`, such as ".png", in any letter case. */
WFC_API bool wfc_path_has_extension(const char *path, const char *extension);

/* Writes one CSV field, quoted if it must be, and behind an apostrophe if a spreadsheet would take
 * it for a formula. */
WFC_API void wfc_csv_write_field(FILE *stream, const char *text);

/* Writes text for an element or a quoted attribute of XML. A control character that XML
 * cannot hold becomes a space. */
WFC_API void wfc_xml_write_text(FILE *stream, const char *text);

#ifdef __cplusplus
}
#endif

#endif
