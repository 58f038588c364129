/* Meshes as tiles, and scenes of them. */
#include "fixture.h"

#include "formats/solids/mesh.h"
#include "formats/syntax/color.h"
#include "support/random.h"

#include <jansson.h>
#include <math.h>
#include <sys/stat.h>

enum {
    CORNERS = 3,
    TILES = 3,
};

/* In the grid's axes. */
typedef struct triangle {
    wfc_point corners[CORNERS];
} triangle;

static void write_obj(const char *path, const triangle *shape, double error) {
    FILE *file = fopen(path, "w");
    for (uint32_t i = 0; i < CORNERS; i++) {
        const double *at = shape->corners[i].at;
        fprintf(file, "v %.6f %.6f %.6f\n", at[0] + error, at[2] - error, at[1] + error);
    }
    fputs("f 1 2 3\n", file);
    fclose(file);
}

static bool is_at(const double *a, const double *b) {
    return fabs(a[0] - b[0]) + fabs(a[1] - b[1]) + fabs(a[2] - b[2]) < 1e-4;
}

/* How many corners that one tile has on a face lack a counterpart in the tile beyond it. */
static uint32_t count_loose(const triangle *shapes, const wfc_model *model, const uint32_t pair[2],
                            wfc_face face, uint32_t *on_face) {
    uint32_t loose = 0;
    const wfc_entry *near = &model->entries[pair[face % 2]];
    const wfc_entry *far = &model->entries[pair[1 - face % 2]];
    for (uint32_t i = 0; i < CORNERS; i++) {
        wfc_point own = wfc_orient_point(WFC_GRID_CUBE, near->orientation,
                                         shapes[near->tile->name[0] - '0'].corners[i]);
        bool twinned = own.at[face / 2] != (face % 2 ? -0.5 : 0.5);
        *on_face += !twinned;
        own.at[face / 2] *= -1;
        for (uint32_t j = 0; j < CORNERS; j++) {
            twinned |= is_at(own.at, wfc_orient_point(WFC_GRID_CUBE, far->orientation,
                                                      shapes[far->tile->name[0] - '0'].corners[j])
                                         .at);
        }
        loose += !twinned;
    }
    return loose;
}

/* Returns how many pairs fit by their vertices, rather than for having none. */
static uint32_t check_pairs(const triangle *shapes, const wfc_model *model) {
    uint32_t joined = 0;
    for (uint32_t i = 0; i < model->entry_count * WFC_AXES; i++) {
        const wfc_face face = 2 * (i % WFC_AXES);
        const wfc_tile_set supports =
            wfc_rules_supports(model->rules, (wfc_tile_id)(i / WFC_AXES), face);
        for (uint32_t other = 0, next = 0; other < model->entry_count; other++) {
            const uint32_t pair[2] = {i / WFC_AXES, other};
            uint32_t on_face = 0;
            const bool fits = count_loose(shapes, model, pair, face, &on_face) +
                                  count_loose(shapes, model, pair, face + 1, &on_face) ==
                              0;
            const bool allowed = next < supports.count && supports.tiles[next] == other;
            assert_int_equal(allowed, fits);
            next += allowed;
            joined += fits && on_face > 0;
        }
    }
    return joined;
}

static void tiles_fit_just_where_their_vertices_meet(void **state) {
    static const double PLACES[] = {-0.5, -0.2, 0, 0.2, 0.5};
    uint32_t joined = 0;
    uint64_t draws = 0;
    for (uint32_t round = 0; round < 4; round++) {
        triangle shapes[TILES];
        for (uint32_t t = 0; t < TILES; t++) {
            for (uint32_t i = 0; i < CORNERS * WFC_AXES; i++) {
                shapes[t].corners[i / WFC_AXES].at[i % WFC_AXES] =
                    PLACES[wfc_mix(++draws) % WFC_COUNT_OF(PLACES)];
            }
            write_obj((char[]){(char)('0' + t), '.', 'o', 'b', 'j', '\0'}, &shapes[t],
                      (t - 1.0) * 2e-4);
        }
        const wfc_document *document = read_rules(
            *state, "r.json",
            "{`grid`: `cube`, `tiles`: [{`name`: `0`, `mesh`: `0.obj`, `variants`: `cube`},"
            "{`name`: `1`, `mesh`: `1.obj`, `variants`: `all`}, {`name`: `2`, `mesh`: `2.obj`, "
            "`variants`: `cube`}]}",
            NULL);
        wfc_model *model = NULL;
        assert_int_equal(wfc_model_create(&document->ruleset, NULL, &model, NULL), WFC_OK);
        joined += check_pairs(shapes, model);
        wfc_model_destroy(model);
        assert_warned(*state, NULL);
    }
    assert_true(joined > 1000);
}

