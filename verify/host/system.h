/* What the harness asks of the operating system: a folder to work in, and other programs. */
#ifndef WFC_HOST_SYSTEM_H
#define WFC_HOST_SYSTEM_H

#include "host/shell.h"

#include <jansson.h>

/* A temporary folder of files. */
typedef struct wfc_scratch {
    wfc_pool *pool;
    const char *folder;
} wfc_scratch;

wfc_status wfc_scratch_open(wfc_scratch *scratch, wfc_pool *pool, wfc_error *error);
void wfc_scratch_close(wfc_scratch *scratch);
const char *wfc_scratch_path(const wfc_scratch *scratch, const char *name);

/* Runs a program from PATH, with no shell, and waits for it. Its standard output goes to the file
 * `output` in the scratch folder. A failure quotes the end of its standard error. `exit_status` may
 * be NULL, and then any but 0 is a failure. */
wfc_status wfc_spawn(const wfc_scratch *scratch, wfc_words command, const char *output,
                     int *exit_status, wfc_error *error);

typedef struct wfc_process_end {
    int exit_status; /* or 128 plus the signal that ended it */
    bool timed_out;  /* or was interrupted */
    double seconds;
} wfc_process_end;

/* The same for a program that cannot be trusted to end. Whatever it started ends with it. Fails
 * only if it cannot be started. Not while other threads run. */
wfc_status wfc_spawn_within(const wfc_scratch *scratch, wfc_words command, const char *output,
                            double timeout, wfc_process_end *end, wfc_error *error);

/* Where both leave the standard error, in the scratch folder. */
#define WFC_STDERR_FILE "stderr.log"

#define WFC_WORDS(...)                                                                             \
    ((wfc_words){.items = (const char *[]){__VA_ARGS__},                                           \
                 .count = sizeof((const char *[]){__VA_ARGS__}) / sizeof(const char *)})

/* A whole file, followed by a NUL. NULL on failure. `size` may be NULL. */
char *wfc_load_file(wfc_pool *pool, const char *path, size_t *size, wfc_error *error);
json_t *wfc_load_json(const char *path, wfc_error *error);
wfc_status wfc_save_text(const char *path, const char *text, wfc_error *error);
/* The same, and lets it be run. */
wfc_status wfc_save_script(const char *path, const char *text, wfc_error *error);
/* These two take over `root`. */
void wfc_write_json(FILE *stream, json_t *root);
wfc_status wfc_save_json(const char *path, json_t *root, wfc_error *error);
/* JSON holds no other text. */
bool wfc_is_utf8(const char *text);

/* Creates the folders that lead to a file. A failure shows when the file is written. */
void wfc_make_parents(wfc_pool *pool, const char *path);
const char *wfc_path_name(const char *path);
/* The path without its extension, if that is `extension`. */
const char *wfc_path_stem(wfc_pool *pool, const char *path, const char *extension);

#endif
