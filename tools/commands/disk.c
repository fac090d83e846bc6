/* gnista disk: writes the disk image that moonshot boots with. */
#include <string.h>

#include "capture/golden/ownership.h"
#include "moonshot/abi/disk.h"
#include "support/file.h"
#include "support/path.h"
#include "tools/cli/options.h"
#include "tools/disk/game_disk.h"
#include "tools/pack/pack.h"

static void describe(const char *path, const GnBuffer *image, GnRelease release)
{
    GnDisk disk;
    GnError err;
    GN_ASSERT(gn_disk_read((const uint8_t *)image->data, image->size, release, &disk, &err));
    const char *name = disk.slots[gn_disk_game(&disk, (const uint8_t *)image->data)].name;
    /* The image itself may be going to standard output. */
    fprintf(stderr, "%s: %zu KiB used; on moonshot %s, type: %s %s\n", path, disk.used_bytes / 1024,
            gn_release_facts(release)->name, release == GN_RELEASE_0_2 ? "spawn3" : "start", name);
    for (const char *at = name; *at; at++) {
        if (*at > ' ' && *at <= '~') continue;
        fprintf(stderr, "warning: moonshot's shell may not take a name with spaces or non-ASCII\n");
        break;
    }
}

static GnStatus run(const GnArgs *args)
{
    const char *path = gn_args_text(args, "-o", NULL);
    if (!path) gn_args_refuse(args, "name the image with -o");
    for (size_t i = 0; i < args->operands.count; i++) {
        /* Only what a scripted game names is packed, so its folder may hold the image. */
        const char *input = args->operands.items[i];
        if (i == 0 ? gn_path_exists(input) && gn_path_same_place(input, path)
                   : gn_path_is_inside(input, path))
            gn_args_refuse(args, "%s is both an input and the output", path);
    }
    GnBuffer image = {0};
    GnError err;
    bool ok = gn_pack_check_output(args->operands.items[0], path, ".img", &err) &&
              gn_game_disk_make(args, GN_DISK_FOR_MOONSHOT, &image, &err) &&
              gn_output_allowed(path, &err) && gn_file_write(path, gn_buffer_bytes(&image), &err);
    if (ok) describe(path, &image, gn_args_release(args));
    gn_buffer_free(&image);
    return ok ? GN_STATUS_OK : gn_complain(&err);
}

const GnCommand gn_command_disk = {
    .name = "disk",
    .operands = "GAME [FILE...]",
    .min_operands = 1,
    .max_operands = GN_ANY_NUMBER,
    .summary = "write the disk image that moonshot boots with",
    .details = "GAME is a moonshot executable, a game's name, a pak or a scripted game's folder.\n"
               "Each FILE, which may be a folder, goes into the root under its own name.\n"
               "Whatever the release would lose or choke on is refused.",
    .options =
        (const GnOption[]){
            {"-o, --out", "IMAGE", "where the image goes"},
            GN_OPTION_SYSTEM,
            GN_OPTION_GAMES,
            {0},
        },
    .example = "gnista disk build/games/swarm.elf -o disk.img\n"
               "gnista disk mine.elf hero.spr levels --system 0.2 -o disk.img",
    .run = run,
};
