/* gnista pack: a scripted game's folder, or a C game's assets, as one file. */
#include "tools/pack/pack.h"
#include "capture/golden/ownership.h"
#include "stage/stage.h"
#include "support/file.h"
#include "tools/cli/command.h"

#define BYTES_IN_A_LINE 20

/* Turns a pak into the text of a C header that holds it. */
static void make_header(GnBuffer *pak)
{
    GnBuffer text = {0};
    gn_buffer_format(&text, "/* Written by `gnista pack --header`. Open it with gn_pak_open. */\n"
                            "static const unsigned char packed_assets[] = {");
    GnBytes bytes = gn_buffer_bytes(pak);
    for (size_t i = 0; i < bytes.size; i++)
        gn_buffer_format(&text, "%s%u,", i % BYTES_IN_A_LINE ? "" : "\n    ", bytes.data[i]);
    gn_buffer_format(&text, "\n};\n");
    gn_buffer_free(pak);
    *pak = text;
}

static GnStatus run(const GnArgs *args)
{
    const char *folder = args->operands.items[0];
    bool as_header = gn_args_has(args, "--header");
    const char *out = gn_args_text(args, "-o", as_header ? "assets.h" : GN_STAGE_PAK_NAME);
    GnBuffer pak = {0};
    GnStrings warnings = {0};
    GnError err;
    bool fails_strict;
    bool done = gn_pack_folder_strictly(folder, &pak, &warnings, &fails_strict, &err) &&
                gn_pack_check_output(folder, out, as_header ? ".h" : ".pak", &err) &&
                gn_output_allowed(out, &err);
    for (size_t i = 0; i < warnings.count; i++) fprintf(stderr, "warning: %s\n", warnings.items[i]);
    if (done && fails_strict && gn_args_has(args, "--strict"))
        done = gn_fail(&err, "%s: not written, as --strict allows no warning", out);
    if (done && as_header) make_header(&pak);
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
    .summary = "pack a scripted game, or a C game's assets, into one file",
    .details = "The folder holds a game.json or an assets.json. The same files always give the "
               "same bytes.\n"
               "On moonshot, the player runs the file named " GN_STAGE_PAK_NAME ".",
    .options =
        (const GnOption[]){{"-o, --out", "FILE", "the file to write (" GN_STAGE_PAK_NAME ")"},
                           {"--header", NULL, "write a C header that holds the pak (assets.h)"},
                           {"--strict", NULL, "fail if there is a warning"},
                           {0}},
    .example = "gnista pack games/lantern -o game.pak",
    .run = run,
};
