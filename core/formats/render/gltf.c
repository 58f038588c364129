/* glTF 2.0, in one file: each mesh once, and a node for each cell that shows one. */
#include "formats/render/instances.h"
#include "formats/syntax/packing.h"
#include "formats/syntax/write_json.h"
#include "support/array.h"
#include "support/origin.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The specification's numbers. */
enum {
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    ARRAY_BUFFER = 34962,
    ELEMENT_ARRAY_BUFFER = 34963,
    GLB_VERSION = 2,
    WORD = 4,
    GLB_HEADERS = 5 * WORD, /* of the file, and of its first chunk */
};

/* Bytes that are gathered in memory, since the file states their size before them. */
typedef struct gathered {
    FILE *stream;
    char *data;
    size_t size;
} gathered;

typedef struct builder {
    wfc_instances instances;
    json_t *root; /* all but the nodes, which are too many to hold */
    gathered buffer;
    wfc_interner images;
    bool failed;
} builder;

/* Takes over the item, and returns its index in one of the root's lists. */
static int add_to(builder *out, const char *list, json_t *item) {
    if (!json_object_get(out->root, list)) {
        json_object_set_new(out->root, list, json_array());
    }
    out->failed |= json_array_append_new(json_object_get(out->root, list), item) != 0;
    return (int)json_array_size(json_object_get(out->root, list)) - 1;
}

static void set(builder *out, json_t *object, const char *key, json_t *value) {
    out->failed |= json_object_set_new(object, key, value) != 0;
}

static void pad(FILE *stream, char filler) {
    for (long at = ftell(stream); at > 0 && at % WORD != 0; at++) {
        fputc(filler, stream);
    }
}

/* `target` is 0 for an image, and otherwise the bytes are words in the machine's order. */
static int add_view(builder *out, const void *bytes, size_t size, int target) {
    FILE *stream = out->buffer.stream;
    json_t *view = json_pack("{si sI sI}", "buffer", 0, "byteOffset", (json_int_t)ftell(stream),
                             "byteLength", (json_int_t)size);
    if (target == 0) {
        fwrite(bytes, 1, size, stream);
        pad(stream, '\0');
    } else {
        set(out, view, "target", json_integer(target));
    }
    for (size_t at = 0; target != 0 && at < size; at += WORD) {
        uint32_t word = 0;
        memcpy(&word, (const char *)bytes + at, WORD);
        wfc_put_little_endian(stream, word);
    }
    if (target == ARRAY_BUFFER) {
        set(out, view, "byteStride", json_integer(sizeof(wfc_vertex)));
    }
    return add_to(out, "bufferViews", view);
}

static json_t *accessor(int view, size_t offset, int component, uint32_t count, const char *type) {
    return json_pack("{si si si sI ss}", "bufferView", view, "byteOffset", (int)offset,
                     "componentType", component, "count", (json_int_t)count, "type", type);
}

static json_t *add_attributes(builder *out, const wfc_surface *surface) {
    const uint32_t count = surface->vertex_count;
    const int view = add_view(out, surface->vertices, count * sizeof(wfc_vertex), ARRAY_BUFFER);
    double bounds[2][WFC_AXES] = {{INFINITY, INFINITY, INFINITY},
                                  {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
            bounds[0][axis] = fmin(bounds[0][axis], surface->vertices[i].position[axis]);
            bounds[1][axis] = fmax(bounds[1][axis], surface->vertices[i].position[axis]);
        }
    }
    json_t *positions = accessor(view, offsetof(wfc_vertex, position), FLOAT, count, "VEC3");
    set(out, positions, "min", wfc_json_numbers(bounds[0], WFC_AXES));
    set(out, positions, "max", wfc_json_numbers(bounds[1], WFC_AXES));
    json_t *attributes = json_pack("{si}", "POSITION", add_to(out, "accessors", positions));
    const struct {
        bool present;
        const char *name;
        size_t offset;
        const char *type;
    } others[] = {{surface->has_normals, "NORMAL", offsetof(wfc_vertex, normal), "VEC3"},
                  {surface->texture.size > 0, "TEXCOORD_0", offsetof(wfc_vertex, uv), "VEC2"},
                  {surface->has_colors, "COLOR_0", offsetof(wfc_vertex, color), "VEC4"}};
    for (size_t i = 0; i < WFC_COUNT_OF(others); i++) {
        if (others[i].present) {
            set(out, attributes, others[i].name,
                json_integer(
                    add_to(out, "accessors",
                           accessor(view, others[i].offset, FLOAT, count, others[i].type))));
        }
    }
    return attributes;
}

