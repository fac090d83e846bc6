/* The questions that every writer asks. */
#include "capture/golden/ownership.h"

#include <string.h>
#include <sys/stat.h>
#include <xxhash.h>

#include "capture/golden/golden.h"
#include "support/file.h"
#include "support/inputs.h"
#include "support/path.h"

bool gn_path_is_taken(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

bool gn_file_is_signed(const char *path, const char *signature, size_t size)
{
    GnBuffer start = {0};
    bool found = gn_file_read_start(path, size, &start) &&
                 memmem(gn_buffer_text(&start), start.size, signature, strlen(signature));
    gn_buffer_free(&start);
    return found;
}

bool gn_name_stays_below(const char *name)
{
    char *fenced = gn_heap_format("/%s/", name);
    bool below = !strstr(fenced, "//") && !strstr(fenced, "/../") && !strstr(fenced, "/./");
    free(fenced);
    return below;
}

bool gn_spares_goldens(const char *path, GnError *err)
{
    char *full = gn_path_resolve(path);
    bool spared = true;
    for (char *slash = full; spared && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        spared =
            !gn_golden_owns(full, slash + 1) ||
            gn_fail(err, "%s: this belongs to a golden, which only `gnista accept` changes", path);
        *slash = '/';
    }
    free(full);
    return spared;
}

bool gn_output_allowed(const char *path, GnError *err)
{
    return gn_spares_goldens(path, err) &&
           (!gn_is_input(path) ||
            gn_fail(err, "the output would replace %s, which is one of its inputs", path));
}

uint64_t gn_fingerprint(uint64_t before, GnBytes bytes)
{
    return XXH3_64bits_withSeed(bytes.data, bytes.size, before);
}

uint64_t gn_fingerprint_text(uint64_t before, const char *text)
{
    return XXH3_64bits_withSeed(text, strlen(text), before);
}
