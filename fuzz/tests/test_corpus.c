/* Replays fuzz/corpus. */
#include "cli/tests/shell.h"

#include "support/array.h"
#include "targets/targets.h"

#include <dirent.h>
#include <limits.h>
#include <string.h>
#include <wfckit/files.h>

static void replay(const char *target, const char *path, wfc_case_outcome *outcome) {
    char *bytes = NULL;
    size_t size = 0;
    json_t *root = NULL;
    assert_int_equal(wfc_file_read(path, 1 << 20, &bytes, &size, NULL), WFC_OK);
    if (strcmp(target, "cases") == 0) {
        root = json_loadb(bytes, size, 0, NULL);
        wfc_examine(root, outcome);
        assert_false(wfc_has_trait(outcome, WFC_TRAIT_REFUSED));
    } else {
        root = wfc_run_target(target, (const uint8_t *)bytes, size, outcome);
    }
    json_decref(root);
    free(bytes);
    if (outcome->finding != WFC_FINDING_NONE) {
        fail_msg("%s: %s", path, outcome->detail.message);
    }
}

/* A corpus in which nothing is accepted would leave a fuzzer at the door. */
static void replay_folder(const char *target) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/fuzz/corpus/%s", WFC_SOURCE_DIR, target);
    DIR *folder = opendir(path);
    bool accepted = false;
    for (const struct dirent *entry = NULL; folder && (entry = readdir(folder)) != NULL;) {
        if (entry->d_name[0] != '.') {
            wfc_case_outcome outcome;
            snprintf(path, sizeof path, "%s/fuzz/corpus/%s/%s", WFC_SOURCE_DIR, target,
                     entry->d_name);
            replay(target, path, &outcome);
            accepted |= wfc_has_trait(&outcome, WFC_TRAIT_SOLVED);
        }
    }
    if (folder == NULL || closedir(folder) != 0 || !accepted) {
        fail_msg("the corpus of %s has nothing that is accepted", target);
    }
}

static void the_corpus_has_no_finding(void **state) {
    (void)state;
    const char *const folders[] = {"cases", "solver", "constraints", "json", "xml",      "tsx",
                                   "png",   "csv",    "graph",       "jobs", "movement", "track",
                                   "tmx",   "tmj",    "vox",         "obj",  "gltf",     "baked"};
    for (size_t i = 0; i < WFC_COUNT_OF(folders); i++) {
        replay_folder(folders[i]);
    }
}

static void a_misspelt_target_does_not_pass_in_silence(void **state) {
    (void)state;
    wfc_case_outcome outcome;
    assert_null(wfc_run_target("jsno", NULL, 0, &outcome));
    assert_string_equal(outcome.detail.message, "there is no target \"jsno\"");
    assert_int_equal(outcome.finding, WFC_FINDING_STATUS);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_corpus_has_no_finding),
        cmocka_unit_test(a_misspelt_target_does_not_pass_in_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
