/* Tiles whose art is a mesh or voxels. */
#include "formats/rulesets/document.h"
#include "formats/solids/faces.h"
#include "formats/syntax/vox.h"

#include <math.h>
#include <string.h>

enum {
    MAX_TILE_VOXELS = 64, /* a side; each of 48 orientations is worked out voxel by voxel */
};

static const double DEFAULT_TOLERANCE = 1e-3;
static const double MAX_TOLERANCE = 0.1;

const wfc_raster *wfc_load_voxels(wfc_reader *reader, wfc_art *art, const char *path, uint32_t line,
                                  wfc_raster *numbers) {
    wfc_raster *voxels = path ? wfc_reader_array(reader, 1, sizeof *voxels) : NULL;
    if (!voxels) {
        return NULL;
    }
    wfc_reader file;
    uint32_t *size = art->voxel_size;
    if (wfc_reader_open_named(&file, &art->folder, path, reader->error) &&
        wfc_parse_vox(&file, voxels, numbers)) {
        if (size[0] > 0 && memcmp(size, voxels->size, sizeof voxels->size) != 0) {
            wfc_reader_report(&file, 0, "the model is %ux%ux%u, but those before it are %ux%ux%u",
                              voxels->size[0], voxels->size[1], voxels->size[2], size[0], size[1],
                              size[2]);
        }
        for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
            if (voxels->size[axis] > MAX_TILE_VOXELS) {
                wfc_reader_report(&file, 0, "a tile has at most %d voxels a side, not %u",
                                  MAX_TILE_VOXELS, voxels->size[axis]);
            }
        }
        memcpy(size, voxels->size, sizeof voxels->size);
        art->solids = WFC_SOLIDS_VOXELS;
        art->box =
            (wfc_cell_box){.size = {1, (double)size[2] / size[0], (double)size[1] / size[0]}};
    }
    return wfc_reader_nested(reader, wfc_reader_close(&file), (wfc_origin){reader->path, line})
               ? voxels
               : NULL;
}

static const wfc_mesh *load_mesh(wfc_reader *reader, wfc_art *art, const char *path,
                                 wfc_origin origin) {
    wfc_mesh *mesh = wfc_reader_array(reader, 1, sizeof *mesh);
    if (!mesh) {
        return NULL;
    }
    wfc_reader file;
    art->solids = WFC_SOLIDS_MESHES;
    if (wfc_reader_open_named(&file, &art->folder, path, reader->error)) {
        wfc_parse_mesh(&file, &art->folder, mesh);
    }
    return wfc_reader_nested(reader, wfc_reader_close(&file), origin) ? mesh : NULL;
}

static bool load_solid(wfc_reader *reader, wfc_document *document, const wfc_tile *tile) {
    wfc_art *art = document->art;
    wfc_tile_art *own = wfc_document_tile_art(document, tile);
    const uint32_t line = tile->origin.line;
    if (document->ruleset.grid != WFC_GRID_CUBE || tile->part_count > 0) {
        return WFC_FAIL(reader, line,
                        "a mesh or voxels need \"grid\": \"cube\", and a tile of one cell");
    }
    if (art->solids == (own->meshed ? WFC_SOLIDS_VOXELS : WFC_SOLIDS_MESHES)) {
        return WFC_FAIL(reader, line,
                        "some tiles have meshes and some voxels, and the two never match");
    }
    if (own->meshed) {
        own->mesh = load_mesh(reader, art, own->solid_file, tile->origin);
    } else {
        own->voxels = wfc_load_voxels(reader, art, own->solid_file, line, NULL);
    }
    return reader->status == WFC_OK;
}

static bool read_box(wfc_reader *reader, const wfc_node *cell, wfc_cell_box *box) {
    wfc_point corners[2] = {{{-0.5, -0.5, -0.5}}, {{0.5, 0.5, 0.5}}};
    bool sound = !cell || (cell->kind == WFC_NODE_ARRAY && cell->count == 2 &&
                           cell->first->count == WFC_AXES && cell->first->next->count == WFC_AXES &&
                           wfc_parse_point(reader, cell->first, &corners[0]) &&
                           wfc_parse_point(reader, cell->first->next, &corners[1]));
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        box->size[axis] = corners[1].at[axis] - corners[0].at[axis];
        box->centre[axis] = corners[0].at[axis] + box->size[axis] / 2;
        sound = sound && box->size[axis] * WFC_MAX_MESH_COORDINATE >= 1 &&
                fabs(box->centre[axis]) + box->size[axis] <= WFC_MAX_MESH_COORDINATE;
    }
    return sound ||
           WFC_FAIL(
               reader, cell ? cell->line : 0,
               "cell: expected its least and its greatest corner, as [[-1, 0, -1], [1, 3, 1]]");
}

/* The least and the greatest coordinates of all the meshes. */
static void measure_meshes(const wfc_document *document, double low[WFC_AXES],
                           double high[WFC_AXES]) {
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        low[axis] = INFINITY;
        high[axis] = -INFINITY;
    }
    for (uint32_t t = 0; t < document->ruleset.tile_count; t++) {
        const wfc_mesh *mesh = document->art->tile_art[t].mesh;
        for (uint32_t s = 0; mesh && s < mesh->surface_count; s++) {
            for (size_t i = 0; i < (size_t)mesh->surfaces[s].vertex_count * WFC_AXES; i++) {
                const double at = mesh->surfaces[s].vertices[i / WFC_AXES].position[i % WFC_AXES];
                low[i % WFC_AXES] = fmin(low[i % WFC_AXES], at);
                high[i % WFC_AXES] = fmax(high[i % WFC_AXES], at);
            }
        }
    }
}

