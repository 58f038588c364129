#include "movement/atlas.h"

#include "support/networks.h"

#include <string.h>

static wfc_status chart(wfc_atlas *atlas, const wfc_raster *output, const char *network,
                        wfc_error *error) {
    wfc_pool *pool = &atlas->pool;
    wfc_demands demands;
    WFC_TRY(wfc_demands_read(atlas->checker, atlas->request, pool, &demands, error));
    uint32_t number = 0;
    if (network != NULL) {
        WFC_TRY(wfc_find_network(atlas->checker->networks, network, &number, error));
    }
    const wfc_piece *shapes = network ? demands.networks[number].pieces : atlas->checker->pieces;
    atlas->cell_count = demands.cell_count;
    const size_t link_count = (size_t)atlas->cell_count * atlas->checker->most_links;
    uint32_t *pieces = wfc_pieces_in(atlas->checker, output, pool);
    atlas->pieces = wfc_pool_zeroed(pool, atlas->cell_count, sizeof *atlas->pieces);
    atlas->linked = wfc_pool_array(pool, atlas->cell_count, sizeof *atlas->linked);
    atlas->marks = wfc_pool_zeroed(pool, link_count, sizeof *atlas->marks);
    atlas->queue = wfc_pool_array(pool, link_count, sizeof *atlas->queue);
    if (pool->failed) {
        return wfc_out_of_memory(error);
    }
    for (uint32_t cell = 0; cell < atlas->cell_count; cell++) {
        const uint32_t piece = pieces[cell];
        if (piece < WFC_PIECE_REMOVED && !wfc_cell_removed(&demands, cell)) {
            atlas->pieces[cell] = &shapes[piece];
            atlas->linked[atlas->linked_count] = cell;
            atlas->linked_count += atlas->pieces[cell]->link_count > 0;
        }
    }
    wfc_pool_free(pool, pieces);
    return wfc_list_neighbours(&demands, pool, &atlas->neighbours) ? WFC_OK
                                                                   : wfc_out_of_memory(error);
}

wfc_status wfc_atlas_create(const wfc_checker *checker, const wfc_request *request,
                            const wfc_raster *output, wfc_atlas **atlas, wfc_error *error) {
    return wfc_atlas_of_network(checker, request, output, NULL, atlas, error);
}

wfc_status wfc_atlas_of_network(const wfc_checker *checker, const wfc_request *request,
                                const wfc_raster *output, const char *network, wfc_atlas **atlas,
                                wfc_error *error) {
    *atlas = NULL;
    if (checker->ruleset->sample != NULL) {
        return WFC_REFUSE(error, "a sample has no links to move along");
    }
    if (output->names == NULL ||
        memcmp(output->size, request->grid.size, sizeof output->size) != 0) {
        return WFC_REFUSE(error, "the output must be a grid of names, of the request's size");
    }
    wfc_pool pool = wfc_pool_make(&checker->pool.allocator);
    wfc_atlas *made = wfc_pool_array(&pool, 1, sizeof *made);
    if (made == NULL) {
        return wfc_out_of_memory(error);
    }
    *made = (wfc_atlas){.pool = pool, .checker = checker, .request = request};
    const wfc_status status = chart(made, output, network, error);
    if (status == WFC_OK) {
        *atlas = made;
    } else {
        wfc_atlas_destroy(made);
    }
    return status;
}

void wfc_atlas_destroy(wfc_atlas *atlas) {
    if (atlas != NULL) {
        wfc_pool_release(&atlas->pool);
    }
}
