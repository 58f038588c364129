#include "formats/solids/faces.h"
#include "formats/syntax/color.h"
#include "rules/box.h"

#include <string.h>

bool wfc_voxel_socket(wfc_reader *reader, const wfc_raster *voxels, wfc_face face,
                      wfc_socket *socket) {
    const uint32_t columns = voxels->size[wfc_face_axis(face, 0)];
    const uint32_t rows = voxels->size[wfc_face_axis(face, 1)];
    const char **labels = wfc_reader_array(reader, (size_t)columns * rows, sizeof *labels);
    bool plain = true;
    uint32_t before = 0;
    for (uint32_t i = 0; labels && i < columns * rows; i++) {
        uint32_t at[WFC_AXES];
        at[face / 2] = face % 2 ? 0 : voxels->size[face / 2] - 1;
        at[wfc_face_axis(face, 0)] = i % columns;
        at[wfc_face_axis(face, 1)] = i / columns;
        const uint32_t color = voxels->values[wfc_box_index(voxels->size, at)];
        char text[WFC_COLOR_TEXT_SIZE];
        if (i > 0 && color == before) {
            labels[i] = labels[i - 1];
        } else {
            labels[i] = color == 0 ? wfc_air_socket().labels[0]
                                   : wfc_reader_text(reader, text, wfc_color_format(color, text));
            plain = i == 0;
        }
        before = color;
    }
    *socket = plain ? (wfc_socket){labels, 1, 1} : (wfc_socket){labels, columns, rows};
    return reader->status == WFC_OK;
}
