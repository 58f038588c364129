/* The compiler and the checkers work out variants and their neighbours apart. They must agree. */
#include "fixtures.h"
#include "pieces/names.h"
#include "support/random.h"

#include <wfckit/model.h>

enum {
    TILES = 3,
};

static void assert_agreement(const wfc_ruleset *ruleset) {
    wfc_model *model = NULL;
    wfc_checker *checker = NULL;
    wfc_error error = {0};
    if (wfc_model_create(ruleset, NULL, &model, &error) != WFC_OK ||
        wfc_checker_create(ruleset, NULL, &checker, &error) != WFC_OK) {
        fail_msg("%s", error.message);
        return;
    }
    assert_int_equal(model->entry_count, checker->piece_count);
    uint32_t *pieces = wfc_pool_array(fixture_pool(), model->entry_count, sizeof *pieces);
    for (uint32_t tile = 0; tile < model->entry_count; tile++) {
        pieces[tile] = wfc_piece_named(checker, model->entries[tile].name);
        assert_string_equal(checker->pieces[pieces[tile]].name, model->entries[tile].name);
    }
    for (uint32_t tile = 0; tile < model->entry_count; tile++) {
        for (wfc_face face = 0; face < checker->face_count; face++) {
            const wfc_tile_set supports = wfc_rules_supports(model->rules, (wfc_tile_id)tile, face);
            uint32_t next = 0;
            for (uint32_t other = 0; other < model->entry_count; other++) {
                const bool supported = next < supports.count && supports.tiles[next] == other;
                assert_int_equal(wfc_pieces_fit(checker, pieces[tile], face, pieces[other]),
                                 supported);
                next += supported;
            }
        }
    }
    wfc_checker_destroy(checker);
    wfc_model_destroy(model);
}

static wfc_part random_part(wfc_random *random, wfc_grid_kind kind) {
    static const char *const labels[] = {"a", "a", "a", "b", "a", "b", "b", "a"};
    const bool solid = kind == WFC_GRID_CUBE || kind == WFC_GRID_GRAPH;
    wfc_part part = {0};
    for (wfc_face face = 0; face < wfc_faces_of(kind); face++) {
        const uint32_t link = wfc_random_below(random, 8);
        part.links[link % 2] |= (uint8_t)(link < 2 ? 1U << face : 0);
        part.sockets[face] =
            (wfc_socket){labels + wfc_random_below(random, 5), wfc_random_below(random, 3),
                         solid ? wfc_random_below(random, 3) : 1};
    }
    return part;
}

static void on_sockets_links_and_seams_of_every_grid(void **state) {
    (void)state;
    static const wfc_variants variants[] = {
        WFC_VARIANTS_NONE, WFC_VARIANTS_ROTATE, WFC_VARIANTS_MIRROR_X, WFC_VARIANTS_MIRROR_Y,
        WFC_VARIANTS_FLIP, WFC_VARIANTS_ALL,    WFC_VARIANTS_CUBE};
    wfc_random random = wfc_random_seeded(1);
    for (uint32_t round = 0; round < 200; round++) {
        const wfc_grid_kind kind = round % 4;
        const bool solid = kind == WFC_GRID_CUBE || kind == WFC_GRID_GRAPH;
        wfc_tile tiles[TILES] = {{.name = "p"}, {.name = "q"}, {.name = "r"}};
        wfc_part parts[] = {random_part(&random, kind), {.at = {1, 0, 0}}, {.at = {0, 1, 0}}};
        for (uint32_t i = 0; i < TILES; i++) {
            tiles[i].variants = variants[wfc_random_below(&random, 6 + solid)];
            tiles[i].body = random_part(&random, kind);
        }
        if (kind != WFC_GRID_GRAPH) {
            memset(parts[0].links, 0, sizeof parts[0].links);
            tiles[0] = (wfc_tile){.name = "p",
                                  .variants = tiles[0].variants,
                                  .parts = parts,
                                  .part_count = WFC_COUNT_OF(parts)};
        }
        const wfc_pair pairs[] = {
            {"q", "r 0", .variants = variants[wfc_random_below(&random, 6 + solid)]},
            {round % 5 ? "p 0" : "p|r", "q",
             .variants = variants[wfc_random_below(&random, 6 + solid)]}};
        assert_agreement(&(wfc_ruleset){kind, RULES(tiles), .forbid[0] = {true, pairs, 2},
                                        .allow[1] = {false, pairs, round % 3}});
    }
}

static void on_mxgmn_neighbours(void **state) {
    (void)state;
    wfc_random random = wfc_random_seeded(2);
    for (uint32_t round = 0; round < 200; round++) {
        const wfc_tile tiles[] = {{.name = "p", .symmetry = "XI\\TLF"[round % 6]},
                                  {.name = "q", .symmetry = "XI\\TLF"[round / 6 % 6]}};
        const wfc_pair pair = {wfc_textf(fixture_pool(), "p %u", wfc_random_below(&random, 8)),
                               wfc_textf(fixture_pool(), "q %u", wfc_random_below(&random, 8)),
                               .origin = {0}};
        assert_agreement(&(wfc_ruleset){RULES(tiles), .neighbours = {true, &pair, 1}});
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_sockets_links_and_seams_of_every_grid),
        cmocka_unit_test(on_mxgmn_neighbours),
    };
    return cmocka_run_group_tests(tests, NULL, release_fixtures);
}
