/* XML text to a tree, through expat. It never fetches an external entity, and it bounds the growth
 * of internal ones. */
#include "formats/syntax/node.h"

#include <expat.h>
#include <string.h>

typedef struct xml_parse {
    wfc_tree tree;
    XML_Parser parser;
} xml_parse;

static const char *keep(const xml_parse *parse, const char *text) {
    return wfc_reader_text(parse->tree.reader, text, strlen(text));
}

static void on_start(void *context, const char *tag, const char **attributes) {
    xml_parse *parse = context;
    const uint32_t line = (uint32_t)XML_GetCurrentLineNumber(parse->parser);
    bool added = wfc_tree_add(&parse->tree, WFC_NODE_OBJECT, line, keep(parse, tag), "");
    for (; added && attributes[0]; attributes += 2) {
        added = wfc_tree_add(&parse->tree, WFC_NODE_STRING, line, keep(parse, attributes[0]),
                             keep(parse, attributes[1]));
    }
    if (!added) {
        XML_StopParser(parse->parser, XML_FALSE);
    }
}

static void on_end(void *context, const char *tag) {
    xml_parse *parse = context;
    (void)tag;
    parse->tree.depth -= parse->tree.depth > 0;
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
    wfc_reader_report(parse->tree.reader, (uint32_t)XML_GetCurrentLineNumber(parse->parser),
                      "not valid XML: %s",
                      cause_of(code, bytes, (size_t)XML_GetCurrentByteIndex(parse->parser)));
}

const wfc_node *wfc_parse_xml(wfc_reader *reader) {
    const wfc_bytes bytes = reader->bytes;
    xml_parse parse = {.tree.reader = reader, .parser = XML_ParserCreate(NULL)};
    if (!parse.parser) {
        wfc_reader_out_of_memory(reader);
        return NULL;
    }
    XML_SetUserData(parse.parser, &parse);
    XML_SetElementHandler(parse.parser, on_start, on_end);
    XML_SetExternalEntityRefHandler(parse.parser, refuse_entity);
    const bool parsed = XML_Parse(parse.parser, bytes.data, (int)bytes.size, 1) == XML_STATUS_OK;
    if (!parsed) {
        report_syntax(&parse, bytes);
    }
    XML_ParserFree(parse.parser);
    return parsed ? parse.tree.root : NULL;
}