#define PAIR(keys)                                                                                 \
    "{`grid`: `cube`, " keys                                                                       \
    "`tiles`: [{`name`: `a`, `mesh`: `a.obj`},\n{`name`: `b`, `mesh`: `b.obj`}]}"

static void slips_are_pointed_out(void **state) {
    static const char *const CASES[][3] = {
        {"v -0.5 0.305 0.1", PAIR(""),
         "2: the -x face of \"b\" nearly matches the +x face of \"a\", but misses, by 0.005"},
        {"v -0.5 0.305 0.1", PAIR("`tolerance`: 0.01, "), NULL},
        {"v -0.495 0.3 0.1", PAIR(""),
         "2: the -x face of \"b\" has vertices that just miss it, by 0.005"},
        {"v -0.5 0.2 0.005", PAIR(""), "2: the -x face of \"b\" nearly matches itself"},
        {"v 0 0.3 0.1", PAIR("`cell`: [[-2, -2, -2], [2, 2, 2]], "),
         "no socket comes from a vertex"},
    };
    write_text("a.obj", "v 0.5 0.3 0.1\nv 0 0 0\nv 0 0.1 0\nf 1 2 3\n");
    for (size_t i = 0; i < WFC_COUNT_OF(CASES); i++) {
        char text[128];
        snprintf(text, sizeof text, "%s\r\nv 0 0 0\r\nv 0 0.1 0\r\nf 1 2 3", CASES[i][0]);
        write_text("b.obj", text);
        read_rules(*state, "r.json", CASES[i][1], NULL);
        assert_warned(*state, CASES[i][2]);
    }
    write_text("b.obj", "v 0 2 0\nv 0 0 0\nv 0 0 1\nf 1 2 3\n");
    assert_refused(*state, "r.json", PAIR(""), NULL, "to [0.5, 2, 1], beyond a cell of size 1");
    assert_refused(*state, "r.json", PAIR("`cell`: [[1, 0, 0], [0, 1, 1]], "), NULL,
                   "its least and its greatest corner");
    write_text("b.obj", "v 0 0 0\nf 1 2 3\n");
    assert_refused(*state, "r.json", PAIR(""), NULL, "r.json:2: b.obj: not a valid mesh");
    write_text("c.glb", "solid c\nendsolid c\n");
    assert_refused(*state, "r.json", "{`grid`: `cube`, `tiles`: [{`name`: `c`, `mesh`: `c.glb`}]}",
                   NULL, "c.glb: not a binary glTF 2.0 file");
    /* Assimp would take this for OpenGEX, by its words. */
    static const char CUT[] = "glTF\2\0\0\0\x20\0\0\0\x10\0\0\0JSONvertexarray (attrib";
    assert_int_equal(wfc_file_write("c.glb", CUT, 30, NULL), WFC_OK);
    assert_refused(*state, "r.json", NULL, NULL, "c.glb: the file is damaged, or cut short");
    assert_int_equal(wfc_file_write("c.glb", CUT, sizeof CUT, NULL), WFC_OK);
    assert_refused(*state, "r.json", NULL, NULL, "c.glb:1: not a glTF 2.0 file");
}

static wfc_mesh read_mesh(fixture *test, const char *path) {
    wfc_reader reader;
    wfc_mesh mesh = {0};
    assert_true(wfc_reader_open_source(&reader, test->store, (wfc_input){.path = path}, NULL) &&
                wfc_parse_mesh(&reader, &(wfc_folder){.store = test->store}, &mesh));
    assert_int_equal(wfc_reader_close(&reader), WFC_OK);
    return mesh;
}

static bool has_vertex(wfc_mesh mesh, const double place[WFC_AXES]) {
    bool found = false;
    for (uint32_t i = 0; mesh.surface_count == 1 && i < mesh.surfaces->vertex_count; i++) {
        const float *at = mesh.surfaces->vertices[i].position;
        found |= is_at(place, (double[]){at[0], at[1], at[2]});
    }
    return found;
}

