/* JSON text to a tree, through Jansson. Jansson judges the syntax, decodes strings and refuses a
 * repeated key. It takes no comments and keeps no positions, so comments are blanked beforehand,
 * and a cursor follows its values through the text to give each one a line. */
#include "formats/syntax/node.h"

#include <errno.h>
#include <jansson.h>
#include <string.h>

static const char SPACE[] = " \t\r\n";
static const char BETWEEN_VALUES[] = " \t\r\n,:]}";

typedef struct json_parse {
    wfc_tree tree;
    char *text; /* a copy, ended by a NUL */
    char *at;
    uint32_t line;
} json_parse;

static void advance(json_parse *parse, size_t count) {
    for (const char *const end = parse->at + count; parse->at < end; parse->at++) {
        parse->line += *parse->at == '\n';
    }
}

/* Of the string, opening bracket or bare word that starts at `text`. */
static size_t token_length(const char *text) {
    if (*text != '"') {
        return *text == '[' || *text == '{' ? 1 : 1 + strcspn(text + 1, " \t\r\n,:[]{}\"/");
    }
    size_t length = 1;
    while (text[length] != '"' && text[length] != '\0') {
        length += text[length] == '\\' && text[length + 1] != '\0' ? 2 : 1;
    }
    return length + (text[length] == '"');
}

/* Line breaks stay, so that lines keep their numbers. */
static bool blank_comment(json_parse *parse) {
    const char *end = parse->at + strcspn(parse->at, "\r\n");
    if (parse->at[1] == '*') {
        end = strstr(parse->at + 2, "*/");
        if (!end) {
            return WFC_FAIL(parse->tree.reader, parse->line,
                            "not valid JSON: this comment is never closed");
        }
        end += 2;
    }
    for (char *at = parse->at; at < end; at++) {
        *at = *at == '\n' ? '\n' : ' ';
    }
    return true;
}

/* Blanks the comments, and applies the limits before Jansson has spent memory on the file. */
static bool prepare(json_parse *parse) {
    int64_t depth = 0;
    uint32_t values = 0;
    while (*parse->at != '\0') {
        const char next = *parse->at;
        if (next == '/' && (parse->at[1] == '/' || parse->at[1] == '*')) {
            if (!blank_comment(parse)) {
                return false;
            }
            continue;
        }
        const bool starts_token = !strchr(BETWEEN_VALUES, next);
        depth += (next == '[' || next == '{') - (next == ']' || next == '}');
        values += (uint32_t)starts_token - (next == ':' && values > 0);
        if (!wfc_tree_admits(&parse->tree, depth, values, parse->line)) {
            return false;
        }
        advance(parse, starts_token ? token_length(parse->at) : 1);
    }
    return true;
}

/* Passes the next key or value, and returns where it starts. It lies on one line. */
static const char *take_token(json_parse *parse) {
    advance(parse, strspn(parse->at, BETWEEN_VALUES));
    const char *const start = parse->at;
    parse->at += token_length(start);
    return start;
}

static wfc_node_kind kind_of(const json_t *value) {
    static const wfc_node_kind KINDS[] = {
        [JSON_OBJECT] = WFC_NODE_OBJECT, [JSON_ARRAY] = WFC_NODE_ARRAY,
        [JSON_STRING] = WFC_NODE_STRING, [JSON_INTEGER] = WFC_NODE_NUMBER,
        [JSON_REAL] = WFC_NODE_NUMBER,   [JSON_TRUE] = WFC_NODE_BOOLEAN,
        [JSON_FALSE] = WFC_NODE_BOOLEAN, [JSON_NULL] = WFC_NODE_NULL};
    return KINDS[json_typeof(value)];
}

