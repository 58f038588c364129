#include "world.h"

static const char RULES[] = "{'tiles': [{'name': 'wall'}, {'name': 'h', 'links': [['-x', '+x']]},"
                            "{'name': 'v', 'links': [['-y', '+y']]},"
                            "{'name': 'bridge', 'links': [['-x', '+x'], ['-y', '+y']]},"
                            "{'name': 'door', 'links': [['-x', '+x']], 'tags': ['oak', 'door']},"
                            "{'name': 'nook', 'links': [['+x']], 'tags': ['cover']}]}";
static const char MAP[] = "nook,h,h,door,h,door,door,h,bridge,h\n"
                          "wall,wall,wall,wall,wall,wall,wall,wall,v,wall\n";

typedef struct scene {
    world map;
    wfc_walker *walker;
    wfc_walk_result results[8];
    uint32_t count;
} scene;

static void note(void *context, const wfc_walk_result *result) {
    scene *test = context;
    assert_in_range(test->count, 0, 7);
    test->results[test->count++] = *result;
}

static int set_up(void **state) {
    scene *test = *state = test_calloc(1, sizeof *test);
    open_world(&test->map, RULES, MAP);
    uint32_t actor = 0;
    return wfc_walker_create(test->map.task, test->map.tiles, NULL, &test->walker, NULL) !=
               WFC_OK ||
           wfc_walker_add_actor(test->walker, (int32_t[]){1, 0, 0}, &actor, NULL) != WFC_OK;
}

static int tear_down(void **state) {
    scene *test = *state;
    wfc_walker_destroy(test->walker);
    close_world(&test->map);
    test_free(test);
    return 0;
}

static wfc_walk_id go(scene *test, int32_t x, int32_t y, uint32_t avoided) {
    wfc_walk_id id = 0;
    const wfc_walk_request request = {0, {x, y, 0}, {1, avoided}, note, test};
    assert_int_equal(wfc_walker_go(test->walker, &request, &id, NULL), WFC_OK);
    return id;
}

/* Returns the actor's x. */
static double pass(const scene *test, double seconds) {
    assert_int_equal(wfc_walker_update(test->walker, seconds, NULL), WFC_OK);
    return wfc_walker_pose(test->walker, 0).position.at[0];
}

static void a_plan_has_a_block_for_each_special_run(void **state) {
    scene *test = *state;
    assert_int_equal(wfc_walker_place(test->walker, 0, (int32_t[]){0, 0, 0}, NULL), WFC_OK);
    go(test, 9, 0, 0);
    assert_near(pass(test, 0.25), 0);
    static const wfc_walk_block blocks[] = {{WFC_BLOCK_LEAVE, "cover", 0, 0, 0.5},
                                            {WFC_BLOCK_FOLLOW, "", 0, 2, 2},
                                            {WFC_BLOCK_USE, "door", 2, 4, 2.5},
                                            {WFC_BLOCK_USE, "door", 4, 7, 3.5},
                                            {WFC_BLOCK_FOLLOW, "", 7, 9, 2}};
    const wfc_walk_plan plan = wfc_walker_plan(test->walker, 0);
    assert_int_equal(plan.block_count, 5);
    for (uint32_t i = 0; i < plan.block_count; i++) {
        assert_int_equal(plan.blocks[i].kind, blocks[i].kind);
        assert_string_equal(plan.blocks[i].tag ? plan.blocks[i].tag : "", blocks[i].tag);
        assert_int_equal(plan.blocks[i].from, blocks[i].from);
        assert_int_equal(plan.blocks[i].to, blocks[i].to);
        assert_near(plan.blocks[i].seconds, blocks[i].seconds);
    }
    assert_near(pass(test, 3), 2.25);
    assert_int_equal(wfc_walker_plan(test->walker, 0).current, 2);
    assert_point(wfc_walker_pose(test->walker, 0).heading, 1, 0);
    assert_near(pass(test, 7), 8.75);
    assert_int_equal(test->count, 0);
    assert_near(pass(test, 0.25), 9);
    assert_int_equal(test->count, 1);
}

