#include "formats/solids/mesh.h"
#include "formats/syntax/library.h"
#include "formats/syntax/packing.h"
#include "support/array.h"

#include <assimp/GltfMaterial.h>
#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    WORD = 4,
    CHUNK_HEADER = 2 * WORD,            /* a length and a type */
    GLB_TEXT = 3 * WORD + CHUNK_HEADER, /* where the first chunk's content starts */
};

typedef struct importer {
    wfc_reader *reader;
    const wfc_folder *folder;
    const struct aiScene *scene;
    WFC_FUNCTION(aiImportFileEx);
    WFC_FUNCTION(aiGetErrorString);
    WFC_FUNCTION(aiReleaseImport);
    WFC_FUNCTION(aiGetMaterialFloatArray);
    WFC_FUNCTION(aiGetMaterialIntegerArray);
    WFC_FUNCTION(aiGetMaterialString);
} importer;

/* Assimp reads through these, so that its files have the limits and the look-up of any other. */
typedef struct open_file {
    struct aiFile calls; /* first, so that its address is the file's */
    wfc_reader reader;
    size_t at;
} open_file;

static size_t read_items(struct aiFile *calls, char *to, size_t size, size_t count) {
    open_file *file = (open_file *)calls;
    const size_t left = size > 0 ? (file->reader.bytes.size - file->at) / size : 0;
    const size_t taken = count < left ? count : left;
    if (taken > 0) {
        memcpy(to, file->reader.bytes.data + file->at, taken * size);
    }
    file->at += taken * size;
    return taken;
}

static size_t tell(struct aiFile *calls) {
    return ((open_file *)calls)->at;
}

static size_t size_of(struct aiFile *calls) {
    return ((open_file *)calls)->reader.bytes.size;
}

static enum aiReturn seek(struct aiFile *calls, size_t offset, enum aiOrigin origin) {
    const size_t starts[] = {
        [aiOrigin_SET] = 0, [aiOrigin_CUR] = tell(calls), [aiOrigin_END] = size_of(calls)};
    if (starts[origin] + offset > size_of(calls)) {
        return aiReturn_FAILURE;
    }
    ((open_file *)calls)->at = starts[origin] + offset;
    return aiReturn_SUCCESS;
}

static void close_file(struct aiFileIO *system, struct aiFile *calls) {
    (void)system;
    wfc_reader_close(&((open_file *)calls)->reader);
    free(calls);
}

static struct aiFile *open_named(struct aiFileIO *system, const char *path, const char *mode) {
    const importer *work = (const void *)system->UserData;
    open_file *file = calloc(1, sizeof *file);
    (void)mode;
    if (!file) {
        return NULL;
    }
    file->calls = (struct aiFile){
        .ReadProc = read_items, .TellProc = tell, .FileSizeProc = size_of, .SeekProc = seek};
    if (strcmp(path, work->reader->path) == 0) {
        file->reader.bytes = work->reader->bytes;
    } else if (!wfc_reader_open_named(&file->reader, work->folder, path, NULL)) {
        close_file(system, &file->calls);
        return NULL;
    }
    return &file->calls;
}

/* Leaves the numbers as they were, unless the material has the key. */
static void read_numbers(const importer *work, const struct aiMaterial *material, const char *key,
                         float *numbers, unsigned count) {
    ai_real found[4] = {0};
    if (work->aiGetMaterialFloatArray(material, key, 0, 0, found, &count) == aiReturn_SUCCESS) {
        for (unsigned i = 0; i < count; i++) {
            numbers[i] = fminf(fmaxf(found[i], 0), 1);
        }
    }
}

static bool is_png_or_jpeg(wfc_bytes image) {
    return image.size > 4 &&
           (memcmp(image.data, "\x89PNG", 4) == 0 || memcmp(image.data, "\xff\xd8", 2) == 0);
}

