/* A Tiled map. It is a copy of a model map with new cells in the layers that the rules cover. The
 * model is the map that was edited, whole; or else the rules' own, less its objects and images. */
#include "formats/render/stage.h"
#include "formats/rulesets/map_cells.h"
#include "formats/syntax/letter_case.h"
#include "support/origin.h"
#include "support/text.h"

#include <stdlib.h>
#include <string.h>

typedef struct map_writer {
    wfc_staged_scene *stage;
    FILE *stream;
    const char *own_path; /* absolute, or "" if the map goes to a pipe */
    const wfc_map *model;
    bool edits;
    const wfc_stack *stacks;
    wfc_translation translation; /* from the rules' map to the model */
    const uint32_t *layers;      /* of the model, by layer of the rules' map; NULL for the same */
} map_writer;

static const char *real_path(wfc_pool *pool, const char *path) {
    char *real = realpath(path, NULL);
    const char *kept = real ? wfc_textf(pool, "%s", real) : NULL;
    free(real);
    return kept;
}

/* The way from the map's folder to a file, so that the two can move together. */
static void put_path(const map_writer *out, const char *path) {
    wfc_pool *pool = &out->stage->pool;
    const char *from = out->own_path;
    const char *to = real_path(pool, wfc_path_in_any_case(pool, path));
    if (!to) {
        const char *here = path[0] == '/' ? "" : real_path(pool, ".");
        to = wfc_textf(pool, "%s%s%s", here ? here : "", path[0] == '/' ? "" : "/", path);
    }
    size_t shared = 0;
    for (size_t i = 0; to && from[i] != '\0' && from[i] == to[i]; i++) {
        shared = from[i] == '/' ? i + 1 : shared;
    }
    for (from += shared; *from; from++) {
        fputs(*from == '/' ? "../" : "", out->stream);
    }
    wfc_xml_write_text(out->stream, to ? to + shared : "");
}

static bool names_a_file(const wfc_node *element, const wfc_node *attribute) {
    const char *type = wfc_node_text(element, "type");
    const bool file_property =
        (wfc_node_is_element(element, "property") || wfc_node_is_element(element, "item")) &&
        type && strcmp(type, "file") == 0;
    return attribute->text[0] != '\0' && !strchr(attribute->text, ':') &&
           (strcmp(attribute->name, file_property ? "value" : "source") == 0 ||
            strcmp(attribute->name, "template") == 0);
}

/* Copies the attributes, but for those named in `except`, each between spaces. */
static void put_attributes(const map_writer *out, const wfc_node *element, const char *file,
                           const char *except) {
    wfc_reader beside = {.path = file, .pool = &out->stage->pool};
    WFC_EACH_CHILD(attribute, element) {
        char spaced[sizeof " compressionlevel "];
        snprintf(spaced, sizeof spaced, " %s ", attribute->name);
        if (attribute->kind != WFC_NODE_STRING || strstr(except, spaced)) {
            continue;
        }
        fprintf(out->stream, " %s=\"", attribute->name);
        const char *path =
            names_a_file(element, attribute) ? wfc_reader_beside(&beside, attribute->text) : NULL;
        if (path) {
            put_path(out, path);
        } else {
            wfc_xml_write_text(out->stream, attribute->text);
        }
        fputc('"', out->stream);
    }
}

static void put_cells(const map_writer *out, uint32_t layer) {
    wfc_pool *pool = &out->stage->pool;
    wfc_raster ids = out->stage->scene->output;
    const char **names = wfc_pool_array(pool, ids.name_count, sizeof *names);
    for (uint32_t i = 0; names && i < ids.name_count; i++) {
        names[i] =
            wfc_textf(pool, "%u", wfc_translate(&out->translation, out->stacks[i].cells[layer]));
    }
    ids.names = names;
    const bool chunked = out->edits && out->model->infinite;
    fputs("<data encoding=\"csv\">\n", out->stream);
    if (chunked) {
        fprintf(out->stream, "<chunk x=\"%d\" y=\"%d\" width=\"%u\" height=\"%u\">\n",
                out->model->origin[0], out->model->origin[1], ids.size[0], ids.size[1]);
    }
    pool->failed = pool->failed || !wfc_write_fields(out->stream, out->stage->scene, &ids,
                                                     (wfc_punctuation){",", ",\n", "\n"});
    fputs(chunked ? "</chunk>\n</data>\n" : "</data>\n", out->stream);
}