/* add_to, unless the list has an equal item. */
static int add_once(builder *out, const char *list, json_t *item) {
    const json_t *known = json_object_get(out->root, list);
    for (size_t i = 0; i < json_array_size(known); i++) {
        if (json_equal(json_array_get(known, i), item)) {
            json_decref(item);
            return (int)i;
        }
    }
    return add_to(out, list, item);
}

static int add_texture(builder *out, const wfc_surface *surface) {
    const wfc_bytes image = surface->texture;
    const uint32_t known = out->images.count;
    const uint32_t number = wfc_intern(&out->images, image.data, image.size);
    if (number == known) {
        const int view = add_view(out, image.data, image.size, 0);
        const char *type = image.data[1] == 'P' ? "image/png" : "image/jpeg";
        add_to(out, "images", json_pack("{si ss}", "bufferView", view, "mimeType", type));
    }
    out->failed |= number == WFC_NO_KEY;
    json_t *texture = json_pack("{si}", "source", (int)(number & INT32_MAX));
    if (surface->sharp) {
        set(out, texture, "sampler",
            json_integer(
                add_once(out, "samplers", json_pack("{si}", "magFilter", WFC_GLTF_NEAREST))));
    }
    return add_once(out, "textures", texture);
}

/* Surfaces that look alike share a material, which lets an engine draw them together. */
static int add_material(builder *out, const wfc_surface *surface) {
    const float *color = surface->color;
    json_t *look =
        json_pack("{s[ffff] sf sf}", "baseColorFactor", color[0], color[1], color[2], color[3],
                  "metallicFactor", surface->metallic, "roughnessFactor", surface->roughness);
    if (surface->texture.size > 0) {
        set(out, look, "baseColorTexture", json_pack("{si}", "index", add_texture(out, surface)));
    }
    const char *unmasked = surface->blended || color[3] < 1 ? "BLEND" : "OPAQUE";
    json_t *material = json_pack("{so sb ss}", "pbrMetallicRoughness", look, "doubleSided", true,
                                 "alphaMode", surface->cutoff > 0 ? "MASK" : unmasked);
    if (surface->cutoff > 0) {
        set(out, material, "alphaCutoff", json_real(surface->cutoff));
    }
    return add_once(out, "materials", material);
}

static void add_mesh(builder *out, const wfc_mesh *mesh) {
    json_t *primitives = json_array();
    for (const wfc_surface *surface = mesh->surfaces;
         surface < mesh->surfaces + mesh->surface_count; surface++) {
        if (surface->corner_count > 0) {
            json_t *attributes = add_attributes(out, surface);
            const int view =
                add_view(out, surface->corners, surface->corner_count * sizeof(uint32_t),
                         ELEMENT_ARRAY_BUFFER);
            const int indices = add_to(
                out, "accessors", accessor(view, 0, UNSIGNED_INT, surface->corner_count, "SCALAR"));
            out->failed |=
                json_array_append_new(primitives, json_pack("{so si si}", "attributes", attributes,
                                                            "indices", indices, "material",
                                                            add_material(out, surface))) != 0;
        }
    }
    add_to(out, "meshes", json_pack("{so}", "primitives", primitives));
}

/* What all the nodes of one kind say. */
static const char *describe(wfc_pool *pool, const wfc_instance *kind) {
    return wfc_json_members(pool,
                            json_pack("{ss si so so*}", "name", kind->name, "mesh", (int)kind->mesh,
                                      "rotation", wfc_json_numbers(kind->rotation, 4), "scale",
                                      kind->mirrored ? json_pack("[iii]", -1, 1, 1) : NULL));
}

static void put_nodes(const wfc_instances *instances, wfc_json_stream *out) {
    wfc_pool *pool = &instances->stage->pool;
    const char **descriptions = wfc_pool_zeroed(pool, instances->kind_count, sizeof *descriptions);
    size_t count = 0;
    fputs(",\n\"nodes\": [", out->stream);
    for (size_t cell = 0; cell < instances->stage->cell_count && !pool->failed && !out->failed;
         cell++) {
        const wfc_instance *kind = &instances->kinds[instances->values[cell]];
        const char **text = &descriptions[instances->values[cell]];
        if (kind->mesh != WFC_NO_KEY) {
            double position[WFC_AXES];
            wfc_instance_position(instances, cell, position);
            *text = *text ? *text : describe(pool, kind);
            wfc_json_begin_item(out, count++);
            fputc('{', out->stream);
            fputs(*text, out->stream);
            wfc_json_put_numbers(out, ", \"translation\": ", position, WFC_AXES);
            fputc('}', out->stream);
        }
        out->failed |= wfc_scene_stopped(instances->stage->scene);
    }
    out->failed |= pool->failed;
    fputs("],\n\"scene\": 0, \"scenes\": [{\"nodes\": [", out->stream);
    for (size_t node = 0; node < count; node++) {
        wfc_json_put_number(out, node > 0 ? ", " : "", (double)node);
    }
    fputs("]}]", out->stream);
}

