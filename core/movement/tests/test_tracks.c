#include "world.h"

#include "support/array.h"

#define RULES(straight)                                                                            \
    "{'tiles': [{'name': 'e'}, {'name': 'c', 'links': [['+x', '+y']], 'variants': 'rotate'},\n"    \
    "{'name': 's', 'path': [[-0.5, 0], [0.5, 0]]" straight "}]}"
#define FEINT RULES(", 'timing': [[0.25, 0.75], [0.5, 0.75], [0.75, 0.25]]")

static const char RING[] = "c 0,s,c 3\nc 1,s,c 2\n";

static wfc_tracks *assemble(const world *map, const wfc_track_options *options) {
    wfc_tracks *tracks = NULL;
    assert_int_equal(wfc_tracks_create(map->task, map->tiles, options, &tracks, NULL), WFC_OK);
    return tracks;
}

static void a_lap_is_played_at_known_places(void **state) {
    (void)state;
    world map;
    open_world(&map, RULES(""), RING);
    wfc_tracks *tracks = assemble(&map, NULL);
    const wfc_track *track = tracks->items;
    assert_int_equal(tracks->count, 1);
    assert_int_equal(track->piece_count, 6);
    assert_near(track->length, 6);
    assert_point(wfc_track_at(track, 0).position, 0, 0.5);
    assert_point(wfc_track_at(track, 0).heading, 0, -1);
    const double quarters[] = {0.25, 1.25, -0.75};
    wfc_pose poses[3];
    wfc_track_at_many(track, quarters, 3, poses);
    for (size_t i = 0; i < 3; i++) {
        assert_point(poses[i].position, 1, 0);
        assert_point(poses[i].heading, 1, 0);
    }
    const double starts[] = {1, -1e-300, 1 - 1e-16, 1e300, NAN, INFINITY};
    for (size_t i = 0; i < WFC_COUNT_OF(starts); i++) {
        assert_point(wfc_track_at(track, starts[i]).position, 0, 0.5);
    }
    wfc_tracks_destroy(tracks);
    close_world(&map);
}

static void a_timing_curve_pauses_and_backs_up_in_either_direction(void **state) {
    (void)state;
    world map;
    open_world(&map, FEINT, RING);
    wfc_tracks *tracks = assemble(&map, NULL);
    const wfc_track *track = tracks->items;
    assert_point(wfc_track_piece_at(track, 1, 0.3).position, 1.25, 0);
    assert_near(wfc_track_piece_at(track, 1, 0.3).speed, 0);
    assert_point(wfc_track_piece_at(track, 1, 0.625).position, 1, 0);
    assert_point(wfc_track_piece_at(track, 1, 0.625).heading, 1, 0);
    assert_near(wfc_track_piece_at(track, 1, 0.625).speed, -2);
    assert_point(wfc_track_piece_at(track, 1, 7).position, 1.5, 0);
    assert_point(wfc_track_piece_at(track, 4, 0.7).position, 1.25, 1);
    assert_point(wfc_track_piece_at(track, 4, 0.7).heading, -1, 0);
    wfc_tracks_destroy(tracks);
    close_world(&map);
}

static void tracks_are_centred_and_scaled_together(void **state) {
    (void)state;
    world map;
    open_world(&map, RULES(""), "c 0,c 3,c 0,c 3,e,e,e,e\nc 1,c 2,c 1,c 2,e,e,e,e\n");
    wfc_tracks *tracks =
        assemble(&map, &(wfc_track_options){10, &(wfc_point){{100, 200}}, NULL, NULL});
    assert_int_equal(tracks->count, 2);
    assert_near(tracks->items[1].length, 40);
    assert_point(wfc_track_at(&tracks->items[0], 0).position, 85, 200);
    assert_point(wfc_track_at(&tracks->items[1], 0.5).position, 115, 200);
    const wfc_track_verdict verdict = wfc_check_tracks(map.atlas, tracks);
    assert_true(verdict.continuous);
    assert_near(verdict.coverage, 0.5);
    assert_near(verdict.evenness, 0.5);
    wfc_tracks_destroy(tracks);
    close_world(&map);
}

static void assert_no_track(const char *rules, const char *csv, const char *words) {
    world map;
    open_world(&map, rules, csv);
    wfc_tracks *tracks = NULL;
    wfc_error error;
    assert_int_equal(wfc_tracks_create(map.task, map.tiles, NULL, &tracks, &error), WFC_INVALID);
    assert_says(error, words);
    close_world(&map);
}

