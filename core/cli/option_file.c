#include "cli/option_file.h"

#include "formats/syntax/node.h"

#include <string.h>

wfc_status wfc_read_option_file(wfc_pool *pool, const char *path, wfc_value_visitor *visit,
                                void *context, wfc_error *error) {
    wfc_reader in;
    const wfc_node *root =
        wfc_reader_open(&in, pool, (wfc_input){.path = path}, error) ? wfc_parse_json(&in) : NULL;
    if (root != NULL) {
        visit(context, (wfc_file_value){&in, root});
    }
    return wfc_reader_close(&in);
}

/* One option of a group, on its way from the file. */
typedef struct assignment {
    wfc_option_group group;
    const wfc_option *option;
} assignment;

/* As a command line would give it: 2.0 and 1e3 are whole numbers in a file. NULL on failure. */
static const char *text_for(const wfc_option *option, wfc_file_value value) {
    const bool numeric = option->type == WFC_OPTION_UINT32 || option->type == WFC_OPTION_UINT64 ||
                         option->type == WFC_OPTION_REAL;
    uint64_t whole = 0;
    double number = 0;
    if (!numeric || wfc_parse_number(value.node->text, &whole) ||
        (option->named != 0 && value.node->kind == WFC_NODE_STRING)) {
        return value.node->text;
    }
    return wfc_node_number(value.reader, value.node, &number)
               ? wfc_reader_print(value.reader, "%.15g", number)
               : NULL;
}

static bool assign(void *context, wfc_file_value value) {
    const assignment *to = context;
    const bool flag = value.node->kind == WFC_NODE_BOOLEAN;
    if (flag && strcmp(value.node->text, "false") == 0) {
        return true;
    }
    const char *text = flag ? NULL : text_for(to->option, value);
    wfc_error why;
    return (flag || text != NULL) &&
           (wfc_set_option(to->group, to->option->name, text, value.reader->pool, &why) == WFC_OK ||
            wfc_file_refuse(value, why.message));
}

static bool add_key(wfc_reader *reader, wfc_text_list *keys, const char *key) {
    if (!wfc_reader_reserve(reader, &keys->items, &keys->capacity, keys->count + 1, sizeof key)) {
        return false;
    }
    keys->items[keys->count++] = key;
    return true;
}

bool wfc_set_file_options(wfc_file_value object, const wfc_option_group *groups, size_t group_count,
                          const char *const *nested) {
    wfc_text_list keys = {0};
    bool good = true;
    for (size_t i = 0; i < group_count; i++) {
        for (const wfc_option *option = groups[i].options; good && option->name; option++) {
            const wfc_file_value value = wfc_file_member(object, option->name);
            assignment to = {groups[i], option};
            good = add_key(object.reader, &keys, option->name) &&
                   (value.node == NULL || value.node->kind == WFC_NODE_ARRAY
                        ? wfc_visit_file_list(value, assign, &to)
                        : assign(&to, value));
        }
    }
    for (; good && *nested != NULL; nested++) {
        good = add_key(object.reader, &keys, *nested);
    }
    return good && add_key(object.reader, &keys, NULL) &&
           wfc_node_keys(object.reader, object.node, keys.items);
}

wfc_file_value wfc_file_member(wfc_file_value object, const char *key) {
    return (wfc_file_value){object.reader, wfc_node_child(object.node, key)};
}

bool wfc_file_require(wfc_file_value object, const char *key) {
    return wfc_node_require(object.reader, object.node, key) != NULL;
}

bool wfc_visit_file_list(wfc_file_value list, wfc_value_visitor *visit, void *context) {
    bool good = wfc_node_expect(list.reader, list.node, WFC_NODE_ARRAY);
    WFC_EACH_CHILD(item, list.node) {
        good = good && visit(context, (wfc_file_value){list.reader, item});
    }
    return good;
}

bool wfc_file_refuse(wfc_file_value value, const char *message) {
    return WFC_FAIL(value.reader, value.node->line, "%s", message);
}

const char *wfc_file_beside(wfc_file_value value, const char *name) {
    return wfc_reader_beside(value.reader, name);
}
