/* gnista hash: the frame hash of PNG files, to hold against a manifest. */
#include <inttypes.h>

#include "capture/image/hash.h"
#include "capture/image/png.h"
#include "tools/cli/command.h"

static GnStatus run(const GnArgs *args)
{
    GnStatus status = GN_STATUS_OK;
    for (size_t i = 0; i < args->operands.count; i++) {
        const char *path = args->operands.items[i];
        GnImage image;
        GnError err;
        if (!gn_png_read(path, &image, &err)) {
            status = gn_complain(&err);
            continue;
        }
        printf("%dx%d %016" PRIx64 " %s\n", image.width, image.height, gn_image_hash(image), path);
        gn_image_free(&image);
    }
    return status;
}

const GnCommand gn_command_hash = {
    .name = "hash",
    .operands = "FILE.png...",
    .min_operands = 1,
    .max_operands = GN_ANY_NUMBER,
    .summary = "print the size and frame hash of pictures",
    .details = "The hash depends on the pixels alone, and is the one that manifests hold.",
    .example = "gnista hash golden_frames/swarm/start/*.png",
    .run = run,
};
