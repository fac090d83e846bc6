/* Large inputs from short descriptions. */
#ifndef GN_TESTS_SUPPORT_REPEAT_H
#define GN_TESTS_SUPPORT_REPEAT_H

#include "gnista/bytes.h"

/* The text of `pattern`, in which <...> is written `count` times, with each # in it as the repeat's
 * number from 0, and a $ is `count` itself. A backslash makes the next character plain. The result
 * is valid until the next call. */
const char *test_repeat(const char *pattern, int64_t count);

/* The bytes of a text, without its NUL. */
GnBytes test_bytes(const char *text);

/* Reads a text. Returns NULL if it is taken, or else the complaint. */
typedef const char *TestReader(const char *text);

/* An input at its limit. */
typedef struct TestEdge {
    const char *pattern; /* For test_repeat. */
    int64_t limit;
    const char *complaint;
} TestEdge;

/* Fails unless each pattern is taken at its limit, and gets its complaint at one more. */
#define assert_edges(reader, edges) test_edges(reader, edges, GN_COUNT(edges))
void test_edges(TestReader *reader, const TestEdge *edges, size_t count);

#endif
