/* The text files that list other files: a golden's saves.txt, and the kept.txt of a failure. */
#include "capture/golden/attachment.h"
#include "capture/golden/evidence.h"
#include "support/file.h"
#include "support/path.h"
#include "tests/fuzz/fuzz.h"

static void put(const char *folder, const char *name, GnBytes contents)
{
    char *path = gn_path_join(folder, name);
    GN_ASSERT(gn_file_write(path, contents, NULL));
    free(path);
}

static void compare_saves(const char *folder)
{
    GnAttachments usual = {0}, read = {0};
    GnBuffer said = {0};
    GnError err;
    GN_ASSERT(gn_attachments_read("tests/compat/saves/golden_frames/clerk", &usual, &err));
    if (gn_attachments_read(folder, &read, &err)) {
        GN_ASSERT(gn_attachments_compare(&read, &read, &said));
        gn_attachments_compare(&usual, &read, &said);
        gn_attachments_compare(&read, &usual, &said);
    }
    gn_buffer_free(&said);
    gn_attachments_free(&read);
    gn_attachments_free(&usual);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    GnError err;
    char *folder = gn_folder_make_temporary(NULL);
    GN_ASSERT(folder);
    put(folder, "saves.txt", (GnBytes){data, size});
    put(folder, "saves/a%20b", (GnBytes){data, size});
    put(folder, GN_EVIDENCE_LIST, (GnBytes){data, size});
    compare_saves(folder);
    char *copy = gn_path_join(folder, "copy");
    gn_evidence_copy(folder, copy, &err);
    gn_path_remove(folder, NULL);
    free(copy);
    free(folder);
    return 0;
}
