/* JSON: explaining any slip, and finding the place of the last value in whatever is accepted. */
#include "tests/fuzz/fuzz.h"
#include "tools/import/json.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    GnJson json;
    GnError err = {""};
    if (!gn_json_parse("input", (GnBytes){data, size}, &json, &err)) {
        GN_ASSERT(err.message[0] != '\0');
        return 0;
    }
    GnJsonNode node = gn_json_root(&json);
    while (node.value) {
        GN_ASSERT(gn_json_place(node).line >= gn_json_key_place(node).line);
        const char *key = NULL;
        for (void *m = json_object_iter(node.value); m; m = json_object_iter_next(node.value, m))
            key = json_object_iter_key(m);
        node =
            key ? gn_json_member(node, key) : gn_json_item(node, json_array_size(node.value) - 1);
    }
    gn_json_free(&json);
    return 0;
}
