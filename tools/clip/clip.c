/* A picture waits until the next one tells how long it lasts. The first step waits to the end,
 * since it must cover a clip whose size is known only then. */
#include "tools/clip/clip.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "gnista/rect.h"
#include "support/file.h"
#include "support/path.h"

struct GnClip {
    const char *path;
    const GnClipFormat *format;
    int spool; /* Every step but the first, encoded. */
    uint32_t step_count;
    GnClipStep first;
    GnImage shown, waiting, incoming; /* All of the clip's size so far. */
    bool started;
    int64_t waiting_since;
};

GnClip *gn_clip_open(const char *path, const GnClipFormat *format, GnError *err)
{
    if (gn_path_is_folder(path)) {
        gn_error_set(err, "%s: this is a folder, not a file", path);
        return NULL;
    }
    int spool = gn_file_open_temporary(err);
    if (spool < 0) return NULL;
    GnClip *clip = gn_heap_alloc(1, sizeof *clip);
    *clip = (GnClip){.path = path, .format = format, .spool = spool};
    return clip;
}

static uint32_t on_black(uint32_t pixel)
{
    uint32_t alpha = gn_pixel_alpha(pixel), result = 0;
    for (uint32_t shift = 0; shift < 24; shift += 8)
        result |= ((pixel >> shift & 255) * alpha + 127) / 255 << shift;
    return result;
}

/* Makes `canvas` show the picture at its top left, on black. */
static void paint(GnImage canvas, GnImage picture)
{
    memset(canvas.pixels, 0, gn_image_area(canvas) * sizeof(uint32_t));
    for (int32_t y = 0; y < picture.height; y++) {
        uint32_t *to = gn_image_row(canvas, y);
        const uint32_t *from = gn_image_row(picture, y);
        for (int32_t x = 0; x < picture.width; x++)
            to[x] = from[x] >> 24 ? on_black(from[x]) : from[x];
    }
}

static void enlarge(GnImage *image, int32_t width, int32_t height)
{
    if (image->width == width && image->height == height) return;
    GnImage larger = gn_image_make(width, height, 0);
    paint(larger, *image);
    gn_image_free(image);
    *image = larger;
}

static void swap(GnImage *a, GnImage *b)
{
    GnImage old = *a;
    *a = *b;
    *b = old;
}

static GnRect changed_box(GnImage before, GnImage after)
{
    GnRect box = {0};
    for (int32_t y = 0; y < after.height; y++) {
        const uint32_t *a = gn_image_row(before, y), *b = gn_image_row(after, y);
        if (memcmp(a, b, (size_t)after.width * sizeof *a) == 0) continue;
        int32_t left = 0, right = after.width;
        while (a[left] == b[left]) left++;
        while (a[right - 1] == b[right - 1]) right--;
        box = gn_rect_union(box, (GnRect){left, y, right - left, 1});
    }
    return box;
}

static GnClipStep step_between(GnImage before, GnImage after)
{
    GnRect box = changed_box(before, after);
    if (gn_rect_empty(box)) box = (GnRect){0, 0, 1, 1};
    GnClipStep step = {.x = box.x, .y = box.y, .changes = gn_image_make(box.w, box.h, 0)};
    for (int32_t y = 0; y < box.h; y++) {
        const uint32_t *a = gn_image_row(before, box.y + y) + box.x,
                       *b = gn_image_row(after, box.y + y) + box.x;
        uint32_t *to = gn_image_row(step.changes, y);
        for (int32_t x = 0; x < box.w; x++) to[x] = a[x] == b[x] ? GN_PIXEL_CLEAR : b[x];
    }
    return step;
}

/* Appends to the spool, and frees the bytes. */
static bool spool(const GnClip *clip, GnBuffer *bytes, GnError *err)
{
    bool ok = gn_file_write_all(clip->spool, bytes->data, bytes->size) ||
              gn_fail(err, "%s: cannot keep the frames in the temporary folder: %s", clip->path,
                      strerror(errno));
    gn_buffer_free(bytes);
    return ok;
}

static bool show_waiting(GnClip *clip, int64_t until, GnError *err)
{
    GnClipStep step = clip->step_count == 0 ? (GnClipStep){.changes = gn_image_copy(clip->waiting)}
                                            : step_between(clip->shown, clip->waiting);
    step.index = clip->step_count++;
    step.ticks = (uint32_t)gn_clamp(until - clip->waiting_since, GN_CLIP_SHORTEST_TICKS,
                                    GN_CLIP_LONGEST_TICKS);
    swap(&clip->shown, &clip->waiting);
    clip->waiting_since = until;
    if (step.index == 0) {
        clip->first = step;
        return true;
    }
    GnBuffer bytes = {0};
    clip->format->add_step(&bytes, &step);
    gn_image_free(&step.changes);
    return spool(clip, &bytes, err);
}

bool gn_clip_add(GnClip *clip, GnImage picture, int64_t tick, GnError *err)
{
    int32_t width = gn_max(picture.width, clip->shown.width);
    int32_t height = gn_max(picture.height, clip->shown.height);
    if (!gn_image_size_allowed(width, height))
        return gn_fail(err, "%s: a clip of %dx%d is past the limit of %d pixels", clip->path, width,
                       height, GN_IMAGE_PIXEL_LIMIT);
    enlarge(&clip->shown, width, height);
    enlarge(&clip->waiting, width, height);
    enlarge(&clip->incoming, width, height);
    paint(clip->incoming, picture);
    if (!clip->started) clip->waiting_since = tick;
    clip->started = true;

    size_t size = gn_image_area(clip->incoming) * sizeof(uint32_t);
    if (memcmp(clip->incoming.pixels, clip->waiting.pixels, size) == 0) return true;
    bool ok = tick - clip->waiting_since < GN_CLIP_SHORTEST_TICKS || show_waiting(clip, tick, err);
    swap(&clip->waiting, &clip->incoming);
    return ok;
}

bool gn_clip_finish(GnClip *clip, int64_t tick, GnError *err)
{
    if (!clip->started) return gn_fail(err, "%s: not written, since there is no frame", clip->path);
    if (!show_waiting(clip, tick, err)) return false;
    GnBuffer bytes = {0};
    clip->format->add_trailer(&bytes);
    if (!spool(clip, &bytes, err)) return false;

    enlarge(&clip->first.changes, clip->shown.width, clip->shown.height);
    clip->format->add_header(&bytes, clip->shown.width, clip->shown.height, clip->step_count);
    clip->format->add_step(&bytes, &clip->first);
    bool ok = gn_file_write_joined(clip->path, gn_buffer_bytes(&bytes), clip->spool, err);
    gn_buffer_free(&bytes);
    return ok;
}

void gn_clip_close(GnClip *clip)
{
    if (!clip) return;
    close(clip->spool);
    gn_image_free(&clip->first.changes);
    gn_image_free(&clip->shown);
    gn_image_free(&clip->waiting);
    gn_image_free(&clip->incoming);
    free(clip);
}
