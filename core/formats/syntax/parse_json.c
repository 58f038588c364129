/* JSON text to a tree. Jansson checks the syntax, decodes escapes and refuses a repeated key. It
 * takes no comments and keeps no positions, so a cursor walks the text, blanks the comments and
 * gives each value a node with its line.
 *
 * Jansson's values take twenty times the memory of their text. So it is given a long list in
 * slices, and then the rest of the document, in which a 0 stands for the slices that it passed. */
#include "formats/syntax/node.h"

#include <errno.h>
#include <jansson.h>
#include <string.h>

enum {
    SLICE_BYTES = 1024,
    FLAGS = JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES,
};

static const char SPACE[] = " \t\r\n";

typedef struct json_parse {
    wfc_tree tree;
    char *text; /* a copy, ended by a NUL */
    char *at;
    uint32_t line;
    const char *key; /* that waits for its value, or NULL */
    uint32_t key_line;
    char *unjudged; /* the text so far, less the slices that have passed */
    size_t unjudged_size;
    size_t opened_at[WFC_MAX_NESTING]; /* in `unjudged`, by depth */
} json_parse;

/* Of the string or bare word that starts at `text`. */
static size_t word_length(const char *text) {
    if (*text != '"') {
        return 1 + strcspn(text + 1, " \t\r\n,:[]{}\"/");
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

/* NULL if the string is not valid, or memory ran out. */
static const char *string_text(wfc_reader *reader, const char *word, size_t length) {
    if (length >= 2 && !memchr(word, '\\', length)) {
        return wfc_reader_text(reader, word + 1, length - 2);
    }
    json_t *string = json_loadb(word, length, FLAGS, NULL);
    const char *text =
        string ? wfc_reader_text(reader, json_string_value(string), json_string_length(string))
               : NULL;
    json_decref(string);
    return text;
}

static bool is_within(const json_parse *parse, wfc_node_kind kind) {
    return parse->tree.depth > 0 && parse->tree.open[parse->tree.depth - 1]->kind == kind;
}

static bool add_value(json_parse *parse, wfc_node_kind kind, const char *text) {
    wfc_tree *tree = &parse->tree;
    const char *key = parse->key;
    const char *unkeyed = tree->depth > 0 ? tree->open[tree->depth - 1]->name : "the file";
    parse->key = NULL;
    return wfc_tree_add(tree, kind, key ? parse->key_line : parse->line, key ? key : unkeyed, text);
}

/* A number keeps its spelling, since it may be a label. */
static bool add_word(json_parse *parse, size_t length) {
    wfc_reader *reader = parse->tree.reader;
    const char first = *parse->at;
    if (first == 'n') {
        return add_value(parse, WFC_NODE_NULL, "");
    }
    if (first != '"') {
        return add_value(parse, first == 't' || first == 'f' ? WFC_NODE_BOOLEAN : WFC_NODE_NUMBER,
                         wfc_reader_text(reader, parse->at, length));
    }
    const char *text = string_text(reader, parse->at, length);
    if (parse->key || !is_within(parse, WFC_NODE_OBJECT)) {
        return add_value(parse, WFC_NODE_STRING, text);
    }
    parse->key = text;
    parse->key_line = parse->line;
    return text != NULL;
}

/* At a comma: has Jansson check the items before it, if they are a slice's worth. */
static bool pass_slice(json_parse *parse) {
    const size_t start = is_within(parse, WFC_NODE_ARRAY) ? parse->opened_at[parse->tree.depth - 1]
                                                          : parse->unjudged_size;
    if (parse->unjudged_size - start < SLICE_BYTES) {
        return true;
    }
    parse->unjudged[parse->unjudged_size] = ']';
    json_t *slice =
        json_loadb(parse->unjudged + start, parse->unjudged_size + 1 - start, FLAGS, NULL);
    const bool valid = json_array_size(slice) > 0;
    json_decref(slice);
    parse->unjudged[start + 1] = '0';
    parse->unjudged_size = start + 2;
    return valid;
}

/* Passes a word, or one character. */
static bool take_token(json_parse *parse) {
    wfc_tree *tree = &parse->tree;
    const char next = *parse->at;
    size_t length = 1;
    bool taken = true;
    if (next == '/' && (parse->at[1] == '/' || parse->at[1] == '*')) {
        return blank_comment(parse);
    }
    if (next == '[' || next == '{') {
        taken = add_value(parse, next == '[' ? WFC_NODE_ARRAY : WFC_NODE_OBJECT, "");
        if (taken) {
            parse->opened_at[tree->depth - 1] = parse->unjudged_size;
        }
    } else if (next == ']' || next == '}') {
        tree->depth -= tree->depth > 0;
    } else if (next == ',') {
        taken = pass_slice(parse);
    } else if ((unsigned char)next > ' ' && next != ':') {
        length = word_length(parse->at);
        taken = add_word(parse, length);
    }
    parse->line += next == '\n';
    while (length-- > 0) {
        parse->unjudged[parse->unjudged_size++] = *parse->at++;
    }
    return taken;
}

static bool build_tree(json_parse *parse) {
    while (*parse->at != '\0') {
        if (!take_token(parse)) {
            return false;
        }
    }
    json_t *rest = json_loadb(parse->unjudged, parse->unjudged_size, FLAGS, NULL);
    const bool valid = rest != NULL;
    json_decref(rest);
    return valid;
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

/* Has Jansson read the text as far as the cursor came, to say where the fault is. */
static void find_fault(const json_parse *parse) {
    /* A missing bracket is then blamed on the last line that has any text. */
    const char *end = parse->at;
    while (end > parse->text && strchr(SPACE, end[-1])) {
        end--;
    }
    json_error_t fault;
    json_t *root = json_loadb(parse->text, (size_t)(end - parse->text), FLAGS, &fault);
    if (root) {
        wfc_reader_out_of_memory(parse->tree.reader);
    } else {
        report_syntax(parse, &fault);
    }
    json_decref(root);
}

const wfc_node *wfc_parse_json(wfc_reader *reader) {
    if (!wfc_reader_utf8(reader)) {
        return NULL;
    }
    const size_t size = reader->bytes.size;
    char *text = wfc_pool_array(reader->pool, size + 1, 2);
    if (!text) {
        wfc_reader_out_of_memory(reader);
        return NULL;
    }
    memcpy(text, reader->bytes.data, size);
    text[size] = '\0';
    json_parse parse = {
        .tree.reader = reader, .text = text, .at = text, .line = 1, .unjudged = text + size + 1};
    errno = 0;
    const bool built = build_tree(&parse);
    if (!built && reader->status == WFC_OK) {
        find_fault(&parse);
    }
    wfc_pool_free(reader->pool, text);
    return built ? parse.tree.root : NULL;
}
