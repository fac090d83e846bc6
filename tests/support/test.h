/* What every cmocka suite includes. */
#ifndef GN_TESTS_SUPPORT_TEST_H
#define GN_TESTS_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "gnista/base.h"

/* Defines a test, which the suite runs in file order: TEST(touching_is_no_hit) { ... } */
#define TEST(name)                                            \
    static void name(void **state);                           \
    __attribute__((constructor)) static void add_##name(void) \
    {                                                         \
        test_add(#name, name);                                \
    }                                                         \
    static void name(void **state __attribute__((unused)))

/* Fails unless `text` contains `part`. */
#define assert_contains(text, part) test_contains(text, part, __FILE__, __LINE__)

/* assert_non_null, in a form that the static analyser can follow. */
#define require(pointer) ((pointer) ? (void)0 : (assert_non_null(NULL), abort()))

/* Adds a test, whose *state is its name. */
void test_add(const char *name, CMUnitTestFunction function);
void test_contains(const char *text, const char *part, const char *file, int line);

/* The path of a public test file, valid to the end. Skips the test if it is absent. */
const char *test_data(const char *name);

/* The path of `name` in a folder that is removed when the suite ends; valid as long. */
const char *test_scratch(const char *name);

/* A seeded random number from `low` to `high`; *seed moves on. */
int64_t test_random(uint64_t *seed, int64_t low, int64_t high);

#endif
