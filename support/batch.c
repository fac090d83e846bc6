/* Each new file is first a draft with no name, which vanishes if the process is killed. Only the
 * last step, all renames, is open to a SIGKILL, and even then each file is whole, old or new. */
#include "support/batch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "support/file.h"
#include "support/path.h"

#define DRAFT_PREFIX ".gnista-batch-"

typedef struct Draft {
    char *path, *target;
    int nameless; /* Its descriptor, or -1. */
} Draft;

static bool write_draft(const char *folder, GnBytes contents, bool nameless, Draft *draft)
{
    if (nameless) draft->nameless = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    int descriptor = draft->nameless;
    if (descriptor < 0) descriptor = open(draft->path, O_WRONLY | O_CREAT | O_TRUNC, 0666);
    bool ok = descriptor >= 0 && gn_file_write_all(descriptor, contents.data, contents.size) &&
              fdatasync(descriptor) == 0;
    return (draft->nameless >= 0 || descriptor < 0 || close(descriptor) == 0) && ok;
}

static bool name_draft(const Draft *draft)
{
    char handle[32];
    snprintf(handle, sizeof handle, "/proc/self/fd/%d", draft->nameless);
    return draft->nameless < 0 ||
           linkat(AT_FDCWD, handle, AT_FDCWD, draft->path, AT_SYMLINK_FOLLOW) == 0;
}

/* Returns the index of the change that failed, or the count. */
static size_t apply(const GnBatch *batch, const char *folder, Draft *drafts)
{
    /* Each nameless draft holds a descriptor; any more than this have names from the start. */
    size_t nameless_limit = gn_path_exists("/proc/self/fd") ? (size_t)getdtablesize() / 4 : 0;
    for (size_t i = 0; i < batch->count; i++) {
        GnBytes contents = batch->items[i].contents;
        if (contents.data && !write_draft(folder, contents, i < nameless_limit, &drafts[i]))
            return i;
    }
    for (size_t i = 0; i < batch->count; i++) {
        if (!name_draft(&drafts[i])) return i;
    }
    for (size_t i = 0; i < batch->count; i++) {
        const Draft *draft = &drafts[i];
        if (batch->items[i].contents.data ? rename(draft->path, draft->target) != 0
                                          : unlink(draft->target) != 0 && errno != ENOENT)
            return i;
    }
    return batch->count;
}

bool gn_batch_commit(const GnBatch *batch, const char *folder, GnError *err)
{
    if (!gn_folder_make(folder, err)) return false;
    Draft *drafts = gn_heap_alloc(batch->count, sizeof *drafts);
    for (size_t i = 0; i < batch->count; i++)
        drafts[i] = (Draft){gn_heap_format("%s/" DRAFT_PREFIX "%d-%zu", folder, (int)getpid(), i),
                            gn_path_join(folder, batch->items[i].name), -1};
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);

    size_t failed = apply(batch, folder, drafts);
    bool ok = failed == batch->count ||
              gn_fail(err, "%s: cannot write: %s", drafts[failed].target, strerror(errno));
    for (size_t i = 0; i < batch->count; i++) {
        if (!ok) unlink(drafts[i].path);
        if (drafts[i].nameless >= 0) close(drafts[i].nameless);
        free(drafts[i].path);
        free(drafts[i].target);
    }
    free(drafts);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return ok;
}

int gn_folder_lock(const char *folder, GnError *err)
{
    if (!gn_folder_make(folder, err)) return -1;
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) {
        gn_error_set(err, "%s: cannot read the folder: %s", folder, strerror(errno));
        return -1;
    }
    /* Where the file system has no locks, drafts may be a live process's, and are left alone. */
    DIR *entries = flock(descriptor, LOCK_EX) == 0 ? opendir(folder) : NULL;
    for (const struct dirent *entry; entries && (entry = readdir(entries));) {
        if (strncmp(entry->d_name, DRAFT_PREFIX, strlen(DRAFT_PREFIX)) == 0)
            unlinkat(descriptor, entry->d_name, 0);
    }
    if (entries) closedir(entries);
    return descriptor;
}