/* Adds the node without its children. A number keeps its spelling, since it may be a label. */
static bool add_value(json_parse *parse, const json_t *value, const char *name, uint32_t key_line) {
    wfc_reader *reader = parse->tree.reader;
    const wfc_node_kind kind = kind_of(value);
    const char *const start = take_token(parse);
    const char *text = "";
    if (kind == WFC_NODE_STRING) {
        text = wfc_reader_text(reader, json_string_value(value), json_string_length(value));
    } else if (kind == WFC_NODE_NUMBER || kind == WFC_NODE_BOOLEAN) {
        text = wfc_reader_text(reader, start, (size_t)(parse->at - start));
    }
    return wfc_tree_add(&parse->tree, kind, key_line > 0 ? key_line : parse->line, name, text);
}

/* Jansson keeps an object's keys in the order of the text, so this walk meets each token. */
static bool add_tree(json_parse *parse, json_t *root) {
    wfc_tree *tree = &parse->tree;
    json_t *open[WFC_MAX_NESTING + 1] = {root};
    void *members[WFC_MAX_NESTING + 1] = {json_object_iter(root)};
    bool added = add_value(parse, root, "the file", 0);
    while (added && tree->depth > 0) {
        const uint32_t level = tree->depth - 1;
        const char *name = tree->open[level]->name;
        json_t *value = json_array_get(open[level], tree->open[level]->count);
        uint32_t key_line = 0;
        if (members[level]) {
            const char *key = json_object_iter_key(members[level]);
            name = wfc_reader_text(tree->reader, key, strlen(key));
            value = json_object_iter_value(members[level]);
            members[level] = json_object_iter_next(open[level], members[level]);
            take_token(parse);
            key_line = parse->line;
        }
        if (value) {
            open[level + 1] = value;
            members[level + 1] = json_object_iter(value);
            added = add_value(parse, value, name, key_line);
        } else {
            tree->depth--;
        }
    }
    return added;
}

/* Jansson blames the bracket after a trailing comma, the commonest slip in a file typed by hand. */
static bool follows_comma(const char *text, size_t at) {
    if (text[at] != ']' && text[at] != '}') {
        return false;
    }
    while (at > 0 && strchr(SPACE, text[at - 1])) {
        at--;
    }
    return at > 0 && text[at - 1] == ',';
}

static void report_syntax(const json_parse *parse, const json_error_t *fault) {
    wfc_reader *reader = parse->tree.reader;
    const uint32_t line = fault->line > 0 ? (uint32_t)fault->line : 0;
    const size_t last = fault->position > 0 ? (size_t)fault->position - 1 : 0;
    const char *cause = fault->text;
    /* Jansson does not always say that it was an allocation that failed. */
    if (errno == ENOMEM) {
        wfc_reader_out_of_memory(reader);
    } else if (follows_comma(parse->text, last)) {
        wfc_reader_report(reader, line, "not valid JSON: remove the comma before '%c'",
                          parse->text[last]);
    } else if (json_error_code(fault) == json_error_null_character) {
        cause = "a string holds \\u0000";
    } else if (json_error_code(fault) == json_error_invalid_utf8) {
        cause = "the text is not UTF-8; save it as that";
    } else if (json_error_code(fault) == json_error_end_of_input_expected) {
        cause = "more text follows the end of the document";
    }
    wfc_reader_report(reader, line, "not valid JSON: %s", cause);
}

const wfc_node *wfc_parse_json(wfc_reader *reader) {
    char *text = wfc_reader_utf8(reader)
                     ? wfc_reader_text(reader, reader->bytes.data, reader->bytes.size)
                     : NULL;
    json_parse parse = {.tree.reader = reader, .text = text, .at = text, .line = 1};
    if (!text || !prepare(&parse)) {
        return NULL;
    }
    /* A missing bracket is then blamed on the last line that has any text. */
    while (parse.at > text && strchr(SPACE, parse.at[-1])) {
        parse.at--;
    }
    json_error_t fault;
    errno = 0;
    json_t *root =
        json_loadb(text, (size_t)(parse.at - text),
                   JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, &fault);
    if (!root) {
        report_syntax(&parse, &fault);
        return NULL;
    }
    parse.at = text;
    parse.line = 1;
    const bool added = add_tree(&parse, root);
    json_decref(root);
    return added ? parse.tree.root : NULL;
}
