/* XML text to a tree, through expat. It never fetches an external entity, and it bounds the growth
 * of internal ones. */
#include "formats/syntax/node.h"

#include "support/array.h"

#include <expat.h>
#include <iconv.h>
#include <string.h>

/* Expat 2.9 brought these, and deprecated the calls that they replace. */
#if XML_MAJOR_VERSION == 2 && XML_MINOR_VERSION < 9
#define XML_GetCurrentLineNumber64 XML_GetCurrentLineNumber
#define XML_GetCurrentByteIndex64 XML_GetCurrentByteIndex
#endif

typedef struct xml_parse {
    wfc_tree tree;
    XML_Parser parser;
    bool partial_dtd;      /* some of the DTD is in another file, which is never read */
    bool in_tag;           /* the default handler is being shown a start tag */
    wfc_interner entities; /* those that are declared */
    char *text;            /* since the last tag */
    size_t text_size;
    size_t text_capacity;
} xml_parse;

static const char *keep(const xml_parse *parse, const char *text) {
    return wfc_reader_text(parse->tree.reader, text, strlen(text));
}

static void stop_if_failed(const xml_parse *parse) {
    if (parse->tree.reader->status != WFC_OK) {
        XML_StopParser(parse->parser, XML_FALSE);
    }
}

static void on_text(void *context, const char *text, int length) {
    xml_parse *parse = context;
    if (length > 0 && wfc_reader_reserve(parse->tree.reader, &parse->text, &parse->text_capacity,
                                         parse->text_size + (size_t)length + 1, 1)) {
        memcpy(parse->text + parse->text_size, text, (size_t)length);
        parse->text_size += (size_t)length;
        parse->text[parse->text_size] = '\0';
    }
    stop_if_failed(parse);
}

static int on_partial_dtd(void *context) {
    ((xml_parse *)context)->partial_dtd = true;
    return XML_STATUS_OK;
}

static void on_entity(void *context, const char *name, int is_parameter, const char *value,
                      int length, const char *base, const char *system_id, const char *public_id,
                      const char *notation) {
    xml_parse *parse = context;
    uint32_t number = 0;
    (void)is_parameter, (void)value, (void)length, (void)base, (void)system_id, (void)public_id;
    (void)notation;
    wfc_reader_intern(parse->tree.reader, &parse->entities, name, strlen(name), &number);
}

static void on_other_text(void *context, const char *text, int length) {
    if (((const xml_parse *)context)->in_tag) {
        on_text(context, text, length);
    }
}

/* With a partial DTD, expat drops an unknown entity from an attribute in silence. Only the tag as
 * written shows it. */
static void check_entities(xml_parse *parse, uint32_t line) {
    static const char *const BUILT_IN[] = {"#", "amp;", "lt;", "gt;", "quot;", "apos;"};
    parse->in_tag = true;
    XML_DefaultCurrent(parse->parser);
    parse->in_tag = false;
    for (const char *at = parse->text_size > 0 ? strchr(parse->text, '&') : NULL; at;
         at = strchr(at, '&')) {
        const size_t length = strcspn(++at, ";");
        bool known = wfc_intern_find(&parse->entities, at, length) != WFC_NO_KEY;
        for (size_t i = 0; i < WFC_COUNT_OF(BUILT_IN); i++) {
            known = known || strncmp(at, BUILT_IN[i], strlen(BUILT_IN[i])) == 0;
        }
        if (!known) {
            wfc_reader_report(parse->tree.reader, line,
                              "the entity &%.*s; is not declared here, and a DTD in another file "
                              "is never loaded; write the character itself",
                              (int)length, at);
        }
    }
    parse->text_size = 0;
}

static void on_start(void *context, const char *tag, const char **attributes) {
    xml_parse *parse = context;
    const uint32_t line = (uint32_t)XML_GetCurrentLineNumber64(parse->parser);
    bool added = wfc_tree_add(&parse->tree, WFC_NODE_OBJECT, line, keep(parse, tag), "");
    for (; added && attributes[0]; attributes += 2) {
        added = wfc_tree_add(&parse->tree, WFC_NODE_STRING, line, keep(parse, attributes[0]),
                             keep(parse, attributes[1]));
    }
    parse->text_size = 0;
    if (parse->partial_dtd) {
        check_entities(parse, line);
    }
    stop_if_failed(parse);
}

static void on_end(void *context, const char *tag) {
    xml_parse *parse = context;
    wfc_tree *tree = &parse->tree;
    (void)tag;
    if (tree->reader->status != WFC_OK) {
        return;
    }
    wfc_node *element = tree->open[--tree->depth];
    if (parse->text_size > 0 && strspn(parse->text, " \t\r\n") < parse->text_size) {
        element->text = keep(parse, parse->text);
    }
    parse->text_size = 0;
    stop_if_failed(parse);
}

