/* A case's rules in the formats that users write. */
#include "cases/export.h"
#include "cases/generate.h"
#include "support/origin.h"

wfc_status wfc_export_raster(const char *path, const wfc_raster *raster, bool graph,
                             wfc_error *error) {
    wfc_file_writer file;
    WFC_TRY(wfc_file_begin(&file, path, error));
    const uint32_t layer = raster->size[0] * raster->size[1];
    fputs(graph ? "node,tile\n" : "", file.stream);
    for (uint32_t cell = 0; cell < layer * raster->size[2]; cell++) {
        const char *name = raster->names[raster->values[cell]];
        if (graph) {
            fprintf(file.stream, "n%u,", cell);
        }
        fputs(cell > 0 && cell % layer == 0 ? "\n" : "", file.stream);
        wfc_csv_write_field(file.stream, *name != '\0' ? name : WFC_NAME_UNDECIDED);
        fputc(graph || (cell + 1) % raster->size[0] == 0 ? '\n' : ',', file.stream);
    }
    return wfc_file_commit(&file, error);
}

static wfc_status export_sample(const wfc_scratch *folder, const wfc_sample *sample,
                                const char *name, wfc_words *command, wfc_error *error) {
    wfc_problem_flags flags = {
        .pattern = sample->pattern,
        .symmetry = sample->symmetry,
        .no_wrap_input = !sample->wrap,
        .ground = sample->ground ? wfc_textf(folder->pool, "%d", sample->ground) : NULL};
    wfc_words_add(folder->pool, command, name);
    wfc_words_extend(folder->pool, command,
                     wfc_group_words(folder->pool, wfc_problem_group(&flags)));
    return wfc_export_raster(wfc_scratch_path(folder, "sample.csv"), &sample->raster, false, error);
}

static json_t *socket_as_json(wfc_socket socket) {
    json_t *rows = json_array();
    for (uint32_t row = 0; row < socket.rows; row++) {
        json_t *labels = json_array();
        for (uint32_t column = 0; column < socket.columns; column++) {
            json_array_append_new(labels,
                                  json_string(socket.labels[column + socket.columns * row]));
        }
        json_array_append_new(rows, labels);
    }
    json_t *value = json_incref(socket.rows == 1 ? json_array_get(rows, 0) : rows);
    json_decref(rows);
    return value;
}

static void add_link(json_t *object, const char *network, json_t *link) {
    if (network != NULL && json_object_get(object, "links") == NULL) {
        wfc_put(object, "links", json_object());
    }
    wfc_push(network ? json_object_get(object, "links") : object, network ? network : "links",
             link);
}

static json_t *add_part(json_t *object, const wfc_part *part, const json_t *written,
                        wfc_grid_kind kind) {
    const char *const *faces = wfc_face_names(kind);
    json_t *sockets = json_object();
    for (uint32_t i = 0; faces[i] != NULL; i++) {
        if (part->sockets[i].columns > 0) {
            json_object_set_new(sockets, faces[i], socket_as_json(part->sockets[i]));
        }
    }
    if (json_object_size(sockets) > 0) {
        json_object_set(object, "sockets", sockets);
    }
    json_decref(sockets);
    for (uint32_t i = 0; i < WFC_MAX_FACES; i++) {
        json_t *link = part->links[i] != 0 ? json_array() : NULL;
        for (uint32_t face = 0; link != NULL && faces[face] != NULL; face++) {
            if (part->links[i] >> face & 1U) {
                json_array_append_new(link, json_string(faces[face]));
            }
        }
        if (link != NULL) {
            add_link(object, part->networks[__builtin_ctz(part->links[i])], link);
        }
    }
    for (uint32_t i = 0; i < part->path_count; i++) {
        const json_t *path = json_array_get(json_object_get(written, "paths"), i);
        json_t *timing = json_object_get(path, "timing");
        wfc_push(object, "paths",
                 json_pack("{sO sO*}", "path", json_object_get(path, "points"), "timing",
                           json_array_size(timing) > 0 ? timing : NULL));
    }
    return object;
}

static json_t *tile_as_json(const wfc_tile *tile, const json_t *written, wfc_grid_kind kind) {
    json_t *object =
        json_pack("{ss sO* sO*}", "name", tile->name, "weight", json_object_get(written, "weight"),
                  "variants", json_object_get(written, "variants"));
    for (uint32_t i = 0; i < tile->part_count; i++) {
        const uint32_t *at = tile->parts[i].at;
        json_t *part =
            json_pack(kind == WFC_GRID_CUBE ? "{s[iii]}" : "{s[ii]}", "at", at[0], at[1], at[2]);
        wfc_push(object, "parts",
                 add_part(part, &tile->parts[i],
                          json_array_get(json_object_get(written, "parts"), i), kind));
    }
    return tile->part_count > 0 ? object : add_part(object, &tile->body, written, kind);
}