/* Scales, turns and moves a point, as an engine does. */
static void place_point(json_t *placement, double point[WFC_AXES]) {
    double p[3];
    double q[4];
    double mirror = 0;
    assert_int_equal(json_unpack(placement, "{s[FFF] s[FFFF] s[F]}", "position", p, p + 1, p + 2,
                                 "rotation", q, q + 1, q + 2, q + 3, "scale", &mirror),
                     0);
    point[0] *= mirror;
    double t[3];
    for (uint32_t i = 0; i < 3; i++) {
        t[i] = 2 * (q[(i + 1) % 3] * point[(i + 2) % 3] - q[(i + 2) % 3] * point[(i + 1) % 3]);
    }
    for (uint32_t i = 0; i < 3; i++) {
        point[i] +=
            p[i] + q[3] * t[i] + q[(i + 1) % 3] * t[(i + 2) % 3] - q[(i + 2) % 3] * t[(i + 1) % 3];
    }
}

/* Assimp reads the scenes back. The cell is 2 wide and stands on the origin. */
static void a_scene_puts_each_orientation_in_its_cell(void **state) {
    enum {
        COUNT = 48
    };
    char texts[COUNT][sizeof "a 47"];
    const char *names[COUNT];
    uint32_t values[COUNT];
    for (uint32_t k = 0; k < COUNT; k++) {
        snprintf(texts[k], sizeof texts[k], "a %u", k);
        names[k] = texts[k];
        values[k] = k;
    }
    write_image("t.png", 1, 1, (uint32_t[]){INK(9)});
    write_text("a.mtl", "newmtl m\nKd 0.5 0.25 1\nmap_Kd T.png\n");
    write_text(
        "a.obj",
        "mtllib a.mtl\nusemtl m\nv 1 1.6 0.2\nv 0 1 0\nv 0 1.2 0\nvt 0.25 0.125\nf 1/1 2/1 3/1\n");
    const wfc_scene scene = {
        .document = read_rules(*state, "r.json",
                               "{`grid`: `cube`, `cell`: [[-1, 0, -1], [1, 2, 1]], `tiles`: "
                               "[{`name`: `a`, `mesh`: `a.obj`, `variants`: `cube`}]}",
                               NULL),
        .output = {{4, 4, 3}, values, names, COUNT, NULL, NULL}};
    assert_int_equal(wfc_write_output("o.glb", &scene, NULL) ||
                         wfc_write_output("o.gltf", &scene, NULL) ||
                         wfc_write_output("o.json", &scene, NULL),
                     WFC_OK);
    assert_int_equal(wfc_write_output("t.png", &scene, NULL), WFC_INVALID);
    const wfc_mesh scenes[] = {read_mesh(*state, "o.glb"), read_mesh(*state, "o.gltf")};
    json_t *list = json_load_file("o.json", 0, NULL);
    for (uint32_t k = 0; k < COUNT; k++) {
        const wfc_point at = wfc_orient_point(WFC_GRID_CUBE, k, (wfc_point){{1, 0.2, 0.6}});
        const uint32_t cell[] = {k % 4, k / 4 % 4, k / 16};
        const double expected[] = {at.at[0] + 2 * cell[0], at.at[2] + 1 + 2 * cell[2],
                                   at.at[1] + 2 * cell[1]};
        double placed[] = {1, 1.6, 0.2};
        place_point(json_array_get(json_object_get(list, "placements"), k), placed);
        assert_true(is_at(placed, expected) && has_vertex(scenes[0], expected) &&
                    has_vertex(scenes[1], expected));
    }
    json_decref(list);
    const wfc_surface *surface = scenes[0].surfaces;
    assert_int_equal(surface->corner_count, CORNERS * COUNT);
    assert_true(surface->color[1] == 0.25F && surface->texture.size > 0 &&
                surface->vertices->uv[1] == 0.875F);
}

