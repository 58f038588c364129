#include "support/networks.h"

#include "support/suggest.h"
#include "support/text.h"

#include <string.h>

static const struct {
    const char *name;
    size_t offset;
} options[WFC_LINK_OPTIONS] = {
    [WFC_LINK_CLOSED] = {"--closed", offsetof(wfc_link_rules, closed)},
    [WFC_LINK_CONNECTED] = {"--connected", offsetof(wfc_link_rules, connected)},
    [WFC_LINK_ACYCLIC] = {"--acyclic", offsetof(wfc_link_rules, acyclic)},
    [WFC_LINK_LOOPS] = {"--loops", offsetof(wfc_link_rules, loops)},
    [WFC_LINK_SINGLE_LOOP] = {"--single-loop", offsetof(wfc_link_rules, single_loop)},
    [WFC_LINK_COVERAGE] = {"--coverage", offsetof(wfc_link_rules, coverage)},
};

const char *wfc_link_option_name(wfc_link_option option) {
    return options[option].name;
}

double wfc_link_option_value(const wfc_link_rules *rules, wfc_link_option option) {
    return option == WFC_LINK_COVERAGE
               ? rules->coverage
               : *(const bool *)((const char *)rules + options[option].offset);
}

static void raise_to(wfc_link_rules *rules, wfc_link_option option, double value) {
    if (option != WFC_LINK_COVERAGE) {
        *(bool *)((char *)rules + options[option].offset) |= value > 0;
    } else if (value > rules->coverage) {
        rules->coverage = value;
    }
}

wfc_link_rules wfc_link_option_rules(wfc_link_option option, double value) {
    wfc_link_rules rules = {0};
    raise_to(&rules, option, value);
    return rules;
}

void wfc_say_link_option(wfc_error *words, wfc_link_option option, const char *network,
                         double value) {
    wfc_say(words, "%s", options[option].name);
    if (option == WFC_LINK_COVERAGE) {
        wfc_say(words, " %s%s%g", network ? network : "", network ? "=" : "", value);
    } else if (network != NULL) {
        wfc_say(words, "=%s", network);
    }
}

void wfc_add_link_rules(wfc_link_rules *rules, const wfc_link_rules *more) {
    for (wfc_link_option option = 0; option < WFC_LINK_OPTIONS; option++) {
        raise_to(rules, option, wfc_link_option_value(more, option));
    }
}

wfc_link_rules wfc_link_rules_on(const wfc_problem *problem, uint32_t network) {
    wfc_link_rules rules = problem->links;
    for (size_t i = 0; i < problem->network_count; i++) {
        if (problem->networks[i].network == network) {
            wfc_add_link_rules(&rules, &problem->networks[i].links);
        }
    }
    return rules;
}

bool wfc_same_network(const char *first, const char *second) {
    return first == NULL || second == NULL ? first == second : strcmp(first, second) == 0;
}

wfc_status wfc_find_network(const char *const names[WFC_MAX_NETWORKS], const char *name,
                            uint32_t *network, wfc_error *error) {
    if (name == NULL) {
        return WFC_REFUSE(error, "a demand on one network needs its name");
    }
    wfc_suggestion suggestion = {.word = name};
    bool named = false;
    for (uint32_t i = 0; i < WFC_MAX_NETWORKS; i++) {
        if (wfc_same_network(names[i], name)) {
            *network = i;
            return WFC_OK;
        }
        if (names[i] != NULL) {
            wfc_suggest(&suggestion, names[i]);
            named = true;
        }
    }
    return WFC_REFUSE(error, "no network is named \"%s\"%s", name,
                      named ? suggestion.text : "; no links here have a name");
}
