/* Solutions as text: CSV, and mxgmn's lists of names. */
#include "formats/color.h"
#include "formats/stage.h"
#include "support/error.h"

#include <stdlib.h>
#include <string.h>

enum {
    BUFFER_SIZE = 1 << 16,
};

/* Each name is quoted once, and cells are then copied from here. */
typedef struct fields {
    char *text;
    size_t size;
    size_t *starts; /* by name, and then the end */
} fields;

static bool encode_names(const wfc_raster *output, fields *names) {
    FILE *stream = open_memstream(&names->text, &names->size);
    names->starts = calloc(output->name_count + 1, sizeof *names->starts);
    for (uint32_t i = 0; stream && names->starts && i < output->name_count; i++) {
        wfc_csv_write_field(stream, output->names[i]);
        names->starts[i + 1] = (size_t)ftell(stream);
    }
    const bool written = stream && !ferror(stream);
    return stream && fclose(stream) == 0 && written && names->starts;
}

/* Gathers short pieces, since a call to stdio for each cell would cost more than solving it. */
typedef struct buffer {
    FILE *stream;
    size_t used;
    char bytes[BUFFER_SIZE];
} buffer;

static void flush(buffer *out) {
    fwrite(out->bytes, 1, out->used, out->stream);
    out->used = 0;
}

static inline void put(buffer *out, const char *text, size_t length) {
    if (length > BUFFER_SIZE - out->used) {
        flush(out);
        fwrite(text, 1, length, out->stream);
    } else {
        memcpy(out->bytes + out->used, text, length);
        out->used += length;
    }
}

static void put_cell(buffer *out, const wfc_raster *output, const fields *names, size_t cell) {
    const uint32_t value = output->values[cell];
    if (output->names) {
        put(out, names->text + names->starts[value],
            names->starts[value + 1] - names->starts[value]);
    } else {
        char text[WFC_COLOR_TEXT_SIZE];
        wfc_color_format(value, text);
        put(out, text, strlen(text));
    }
}

static void put_grid(buffer *out, const wfc_raster *output, const fields *names, bool mxgmn) {
    const uint32_t *size = output->size;
    for (size_t row = 0; row < (size_t)size[1] * size[2]; row++) {
        if (row > 0 && row % size[1] == 0) {
            put(out, "\n", 1);
        }
        for (uint32_t x = 0; x < size[0]; x++) {
            put_cell(out, output, names, row * size[0] + x);
            if (mxgmn) {
                put(out, ", ", 2);
            } else if (x + 1 < size[0]) {
                put(out, ",", 1);
            }
        }
        put(out, "\n", 1);
    }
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

static wfc_status write_text(const char *path, const wfc_scene *scene, bool mxgmn,
                             wfc_error *error) {
    fields names = {0};
    wfc_file_writer file;
    const wfc_status status = encode_names(&scene->output, &names)
                                  ? wfc_file_begin(&file, path, error)
                                  : wfc_out_of_memory(error);
    if (status == WFC_OK && scene->document->ruleset.grid == WFC_GRID_GRAPH) {
        put_nodes(file.stream, scene);
    } else if (status == WFC_OK) {
        buffer out = {.stream = file.stream};
        put_grid(&out, &scene->output, &names, mxgmn);
        flush(&out);
    }
    free(names.text);
    free(names.starts);
    return status == WFC_OK ? wfc_file_commit(&file, error) : status;
}

wfc_status wfc_write_csv(const char *path, const wfc_scene *scene, wfc_error *error) {
    return write_text(path, scene, false, error);
}

wfc_status wfc_write_mxgmn_text(const char *path, const wfc_scene *scene, wfc_error *error) {
    return write_text(path, scene, true, error);
}
