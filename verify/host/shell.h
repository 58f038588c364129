/* Words as a shell reads them, and options as a command line gives them. */
#ifndef WFC_HOST_SHELL_H
#define WFC_HOST_SHELL_H

#include "cli/options.h"
#include "host/text.h"

/* One word to a shell. */
const char *wfc_shell_word(wfc_pool *pool, const char *text);

/* A command line, with quotes where a word needs them. */
const char *wfc_shell_join(wfc_pool *pool, wfc_words words);

/* Heeds quotes and backslashes, and expands nothing. No words if a quote is left open. */
wfc_words wfc_shell_split(wfc_pool *pool, const char *text);

/* A group's options as a command line would give them. */
wfc_words wfc_group_words(wfc_pool *pool, wfc_option_group group);

/* The items of a repeatable option, each of which may be a list with commas. */
wfc_words wfc_list_words(wfc_pool *pool, wfc_text_list list);

#endif
