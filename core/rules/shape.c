/* One part of a tile: checking what was written, and turning it. */
#include "rules/catalogue.h"

#include <math.h>
#include <string.h>

#include "support/bits.h"
#include "support/networks.h"

#define REFUSE_TILE(compiler, tile, format, ...)                                                   \
    WFC_REFUSE_AT((compiler)->error, (tile)->origin, "tile \"%s\": " format, (tile)->name,         \
                  __VA_ARGS__)

/* Keeps links in falling order, so that equal sets of links are equal arrays. */
static void insert_link(uint8_t links[WFC_MAX_FACES], uint32_t link) {
    for (uint32_t i = 0; i < WFC_MAX_FACES; i++) {
        if (link > links[i]) {
            const uint8_t displaced = links[i];
            links[i] = (uint8_t)link;
            link = displaced;
        }
    }
}

static bool has_link(const wfc_part *shape, uint32_t link) {
    for (uint32_t i = 0; i < WFC_MAX_FACES; i++) {
        if (shape->links[i] == link) {
            return true;
        }
    }
    return false;
}

static bool timing_rises(const wfc_path *path) {
    for (uint32_t i = 0; i < path->timing_count; i++) {
        const wfc_timing_key key = path->timing[i];
        if (!(key.time >= 0 && key.time <= 1 && isfinite(key.progress)) ||
            (i > 0 && key.time <= path->timing[i - 1].time)) {
            return false;
        }
    }
    return true;
}

static wfc_status link_of_path(wfc_compiler *compiler, const wfc_tile *tile, const wfc_path *path,
                               uint32_t *link) {
    if (path->point_count < 2) {
        return REFUSE_TILE(compiler, tile, "a path needs two points, and has %u",
                           path->point_count);
    }
    for (uint32_t i = 0; i < path->point_count; i++) {
        const double *at = path->points[i].at;
        if (!isfinite(at[0] + at[1] + at[2])) {
            return REFUSE_TILE(compiler, tile, "point %u of its path is not finite", i + 1);
        }
        if (i > 0 && i < path->point_count - 1) {
            continue;
        }
        const wfc_face face = wfc_face_at(compiler->ruleset->grid, path->points[i]);
        if (face == WFC_MAX_FACES || *link == 1U << face) {
            return REFUSE_TILE(compiler, tile, "its path %s at (%g, %g, %g), which is %s",
                               i ? "ends" : "starts", at[0], at[1], at[2],
                               face == WFC_MAX_FACES ? "not the centre of a face"
                                                     : "where it starts");
        }
        *link |= 1U << face;
    }
    if (!timing_rises(path)) {
        return REFUSE_TILE(compiler, tile, "%s", "the times of its path must rise from 0 to 1");
    }
    return WFC_OK;
}

static wfc_status gather_links(wfc_compiler *compiler, const wfc_tile *tile, wfc_part *shape) {
    const wfc_part written = *shape;
    uint32_t open = 0;
    bool shared = false;
    for (uint32_t i = 0; i < WFC_MAX_FACES; i++) {
        shape->links[i] = 0;
    }
    for (uint32_t i = 0; i < WFC_MAX_FACES; i++) {
        shared |= (open & written.links[i]) != 0;
        open |= written.links[i];
        insert_link(shape->links, written.links[i]);
    }
    uint32_t travelled = 0;
    for (uint32_t i = 0; i < written.path_count; i++) {
        uint32_t link = 0;
        WFC_TRY(link_of_path(compiler, tile, &written.paths[i], &link));
        shared |= (travelled & link) != 0;
        travelled |= link;
        if (!has_link(&written, link)) {
            shared |= (open & link) != 0;
            insert_link(shape->links, link);
        }
    }
    if (shared) {
        return REFUSE_TILE(compiler, tile, "%s", "a face is in two of its links or paths");
    }
    if (open >> wfc_grid_face_count(compiler->ruleset->grid)) {
        return REFUSE_TILE(compiler, tile, "%s", "a link has a face that this grid lacks");
    }
    return WFC_OK;
}

