/* Choosing an output's writer. */
#include "formats/grids/write_text.h"
#include "formats/render/instances.h"
#include "support/origin.h"

typedef enum format {
    FORMAT_CSV,
    FORMAT_TEXT,
    FORMAT_PNG,
    FORMAT_VOX,
    FORMAT_TMX,
    FORMAT_GLTF,
    FORMAT_GLB,
    FORMAT_PLACEMENTS,
    FORMAT_COUNT,
} format;

static wfc_status choose_format(const wfc_document *document, const char *path, format *chosen,
                                wfc_error *error) {
    static const char *const EXTENSIONS[FORMAT_COUNT] = {".csv", ".txt",  ".png", ".vox",
                                                         ".tmx", ".gltf", ".glb", ".json"};
    const wfc_grid_kind kind = document->ruleset.grid;
    *chosen = FORMAT_CSV;
    while (*chosen < FORMAT_COUNT && !wfc_path_has_extension(path, EXTENSIONS[*chosen])) {
        ++*chosen;
    }
    if (*chosen == FORMAT_COUNT) {
        return WFC_REFUSE(
            error, "%s: an output must end in .csv, .txt, .png, .vox, .tmx, .gltf, .glb or .json",
            path);
    }
    const bool solid = *chosen == FORMAT_VOX || *chosen == FORMAT_GLTF || *chosen == FORMAT_GLB;
    if (solid && kind != WFC_GRID_SQUARE && kind != WFC_GRID_CUBE) {
        return WFC_REFUSE(error, "%s: a %s model needs a cube or square grid", path,
                          EXTENSIONS[*chosen]);
    }
    if (*chosen == FORMAT_VOX && document->art->solids == WFC_SOLIDS_MESHES) {
        return WFC_REFUSE(error, "%s: these tiles are meshes, not voxels; write a .glb", path);
    }
    if (*chosen == FORMAT_PLACEMENTS && kind == WFC_GRID_GRAPH) {
        return WFC_REFUSE(error, "%s: a graph's cells have no places to list; write a .csv", path);
    }
    if (*chosen == FORMAT_TMX && (!document->art->map || document->art->map->tileset_count == 0)) {
        return WFC_REFUSE(error, "%s: a .tmx map needs rules from a Tiled tileset or map", path);
    }
    return WFC_OK;
}

wfc_status wfc_prepare_output(wfc_document *document, const char *path, wfc_error *error) {
    format chosen = FORMAT_CSV;
    WFC_TRY(choose_format(document, path, &chosen, error));
    const bool unmeasured = chosen == FORMAT_TMX && document->art->map->cell[0] == 0;
    if (unmeasured || (chosen == FORMAT_PNG && document->ruleset.grid != WFC_GRID_GRAPH)) {
        WFC_TRY(wfc_load_images(document, error));
    }
    return wfc_spare_sources(document->art->folder.store, path, error);
}

wfc_status wfc_output_fits(const wfc_document *document, const uint32_t size[WFC_AXES],
                           const char *path, wfc_error *error) {
    format chosen = FORMAT_CSV;
    WFC_TRY(choose_format(document, path, &chosen, error));
    const wfc_sample *sample = document->ruleset.sample;
    const wfc_scene scene = {.document = document, .output.size = {size[0], size[1], size[2]}};
    wfc_staged_scene stage = {.scene = &scene,
                              .path = path,
                              .error = error,
                              .kind = document->ruleset.grid,
                              .flat = sample != NULL,
                              .pixels = sample && !sample->raster.names};
    if ((chosen == FORMAT_GLTF || chosen == FORMAT_GLB) &&
        (uint64_t)size[0] * size[1] * size[2] > WFC_MAX_INSTANCES) {
        return WFC_REFUSE(error, "%s: a glTF scene has at most %d cells; write a .csv instead",
                          path, WFC_MAX_INSTANCES);
    }
    if (chosen == FORMAT_PNG && stage.kind != WFC_GRID_GRAPH &&
        document->art->solids == WFC_SOLIDS_NONE) {
        return document->art->drawn_as_map ? wfc_map_picture_fits(&stage)
                                           : wfc_picture_fits(&stage);
    }
    return chosen == FORMAT_VOX ? wfc_vox_fits(&stage) : WFC_OK;
}

static wfc_status draw(wfc_staged_scene *stage) {
    const wfc_art *art = stage->scene->document->art;
    if (art->drawn_as_map && !stage->pixels) {
        return wfc_write_map_picture(stage);
    }
    if (art->solids != WFC_SOLIDS_NONE && !stage->pixels) {
        return wfc_write_solid_picture(stage);
    }
    return stage->kind == WFC_GRID_GRAPH ? wfc_write_graph_picture(stage)
                                         : wfc_write_picture(stage);
}

static wfc_status write_staged(wfc_staged_scene *stage, format chosen) {
    switch (chosen) {
    case FORMAT_PNG:
        return draw(stage);
    case FORMAT_VOX:
        return wfc_write_vox(stage);
    case FORMAT_TMX:
        return wfc_write_tmx(stage);
    case FORMAT_PLACEMENTS:
        return wfc_write_placements(stage);
    default:
        return wfc_write_gltf(stage, chosen == FORMAT_GLB);
    }
}

static wfc_status write_scene(const char *path, const wfc_scene *scene, wfc_error *error) {
    format chosen = FORMAT_CSV;
    WFC_TRY(choose_format(scene->document, path, &chosen, error));
    WFC_TRY(wfc_spare_sources(scene->document->art->folder.store, path, error));
    if (chosen == FORMAT_CSV || chosen == FORMAT_TEXT) {
        return (chosen == FORMAT_CSV ? wfc_write_csv : wfc_write_mxgmn_text)(path, scene, error);
    }
    wfc_staged_scene stage;
    wfc_status status = wfc_stage_open(&stage, path, scene, error);
    if (status == WFC_OK) {
        status = write_staged(&stage, chosen);
    }
    wfc_stage_close(&stage);
    return status;
}

wfc_status wfc_write_output(const char *path, const wfc_scene *scene, wfc_error *error) {
    if (!wfc_scene_stopped(scene)) {
        /* A writer that is stopped fails as it does for want of memory. */
        const wfc_status status = write_scene(path, scene, error);
        if (status != WFC_NO_MEMORY || !wfc_scene_stopped(scene)) {
            return status;
        }
    }
    wfc_error_set(error, "interrupted; %s is left as it was", path);
    return WFC_GAVE_UP;
}
