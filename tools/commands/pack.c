/* gnista pack: a scripted game's folder as one file for the player. */
#include "tools/pack/pack.h"
#include "capture/golden/ownership.h"
#include "stage/stage.h"
#include "support/file.h"
#include "tools/cli/command.h"

static GnStatus run(const GnArgs *args)
{
    const char *folder = args->operands.items[0];
    const char *out = gn_args_text(args, "-o", GN_STAGE_PAK_NAME);
    GnBuffer pak = {0};
    GnStrings warnings = {0};
    GnError err;
    bool fails_strict;
    bool done = gn_pack_folder_strictly(folder, &pak, &warnings, &fails_strict, &err) &&
                gn_pack_check_output(folder, out, ".pak", &err) && gn_output_allowed(out, &err);
    for (size_t i = 0; i < warnings.count; i++) fprintf(stderr, "warning: %s\n", warnings.items[i]);
    if (done && fails_strict && gn_args_has(args, "--strict"))
        done = gn_fail(&err, "%s: not written, as --strict allows no warning", out);
    done = done && gn_file_save(out, gn_buffer_bytes(&pak), &err);
    gn_strings_free(&warnings);
    gn_buffer_free(&pak);
    return done ? GN_STATUS_OK : gn_complain(&err);
}

const GnCommand gn_command_pack = {
    .name = "pack",
    .operands = "FOLDER",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "pack a scripted game's folder into one file",
    .details = "The folder holds a game.json. The same files always give the same bytes.\n"
               "On moonshot, the player runs the file named " GN_STAGE_PAK_NAME ".",
    .options =
        (const GnOption[]){{"-o, --out", "FILE", "the file to write (" GN_STAGE_PAK_NAME ")"},
                           {"--strict", NULL, "fail if there is a warning"},
                           {0}},
    .example = "gnista pack games/lantern -o game.pak",
    .run = run,
};