static void what_gives_no_track_is_named(void **state) {
    (void)state;
    assert_no_track(RULES(", 'timing': [[0, 0.5]]"), RING, ":2: tile \"s\": its timing jumps");
    assert_no_track(RULES(", 'timing': [[1, 0.5]]"), RING, "its timing jumps");
    assert_no_track(RULES(", 'timing': [[0.5, 1.5]]"), RING, "its timing leaves the path");
    assert_no_track(RULES(""), "c 0,s,c 3\nc 1,e,c 2\n", "(2, 1, 0), \"c 2\" leads nowhere");
    assert_no_track(RULES(""), "s\n", "leads nowhere");
    assert_no_track("{'tiles': [{'name': 'a', 'links': [['+x']]}]}", "a\n", "ends or branches");
}

static void assert_fault(const world *map, const wfc_tracks *tracks, const char *words) {
    const wfc_track_verdict verdict = wfc_check_tracks(map->atlas, tracks);
    assert_false(verdict.continuous);
    assert_says(verdict.fault, words);
}

static void the_checker_finds_each_kind_of_damage(void **state) {
    (void)state;
    world map;
    open_world(&map, FEINT, RING);
    wfc_tracks *sound = assemble(&map, NULL);
    wfc_point points[11];
    wfc_track_piece pieces[6];
    wfc_track laps[] = {sound->items[0], sound->items[0]};
    wfc_tracks damaged = *sound;
    damaged.items = laps;
    laps[0].points = memcpy(points, laps[0].points, sizeof points);
    laps[0].pieces = memcpy(pieces, laps[0].pieces, sizeof pieces);
#define DAMAGE(field, value, words)                                                                \
    do {                                                                                           \
        char saved[sizeof(field)];                                                                 \
        memcpy(saved, &(field), sizeof saved);                                                     \
        (field) = (value);                                                                         \
        assert_fault(&map, &damaged, words);                                                       \
        memcpy(&(field), saved, sizeof saved);                                                     \
    } while (0)
    DAMAGE(points[2].at[1], 0.1, "(0, 0): a gap");
    DAMAGE(points[10].at[0], 0.1, "(0, 1): a gap");
    DAMAGE(points[1].at[0], 0.2, "strays");
    DAMAGE(points[1].at[0], -0.6, "leaves the grid");
    DAMAGE(points[1].at[0], NAN, "leaves the grid");
    DAMAGE(points[0], ((wfc_point){{-0.5, 0, 0}}), "no link of just");
    DAMAGE(pieces[1].timing_count, 3, "(1, 0): a jump");
    DAMAGE(pieces[2].start, 0.4, "in proportion");
    DAMAGE(pieces[2].first_point, 99, "no points");
    DAMAGE(pieces[2].cell, 99, "no cell");
    DAMAGE(laps[0].length, 7, "length");
    DAMAGE(damaged.count, 2, "used twice");
    DAMAGE(damaged.count, 0, "no track uses");
    DAMAGE(damaged.size[0], 4, "another grid");
    assert_true(wfc_check_tracks(map.atlas, &damaged).continuous);
    laps[0].piece_count = 5;
    laps[0].point_count = 9;
    assert_fault(&map, &damaged, "does not end where it began");
    wfc_tracks_destroy(sound);
    close_world(&map);
}

static void assembly_survives_each_failed_allocation(void **state) {
    (void)state;
    world map;
    open_world(&map, FEINT, RING);
    wfc_tracks *tracks = NULL;
    for (int fatal = 0; tracks == NULL; fatal++) {
        int countdown = fatal;
        const wfc_track_options options = {.allocator =
                                               &(wfc_allocator){failing_resize, &countdown}};
        const wfc_status status = wfc_tracks_create(map.task, map.tiles, &options, &tracks, NULL);
        assert_int_equal(status, countdown < 0 ? WFC_NO_MEMORY : WFC_OK);
    }
    wfc_tracks_destroy(tracks);
    close_world(&map);
}

static void a_name_keeps_its_seed(void **state) {
    (void)state;
    assert_int_equal(wfc_seed_from_name("goblin"), UINT64_C(3679967996065827));
    assert_int_not_equal(wfc_seed_from_name("goblin"), wfc_seed_from_name("golbin"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lap_is_played_at_known_places),
        cmocka_unit_test(a_timing_curve_pauses_and_backs_up_in_either_direction),
        cmocka_unit_test(tracks_are_centred_and_scaled_together),
        cmocka_unit_test(what_gives_no_track_is_named),
        cmocka_unit_test(the_checker_finds_each_kind_of_damage),
        cmocka_unit_test(assembly_survives_each_failed_allocation),
        cmocka_unit_test(a_name_keeps_its_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
