/* Tiled's JSON as the tree that its XML would have, so that one reader and one writer serve both.
 * An object becomes an element and a scalar an attribute. The rest of this file is exceptions. */
#include "formats/tiled/map.h"
#include "support/array.h"

#include <string.h>

/* An element, and the object that it has yet to be filled from. */
typedef struct job {
    const wfc_node *object;
    wfc_node *element;
    bool
        members; /* the object is the value of a property of a class, and its keys are the user's */
} job;

typedef struct converter {
    wfc_reader *reader;
    job *jobs;
    size_t count;
    size_t capacity;
    wfc_node spare; /* stands in for a node that could not be allocated */
} converter;

/* Children are gathered last first, and `turn_round` ends that. */
static wfc_node *add_node(converter *work, wfc_node *parent, wfc_node_kind kind, const char *name,
                          const char *text) {
    wfc_node *node = text ? wfc_reader_array(work->reader, 1, sizeof *node) : NULL;
    if (!node) {
        return &work->spare;
    }
    *node = (wfc_node){kind, parent->line, .name = name, .text = text, .next = parent->first};
    parent->first = node;
    parent->count++;
    return node;
}

static void turn_round(wfc_node *parent) {
    wfc_node *turned = NULL;
    while (parent->first) {
        wfc_node *node = parent->first;
        parent->first = node->next;
        node->next = turned;
        turned = node;
    }
    parent->first = turned;
}

/* Does nothing if `text` is NULL. */
static void add_attribute(converter *work, wfc_node *element, const char *name, const char *text) {
    add_node(work, element, WFC_NODE_STRING, name, text);
}

static wfc_node *add_element(converter *work, wfc_node *parent, const char *tag) {
    return add_node(work, parent, WFC_NODE_OBJECT, tag, "");
}

static void add_job(converter *work, wfc_node *parent, const char *tag, const wfc_node *object,
                    bool members) {
    if (wfc_node_expect(work->reader, object, WFC_NODE_OBJECT) &&
        wfc_reader_reserve(work->reader, &work->jobs, &work->capacity, work->count + 1,
                           sizeof *work->jobs)) {
        work->jobs[work->count++] = (job){object, add_element(work, parent, tag), members};
    }
}

static void add_object(converter *work, wfc_node *parent, const char *tag, const wfc_node *object) {
    add_job(work, parent, tag, object, false);
}

static bool is_among(const char *word, const char *const *words) {
    while (*words && strcmp(word, *words) != 0) {
        words++;
    }
    return *words != NULL;
}

/* Numbers with commas between, where -1 is left out; or points as "x,y x,y". */
static const char *joined(converter *work, const wfc_node *list) {
    size_t size = 1;
    WFC_EACH_CHILD(item, list) {
        size += strlen(item->text) + 1;
        WFC_EACH_CHILD(number, item) {
            size += strlen(number->text) + 1;
        }
    }
    char *text = wfc_reader_array(work->reader, size, 1);
    char *end = text;
    WFC_EACH_CHILD(item, text ? list : NULL) {
        const char *x = wfc_node_text(item, "x");
        const char *y = wfc_node_text(item, "y");
        const char *between = x && y ? " " : ",";
        end = stpcpy(end, item == list->first ? "" : between);
        end = x && y ? stpcpy(stpcpy(stpcpy(end, x), ","), y)
                     : stpcpy(end, strcmp(item->text, "-1") == 0 ? "" : item->text);
    }
    return text;
}

static const char *tag_of_layer(const wfc_node *layer) {
    static const char *const OTHERS[] = {"objectgroup", "imagelayer", "group", NULL};
    const char *type = wfc_node_text(layer, "type");
    return type && is_among(type, OTHERS) ? type : "layer";
}

static wfc_node *add_data(converter *work, job layer) {
    const char *encoding = wfc_node_text(layer.object, "encoding");
    const char *method = wfc_node_text(layer.object, "compression");
    wfc_node *data = add_element(work, layer.element, "data");
    add_attribute(work, data, "encoding", encoding ? encoding : "csv");
    add_attribute(work, data, "compression", method && method[0] != '\0' ? method : NULL);
    return data;
}

static void convert_list(converter *work, job task, const wfc_node *list) {
    /* The key, the element round the items or NULL, and each item's tag or NULL for a layer's. */
    static const char *const LISTS[][3] = {{"tilesets", NULL, "tileset"},
                                           {"layers", NULL, NULL},
                                           {"chunks", "data", "chunk"},
                                           {"tiles", NULL, "tile"},
                                           {"objects", NULL, "object"},
                                           {"wangsets", "wangsets", "wangset"},
                                           {"colors", NULL, "wangcolor"},
                                           {"edgecolors", NULL, "wangedgecolor"},
                                           {"wangtiles", NULL, "wangtile"},
                                           {"cornercolors", NULL, "wangcornercolor"},
                                           {"terrains", "terraintypes", "terrain"},
                                           {"properties", "properties", "property"},
                                           {"animation", "animation", "frame"},
                                           {"value", NULL, "item"}};
    if (is_among(list->name, (const char *[]){"wangid", "terrain", NULL})) {
        add_attribute(work, task.element, list->name, joined(work, list));
    } else if (is_among(list->name, (const char *[]){"polygon", "polyline", NULL})) {
        add_attribute(work, add_element(work, task.element, list->name), "points",
                      joined(work, list));
    }
    for (size_t i = 0; i < WFC_COUNT_OF(LISTS); i++) {
        if (strcmp(list->name, LISTS[i][0]) != 0) {
            continue;
        }
        wfc_node *holder = task.element;
        if (LISTS[i][1]) {
            holder = strcmp(LISTS[i][1], "data") == 0 ? add_data(work, task)
                                                      : add_element(work, holder, LISTS[i][1]);
        }
        WFC_EACH_CHILD(item, list) {
            add_object(work, holder, LISTS[i][2] ? LISTS[i][2] : tag_of_layer(item), item);
        }
        if (holder != task.element) {
            turn_round(holder);
        }
    }
}

