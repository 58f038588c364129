#include "formats/render/sketch.h"

#include "formats/syntax/color.h"

#include <math.h>

enum {
    SPOTS_ALONG = 6, /* even, and a multiple of 3, so that most lists of labels divide it */
    CURVE_SEGMENTS = 6,
};

static const double ROAD_RADIUS = 0.16;
static const double EDGE_WIDTH = 0.08;
static const double ROOM_MARGIN = 0.1;
static const double HEX_SIDE = 0.57735;

static wfc_point face_centre(wfc_grid_kind kind, uint32_t face) {
    static const wfc_point HEX[WFC_AXES] = {{{0.5, 0}}, {{0.25, 0.433013}}, {{-0.25, 0.433013}}};
    static const wfc_point CUBE[WFC_AXES] = {{{0.5, 0, 0}}, {{0, 0.5, 0}}, {{0, 0, 0.5}}};
    const double *at = (kind == WFC_GRID_HEX ? HEX : CUBE)[face / 2].at;
    const double sign = face % 2 == 0 ? 1 : -1;
    return (wfc_point){{sign * at[0], sign * at[1], sign * at[2]}};
}

static double dot(wfc_point a, wfc_point b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

/* a + scale * b */
static wfc_point along(wfc_point a, double scale, wfc_point b) {
    return (wfc_point){
        {a.at[0] + scale * b.at[0], a.at[1] + scale * b.at[1], a.at[2] + scale * b.at[2]}};
}

static uint32_t side_count(wfc_grid_kind kind) {
    return kind == WFC_GRID_HEX ? WFC_MAX_FACES : WFC_FACE_POS_Z;
}

static double depth_in(wfc_grid_kind kind, uint32_t face, wfc_point point) {
    return 0.5 - 2 * dot(point, face_centre(kind, face));
}

wfc_face wfc_nearest_face(wfc_grid_kind kind, wfc_point point, double *depth) {
    uint32_t nearest = 0;
    *depth = INFINITY;
    for (uint32_t face = 0; face < side_count(kind); face++) {
        const double inside = depth_in(kind, face, point);
        nearest = inside < *depth ? face : nearest;
        *depth = inside < *depth ? inside : *depth;
    }
    return (wfc_face)nearest;
}

/* The span of a face in the direction in which its socket's columns run. */
static wfc_point column_direction(wfc_grid_kind kind, uint32_t face) {
    if (face / 2 == 0) {
        return (wfc_point){{0, kind == WFC_GRID_HEX ? HEX_SIDE : 1, 0}};
    }
    if (kind != WFC_GRID_HEX) {
        return (wfc_point){{1, 0, 0}};
    }
    return (wfc_point){{0.5, (face / 2 == 1 ? -HEX_SIDE : HEX_SIDE) / 2, 0}};
}

static void add_spots(wfc_sketch *sketch, wfc_staged_scene *stage, uint32_t face,
                      const wfc_socket *socket) {
    const uint32_t rows = socket->rows > 0 ? socket->rows : 1;
    const uint32_t across = sketch->solid && sketch->kind == WFC_GRID_CUBE ? SPOTS_ALONG : 1;
    const wfc_point row_direction = {{0, face / 2 == 2, face / 2 != 2}};
    if (!wfc_pool_reserve(&stage->pool, &sketch->spots, &sketch->spot_capacity,
                          sketch->spot_count + SPOTS_ALONG * across, sizeof *sketch->spots)) {
        return;
    }
    for (uint32_t i = 0; i < SPOTS_ALONG * across; i++) {
        const uint32_t row = i / SPOTS_ALONG;
        const double u = (i % SPOTS_ALONG + 0.5) / SPOTS_ALONG;
        const double v = (row + 0.5) / across;
        const size_t label = (size_t)(u * socket->columns) + socket->columns * (size_t)(v * rows);
        const wfc_point at =
            along(face_centre(sketch->kind, face), u - 0.5, column_direction(sketch->kind, face));
        sketch->spots[sketch->spot_count++] = (wfc_sketch_dot){
            along(at, v - 0.5, row_direction),
            socket->columns > 0 ? wfc_stage_label_color(stage, socket->labels[label]) : 0};
    }
}

static void paint_ground(wfc_sketch *sketch, wfc_staged_scene *stage, const wfc_entry *entry) {
    const bool colored = wfc_document_tile_art(stage->scene->document, entry->tile)->colored;
    const uint32_t own = wfc_stage_tile_color(stage, entry->tile);
    const uint32_t faces =
        sketch->solid ? wfc_grid_face_count(sketch->kind) : side_count(sketch->kind);
    bool linked = sketch->open != 0;
    for (uint32_t part = 0; part < entry->tile->part_count; part++) {
        linked = linked || entry->tile->parts[part].links[0] != 0;
    }
    sketch->room = colored && linked ? own : 0;
    if (colored && !linked) {
        sketch->ground = own;
        return;
    }
    bool labelled = false;
    for (uint32_t face = 0; face < faces; face++) {
        if (!(sketch->seams >> face & 1)) {
            labelled = labelled || entry->shape.sockets[face].columns > 0;
            add_spots(sketch, stage, face, &entry->shape.sockets[face]);
        }
    }
    bool uniform = true;
    for (size_t i = 1; i < sketch->spot_count; i++) {
        uniform = uniform && sketch->spots[i].color == sketch->spots[0].color;
    }
    sketch->ground =
        labelled && sketch->spot_count > 0 ? sketch->spots[0].color : (stage->linked ? 0 : own);
    sketch->spot_count = uniform ? 0 : sketch->spot_count;
}

static void add_segment(wfc_sketch *sketch, wfc_staged_scene *stage, wfc_point from, wfc_point to,
                        uint32_t link) {
    if (!sketch->solid) {
        from.at[2] = to.at[2] = 0;
    }
    if (wfc_pool_reserve(&stage->pool, &sketch->segments, &sketch->segment_capacity,
                         sketch->segment_count + 1, sizeof *sketch->segments)) {
        sketch->segments[sketch->segment_count++] = (wfc_sketch_line){from, to, link};
    }
}

static const wfc_path *path_from(const wfc_part *shape, wfc_point centre) {
    for (uint32_t i = 0; i < shape->path_count; i++) {
        const wfc_path *path = &shape->paths[i];
        const wfc_point first = along(path->points[0], -1, centre);
        const wfc_point last = along(path->points[path->point_count - 1], -1, centre);
        if (fmin(dot(first, first), dot(last, last)) < WFC_POINT_TOLERANCE) {
            return path;
        }
    }
    return NULL;
}

uint32_t wfc_link_color(wfc_staged_scene *stage, const wfc_part *shape, uint32_t face) {
    return shape->networks[face] != NULL ? wfc_stage_label_color(stage, shape->networks[face])
                                         : wfc_rgb(WFC_INK_ROAD);
}

/* A link follows its path; or curves between its two faces; or runs from each to the centre. */
static void add_link(wfc_sketch *sketch, wfc_staged_scene *stage, const wfc_part *shape,
                     uint32_t link) {
    const wfc_point centre = {{0}};
    wfc_point ends[WFC_MAX_FACES];
    uint32_t count = 0;
    for (uint32_t face = 0; face < WFC_MAX_FACES; face++) {
        if (shape->links[link] >> face & 1) {
            ends[count++] = face_centre(sketch->kind, face);
            sketch->inks[link] = wfc_link_color(stage, shape, face);
        }
    }
    const wfc_path *path = count == 2 ? path_from(shape, ends[0]) : NULL;
    if (path) {
        for (uint32_t i = 1; i < path->point_count; i++) {
            add_segment(sketch, stage, path->points[i - 1], path->points[i], link);
        }
    } else if (count == 2 && !sketch->solid && dot(ends[0], ends[1]) > -0.2) {
        wfc_point from = ends[0];
        for (uint32_t i = 1; i <= CURVE_SEGMENTS; i++) {
            const double t = (double)i / CURVE_SEGMENTS;
            const wfc_point to = along(along(centre, (1 - t) * (1 - t), ends[0]), t * t, ends[1]);
            add_segment(sketch, stage, from, to, link);
            from = to;
        }
    } else {
        for (uint32_t i = 0; i < count; i++) {
            add_segment(sketch, stage, centre, ends[i], link);
        }
    }
}

bool wfc_sketch_make(wfc_sketch *sketch, wfc_staged_scene *stage, wfc_tile_id tile, bool solid) {
    const wfc_entry *entry = &stage->model->entries[tile];
    sketch->kind = stage->kind;
    sketch->solid = solid;
    sketch->seams = wfc_rules_tile(stage->model->rules, tile)->inner_faces;
    sketch->open = 0;
    sketch->spot_count = sketch->segment_count = 0;
    for (uint32_t link = 0; link < WFC_MAX_FACES; link++) {
        sketch->open |= entry->shape.links[link];
        add_link(sketch, stage, &entry->shape, link);
    }
    paint_ground(sketch, stage, entry);
    return !stage->pool.failed;
}

/* The colour whose spots pull hardest, which gives rounded borders that meet across tiles. */
static uint32_t ground_at(const wfc_sketch *sketch, wfc_point point) {
    enum {
        MAX_SPOTS = WFC_MAX_FACES * SPOTS_ALONG * SPOTS_ALONG
    };
    uint32_t colors[MAX_SPOTS];
    double pulls[MAX_SPOTS];
    uint32_t count = 0;
    uint32_t color = sketch->ground;
    double strongest = 0;
    for (size_t i = 0; i < sketch->spot_count; i++) {
        uint32_t slot = 0;
        while (slot < count && colors[slot] != sketch->spots[i].color) {
            slot++;
        }
        if (slot == count) {
            colors[count] = sketch->spots[i].color;
            pulls[count++] = 0;
        }
        const wfc_point gap = along(point, -1, sketch->spots[i].at);
        const double square = dot(gap, gap) + 1e-4;
        pulls[slot] += 1 / (square * square);
        color = pulls[slot] > strongest ? colors[slot] : color;
        strongest = pulls[slot] > strongest ? pulls[slot] : strongest;
    }
    return color;
}

static double squared_distance(const wfc_sketch_line *segment, wfc_point point) {
    const wfc_point run = along(segment->to, -1, segment->from);
    const wfc_point offset = along(point, -1, segment->from);
    const double share = dot(offset, run) / (dot(run, run) + 1e-12);
    const wfc_point gap = along(offset, share < 0 ? 0 : (share > 1 ? -1 : -share), run);
    return dot(gap, gap);
}

/* Each link is drawn over those before it with its dark edge, so a bridge is seen to cross. */
static uint32_t road_at(const wfc_sketch *sketch, wfc_point point) {
    const double outer = sketch->solid ? 0 : ROAD_RADIUS + EDGE_WIDTH;
    uint32_t ink = 0;
    uint32_t paved_link = WFC_MAX_FACES;
    for (size_t i = 0; i < sketch->segment_count; i++) {
        const wfc_sketch_line *segment = &sketch->segments[i];
        const double square = squared_distance(segment, point);
        if (square < ROAD_RADIUS * ROAD_RADIUS) {
            ink = sketch->inks[segment->link];
            paved_link = segment->link;
        } else if (square < outer * outer && paved_link != segment->link) {
            ink = wfc_rgb(WFC_INK_EDGE);
        }
    }
    return ink;
}

/* How far inside the room a point is. A room runs on through a seam. */
static double room_depth(const wfc_sketch *sketch, wfc_point point) {
    double depth = 1;
    for (uint32_t face = 0; face < wfc_grid_face_count(sketch->kind); face++) {
        if (!(sketch->seams >> face & 1)) {
            depth = fmin(depth, depth_in(sketch->kind, face, point));
        }
    }
    return depth - ROOM_MARGIN - 1e-6;
}

/* Seen from above, a way up is a triangle that points up, and a way down one that points down. */
static uint32_t stairs_at(const wfc_sketch *sketch, wfc_point point) {
    const uint32_t ways = sketch->kind == WFC_GRID_CUBE ? sketch->open >> WFC_FACE_POS_Z : 0;
    const double base = ways == 3 ? 0.02 : -0.17;
    for (uint32_t way = 0; way < 2 && !sketch->solid; way++) {
        const double rise = (way == 0 ? -point.at[1] : point.at[1]) - base;
        if (ways >> way & 1 && rise > 0 && fabs(point.at[0]) < 0.65 * (0.42 - rise)) {
            return way == 0 ? WFC_INK_UP : WFC_INK_DOWN;
        }
    }
    return 0;
}

uint32_t wfc_sketch_color(const wfc_sketch *sketch, wfc_point point) {
    const uint32_t stairs = stairs_at(sketch, point);
    const double in_room = sketch->room ? room_depth(sketch, point) : -1;
    if (stairs || in_room > 0) {
        return stairs ? wfc_rgb(stairs) : sketch->room;
    }
    const uint32_t road = road_at(sketch, point);
    if (road || (!sketch->solid && in_room > -EDGE_WIDTH)) {
        return road ? road : wfc_rgb(WFC_INK_EDGE);
    }
    const uint32_t ground = ground_at(sketch, point);
    return sketch->solid ? ground : wfc_color_over(ground, wfc_rgb(WFC_INK_BACKGROUND));
}