/* expat knows UTF-8, UTF-16 and Latin-1. iconv tells it any other encoding of a byte a letter. */
static int describe_encoding(void *context, const char *name, XML_Encoding *encoding) {
    (void)context;
    iconv_t converter = iconv_open("UTF-32BE", name);
    if ((intptr_t)converter == -1) {
        return XML_STATUS_ERROR;
    }
    for (uint32_t byte = 0; byte < WFC_COUNT_OF(encoding->map); byte++) {
        unsigned char code[4] = {0};
        char *from = (char[]){(char)byte};
        char *to = (char *)code;
        size_t room = sizeof code;
        iconv(converter, &from, &(size_t){1}, &to, &room);
        iconv(converter, NULL, NULL, &to, &room);
        encoding->map[byte] = room == 0 ? code[1] << 16 | code[2] << 8 | code[3] : -1;
    }
    iconv_close(converter);
    return XML_STATUS_OK;
}

/* Without a handler, expat would leave the entity out in silence. */
static int refuse_entity(XML_Parser parser, const char *context, const char *base,
                         const char *system_id, const char *public_id) {
    (void)parser;
    (void)context;
    (void)base;
    (void)system_id;
    (void)public_id;
    return XML_STATUS_ERROR;
}

/* expat's words, unless they would leave a person guessing. */
static const char *cause_of(enum XML_Error code, wfc_bytes bytes, size_t at) {
    static const char MARKER[] = "<<<<<<";
    if (at < bytes.size && bytes.size - at >= strlen(MARKER) &&
        memcmp(bytes.data + at, MARKER, strlen(MARKER)) == 0) {
        return "it holds an unresolved merge conflict";
    }
    switch (code) {
    case XML_ERROR_UNKNOWN_ENCODING:
    case XML_ERROR_INCORRECT_ENCODING:
        return "its encoding is unknown, or not the one declared; save and declare it as UTF-8";
    case XML_ERROR_INVALID_TOKEN:
        return at < bytes.size && (unsigned char)bytes.data[at] >= 0x80
                   ? "the text is not in the encoding declared, which is UTF-8 by default"
                   : XML_ErrorString(code);
    case XML_ERROR_MISPLACED_XML_PI:
        return "nothing may come before <?xml, not even a blank line";
    case XML_ERROR_EXTERNAL_ENTITY_HANDLING:
        return "external entities are never loaded; put the text in this file";
    default:
        return XML_ErrorString(code);
    }
}

static void report_syntax(const xml_parse *parse, wfc_bytes bytes) {
    const enum XML_Error code = XML_GetErrorCode(parse->parser);
    if (code == XML_ERROR_NO_MEMORY) {
        wfc_reader_out_of_memory(parse->tree.reader);
    }
    wfc_reader_report(parse->tree.reader, (uint32_t)XML_GetCurrentLineNumber64(parse->parser),
                      "not valid XML: %s",
                      cause_of(code, bytes, (size_t)XML_GetCurrentByteIndex64(parse->parser)));
}

const wfc_node *wfc_parse_xml(wfc_reader *reader) {
    const wfc_bytes bytes = reader->bytes;
    xml_parse parse = {
        .tree.reader = reader, .parser = XML_ParserCreate(NULL), .entities.pool = reader->pool};
    if (!parse.parser) {
        wfc_reader_out_of_memory(reader);
        return NULL;
    }
    XML_SetUserData(parse.parser, &parse);
    XML_SetElementHandler(parse.parser, on_start, on_end);
    XML_SetCharacterDataHandler(parse.parser, on_text);
    XML_SetDefaultHandlerExpand(parse.parser, on_other_text);
    XML_SetNotStandaloneHandler(parse.parser, on_partial_dtd);
    XML_SetEntityDeclHandler(parse.parser, on_entity);
    XML_SetUnknownEncodingHandler(parse.parser, describe_encoding, NULL);
    XML_SetExternalEntityRefHandler(parse.parser, refuse_entity);
    const bool parsed = XML_Parse(parse.parser, bytes.data, (int)bytes.size, 1) == XML_STATUS_OK;
    if (!parsed) {
        report_syntax(&parse, bytes);
    }
    XML_ParserFree(parse.parser);
    wfc_pool_free(reader->pool, parse.text);
    return parsed && reader->status == WFC_OK ? parse.tree.root : NULL;
}
