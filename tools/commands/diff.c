/* gnista diff: compares two pictures, two sequences of frames, or two trees of goldens. */
#include <pthread.h>
#include <string.h>

#include "capture/check/sequences.h"
#include "capture/golden/golden.h"
#include "capture/image/png.h"
#include "capture/report/report.h"
#include "support/file.h"
#include "support/path.h"
#include "tools/cli/terminal.h"
#include "tools/replay/tolerance.h"

#define SAME_PICTURES "the pictures are the same\n"

typedef struct Differ {
    const char *const *paths; /* The expected, and the actual. */
    const char *out;
    GnTolerance tolerance;
} Differ;

typedef struct Picture {
    const char *path;
    GnBuffer file;
    GnImage image;
    GnError err; /* Set if the file could not be decoded. */
} Picture;

/* Writes a picture into the folder, and frees it. */
static bool write_picture(const char *folder, const char *name, GnImage picture, GnError *err)
{
    char *path = gn_path_join(folder, name);
    bool ok = gn_png_write(path, picture, err);
    free(path);
    gn_image_free(&picture);
    return ok;
}

static bool write_side(const char *folder, const char *name, const Picture *side, GnImage other,
                       GnError *err)
{
    if (side->image.width < other.width || side->image.height < other.height)
        return write_picture(folder, name, gn_image_pad(side->image, other), err);
    char *path = gn_path_join(folder, name);
    bool ok = gn_file_write(path, gn_buffer_bytes(&side->file), err);
    free(path);
    return ok;
}

static bool would_be_replaced(const Picture *side, const char *out)
{
    const char *const names[] = {"expected.png", "actual.png", "diff.png"};
    bool found = false;
    for (size_t i = 0; i < GN_COUNT(names); i++) {
        char *path = gn_path_join(out, names[i]);
        found |= gn_path_same_place(path, side->path);
        free(path);
    }
    return found;
}

static GnStatus compare_pictures(Picture *a, const Picture *b, const GnTolerance *tolerance,
                                 const char *out)
{
    GnDifference difference = gn_image_compare(a->image, b->image, tolerance);
    GnBuffer text = {0};
    gn_difference_format(&difference, a->image, b->image, &text);
    fputs(text.size ? text.data : SAME_PICTURES, stdout);
    gn_buffer_free(&text);
    if (difference.count == 0) return GN_STATUS_OK;

    GnError err;
    if (!gn_image_size_allowed(gn_max(a->image.width, b->image.width),
                               gn_max(a->image.height, b->image.height))) {
        puts("no pictures were written: one that holds both would be past the size limit");
        return GN_STATUS_DIFFERENT;
    }
    if (would_be_replaced(a, out) || would_be_replaced(b, out)) {
        puts("no pictures were written: they would replace one that was compared; see --out");
        return GN_STATUS_DIFFERENT;
    }
    if (!write_side(out, "expected.png", a, b->image, &err) ||
        !write_side(out, "actual.png", b, a->image, &err) ||
        !write_picture(out, "diff.png", gn_difference_picture(&a->image, b->image, tolerance),
                       &err))
        return gn_complain(&err);
    printf("kept in: %s/ (expected.png, actual.png, diff.png)\n", out);
    return GN_STATUS_DIFFERENT;
}

static void *decode(void *user)
{
    Picture *side = user;
    gn_png_decode(side->path, gn_buffer_bytes(&side->file), &side->image, &side->err);
    return NULL;
}

static GnStatus compare_files(Picture *a, Picture *b, const GnTolerance *tolerance, const char *out)
{
    /* Two copies of one damaged file, or of one Git LFS pointer, are still an error. */
    GnBytes file = gn_buffer_bytes(&a->file), other = gn_buffer_bytes(&b->file);
    if (file.size == other.size && memcmp(file.data, other.data, file.size) == 0 &&
        gn_png_is_intact(file)) {
        fputs(SAME_PICTURES, stdout);
        return GN_STATUS_OK;
    }
    pthread_t thread;
    bool threaded = pthread_create(&thread, NULL, decode, b) == 0;
    decode(a);
    if (threaded)
        pthread_join(thread, NULL);
    else
        decode(b);
    if (!a->image.pixels) return gn_complain(&a->err);
    if (!b->image.pixels) return gn_complain(&b->err);
    return compare_pictures(a, b, tolerance, out);
}

static GnStatus diff_pictures(const char *const *paths, const GnTolerance *tolerance,
                              const char *out)
{
    Picture sides[] = {{.path = paths[0]}, {.path = paths[1]}};
    GnError err;
    bool ok = true;
    for (Picture *side = sides; ok && side < sides + 2; side++)
        ok = gn_file_read(side->path, GN_PNG_FILE_LIMIT, &side->file, &err);
    GnStatus status = ok ? compare_files(&sides[0], &sides[1], tolerance, out) : gn_complain(&err);
    for (Picture *side = sides; side < sides + 2; side++) {
        gn_buffer_free(&side->file);
        gn_image_free(&side->image);
    }
    return status;
}

