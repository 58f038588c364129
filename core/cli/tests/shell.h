/* Running wfc-solve as a user would, in a folder of its own. */
#ifndef WFC_CLI_TESTS_SHELL_H
#define WFC_CLI_TESTS_SHELL_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* A CMocka set-up and tear-down: a fresh working directory. */
int enter_scratch(void **state);
int leave_scratch(void **state);
#define SCRATCH_TEST(name) cmocka_unit_test_setup_teardown(name, enter_scratch, leave_scratch)

/* Single quotes in `text` become double ones, so that JSON needs no escapes. */
void put(const char *path, const char *text);

/* Valid until the fourth call after this one. */
const char *contents(const char *path);
bool exists(const char *path);

/* Runs a script, in which `solve` is wfc-solve and `verify` is wfc-verify, and returns its exit
 * status. What it prints goes to the files "stdout" and "stderr". */
int shell(const char *script);

#define assert_contains(path, text) check_contains((path), (text), __FILE__, __LINE__)
void check_contains(const char *path, const char *text, const char *file, int line);

#endif
