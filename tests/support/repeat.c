/* Every wrong edge of a table is shown before the test fails. */
#include "tests/support/repeat.h"

#include <inttypes.h>
#include <stdio.h>

#include "gnista/buffer.h"
#include "tests/support/test.h"

/* Writes up to the next bracket or the end, and returns where that is. */
static const char *add_part(GnBuffer *out, const char *at, int64_t number, int64_t count)
{
    for (;; at++) {
        size_t plain = strcspn(at, "<>#$\\");
        gn_buffer_add(out, at, plain);
        at += plain;
        if (*at == '\\')
            gn_buffer_add(out, ++at, 1);
        else if (*at == '#' || *at == '$')
            gn_buffer_format(out, "%" PRId64, *at == '#' ? number : count);
        else
            return at;
    }
}

const char *test_repeat(const char *pattern, int64_t count)
{
    static GnBuffer text;
    gn_buffer_truncate(&text, 0);
    for (const char *at = pattern; *(at = add_part(&text, at, 0, count)) == '<'; at++) {
        const char *start = at + 1;
        assert_true(count > 0);
        for (int64_t i = 0; i < count; i++) at = add_part(&text, start, i, count);
        assert_int_equal(*at, '>');
    }
    return gn_buffer_text(&text);
}

GnBytes test_bytes(const char *text)
{
    return (GnBytes){(const uint8_t *)text, strlen(text)};
}

void test_edges(TestReader *reader, const TestEdge *edges, size_t count)
{
    size_t wrong = 0;
    for (const TestEdge *edge = edges; edge < edges + count; edge++) {
        for (int64_t n = edge->limit; n <= edge->limit + 1; n++) {
            const char *said = reader(test_repeat(edge->pattern, n));
            if (n == edge->limit ? !said : said && strstr(said, edge->complaint)) continue;
            fprintf(stderr, "%.300s\n  at %" PRId64 ": %.300s\n", edge->pattern, n,
                    said ? said : "taken");
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}
