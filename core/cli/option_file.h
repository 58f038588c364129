/* JSON files whose keys are the names of command-line options. A function that returns false has
 * recorded the failure, with its file and line. */
#ifndef WFC_CLI_OPTION_FILE_H
#define WFC_CLI_OPTION_FILE_H

#include "cli/options.h"

/* A value in such a file. Valid only while the file is being read. */
typedef struct wfc_file_value {
    struct wfc_reader *reader;
    const struct wfc_node *node; /* NULL if the file lacks it */
} wfc_file_value;

typedef bool wfc_value_visitor(void *context, wfc_file_value value);

/* Has `visit` read the file's root. The texts that options get belong to `pool`. */
wfc_status wfc_read_option_file(wfc_pool *pool, const char *path, wfc_value_visitor *visit,
                                void *context, wfc_error *error);

/* Sets the options that an object names. Its other keys must be among `nested`, which ends with
 * NULL. A list sets an option once for each item. */
bool wfc_set_file_options(wfc_file_value object, const wfc_option_group *groups, size_t group_count,
                          const char *const *nested);

wfc_file_value wfc_file_member(wfc_file_value object, const char *key);
bool wfc_file_require(wfc_file_value object, const char *key);
bool wfc_visit_file_list(wfc_file_value list, wfc_value_visitor *visit, void *context);
bool wfc_file_refuse(wfc_file_value value, const char *message);

/* The path of a file that this one names. NULL for NULL. */
const char *wfc_file_beside(wfc_file_value value, const char *name);

#endif
