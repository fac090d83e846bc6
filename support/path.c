/* Path arithmetic. */
#include "support/path.h"

#include <ctype.h>
#include <errno.h>
#include <glob.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

#include "core/natural.h"
#include "gnista/buffer.h"

char *gn_path_join(const char *folder, const char *name)
{
    if (name[0] == '/' || folder[0] == '\0' || strcmp(folder, ".") == 0)
        return gn_heap_format("%s", name);
    return gn_heap_format("%s%s%s", folder, gn_path_has_suffix(folder, "/") ? "" : "/", name);
}

char *gn_path_folder(const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash) return gn_heap_format(".");
    return gn_heap_format("%.*s", slash == path ? 1 : (int)(slash - path), path);
}

char *gn_path_beside(const char *file, const char *name)
{
    char *folder = gn_path_folder(file), *path = gn_path_join(folder, name);
    free(folder);
    return path;
}

const char *gn_path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool gn_path_has_suffix(const char *path, const char *suffix)
{
    size_t length = strlen(path), tail = strlen(suffix);
    return length >= tail && strcasecmp(path + length - tail, suffix) == 0;
}

char *gn_path_clean(const char *path)
{
    char *out = gn_heap_alloc(strlen(path) + 2, 1);
    size_t root = path[0] == '/', length = root, names = 0;
    if (root) out[0] = '/';
    while (*(path += strspn(path, "/")) != '\0') {
        size_t part = strcspn(path, "/");
        bool up = part == 2 && path[0] == '.' && path[1] == '.';
        if (up && names > 0) {
            while (length > root && out[--length] != '/') continue;
            names--;
        } else if (!(part == 1 && path[0] == '.') && !(up && root)) {
            if (length > root) out[length++] = '/';
            memcpy(out + length, path, part);
            length += part;
            names += !up;
        }
        path += part;
    }
    if (length == 0) out[length++] = '.';
    out[length] = '\0';
    return out;
}

bool gn_path_exists(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0;
}

void gn_path_match_suffix(char *path, size_t length)
{
    if (length == 0 || gn_path_exists(path)) return;
    char *suffix = path + strlen(path) - length;
    GnBuffer pattern = {0};
    for (const char *at = path; *at; at++) {
        int letter = (unsigned char)*at;
        if (at >= suffix && isalpha(letter))
            gn_buffer_format(&pattern, "[%c%c]", tolower(letter), toupper(letter));
        else
            gn_buffer_format(&pattern, strchr("\\*?[", letter) ? "\\%c" : "%c", letter);
    }
    glob_t found = {0};
    if (glob(pattern.data, 0, NULL, &found) == 0)
        memcpy(suffix, found.gl_pathv[0] + strlen(found.gl_pathv[0]) - length, length);
    globfree(&found);
    gn_buffer_free(&pattern);
}

bool gn_path_is_missing(const char *path)
{
    return !gn_path_exists(path) && (errno == ENOENT || errno == ENOTDIR);
}

bool gn_path_has_file(const char *folder, const char *name)
{
    char *path = gn_path_join(folder, name);
    bool exists = gn_path_exists(path);
    free(path);
    return exists;
}

bool gn_path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool gn_path_is_pipe(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISFIFO(status.st_mode);
}

int gn_path_compare_natural(const char *a, const char *b)
{
    return gn_compare_natural(a, b);
}

static int compare_names(const void *a, const void *b)
{
    return gn_path_compare_natural(*(char *const *)a, *(char *const *)b);
}

void gn_path_sort_natural(GnStrings *names)
{
    if (names->count > 1) qsort(names->items, names->count, sizeof(char *), compare_names);
}

char *gn_path_resource(const char *name)
{
    const char *build = getenv("GNISTA_BUILD");
    if (build && *build) return gn_path_join(build, name);

    char *self = realpath("/proc/self/exe", NULL);
    char *folder = gn_path_folder(self ? self : ".");
    char *path = gn_path_join(folder, name);
    char *installed = gn_heap_format("%s/../lib/gnista/%s", folder, name);
    bool use_installed = !gn_path_exists(path) && gn_path_exists(installed);
    free(use_installed ? path : installed);
    free(folder);
    free(self);
    return use_installed ? installed : path;
}

/* realpath, with the parts that do not exist left as they are. */
char *gn_path_resolve(const char *path)
{
    char *real = realpath(path, NULL), *folder = gn_path_folder(path);
    if (!real) {
        char *start = strcmp(folder, path) == 0 ? gn_heap_format(".") : gn_path_resolve(folder);
        char *joined = gn_path_join(start, gn_path_name(path));
        real = gn_path_clean(joined);
        free(joined);
        free(start);
    }
    free(folder);
    return real;
}

char *gn_path_from(const char *folder, const char *path)
{
    char *start = gn_path_resolve(folder), *end = gn_path_resolve(path);
    GnBuffer way = {0};
    while (!gn_path_is_inside(start, end)) {
        char *above = gn_path_folder(start);
        free(start);
        start = above;
        gn_buffer_format(&way, "../");
    }
    const char *rest = end + strlen(start);
    char *whole = gn_heap_format("%s%s", gn_buffer_text(&way), rest + (*rest == '/'));
    gn_buffer_free(&way);
    free(end);
    free(start);
    return whole;
}

bool gn_path_is_inside(const char *folder, const char *path)
{
    char *root = gn_path_resolve(folder), *real = gn_path_resolve(path);
    size_t length = strlen(root);
    bool inside = strncmp(real, root, length) == 0 &&
                  (length == 1 || real[length] == '/' || real[length] == '\0');
    free(real);
    free(root);
    return inside;
}

bool gn_path_same_place(const char *a, const char *b)
{
    char *x = gn_path_resolve(a), *y = gn_path_resolve(b);
    bool same = strcmp(x, y) == 0;
    free(x);
    free(y);
    return same;
}
