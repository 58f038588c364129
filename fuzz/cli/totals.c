/* Adding to the totals, saving a shard's, and merging them. */
#include "cli/session.h"

#include "cli/reports.h"
#include "support/origin.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum {
    MAX_SHARD_BYTES = 256 << 20,
};

static const char *out_folder(const wfc_fuzz_session *session) {
    return session->flags.out ? session->flags.out : ".";
}

wfc_status wfc_out_path(const wfc_fuzz_session *session, const char *name, wfc_path_text *path,
                        wfc_error *error) {
    const char *folder = out_folder(session);
    if (mkdir(folder, 0777) != 0 && errno != EEXIST) {
        return WFC_REFUSE(error, "%s: %s", folder, strerror(errno));
    }
    const int length = snprintf(path->text, sizeof path->text, "%s/%s", folder, name);
    return length < PATH_MAX ? WFC_OK : WFC_REFUSE(error, "--out: the path is too long");
}

json_t *wfc_section(json_t *object, const char *key) {
    if (json_object_get(object, key) == NULL) {
        json_object_set_new(object, key, json_object());
    }
    return json_object_get(object, key);
}

uint64_t wfc_count_at(const json_t *object, const char *key) {
    return (uint64_t)json_integer_value(json_object_get(object, key));
}

double wfc_real_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

const char *wfc_text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

void wfc_add_count(json_t *object, const char *key, uint64_t count) {
    const uint64_t sum = wfc_count_at(object, key) + count;
    json_object_set_new(object, key, json_integer((json_int_t)sum));
}

json_t *wfc_add_finding(json_t *totals, const char *kind, uint64_t seed, uint64_t count) {
    json_t *entry = wfc_section(wfc_section(totals, "findings"), kind);
    const bool first = wfc_count_at(entry, "count") == 0 || seed < wfc_count_at(entry, "seed");
    wfc_add_count(entry, "count", count);
    if (first) {
        json_object_set_new(entry, "seed", json_integer((json_int_t)seed));
    }
    return first ? entry : NULL;
}

static wfc_status shard_path(const wfc_fuzz_session *session, wfc_shard shard, wfc_path_text *path,
                             wfc_error *error) {
    char name[64];
    snprintf(name, sizeof name, "shard-%u-of-%u.json", shard.number, shard.count);
    return wfc_out_path(session, name, path, error);
}

wfc_status wfc_save_shard(const wfc_fuzz_session *session, wfc_error *error) {
    wfc_path_text path;
    wfc_file_writer file;
    WFC_TRY(shard_path(session, session->shard, &path, error));
    WFC_TRY(wfc_file_begin(&file, path.text, error));
    json_dumpf(session->totals, file.stream, JSON_INDENT(1));
    return wfc_file_commit(&file, error);
}

static void add_totals(json_t *total, const json_t *part) {
    const char *name = NULL;
    json_t *group = NULL;
    wfc_add_count(total, "done", wfc_count_at(part, "done"));
    json_object_foreach(json_object_get(part, "counts"), name, group) {
        json_t *sums = wfc_section(wfc_section(total, "counts"), name);
        for (void *key = json_object_iter(group); key; key = json_object_iter_next(group, key)) {
            wfc_add_count(sums, json_object_iter_key(key),
                          (uint64_t)json_integer_value(json_object_iter_value(key)));
        }
    }
    json_object_foreach(json_object_get(part, "findings"), name, group) {
        json_t *entry =
            wfc_add_finding(total, name, wfc_count_at(group, "seed"), wfc_count_at(group, "count"));
        if (entry != NULL) {
            json_object_set(entry, "detail", json_object_get(group, "detail"));
            json_object_set(entry, "file", json_object_get(group, "file"));
            json_object_del(entry, "folder");
            json_object_set(entry, "folder", json_object_get(group, "folder"));
        }
    }
}

static wfc_status merge_shard(wfc_fuzz_session *session, wfc_shard shard, wfc_error *error) {
    wfc_path_text path;
    WFC_TRY(shard_path(session, shard, &path, error));
    struct stat file;
    json_t *gaps = json_object_get(session->totals, "gaps");
    if (stat(path.text, &file) != 0) {
        json_array_append_new(gaps,
                              json_sprintf("shard %u/%u is missing", shard.number, shard.count));
        return WFC_OK;
    }
    char *bytes = NULL;
    size_t size = 0;
    WFC_TRY(wfc_file_read(path.text, MAX_SHARD_BYTES, &bytes, &size, error));
    json_t *part = json_loadb(bytes, size, 0, NULL);
    free(bytes);
    const bool known = wfc_count_at(part, "version") == WFC_REPORT_FORMAT;
    const bool same =
        json_equal(json_object_get(part, "run"), json_object_get(session->totals, "run"));
    if (known && same) {
        add_totals(session->totals, part);
        if (wfc_count_at(part, "done") * shard.count + shard.number <= session->flags.runs) {
            json_array_append_new(
                gaps, json_sprintf("shard %u/%u is unfinished", shard.number, shard.count));
        }
    }
    json_decref(part);
    if (!known) {
        return WFC_REFUSE(error, "%s: this is not a shard of version %d", path.text,
                          WFC_REPORT_FORMAT);
    }
    return same ? WFC_OK
                : WFC_REFUSE(error, "%s: this is from another run; merge with the shards' options",
                             path.text);
}

/* The N of a name such as "shard-I-of-N.json", or 0. */
static uint64_t shards_named_by(const char *name) {
    char digits[8];
    int end = 0;
    uint64_t count = 0;
    return sscanf(name, "shard-%*[0-9]-of-%4[0-9].json%n", digits, &end) == 1 && end > 0 &&
                   name[end] == '\0' && wfc_parse_number(digits, &count)
               ? count
               : 0;
}

wfc_status wfc_merge_shards(wfc_fuzz_session *session, wfc_error *error) {
    DIR *folder = opendir(out_folder(session));
    if (folder == NULL) {
        return WFC_REFUSE(error, "%s: %s", out_folder(session), strerror(errno));
    }
    uint64_t count = 0;
    bool mixed = false;
    for (const struct dirent *entry = readdir(folder); entry != NULL; entry = readdir(folder)) {
        const uint64_t named = shards_named_by(entry->d_name);
        mixed |= named > 0 && count > 0 && named != count;
        count = named > 0 ? named : count;
    }
    closedir(folder);
    if (count == 0 || mixed) {
        return WFC_REFUSE(error, "%s holds %s", out_folder(session),
                          mixed ? "the shards of several splits" : "no shards to merge");
    }
    for (uint32_t number = 1; number <= count; number++) {
        WFC_TRY(merge_shard(session, (wfc_shard){number, (uint32_t)count}, error));
    }
    return WFC_OK;
}
