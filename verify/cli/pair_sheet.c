#include "cli/pair_sheet.h"

#include "checks/board.h"

enum {
    PAIR_BLOCK = 3, /* cells each way: room for a pair, and a gap */
    PAIRS_ACROSS = 16,
    MAX_PAIRS = 10000,
};

/* Lays the pairs out on `sheet`, those side by side first. Returns how many there are, or some
 * number over MAX_PAIRS. */
static uint32_t lay_out_pairs(const wfc_checker *checker, uint32_t *sheet) {
    const uint32_t width = PAIRS_ACROSS * PAIR_BLOCK;
    uint32_t count = 0;
    for (wfc_face face = WFC_FACE_POS_X; face <= WFC_FACE_POS_Y; face += 2) {
        for (uint32_t piece = 0; piece < checker->piece_count; piece++) {
            for (uint32_t other = 0; other < checker->piece_count && count <= MAX_PAIRS; other++) {
                if (wfc_pieces_fit(checker, piece, face, other)) {
                    const uint32_t cell =
                        PAIR_BLOCK * (count % PAIRS_ACROSS + count / PAIRS_ACROSS * width);
                    sheet[cell] = piece;
                    sheet[cell + (face == WFC_FACE_POS_X ? 1 : width)] = other;
                    count++;
                }
            }
        }
    }
    return count;
}

wfc_status wfc_draw_pairs(wfc_inputs *inputs, const wfc_checker *checker, const char *path,
                          wfc_error *error) {
    if (checker->ruleset->grid != WFC_GRID_SQUARE || checker->window[0] > 1) {
        return WFC_REFUSE(error, "--pairs draws square tiles only");
    }
    WFC_TRY(wfc_prepare_output(inputs->document, path, error));
    const uint32_t cells = (MAX_PAIRS + PAIRS_ACROSS) * PAIR_BLOCK * PAIR_BLOCK;
    uint32_t *sheet = wfc_pool_array(&inputs->pool, cells, sizeof *sheet);
    if (sheet == NULL) {
        return wfc_out_of_memory(error);
    }
    for (uint32_t cell = 0; cell < cells; cell++) {
        sheet[cell] = WFC_PIECE_REMOVED;
    }
    const uint32_t count = lay_out_pairs(checker, sheet);
    if (count == 0 || count > MAX_PAIRS) {
        return WFC_REFUSE(error, "--pairs: a sheet holds from 1 to %d pairs", MAX_PAIRS);
    }
    const uint32_t size[WFC_AXES] = {PAIRS_ACROSS * PAIR_BLOCK,
                                     ((count - 1) / PAIRS_ACROSS + 1) * PAIR_BLOCK, 1};
    const wfc_scene scene = {.document = inputs->document,
                             .output = wfc_pieces_as_output(checker, size, sheet)};
    return wfc_write_output(path, &scene, error);
}