static void requests_end_in_order_with_their_reasons(void **state) {
    scene *test = *state;
    const wfc_walk_id ids[] = {go(test, 8, 1, 0), go(test, -1, 0, 0),
                               go(test, 0, 1, 0), go(test, 9, 0, WFC_AVOID_DOOR),
                               go(test, 1, 0, 0), go(test, 9, 0, WFC_AVOID_LADDER)};
    const wfc_walk_ending endings[] = {WFC_WALK_NO_ROUTE, WFC_WALK_OUTSIDE, WFC_WALK_NOT_WALKABLE,
                                       WFC_WALK_BLOCKED,  WFC_WALK_ARRIVED, WFC_WALK_ARRIVED};
    assert_near(pass(test, INFINITY), 9);
    assert_int_equal(test->count, 6);
    for (uint32_t i = 0; i < test->count; i++) {
        assert_int_equal(test->results[i].id, ids[i]);
        assert_int_equal(test->results[i].ending, endings[i]);
        assert_false(wfc_walker_cancel(test->walker, ids[i]));
    }
    assert_int_equal(test->results[3].obstacle, 3);
    assert_string_equal(test->results[3].tag, "door");
}

static void a_cancelled_plan_goes_on_until_it_is_replaced(void **state) {
    scene *test = *state;
    const wfc_walk_id id = go(test, 9, 0, 0);
    pass(test, 0.25);
    assert_true(wfc_walker_cancel(test->walker, id));
    assert_false(wfc_walker_cancel(test->walker, id));
    assert_true(wfc_walker_cancel(test->walker, go(test, 0, 0, 0)));
    assert_near(pass(test, 0.5), 1.75);
    go(test, 1, 0, 0);
    assert_near(pass(test, 0.5), 1.25);
    assert_near(pass(test, 9), 1);
    assert_int_equal(test->count, 1);
}

static void a_replacement_waits_for_a_door(void **state) {
    scene *test = *state;
    const wfc_walk_id id = go(test, 9, 0, 0);
    assert_near(pass(test, 2), 2.5);
    wfc_walker_cancel(test->walker, id);
    go(test, 1, 0, WFC_AVOID_DOOR);
    assert_near(pass(test, 1), 3.5);
    assert_int_equal(test->count, 0);
    assert_near(pass(test, 9), 4);
    assert_int_equal(test->results[0].ending, WFC_WALK_BLOCKED);
}

static void a_stop_ends_earlier_requests_and_halts_when_it_can(void **state) {
    scene *test = *state;
    go(test, 9, 0, 0);
    go(test, 0, 0, 0);
    pass(test, 0.25);
    wfc_walker_stop(test->walker, 0, note, test, NULL, NULL);
    assert_near(pass(test, 9), 1.25);
    assert_int_equal(test->count, 3);

    go(test, 9, 0, 0);
    assert_near(pass(test, 1), 2);
    wfc_walker_stop(test->walker, 0, note, test, NULL, NULL);
    assert_near(pass(test, 1.25), 3);
    assert_int_equal(test->count, 4);
    assert_near(pass(test, 9), 4);
    assert_int_equal(test->count, 5);

    go(test, 9, 0, 0);
    wfc_walker_destroy(test->walker);
    test->walker = NULL;
    assert_int_equal(test->count, 6);
    for (uint32_t i = 0; i < test->count; i++) {
        assert_int_equal(test->results[i].ending, WFC_WALK_STOPPED);
    }
}

