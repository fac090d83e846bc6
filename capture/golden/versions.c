/* A run names a few libraries at most, so each is simply searched for. */
#include "capture/golden/versions.h"

#include <string.h>

#include "support/heap.h"

#define SHOWN_LIMIT 80

static int shown_length(const char *line)
{
    size_t length = strcspn(line, "\n");
    return length < SHOWN_LIMIT ? (int)length : SHOWN_LIMIT;
}

void gn_versions_compare(const char *expected, const char *actual, GnBuffer *text)
{
    for (const char *now = actual; (now = strchr(now, '\n')) && *++now;) {
        char *start = gn_heap_format("\n%.*s ", (int)strcspn(now, " \n"), now);
        const char *then = strstr(expected, start);
        free(start);
        if (!then) continue;
        then++;
        int length = shown_length(now);
        if (shown_length(then) != length || strncmp(then, now, (size_t)length) != 0)
            gn_buffer_format(text,
                             "the golden was made with %.*s, and this run has %.*s, which may "
                             "draw other pixels\n",
                             shown_length(then), then, length, now);
    }
}