/* With the wrong cell, no vertex is on a face and every tile would fit every other. */
static bool check_box(const wfc_profiles *profiles, const wfc_document *document,
                      const wfc_node *cell) {
    double low[WFC_AXES];
    double high[WFC_AXES];
    measure_meshes(document, low, high);
    bool inside = true;
    for (uint32_t axis = 0; axis < WFC_AXES; axis++) {
        inside = inside && fmax(-low[axis], high[axis]) <= 0.5 + MAX_TOLERANCE;
    }
    if (!cell && !inside) {
        return WFC_FAIL(
            profiles->reader, 0,
            "the meshes reach from [%g, %g, %g] to [%g, %g, %g], beyond a cell of size 1 "
            "round the origin; give the cell's two corners as \"cell\"",
            low[0], low[1], low[2], high[0], high[1], high[2]);
    }
    if (profiles->count == 0) {
        WFC_WARN(profiles->reader, cell ? cell->line : 0,
                 "no socket comes from a vertex on a face of the \"cell\"; the meshes reach from "
                 "[%g, %g, %g] to [%g, %g, %g]",
                 low[0], low[1], low[2], high[0], high[1], high[2]);
    }
    return true;
}

static bool give_sockets(wfc_profiles *profiles, wfc_tile *tile, const wfc_tile_art *own) {
    wfc_reader *reader = profiles->reader;
    const double *size = profiles->box.size;
    const double slack = size[0] * profiles->tolerance;
    if ((tile->variants & WFC_VARIANTS_ROTATE && fabs(size[0] - size[2]) > slack) ||
        (tile->variants == WFC_VARIANTS_CUBE && fabs(size[0] - size[1]) > slack)) {
        return WFC_FAIL(
            reader, tile->origin.line,
            "tile \"%s\" would not fit its cell once turned, since the cell's sides differ",
            tile->name);
    }
    for (uint32_t part = 0; part < tile->part_count; part++) {
        for (wfc_face face = 0; face < WFC_MAX_FACES; face++) {
            if (tile->parts[part].sockets[face].columns == 0) {
                return WFC_FAIL(
                    reader, tile->origin.line,
                    "among meshes or voxels, a tile with parts needs \"sockets\", such as \"air\"");
            }
        }
    }
    for (wfc_face face = 0; tile->part_count == 0 && face < WFC_MAX_FACES; face++) {
        wfc_socket *socket = &tile->body.sockets[face];
        if (socket->columns > 0) {
            continue;
        }
        *socket = wfc_air_socket();
        if ((own->mesh && !wfc_mesh_socket(profiles, tile, own->mesh, face, socket)) ||
            (own->voxels && !wfc_voxel_socket(reader, own->voxels, face, socket))) {
            return false;
        }
    }
    return true;
}

static bool read_settings(const wfc_node *root, wfc_art *art, wfc_profiles *profiles) {
    wfc_reader *reader = profiles->reader;
    const wfc_node *cell = wfc_node_child(root, "cell");
    const wfc_node *tolerance = wfc_node_child(root, "tolerance");
    const wfc_node *given = cell ? cell : tolerance;
    if (art->solids != WFC_SOLIDS_MESHES) {
        return !given ||
               WFC_FAIL(reader, given->line, "\"%s\" is for tiles with a \"mesh\"", given->name);
    }
    if (tolerance && wfc_node_number(reader, tolerance, &profiles->tolerance) &&
        !(profiles->tolerance >= 1e-6 && profiles->tolerance <= MAX_TOLERANCE)) {
        return WFC_FAIL(reader, tolerance->line,
                        "tolerance: expected a share of the cell, from 0.000001 to %g",
                        MAX_TOLERANCE);
    }
    return reader->status == WFC_OK && read_box(reader, cell, &art->box);
}

bool wfc_parse_solids(wfc_reader *reader, const wfc_node *root, wfc_document *document) {
    wfc_art *art = document->art;
    const uint32_t count = document->ruleset.tile_count;
    for (uint32_t i = 0; i < count; i++) {
        if (art->tile_art[i].solid_file && !load_solid(reader, document, &art->tiles[i])) {
            return false;
        }
    }
    wfc_profiles profiles = {reader, .tolerance = DEFAULT_TOLERANCE,
                             .face_names = wfc_face_names(WFC_GRID_CUBE)};
    if (!read_settings(root, art, &profiles) || art->solids == WFC_SOLIDS_NONE) {
        return reader->status == WFC_OK;
    }
    profiles.box = art->box;
    const wfc_tile *written = wfc_pool_copy(reader->pool, art->tiles, count, sizeof *written);
    if (!written) {
        wfc_reader_out_of_memory(reader);
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (!give_sockets(&profiles, &art->tiles[i], &art->tile_art[i])) {
            return false;
        }
    }
    for (uint32_t i = 0; i < count * WFC_MAX_FACES; i++) {
        const wfc_tile *tile = &written[i / WFC_MAX_FACES];
        const wfc_mesh *mesh = art->tile_art[i / WFC_MAX_FACES].mesh;
        const wfc_face face = i % WFC_MAX_FACES;
        if (mesh && tile->body.sockets[face].columns == 0 &&
            !wfc_check_mesh_face(&profiles, tile, mesh, face)) {
            return false;
        }
    }
    return art->solids != WFC_SOLIDS_MESHES ||
           check_box(&profiles, document, wfc_node_child(root, "cell"));
}
