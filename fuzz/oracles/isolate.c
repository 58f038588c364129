#define _DEFAULT_SOURCE /* MAP_ANONYMOUS */

#include "oracles/isolate.h"

#include "cases/shrink.h"
#include "cli/program.h"
#include "support/origin.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>
#include <wfckit/files.h>

enum {
    SHRINK_TRIES = 6000,
    SLOW_SHRINK_TRIES = 60, /* where each try that keeps the finding takes seconds */
};

/* Shared with the child. */
typedef struct ledger {
    size_t done;
    wfc_outcome outcomes[];
} ledger;

static _Noreturn void be_child(wfc_case_source *source, void *context, size_t count, bool loud,
                               ledger *shared) {
    if (!loud) {
        close(STDERR_FILENO);
    }
    for (; shared->done < count; shared->done++) {
        setitimer(ITIMER_VIRTUAL, &(struct itimerval){.it_value.tv_sec = WFC_HANG_SECONDS}, NULL);
        json_t *root = source(context, shared->done);
        wfc_examine(root, &shared->outcomes[shared->done]);
        json_decref(root);
    }
    _exit(0);
}

static void note_death(int how, wfc_outcome *outcome) {
    *outcome = (wfc_outcome){.finding = WFC_FINDING_CRASH};
    if (!WIFSIGNALED(how)) {
        wfc_error_set(&outcome->detail, "the process ended with status %d", WEXITSTATUS(how));
    } else if (WTERMSIG(how) == SIGVTALRM) {
        outcome->finding = WFC_FINDING_HANG;
        wfc_error_set(&outcome->detail, "no end after %d seconds", WFC_HANG_SECONDS);
    } else {
        wfc_error_set(&outcome->detail, "the process died of signal %d", WTERMSIG(how));
    }
}

wfc_status wfc_examine_apart(wfc_case_source *source, void *context, size_t count, bool loud,
                             wfc_outcome *outcomes, wfc_error *error) {
    const size_t size = sizeof(ledger) + count * sizeof *outcomes;
    ledger *shared = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) {
        return wfc_out_of_memory(error);
    }
    wfc_status status = WFC_OK;
    while (status == WFC_OK && shared->done < count) {
        const pid_t child = fork();
        if (child == 0) {
            be_child(source, context, count, loud, shared);
        }
        int how = 0;
        while (child > 0 && waitpid(child, &how, 0) < 0 && errno == EINTR) {
        }
        if (child < 0) {
            status = WFC_REFUSE(error, "cannot start a process: %s", strerror(errno));
        } else if (shared->done < count) {
            note_death(how, &shared->outcomes[shared->done++]);
        }
    }
    memcpy(outcomes, shared->outcomes, count * sizeof *outcomes);
    munmap(shared, size);
    return status;
}

static json_t *the_case(void *context, size_t index) {
    (void)index;
    return json_incref(context);
}

wfc_status wfc_examine_one_apart(json_t *root, bool loud, wfc_outcome *outcome, wfc_error *error) {
    return wfc_examine_apart(the_case, root, 1, loud, outcome, error);
}

static bool finds_the_same(void *context, json_t *root) {
    wfc_outcome *known = context;
    wfc_outcome outcome;
    const bool same = !wfc_interrupted() &&
                      wfc_examine_one_apart(root, false, &outcome, NULL) == WFC_OK &&
                      outcome.finding == known->finding;
    if (same) {
        *known = outcome;
    }
    return same;
}

void wfc_shrink_finding(json_t *root, wfc_outcome *outcome) {
    json_object_del(root, "finding");
    const bool slow = outcome->finding == WFC_FINDING_GAVE_UP;
    if (outcome->finding != WFC_FINDING_HANG) {
        wfc_shrink(root, finds_the_same, outcome, slow ? SLOW_SHRINK_TRIES : SHRINK_TRIES);
    }
}

/* A line for each item of a list of lists or objects, and for each key above those. */
static void write_value(FILE *stream, const json_t *value, const char *indent) {
    const json_t *first = json_array_get(value, 0);
    if (!json_is_object(first)) {
        json_dumpf(value, stream, JSON_ENCODE_ANY);
        return;
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        fprintf(stream, "%s\n%s  ", i == 0 ? "[" : ",", indent);
        json_dumpf(json_array_get(value, i), stream, JSON_ENCODE_ANY);
    }
    fprintf(stream, "\n%s]", indent);
}

static void write_section(FILE *stream, json_t *section) {
    const char *key = NULL;
    const json_t *value = NULL;
    const char *before = "{";
    json_object_foreach(section, key, value) {
        fprintf(stream, "%s\n    \"%s\": ", before, key);
        write_value(stream, value, "    ");
        before = ",";
    }
    fputs("\n  }", stream);
}

wfc_status wfc_save_finding(const char *path, json_t *root, const wfc_outcome *outcome,
                            wfc_error *error) {
    json_object_set_new(
        root, "finding",
        json_sprintf("%s: %s", wfc_finding_names[outcome->finding], outcome->detail.message));
    wfc_file_writer file;
    WFC_TRY(wfc_file_begin(&file, path, error));
    const char *key = NULL;
    json_t *value = NULL;
    const char *before = "{";
    json_object_foreach(root, key, value) {
        fprintf(file.stream, "%s\n  \"%s\": ", before, key);
        if (json_object_size(value) > 0) {
            write_section(file.stream, value);
        } else {
            write_value(file.stream, value, "  ");
        }
        before = ",";
    }
    fputs("\n}\n", file.stream);
    return wfc_file_commit(&file, error);
}
