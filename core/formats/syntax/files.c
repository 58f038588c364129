#include <wfckit/files.h>

#include "support/error.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FIRST_READ = 1 << 16,
    SUFFIX_SIZE = 48,
    TEMPORARY_TRIES = 1000,
    MAX_LINK_HOPS = 40,
    PERMISSION_BITS = 0777,
};

static wfc_status refuse_errno(wfc_error *error, const char *path, const char *verb) {
    const int cause = errno != 0 ? errno : EIO;
    char reason[WFC_ERROR_SIZE] = "";
    (void)strerror_r(cause, reason, sizeof reason);
    wfc_error_set(error, "%s: cannot %s: %s", path, verb, reason);
    return cause == ENOMEM ? WFC_NO_MEMORY : WFC_INVALID;
}

/* A pipe has no size to ask for, so the buffer grows until the end or the limit. */
static wfc_status read_stream(FILE *stream, const char *path, size_t limit, char **bytes,
                              size_t *size, wfc_error *error) {
    struct stat info;
    const bool sized = fstat(fileno(stream), &info) == 0 && S_ISREG(info.st_mode);
    const uintmax_t expected = sized ? (uintmax_t)info.st_size : 0;
    size_t capacity = sized ? (size_t)expected + 1 : FIRST_READ;
    while (expected <= limit && *size <= limit) {
        char *grown = realloc(*bytes, capacity);
        if (!grown) {
            return wfc_out_of_memory(error);
        }
        *bytes = grown;
        *size += fread(grown + *size, 1, capacity - *size, stream);
        if (ferror(stream)) {
            return refuse_errno(error, path, "read");
        }
        if (*size < capacity && *size <= limit) {
            grown[*size] = '\0';
            return WFC_OK;
        }
        capacity = capacity > limit / 2 ? limit + 1 : capacity * 2;
    }
    return WFC_REFUSE(error, "%s: the file is larger than the limit of %zu bytes", path, limit);
}

wfc_status wfc_file_read(const char *path, size_t limit, char **bytes, size_t *size,
                         wfc_error *error) {
    *bytes = NULL;
    *size = 0;
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        return refuse_errno(error, path, "read");
    }
    const wfc_status status = read_stream(stream, path, limit, bytes, size, error);
    (void)fclose(stream);
    if (status != WFC_OK) {
        free(*bytes);
        *bytes = NULL;
    }
    return status;
}

static FILE *open_temporary(wfc_file_writer *writer) {
    const size_t size = strlen(writer->target) + SUFFIX_SIZE;
    char *name = malloc(size);
    for (unsigned attempt = 0; name && attempt < TEMPORARY_TRIES; attempt++) {
        (void)snprintf(name, size, "%s.%ld-%u.tmp", writer->target, (long)getpid(), attempt);
        FILE *stream = fopen(name, "wbx");
        if (stream) {
            writer->temporary = name;
            return stream;
        }
        if (errno != EEXIST) {
            break;
        }
    }
    free(name);
    return NULL;
}

/* The path at the end of any symbolic links, where there may be no file yet. */
static char *follow_links(const char *path) {
    char *target = strdup(path);
    for (uint32_t hops = 0; target && hops <= MAX_LINK_HOPS; hops++) {
        char link[PATH_MAX];
        const ssize_t length = readlink(target, link, sizeof link - 1);
        if (length <= 0) {
            return target;
        }
        const char *slash = link[0] == '/' ? NULL : strrchr(target, '/');
        const int folder = slash ? (int)(slash - target) + 1 : 0;
        const size_t size = (size_t)folder + (size_t)length + 1;
        char *next = malloc(size);
        if (next) {
            (void)snprintf(next, size, "%.*s%.*s", folder, target, (int)length, link);
        }
        free(target);
        target = next;
    }
    errno = target ? ELOOP : ENOMEM;
    free(target);
    return NULL;
}

wfc_status wfc_file_begin(wfc_file_writer *writer, const char *path, wfc_error *error) {
    struct stat info;
    const bool exists = stat(path, &info) == 0;
    const bool replaces = exists && S_ISREG(info.st_mode);
    /* A symbolic link stays a link: the file that it names is the one written. */
    *writer = (wfc_file_writer){.target = exists && !replaces ? strdup(path) : follow_links(path)};
    if (writer->target && (!replaces || access(path, W_OK) == 0)) {
        writer->stream = exists && !replaces ? fopen(path, "wb") : open_temporary(writer);
    }
    if (!writer->stream) {
        const wfc_status status = refuse_errno(error, path, "write");
        wfc_file_abandon(writer);
        return status;
    }
    if (replaces) {
        (void)fchmod(fileno(writer->stream), info.st_mode & PERMISSION_BITS);
    }
    return WFC_OK;
}

wfc_status wfc_file_commit(wfc_file_writer *writer, wfc_error *error) {
    const bool written = !ferror(writer->stream);
    const bool closed = fclose(writer->stream) == 0;
    writer->stream = NULL;
    wfc_status status = WFC_OK;
    if (written && closed &&
        (!writer->temporary || rename(writer->temporary, writer->target) == 0)) {
        free(writer->temporary);
        writer->temporary = NULL;
    } else {
        status = refuse_errno(error, writer->target, "write");
    }
    wfc_file_abandon(writer);
    return status;
}

void wfc_file_abandon(wfc_file_writer *writer) {
    if (writer->stream) {
        (void)fclose(writer->stream);
    }
    if (writer->temporary) {
        (void)remove(writer->temporary);
    }
    free(writer->temporary);
    free(writer->target);
    *writer = (wfc_file_writer){0};
}

wfc_status wfc_file_finish(wfc_file_writer *writer, wfc_status status, wfc_error *error) {
    if (status == WFC_OK) {
        return wfc_file_commit(writer, error);
    }
    wfc_file_abandon(writer);
    return status;
}

wfc_status wfc_file_write(const char *path, const void *bytes, size_t size, wfc_error *error) {
    wfc_file_writer writer;
    const wfc_status status = wfc_file_begin(&writer, path, error);
    if (status != WFC_OK) {
        return status;
    }
    (void)fwrite(bytes, 1, size, writer.stream);
    return wfc_file_commit(&writer, error);
}

bool wfc_path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

wfc_status wfc_spare_inputs(const char *output, const char *const *inputs, size_t count,
                            wfc_error *error) {
    struct stat target;
    struct stat source;
    if (output == NULL || stat(output, &target) != 0 || !S_ISREG(target.st_mode)) {
        return WFC_OK;
    }
    for (size_t i = 0; i < count; i++) {
        if (inputs[i] != NULL && stat(inputs[i], &source) == 0 && source.st_dev == target.st_dev &&
            source.st_ino == target.st_ino) {
            return WFC_REFUSE(error, "%s: the output would replace an input", output);
        }
    }
    return WFC_OK;
}

void wfc_xml_write_text(FILE *stream, const char *text) {
    for (; *text != '\0'; text++) {
        if (strchr("&<>\"\t\r\n", *text) != NULL) {
            fprintf(stream, "&#%d;", *text);
        } else {
            fputc((unsigned char)*text < ' ' ? ' ' : *text, stream);
        }
    }
}
