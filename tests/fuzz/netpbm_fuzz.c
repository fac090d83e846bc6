/* Any bytes as a stream of PGM, PPM and PAM pictures. */
#include "capture/image/netpbm.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    GnBytes stream = {data, size};
    GnImage picture;
    GnError err;
    while (gn_netpbm_next(&stream, &picture, &err) == GN_NETPBM_PICTURE) gn_image_free(&picture);
    return 0;
}
