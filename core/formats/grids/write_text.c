#include "formats/grids/write_text.h"

#include "formats/syntax/color.h"
#include "formats/syntax/text_buffer.h"
#include "support/origin.h"

#include <stdlib.h>
#include <string.h>

/* Each name is quoted once, with the separator after it, and cells are then copied from here. */
typedef struct fields {
    const char *separator;
    char *text;
    size_t size;
    size_t *starts; /* by name, and then the end */
} fields;

static bool encode_names(const wfc_raster *raster, fields *names) {
    FILE *stream = open_memstream(&names->text, &names->size);
    names->starts = calloc(raster->name_count + 1, sizeof *names->starts);
    for (uint32_t i = 0; stream && names->starts && i < raster->name_count; i++) {
        wfc_csv_write_field(stream, raster->names[i]);
        fputs(names->separator, stream);
        names->starts[i + 1] = (size_t)ftell(stream);
    }
    const bool written = stream && !ferror(stream);
    return stream && fclose(stream) == 0 && written && names->starts;
}

static void put_row(wfc_text_buffer *out, const wfc_raster *raster, const fields *names,
                    size_t row) {
    const uint32_t *values = raster->values + row * raster->size[0];
    const size_t separator_size = strlen(names->separator);
    for (uint32_t x = 0; x < raster->size[0]; x++) {
        const size_t omitted = x + 1 < raster->size[0] ? 0 : separator_size;
        if (raster->names) {
            const size_t *start = &names->starts[values[x]];
            wfc_text_put_bytes(out, names->text + start[0], start[1] - start[0] - omitted);
        } else {
            char text[WFC_COLOR_TEXT_SIZE];
            wfc_text_put_bytes(out, text, wfc_color_format(values[x], text));
            wfc_text_put_bytes(out, names->separator, separator_size - omitted);
        }
    }
}

bool wfc_write_fields(FILE *stream, const wfc_scene *scene, const wfc_raster *raster,
                      wfc_punctuation marks) {
    fields names = {.separator = marks.in_row};
    const bool encoded = encode_names(raster, &names);
    const size_t rows = (size_t)raster->size[1] * raster->size[2];
    wfc_text_buffer out = {.stream = stream};
    for (size_t row = 0; encoded && row < rows && !wfc_scene_stopped(scene); row++) {
        if (row > 0 && row % raster->size[1] == 0) {
            wfc_text_put(&out, "\n");
        }
        put_row(&out, raster, &names, row);
        wfc_text_put(&out, row + 1 < rows ? marks.row_end : marks.grid_end);
    }
    wfc_text_flush(&out);
    free(names.text);
    free(names.starts);
    return encoded && !wfc_scene_stopped(scene);
}

static void put_nodes(FILE *stream, const wfc_scene *scene) {
    fputs("node,tile\n", stream);
    for (uint32_t node = 0; node < scene->output.size[0]; node++) {
        if (scene->graph && scene->graph->nodes) {
            wfc_csv_write_field(stream, scene->graph->nodes[node]);
        } else {
            fprintf(stream, "%u", node);
        }
        fputc(',', stream);
        wfc_csv_write_field(stream, scene->output.names[scene->output.values[node]]);
        fputc('\n', stream);
    }
}

static wfc_status write_text(const char *path, const wfc_scene *scene, wfc_punctuation marks,
                             wfc_error *error) {
    wfc_file_writer file;
    WFC_TRY(wfc_file_begin(&file, path, error));
    if (scene->document->ruleset.grid == WFC_GRID_GRAPH) {
        put_nodes(file.stream, scene);
    } else if (!wfc_write_fields(file.stream, scene, &scene->output, marks)) {
        wfc_file_abandon(&file);
        return wfc_out_of_memory(error);
    }
    return wfc_file_commit(&file, error);
}

wfc_status wfc_write_csv(const char *path, const wfc_scene *scene, wfc_error *error) {
    return write_text(path, scene, (wfc_punctuation){",", "\n", "\n"}, error);
}

wfc_status wfc_write_mxgmn_text(const char *path, const wfc_scene *scene, wfc_error *error) {
    return write_text(path, scene, (wfc_punctuation){", ", ", \n", ", \n"}, error);
}
