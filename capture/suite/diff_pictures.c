/* Two pictures are decoded side by side, and not at all if their files are the same. */
#include "capture/suite/diff.h"

#include <pthread.h>

#include "capture/check/sequences.h"
#include "capture/golden/ownership.h"
#include "capture/image/png.h"
#include "capture/image/png_facts.h"
#include "support/file.h"
#include "support/path.h"

#define SAME_PICTURES "the pictures are the same\n"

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

static bool may_write(const Picture *a, const Picture *b, const char *out, GnError *why)
{
    const char *const names[] = {"expected.png", "actual.png", "diff.png"};
    bool ok = gn_image_size_allowed(gn_max(a->image.width, b->image.width),
                                    gn_max(a->image.height, b->image.height)) ||
              gn_fail(why, "one that holds both would be past the size limit");
    for (size_t i = 0; ok && i < GN_COUNT(names); i++) {
        char *path = gn_path_join(out, names[i]);
        if (gn_path_same_place(path, a->path) || gn_path_same_place(path, b->path))
            ok = gn_fail(why, "they would replace one that was compared; see --out");
        ok = ok && gn_spares_goldens(path, why);
        free(path);
    }
    return ok;
}

static GnStatus compare_pictures(const GnDiff *diff, Picture *a, const Picture *b, GnBuffer *text,
                                 GnError *err)
{
    GnDifference difference = gn_image_compare(a->image, b->image, &diff->tolerance);
    gn_difference_format(&difference, a->image, b->image, text);
    if (text->size == 0) gn_buffer_format(text, SAME_PICTURES);
    gn_png_format_caveats(gn_buffer_bytes(&a->file), gn_buffer_bytes(&b->file),
                          difference.count > 0, text);
    if (difference.count == 0) return GN_STATUS_OK;

    GnError why;
    if (!may_write(a, b, diff->out, &why)) {
        gn_buffer_format(text, "no pictures were written: %s\n", why.message);
        return GN_STATUS_DIFFERENT;
    }
    if (!write_side(diff->out, "expected.png", a, b->image, err) ||
        !write_side(diff->out, "actual.png", b, a->image, err) ||
        !write_picture(diff->out, "diff.png",
                       gn_difference_picture(&a->image, b->image, &diff->tolerance), err))
        return GN_STATUS_BAD_INPUT;
    gn_buffer_format(text, "kept in: %s/ (expected.png, actual.png, diff.png)\n", diff->out);
    return GN_STATUS_DIFFERENT;
}

static void *decode(void *user)
{
    Picture *side = user;
    gn_png_decode(side->path, gn_buffer_bytes(&side->file), &side->image, &side->err);
    return NULL;
}

static GnStatus compare_files(const GnDiff *diff, Picture *a, Picture *b, GnBuffer *text,
                              GnError *err)
{
    if (gn_png_are_copies(gn_buffer_bytes(&a->file), gn_buffer_bytes(&b->file))) {
        gn_buffer_format(text, SAME_PICTURES);
        return GN_STATUS_OK;
    }
    pthread_t thread;
    bool threaded = pthread_create(&thread, NULL, decode, b) == 0;
    decode(a);
    if (threaded)
        pthread_join(thread, NULL);
    else
        decode(b);
    if (a->image.pixels && b->image.pixels) return compare_pictures(diff, a, b, text, err);
    *err = a->image.pixels ? b->err : a->err;
    return GN_STATUS_BAD_INPUT;
}

GnStatus gn_diff_pictures(const GnDiff *diff, GnBuffer *text, GnError *err)
{
    Picture sides[] = {{.path = diff->paths[0]}, {.path = diff->paths[1]}};
    bool ok = true;
    for (Picture *side = sides; ok && side < sides + 2; side++)
        ok = gn_file_read(side->path, GN_PNG_FILE_LIMIT, &side->file, err);
    GnStatus status =
        ok ? compare_files(diff, &sides[0], &sides[1], text, err) : GN_STATUS_BAD_INPUT;
    for (Picture *side = sides; side < sides + 2; side++) {
        gn_buffer_free(&side->file);
        gn_image_free(&side->image);
    }
    return status;
}

/* A pipe cannot be looked into, so it is taken for a picture if the other operand is one. */
static bool is_picture(const char *path, const char *other)
{
    if (gn_path_is_pipe(path)) path = other;
    return !gn_path_is_folder(path) && !gn_sequence_is_manifest(path);
}

bool gn_diff_is_of_pictures(const GnDiff *diff)
{
    return is_picture(diff->paths[0], diff->paths[1]) && is_picture(diff->paths[1], diff->paths[0]);
}
