/* --shard I/N: one of N parts of a run, which between them do each numbered job once. */
#ifndef WFC_CLI_SHARD_H
#define WFC_CLI_SHARD_H

#include "cli/options.h"
#include "support/error.h"

#include <stdio.h>

enum {
    WFC_MAX_SHARDS = 4096,
};

typedef struct wfc_shard {
    uint32_t number; /* from 1 to `count` */
    uint32_t count;
} wfc_shard;

/* NULL is the whole run. */
static inline wfc_status wfc_parse_shard(const char *text, wfc_shard *shard, wfc_error *error) {
    char first[16];
    char second[16];
    char extra = 0;
    uint64_t number = 1;
    uint64_t count = 1;
    if (text != NULL && (sscanf(text, "%15[0-9]/%15[0-9]%c", first, second, &extra) != 2 ||
                         !wfc_parse_number(first, &number) || !wfc_parse_number(second, &count) ||
                         number < 1 || number > count || count > WFC_MAX_SHARDS)) {
        return WFC_REFUSE(error, "--shard %s: expected I/N, with I from 1 to N and N at most %d",
                          text, WFC_MAX_SHARDS);
    }
    *shard = (wfc_shard){(uint32_t)number, (uint32_t)count};
    return WFC_OK;
}

static inline bool wfc_shard_owns(wfc_shard shard, uint64_t job) {
    return job % shard.count == shard.number - 1;
}

#endif