static void ask_again(void *context, const wfc_walk_result *result) {
    scene *test = context;
    note(test, result);
    assert_int_equal(wfc_walker_update(test->walker, 1, NULL), WFC_INVALID);
    for (uint32_t actor = 0; actor < 20;) { /* enough to move the actors in memory */
        wfc_walker_add_actor(test->walker, (int32_t[]){1, 0, 0}, &actor, NULL);
    }
    wfc_walker_go(test->walker, &(wfc_walk_request){0, {-1}, {1, 0}, ask_again, test}, NULL, NULL);
}

static void a_callback_may_ask_again_without_looping(void **state) {
    scene *test = *state;
    wfc_walker_go(test->walker, &(wfc_walk_request){0, {-1}, {1, 0}, ask_again, test}, NULL, NULL);
    pass(test, 1);
    pass(test, 1);
    assert_int_equal(test->count, 2);
}

static void bad_arguments_are_refused(void **state) {
    scene *test = *state;
    uint32_t actor = 0;
    wfc_error error;
    assert_int_equal(wfc_walker_add_actor(test->walker, (int32_t[]){0, 1, 0}, &actor, &error),
                     WFC_INVALID);
    assert_says(error, "(0, 1, 0): not a walkable cell");
    assert_int_equal(wfc_walker_go(test->walker, &(wfc_walk_request){0}, NULL, NULL), WFC_INVALID);
    assert_int_equal(wfc_walker_stop(test->walker, 1, NULL, NULL, NULL, NULL), WFC_INVALID);
    assert_int_equal(wfc_walker_update(test->walker, NAN, NULL), WFC_INVALID);
    assert_false(wfc_walker_cancel(test->walker, 0));
    assert_false(wfc_walker_cancel(test->walker, UINT64_MAX));
    go(test, 9, 0, 0);
    assert_int_equal(wfc_walker_place(test->walker, 0, (int32_t[]){0, 0, 0}, NULL), WFC_INVALID);
}

static void the_checker_disputes_a_wrong_walk(void **state) {
    scene *test = *state;
    wfc_walk walk = {{1, 0, 0}, {4, 0, 0}, wfc_default_walker_options().specials, .style = {1, 0}};
    assert_int_equal(wfc_run_walk(test->walker, &walk, NULL), WFC_OK);
    assert_true(wfc_check_walk(test->map.atlas, &walk, NULL));
    wfc_walk wrong[] = {walk, walk, walk};
    wrong[0].result.ending = WFC_WALK_NO_ROUTE;
    wrong[1].style.avoided = WFC_AVOID_DOOR;
    wrong[2].plan.cells = (uint32_t[]){1, 2, 13, 4};
    for (size_t i = 0; i < 3; i++) {
        assert_false(wfc_check_walk(test->map.atlas, &wrong[i], NULL));
    }
}

static void walking_survives_each_failed_allocation(void **state) {
    const scene *test = *state;
    int countdown = -1;
    for (int fatal = 0; countdown < 0; fatal++) {
        countdown = fatal;
        const wfc_walker_options options = {.allocator =
                                                &(wfc_allocator){failing_resize, &countdown}};
        wfc_walker *walker = NULL;
        wfc_walk walk = {{1, 0, 0}, {4, 0, 0}, .style = {1, 0}};
        wfc_status status =
            wfc_walker_create(test->map.task, test->map.tiles, &options, &walker, NULL);
        status = status == WFC_OK ? wfc_run_walk(walker, &walk, NULL) : status;
        assert_int_equal(status, countdown < 0 ? WFC_NO_MEMORY : WFC_OK);
        wfc_walker_destroy(walker);
    }
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_plan_has_a_block_for_each_special_run),
        TEST(requests_end_in_order_with_their_reasons),
        TEST(a_cancelled_plan_goes_on_until_it_is_replaced),
        TEST(a_replacement_waits_for_a_door),
        TEST(a_stop_ends_earlier_requests_and_halts_when_it_can),
        TEST(a_callback_may_ask_again_without_looping),
        TEST(bad_arguments_are_refused),
        TEST(the_checker_disputes_a_wrong_walk),
        TEST(walking_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
