#include "fixture.h"

#include <glob.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static size_t files_in_folder(void) {
    glob_t found = {0};
    glob("*", 0, NULL, &found);
    const size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static void reads_up_to_the_limit(void **state) {
    fixture *test = *state;
    char *bytes = NULL;
    size_t size = 0;
    write_text("a", "12345");
    assert_int_equal(wfc_file_read("a", 5, &bytes, &size, NULL), WFC_OK);
    assert_int_equal(size, 5);
    free(bytes);
    assert_int_equal(wfc_file_read("a", 4, &bytes, &size, &test->error), WFC_INVALID);
    assert_contains(test->error.message, "a: the file is larger than the limit of 4 bytes");
    assert_int_equal(wfc_file_read("/dev/zero", 200000, &bytes, &size, NULL), WFC_INVALID);
    assert_int_equal(wfc_file_read(".", 1 << 20, &bytes, &size, &test->error), WFC_INVALID);
    assert_contains(test->error.message, "directory");
}

static void a_failed_write_spoils_nothing(void **state) {
    fixture *test = *state;
    write_text("a", "old");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    const wfc_status status = wfc_file_write("a", "too long", 8, &test->error);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(status, WFC_INVALID);
    assert_contains(test->error.message, "cannot write: File too large");
    assert_file_equal("a", "old");
    assert_int_equal(files_in_folder(), 1);
    assert_int_equal(wfc_file_write("missing/a", "", 0, &test->error), WFC_INVALID);
    assert_contains(test->error.message, "missing/a: cannot write: No such file");
}

static void two_writers_do_not_share_a_temporary_file(void **state) {
    (void)state;
    wfc_file_writer first;
    assert_int_equal(wfc_file_begin(&first, "a", NULL), WFC_OK);
    fputs("first", first.stream);
    write_text("a", "second");
    wfc_file_abandon(&first);
    assert_file_equal("a", "second");
    assert_int_equal(files_in_folder(), 1);
}

static void replacing_keeps_links_and_permissions(void **state) {
    (void)state;
    struct stat info;
    write_text("a", "old");
    assert_int_equal(chmod("a", 0600) || symlink("a", "link"), 0);
    write_text("link", "new");
    assert_file_equal("a", "new");
    assert_int_equal(stat("a", &info), 0);
    assert_int_equal(info.st_mode & 0777, 0600);
}

static bool after_some_calls(void *calls) {
    return ++*(uint32_t *)calls > 3;
}

static void a_stopped_write_leaves_only_the_old_file(void **state) {
    static const char *const PATHS[] = {"out/a.png", "out/a.csv"};
    assert_int_equal(mkdir("out", 0700), 0);
    for (size_t i = 0; i < WFC_COUNT_OF(PATHS); i++) {
        uint32_t calls = 0;
        const wfc_scene scene = {.document = read_rules(*state, "s.csv", "a\n", NULL),
                                 .output = {.size = {1, 9, 1}, .values = (uint32_t[9]){0}},
                                 .should_stop = after_some_calls,
                                 .stop_context = &calls};
        write_text(PATHS[i], "old");
        assert_int_equal(wfc_write_output(PATHS[i], &scene, NULL), WFC_GAVE_UP);
        assert_file_equal(PATHS[i], "old");
        assert_int_equal(remove(PATHS[i]), 0);
    }
    assert_int_equal(rmdir("out"), 0);
}

static void a_dangling_link_is_followed(void **state) {
    (void)state;
    assert_int_equal(mkdir("in", 0700) || symlink("b", "in/a") || symlink("../c", "in/b"), 0);
    write_text("in/a", "text");
    assert_file_equal("c", "text");
    assert_int_equal(symlink("loop", "loop"), 0);
    assert_int_equal(wfc_file_write("loop", "x", 1, NULL), WFC_INVALID);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(reads_up_to_the_limit),
        FIXTURE_TEST(a_failed_write_spoils_nothing),
        FIXTURE_TEST(two_writers_do_not_share_a_temporary_file),
        FIXTURE_TEST(replacing_keeps_links_and_permissions),
        FIXTURE_TEST(a_stopped_write_leaves_only_the_old_file),
        FIXTURE_TEST(a_dangling_link_is_followed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