static void convert_scalar(converter *work, job task, const wfc_node *node) {
    static const char *const USED_ELSEWHERE[] = {"imagewidth", "imageheight", "transparentcolor",
                                                 "encoding",   "compression", "startx",
                                                 "starty",     NULL};
    static const char *const TYPED_BY_TAG[] = {"map",        "tileset", "layer", "objectgroup",
                                               "imagelayer", "group",   NULL};
    const char *const tag = task.element->name;
    const char *const key = node->name;
    const bool flag = node->kind == WFC_NODE_BOOLEAN && strcmp(key, "value") != 0;
    const bool set = strcmp(node->text, "true") == 0;
    if (strcmp(key, "image") == 0) {
        const char *clear = wfc_node_text(task.object, "transparentcolor");
        wfc_node *image = add_element(work, task.element, key);
        add_attribute(work, image, "height", wfc_node_text(task.object, "imageheight"));
        add_attribute(work, image, "width", wfc_node_text(task.object, "imagewidth"));
        add_attribute(work, image, "trans", clear ? clear + (clear[0] == '#') : NULL);
        add_attribute(work, image, "source", node->text);
    } else if (is_among(key, (const char *[]){"ellipse", "point", "capsule", NULL})) {
        add_node(work, task.element, WFC_NODE_OBJECT, key, set ? "" : NULL);
    } else if (strcmp(key, "text") == 0) {
        task.element->text = node->text;
    } else if (!is_among(key, USED_ELSEWHERE) &&
               !(strcmp(key, "type") == 0 && is_among(tag, TYPED_BY_TAG))) {
        const char *digit = set ? "1" : "0";
        add_attribute(work, task.element, key, flag ? digit : node->text);
    }
}

/* JSON states no type for the members of a class, so each has the type that its value shows. */
static const char *type_of_member(const wfc_node *member) {
    switch (member->kind) {
    case WFC_NODE_OBJECT:
        return "class";
    case WFC_NODE_ARRAY:
        return "list";
    case WFC_NODE_BOOLEAN:
        return "bool";
    case WFC_NODE_NUMBER:
        return strpbrk(member->text, ".eE") ? "float" : "int";
    default:
        return NULL;
    }
}

static void convert_members(converter *work, job task) {
    WFC_EACH_CHILD(member, task.object) {
        wfc_node *property = add_element(work, task.element, "property");
        add_attribute(work, property, "name", member->name);
        add_attribute(work, property, "type", type_of_member(member));
        if (member->kind == WFC_NODE_OBJECT) {
            add_job(work, property, "properties", member, true);
        } else if (member->kind == WFC_NODE_ARRAY) {
            WFC_EACH_CHILD(item, member) {
                if (item->kind == WFC_NODE_OBJECT) {
                    add_object(work, property, "item", item);
                }
            }
        } else if (member->kind != WFC_NODE_NULL) {
            add_attribute(work, property, "value", member->text);
        }
        turn_round(property);
    }
    turn_round(task.element);
}

static void convert(converter *work, job task) {
    static const char *const OBJECTS[] = {"tileoffset",  "grid", "transformations",
                                          "objectgroup", "text", NULL};
    task.element->line = task.object->line;
    WFC_EACH_CHILD(node, task.object) {
        /* Tiled's keys are plain words, and others might not be names in XML. */
        const size_t letters = strspn(node->name, "abcdefghijklmnopqrstuvwxyz");
        if (letters == 0 || node->name[letters] != '\0' || node->kind == WFC_NODE_NULL) {
            continue;
        }
        if (strcmp(node->name, "data") == 0) {
            const char *text = node->kind == WFC_NODE_ARRAY ? joined(work, node) : node->text;
            const bool is_chunk = strcmp(task.element->name, "chunk") == 0;
            (is_chunk ? task.element : add_data(work, task))->text = text ? text : "";
        } else if (node->kind == WFC_NODE_ARRAY) {
            convert_list(work, task, node);
        } else if (node->kind != WFC_NODE_OBJECT) {
            convert_scalar(work, task, node);
        } else if (strcmp(node->name, "value") == 0) {
            add_job(work, task.element, "properties", node, true);
        } else if (is_among(node->name, OBJECTS)) {
            add_object(work, task.element, node->name, node);
        }
    }
    turn_round(task.element);
}

bool wfc_is_tiled_json(const wfc_node *root) {
    return wfc_node_child(root, "tilewidth") != NULL;
}

const wfc_node *wfc_tiled_from_json(wfc_reader *reader, const wfc_node *root) {
    converter work = {.reader = reader};
    wfc_node top = {0};
    add_object(&work, &top, wfc_node_child(root, "layers") ? "map" : "tileset", root);
    for (size_t i = 0; i < work.count && reader->status == WFC_OK; i++) {
        (work.jobs[i].members ? convert_members : convert)(&work, work.jobs[i]);
    }
    wfc_pool_free(reader->pool, work.jobs);
    return reader->status == WFC_OK ? top.first : NULL;
}
