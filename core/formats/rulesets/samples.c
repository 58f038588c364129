#include "formats/rulesets/samples.h"

#include "formats/grids/rasters.h"
#include "formats/syntax/png.h"
#include "formats/syntax/vox.h"
#include "rules/box.h"

#include <string.h>

/* Names are numbered as the cells meet them, so those that no cell has are left out. */
static bool share_names(wfc_reader *reader, wfc_interner *shared, wfc_raster *example) {
    const size_t count = wfc_box_volume(example->size);
    uint32_t *values = wfc_reader_array(reader, count, sizeof *values);
    uint32_t *numbers = wfc_reader_array(reader, example->name_count, sizeof *numbers); /* plus 1 */
    for (size_t cell = 0; values && numbers && cell < count; cell++) {
        const char *name = example->names[example->values[cell]];
        uint32_t *number = &numbers[example->values[cell]];
        if (*number == 0) {
            if (!wfc_reader_intern(reader, shared, name, strlen(name), number)) {
                return false;
            }
            ++*number;
        }
        values[cell] = *number - 1;
    }
    example->values = values;
    return values && numbers;
}

bool wfc_examples_add(wfc_examples *examples, wfc_raster example) {
    wfc_reader *reader = examples->reader;
    if ((example.names && !share_names(reader, &examples->document->art->sample_names, &example)) ||
        !wfc_reader_reserve(reader, &examples->rasters, &examples->capacity, examples->count + 1,
                            sizeof example)) {
        return false;
    }
    examples->rasters[examples->count++] = example;
    return true;
}

bool wfc_examples_read(wfc_examples *examples,
                       bool (*read)(wfc_examples *examples, wfc_reader *file, void *context),
                       void *context) {
    wfc_reader *reader = examples->reader;
    const wfc_art *art = examples->document->art;
    read(examples, reader, context);
    for (size_t i = 0; reader->status == WFC_OK && i < art->options.sample_count; i++) {
        wfc_reader file;
        if (wfc_reader_open_source(&file, art->folder.store, art->options.samples[i],
                                   reader->error)) {
            read(examples, &file, context);
        }
        wfc_reader_nested(reader, wfc_reader_close(&file), (wfc_origin){0});
    }
    return reader->status == WFC_OK;
}

wfc_sample *wfc_examples_finish(wfc_examples *examples) {
    wfc_document *document = examples->document;
    const wfc_read_options *options = &document->art->options;
    const wfc_interner *names = &document->art->sample_names;
    wfc_sample *sample = wfc_reader_array(examples->reader, 1, sizeof *sample);
    if (!sample || examples->count == 0) {
        return NULL;
    }
    for (size_t i = 0; i < examples->count; i++) {
        examples->rasters[i].names = names->keys;
        examples->rasters[i].name_count = names->count;
    }
    *sample = (wfc_sample){.raster = examples->rasters[0],
                           .pattern = options->pattern,
                           .symmetry = options->symmetry,
                           .wrap = options->wrap,
                           .ground = options->ground,
                           .others = examples->rasters + 1,
                           .other_count = (uint32_t)examples->count - 1};
    document->ruleset.sample = sample;
    document->ruleset.grid = sample->raster.size[2] > 1 ? WFC_GRID_CUBE : WFC_GRID_SQUARE;
    return sample;
}

static bool parse_table(wfc_reader *file, const wfc_read_options *options, wfc_raster *example) {
    if (!wfc_parse_sample_raster(file, example)) {
        return false;
    }
    const uint32_t *size = example->size;
    if (size[2] > 1 && !options->expect_layers) {
        WFC_WARN(file, example->lines[size[1] - 1] + 1,
                 "this blank row starts a new layer, so the sample was read as a cube of "
                 "%ux%ux%u; remove the row if it is flat, or give a size with a depth",
                 size[0], size[1], size[2]);
    }
    return true;
}

static bool read_example(wfc_examples *examples, wfc_reader *file, void *context) {
    const wfc_read_options *options = &examples->document->art->options;
    const char *extension = strrchr(examples->reader->path, '.');
    wfc_raster example = {0};
    (void)context;
    if (!wfc_path_has_extension(file->path, extension)) {
        return WFC_FAIL(file, 0, "a further sample must be a %s file, as the first is", extension);
    }
    if (wfc_path_has_extension(file->path, ".csv")) {
        parse_table(file, options, &example);
    } else if (wfc_path_has_extension(file->path, ".vox")) {
        wfc_parse_vox(file, &example, NULL);
    } else if (wfc_parse_png(file, WFC_PNG_COMPARED, &example) && options->tile_size == 0) {
        wfc_warn_of_image(file, &example);
    }
    if (file->status == WFC_OK && examples->count > 0 &&
        (example.size[2] > 1) != (examples->rasters[0].size[2] > 1)) {
        return WFC_FAIL(file, 0, "one of this sample and the first has layers, and the other none");
    }
    return file->status == WFC_OK && wfc_examples_add(examples, example);
}

bool wfc_parse_sample(wfc_reader *reader, wfc_document *document) {
    wfc_examples examples = {.reader = reader, .document = document};
    const bool cut =
        document->art->options.tile_size > 0 && wfc_path_has_extension(reader->path, ".png");
    if (!wfc_examples_read(&examples, read_example, NULL)) {
        return false;
    }
    wfc_sample *sample = (cut ? wfc_learn_screenshots : wfc_examples_finish)(&examples);
    if (sample && wfc_path_has_extension(reader->path, ".csv")) {
        wfc_warn_of_names(&examples);
        wfc_warn_of_directions(&examples);
        wfc_fit_pattern_to_blanks(reader, document, sample);
    }
    return sample && wfc_find_ground(reader, document, sample);
}