static void keep_failure(GnVerdict *verdict, const char *folder, GnReport *report)
{
    GnBuffer entry = {0};
    gn_verdict_clear(folder);
    gn_verdict_keep_frames(verdict, folder, false, false);
    gn_report_entry(verdict, &entry);
    gn_report_add(report, gn_buffer_bytes(&entry));
    gn_buffer_free(&entry);
}

/* Compares the sequences of that name below the two paths; "" is the paths themselves. */
static GnStatus diff_sequence(const Differ *differ, const char *name, bool in_tree,
                              GnReport *report)
{
    char *paths[2];
    for (size_t i = 0; i < 2; i++)
        paths[i] =
            *name ? gn_path_join(differ->paths[i], name) : gn_heap_format("%s", differ->paths[i]);
    char *folder = gn_heap_format("%s/diff%s%s", differ->out, *name ? "/" : "", name);
    GnVerdict verdict = {.name = paths[1], .tolerance = differ->tolerance};
    for (size_t i = 0; in_tree && i < 2; i++) {
        GnError why;
        gn_error_set(&why, "there is no golden at %s", paths[i]);
        if (!gn_path_has_file(paths[i], GN_GOLDEN_MANIFEST))
            gn_verdict_fail(&verdict, GN_STATUS_DIFFERENT, why.message);
    }
    GnError err;
    if (verdict.status == GN_STATUS_OK &&
        !gn_sequences_compare(paths[0], paths[1], &verdict, &err)) {
        verdict.status = gn_complain(&err);
    } else {
        if (verdict.status != GN_STATUS_OK) keep_failure(&verdict, folder, report);
        if (verdict.text.size == 0)
            gn_buffer_format(&verdict.text, "all %zu frames are the same\n",
                             verdict.expected.count);
        gn_print_result(verdict.status, verdict.status == GN_STATUS_OK ? "ok" : "FAIL", paths[1],
                        verdict.text.data);
    }
    GnStatus status = verdict.status;
    gn_verdict_free(&verdict);
    free(folder);
    free(paths[0]);
    free(paths[1]);
    return status;
}

/* Two folders are trees if either has goldens below it. Each of those is listed, perhaps twice. */
static bool list_trees(const char *const *paths, GnStrings *names, GnError *err)
{
    if (!gn_path_is_folder(paths[0]) || !gn_path_is_folder(paths[1])) return true;
    for (size_t i = 0; i < 2; i++) {
        if (!gn_golden_find_all(paths[i], GN_GOLDEN_MANIFEST, names, err)) return false;
    }
    gn_path_sort_natural(names);
    return true;
}

static GnStatus diff_sequences(const Differ *differ)
{
    const char *const *paths = differ->paths;
    GnStrings names = {0};
    GnError err;
    if (!list_trees(paths, &names, &err)) {
        gn_strings_free(&names);
        return gn_complain(&err);
    }
    GnReport report = {0};
    GnStatus status = GN_STATUS_OK;
    bool in_tree = names.count > 0;
    if (!in_tree || gn_path_has_file(paths[0], GN_GOLDEN_MANIFEST) ||
        gn_path_has_file(paths[1], GN_GOLDEN_MANIFEST))
        status = diff_sequence(differ, "", in_tree, &report);
    for (size_t i = 0; i < names.count; i++) {
        if (i > 0 && strcmp(names.items[i - 1], names.items[i]) == 0) continue;
        status = gn_status_worst(status, diff_sequence(differ, names.items[i], true, &report));
    }
    if (status == GN_STATUS_DIFFERENT && !gn_report_write(&report, differ->out, &err))
        status = gn_complain(&err);
    gn_report_free(&report);
    gn_strings_free(&names);
    return status;
}

/* A pipe cannot be looked into, so it is taken for a picture if the other operand is one. */
static bool is_picture(const char *path, const char *other)
{
    if (gn_path_is_pipe(path)) path = other;
    return !gn_path_is_folder(path) && !gn_sequence_is_manifest(path);
}

static GnStatus run(const GnArgs *args)
{
    const char *const *paths = args->operands.items;
    Differ differ = {paths, gn_args_text(args, "--out", "gnista-out"), gn_tolerance_options(args)};
    if (is_picture(paths[0], paths[1]) && is_picture(paths[1], paths[0]))
        return diff_pictures(paths, &differ.tolerance, differ.out);
    return diff_sequences(&differ);
}

const GnCommand gn_command_diff = {
    .name = "diff",
    .operands = "EXPECTED ACTUAL",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "compare two PNGs, folders or manifests",
    .details =
        "A folder is a golden, a tree of them, or PNGs that are frames in natural name order.\n"
        "Frames are aligned as a text diff aligns lines. A tolerance applies only to pictures.",
    .options =
        (const GnOption[]){
            {"--out", "DIR", "where the pictures of a difference go (gnista-out)"},
            GN_OPTIONS_TOLERANCE,
            {0},
        },
    .example = "gnista diff old.png new.png\ngnista diff old/ new/ --tolerance 2 --ignore 0,0,64,8",
    .run = run,
};