/* The layer of the rules' map whose cells go in this element, or WFC_NO_LAYER. */
static uint32_t layer_in(const map_writer *out, const wfc_node *element) {
    for (uint32_t i = 0; i < out->translation.from->layer_count; i++) {
        const uint32_t layer = out->layers ? out->layers[i] : i;
        if (layer != WFC_NO_LAYER && out->model->layers[layer].element == element) {
            return i;
        }
    }
    return WFC_NO_LAYER;
}

static bool is_copied(const map_writer *out, const wfc_node *parent, const wfc_node *node) {
    if (node->kind != WFC_NODE_OBJECT || wfc_node_is_element(node, "tileset")) {
        return false;
    }
    if (wfc_node_is_element(node, "data")) {
        return layer_in(out, parent) == WFC_NO_LAYER;
    }
    const bool placed =
        wfc_node_is_element(node, "imagelayer") || wfc_node_is_element(node, "editorsettings") ||
        (wfc_node_is_element(node, "objectgroup") && !wfc_node_is_element(parent, "tile"));
    return out->edits || !placed;
}

static void open_element(const map_writer *out, const wfc_node *element, const char *file) {
    const uint32_t *size = out->stage->scene->output.size;
    const bool resized = !out->edits && layer_in(out, element) != WFC_NO_LAYER;
    fprintf(out->stream, "<%s", element->name);
    put_attributes(out, element, file, resized ? " x y width height " : "");
    if (resized) {
        fprintf(out->stream, " width=\"%u\" height=\"%u\"", size[0], size[1]);
    }
    fputs(element->text[0] == '\0' && wfc_node_has_elements(element) ? ">\n" : ">", out->stream);
}

static void close_element(const map_writer *out, const wfc_node *element) {
    const uint32_t layer = layer_in(out, element);
    if (layer != WFC_NO_LAYER) {
        put_cells(out, layer);
    }
    /* Line breaks are kept as they are, since not every reader of maps takes them escaped. */
    for (const char *at = element->text; *at != '\0'; at++) {
        if (*at == '\n') {
            fputc('\n', out->stream);
        } else {
            wfc_xml_write_text(out->stream, (char[]){*at, '\0'});
        }
    }
    fprintf(out->stream, "</%s>\n", element->name);
}

static void put_children(const map_writer *out, const wfc_node *root, const char *file) {
    /* A level of JSON becomes two of elements, at most. */
    const wfc_node *open[2 * WFC_MAX_NESTING] = {root};
    uint32_t depth = 0;
    for (const wfc_node *node = root->first; node || depth > 0;) {
        if (!node) {
            close_element(out, open[depth]);
            node = open[depth--]->next;
        } else if (is_copied(out, open[depth], node)) {
            open_element(out, node, file);
            open[++depth] = node;
            node = node->first;
        } else {
            node = node->next;
        }
    }
}

static void put_tileset(const map_writer *out, const wfc_tileset *tileset) {
    fprintf(out->stream, "<tileset firstgid=\"%u\"", tileset->first_id);
    if (tileset->external) {
        fputs(" source=\"", out->stream);
        put_path(out, tileset->file);
        fputs("\"/>\n", out->stream);
        return;
    }
    put_attributes(out, tileset->root, tileset->file, " firstgid ");
    fputs(">\n", out->stream);
    put_children(out, tileset->root, tileset->file);
    fputs("</tileset>\n", out->stream);
}

static void put_head(const map_writer *out) {
    const wfc_map *model = out->model;
    const uint32_t *size = out->stage->scene->output.size;
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map", out->stream);
    if (out->edits) {
        put_attributes(out, model->root, model->file, "");
    } else if (model->root) {
        put_attributes(out, model->root, model->file, " width height infinite staggerindex ");
        if (wfc_map_is_staggered(model)) {
            fprintf(out->stream, " staggerindex=\"%s\"",
                    wfc_stage_first_shifted(out->stage, out->stacks) ? "even" : "odd");
        }
    } else {
        const uint32_t *cell = model->cell[0] > 0 ? model->cell : model->tilesets->size;
        fprintf(out->stream,
                " version=\"1.5\" orientation=\"%s\" renderorder=\"%s-%s\" tilewidth=\"%u\" "
                "tileheight=\"%u\" nextlayerid=\"2\" nextobjectid=\"1\"",
                model->kind == WFC_MAP_ISOMETRIC ? "isometric" : "orthogonal",
                model->reversed[0] ? "left" : "right", model->reversed[1] ? "up" : "down", cell[0],
                cell[1]);
    }
    if (!out->edits) {
        fprintf(out->stream, " width=\"%u\" height=\"%u\" infinite=\"0\"", size[0], size[1]);
    }
    fputs(">\n", out->stream);
}

