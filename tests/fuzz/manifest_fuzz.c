/* Any bytes as a manifest. One that reads must survive being written, and align with its own half.
 */
#include "capture/golden/align.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    GnManifest first, second;
    GnError err;
    if (!gn_manifest_parse("fuzz", (GnBytes){data, size}, &first, &err)) return 0;
    GnBuffer text = {0};
    gn_manifest_format(&first, &text);
    GN_ASSERT(gn_manifest_parse("fuzz", gn_buffer_bytes(&text), &second, &err));
    GN_ASSERT(gn_manifest_equal(&first, &second));

    second.count /= 2;
    for (size_t i = 0; i < second.count; i++) second.items[i] = first.items[2 * i + 1];
    GnFindings findings = gn_align(&first, &second);
    GN_ASSERT((findings.count == 0) == (first.count == 0));
    for (size_t i = 0; i < findings.count; i++)
        gn_finding_format(&findings.items[i], &first, &second, &text);
    free(findings.items);
    gn_buffer_free(&text);
    gn_manifest_free(&first);
    gn_manifest_free(&second);
    return 0;
}
