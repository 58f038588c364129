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

/* The open list whose items become records. */
typedef struct record_list {
    const wfc_list_form *form; /* NULL if there is none */
    uint32_t depth;
    size_t capacity;
} record_list;

typedef struct json_parse {
    wfc_tree tree;
    char *text; /* a copy, ended by a NUL */
    char *at;
    uint32_t line;
    const char *key; /* that waits for its value, or NULL */
    uint32_t key_line;
    char *unchecked;               /* the text so far, without the slices that have passed */
    char *end;                     /* of that */
    char *opened[WFC_MAX_NESTING]; /* its open brackets */
    const wfc_list_form *forms;
    record_list list;
} json_parse;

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

/* Copies the text at the cursor to `unchecked`, and passes it. */
static void keep(json_parse *parse, size_t length) {
    memcpy(parse->end, parse->at, length);
    parse->end += length;
    parse->at += length;
}

static bool take_string(json_parse *parse) {
    wfc_reader *reader = parse->tree.reader;
    const char *word = parse->at;
    size_t length = 1;
    while (word[length] != '"' && word[length] != '\0') {
        length += word[length] == '\\' && word[length + 1] != '\0' ? 2 : 1;
    }
    length += word[length] == '"';
    const char *text = string_text(reader, word, length);
    keep(parse, length);
    if (parse->key || !is_within(parse, WFC_NODE_OBJECT)) {
        return add_value(parse, WFC_NODE_STRING, text);
    }
    parse->key = text;
    parse->key_line = parse->line;
    return text != NULL;
}

/* A number keeps its spelling, since it may be a label. */
static bool take_word(json_parse *parse) {
    const char *word = parse->at;
    const size_t length = 1 + strcspn(word + 1, " \t\r\n,:[]{}\"/");
    keep(parse, length);
    if (*word == 'n') {
        return add_value(parse, WFC_NODE_NULL, "");
    }
    return add_value(parse, *word == 't' || *word == 'f' ? WFC_NODE_BOOLEAN : WFC_NODE_NUMBER,
                     wfc_reader_text(parse->tree.reader, word, length));
}

/* At a comma: has Jansson check the list's items so far, if they fill a slice, and leaves a 0. */
static bool pass_slice(json_parse *parse) {
    char *opened = parse->opened[parse->tree.depth - 1];
    if (parse->end - opened < SLICE_BYTES) {
        return true;
    }
    *parse->end = ']';
    json_t *slice = json_loadb(opened, (size_t)(parse->end + 1 - opened), FLAGS, NULL);
    const bool valid = json_array_size(slice) > 0;
    json_decref(slice);
    opened[1] = '0';
    parse->end = opened + 2;
    return valid;
}

static bool open_value(json_parse *parse, wfc_node_kind kind) {
    wfc_tree *tree = &parse->tree;
    const char *key = kind == WFC_NODE_ARRAY && !parse->list.form ? parse->key : NULL;
    if (!add_value(parse, kind, "")) {
        return false;
    }
    parse->opened[tree->depth - 1] = parse->end;
    for (const wfc_list_form *form = parse->forms; key && form->key; form++) {
        if (wfc_same_word(key, form->key)) {
            parse->list = (record_list){form, tree->depth, 0};
            tree->open[tree->depth - 1]->records = NULL;
        }
    }
    return true;
}

/* At a comma or a closing bracket. */
static bool make_record(json_parse *parse) {
    wfc_tree *tree = &parse->tree;
    const wfc_list_form *form = parse->list.form;
    wfc_node *list = form && tree->depth == parse->list.depth ? tree->open[tree->depth - 1] : NULL;
    if (!list) {
        return true;
    }
    parse->list.form = *parse->at == ',' ? form : NULL;
    wfc_node *item = list->first;
    if (!item) {
        return true;
    }
    list->first = NULL;
    if (!wfc_reader_reserve(tree->reader, &list->records, &parse->list.capacity, list->count,
                            form->record_size)) {
        return false;
    }
    const bool read = form->read(tree->reader, item,
                                 (char *)list->records + (list->count - 1) * form->record_size);
    wfc_tree_reuse(tree, item);
    return read;
}

static void take_space(json_parse *parse) {
    char *at = parse->at;
    for (; *at == ' ' || *at == '\n' || *at == '\t' || *at == '\r'; at++) {
        parse->line += *at == '\n';
    }
    parse->at = at;
    *parse->end++ = ' ';
}

static bool take_token(json_parse *parse) {
    wfc_tree *tree = &parse->tree;
    bool taken = true;
    switch (*parse->at) {
    case ' ':
    case '\n':
    case '\t':
    case '\r':
        take_space(parse);
        return true;
    case '"':
        return take_string(parse);
    case '/':
        return parse->at[1] == '/' || parse->at[1] == '*' ? blank_comment(parse) : take_word(parse);
    case '[':
    case '{':
        taken = open_value(parse, *parse->at == '[' ? WFC_NODE_ARRAY : WFC_NODE_OBJECT);
        break;
    case ']':
    case '}':
        taken = make_record(parse);
        tree->depth -= tree->depth > 0;
        break;
    case ',':
        taken = !is_within(parse, WFC_NODE_ARRAY) || (make_record(parse) && pass_slice(parse));
        break;
    case ':':
        break;
    default:
        return take_word(parse);
    }
    keep(parse, 1);
    return taken;
}

static bool build_tree(json_parse *parse) {
    while (*parse->at != '\0') {
        if (!take_token(parse)) {
            return false;
        }
    }
    json_t *rest =
        json_loadb(parse->unchecked, (size_t)(parse->end - parse->unchecked), FLAGS, NULL);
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

const wfc_node *wfc_parse_json_lists(wfc_reader *reader, const wfc_list_form *forms) {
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
    json_parse parse = {.tree.reader = reader,
                        .text = text,
                        .at = text,
                        .line = 1,
                        .unchecked = text + size + 1,
                        .end = text + size + 1,
                        .forms = forms};
    errno = 0;
    const bool built = build_tree(&parse);
    if (!built && reader->status == WFC_OK) {
        find_fault(&parse);
    }
    wfc_pool_free(reader->pool, text);
    return built ? parse.tree.root : NULL;
}

const wfc_node *wfc_parse_json(wfc_reader *reader) {
    return wfc_parse_json_lists(reader, &(wfc_list_form){0});
}
