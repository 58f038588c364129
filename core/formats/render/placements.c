/* A plain list of which tile goes where, for an engine that has the art already. */
#include "formats/render/instances.h"
#include "formats/syntax/text_buffer.h"
#include "formats/syntax/write_json.h"
#include "rules/box.h"
#include "support/origin.h"

enum {
    VERSION = 1,
};

/* What all placements of one kind say, before and after their place. */
typedef struct description {
    const char *names;
    const char *pose;
} description;

static description describe(wfc_pool *pool, const wfc_instance *kind) {
    const bool has_parts = kind->entry && kind->entry->tile->part_count > 0;
    description made;
    made.names = wfc_json_members(
        pool, json_pack("{ss ss so*}", "tile", kind->tile, "name", kind->name, "part",
                        has_parts ? json_integer(kind->entry->part) : NULL));
    made.pose = wfc_json_members(pool, json_pack("{so s[iii]}", "rotation",
                                                 wfc_json_numbers(kind->rotation, 4), "scale",
                                                 kind->mirrored ? -1 : 1, 1, 1));
    return made;
}

static void put_place(wfc_json_stream *out, wfc_text_buffer *buffer, const double place[WFC_AXES]) {
    char text[WFC_JSON_LIST_SIZE];
    wfc_text_put_bytes(buffer, text, wfc_json_spell_numbers(out, place, WFC_AXES, text));
}

static void put_placements(const wfc_instances *instances, wfc_json_stream *out) {
    wfc_staged_scene *stage = instances->stage;
    description *descriptions =
        wfc_pool_zeroed(&stage->pool, instances->kind_count, sizeof *descriptions);
    uint32_t at[WFC_AXES] = {0};
    wfc_text_buffer buffer = {.stream = out->stream};
    for (size_t cell = 0, count = 0;
         cell < stage->cell_count && !stage->pool.failed && !out->failed; cell++) {
        const wfc_instance *kind = &instances->kinds[instances->values[cell]];
        description *text = &descriptions[instances->values[cell]];
        if (kind->name) {
            double position[WFC_AXES];
            wfc_instance_position(instances, cell, position);
            *text = text->names ? *text : describe(&stage->pool, kind);
            wfc_text_put(&buffer, wfc_json_before_item(count++));
            wfc_text_put(&buffer, "{");
            wfc_text_put(&buffer, text->names);
            wfc_text_put(&buffer, ", \"cell\": ");
            put_place(out, &buffer, (double[]){at[0], at[1], at[2]});
            wfc_text_put(&buffer, ", \"position\": ");
            put_place(out, &buffer, position);
            wfc_text_put(&buffer, ", ");
            wfc_text_put(&buffer, text->pose);
            wfc_text_put(&buffer, "}");
        }
        wfc_box_next(stage->scene->output.size, at);
        out->failed |= at[0] == 0 && wfc_scene_stopped(stage->scene);
    }
    wfc_text_flush(&buffer);
    out->failed |= stage->pool.failed;
}

wfc_status wfc_write_placements(wfc_staged_scene *stage) {
    const uint32_t *size = stage->scene->output.size;
    wfc_instances instances;
    wfc_file_writer file;
    WFC_TRY(wfc_find_instances(stage, false, &instances));
    WFC_TRY(wfc_file_begin(&file, stage->path, stage->error));
    wfc_json_stream out = {.stream = file.stream};
    wfc_json_put(&out, "{\"version\": ", json_integer(VERSION));
    wfc_json_put(&out,
                 ", \"size\": ", json_pack("[iii]", (int)size[0], (int)size[1], (int)size[2]));
    fputs(", \"placements\": [", file.stream);
    put_placements(&instances, &out);
    fputs("]}\n", file.stream);
    return wfc_file_finish(&file, out.failed ? wfc_out_of_memory(stage->error) : WFC_OK,
                           stage->error);
}