static wfc_bytes read_texture(const importer *work, const struct aiMaterial *material) {
    wfc_reader *reader = work->reader;
    struct aiString name;
    if (work->aiGetMaterialString(material, AI_MATKEY_TEXTURE_DIFFUSE(0), &name) !=
        aiReturn_SUCCESS) {
        return (wfc_bytes){0};
    }
    wfc_reader file = {0};
    const char *path = wfc_reader_beside(reader, name.data);
    /* Assimp calls an embedded image "*N", and gives one that is still compressed no height. */
    const size_t number = name.data[0] == '*' ? strtoul(name.data + 1, NULL, 10) : SIZE_MAX;
    if (number < work->scene->mNumTextures && work->scene->mTextures[number]->mHeight == 0) {
        const struct aiTexture *embedded = work->scene->mTextures[number];
        file.bytes = (wfc_bytes){(const char *)embedded->pcData, embedded->mWidth};
    } else if (path) {
        wfc_reader_open_named(&file, work->folder, path, NULL);
    }
    wfc_bytes image = {0};
    if (file.bytes.data && is_png_or_jpeg(file.bytes)) {
        image.data = wfc_reader_text(reader, file.bytes.data, file.bytes.size);
        image.size = image.data ? file.bytes.size : 0;
    } else {
        WFC_WARN(reader, 0, "the texture \"%.200s\" is missing, or no PNG or JPEG, and is left out",
                 name.data);
    }
    wfc_reader_close(&file);
    return image;
}

static void read_material(const importer *work, const struct aiMesh *part, wfc_surface *surface) {
    const struct aiMaterial *material = work->scene->mMaterials[part->mMaterialIndex];
    memcpy(surface->color, (float[]){1, 1, 1, 1}, sizeof surface->color);
    surface->roughness = 1;
    read_numbers(work, material, "$clr.diffuse", surface->color, 3);
    read_numbers(work, material, "$mat.opacity", &surface->color[3], 1);
    read_numbers(work, material, "$mat.metallicFactor", &surface->metallic, 1);
    read_numbers(work, material, "$mat.roughnessFactor", &surface->roughness, 1);
    surface->texture = part->mTextureCoords[0] ? read_texture(work, material) : (wfc_bytes){0};
    int filter = 0;
    work->aiGetMaterialIntegerArray(
        material, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(aiTextureType_DIFFUSE, 0), &filter, NULL);
    surface->sharp = filter == WFC_GLTF_NEAREST;
    struct aiString mode = {0};
    work->aiGetMaterialString(material, AI_MATKEY_GLTF_ALPHAMODE, &mode);
    surface->blended = strcmp(mode.data, "BLEND") == 0;
    if (strcmp(mode.data, "MASK") == 0) {
        read_numbers(work, material, "$mat.gltf.alphaCutoff", &surface->cutoff, 1);
    }
}

/* Clears `has_normals` for a normal of no length, so that a viewer works all of them out. */
static wfc_vertex vertex_of(const struct aiMesh *part, uint32_t index, bool *has_normals) {
    const struct aiVector3D at = part->mVertices[index];
    const struct aiVector3D normal =
        part->mNormals ? part->mNormals[index] : (struct aiVector3D){0};
    const struct aiVector3D uv =
        part->mTextureCoords[0] ? part->mTextureCoords[0][index] : (struct aiVector3D){0};
    const struct aiColor4D color =
        part->mColors[0] ? part->mColors[0][index] : (struct aiColor4D){1, 1, 1, 1};
    const float length = sqrtf(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);
    wfc_vertex vertex = {
        {at.x, at.y, at.z}, {0}, {uv.x, 1 - uv.y}, {color.r, color.g, color.b, color.a}};
    *has_normals = *has_normals && isnormal(length);
    if (isnormal(length)) {
        memcpy(vertex.normal, (float[]){normal.x / length, normal.y / length, normal.z / length},
               sizeof vertex.normal);
    }
    for (uint32_t channel = 0; channel < WFC_COUNT_OF(vertex.color); channel++) {
        vertex.color[channel] = fminf(fmaxf(vertex.color[channel], 0), 1);
    }
    return vertex;
}

