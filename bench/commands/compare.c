#include "commands/commands.h"
#include "support/array.h"
#include "support/origin.h"

#include <math.h>

typedef struct compare_flags {
    double tolerance;
    double wall;
    wfc_text_list accepted;
    bool all;
    const char *markdown;
} compare_flags;

#define AT(field) .offset = offsetof(compare_flags, field)

static const wfc_option COMPARE_OPTIONS[] = {
    {"tolerance", "PERCENT", "how far work, instructions and heap may grow (1)", AT(tolerance),
     .type = WFC_OPTION_REAL},
    {"wall", "PERCENT", "also block if wall time grew significantly by more than this", AT(wall),
     .type = WFC_OPTION_REAL},
    {"accept", WFC_ACCEPT_VALUE, "a change of this tile's weight to this, or of the look, is meant",
     AT(accepted), .type = WFC_OPTION_LIST},
    {"all", NULL, "list the checks that passed too", AT(all), .type = WFC_OPTION_FLAG},
    {"markdown", "FILE", "write the verdicts as Markdown", AT(markdown), .type = WFC_OPTION_TEXT},
    {0},
};

wfc_status wfc_command_compare(wfc_bench_session *session) {
    compare_flags flags = {.tolerance = 1, .wall = NAN};
    wfc_export_flags exports = {0};
    const wfc_option_group groups[] = {{"Compare", COMPARE_OPTIONS, &flags},
                                       wfc_export_group(&exports)};
    const wfc_command command = {"wfc-bench compare", "OLD.json NEW.json [options]",
                                 "Checks new results against old ones. Exits 1 on a regression.",
                                 groups, WFC_COUNT_OF(groups)};
    const wfc_status status = wfc_session_parse(session, &command, 2, 2);
    if (status != WFC_RUNNING) {
        return status;
    }
    const char *const *paths = session->arguments.operands.items;
    WFC_TRY(wfc_session_spare(session, flags.markdown, &exports, WFC_WORDS(paths[0], paths[1])));
    wfc_tolerances tolerances = {.counts = flags.tolerance / 100, .wall = flags.wall / 100};
    WFC_TRY(wfc_parse_acceptance(session->pool, flags.accepted, &tolerances.acceptance,
                                 &session->error));
    wfc_results runs[2];
    for (size_t i = 0; i < 2; i++) {
        WFC_TRY(wfc_results_read(session->pool, paths[i], &runs[i], &session->error));
    }
    WFC_TRY(wfc_session_try(session, flags.markdown, &exports));
    wfc_rulings rulings = {.pool = session->pool};
    wfc_gate_against(&rulings, &runs[0], &runs[1], tolerances);
    if (session->arguments.json) {
        wfc_write_json(stdout, wfc_rulings_to_json(&rulings));
        session->reported = true;
    } else {
        wfc_page_rulings(&(wfc_page){session->pool, stdout, WFC_PAGE_TERMINAL}, &rulings,
                         flags.all ? WFC_GRADE_PASS : WFC_GRADE_BETTER);
    }
    if (flags.markdown != NULL) {
        WFC_TRY(wfc_export_markdown(flags.markdown, &rulings, &session->error));
    }
    return wfc_session_export(session, &exports, &runs[1], &rulings);
}
