#include "host/pictures.h"

#include "host/text.h"
#include "support/origin.h"

static wfc_status write_scaled(const char *path, const wfc_raster *picture, uint32_t side,
                               wfc_error *error) {
    const uint32_t *size = picture->size;
    const uint32_t scale = side / (size[0] > size[1] ? size[0] : size[1]);
    if (scale < 2) {
        return WFC_OK;
    }
    const uint32_t width = size[0] * scale;
    const uint32_t height = size[1] * scale;
    wfc_pool pool = wfc_unfailing_pool();
    uint32_t *pixels = wfc_pool_array(&pool, width, height * sizeof *pixels);
    for (uint32_t i = 0; i < width * height; i++) {
        pixels[i] = picture->values[i % width / scale + i / width / scale * size[0]];
    }
    const wfc_status status =
        wfc_write_png(path, &(wfc_raster){.size = {width, height, 1}, .values = pixels}, error);
    wfc_pool_release(&pool);
    return status;
}

wfc_status wfc_write_enlarged(const char *path, wfc_document *document, const wfc_scene *scene,
                              uint32_t side, wfc_error *error) {
    WFC_TRY(wfc_prepare_output(document, path, error));
    WFC_TRY(wfc_write_output(path, scene, error));
    wfc_store *store = wfc_store_create();
    if (store == NULL) {
        return wfc_out_of_memory(error);
    }
    wfc_raster picture;
    wfc_status status = wfc_read_output(store, (wfc_input){.path = path}, &(wfc_ruleset){0},
                                        &(wfc_request){0}, &picture, error);
    status = status == WFC_OK ? write_scaled(path, &picture, side, error) : status;
    wfc_store_destroy(store);
    return status;
}

void wfc_begin_svg(FILE *stream, size_t width, size_t height, uint32_t font_size) {
    fprintf(
        stream,
        "<svg xmlns='http://www.w3.org/2000/svg' width='%zu' height='%zu' font-family='sans-serif' "
        "font-size='%u' fill='#1c2430'>\n<rect width='100%%' height='100%%' fill='white'/>\n",
        width, height, font_size);
}
