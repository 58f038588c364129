#include "shell.h"

#include "cli/memory.h"
#include "cli/process.h"

#include <stdio.h>

#define MIB (UINT64_C(1) << 20)

enum {
    NOT_LOADED = 127, /* the status of a program whose libraries do not fit */
};

static void the_machine_offers_its_available_memory_and_swap(void **state) {
    assert_true(wfc_memory_at_hand(*state) == WFC_UNKNOWN_MEMORY);
    assert_int_equal(shell("mkdir proc"), 0);
    put("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable:    2048 kB\nSwapFree: 1024 kB\n");
    assert_int_equal(wfc_memory_at_hand(*state), 3 * MIB);
}

static void the_tightest_enclosing_group_counts(void **state) {
    assert_int_equal(shell("mkdir -p proc/self sys/fs/cgroup/a/b/c"), 0);
    put("proc/meminfo", "MemAvailable: 8 kB\n");
    put("proc/self/cgroup", "0::/a/b/c\n");
    put("sys/fs/cgroup/a/b/c/memory.max", "max\n");
    put("sys/fs/cgroup/a/b/memory.max", "9000\n");
    assert_int_equal(wfc_memory_at_hand(*state), 8192);
    put("sys/fs/cgroup/a/memory.max", "20000\n");
    put("sys/fs/cgroup/a/memory.stat", "anon_thp 1\nanon 12000\nfile 4000\nshmem 3000\n");
    assert_int_equal(wfc_memory_at_hand(*state), 5000);
    put("sys/fs/cgroup/a/b/memory.stat", "anon 9001\n");
    assert_int_equal(wfc_memory_at_hand(*state), 0);
}

static void a_container_sees_its_old_style_group_as_the_root(void **state) {
    assert_int_equal(shell("mkdir -p proc/self sys/fs/cgroup/memory"), 0);
    put("proc/self/cgroup", "5:cpu:/other\n4:memory:/docker/1f\n0::/\n");
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712\n");
    assert_true(wfc_memory_at_hand(*state) == WFC_UNKNOWN_MEMORY);
    put("sys/fs/cgroup/memory/memory.limit_in_bytes", "7000\n");
    put("sys/fs/cgroup/memory/memory.stat", "rss 1\ntotal_rss 600\ntotal_shmem 400\n");
    assert_int_equal(wfc_memory_at_hand(*state), 6000);
}

static void the_first_cap_stays_and_other_programs_are_free_of_it(void **state) {
    (void)state;
    if (wfc_memory_limit() != WFC_UNKNOWN_MEMORY) {
        skip();
    }
    wfc_memory_cap(2048 * MIB);
    const uint64_t cap = wfc_memory_limit();
    assert_true(cap != WFC_UNKNOWN_MEMORY);
    wfc_memory_cap(4096 * MIB);
    wfc_memory_cap(1024 * MIB);
    char *const arguments[] = {"sh", "-c", "test $(ulimit -d) = unlimited", NULL};
    pid_t child = 0;
    assert_int_equal(wfc_process_start(arguments, (wfc_launch){0, 1, 2, false}, &child, NULL),
                     WFC_OK);
    assert_int_equal(wfc_process_wait(child), 0);
    assert_int_equal(wfc_memory_limit(), cap);
}

static int solve_under_cap(uint32_t kilobytes, const char *arguments) {
    char script[128];
    snprintf(script, sizeof script, "ulimit -d %u; solve %s", kilobytes, arguments);
    return shell(script);
}

/* A sanitizer cannot start under so low a cap. */
static void a_problem_past_the_cap_is_refused(void **state) {
    (void)state;
#ifdef WFC_INSTRUMENTED
    skip();
#endif
    put("r.json", "{'tiles': [{'name': 'a'}, {'name': 'b'}]}");
    put("out.csv", "kept");
    assert_int_equal(solve_under_cap(30000, "r.json --size 4096 -o out.csv"), 2);
    assert_contains("stderr", "out of memory (at most 30 MB are at hand)");
    assert_string_equal(contents("out.csv"), "kept");
    assert_int_equal(shell("ulimit -v 60000; solve r.json --size 4096"), 2);
    assert_contains("stderr", "out of memory (at most 61 MB are at hand)");
}

/* Jansson decodes a string into buffers of its own, which some of these caps deny. */
static void a_parser_past_the_cap_is_refused(void **state) {
    (void)state;
#ifdef WFC_INSTRUMENTED
    skip();
#endif
    assert_int_equal(shell("printf '{\"tiles\": [{\"name\": \"a\"}], "
                           "\"description\": \"\\\\n%2200000s\"}' '' >r.json"),
                     0);
    for (uint32_t cap = 4000; cap <= 8000; cap += 1000) {
        assert_int_equal(solve_under_cap(cap, "r.json --size 2"), 2);
        assert_contains("stderr", "out of memory");
    }
    assert_int_equal(shell("solve r.json --size 2"), 0);
}

/* Some of these caps deny zlib its window, which libspng takes for a fault in the image. */
static void a_codec_past_the_cap_blames_memory(void **state) {
    (void)state;
#ifdef WFC_INSTRUMENTED
    skip();
#endif
    put("r.json", "{'tiles': [{'name': 'a'}, {'name': 'b'}]}");
    assert_int_equal(shell("solve r.json --size 4 -o sample.png"), 0);
    uint32_t refused = 0;
    for (uint32_t cap = 400; cap <= 1200; cap += 25) {
        const int code = solve_under_cap(cap, "sample.png --pattern 1 --size 4 -o out.png");
        if (code == 2) {
            assert_contains("stderr", "out of memory");
            refused++;
        } else {
            assert_true(code == 0 || code == NOT_LOADED);
        }
    }
    assert_true(refused > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_machine_offers_its_available_memory_and_swap),
        SCRATCH_TEST(the_tightest_enclosing_group_counts),
        SCRATCH_TEST(a_container_sees_its_old_style_group_as_the_root),
        SCRATCH_TEST(a_problem_past_the_cap_is_refused),
        cmocka_unit_test(the_first_cap_stays_and_other_programs_are_free_of_it),
        SCRATCH_TEST(a_codec_past_the_cap_blames_memory),
        SCRATCH_TEST(a_parser_past_the_cap_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
