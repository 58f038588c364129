#include "host/system.h"
#include "support/origin.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wfckit/files.h>

enum {
    MAX_FILE_SIZE = 1 << 30,
};

const char *wfc_scratch_path(const wfc_scratch *scratch, const char *name) {
    return wfc_textf(scratch->pool, "%s/%s", scratch->folder, name);
}

wfc_status wfc_scratch_open(wfc_scratch *scratch, wfc_pool *pool, wfc_error *error) {
    const char *parent = getenv("TMPDIR");
    char *folder = wfc_textf(pool, "%s/wfckit-XXXXXX", parent && *parent ? parent : "/tmp");
    *scratch = (wfc_scratch){pool, mkdtemp(folder)};
    return scratch->folder ? WFC_OK : WFC_REFUSE(error, "%s: %s", folder, strerror(errno));
}

void wfc_scratch_close(wfc_scratch *scratch) {
    DIR *folder = scratch->folder ? opendir(scratch->folder) : NULL;
    if (folder == NULL) {
        return;
    }
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        unlinkat(dirfd(folder), entry->d_name, 0);
    }
    closedir(folder);
    rmdir(scratch->folder);
    scratch->folder = NULL;
}

char *wfc_load_file(wfc_pool *pool, const char *path, size_t *size, wfc_error *error) {
    char *bytes = NULL;
    size_t count = 0;
    if (wfc_file_read(path, MAX_FILE_SIZE, &bytes, &count, error) != WFC_OK) {
        return NULL;
    }
    char *copy = wfc_pool_copy(pool, bytes, count + 1, 1);
    free(bytes);
    if (size != NULL) {
        *size = count;
    }
    return copy;
}

json_t *wfc_load_json(const char *path, wfc_error *error) {
    char *bytes = NULL;
    size_t size = 0;
    if (wfc_file_read(path, MAX_FILE_SIZE, &bytes, &size, error) != WFC_OK) {
        return NULL;
    }
    json_error_t fault;
    json_t *root = json_loadb(bytes, size, JSON_REJECT_DUPLICATES, &fault);
    free(bytes);
    if (root == NULL) {
        wfc_error_set(error, "%s:%d: %s", path, fault.line, fault.text);
    }
    return root;
}

wfc_status wfc_save_text(const char *path, const char *text, wfc_error *error) {
    return wfc_file_write(path, text, strlen(text), error);
}

wfc_status wfc_save_script(const char *path, const char *text, wfc_error *error) {
    WFC_TRY(wfc_save_text(path, text, error));
    return chmod(path, S_IRWXU | S_IRGRP | S_IXGRP | S_IROTH | S_IXOTH) == 0
               ? WFC_OK
               : WFC_REFUSE(error, "%s: %s", path, strerror(errno));
}

void wfc_write_json(FILE *stream, json_t *root) {
    json_dumpf(root, stream, JSON_INDENT(1) | JSON_REAL_PRECISION(6));
    fputc('\n', stream);
    json_decref(root);
}

wfc_status wfc_save_json(const char *path, json_t *root, wfc_error *error) {
    wfc_file_writer writer;
    if (wfc_file_begin(&writer, path, error) != WFC_OK) {
        json_decref(root);
        return WFC_INVALID;
    }
    wfc_write_json(writer.stream, root);
    return wfc_file_commit(&writer, error);
}

bool wfc_is_utf8(const char *text) {
    json_t *string = json_string(text);
    json_decref(string);
    return string != NULL;
}

void wfc_make_parents(wfc_pool *pool, const char *path) {
    for (const char *slash = strchr(path, '/'); slash != NULL; slash = strchr(slash + 1, '/')) {
        mkdir(wfc_textf(pool, "%.*s", (int)(slash - path), path), S_IRWXU | S_IRWXG | S_IRWXO);
    }
}

const char *wfc_path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *wfc_path_stem(wfc_pool *pool, const char *path, const char *extension) {
    const size_t dropped = wfc_path_has_extension(path, extension) ? strlen(extension) : 0;
    return wfc_textf(pool, "%.*s", (int)(strlen(path) - dropped), path);
}