static wfc_status add_network(wfc_compiler *compiler, const wfc_tile *tile, const char *name) {
    const char **names = compiler->catalogue->model.networks;
    for (uint32_t i = 0; i < compiler->network_count; i++) {
        if (wfc_same_network(names[i], name)) {
            return WFC_OK;
        }
    }
    if (name != NULL && (name[0] == '\0' || strchr(name, '=') != NULL)) {
        return REFUSE_TILE(compiler, tile, "%s",
                           "a network's name may not be empty, nor hold \"=\"");
    }
    if (compiler->network_count == WFC_MAX_NETWORKS) {
        return REFUSE_TILE(compiler, tile, "there are more than the limit of %d networks",
                           WFC_MAX_NETWORKS);
    }
    names[compiler->network_count++] = name;
    return WFC_OK;
}

static wfc_status gather_networks(wfc_compiler *compiler, const wfc_tile *tile,
                                  const wfc_part *shape) {
    for (uint32_t face = 0; face < WFC_MAX_FACES; face++) {
        uint32_t link = 0;
        for (uint32_t i = 0; i < WFC_MAX_FACES; i++) {
            link |= shape->links[i] >> face & 1U ? shape->links[i] : 0U;
        }
        if (!wfc_same_network(shape->networks[face],
                              link != 0 ? shape->networks[wfc_lowest_bit(link)] : NULL)) {
            return REFUSE_TILE(compiler, tile, "%s",
                               link != 0 ? "a link is in two networks"
                                         : "a shut face has a network");
        }
        if (link != 0) {
            WFC_TRY(add_network(compiler, tile, shape->networks[face]));
        }
    }
    return WFC_OK;
}

static wfc_status check_sockets(wfc_compiler *compiler, const wfc_tile *tile,
                                const wfc_part *shape) {
    const wfc_grid_kind kind = compiler->ruleset->grid;
    for (wfc_face face = 0; face < WFC_MAX_FACES; face++) {
        const wfc_socket socket = shape->sockets[face];
        if (socket.columns > 0 && face >= wfc_grid_face_count(kind)) {
            return REFUSE_TILE(compiler, tile, "%s", "a square has no z faces for sockets");
        }
        if (socket.rows > 1 && (kind == WFC_GRID_SQUARE || kind == WFC_GRID_HEX)) {
            return REFUSE_TILE(compiler, tile, "%s", "only a cube's sockets may be matrices");
        }
    }
    return WFC_OK;
}

/* The labels of `count` pixels, `step` apart. */
static wfc_socket socket_of_pixels(wfc_pool *pool, const uint32_t *pixels, size_t step,
                                   uint32_t count) {
    const char **labels = wfc_pool_array(pool, count, sizeof *labels);
    char *text = wfc_pool_array(pool, count, WFC_COLOUR_NAME_SIZE);
    if (pool->failed) {
        return (wfc_socket){0};
    }
    for (size_t i = 0; i < count; i++, text += WFC_COLOUR_NAME_SIZE) {
        wfc_colour_name(pixels[i * step], text);
        labels[i] = text;
    }
    return (wfc_socket){labels, count, 1};
}

static wfc_status read_pixel_sockets(wfc_compiler *compiler, const wfc_tile *tile,
                                     wfc_part *shape) {
    const wfc_raster *image = tile->image_count ? tile->images : NULL;
    if (image == NULL || image->values == NULL || image->names != NULL) {
        return REFUSE_TILE(compiler, tile, "%s", "it has no image to take sockets from");
    }
    uint64_t cells[2] = {1, 1};
    for (uint32_t i = 0; i < 2 * tile->part_count; i++) {
        const uint64_t reach = tile->parts[i / 2].at[i % 2] + UINT64_C(1);
        cells[i % 2] = reach > cells[i % 2] ? reach : cells[i % 2];
    }
    const uint32_t width = (uint32_t)(image->size[0] / cells[0]);
    const uint32_t height = (uint32_t)(image->size[1] / cells[1]);
    if (width == 0 || height == 0 || image->size[0] % cells[0] || image->size[1] % cells[1]) {
        return REFUSE_TILE(compiler, tile, "its %ux%u image does not divide among its cells",
                           image->size[0], image->size[1]);
    }
    const size_t row = image->size[0];
    const uint32_t *corner = image->values + shape->at[0] * width + shape->at[1] * height * row;
    const size_t starts[4] = {width - 1, 0, (height - 1) * row, 0};
    for (wfc_face face = 0; face < WFC_FACE_POS_Z; face++) {
        const bool upright = face < WFC_FACE_POS_Y;
        if (shape->sockets[face].columns == 0) {
            shape->sockets[face] =
                socket_of_pixels(&compiler->catalogue->pool, corner + starts[face],
                                 upright ? row : 1, upright ? height : width);
        }
    }
    return compiler->catalogue->pool.failed ? wfc_out_of_memory(compiler->error) : WFC_OK;
}

