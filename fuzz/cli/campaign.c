/* Generated cases: examining them by the batch, and replaying one. */
#include "cli/session.h"

#include "cases/export.h"
#include "cli/jobs.h"
#include "cli/reports.h"
#include "oracles/finding.h"
#include "oracles/isolate.h"
#include "support/bits.h"
#include "support/origin.h"

#include <inttypes.h>

enum {
    LARGEST_BATCH = 512, /* cases for each child process */
};

/* While threads fork they allocate nothing, so that no child inherits a lock that is held. */
typedef struct campaign {
    const wfc_fuzz_session *session;
    wfc_round round;
    uint64_t batch_size;
    wfc_case_outcome *outcomes;
    uint64_t done;
    bool stopped;
    wfc_status status;
    wfc_error *error;
} campaign;

typedef struct batch {
    const campaign *whole;
    uint64_t start;
    uint64_t count;
    wfc_status status;
    wfc_error error;
} batch;

static uint64_t seed_at(wfc_round round, uint64_t index) {
    return round.first + index * round.stride;
}

static json_t *generate_case(const campaign *whole, uint64_t index) {
    const wfc_fuzz_session *session = whole->session;
    const uint64_t seed = seed_at(whole->round, index);
    return session->outside ? wfc_generate_flat(session->outside, seed)
                            : wfc_generate_case(wfc_choices_seeded(seed), session->focus);
}

static json_t *case_of_batch(void *context, size_t index) {
    const batch *part = context;
    return generate_case(part->whole, part->start + index);
}

static void run_batch(void *context, uint32_t worker, uint64_t job, void *result) {
    (void)worker;
    const campaign *whole = context;
    batch *part = result;
    const uint64_t size = whole->batch_size;
    const uint64_t left = whole->round.count - job * size;
    *part = (batch){.whole = whole, .start = job * size, .count = left < size ? left : size};
    const wfc_case_batch cases = {
        case_of_batch, part, part->count, false, WFC_HANG_MILLISECONDS, whole->session->outside};
    part->status = wfc_examine_apart(&cases, whole->outcomes + part->start, &part->error);
}

static bool take_batch(void *context, uint64_t job, void *result) {
    (void)job;
    campaign *whole = context;
    const batch *part = result;
    if (whole->stopped) {
        return false;
    }
    whole->done += part->count;
    whole->stopped =
        whole->session->outside != NULL && whole->outcomes[part->start].finding == WFC_FINDING_HANG;
    if (part->status != WFC_OK) {
        whole->status = part->status;
        *whole->error = part->error;
    }
    return whole->status == WFC_OK && !whole->stopped;
}

/* Where it can be, the case also becomes a folder that wfc-solve runs. */
static wfc_status save_own(const wfc_fuzz_session *session, json_t *root, wfc_case_outcome *outcome,
                           const char *folder, json_t *entry, wfc_error *error) {
    char path[PATH_MAX + sizeof ".json"];
    snprintf(path, sizeof path, "%s.json", folder);
    WFC_TRY(wfc_spare_inputs(path, &session->flags.replay, 1, error));
    wfc_shrink_finding(root, outcome);
    json_object_set_new(entry, "file", wfc_json_text(path));
    if (wfc_export_case(root, folder, NULL) == WFC_OK) {
        json_object_set_new(entry, "folder", wfc_json_text(folder));
    }
    return wfc_save_finding(path, root, outcome, error);
}

static wfc_status shrink_and_save(const wfc_fuzz_session *session, json_t *root,
                                  wfc_case_outcome *outcome, const char *label, json_t *entry,
                                  wfc_error *error) {
    char name[96];
    wfc_path_text folder;
    snprintf(name, sizeof name, "%s-%s", wfc_finding_name(session, outcome->finding), label);
    WFC_TRY(wfc_out_path(session, name, &folder, error));
    if (session->outside != NULL) {
        json_object_set_new(entry, "file", wfc_json_text(folder.text));
        WFC_TRY(wfc_keep_outside_finding(session->outside, root, folder.text, outcome, error));
    } else {
        WFC_TRY(save_own(session, root, outcome, folder.text, entry, error));
    }
    json_object_set_new(entry, "detail", wfc_json_text(outcome->detail.message));
    return WFC_OK;
}