static void put_map(const map_writer *out) {
    const wfc_map *model = out->model;
    const uint32_t *size = out->stage->scene->output.size;
    put_head(out);
    for (uint32_t i = 0; i < model->tileset_count; i++) {
        put_tileset(out, &model->tilesets[i]);
    }
    if (model->root) {
        put_children(out, model->root, model->file);
    } else {
        fprintf(out->stream, "<layer id=\"1\" name=\"%s\" width=\"%u\" height=\"%u\">\n",
                model->layers->name, size[0], size[1]);
        put_cells(out, 0);
        fputs("</layer>\n", out->stream);
    }
    fputs("</map>\n", out->stream);
}

/* Refuses an edit whose result the edited map has no layer or tileset for. */
static wfc_status check_room(const map_writer *out) {
    const wfc_staged_scene *stage = out->stage;
    const wfc_raster *output = &stage->scene->output;
    const wfc_map *own = out->translation.from;
    if (memcmp(output->size, out->model->size, sizeof out->model->size) != 0) {
        return WFC_REFUSE(stage->error, "%s: the edited map is of another size", stage->path);
    }
    for (size_t cell = 0; cell < stage->cell_count; cell++) {
        for (uint32_t i = 0; i < own->layer_count; i++) {
            const uint32_t held = out->stacks[output->values[cell]].cells[i];
            const bool has_layer = out->layers[i] != WFC_NO_LAYER;
            if (held != 0 && (!has_layer || wfc_translate(&out->translation, held) == 0)) {
                return WFC_REFUSE(stage->error, "%s: the edit needs the %s \"%s\", which %s lacks",
                                  stage->path, has_layer ? "tileset" : "layer",
                                  has_layer ? wfc_map_tileset(own, held)->name
                                            : own->layers[i].name,
                                  out->model->file);
            }
        }
    }
    return WFC_OK;
}

static wfc_status write_map(wfc_staged_scene *stage, const wfc_map_view *edited) {
    const wfc_map *own = stage->scene->document->art->map;
    map_writer out = {.stage = stage,
                      .model = edited ? &edited->map : own,
                      .edits = edited != NULL,
                      .stacks = wfc_stage_stacks(stage),
                      .layers = edited ? edited->layers : NULL};
    if (!out.stacks) {
        return wfc_out_of_memory(stage->error);
    }
    out.translation = wfc_translation_between(own, out.model);
    WFC_TRY(edited ? check_room(&out) : WFC_OK);
    wfc_file_writer file;
    WFC_TRY(wfc_file_begin(&file, stage->path, stage->error));
    const char *own_path = file.temporary ? real_path(&stage->pool, file.temporary) : NULL;
    out.own_path = own_path ? own_path : "";
    out.stream = file.stream;
    put_map(&out);
    return wfc_file_finish(&file, stage->pool.failed ? wfc_out_of_memory(stage->error) : WFC_OK,
                           stage->error);
}

wfc_status wfc_write_tmx(wfc_staged_scene *stage) {
    const char *edited = stage->scene->edited;
    if (!stage->scene->output.names) {
        return WFC_REFUSE(stage->error, "%s: a map needs tiles, not pixels", stage->path);
    }
    if (!edited || !wfc_may_be_tiled(edited)) {
        return write_map(stage, NULL);
    }
    const wfc_folder folder = {.store = wfc_store_create()};
    if (!folder.store) {
        return wfc_out_of_memory(stage->error);
    }
    wfc_reader reader;
    wfc_map_view view;
    const wfc_node *root =
        wfc_reader_open(&reader, &folder.store->pool, (wfc_input){.path = edited}, stage->error)
            ? wfc_parse_tiled_tree(&reader)
            : NULL;
    const bool viewed = root && wfc_view_map(&reader, &folder, root, stage->scene->document, &view);
    const wfc_status read = wfc_reader_close(&reader);
    const wfc_status status = viewed ? write_map(stage, &view) : read;
    wfc_store_destroy(folder.store);
    return status;
}
