/* Reading, replacing and listing files. A file is replaced by renaming a whole draft over it. */
#include "support/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/draft.h"
#include "support/inputs.h"
#include "support/path.h"

#define READ_STEP 65536
#define WALK_DEPTH_LIMIT 32

static bool fail_errno(GnError *err, const char *path, const char *verb)
{
    return gn_fail(err, "%s: cannot %s: %s", path, verb, strerror(errno));
}

static bool read_to_end(int descriptor, const char *path, size_t limit, GnBuffer *out, GnError *err)
{
    struct stat status;
    size_t expected = fstat(descriptor, &status) == 0 ? (size_t)status.st_size : 0;
    while (expected <= limit && out->size <= limit) {
        size_t start = out->size, step = start < expected ? expected - start : READ_STEP;
        if (expected > 0 && start == expected) return true;
        ssize_t count = read(descriptor, gn_buffer_extend(out, step), step);
        gn_buffer_truncate(out, start + (count > 0 ? (size_t)count : 0));
        if (count == 0) return true;
        if (count < 0 && errno != EINTR) return fail_errno(err, path, "read");
    }
    return gn_fail(err, "%s: the file is larger than the limit of %zu bytes", path, limit);
}

bool gn_file_read(const char *path, size_t limit, GnBuffer *out, GnError *err)
{
    if (gn_path_is_folder(path)) return gn_fail(err, "%s: this is a folder, not a file", path);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return fail_errno(err, path, "read");
    bool ok = read_to_end(descriptor, path, limit, out, err);
    close(descriptor);
    if (!ok) gn_buffer_free(out);
    if (ok) gn_input_note(path);
    return ok;
}

bool gn_file_read_start(const char *path, size_t size, GnBuffer *out)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return false;
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return false;
    if (size > (size_t)status.st_size) size = (size_t)status.st_size;
    ssize_t count = read(descriptor, gn_buffer_extend(out, size), size);
    gn_buffer_truncate(out, count > 0 ? (size_t)count : 0);
    close(descriptor);
    return count >= 0;
}

bool gn_file_is_below(const char *root, const char *name)
{
    char *path = gn_path_join(root, name), *folder = gn_path_folder(path);
    bool is_below = gn_path_is_inside(root, folder);
    free(folder);
    free(path);
    return is_below;
}

void gn_file_remove_below(const char *root, const char *name)
{
    if (strchr(name, '/') && !gn_file_is_below(root, name)) return;
    char *path = gn_path_join(root, name);
    const char *below = path + strlen(path) - strlen(name);
    unlink(path);
    for (char *slash; (slash = strrchr(below, '/'));) {
        *slash = '\0';
        if (rmdir(path) != 0) break;
    }
    free(path);
}

bool gn_file_write_all(int descriptor, const void *data, size_t size)
{
    for (const char *at = data; size > 0;) {
        ssize_t count = write(descriptor, at, size);
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) return false;
        at += count;
        size -= (size_t)count;
    }
    return true;
}

void gn_log_to_stderr(void *user, GnBytes text)
{
    (void)user;
    gn_file_write_all(STDERR_FILENO, text.data, text.size);
}

static bool replace(const char *path, GnDraftContents contents, GnError *err)
{
    char *folder = gn_path_folder(path);
    GnDraft draft = {gn_heap_format("%s/.gnista-draft-%d", folder, (int)gettid()), -1};
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);

    bool ok = gn_folder_make(folder, err);
    if (ok && !(gn_draft_write(&draft, folder, contents, true) && gn_draft_name(&draft) &&
                rename(draft.path, path) == 0))
        ok = fail_errno(err, path, "write");
    gn_draft_free(&draft, !ok);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    free(folder);
    return ok;
}

static bool write_file(const char *path, GnDraftContents contents, GnError *err)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        int descriptor = open(path, O_WRONLY | O_CLOEXEC);
        contents.durable = false;
        bool ok = gn_draft_fill(descriptor, contents) || fail_errno(err, path, "write");
        if (descriptor >= 0) close(descriptor);
        return ok;
    }
    bool linked = lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
    char *target = linked ? realpath(path, NULL) : NULL;
    bool ok = replace(target ? target : path, contents, err);
    free(target);
    return ok;
}

