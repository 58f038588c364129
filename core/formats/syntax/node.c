#include "formats/syntax/node.h"

enum {
    FIRST_BLOCK = 64,
    LARGEST_BLOCK = 4096,
};

bool wfc_tree_admits(const wfc_tree *tree, int64_t depth, uint32_t values, uint32_t line) {
    if (depth > WFC_MAX_NESTING) {
        return WFC_FAIL(tree->reader, line, "nested deeper than the limit of %d levels",
                        WFC_MAX_NESTING);
    }
    return values <= WFC_MAX_NODES ||
           WFC_FAIL(tree->reader, line, "more than the limit of %d values", WFC_MAX_NODES);
}

/* The capacity doubles and then grows by a power of two, so it meets the limit exactly. */
bool wfc_tree_grow(wfc_tree *tree, uint32_t line) {
    if (!wfc_tree_admits(tree, 0, tree->capacity + 1, line)) {
        return false;
    }
    const uint32_t doubled = tree->capacity > 0 ? tree->capacity : FIRST_BLOCK;
    const uint32_t count = doubled < LARGEST_BLOCK ? doubled : LARGEST_BLOCK;
    tree->spare = tree->block = wfc_pool_array(tree->reader->pool, count, sizeof *tree->spare);
    if (!tree->spare) {
        wfc_reader_out_of_memory(tree->reader);
        return false;
    }
    tree->spare_count = count;
    tree->capacity += count;
    return true;
}

static const wfc_node *find(const wfc_node *node, const char *name, bool elements_only) {
    while (node &&
           ((elements_only && node->kind != WFC_NODE_OBJECT) || !wfc_same_word(node->name, name))) {
        node = node->next;
    }
    return node;
}

const wfc_node *wfc_node_child(const wfc_node *parent, const char *name) {
    return parent && parent->kind == WFC_NODE_OBJECT ? find(parent->first, name, false) : NULL;
}

const wfc_node *wfc_node_element(const wfc_node *parent, const char *name) {
    return parent ? find(parent->first, name, true) : NULL;
}

const wfc_node *wfc_node_next_element(const wfc_node *element) {
    return find(element->next, element->name, true);
}

bool wfc_node_has_elements(const wfc_node *parent) {
    const wfc_node *child = wfc_node_first(parent);
    while (child && child->kind != WFC_NODE_OBJECT) {
        child = child->next;
    }
    return child != NULL;
}

uint32_t wfc_node_element_count(const wfc_node *parent, const char *name) {
    uint32_t count = 0;
    WFC_EACH_ELEMENT(element, parent, name) {
        count++;
    }
    return count;
}

const char *wfc_node_text(const wfc_node *parent, const char *name) {
    const wfc_node *child = wfc_node_child(parent, name);
    return child ? child->text : NULL;
}

const wfc_node *wfc_node_require(wfc_reader *reader, const wfc_node *parent, const char *name) {
    const wfc_node *child = wfc_node_child(parent, name);
    if (!child) {
        wfc_reader_report(reader, parent->line, "\"%s\" is missing from %s", name, parent->name);
    }
    return child;
}

bool wfc_node_expect(wfc_reader *reader, const wfc_node *node, wfc_node_kind kind) {
    static const char *const KINDS[] = {"null",     "true or false", "a number",
                                        "a string", "a list",        "an object"};
    return !node || node->kind == kind ||
           WFC_FAIL(reader, node->line, "%s: expected %s, but found %s", node->name, KINDS[kind],
                    KINDS[node->kind]);
}

bool wfc_node_keys(wfc_reader *reader, const wfc_node *node, const char *const *keys) {
    if (!wfc_node_expect(reader, node, WFC_NODE_OBJECT)) {
        return false;
    }
    WFC_EACH_CHILD(child, node) {
        uint32_t index = 0;
        if (!wfc_reader_choice(reader, child->line, "key", child->name, keys, &index)) {
            return false;
        }
        const wfc_node *first = wfc_node_child(node, child->name);
        if (first != child) {
            return WFC_FAIL(reader, child->line, "the key \"%s\" was already given on line %u",
                            child->name, first->line);
        }
    }
    return true;
}

bool wfc_node_number(wfc_reader *reader, const wfc_node *node, double *number) {
    return !node ||
           ((node->kind == WFC_NODE_STRING || wfc_node_expect(reader, node, WFC_NODE_NUMBER)) &&
            wfc_reader_number(reader, node->line, node->name, node->text, number));
}

bool wfc_node_within(wfc_reader *reader, const wfc_node *node, double limit, double *number) {
    return !node || (wfc_node_number(reader, node, number) &&
                     ((*number >= -limit && *number <= limit) ||
                      WFC_FAIL(reader, node->line, "%s: %s is not from %.0f to %.0f", node->name,
                               node->text, -limit, limit)));
}

bool wfc_node_weight(wfc_reader *reader, const wfc_node *node, double *weight) {
    return !node || (wfc_node_number(reader, node, weight) &&
                     (*weight >= 0 ||
                      WFC_FAIL(reader, node->line, "%s: %s is negative; it must be 0 or more",
                               node->name, node->text)));
}

bool wfc_node_whole(wfc_reader *reader, const wfc_node *node, uint32_t min, uint32_t max,
                    uint32_t *number) {
    double value = 0;
    if (!node || !wfc_node_number(reader, node, &value)) {
        return !node;
    }
    if (value < min || value > max || value != (uint32_t)value) {
        return WFC_FAIL(reader, node->line, "%s: expected a whole number from %u to %u, not %s",
                        node->name, min, max, node->text);
    }
    *number = (uint32_t)value;
    return true;
}

bool wfc_node_flag(wfc_reader *reader, const wfc_node *node, bool *flag) {
    static const char *const WORDS[] = {"false", "true", "0", "1", NULL};
    uint32_t index = *flag;
    const bool read = wfc_node_choice(reader, node, WORDS, &index);
    *flag = index % 2 == 1;
    return read;
}

bool wfc_node_choice(wfc_reader *reader, const wfc_node *node, const char *const *choices,
                     uint32_t *index) {
    if (!node) {
        return true;
    }
    return (node->text[0] != '\0' || wfc_node_expect(reader, node, WFC_NODE_STRING)) &&
           wfc_reader_choice(reader, node->line, node->name, node->text, choices, index);
}
