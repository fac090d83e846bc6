/* The build leaves its commit and its origin in source.txt, one to a line. */
#include "tools/new/pin.h"

#include <string.h>

#include "support/file.h"
#include "support/path.h"

#define SOURCE_FILE_LIMIT 4096

static bool is_hash(const char *commit)
{
    size_t length = strspn(commit, "0123456789abcdef");
    return commit[length] == '\0' && (length == 40 || length == 64);
}

static bool is_plain(const char *url)
{
    for (const char *at = url; *at; at++) {
        if ((uint8_t)*at < ' ' || strchr("\"\\${}", *at)) return false;
    }
    return true;
}

/* A runner has no keys, and a password must not end up in a repository. So whatever way the origin
 * was reached, CI gets it by plain HTTPS. */
static char *public_url(const char *origin)
{
    const char *host = strstr(origin, "://"), *colon = strchr(origin, ':');
    if (!colon || origin[0] == '/' || strncmp(origin, "file:", 5) == 0)
        return gn_heap_format("%s", origin);
    const char *start = host ? host + 3 : origin;
    const char *user_end = memrchr(start, '@', strcspn(start, "/"));
    if (user_end) start = user_end + 1;
    if (host)
        return gn_heap_format("%s://%s", strncmp(origin, "http:", 5) == 0 ? "http" : "https",
                              start);
    return gn_heap_format("https://%.*s/%s", (int)(colon - start), start, colon + 1);
}

bool gn_pin_make(const char *url, const char *commit, GnPin *out, GnError *err)
{
    char *path = gn_path_resource("source.txt");
    GnBuffer source = {0};
    gn_file_read(path, SOURCE_FILE_LIMIT, &source, NULL);
    char *rest = source.data;
    const char *own_commit = strsep(&rest, "\n"), *origin = strsep(&rest, "\n");
    out->commit = gn_heap_format("%s", commit                              ? commit
                                       : own_commit && is_hash(own_commit) ? own_commit
                                                                           : "");
    out->url =
        url ? gn_heap_format("%s", url) : public_url(origin && is_plain(origin) ? origin : "");
    gn_buffer_free(&source);
    free(path);
    if (commit && !is_hash(commit))
        return gn_fail(err, "--gnista-commit takes a commit's whole hash, not '%s'", commit);
    return is_plain(out->url) ||
           gn_fail(err, "--gnista-url cannot hold quotes, backslashes, $ or braces");
}

void gn_pin_free(GnPin *pin)
{
    free(pin->url);
    free(pin->commit);
}
