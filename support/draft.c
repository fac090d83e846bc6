/* O_TMPFILE makes a file with no name, and a link from /proc gives it one. */
#include "support/draft.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "support/file.h"

static bool copy_all(int to, int from)
{
    char block[65536];
    for (off_t offset = 0;;) {
        ssize_t count = pread(from, block, sizeof block, offset);
        if (count <= 0) return count == 0;
        if (!gn_file_write_all(to, block, (size_t)count)) return false;
        offset += count;
    }
}

bool gn_draft_fill(int descriptor, GnDraftContents contents)
{
    return descriptor >= 0 &&
           gn_file_write_all(descriptor, contents.head.data, contents.head.size) &&
           (contents.tail < 0 || copy_all(descriptor, contents.tail)) &&
           (!contents.durable || fdatasync(descriptor) == 0);
}

bool gn_draft_write(GnDraft *draft, const char *folder, GnDraftContents contents, bool nameless)
{
    if (nameless && access("/proc/self/fd", F_OK) == 0)
        draft->nameless = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
    if (draft->nameless >= 0) return gn_draft_fill(draft->nameless, contents);
    int descriptor = open(draft->path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    bool ok = gn_draft_fill(descriptor, contents);
    return descriptor >= 0 && close(descriptor) == 0 && ok;
}

bool gn_draft_name(const GnDraft *draft)
{
    if (draft->nameless < 0) return true;
    char handle[32];
    snprintf(handle, sizeof handle, "/proc/self/fd/%d", draft->nameless);
    unlink(draft->path); /* A killed process of the same id may have left one. */
    return linkat(AT_FDCWD, handle, AT_FDCWD, draft->path, AT_SYMLINK_FOLLOW) == 0;
}

void gn_draft_free(GnDraft *draft, bool discard)
{
    if (discard) unlink(draft->path);
    if (draft->nameless >= 0) close(draft->nameless);
    free(draft->path);
}