wfc_status wfc_shape_prepare(wfc_compiler *compiler, const wfc_tile *tile, wfc_part *shape) {
    WFC_TRY(check_sockets(compiler, tile, shape));
    WFC_TRY(gather_links(compiler, tile, shape));
    WFC_TRY(gather_networks(compiler, tile, shape));
    return compiler->ruleset->pixel_sockets ? read_pixel_sockets(compiler, tile, shape) : WFC_OK;
}

static const wfc_path *orient_paths(wfc_pool *pool, wfc_grid_kind kind, const wfc_part *shape,
                                    uint32_t orientation) {
    wfc_path *paths = wfc_pool_copy(pool, shape->paths, shape->path_count, sizeof *paths);
    for (uint32_t p = 0; paths != NULL && p < shape->path_count; p++) {
        const uint32_t count = paths[p].point_count;
        wfc_point *points = wfc_pool_array(pool, count, sizeof *points);
        for (uint32_t i = 0; points != NULL && i < count; i++) {
            const wfc_point point = paths[p].points[i];
            points[i] = i == 0 || i == count - 1
                            ? wfc_face_centre(kind, wfc_orient_face(kind, orientation,
                                                                    wfc_face_at(kind, point)))
                            : wfc_orient_point(kind, orientation, point);
        }
        paths[p].points = points;
    }
    return paths;
}

void wfc_shape_orient(wfc_pool *pool, wfc_grid_kind kind, const wfc_part *shape,
                      uint32_t orientation, wfc_part *oriented) {
    *oriented = (wfc_part){.at = {shape->at[0], shape->at[1], shape->at[2]}};
    uint32_t links[WFC_MAX_FACES] = {0};
    for (wfc_face face = 0; face < wfc_grid_face_count(kind); face++) {
        const wfc_face moved = wfc_orient_face(kind, orientation, face);
        oriented->networks[moved] = shape->networks[face];
        oriented->sockets[moved] =
            wfc_orient_socket(kind, orientation, face, shape->sockets[face], pool);
        for (uint32_t i = 0; i < WFC_MAX_FACES; i++) {
            links[i] |= (shape->links[i] >> face & 1U) << moved;
        }
    }
    for (uint32_t i = 0; i < WFC_MAX_FACES; i++) {
        insert_link(oriented->links, links[i]);
    }
    if (shape->path_count > 0) {
        oriented->paths = orient_paths(pool, kind, shape, orientation);
        oriented->path_count = shape->path_count;
    }
}

bool wfc_shape_same_links(const wfc_part *a, const wfc_part *b) {
    bool same = memcmp(a->links, b->links, sizeof a->links) == 0;
    for (uint32_t face = 0; same && face < WFC_MAX_FACES; face++) {
        same = wfc_same_network(a->networks[face], b->networks[face]);
    }
    return same;
}

static bool same_path(const wfc_path *a, const wfc_path *b) {
    bool alike = a->point_count == b->point_count && a->timing_count == b->timing_count;
    for (uint32_t i = 0; alike && i < a->timing_count; i++) {
        alike = a->timing[i].time == b->timing[i].time &&
                a->timing[i].progress == b->timing[i].progress;
    }
    bool forwards = alike;
    bool backwards = alike && a->timing_count == 0;
    for (uint32_t i = 0; (forwards || backwards) && i < a->point_count; i++) {
        forwards = forwards && wfc_points_equal(a->points[i], b->points[i]);
        backwards = backwards && wfc_points_equal(a->points[i], b->points[a->point_count - 1 - i]);
    }
    return forwards || backwards;
}

bool wfc_shape_same_paths(const wfc_part *a, const wfc_part *b) {
    uint32_t matched = 0;
    for (uint32_t i = 0; i < a->path_count; i++) {
        for (uint32_t j = 0; j < b->path_count; j++) {
            matched += same_path(&a->paths[i], &b->paths[j]);
        }
    }
    return matched == a->path_count && matched == b->path_count;
}
