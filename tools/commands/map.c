/* gnista map: a Tiled map's layers as a picture, to see what the importer makes of it. */
#include "capture/golden/ownership.h"
#include "capture/image/png.h"
#include "support/path.h"
#include "tools/cli/command.h"
#include "tools/import/tiled.h"

static GnStatus run(const GnArgs *args)
{
    const char *out = gn_args_text(args, "-o", NULL);
    if (!out) gn_args_refuse(args, "name the file to write with -o");
    if (!gn_path_has_suffix(out, ".png"))
        gn_args_refuse(args, "the file to write must end in .png, unlike '%s'", out);
    GnTiledMap map;
    GnError err;
    if (!gn_tiled_read(args->operands.items[0], NULL, &map, &err)) return gn_complain(&err);
    for (size_t i = 0; i < map.warnings.count; i++)
        fprintf(stderr, "warning: %s\n", map.warnings.items[i]);
    for (size_t i = 0; i < map.cautions.count; i++)
        fprintf(stderr, "warning: %s\n", map.cautions.items[i]);
    GnImage image = {0};
    bool ok =
        gn_tiled_draw(&map, gn_args_has(args, "--background") ? map.background : GN_PIXEL_CLEAR,
                      &image, &err) &&
        gn_output_allowed(out, &err) && gn_png_write(out, image, &err);
    gn_image_free(&image);
    gn_tiled_free(&map);
    return ok ? GN_STATUS_OK : gn_complain(&err);
}

static const GnOption options[] = {
    {"-o, --out", "OUT.png", "the picture to write"},
    {"--background", NULL, "draw on the map's background colour, and not on transparency"},
    {0},
};

const GnCommand gn_command_map = {
    .name = "map",
    .operands = "IN",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "draw a Tiled map's visible tile and image layers",
    .details = "The map may be JSON or XML. Whatever it uses that gnista lacks is named.",
    .options = options,
    .example = "gnista map level.tmj -o level.png",
    .run = run,
};