/* Only mxgmn's XML has symmetry letters. The JSON imports it, and adds the rest. */
static wfc_status export_letters(const char *path, const wfc_ruleset *ruleset, wfc_error *error) {
    wfc_file_writer file;
    WFC_TRY(wfc_file_begin(&file, path, error));
    fputs("<set>\n  <tiles>\n", file.stream);
    for (const wfc_tile *tile = ruleset->tiles; tile < ruleset->tiles + ruleset->tile_count;
         tile++) {
        fputs("    <tile name=\"", file.stream);
        wfc_xml_write_text(file.stream, tile->name);
        fprintf(file.stream, "\" symmetry=\"%c\"/>\n", tile->symmetry);
    }
    fputs("  </tiles>\n  <neighbors>\n", file.stream);
    for (size_t i = 0; i < ruleset->neighbours.count; i++) {
        fputs("    <neighbor left=\"", file.stream);
        wfc_xml_write_text(file.stream, ruleset->neighbours.pairs[i].first);
        fputs("\" right=\"", file.stream);
        wfc_xml_write_text(file.stream, ruleset->neighbours.pairs[i].second);
        fputs("\"/>\n", file.stream);
    }
    fputs("  </neighbors>\n</set>\n", file.stream);
    return wfc_file_commit(&file, error);
}

static void add_pairs(json_t *root, const json_t *rules, const char *key, wfc_grid_kind kind) {
    json_t *lists = json_object();
    for (uint32_t face = 0; face < wfc_grid_face_count(kind); face += 2) {
        json_object_set(lists, wfc_face_names(kind)[face],
                        json_object_get(json_object_get(rules, key), wfc_case_face(face)));
    }
    if (json_object_size(lists) > 0) {
        json_object_set(root, key, lists);
    }
    json_decref(lists);
}

/* A CSV with one row in each layer reads as flat. Symmetry letters need mxgmn's XML, in which every
 * tile has one, and there is a list of neighbours. */
bool wfc_file_can_hold(const wfc_ruleset *ruleset) {
    if (ruleset->sample != NULL) {
        const uint32_t *size = ruleset->sample->raster.size;
        return ruleset->grid == WFC_GRID_CUBE ? size[1] > 1 && size[2] > 1 : size[2] == 1;
    }
    bool alike = true;
    for (uint32_t i = 0; i < ruleset->tile_count; i++) {
        alike &= (ruleset->tiles[i].symmetry != 0) == ruleset->neighbours.given;
    }
    return alike;
}

/* A sample with tags or forbidden pairs needs a ruleset that imports it. */
static wfc_status export_import(const wfc_scratch *folder, const json_t *rules,
                                const wfc_ruleset *ruleset, wfc_error *error) {
    const wfc_sample *sample = ruleset->sample;
    json_t *root = json_pack("{ss}", "import", "sample.csv");
    for (uint32_t value = 0; sample->tags != NULL && value < sample->raster.name_count; value++) {
        if (sample->tags[value].count > 0) {
            wfc_push(
                root, "tiles",
                json_pack("{ss s[s]}", "name", sample->raster.names[value], "tags", WFC_CASE_TAG));
        }
    }
    add_pairs(root, rules, "forbid", ruleset->grid);
    return wfc_save_json(wfc_scratch_path(folder, "rules.json"), root, error);
}

wfc_status wfc_export_rules(const wfc_scratch *folder, const json_t *rules,
                            const wfc_ruleset *ruleset, wfc_words *command, wfc_error *error) {
    if (ruleset->sample != NULL) {
        const bool amended =
            ruleset->sample->tags != NULL || json_object_get(rules, "forbid") != NULL;
        WFC_TRY(amended ? export_import(folder, rules, ruleset, error) : WFC_OK);
        return export_sample(folder, ruleset->sample, amended ? "rules.json" : "sample.csv",
                             command, error);
    }
    const bool imports = ruleset->neighbours.given;
    if (imports) {
        WFC_TRY(export_letters(wfc_scratch_path(folder, "tiles.xml"), ruleset, error));
    }
    json_t *root = json_pack("{si ss}", "version", 1, imports ? "import" : "grid",
                             imports ? "tiles.xml" : wfc_case_grids[ruleset->grid]);
    for (uint32_t i = 0; i < ruleset->tile_count; i++) {
        wfc_push(root, "tiles",
                 tile_as_json(&ruleset->tiles[i],
                              json_array_get(json_object_get(rules, "tiles"), i), ruleset->grid));
    }
    add_pairs(root, rules, "allow", ruleset->grid);
    add_pairs(root, rules, "forbid", ruleset->grid);
    char *text = json_dumps(root, JSON_INDENT(1)); /* with every digit of the weights */
    const wfc_status status =
        text ? wfc_save_text(wfc_scratch_path(folder, "rules.json"), text, error)
             : wfc_out_of_memory(error);
    free(text);
    json_decref(root);
    wfc_words_add(folder->pool, command, "rules.json");
    return status;
}
