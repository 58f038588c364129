/* What all readers share: the file's name for messages, memory, and the first failure. Functions
 * that take a reader return false or NULL once they have recorded a failure in it. */
#ifndef WFC_FORMATS_READER_H
#define WFC_FORMATS_READER_H

#include "support/intern.h"

#include <strings.h>
#include <wfckit/formats.h>

struct wfc_store {
    wfc_pool pool;
    const char **sources; /* the files that rules and problems were read from */
    size_t source_count;
    size_t source_capacity;
    wfc_warning *warnings;
    size_t warning_count;
    size_t warning_capacity;
};

static inline bool wfc_scene_stopped(const wfc_scene *scene) {
    return scene->should_stop && scene->should_stop(scene->stop_context);
}

typedef struct wfc_bytes {
    const char *data;
    size_t size;
} wfc_bytes;

typedef struct wfc_reader {
    const char *path;
    wfc_bytes bytes;  /* until the reader is closed */
    char *loaded;     /* the same, if they came from the disk */
    wfc_pool *pool;   /* owns everything that is read */
    wfc_store *store; /* takes the warnings; may be NULL */
    wfc_error *error;
    wfc_status status;
    char *spare; /* the unused end of a block, from which small items are cut */
    size_t spare_size;
} wfc_reader;

/* Close the reader even if this fails. Closing returns the status of the whole reading. */
bool wfc_reader_open(wfc_reader *reader, wfc_pool *pool, wfc_input input, wfc_error *error);
wfc_status wfc_reader_close(wfc_reader *reader);

/* wfc_reader_open, for a file that no output may replace. */
bool wfc_reader_open_source(wfc_reader *reader, wfc_store *store, wfc_input input,
                            wfc_error *error);

/* Where the files that another names are found: on the disk, or only among `files`. */
typedef struct wfc_folder {
    wfc_store *store;
    bool in_memory;
    const wfc_input *files;
    size_t file_count;
} wfc_folder;

/* wfc_reader_open_source, for such a file. */
bool wfc_reader_open_named(wfc_reader *reader, const wfc_folder *folder, const char *path,
                           wfc_error *error);

/* Records "path:line: message", unless a failure is recorded already. Line 0 is left out. */
void wfc_reader_report(wfc_reader *reader, uint32_t line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
#define WFC_FAIL(reader, line, ...) (wfc_reader_report((reader), (line), __VA_ARGS__), false)

void wfc_reader_warn(wfc_reader *reader, wfc_origin origin, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
#define WFC_WARN(reader, line, ...)                                                                \
    wfc_reader_warn((reader), (wfc_origin){(reader)->path, (line)}, __VA_ARGS__)

void wfc_reader_out_of_memory(wfc_reader *reader);

/* Takes on the failure of a file that `origin` names, and adds where that was. */
bool wfc_reader_nested(wfc_reader *reader, wfc_status status, wfc_origin origin);

/* Fails with `unknown WHAT "name"`, and the nearest of `known` if one is near. */
void wfc_reader_unknown(wfc_reader *reader, uint32_t line, const char *what, const char *name,
                        const char *const *known, size_t count);

/* In any letter case. Most words differ in their first letter, which spares the call. */
static inline bool wfc_same_word(const char *a, const char *b) {
    return ((a[0] ^ b[0]) & ~('a' - 'A')) == 0 && strcasecmp(a, b) == 0;
}

/* The index of `name` among `choices`, which end with NULL, in any letter case. */
bool wfc_reader_choice(wfc_reader *reader, uint32_t line, const char *what, const char *name,
                       const char *const *choices, uint32_t *index);

/* Zeroed memory that lives as long as the pool. */
void *wfc_reader_array(wfc_reader *reader, size_t count, size_t item_size);
bool wfc_reader_reserve(wfc_reader *reader, void *array, size_t *capacity, size_t needed,
                        size_t item_size);
bool wfc_reader_intern(wfc_reader *reader, wfc_interner *names, const char *text, size_t length,
                       uint32_t *number);
char *wfc_reader_text(wfc_reader *reader, const char *text, size_t length);
char *wfc_reader_print(wfc_reader *reader, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* The path of a file that the reader's file names, with either kind of slash. NULL for NULL. */
char *wfc_reader_beside(wfc_reader *reader, const char *name);

/* Drops a byte-order mark, and refuses what cannot be UTF-8 text. */
bool wfc_reader_utf8(wfc_reader *reader);

/* A finite number with a decimal point or comma, whatever the locale. */
bool wfc_reader_number(wfc_reader *reader, uint32_t line, const char *what, const char *text,
                       double *number);

#endif
