#include "formats/syntax/reader.h"

#include "formats/syntax/letter_case.h"
#include "support/origin.h"
#include "support/suggest.h"
#include "support/text.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    BLOCK_SIZE = 8192,
    SMALL_ITEM = 1024,
    ALIGNMENT = 8,
};

wfc_store *wfc_store_create(void) {
    wfc_pool pool = wfc_pool_make(NULL);
    wfc_store *store = wfc_pool_array(&pool, 1, sizeof *store);
    if (store) {
        *store = (wfc_store){.pool = pool};
    }
    return store;
}

void wfc_store_destroy(wfc_store *store) {
    if (store) {
        wfc_pool_release(&store->pool);
    }
}

bool wfc_reader_open(wfc_reader *reader, wfc_pool *pool, wfc_input input, wfc_error *error) {
    const bool raster =
        wfc_path_has_extension(input.path, ".csv") || wfc_path_has_extension(input.path, ".txt") ||
        wfc_path_has_extension(input.path, ".png") || wfc_path_has_extension(input.path, ".vox") ||
        wfc_path_has_extension(input.path, ".tmx");
    const size_t limit = raster ? WFC_MAX_RASTER_BYTES : WFC_MAX_DOCUMENT_BYTES;
    *reader = (wfc_reader){.pool = pool, .error = error, .bytes = {input.bytes, input.size}};
    reader->path = wfc_reader_text(reader, input.path, strlen(input.path));
    if (reader->path && !input.bytes) {
        reader->status =
            wfc_file_read(input.path, limit, &reader->loaded, &reader->bytes.size, error);
        reader->bytes.data = reader->loaded;
    }
    if (reader->bytes.size > limit) {
        return WFC_FAIL(reader, 0, "the file is larger than the limit of %zu bytes", limit);
    }
    return reader->bytes.size > 0 ? reader->status == WFC_OK
                                  : WFC_FAIL(reader, 0, "the file is empty");
}

bool wfc_reader_open_source(wfc_reader *reader, wfc_store *store, wfc_input input,
                            wfc_error *error) {
    if (!wfc_reader_open(reader, &store->pool, input, error) ||
        !wfc_reader_reserve(reader, (void *)&store->sources, &store->source_capacity,
                            store->source_count + 1, sizeof *store->sources)) {
        return false;
    }
    reader->store = store;
    if (!input.bytes) {
        store->sources[store->source_count++] = reader->path;
    }
    return true;
}

bool wfc_reader_open_named(wfc_reader *reader, const wfc_folder *folder, const char *path,
                           wfc_error *error) {
    if (!folder->in_memory) {
        const wfc_input file = {.path = wfc_path_in_any_case(&folder->store->pool, path)};
        return wfc_reader_open_source(reader, folder->store, file, error);
    }
    for (size_t i = 0; i < folder->file_count; i++) {
        if (strcmp(folder->files[i].path, path) == 0) {
            return wfc_reader_open_source(reader, folder->store, folder->files[i], error);
        }
    }
    *reader = (wfc_reader){.path = path, .error = error};
    return WFC_FAIL(reader, 0, "not among the files that came with the ruleset");
}

wfc_status wfc_spare_sources(const wfc_store *store, const char *output, wfc_error *error) {
    return wfc_spare_inputs(output, store->sources, store->source_count, error);
}

wfc_status wfc_reader_close(wfc_reader *reader) {
    free(reader->loaded);
    reader->loaded = NULL;
    reader->bytes = (wfc_bytes){0};
    return reader->status;
}

