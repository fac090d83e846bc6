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

#include "support/draft.h"
#include "support/file.h"
#include "support/path.h"

#define DRAFT_PREFIX ".gnista-batch-"

static bool apply(const GnBatchChange *change, const GnDraft *draft, const char *folder)
{
    char *target = gn_path_join(folder, change->name);
    bool ok = change->contents.data ? rename(draft->path, target) == 0
                                    : unlink(target) == 0 || errno == ENOENT;
    free(target);
    return ok;
}

/* Returns the index of the change that failed, or the count. */
static size_t write_and_apply(const GnBatch *batch, const char *folder, GnDraft *drafts)
{
    /* Each nameless draft holds a descriptor; any more than this have names from the start. */
    size_t nameless_limit = (size_t)getdtablesize() / 4;
    for (size_t i = 0; i < batch->count; i++) {
        GnDraftContents contents = {batch->items[i].contents, -1, true};
        if (contents.head.data && !gn_draft_write(&drafts[i], folder, contents, i < nameless_limit))
            return i;
    }
    for (size_t i = 0; i < batch->count; i++) {
        if (!gn_draft_name(&drafts[i])) return i;
    }
    for (size_t i = 0; i < batch->count; i++) {
        if (!apply(&batch->items[i], &drafts[i], folder)) return i;
    }
    return batch->count;
}

bool gn_batch_commit(const GnBatch *batch, const char *folder, GnError *err)
{
    if (!gn_folder_make(folder, err)) return false;
    GnDraft *drafts = gn_heap_alloc(batch->count, sizeof *drafts);
    for (size_t i = 0; i < batch->count; i++)
        drafts[i] =
            (GnDraft){gn_heap_format("%s/" DRAFT_PREFIX "%d-%zu", folder, (int)getpid(), i), -1};
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);

    size_t failed = write_and_apply(batch, folder, drafts);
    bool ok = failed == batch->count || gn_fail(err, "%s/%s: cannot write: %s", folder,
                                                batch->items[failed].name, strerror(errno));
    for (size_t i = 0; i < batch->count; i++) gn_draft_free(&drafts[i], !ok);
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
