/* An exported game's bundle. The input follows a good head, so that its files are read. */
#include <string.h>

#include "gnista/buffer.h"
#include "ports/port.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static GnPort port;
    GnBuffer bundle = {0};
    gn_buffer_add(&bundle, &(GnBundleHead){GN_PORT_EDITION, .window = {1, 1}}, sizeof port.head);
    gn_buffer_add(&bundle, data, size);
    port.root.count = 0;
    GnError err;
    const GnFolderEntry *entries;
    if (gn_port_open(&port, gn_buffer_bytes(&bundle), &err))
        GN_ASSERT(gn_root_list(&port.root, "", &entries) <= port.root.count);
    for (size_t i = 0; i < port.root.count; i++) {
        GnBytes contents = port.root.files[i].contents;
        GN_ASSERT(strlen(port.root.files[i].path) < GN_FILE_PATH_CAPACITY);
        GN_ASSERT(contents.data + contents.size <= (const uint8_t *)bundle.data + bundle.size);
    }
    gn_buffer_free(&bundle);
    return 0;
}
