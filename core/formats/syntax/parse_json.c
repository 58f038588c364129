/* JSON text to a tree, through yajl: its events carry byte offsets, which give the lines. */
#include "formats/syntax/node.h"

#include <setjmp.h>
#include <stddef.h>
#include <string.h>
#include <yajl/yajl_parse.h>

typedef struct json_parse {
    wfc_tree tree;
    yajl_handle parser;
    wfc_bytes bytes;
    uint32_t line;
    size_t line_end; /* the offset of that line's break, or of the end of the text */
    bool ended;      /* yajl's offsets start again when it is told of the end */
    const char *key; /* of the value to come */
    uint32_t key_line;
    char *texts;       /* room for the scalars to come; none is longer than it was written */
    wfc_pool scratch;  /* yajl's memory, which is released in one go */
    jmp_buf no_memory; /* yajl would use a failed allocation, so none returns to it */
} json_parse;

/* Lies before each of yajl's blocks. */
typedef union block_header {
    size_t capacity;
    max_align_t alignment;
} block_header;

static void *resize_block(void *context, void *block, size_t size) {
    json_parse *parse = context;
    block_header *header = block ? (block_header *)block - 1 : NULL;
    size_t capacity = header ? header->capacity : 0;
    const size_t needed = sizeof *header + size;
    if ((!header || needed > capacity) &&
        !wfc_pool_grow(&parse->scratch, &header, &capacity, needed, 1)) {
        longjmp(parse->no_memory, 1);
    }
    header->capacity = capacity;
    return header + 1;
}

static void *new_block(void *context, size_t size) {
    return resize_block(context, NULL, size);
}

static void free_block(void *context, void *block) {
    json_parse *parse = context;
    wfc_pool_free(&parse->scratch, block ? (block_header *)block - 1 : NULL);
}

static size_t next_break(wfc_bytes bytes, size_t from) {
    const char *found = memchr(bytes.data + from, '\n', bytes.size - from);
    return found ? (size_t)(found - bytes.data) : bytes.size;
}

/* Just past the last byte that yajl has read. */
static size_t offset_of(const json_parse *parse) {
    const size_t offset = parse->ended ? SIZE_MAX : yajl_get_bytes_consumed(parse->parser);
    return offset < parse->bytes.size ? offset : parse->bytes.size;
}

static uint32_t current_line(json_parse *parse) {
    if (parse->line_end + 1 >= parse->bytes.size) {
        return parse->line;
    }
    for (const size_t offset = offset_of(parse); parse->line_end + 1 < offset; parse->line++) {
        parse->line_end = next_break(parse->bytes, parse->line_end + 1);
    }
    return parse->line;
}

static inline int add(void *context, wfc_node_kind kind, const char *text) {
    json_parse *parse = context;
    wfc_tree *tree = &parse->tree;
    const wfc_node *parent = tree->depth > 0 ? tree->open[tree->depth - 1] : NULL;
    if (parent && parent->kind == WFC_NODE_OBJECT) {
        return wfc_tree_add(tree, kind, parse->key_line, parse->key, text);
    }
    return wfc_tree_add(tree, kind, current_line(parse), parent ? parent->name : "the file", text);
}

static const char *keep(json_parse *parse, const void *text, size_t length) {
    char *copy = memcpy(parse->texts, text, length);
    copy[length] = '\0';
    parse->texts += length + 1;
    return copy;
}

static const char *keep_string(json_parse *parse, const unsigned char *text, size_t length) {
    if (memchr(text, '\0', length)) {
        wfc_reader_report(parse->tree.reader, current_line(parse), "a string holds \\u0000");
        return NULL;
    }
    return keep(parse, text, length);
}

static int on_null(void *context) {
    return add(context, WFC_NODE_NULL, "");
}

static int on_boolean(void *context, int value) {
    return add(context, WFC_NODE_BOOLEAN, value ? "true" : "false");
}

