/* What is checked of a mesh file before Assimp reads it. */
#include "formats/solids/mesh.h"
#include "formats/syntax/packing.h"
#include "support/array.h"

#include <jansson.h>
#include <string.h>

enum {
    WORD = 4,
    CHUNK_HEADER = 2 * WORD,            /* a length and a type */
    GLB_TEXT = 3 * WORD + CHUNK_HEADER, /* where the first chunk's content starts */
    GLTF_FLOAT = 5126,
};

/* The JSON chunk of a .glb whose chunks are whole. */
static bool find_glb_text(wfc_reader *reader, wfc_bytes *text) {
    static const char HEADER[] = {'g', 'l', 'T', 'F', 2, 0, 0, 0};
    const wfc_bytes file = reader->bytes;
    if (file.size < GLB_TEXT || memcmp(file.data, HEADER, sizeof HEADER) != 0) {
        return WFC_FAIL(reader, 0, "not a binary glTF 2.0 file");
    }
    const size_t length = wfc_little_endian(file.data + GLB_TEXT - CHUNK_HEADER);
    const uint64_t end = GLB_TEXT + ((uint64_t)length + WORD - 1) / WORD * WORD;
    if (wfc_little_endian(file.data + sizeof HEADER) > file.size || end > file.size ||
        memcmp(file.data + GLB_TEXT - WORD, "JSON", WORD) != 0 ||
        (file.size >= end + CHUNK_HEADER && memcmp(file.data + end + WORD, "BIN", WORD) != 0)) {
        return WFC_FAIL(reader, 0, "the file is damaged, or cut short");
    }
    *text = (wfc_bytes){file.data + GLB_TEXT, strnlen(file.data + GLB_TEXT, length)};
    return true;
}

static bool holds_floats(const json_t *root, const json_t *primitive, const char *attribute) {
    const json_t *number = json_object_get(json_object_get(primitive, "attributes"), attribute);
    const json_t *accessors = json_object_get(root, "accessors");
    const double index = json_is_number(number) ? json_number_value(number) : -1;
    const json_t *accessor = index >= 0 && index < (double)json_array_size(accessors)
                                 ? json_array_get(accessors, (size_t)index)
                                 : NULL;
    return !accessor || json_number_value(json_object_get(accessor, "componentType")) == GLTF_FLOAT;
}

/* Assimp takes the bytes of quantised or meshopt vertices for floats, and reports no fault. */
static bool is_packed(const json_t *root) {
    static const char *const ATTRIBUTES[] = {"POSITION", "NORMAL", "TEXCOORD_0", "TEXCOORD_1"};
    const json_t *required = json_object_get(root, "extensionsRequired");
    const json_t *meshes = json_object_get(root, "meshes");
    bool packed = false;
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        packed = packed || (name && strstr(name, "_meshopt_compression"));
    }
    for (size_t i = 0; i < json_array_size(meshes); i++) {
        const json_t *primitives = json_object_get(json_array_get(meshes, i), "primitives");
        for (size_t p = 0; p < json_array_size(primitives); p++) {
            for (size_t a = 0; a < WFC_COUNT_OF(ATTRIBUTES); a++) {
                packed =
                    packed || !holds_floats(root, json_array_get(primitives, p), ATTRIBUTES[a]);
            }
        }
    }
    return packed;
}

/* If Assimp cannot read a glTF's `asset`, it tries the file as each of its other formats. So the
 * text must be strict JSON, with no comments. */
static bool check_gltf_text(wfc_reader *reader, wfc_bytes text) {
    json_error_t fault;
    const char *version = "";
    const char *unused = NULL;
    json_t *root =
        json_loadb(text.data, text.size, JSON_DECODE_INT_AS_REAL | JSON_REJECT_DUPLICATES, &fault);
    const bool read =
        root && json_unpack_ex(root, &fault, 0, "{s{ss s?s s?s s?{s?s s?s}}}", "asset", "version",
                               &version, "generator", &unused, "copyright", &unused, "profile",
                               "api", &unused, "version", &unused) == 0;
    const bool second = version[0] == '2';
    const bool packed = read && second && is_packed(root);
    json_decref(root);
    if (packed) {
        return WFC_FAIL(reader, 0,
                        "its vertices are quantised or packed by meshopt, as gltfpack leaves them; "
                        "export them as plain floats");
    }
    return (read && second) ||
           WFC_FAIL(reader, root || fault.line < 0 ? 0 : (uint32_t)fault.line,
                    "not a glTF 2.0 file: %s", read ? "it is of another version" : fault.text);
}

bool wfc_check_mesh_file(wfc_reader *reader) {
    wfc_bytes text;
    if (wfc_path_has_extension(reader->path, ".obj")) {
        return wfc_reader_utf8(reader);
    }
    if (wfc_path_has_extension(reader->path, ".glb")) {
        return find_glb_text(reader, &text) && check_gltf_text(reader, text);
    }
    if (!wfc_path_has_extension(reader->path, ".gltf")) {
        return WFC_FAIL(reader, 0, "a mesh must be a .gltf, .glb or .obj file");
    }
    return wfc_reader_utf8(reader) && check_gltf_text(reader, reader->bytes);
}