void wfc_reader_report(wfc_reader *reader, uint32_t line, const char *format, ...) {
    if (reader->status != WFC_OK) {
        return;
    }
    char cause[WFC_ERROR_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    reader->status = WFC_REFUSE_AT(reader->error, ((wfc_origin){reader->path, line}), "%s", cause);
}

void wfc_reader_warn(wfc_reader *reader, wfc_origin origin, const char *format, ...) {
    wfc_store *store = reader->store;
    char text[WFC_ERROR_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    wfc_error plain;
    wfc_error_set(&plain, "%s", text);
    const char *message = wfc_reader_print(reader, "%s", plain.message);
    if (store && message &&
        wfc_reader_reserve(reader, &store->warnings, &store->warning_capacity,
                           store->warning_count + 1, sizeof *store->warnings)) {
        store->warnings[store->warning_count++] = (wfc_warning){origin, message};
    }
}

const wfc_warning *wfc_store_warnings(const wfc_store *store, size_t *count) {
    *count = store->warning_count;
    return store->warnings;
}

void wfc_reader_out_of_memory(wfc_reader *reader) {
    if (reader->status == WFC_OK) {
        reader->status = wfc_out_of_memory(reader->error);
    }
}

bool wfc_reader_nested(wfc_reader *reader, wfc_status status, wfc_origin origin) {
    if (status != WFC_OK) {
        reader->status = wfc_located(status, origin, reader->error);
    }
    return status == WFC_OK;
}

void wfc_reader_unknown(wfc_reader *reader, uint32_t line, const char *what, const char *name,
                        const char *const *known, size_t count) {
    const wfc_suggestion suggestion = wfc_suggest_among(name, known, count);
    char list[WFC_ERROR_SIZE / 4] = "";
    size_t length = 0;
    for (size_t i = 0; i < count && length < sizeof list; i++) {
        length += (size_t)snprintf(list + length, sizeof list - length, "%s\"%s\"",
                                   i == 0 ? "; expected one of " : ", ", known[i]);
    }
    const bool listed = !suggestion.best && length < sizeof list;
    wfc_reader_report(reader, line, "unknown %s \"%.200s\"%s", what, name,
                      listed ? list : suggestion.text);
}

bool wfc_reader_choice(wfc_reader *reader, uint32_t line, const char *what, const char *name,
                       const char *const *choices, uint32_t *index) {
    uint32_t count = 0;
    for (; choices[count]; count++) {
        if (wfc_same_word(choices[count], name)) {
            *index = count;
            return true;
        }
    }
    wfc_reader_unknown(reader, line, what, name, choices, count);
    return false;
}

void *wfc_reader_array(wfc_reader *reader, size_t count, size_t item_size) {
    void *items = NULL;
    if (count > SMALL_ITEM / item_size) {
        items = wfc_pool_zeroed(reader->pool, count, item_size);
    } else {
        const size_t size = (count * item_size / ALIGNMENT + 1) * ALIGNMENT;
        if (size > reader->spare_size) {
            reader->spare = wfc_pool_zeroed(reader->pool, BLOCK_SIZE, 1);
            reader->spare_size = reader->spare ? BLOCK_SIZE : 0;
        }
        items = reader->spare;
        if (items) {
            reader->spare += size;
            reader->spare_size -= size;
        }
    }
    if (!items) {
        wfc_reader_out_of_memory(reader);
    }
    return items;
}

bool wfc_reader_reserve(wfc_reader *reader, void *array, size_t *capacity, size_t needed,
                        size_t item_size) {
    if (wfc_pool_reserve(reader->pool, array, capacity, needed, item_size)) {
        return true;
    }
    wfc_reader_out_of_memory(reader);
    return false;
}

bool wfc_reader_intern(wfc_reader *reader, wfc_interner *names, const char *text, size_t length,
                       uint32_t *number) {
    *number = wfc_intern(names, text, length);
    if (*number == WFC_NO_KEY) {
        wfc_reader_out_of_memory(reader);
    }
    return *number != WFC_NO_KEY;
}

char *wfc_reader_text(wfc_reader *reader, const char *text, size_t length) {
    char *copy = wfc_reader_array(reader, length + 1, 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

char *wfc_reader_print(wfc_reader *reader, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = wfc_vtextf(reader->pool, format, arguments);
    va_end(arguments);
    if (!text) {
        wfc_reader_out_of_memory(reader);
    }
    return text;
}

char *wfc_reader_beside(wfc_reader *reader, const char *name) {
    if (!name) {
        return NULL;
    }
    const char *slash = name[0] == '/' ? NULL : strrchr(reader->path, '/');
    const int folder = slash ? (int)(slash - reader->path) + 1 : 0;
    char *path = wfc_reader_print(reader, "%.*s%s", folder, reader->path, name);
    for (char *at = path ? strchr(path + folder, '\\') : NULL; at; at = strchr(at, '\\')) {
        *at = '/';
    }
    return path;
}

bool wfc_reader_utf8(wfc_reader *reader) {
    static const char MARK[] = "\xef\xbb\xbf";
    wfc_bytes *bytes = &reader->bytes;
    if (bytes->size >= strlen(MARK) && memcmp(bytes->data, MARK, strlen(MARK)) == 0) {
        *bytes = (wfc_bytes){bytes->data + strlen(MARK), bytes->size - strlen(MARK)};
    }
    return !memchr(bytes->data, '\0', bytes->size) ||
           WFC_FAIL(reader, 0, "the file is binary, or UTF-16 text; save it as UTF-8");
}