static int on_number(void *context, const char *text, size_t length) {
    return add(context, WFC_NODE_NUMBER, keep(context, text, length));
}

static int on_string(void *context, const unsigned char *text, size_t length) {
    return add(context, WFC_NODE_STRING, keep_string(context, text, length));
}

static int on_key(void *context, const unsigned char *text, size_t length) {
    json_parse *parse = context;
    parse->key = keep_string(parse, text, length);
    parse->key_line = current_line(parse);
    return parse->key != NULL;
}

static int on_object(void *context) {
    return add(context, WFC_NODE_OBJECT, "");
}

static int on_array(void *context) {
    return add(context, WFC_NODE_ARRAY, "");
}

static int on_end(void *context) {
    json_parse *parse = context;
    parse->tree.depth--;
    return 1;
}

/* yajl blames the bracket after a trailing comma, the commonest slip in a file typed by hand. */
static bool after_trailing_comma(const json_parse *parse) {
    const char *text = parse->bytes.data;
    size_t at = offset_of(parse) - 1;
    if (parse->ended || at >= parse->bytes.size || !strchr("]}", text[at])) {
        return false;
    }
    while (at > 0 && strchr(" \t\r\n", text[at - 1])) {
        at--;
    }
    return at > 0 && text[at - 1] == ',';
}

static void report_syntax(json_parse *parse) {
    const uint32_t line = current_line(parse);
    if (after_trailing_comma(parse)) {
        wfc_reader_report(parse->tree.reader, line, "not valid JSON: remove the comma before '%c'",
                          parse->bytes.data[offset_of(parse) - 1]);
        return;
    }
    const char *text = (const char *)yajl_get_error(parse->parser, 0, NULL, 0);
    wfc_reader_report(parse->tree.reader, line, "not valid JSON: %.*s", (int)strcspn(text, "\n"),
                      text);
}

static bool parse_text(json_parse *parse) {
    static const yajl_callbacks CALLBACKS = {
        .yajl_null = on_null,
        .yajl_boolean = on_boolean,
        .yajl_number = on_number,
        .yajl_string = on_string,
        .yajl_start_map = on_object,
        .yajl_map_key = on_key,
        .yajl_end_map = on_end,
        .yajl_start_array = on_array,
        .yajl_end_array = on_end,
    };
    yajl_alloc_funcs memory = {new_block, resize_block, free_block, parse};
    parse->parser = yajl_alloc(&CALLBACKS, &memory, parse);
    yajl_config(parse->parser, yajl_allow_comments, 1);
    yajl_status status =
        yajl_parse(parse->parser, (const unsigned char *)parse->bytes.data, parse->bytes.size);
    if (status == yajl_status_ok) {
        parse->ended = true;
        status = yajl_complete_parse(parse->parser);
    }
    if (status != yajl_status_ok) {
        report_syntax(parse);
    }
    return status == yajl_status_ok;
}

static bool parse_within_memory(json_parse *parse) {
    if (setjmp(parse->no_memory) != 0) {
        wfc_reader_out_of_memory(parse->tree.reader);
        return false;
    }
    return parse_text(parse);
}

const wfc_node *wfc_parse_json(wfc_reader *reader) {
    if (!wfc_reader_utf8(reader)) {
        return NULL;
    }
    const wfc_bytes bytes = reader->bytes;
    /* Each scalar but the first has a comma or colon before it, which pays for its zero byte. */
    json_parse parse = {.tree.reader = reader,
                        .bytes = bytes,
                        .line = 1,
                        .line_end = next_break(bytes, 0),
                        .texts = wfc_pool_array(reader->pool, bytes.size + 1, 1),
                        .scratch = wfc_pool_make(&reader->pool->allocator)};
    if (!parse.texts) {
        wfc_reader_out_of_memory(reader);
        return NULL;
    }
    const bool parsed = parse_within_memory(&parse);
    wfc_pool_release(&parse.scratch);
    return parsed ? parse.tree.root : NULL;
}