/* The specification forbids an empty list, so an empty output has only its `asset`. */
static wfc_status put_document(const builder *out, FILE *stream, bool embedded) {
    const wfc_staged_scene *stage = out->instances.stage;
    wfc_json_stream text = {.stream = stream, .failed = out->failed};
    wfc_json_put(&text,
                 "{\"asset\": ", json_pack("{ss ss}", "version", "2.0", "generator", "wfckit"));
    for (void *at = json_object_iter(out->root); at; at = json_object_iter_next(out->root, at)) {
        wfc_json_put(&text, ",\n", json_string(json_object_iter_key(at)));
        wfc_json_put(&text, ": ", json_incref(json_object_iter_value(at)));
    }
    if (out->instances.mesh_count > 0) {
        put_nodes(&out->instances, &text);
        wfc_json_put(&text, ",\n\"buffers\": [{\"byteLength\": ",
                     json_integer((json_int_t)out->buffer.size));
        if (embedded) {
            fputs(", \"uri\": \"data:application/octet-stream;base64,", stream);
            WFC_TRY(wfc_base64_write(stream, (wfc_bytes){out->buffer.data, out->buffer.size},
                                     stage->error));
        }
        fputs(embedded ? "\"}]" : "}]", stream);
    }
    fputs("}\n", stream);
    return text.failed ? wfc_out_of_memory(stage->error) : WFC_OK;
}

static bool finish_gathering(gathered *bytes) {
    const bool written = bytes->stream && !ferror(bytes->stream);
    return bytes->stream && fclose(bytes->stream) == 0 && written;
}

static void put_chunk(FILE *stream, const char type[WORD], const gathered *bytes) {
    wfc_put_little_endian(stream, bytes->size);
    fwrite(type, 1, WORD, stream);
    fwrite(bytes->data, 1, bytes->size, stream);
}

static wfc_status put_binary(const builder *out, FILE *stream) {
    const wfc_staged_scene *stage = out->instances.stage;
    gathered text = {0};
    text.stream = open_memstream(&text.data, &text.size);
    wfc_status status = WFC_OK;
    if (text.stream) {
        status = put_document(out, text.stream, false);
        pad(text.stream, ' ');
    }
    status = finish_gathering(&text) ? status : wfc_out_of_memory(stage->error);
    const size_t size =
        GLB_HEADERS + text.size + (out->buffer.size > 0 ? 2 * WORD + out->buffer.size : 0);
    if (status == WFC_OK && size > UINT32_MAX) {
        status = WFC_REFUSE(stage->error, "%s: a .glb holds at most 4 GiB", stage->path);
    }
    if (status == WFC_OK) {
        fputs("glTF", stream);
        wfc_put_little_endian(stream, GLB_VERSION);
        wfc_put_little_endian(stream, size);
        put_chunk(stream, "JSON", &text);
    }
    if (status == WFC_OK && out->buffer.size > 0) {
        put_chunk(stream, "BIN", &out->buffer);
    }
    free(text.data);
    return status;
}

wfc_status wfc_write_gltf(wfc_staged_scene *stage, bool binary) {
    builder out = {.images.pool = &stage->pool};
    wfc_file_writer file;
    WFC_TRY(wfc_find_instances(stage, true, &out.instances));
    WFC_TRY(wfc_file_begin(&file, stage->path, stage->error));
    out.root = json_object();
    out.buffer.stream = open_memstream(&out.buffer.data, &out.buffer.size);
    for (uint32_t i = 0; out.buffer.stream && i < out.instances.mesh_count; i++) {
        add_mesh(&out, &out.instances.meshes[i]);
    }
    out.failed |= !finish_gathering(&out.buffer) || !out.root;
    const wfc_status status =
        binary ? put_binary(&out, file.stream) : put_document(&out, file.stream, true);
    json_decref(out.root);
    free(out.buffer.data);
    return wfc_file_finish(&file, status, stage->error);
}
