/* One expectation: read, judged and written. */
#include "capture/scenario/expectation.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *const signs[] = {[GN_EQUAL] = "==",   [GN_UNEQUAL] = "!=", [GN_LESS] = "<",
                                    [GN_AT_MOST] = "<=", [GN_GREATER] = ">",  [GN_AT_LEAST] = ">="};

static bool read_relation(GnWords *words, GnRelation *out)
{
    for (size_t i = 0; i < GN_COUNT(signs); i++) {
        *out = (GnRelation)i;
        if (gn_words_accept(words, signs[i])) return true;
    }
    return gn_words_fail(words, words->place,
                         "write `expect NAME OP NUMBER`, with spaces around an OP that is one of "
                         "== != < <= > >=");
}

bool gn_expectation_read(GnWords *words, GnExpectation *out)
{
    size_t length = strlen(gn_words_peek(words));
    if (length == 0 || length >= sizeof out->name)
        return gn_words_fail(words, words->place, "the declared name must have 1 to %zu bytes",
                             sizeof out->name - 1);
    memcpy(out->name, gn_words_peek(words), length + 1);
    gn_words_skip(words);
    return read_relation(words, &out->relation) &&
           gn_words_number(words, "the expected number", INT64_MIN, INT64_MAX, &out->number);
}

bool gn_expectation_holds(const GnExpectation *expectation, int64_t value)
{
    switch (expectation->relation) {
    case GN_EQUAL: return value == expectation->number;
    case GN_UNEQUAL: return value != expectation->number;
    case GN_LESS: return value < expectation->number;
    case GN_AT_MOST: return value <= expectation->number;
    case GN_GREATER: return value > expectation->number;
    default: return value >= expectation->number;
    }
}

void gn_expectation_format(const GnExpectation *expectation, GnBuffer *out)
{
    if (expectation->frame == GN_AT_END)
        gn_buffer_format(out, "at end expect ");
    else
        gn_buffer_format(out, "at frame %" PRId64 " expect ", expectation->frame);
    gn_words_quote(out, expectation->name);
    gn_buffer_format(out, " %s %" PRId64, signs[expectation->relation], expectation->number);
}

static int compare(const void *a, const void *b)
{
    const GnExpectation *x = a, *y = b;
    if (x->frame != y->frame) return x->frame < y->frame ? -1 : 1;
    return (x->place.line > y->place.line) - (x->place.line < y->place.line);
}

void gn_expectations_sort(GnExpectation *items, size_t count)
{
    if (count > 1) qsort(items, count, sizeof *items, compare);
}
