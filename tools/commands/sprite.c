/* gnista sprite: converts a sprite sheet, or lists what is in it. */
#include <string.h>

#include "capture/golden/ownership.h"
#include "capture/image/png.h"
#include "support/file.h"
#include "support/path.h"
#include "tools/cli/command.h"
#include "tools/import/spr.h"

static void list_slice(const GnSheetSlice *slice)
{
    for (size_t i = 0; i < slice->keys.count; i++) {
        const GnSheetSliceKey *key = &slice->keys.items[i];
        GnRect b = key->bounds, c = key->centre;
        printf("slice \"%s\" from frame %d: %dx%d at %d,%d", slice->name, key->frame, b.w, b.h, b.x,
               b.y);
        if (slice->has_centre) printf(", centre %dx%d at %d,%d", c.w, c.h, c.x, c.y);
        if (slice->has_pivot) printf(", pivot %d,%d", key->pivot_x, key->pivot_y);
        putchar('\n');
    }
}

static void list(const GnSheet *sheet)
{
    static const char *const directions[] = {"forward", "reverse", "ping-pong",
                                             "ping-pong reverse"};
    printf("size %dx%d\n", sheet->width, sheet->height);
    if (sheet->palette.count > 0) printf("palette of %zu\n", sheet->palette.count);
    for (size_t i = 0; i < sheet->frames.count; i++)
        printf("frame %zu: %d ms\n", i, sheet->frames.items[i].duration_ms);
    for (size_t i = 0; i < sheet->tags.count; i++) {
        const GnSheetTag *tag = &sheet->tags.items[i];
        printf("tag \"%s\": frames %d-%d, %s", tag->name, tag->first, tag->last,
               directions[tag->direction]);
        if (tag->repeat > 0) printf(", repeat %d", tag->repeat);
        putchar('\n');
    }
    for (size_t i = 0; i < sheet->slices.count; i++) list_slice(&sheet->slices.items[i]);
}

static bool write_spr(const char *path, const GnSheetFrame *frames, size_t count, GnError *err)
{
    GnBuffer file = {0};
    size_t rounded = gn_spr_encode(frames, count, &file);
    bool ok = gn_file_save(path, gn_buffer_bytes(&file), err);
    if (ok && rounded > 0)
        fprintf(stderr, "warning: %s: a .spr has no alpha; %zu pixels became opaque or clear\n",
                path, rounded);
    gn_buffer_free(&file);
    return ok;
}

/* A frame of -1 stands for all that the format can hold. */
static bool convert(const char *in, const GnSheet *sheet, int64_t frame, const char *out,
                    GnError *err)
{
    size_t count = sheet->frames.count;
    if (frame >= (int64_t)count)
        return gn_fail(err, "%s: there is no frame %d; its frames are 0 to %zu", in, (int)frame,
                       count - 1);
    /* The input itself may be rewritten, as long as it stays the same kind of file. */
    bool in_place = strcmp(gn_path_name(in), gn_path_name(out)) == 0 && gn_path_same_place(in, out);
    if (!(in_place ? gn_spares_goldens(out, err) : gn_output_allowed(out, err))) return false;
    const GnSheetFrame *first = &sheet->frames.items[frame < 0 ? 0 : frame];
    if (gn_path_has_suffix(out, ".spr")) return write_spr(out, first, frame < 0 ? count : 1, err);
    return gn_png_write(out, first->image, err);
}

static GnStatus run(const GnArgs *args)
{
    const char *in = args->operands.items[0], *out = gn_args_text(args, "-o", NULL);
    int64_t frame = gn_args_number(args, "--frame", 0, GN_SHEET_FRAME_LIMIT, -1);
    if (!out && !gn_args_has(args, "--list"))
        gn_args_refuse(args, "name the file to write with -o, or give --list");
    if (out && !gn_path_has_suffix(out, ".png") && !gn_path_has_suffix(out, ".spr"))
        gn_args_refuse(args, "the file to write must end in .png or .spr, unlike '%s'", out);
    GnSheet sheet;
    GnError err;
    if (!gn_sheet_read(in, &sheet, &err)) return gn_complain(&err);
    for (size_t i = 0; i < sheet.warnings.count; i++)
        fprintf(stderr, "warning: %s\n", sheet.warnings.items[i]);
    for (size_t i = 0; i < sheet.cautions.count; i++)
        fprintf(stderr, "warning: %s\n", sheet.cautions.items[i]);
    if (gn_args_has(args, "--list")) list(&sheet);
    bool ok = !out || convert(in, &sheet, frame, out, &err);
    gn_sheet_free(&sheet);
    return ok ? GN_STATUS_OK : gn_complain(&err);
}

static const GnOption options[] = {
    {"-o, --out", "OUT", "the file to write: a .png or a .spr"},
    {"--frame", "N", "only this frame, counted from 0"},
    {"--list", NULL, "print the size, frames, tags and slices"},
    {0},
};

const GnCommand gn_command_sprite = {
    .name = "sprite",
    .operands = "IN",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "convert an Aseprite, PNG or .spr file to PNG or .spr",
    .details =
        "Visible layers are flattened as Aseprite does it. A PNG gets one frame, by default\n"
        "the first, with its alpha. A .spr gets every frame, and black stays opaque in it.",
    .options = options,
    .example = "gnista sprite hero.aseprite --frame 2 -o hero.png\n"
               "gnista sprite hero.aseprite -o hero.spr",
    .run = run,
};