bool gn_file_write(const char *path, GnBytes contents, GnError *err)
{
    return write_file(path, (GnDraftContents){contents, -1, false}, err);
}

bool gn_file_save(const char *path, GnBytes contents, GnError *err)
{
    return write_file(path, (GnDraftContents){contents, -1, true}, err);
}

bool gn_file_write_joined(const char *path, GnBytes head, int tail, GnError *err)
{
    return write_file(path, (GnDraftContents){head, tail, false}, err);
}

static char *temporary_template(void)
{
    const char *root = getenv("TMPDIR");
    return gn_path_join(root && *root ? root : "/tmp", "gnista-XXXXXX");
}

int gn_file_open_temporary(GnError *err)
{
    char *path = temporary_template();
    int descriptor = mkostemp(path, O_CLOEXEC);
    if (descriptor >= 0)
        unlink(path);
    else
        fail_errno(err, path, "write");
    free(path);
    return descriptor;
}

bool gn_folder_make(const char *path, GnError *err)
{
    if (gn_path_is_folder(path)) return true;
    char *parent = gn_path_folder(path);
    bool ok = strcmp(parent, path) == 0 || gn_folder_make(parent, err);
    free(parent);
    if (!ok) return false;
    if (mkdir(path, 0777) == 0 || (errno == EEXIST && gn_path_is_folder(path))) return true;
    return fail_errno(err, path, "make the folder");
}

char *gn_folder_make_temporary(GnError *err)
{
    char *path = temporary_template();
    if (mkdtemp(path)) return path;
    fail_errno(err, path, "make the folder");
    free(path);
    return NULL;
}

/* A folder's own record of an entry's kind saves a system call for each file. A name is followed by
 * its NUL and then by that kind. */
static bool list(const char *path, bool with_hidden, GnStrings *names, GnError *err)
{
    DIR *folder = opendir(path);
    if (!folder) return fail_errno(err, path, "read the folder");
    for (const struct dirent *entry; (entry = readdir(folder));) {
        const char *name = entry->d_name;
        bool is_way = strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
        if (name[0] != '.' || (with_hidden && !is_way))
            gn_list_push(names, gn_heap_format("%s%c%c", name, '\0', entry->d_type));
    }
    closedir(folder);
    gn_path_sort_natural(names);
    return true;
}

bool gn_folder_list(const char *path, GnStrings *names, GnError *err)
{
    return list(path, false, names, err);
}

typedef struct Walk {
    bool with_hidden;
    GnStrings *files;
    GnError *err;
} Walk;

static bool walk_below(const Walk *walk, const char *folder, const char *prefix, int32_t depth)
{
    if (depth > WALK_DEPTH_LIMIT)
        return gn_fail(walk->err,
                       "%s: folders nest deeper than the limit of %d; is there a link loop?",
                       folder, WALK_DEPTH_LIMIT);
    GnStrings names = {0};
    bool ok = list(folder, walk->with_hidden, &names, walk->err);
    for (size_t i = 0; ok && i < names.count; i++) {
        const char *name = names.items[i];
        char *path = name[strlen(name) + 1] == DT_REG ? NULL : gn_path_join(folder, name);
        char *relative = gn_path_join(prefix, name);
        if (path && gn_path_is_folder(path)) {
            ok = walk_below(walk, path, relative, depth + 1);
            free(relative);
        } else {
            gn_list_push(walk->files, relative);
        }
        free(path);
    }
    gn_strings_free(&names);
    return ok;
}

bool gn_folder_walk(const char *path, GnStrings *files, GnError *err)
{
    return walk_below(&(Walk){false, files, err}, path, "", 0);
}

bool gn_folder_walk_hidden(const char *path, GnStrings *files, GnError *err)
{
    return walk_below(&(Walk){true, files, err}, path, "", 0);
}

static int unlock_folder(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)place;
    if (kind == FTW_D) chmod(path, status->st_mode | S_IRWXU);
    return 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path) == 0 || errno == ENOENT ? 0 : -1;
}

bool gn_path_remove(const char *path, GnError *err)
{
    nftw(path, unlock_folder, 16, FTW_PHYS);
    if (nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT) return true;
    return fail_errno(err, path, "remove");
}
