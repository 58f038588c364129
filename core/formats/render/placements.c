/* A plain list of which tile goes where, for an engine that has the art already. */
#include "formats/render/instances.h"
#include "formats/syntax/write_json.h"
#include "support/origin.h"

enum {
    VERSION = 1,
};

static json_t *placement_of(const wfc_instances *instances, size_t cell) {
    const wfc_instance *kind = &instances->kinds[instances->values[cell]];
    const uint32_t *size = instances->stage->scene->output.size;
    const bool has_parts = kind->entry && kind->entry->tile->part_count > 0;
    double position[WFC_AXES];
    wfc_instance_position(instances, cell, position);
    return json_pack("{ss ss so* s[iii] so so s[iii]}", "tile", kind->tile, "name", kind->name,
                     "part", has_parts ? json_integer(kind->entry->part) : NULL, "cell",
                     (int)(cell % size[0]), (int)(cell / size[0] % size[1]),
                     (int)(cell / size[0] / size[1]), "position",
                     wfc_json_numbers(position, WFC_AXES), "rotation",
                     wfc_json_numbers(kind->rotation, 4), "scale", kind->mirrored ? -1 : 1, 1, 1);
}

wfc_status wfc_write_placements(wfc_stage *stage) {
    const uint32_t *size = stage->scene->output.size;
    wfc_instances instances;
    wfc_file_writer file;
    WFC_TRY(wfc_find_instances(stage, false, &instances));
    WFC_TRY(wfc_file_begin(&file, stage->path, stage->error));
    wfc_json_stream out = {file.stream, false};
    wfc_json_put(&out, "{\"version\": ", json_integer(VERSION));
    wfc_json_put(&out,
                 ", \"size\": ", json_pack("[iii]", (int)size[0], (int)size[1], (int)size[2]));
    fputs(", \"placements\": [", file.stream);
    for (size_t cell = 0, count = 0; cell < stage->cell_count && !out.failed; cell++) {
        if (instances.kinds[instances.values[cell]].name) {
            wfc_json_put_item(&out, count++, placement_of(&instances, cell));
        }
        out.failed |= wfc_scene_stopped(stage->scene);
    }
    fputs("]}\n", file.stream);
    return wfc_file_finish(&file, out.failed ? wfc_out_of_memory(stage->error) : WFC_OK,
                           stage->error);
}