/* Returns the finding's entry, if it is the first of its kind. */
static json_t *record(const wfc_fuzz_session *session, const wfc_case_outcome *outcome,
                      uint64_t seed) {
    json_t *mix = wfc_section(wfc_section(session->totals, "counts"), "mix");
    const char *const *names = session->outside ? wfc_outside_trait_names : wfc_trait_names;
    for (uint32_t traits = outcome->traits; traits != 0; traits &= traits - 1) {
        wfc_add_count(mix, names[wfc_lowest_bit(traits)], 1);
    }
    wfc_add_count(session->totals, "done", 1);
    return outcome->finding == WFC_FINDING_NONE
               ? NULL
               : wfc_add_finding(session->totals, wfc_finding_name(session, outcome->finding), seed,
                                 1);
}

wfc_status wfc_campaign_round(wfc_fuzz_session *session, wfc_round round, wfc_error *error) {
    const uint64_t share = session->outside ? 1 : round.count / session->flags.threads + 1;
    campaign whole = {.session = session,
                      .round = round,
                      .batch_size = share < LARGEST_BATCH ? share : LARGEST_BATCH,
                      .outcomes = calloc(round.count, sizeof(wfc_case_outcome)),
                      .error = error};
    if (whole.outcomes == NULL) {
        return wfc_out_of_memory(error);
    }
    const wfc_jobs jobs = {(round.count + whole.batch_size - 1) / whole.batch_size,
                           session->flags.threads,
                           sizeof(batch),
                           run_batch,
                           take_batch,
                           &whole};
    wfc_status status = wfc_run_jobs(&jobs, error);
    status = status == WFC_OK ? whole.status : status;
    session->stopped = whole.stopped;
    for (uint64_t i = 0; status == WFC_OK && i < whole.done; i++) {
        json_t *entry = record(session, &whole.outcomes[i], seed_at(round, i));
        if (entry != NULL) {
            char label[24];
            snprintf(label, sizeof label, "%" PRIu64, seed_at(round, i));
            json_t *root = generate_case(&whole, i);
            status = shrink_and_save(session, root, &whole.outcomes[i], label, entry, error);
            json_decref(root);
        }
    }
    free(whole.outcomes);
    return status;
}

/* A .json is a case file, and anything else the bytes that libFuzzer gave the generator. */
static wfc_status read_case(const wfc_fuzz_session *session, json_t **root, wfc_error *error) {
    const char *path = session->flags.replay;
    char *bytes = NULL;
    size_t size = 0;
    json_error_t problem = {0};
    WFC_TRY(wfc_file_read(path, WFC_MAX_DOCUMENT_BYTES, &bytes, &size, error));
    *root = wfc_path_has_extension(path, ".json")
                ? json_loadb(bytes, size, JSON_REJECT_DUPLICATES, &problem)
                : wfc_generate_case(wfc_choices_from((const uint8_t *)bytes, size), session->focus);
    free(bytes);
    return *root ? WFC_OK : WFC_REFUSE(error, "%s:%d: %s", path, problem.line, problem.text);
}

static wfc_status replay_case(wfc_fuzz_session *session, json_t *root, wfc_error *error) {
    wfc_case_outcome outcome;
    WFC_TRY(session->outside ? wfc_examine_one_outside(session->outside, root, &outcome, error)
                             : wfc_examine_one_apart(root, true, &outcome, error));
    const uint32_t refused = session->outside ? (uint32_t)WFC_OUTSIDE_SKIPPED : WFC_TRAIT_REFUSED;
    if ((outcome.traits >> refused & 1U) != 0 && outcome.finding == WFC_FINDING_NONE) {
        return WFC_REFUSE(error, "%s: %s", session->flags.replay, outcome.detail.message);
    }
    json_t *entry = record(session, &outcome, 0);
    if (entry == NULL) {
        return WFC_OK;
    }
    json_object_del(entry, "seed");
    json_object_set_new(entry, "detail", wfc_json_text(outcome.detail.message));
    return session->flags.shrink ? shrink_and_save(session, root, &outcome, "shrunk", entry, error)
                                 : WFC_OK;
}

wfc_status wfc_replay(wfc_fuzz_session *session, wfc_error *error) {
    json_t *root = NULL;
    WFC_TRY(read_case(session, &root, error));
    const wfc_status status = replay_case(session, root, error);
    json_decref(root);
    return status;
}