static void foliage_keeps_its_holes_and_its_sharp_pixels(void **state) {
    const float corners[] = {0.5F, 0, 0, 0, 0, 0, 0, 0.25F, 0};
    assert_int_equal(wfc_file_write("a.bin", corners, sizeof corners, NULL), WFC_OK);
    write_image("t.png", 1, 1, (uint32_t[]){INK(9)});
    write_text("a.gltf",
               "{`asset`: {`version`: `2.0`}, `scenes`: [{`nodes`: [0]}], `nodes`: [{`mesh`: 0}],"
               "`meshes`: [{`primitives`: [{`attributes`: {`POSITION`: 0, `TEXCOORD_0`: 1},"
               "`material`: 0}]}], `materials`: [{`alphaMode`: `MASK`, `alphaCutoff`: 0.25,"
               "`pbrMetallicRoughness`: {`baseColorTexture`: {`index`: 0}}}],"
               "`textures`: [{`source`: 0, `sampler`: 0}], `samplers`: [{`magFilter`: 9728}],"
               "`images`: [{`uri`: `t.png`}], `buffers`: [{`uri`: `a.bin`, `byteLength`: 36}],"
               "`bufferViews`: [{`buffer`: 0, `byteLength`: 36}], `accessors`: ["
               "{`bufferView`: 0, `componentType`: 5126, `count`: 3, `type`: `VEC3`},"
               "{`bufferView`: 0, `componentType`: 5126, `count`: 3, `type`: `VEC2`}]}");
    const wfc_scene scene = {
        .document = read_rules(
            *state, "r.json", "{`grid`: `cube`, `tiles`: [{`name`: `a`, `mesh`: `a.gltf`}]}", NULL),
        .output = {{1, 1, 1}, (uint32_t[]){0}, (const char *[]){"a"}, 1, NULL, NULL}};
    assert_int_equal(wfc_write_output("o.glb", &scene, NULL), WFC_OK);
    const wfc_surface *surface = read_mesh(*state, "o.glb").surfaces;
    assert_true(surface && surface->texture.size > 0 && surface->sharp && surface->cutoff == 0.25F);
}

/* One triangle that faces up. Accessor 3 has its texture coordinates as integers. */
#define GLTF(node, coordinates, texture, rest)                                                     \
    "{`asset`: {`version`: `2.0`}, `scenes`: [{`nodes`: [0]}], `nodes`: [{`mesh`: 0" node "}],"    \
    "`meshes`: [{`primitives`: [{`attributes`: {`POSITION`: 0, `NORMAL`: 1, " coordinates "},"     \
    "`material`: 0}]}], `extensionsUsed`: [`KHR_texture_transform`], " rest                        \
    "`materials`: [{`pbrMetallicRoughness`: {`baseColorTexture`: {`index`: 0" texture "}}}],"      \
    "`textures`: [{`source`: 0}], `images`: [{`uri`: `caf%C3%A9%201.png`}],"                       \
    "`buffers`: [{`uri`: `my%20tile.bin`, `byteLength`: 96}],"                                     \
    "`bufferViews`: [{`buffer`: 0, `byteLength`: 96}], `accessors`: ["                             \
    "{`bufferView`: 0, `componentType`: 5126, `count`: 3, `type`: `VEC3`},"                        \
    "{`bufferView`: 0, `byteOffset`: 36, `componentType`: 5126, `count`: 3, `type`: `VEC3`},"      \
    "{`bufferView`: 0, `byteOffset`: 72, `componentType`: 5126, `count`: 3, `type`: `VEC2`},"      \
    "{`bufferView`: 0, `componentType`: 5123, `normalized`: true, `count`: 3, `type`: `VEC2`},"    \
    "{`bufferView`: 0, `componentType`: 5126, `count`: 3, `type`: `VEC2`}]}"
#define MOVED(keys)                                                                                \
    ", `extensions`: {`KHR_texture_transform`: {`offset`: [0.5, 0.25], `scale`: [2, 4]" keys "}}"
#define ONE_MESH(file) "{`grid`: `cube`, `tiles`: [{`name`: `a`, `mesh`: `" file "`}]}"

