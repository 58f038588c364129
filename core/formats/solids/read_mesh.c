#include "formats/solids/mesh.h"
#include "formats/syntax/library.h"
#include "support/array.h"

#include <assimp/GltfMaterial.h>
#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct importer {
    wfc_reader *reader;
    const wfc_folder *folder;
    const struct aiScene *scene;
    const char *lost_materials; /* the first .mtl that could not be read */
    bool has_materials;         /* some .mtl was read */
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

/* A glTF names files by URI, in which "%20" is a space. The mesh's own folder is no part of it. */
static const char *unescaped(wfc_reader *reader, const char *path) {
    const char *slash = strrchr(reader->path, '/');
    const size_t folder = slash ? (size_t)(slash - reader->path) + 1 : 0;
    char *plain = wfc_reader_print(reader, "%s", path);
    if (!plain) {
        return NULL;
    }
    char *end = plain + (strncmp(path, reader->path, folder) == 0 ? folder : 0);
    for (const char *at = end; *at != '\0'; at++) {
        if (*at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            *end++ = (char)strtoul((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        } else {
            *end++ = *at;
        }
    }
    *end = '\0';
    return plain;
}

/* Not every exporter escapes a name, so it is first tried as it stands. */
static bool open_linked(const importer *work, const char *path, wfc_reader *file) {
    const bool opened = wfc_reader_open_named(file, work->folder, path, NULL);
    const char *plain = !opened && strchr(path, '%') ? unescaped(work->reader, path) : NULL;
    if (!plain) {
        return opened;
    }
    wfc_reader_close(file);
    return wfc_reader_open_named(file, work->folder, plain, NULL);
}

static struct aiFile *open_named(struct aiFileIO *system, const char *path, const char *mode) {
    importer *work = (void *)system->UserData;
    const bool materials = wfc_path_has_extension(path, ".mtl");
    open_file *file = calloc(1, sizeof *file);
    (void)mode;
    if (!file) {
        return NULL;
    }
    file->calls = (struct aiFile){
        .ReadProc = read_items, .TellProc = tell, .FileSizeProc = size_of, .SeekProc = seek};
    if (strcmp(path, work->reader->path) == 0) {
        file->reader.bytes = work->reader->bytes;
    } else if (!open_linked(work, path, &file->reader)) {
        if (materials && !work->lost_materials) {
            work->lost_materials = wfc_reader_print(work->reader, "%s", path);
        }
        close_file(system, &file->calls);
        return NULL;
    }
    work->has_materials |= materials;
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
        open_linked(work, path, &file);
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

/* Gives the vertices their places in the texture: from the set of coordinates that the material
 * names, and through its KHR_texture_transform. False if the part lacks that set. */
static bool map_texture(const importer *work, const struct aiMesh *part, wfc_vertex *vertices) {
    const struct aiMaterial *material = work->scene->mMaterials[part->mMaterialIndex];
    int set = 0;
    work->aiGetMaterialIntegerArray(material, AI_MATKEY_UVWSRC_DIFFUSE(0), &set, NULL);
    if (set < 0 || set >= AI_MAX_NUMBER_OF_TEXTURECOORDS || !part->mTextureCoords[set]) {
        return false;
    }
    ai_real found[] = {0, 0, 1, 1, 0}; /* an aiUVTransform: its move, scale and turn */
    unsigned count = WFC_COUNT_OF(found);
    work->aiGetMaterialFloatArray(material, AI_MATKEY_UVTRANSFORM_DIFFUSE(0), found, &count);
    /* Assimp has v upwards, and turns about the centre. glTF has neither. */
    const float *scale = found + 2;
    const float cosine = cosf(found[4]);
    const float sine = -sinf(found[4]);
    const float offset[2] = {found[0] - scale[0] * (1 + sine - cosine) / 2,
                             1 - found[1] - scale[1] * (3 - sine - cosine) / 2};
    for (uint32_t i = 0; i < part->mNumVertices; i++) {
        const float u = scale[0] * part->mTextureCoords[set][i].x;
        const float v = scale[1] * (1 - part->mTextureCoords[set][i].y);
        vertices[i].uv[0] = offset[0] + cosine * u + sine * v;
        vertices[i].uv[1] = offset[1] + cosine * v - sine * u;
    }
    return true;
}

static void read_material(const importer *work, const struct aiMesh *part, wfc_vertex *vertices,
                          wfc_surface *surface) {
    const struct aiMaterial *material = work->scene->mMaterials[part->mMaterialIndex];
    memcpy(surface->color, (float[]){1, 1, 1, 1}, sizeof surface->color);
    surface->roughness = 1;
    read_numbers(work, material, "$clr.diffuse", surface->color, 3);
    read_numbers(work, material, "$mat.opacity", &surface->color[3], 1);
    read_numbers(work, material, "$mat.metallicFactor", &surface->metallic, 1);
    read_numbers(work, material, "$mat.roughnessFactor", &surface->roughness, 1);
    surface->texture =
        map_texture(work, part, vertices) ? read_texture(work, material) : (wfc_bytes){0};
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
    const struct aiColor4D color =
        part->mColors[0] ? part->mColors[0][index] : (struct aiColor4D){1, 1, 1, 1};
    const float length = sqrtf(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);
    wfc_vertex vertex = {{at.x, at.y, at.z}, {0}, {0}, {color.r, color.g, color.b, color.a}};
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

/* Assimp applies a node's mirroring to its vertices and normals, but not to the order of corners. A
 * viewer would then take the triangle's back for its front, and light it from behind. */
static void face_the_normals(const wfc_vertex *vertices, uint32_t corners[3]) {
    const float *a = vertices[corners[0]].position;
    const float *b = vertices[corners[1]].position;
    const float *c = vertices[corners[2]].position;
    bool opposed = true;
    for (uint32_t k = 0; k < 3; k++) {
        float facing = 0;
        for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
            const uint32_t i = (axis + 1) % WFC_AXES;
            const uint32_t j = (axis + 2) % WFC_AXES;
            facing += vertices[corners[k]].normal[axis] *
                      ((b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i]));
        }
        opposed = opposed && facing < 0;
    }
    if (opposed) {
        memcpy(corners, (uint32_t[]){corners[0], corners[2], corners[1]}, 3 * sizeof *corners);
    }
}

/* Assimp gives an alpha of 0 to colours that were stored with none. */
static void restore_alpha(wfc_vertex *vertices, uint32_t count) {
    bool clear = true;
    for (uint32_t i = 0; clear && i < count; i++) {
        clear = vertices[i].color[3] == 0;
    }
    for (uint32_t i = 0; clear && i < count; i++) {
        vertices[i].color[3] = 1;
    }
}

/* Keeps each different vertex once. Assimp's own step for this joins vertices of different colours.
 * Points and lines give vertices, which mark sockets, but no corners. */
static void read_faces(wfc_reader *reader, const struct aiMesh *part, const wfc_vertex *vertices,
                       wfc_surface *surface) {
    wfc_interner different = {.pool = reader->pool};
    uint32_t *corners = wfc_reader_array(reader, part->mNumFaces, 3 * sizeof *corners);
    for (uint32_t i = 0; corners && i < part->mNumFaces; i++) {
        const struct aiFace *face = &part->mFaces[i];
        for (uint32_t k = 0; k < face->mNumIndices && k < 3; k++) {
            if (!wfc_reader_intern(reader, &different, (const char *)&vertices[face->mIndices[k]],
                                   sizeof *vertices, &corners[surface->corner_count + k])) {
                return;
            }
        }
        surface->corner_count += face->mNumIndices == 3 ? 3 : 0;
    }
    wfc_vertex *kept = corners ? wfc_reader_array(reader, different.count, sizeof *kept) : NULL;
    for (uint32_t i = 0; kept && i < different.count; i++) {
        memcpy(&kept[i], different.keys[i], sizeof *kept);
    }
    for (uint32_t i = 0; kept && i < surface->corner_count; i += 3) {
        face_the_normals(kept, corners + i);
    }
    surface->vertices = kept;
    surface->vertex_count = different.count;
    surface->corners = corners;
}

static bool read_surface(const importer *work, const struct aiMesh *part, wfc_surface *surface) {
    wfc_reader *reader = work->reader;
    wfc_vertex *vertices = NULL;
    size_t capacity = 0;
    *surface = (wfc_surface){.has_normals = true, .has_colors = part->mColors[0] != NULL};
    if (!wfc_reader_reserve(reader, &vertices, &capacity, part->mNumVertices, sizeof *vertices)) {
        return false;
    }
    for (uint32_t i = 0; i < part->mNumVertices; i++) {
        vertices[i] = vertex_of(part, i, &surface->has_normals);
        const float *at = vertices[i].position;
        if (!(fabsf(at[0]) + fabsf(at[1]) + fabsf(at[2]) <= WFC_MAX_MESH_COORDINATE)) {
            return WFC_FAIL(reader, 0, "a vertex is further from the origin than the limit of %d",
                            WFC_MAX_MESH_COORDINATE);
        }
    }
    restore_alpha(vertices, part->mNumVertices);
    read_material(work, part, vertices, surface);
    read_faces(reader, part, vertices, surface);
    wfc_pool_free(reader->pool, vertices);
    return reader->status == WFC_OK;
}

static bool read_scene(const importer *work, wfc_mesh *mesh) {
    const struct aiScene *scene = work->scene;
    wfc_surface *surfaces = wfc_reader_array(work->reader, scene->mNumMeshes, sizeof *surfaces);
    *mesh = (wfc_mesh){surfaces, scene->mNumMeshes};
    uint64_t vertex_count = 0;
    for (uint32_t i = 0; surfaces && i < scene->mNumMeshes; i++) {
        if (!read_surface(work, scene->mMeshes[i], &surfaces[i])) {
            return false;
        }
        vertex_count += surfaces[i].vertex_count;
        if (vertex_count > WFC_MAX_MESH_VERTICES) {
            return WFC_FAIL(work->reader, 0, "more than the limit of %d vertices",
                            WFC_MAX_MESH_VERTICES);
        }
    }
    return surfaces != NULL;
}

bool wfc_parse_mesh(wfc_reader *reader, const wfc_folder *folder, wfc_mesh *mesh) {
    importer work = {.reader = reader, .folder = folder};
    const wfc_symbol symbols[] = {WFC_SYMBOL(work, aiImportFileEx),
                                  WFC_SYMBOL(work, aiGetErrorString),
                                  WFC_SYMBOL(work, aiReleaseImport),
                                  WFC_SYMBOL(work, aiGetMaterialFloatArray),
                                  WFC_SYMBOL(work, aiGetMaterialIntegerArray),
                                  WFC_SYMBOL(work, aiGetMaterialString)};
    if (!wfc_check_mesh_file(reader) ||
        !wfc_reader_nested(
            reader,
            wfc_load_library(WFC_ASSIMP_LIBRARY, symbols, WFC_COUNT_OF(symbols), reader->error),
            (wfc_origin){reader->path, 0})) {
        return false;
    }
    struct aiFileIO files = {open_named, close_file, (char *)&work};
    work.scene = work.aiImportFileEx(reader->path,
                                     aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                                         aiProcess_PreTransformVertices,
                                     &files);
    if (!work.scene) {
        return WFC_FAIL(reader, 0, "not a valid mesh: %s", work.aiGetErrorString());
    }
    if (work.lost_materials && !work.has_materials) {
        WFC_WARN(reader, 0, "its materials, \"%.200s\", are missing, so it is grey",
                 work.lost_materials);
    }
    const bool read = read_scene(&work, mesh);
    work.aiReleaseImport(work.scene);
    return read;
}
