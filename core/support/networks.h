/* The names of networks, and the options that make demands on their links. The table of options
 * drives the parser, lint's messages and the fuzzer's cases. */
#ifndef WFC_SUPPORT_NETWORKS_H
#define WFC_SUPPORT_NETWORKS_H

#include "support/error.h"

#include <wfckit/request.h>

typedef enum wfc_link_option {
    WFC_LINK_CLOSED,
    WFC_LINK_CONNECTED,
    WFC_LINK_ACYCLIC,
    WFC_LINK_LOOPS,
    WFC_LINK_SINGLE_LOOP,
    WFC_LINK_COVERAGE,
    WFC_LINK_OPTIONS,
} wfc_link_option;

/* With its dashes. */
const char *wfc_link_option_name(wfc_link_option option);

/* The share that the option asks for, or 1 for a flag; 0 if it is not given. */
double wfc_link_option_value(const wfc_link_rules *rules, wfc_link_option option);

/* Rules that hold only this option. */
wfc_link_rules wfc_link_option_rules(wfc_link_option option, double value);

/* Adds the option to `words` as it is typed. `network` is NULL for each. */
void wfc_say_link_option(wfc_error *words, wfc_link_option option, const char *network,
                         double value);

/* Makes `rules` ask for all that `more` does too. */
void wfc_add_link_rules(wfc_link_rules *rules, const wfc_link_rules *more);

/* All that a problem asks of one network. */
wfc_link_rules wfc_link_rules_on(const wfc_problem *problem, uint32_t network);

/* Either may be NULL, which is the network with no name. */
bool wfc_same_network(const char *first, const char *second);

/* The place of a name among those of a ruleset's networks. If it has none, the message suggests
 * one. */
wfc_status wfc_find_network(const char *const names[WFC_MAX_NETWORKS], const char *name,
                            uint32_t *network, wfc_error *error);

#endif
