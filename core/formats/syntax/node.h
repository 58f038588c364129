/* JSON and XML documents as one kind of tree, in which every node knows its line. An XML element is
 * an object whose children are its attributes, as strings, and its elements. */
#ifndef WFC_FORMATS_NODE_H
#define WFC_FORMATS_NODE_H

#include "formats/syntax/reader.h"

enum {
    WFC_MAX_NESTING = 64,
    WFC_MAX_NODES = 1 << 24,
};

typedef enum wfc_node_kind {
    WFC_NODE_NULL,
    WFC_NODE_BOOLEAN,
    WFC_NODE_NUMBER,
    WFC_NODE_STRING,
    WFC_NODE_ARRAY,
    WFC_NODE_OBJECT,
} wfc_node_kind;

typedef struct wfc_node {
    wfc_node_kind kind;
    uint32_t line;
    uint32_t count;   /* of children */
    const char *name; /* the key or tag; an array's items go by the array's, for messages */
    union {
        const char *text; /* a scalar as written, or the text that ends an element; else empty */
        void *records;    /* `count` of them, in a list of a wfc_list_form, which has no `first` */
    };
    struct wfc_node *first;
    struct wfc_node *next;
} wfc_node;

/* JSON may have comments. XML never loads an external entity. */
const wfc_node *wfc_parse_json(wfc_reader *reader);
const wfc_node *wfc_parse_xml(wfc_reader *reader);

/* How to read the lists under one key, which may be long. Each item becomes a record as soon as it
 * ends, and its nodes serve the next. Texts last. */
typedef struct wfc_list_form {
    const char *key;
    size_t record_size;
    bool (*read)(wfc_reader *reader, const wfc_node *item, void *record);
} wfc_list_form;

/* `forms` ends with one that has no key. They do not apply within an item. */
const wfc_node *wfc_parse_json_lists(wfc_reader *reader, const wfc_list_form *forms);

/* For the two parsers: the objects and arrays that are still open, and the last child of each. */
typedef struct wfc_tree {
    wfc_reader *reader;
    wfc_node *root;
    wfc_node *open[WFC_MAX_NESTING];
    wfc_node *last[WFC_MAX_NESTING];
    uint32_t depth;
    uint32_t capacity; /* of all blocks */
    wfc_node *block;   /* the newest */
    wfc_node *spare;   /* its unused end */
    uint32_t spare_count;
} wfc_tree;

/* Refuses a depth or a count of values that is past the limit. */
bool wfc_tree_admits(const wfc_tree *tree, int64_t depth, uint32_t values, uint32_t line);

/* Allocates the next block of nodes, unless the tree has reached the limit. */
bool wfc_tree_grow(wfc_tree *tree, uint32_t line);

/* Takes back `node` and all that were added after it, as far as they are in the newest block. */
static inline void wfc_tree_reuse(wfc_tree *tree, wfc_node *node) {
    const bool within =
        (uintptr_t)node - (uintptr_t)tree->block < (uintptr_t)tree->spare - (uintptr_t)tree->block;
    wfc_node *first = within ? node : tree->block;
    tree->spare_count += (uint32_t)(tree->spare - first);
    tree->spare = first;
}

/* Keeps `name` and `text`. An object or array stays open until the caller lowers `depth`. */
static inline bool wfc_tree_add(wfc_tree *tree, wfc_node_kind kind, uint32_t line, const char *name,
                                const char *text) {
    if (!name || !text || (tree->spare_count == 0 && !wfc_tree_grow(tree, line))) {
        return false;
    }
    wfc_node *node = tree->spare++;
    tree->spare_count--;
    *node = (wfc_node){.kind = kind, .line = line, .name = name, .text = text};
    if (tree->depth == 0) {
        tree->root = node;
    } else {
        wfc_node *parent = tree->open[tree->depth - 1];
        wfc_node **last = &tree->last[tree->depth - 1];
        *(parent->first ? &(*last)->next : &parent->first) = node;
        parent->count++;
        *last = node;
    }
    if (kind == WFC_NODE_ARRAY || kind == WFC_NODE_OBJECT) {
        if (!wfc_tree_admits(tree, tree->depth + 1, 0, line)) {
            return false;
        }
        tree->open[tree->depth++] = node;
    }
    return true;
}

/* Look-ups ignore letter case, and take NULL for a node with no children. */
const wfc_node *wfc_node_child(const wfc_node *parent, const char *name);
const wfc_node *wfc_node_element(const wfc_node *parent, const char *name);
const wfc_node *wfc_node_next_element(const wfc_node *element); /* of the same name */
bool wfc_node_has_elements(const wfc_node *parent);
uint32_t wfc_node_element_count(const wfc_node *parent, const char *name);
const char *wfc_node_text(const wfc_node *parent, const char *name); /* NULL if absent */

static inline const wfc_node *wfc_node_first(const wfc_node *parent) {
    return parent ? parent->first : NULL;
}

static inline bool wfc_node_is_element(const wfc_node *node, const char *name) {
    return node->kind == WFC_NODE_OBJECT && wfc_same_word(node->name, name);
}

#define WFC_EACH_CHILD(child, parent)                                                              \
    for (const wfc_node *(child) = wfc_node_first(parent); (child); (child) = (child)->next)
#define WFC_EACH_ELEMENT(element, parent, name)                                                    \
    for (const wfc_node *(element) = wfc_node_element((parent), (name)); (element);                \
         (element) = wfc_node_next_element(element))

/* The child, or a failure that says that it is missing. */
const wfc_node *wfc_node_require(wfc_reader *reader, const wfc_node *parent, const char *name);

/* Each of the rest accepts NULL as an absent node, and then leaves its result as it was. */
bool wfc_node_expect(wfc_reader *reader, const wfc_node *node, wfc_node_kind kind);
/* A JSON object whose keys are all among `keys`, which end with NULL, and all differ. */
bool wfc_node_keys(wfc_reader *reader, const wfc_node *node, const char *const *keys);
bool wfc_node_number(wfc_reader *reader, const wfc_node *node, double *number);
/* From -limit to limit. */
bool wfc_node_within(wfc_reader *reader, const wfc_node *node, double limit, double *number);
bool wfc_node_weight(wfc_reader *reader, const wfc_node *node, double *weight);
bool wfc_node_whole(wfc_reader *reader, const wfc_node *node, uint32_t min, uint32_t max,
                    uint32_t *number);
bool wfc_node_flag(wfc_reader *reader, const wfc_node *node, bool *flag);
bool wfc_node_choice(wfc_reader *reader, const wfc_node *node, const char *const *choices,
                     uint32_t *index);

#endif