static bool read_surface(const importer *work, const struct aiMesh *part, wfc_surface *surface) {
    wfc_reader *reader = work->reader;
    wfc_vertex *vertices = wfc_reader_array(reader, part->mNumVertices, sizeof *vertices);
    uint32_t *corners = wfc_reader_array(reader, part->mNumFaces, 3 * sizeof *corners);
    *surface = (wfc_surface){vertices, part->mNumVertices, corners, .has_normals = true,
                             .has_colors = part->mColors[0] != NULL};
    for (uint32_t i = 0; vertices && i < part->mNumVertices; i++) {
        vertices[i] = vertex_of(part, i, &surface->has_normals);
        const float *at = vertices[i].position;
        if (!(fabsf(at[0]) + fabsf(at[1]) + fabsf(at[2]) <= WFC_MAX_MESH_COORDINATE)) {
            return WFC_FAIL(reader, 0, "a vertex is further from the origin than the limit of %d",
                            WFC_MAX_MESH_COORDINATE);
        }
    }
    for (uint32_t i = 0; corners && i < part->mNumFaces; i++) {
        for (uint32_t k = 0; k < 3 && part->mFaces[i].mNumIndices == 3; k++) {
            corners[surface->corner_count++] = part->mFaces[i].mIndices[k];
        }
    }
    read_material(work, part, surface);
    return reader->status == WFC_OK;
}

static bool read_scene(const importer *work, wfc_mesh *mesh) {
    const struct aiScene *scene = work->scene;
    wfc_surface *surfaces = wfc_reader_array(work->reader, scene->mNumMeshes, sizeof *surfaces);
    *mesh = (wfc_mesh){surfaces, scene->mNumMeshes};
    uint64_t vertex_count = 0;
    for (uint32_t i = 0; surfaces && i < scene->mNumMeshes; i++) {
        vertex_count += scene->mMeshes[i]->mNumVertices;
        if (vertex_count > WFC_MAX_MESH_VERTICES) {
            return WFC_FAIL(work->reader, 0, "more than the limit of %d vertices",
                            WFC_MAX_MESH_VERTICES);
        }
        if (!read_surface(work, scene->mMeshes[i], &surfaces[i])) {
            return false;
        }
    }
    return surfaces != NULL;
}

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
    json_decref(root);
    return (read && second) ||
           WFC_FAIL(reader, root || fault.line < 0 ? 0 : (uint32_t)fault.line,
                    "not a glTF 2.0 file: %s", read ? "it is of another version" : fault.text);
}

static bool check_format(wfc_reader *reader) {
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

bool wfc_parse_mesh(wfc_reader *reader, const wfc_folder *folder, wfc_mesh *mesh) {
    importer work = {.reader = reader, .folder = folder};
    const wfc_symbol symbols[] = {WFC_SYMBOL(work, aiImportFileEx),
                                  WFC_SYMBOL(work, aiGetErrorString),
                                  WFC_SYMBOL(work, aiReleaseImport),
                                  WFC_SYMBOL(work, aiGetMaterialFloatArray),
                                  WFC_SYMBOL(work, aiGetMaterialIntegerArray),
                                  WFC_SYMBOL(work, aiGetMaterialString)};
    if (!check_format(reader) ||
        !wfc_reader_nested(
            reader,
            wfc_load_library(WFC_ASSIMP_LIBRARY, symbols, WFC_COUNT_OF(symbols), reader->error),
            (wfc_origin){reader->path, 0})) {
        return false;
    }
    struct aiFileIO files = {open_named, close_file, (char *)&work};
    work.scene =
        work.aiImportFileEx(reader->path,
                            aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                aiProcess_PreTransformVertices | aiProcess_JoinIdenticalVertices,
                            &files);
    if (!work.scene) {
        return WFC_FAIL(reader, 0, "not a valid mesh: %s", work.aiGetErrorString());
    }
    const bool read = read_scene(&work, mesh);
    work.aiReleaseImport(work.scene);
    return read;
}