static void a_gltf_means_what_its_exporter_meant(void **state) {
    static const float BUFFER[] = {0.5F, 0, 0, 0, 0, 0, 0,     0,    0.5F, 0, 1, 0,
                                   0,    1, 0, 0, 1, 0, 0.25F, 0.5F, 0,    0, 1, 1};
    static const struct {
        const char *text;
        double uv[WFC_AXES]; /* of the first corner */
    } CASES[] = {
        {GLTF("", "`TEXCOORD_0`: 2", "", ""), {0.25, 0.5}},
        {GLTF("", "`TEXCOORD_0`: 2, `COLOR_0`: 1", "", ""), {0.25, 0.5}},
        {GLTF(", `scale`: [-1, 1, 1]", "`TEXCOORD_0`: 2", "", ""), {0.25, 0.5}},
        {GLTF("", "`TEXCOORD_0`: 4, `TEXCOORD_1`: 2", ", `texCoord`: 1", ""), {0.25, 0.5}},
        {GLTF("", "`TEXCOORD_0`: 2", MOVED(""), ""), {1, 2.25}},
        {GLTF("", "`TEXCOORD_0`: 2", MOVED(", `rotation`: 1.5707963"), ""), {2.5, -0.25}},
    };
    assert_int_equal(mkdir("a%20b", 0700), 0);
    assert_int_equal(wfc_file_write("a%20b/my tile.bin", BUFFER, sizeof BUFFER, NULL), WFC_OK);
    write_image("a%20b/caf\xc3\xa9 1.png", 1, 1, (uint32_t[]){INK(9)});
    for (size_t i = 0; i < WFC_COUNT_OF(CASES); i++) {
        write_text("a%20b/a.gltf", CASES[i].text);
        const wfc_surface *surface = read_mesh(*state, "a%20b/a.gltf").surfaces;
        if (!surface) {
            fail();
            return;
        }
        assert_true(surface->texture.size > 0);
        const wfc_vertex *a = &surface->vertices[surface->corners[0]];
        const float *b = surface->vertices[surface->corners[1]].position;
        const float *c = surface->vertices[surface->corners[2]].position;
        assert_true(is_at(CASES[i].uv, (double[]){a->uv[0], a->uv[1], 0}) && a->color[3] == 1);
        assert_true(b[2] * (c[0] - a->position[0]) > c[2] * (b[0] - a->position[0]));
    }
    write_text("a.gltf", GLTF("", "`TEXCOORD_0`: 3", "", ""));
    assert_refused(*state, "r.json", ONE_MESH("a.gltf"), NULL, "export them as plain floats");
    write_text("a.gltf", GLTF("", "`TEXCOORD_0`: 2", "",
                              "`extensionsRequired`: [`EXT_meshopt_compression`],"));
    assert_refused(*state, "r.json", NULL, NULL, "export them as plain floats");
}

static void faces_that_meet_keep_their_own_colours(void **state) {
    write_text("a.obj", "v 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 1 0 1 0 0\n"
                        "v 0 0 0 0 0 1\nv 1 0 0 0 0 1\nv 0 0 1 0 0 1\nf 1 2 3\nf 4 5 6\nf 3 2 1\n");
    const wfc_surface *surface = read_mesh(*state, "a.obj").surfaces;
    assert_true(surface && surface->vertex_count == 6 && surface->corner_count == 9);
    for (uint32_t i = 0; surface && i < surface->corner_count; i++) {
        assert_true(surface->vertices[surface->corners[i]].color[2] == (i / CORNERS == 1));
    }
}

static void lost_materials_draw_a_warning(void **state) {
    write_text("a.obj", "mtllib kit.mtl\nv 0.5 0.3 0.1\nv 0 0 0\nv 0 0.1 0\nf 1 2 3\n");
    read_rules(*state, "r.json", ONE_MESH("a.obj"), NULL);
    assert_warned(*state, "kit.mtl\", are missing");
    write_text("kit.mtl", "newmtl m\n");
    read_rules(*state, "r.json", NULL, NULL);
    assert_warned(*state, NULL);
}

static void a_picture_shows_the_nearer_tile(void **state) {
    write_text("c.mtl", "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1\n");
#define FLOOR "\nv -0.5 0 -0.5\nv 0.5 0 -0.5\nv 0.5 0 0.5\nv -0.5 0 0.5\nf 1 2 3 4\n"
    write_text("a.obj", "mtllib c.mtl\nusemtl red" FLOOR);
    write_text("b.obj", "mtllib c.mtl\nusemtl blue" FLOOR);
    const wfc_scene scene = {
        .document = read_rules(*state, "r.json",
                               PAIR("`cell`: [[-0.5, -0.01, -0.5], [0.5, 0.01, 0.5]], "), NULL),
        .output = {{1, 1, 2}, (uint32_t[]){0, 1}, (const char *[]){"a", "b"}, 2, NULL, NULL}};
    assert_int_equal(wfc_write_output("o.png", &scene, NULL), WFC_OK);
    const wfc_raster image = read_image(*state, "o.png");
    const wfc_color middle = {image.values[image.size[1] / 2 * image.size[0] + image.size[0] / 2]};
    assert_true(middle.channels[0] == 0 && middle.channels[2] > 128 && image.values[0] == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(tiles_fit_just_where_their_vertices_meet),
        FIXTURE_TEST(slips_are_pointed_out),
        FIXTURE_TEST(a_scene_puts_each_orientation_in_its_cell),
        FIXTURE_TEST(foliage_keeps_its_holes_and_its_sharp_pixels),
        FIXTURE_TEST(a_gltf_means_what_its_exporter_meant),
        FIXTURE_TEST(faces_that_meet_keep_their_own_colours),
        FIXTURE_TEST(lost_materials_draw_a_warning),
        FIXTURE_TEST(a_picture_shows_the_nearer_tile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
